"""The tracker's accuracy on the test splits, as Markdown tables.

python benchmarks/tracking.py CORPORA [TABLE...] [--encoder NAME]

The tables are labelled, curve, examples, few-labels, robustness and off-script.
CORPORA is a folder with NAME.train.jsonl, NAME.test.jsonl and NAME.scenario.yaml for each corpus.
"""

import argparse
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import fmean

import chatbots
from peers import Crf
from sklearn.metrics import roc_auc_score

import dialog_topic as dt

LOGS = 400  # training dialogues given without their labels
CURVE = (5, 20, 100, None)

Rows = Iterator[tuple[str, float]]


@dataclass
class Corpus:
    name: str
    train: list[dt.Dialogue]
    test: list[dt.Dialogue]
    scenario: dt.Scenario

    @classmethod
    def read(cls, folder: Path, name: str, encoder: str | None) -> Corpus:
        scenario = replace(dt.Scenario.load(folder / f"{name}.scenario.yaml"), encoder=encoder)
        return cls(name, dt.read(folder / f"{name}.train.jsonl"), dt.read(folder / f"{name}.test.jsonl"), scenario)

    @cached_property
    def model(self) -> dt.Model:
        return dt.train(dt.Scenario(encoder=self.scenario.encoder), self.train)


def edited(dialogues: list[dt.Dialogue], edit: Callable[[dt.Utterance], dt.Utterance | None]) -> list[dt.Dialogue]:
    return [replace(d, utterances=tuple(filter(None, map(edit, d.utterances)))) for d in dialogues]


def live_accuracy(crf: Crf, dialogues: list[dt.Dialogue]) -> float:
    right = []
    for dialogue in dialogues:
        feed = crf.tracker()
        answers = [feed(u.text, u.speaker) for u in dialogue.utterances]
        right += [answer == u.topic for answer, u in zip(answers, dialogue.utterances) if u.topic]
    return fmean(right)


def labelled(corpus: Corpus) -> Rows:
    ours, paper = (dt.evaluate(model, corpus.test) for model in (corpus.model, dt.train(corpus.train, method="paper")))
    yield from {"live": ours.live, "final": ours.final, "calibration error": ours.ece}.items()
    yield from {"paper, live": paper.live, "paper, final": paper.final}.items()
    yield "CRFsuite, live", live_accuracy(Crf(corpus.train), corpus.test)


def curve(corpus: Corpus) -> Rows:
    """Both learn from the scenario's examples too: CRFsuite takes each as a dialogue of one utterance."""
    topics = corpus.scenario.topics.items()
    examples = [dt.Dialogue("", (dt.Utterance(text, topic=name),)) for name, topic in topics for text in topic.examples]
    for count in (0, *CURVE):
        dialogues, label = corpus.train[:count], "all" if count is None else count
        yield f"{label}", dt.evaluate(dt.train(corpus.scenario, dialogues), corpus.test).live
        yield f"{label}, CRFsuite", live_accuracy(Crf(examples + dialogues), corpus.test)


def examples(corpus: Corpus) -> Rows:
    logs = edited(corpus.train[:LOGS], lambda u: replace(u, topic=None))
    for label, dialogues in ("examples", []), ("examples and logs", logs):
        result = dt.evaluate(dt.train(corpus.scenario, dialogues), corpus.test)
        yield from {label: result.live, f"{label}, final": result.final, f"{label}, calibration": result.ece}.items()


def few_labels(corpus: Corpus) -> Rows:
    """The scenario and 300 logs, of which the first few keep their labels."""
    logs = edited(corpus.train[:300], lambda u: replace(u, topic=None))
    for count in (0, 2, 5, 10, 15, 20, 40):
        yield f"{count}", dt.evaluate(dt.train(corpus.scenario, corpus.train[:count] + logs[count:]), corpus.test).live


def robustness(corpus: Corpus) -> Rows:
    def unpunctuated(text: str) -> str:
        return "".join(letter for letter in text if not unicodedata.category(letter).startswith("P"))

    def users(dialogues: list[dt.Dialogue]) -> list[dt.Dialogue]:
        return edited(dialogues, lambda u: u if u.speaker == user else None)

    speakers = sorted({u.speaker for dialogue in corpus.train for u in dialogue.utterances if u.speaker})
    user = next((name for name in speakers if corpus.model.parser.role(name) == "user"), speakers[-1])
    tests = {
        "as recorded": corpus.test,
        "speakers renamed": edited(corpus.test, lambda u: replace(u, speaker=u.speaker and u.speaker[::-1])),
        "speakers removed": edited(corpus.test, lambda u: replace(u, speaker=None)),
        "punctuation removed": edited(corpus.test, lambda u: replace(u, text=unpunctuated(u.text))),
        "user's turns only": users(corpus.test),
    }
    yield from ((label, dt.evaluate(corpus.model, test).live) for label, test in tests.items())
    yield "the same, trained on those", dt.evaluate(dt.train(users(corpus.train)), users(corpus.test)).live


def off_script(corpus: Corpus) -> Rows:
    """Withhold each topic from training in turn, and see whether its utterances get the higher scores."""
    truth, areas = [u.topic for dialogue in corpus.test for u in dialogue.utterances], []
    for topic in sorted(set(filter(None, truth))):
        model = dt.train(edited(corpus.train, lambda u, topic=topic: None if u.topic == topic else u))
        scores = [turn.off_script_score for dialogue in corpus.test for turn in dt.replay(model, dialogue).turns]
        areas.append(roc_auc_score([label == topic for label in truth], scores))
    yield "AUROC, mean", fmean(areas)
    turns = [turn for dialogue in corpus.test for turn in dt.replay(corpus.model, dialogue).turns]
    yield "false alarms, with nothing withheld", fmean(turn.off_script for turn in turns)


ALL = labelled, curve, examples, few_labels, robustness, off_script
TABLES = {
    table.__name__.replace("_", "-"): table for table in (labelled, curve, examples, few_labels, robustness, off_script)
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--only", default="*", help="a pattern for the corpora's names")
    parser.add_argument("--encoder")
    options = parser.parse_args()
    names = [file.name.removesuffix(".train.jsonl") for file in options.folder.glob(f"{options.only}.train.jsonl")]
    names = [name for name in names if name not in chatbots.CORPORA]
    corpora = [Corpus.read(options.folder, name, options.encoder) for name in sorted(names)]
    for table in options.tables:
        columns = [dict(TABLES[table](corpus)) for corpus in corpora]
        print(f"\n| {table} | {' | '.join(sorted(names))} | mean |\n{'|---' * (len(names) + 2)}|")
        for label in columns[0]:
            values = [column[label] for column in columns]
            print(
                f"| {label} | {' | '.join(f'{value:.3f}'.lstrip('0') for value in [*values, fmean(values)])} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
