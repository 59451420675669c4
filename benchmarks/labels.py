"""What labels and encoders gain, as Markdown tables.

python benchmarks/labels.py CORPORA [suggest] [ginza]

CORPORA is a folder with NAME.train.jsonl, NAME.test.jsonl and NAME.scenario.yaml for each corpus.
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import dialog_topic as dt

JAPANESE = ("ja-hotel", "ja-movie", "ja-travel")
CORPORA = (*JAPANESE, "en-services", "en-fraud")
LOGS = 300  # training dialogues
ROUNDS = (50, 50, 100, 100)  # labels


def read(folder: Path, name: str) -> tuple[dt.Scenario, list[dt.Dialogue], list[dt.Dialogue]]:
    train, test = (dt.read(folder / f"{name}.{split}.jsonl") for split in ("train", "test"))
    return dt.Scenario.load(folder / f"{name}.scenario.yaml"), train, test


def with_labels_at(places: set[tuple[int, int]], dialogues: list[dt.Dialogue]) -> list[dt.Dialogue]:
    return [
        replace(
            d, utterances=tuple(u if (p, n) in places else replace(u, topic=None) for n, u in enumerate(d.utterances))
        )
        for p, d in enumerate(dialogues)
    ]


def rounds(scenario: dt.Scenario, truth: list[dt.Dialogue]) -> Iterator[dt.Model]:
    """The model before any label, and after each round."""
    asked: set[tuple[int, int]] = set()
    for size in (*ROUNDS, 0):
        logs = with_labels_at(asked, truth)
        yield (model := dt.train(scenario, logs))
        asked.update(dt.suggest(model, logs, size) if size else ())


def suggest(folder: Path) -> None:
    columns = {}
    for name in CORPORA:
        scenario, train, test = read(folder, name)
        first, *_, last = rounds(scenario, truth := train[:LOGS])
        anywhere = Random(0).sample(
            [(p, n) for p, d in enumerate(truth) for n in range(len(d.utterances))], sum(ROUNDS)
        )
        at_random = dt.train(scenario, with_labels_at(set(anywhere), truth))
        columns[name] = [dt.evaluate(model, test).live for model in (first, at_random, last)]
    table(["none", "300 at random", "300 from `dt.suggest`"], columns)


def ginza(folder: Path) -> None:
    columns = {}
    for name in JAPANESE:
        scenario, _, test = read(folder, name)
        models = [dt.train(replace(scenario, encoder=encoder)) for encoder in (None, "ginza")]
        plain, encoded = map(min, zip(*([seconds(model, test) for model in models] for _ in range(5))))
        columns[name] = [*(dt.evaluate(model, test).live for model in models), encoded / plain]
    table(["live, words alone", "live, with `ginza`", "time a turn, as a multiple"], columns)


def seconds(model: dt.Model, dialogues: list[dt.Dialogue]) -> float:
    start = time.process_time()
    for dialogue in dialogues:
        tracker = model.tracker()
        for utterance in dialogue.utterances:
            tracker.feed(utterance.text, utterance.speaker)
    return time.process_time() - start


def table(rows: list[str], columns: dict[str, list[float]]) -> None:
    print(f"| | {' | '.join(columns)} | mean |\n|---|{'--:|' * (len(columns) + 1)}")
    for row, figures in zip(rows, zip(*columns.values())):
        print(
            "|", " | ".join([row, *(f"{figure:.3f}".removeprefix("0") for figure in (*figures, fmean(figures)))]), "|"
        )
    print()


if __name__ == "__main__":
    for part in sys.argv[2:] or ("suggest", "ginza"):
        {"suggest": suggest, "ginza": ginza}[part](Path(sys.argv[1]))
