"""The default components. They are offered through the same hook as anyone's."""

from collections.abc import Iterator

from dialog_topic.plugin.hookspecs import Component, Kind, hookimpl

COMPONENTS: dict[Kind, dict[str, str]] = {
    "tokenizer": {
        "default": "tokenizers.mecab:MecabTokenizer",
    },
    "classifier": {
        "default": "classifiers.linear.classifier:LinearClassifier",
        "paper": "classifiers.paper:PaperClassifier",
    },
    "segmenter": {
        "default": "segmenters.gated:GatedSegmenter",
        "paper": "segmenters.paper:PaperSegmenter",
        "shifts": "segmenters.shifts:ShiftSplitter",
    },
    "extractor": {
        "default": "extractors.subjects:SubjectExtractor",
        "paper": "extractors.paper:PaperExtractor",
        "steps": "extractors.steps:StepExtractor",
    },
    "reader": {  # a file is offered to the last first
        "text": "readers.text:TextReader",
        "written": "readers.written:WrittenReader",
        "csv": "readers.csv:CsvReader",
        "line": "readers.line:LineReader",
        "subtitles": "readers.subtitles:SubtitlesReader",
        "json": "readers.json:JsonReader",
        "jsonl": "readers.json:JsonLinesReader",
        "xlsx": "readers.xlsx:XlsxReader",
    },
}


@hookimpl
def dialog_topic_components() -> Iterator[Component]:
    for kind, targets in COMPONENTS.items():
        for name, target in targets.items():
            yield Component(kind, name, f"{__name__}.{target}")
