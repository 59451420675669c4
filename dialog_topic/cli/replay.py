"""`dialog-topic replay`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from typing import cast

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive, scenario_from
from dialog_topic.cli.outputs import add_output_options, output_from, settle_output
from dialog_topic.cli.replay_view import View
from dialog_topic.cli.terminal import count, note
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.progress import progress
from dialog_topic.parallel import Work, map_dialogues
from dialog_topic.plugin.protocols import LiveReader
from dialog_topic.plugin.registry import registry
from dialog_topic.reports.records import json_line, write_csv, write_jsonl
from dialog_topic.reports.replay_records import Record, least_certain, segmented, told_apart, tracked, typed, with_label
from dialog_topic.scenario.bundled import SCENARIO_FILE
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.parser import Parser
from dialog_topic.transcripts.folders import STDIN
from dialog_topic.transcripts.reading import live_reader
from dialog_topic.transcripts.typed_lines import typed_lines


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_model_options(parser)
    add_output_options(parser)
    parser.add_argument("--explain", action="store_true", help="add the words that weighed most")
    parser.add_argument(
        "--least-certain", metavar="N", type=positive, help="only the N utterances most worth labelling"
    )
    parser.add_argument("--mask", action="store_true", help="hide names, numbers and other personal data")
    parser.add_argument("--jobs", metavar="N", type=positive, default=1, help="how many processes to use")


def run(args: Namespace) -> None:
    settle_output(args)
    if not (args.model or args.scenario or _splits(args.segmenter)):
        args.scenario = _scenario_beside(args.inputs)
    if not (args.model or args.scenario):
        return _segment(args)
    dialogues, model = _dialogues(args), model_from(args)
    if reader := _live_reader(args):
        return _follow(args, reader, model)
    if args.least_certain:
        return _suggest(args, model, dialogues)
    _replay(args, partial(tracked, explain=args.explain, mask=args.mask), model, dialogues)


def _splits(segmenter: str | None) -> bool:
    """Whether the segmenter named works without topics, and only so."""
    named = segmenter and registry().get("segmenter", segmenter)
    return hasattr(named, "split") and not hasattr(named, "fit")


def _scenario_beside(inputs: list[str]) -> Path | None:
    folders = (path if (path / SCENARIO_FILE).is_file() else path.parent for path in map(Path, inputs))
    found = {file.resolve(): file for folder in folders if (file := folder / SCENARIO_FILE).is_file()}
    if len(found) > 1:
        raise DialogTopicError(f"found {' and '.join(map(str, found.values()))}; pick one with -s")
    scenario = next(iter(found.values()), None)
    note(f"using {scenario}" if scenario else f"no {SCENARIO_FILE} beside the input: segmenting without labels")
    return scenario


def _dialogues(args: Namespace) -> Iterator[Dialogue]:
    return told_apart(dialogues_from(args)) if args.format == "csv" else dialogues_from(args)


def _live_reader(args: Namespace) -> LiveReader | None:
    """The reader with which to answer line by line: for standard input, unless its format or the options say no."""
    if (
        args.inputs != [STDIN]
        or args.split
        or args.reader
        or args.text_column
        or args.column
        or args.date_order
        or args.least_certain
        or args.dialogue
    ):
        return None
    if sys.stdin.isatty():
        note('type one utterance a line, as "speaker: text" or just the text; Ctrl-D ends')
        return live_reader(b"")
    return live_reader(cast(BufferedReader, sys.stdin.buffer).peek())


def _follow(args: Namespace, reader: LiveReader, model: Model) -> None:
    """Answer each line of standard input before the next is read."""
    utterances = typed_lines(reader, sys.stdin.buffer, args.encoding, chain(*model.scenario.speakers.values()))
    records = _flushing(typed(model, utterances, args.explain, args.mask))
    if args.format != "text":
        return _write_records(args, records)
    view = View(model.scenario)
    for record in records:
        view.show_live(record, echo=not (sys.stdin.isatty() and sys.stdout.isatty()))


def _flushing(records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        yield record
        sys.stdout.flush()


def _counted[T](args: Namespace, dialogues: Iterable[T]) -> Iterable[T]:
    """With a progress bar, unless the results may be scrolling by on the same screen."""
    on_screen = sys.stdout.isatty() or not sys.stdout.seekable()  # a pipe may end in `less`
    return dialogues if on_screen and not args.output else progress(dialogues, "dialogues")


def _suggest(args: Namespace, model: Model, dialogues: Iterable[Dialogue]) -> None:
    counted = progress(dialogues, "dialogues")
    records = list(least_certain(model, counted, args.least_certain, args.explain, args.jobs, args.mask))
    if len(records) < args.least_certain:
        note(f"found {count(len(records), 'utterance')} to label; any others have labels, or repeat these")
    if args.format != "text":
        return _write_records(args, records)
    view = View(model.scenario)
    for record in records:
        view.show_doubt(record)


def _segment(args: Namespace) -> None:
    if args.least_certain or args.explain or args.classifier:
        raise DialogTopicError("--least-certain, --explain and --classifier need topics; give -m or -s")
    dialogues = _dialogues(args)
    first = list(islice(dialogues, 20))
    parser = Parser(scenario_from(args), [utterance.text for dialogue in first for utterance in dialogue.utterances])
    _replay(args, partial(segmented, mask=args.mask), parser, chain(first, dialogues))


def _replay[M: (Model, Parser)](
    args: Namespace, work: Work[M, list[Record]], model: M, dialogues: Iterable[Dialogue]
) -> None:
    if args.format == "jsonl":  # the workers make the lines, so this process keeps up
        with output_from(args) as file:
            return file.writelines(_counted(args, map_dialogues(partial(_lines, work), model, dialogues, args.jobs)))
    _write(args, model.scenario, _counted(args, map_dialogues(work, model, dialogues, args.jobs)))


def _lines[M: (Model, Parser)](work: Work[M, list[Record]], model: M, dialogue: Dialogue) -> bytes:
    return b"".join(map(json_line, work(model, dialogue)))


def _write(args: Namespace, scenario: Scenario, groups: Iterable[list[Record]]) -> None:
    if args.format != "text":
        return _write_records(args, chain.from_iterable(groups))
    view = View(scenario)
    for records in groups:
        view.show_dialogue(records)


def _write_records(args: Namespace, records: Iterable[Record]) -> None:
    with output_from(args) as file:
        if args.format == "csv":
            write_csv(map(with_label, records), file)
        else:
            write_jsonl(records, file)
