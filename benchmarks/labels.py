"""What labels and encoders gain, as Markdown tables.

python benchmarks/labels.py CORPORA [suggest] [ginza]

CORPORA is a folder with NAME.train.jsonl, NAME.test.jsonl and NAME.scenario.yaml for each corpus.
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import dialog_topic as dt

JAPANESE = ("ja-hotel", "ja-movie", "ja-travel")
CORPORA = (*JAPANESE, "en-services", "en-fraud")
LOGS = 300  # training dialogues
ROUNDS = (50, 50, 100, 100)  # labels

Places = list[tuple[int, int]]
Chooser = Callable[[dt.Model, list[dt.Dialogue], int], Places]


def read(folder: Path, name: str) -> tuple[dt.Scenario, list[dt.Dialogue], list[dt.Dialogue]]:
    train, test = (dt.read(folder / f"{name}.{split}.jsonl") for split in ("train", "test"))
    return dt.Scenario.load(folder / f"{name}.scenario.yaml"), train, test


def unlabelled(dialogues: list[dt.Dialogue]) -> Places:
    return [(place, n) for place, d in enumerate(dialogues) for n, u in enumerate(d.utterances) if not u.topic]


def at_random(model: dt.Model, dialogues: list[dt.Dialogue], n: int) -> Places:
    return Random(0).sample(unlabelled(dialogues), n)


def least_confident(model: dt.Model, dialogues: list[dt.Dialogue], n: int) -> Places:
    turns = [dt.replay(model, dialogue).turns for dialogue in dialogues]
    return sorted(unlabelled(dialogues), key=lambda at: turns[at[0]][at[1]].confidence)[:n]


def with_labels_at(places: set[tuple[int, int]], dialogues: list[dt.Dialogue]) -> list[dt.Dialogue]:
    return [
        replace(
            d, utterances=tuple(u if (p, n) in places else replace(u, topic=None) for n, u in enumerate(d.utterances))
        )
        for p, d in enumerate(dialogues)
    ]


def rounds(scenario: dt.Scenario, truth: list[dt.Dialogue], choose: Chooser) -> Iterator[dt.Model]:
    """The model before any label, and after each round."""
    asked: set[tuple[int, int]] = set()
    for size in (*ROUNDS, 0):
        logs = with_labels_at(asked, truth)
        yield (model := dt.train(scenario, logs))
        asked.update(choose(model, logs, size) if size else ())


def suggest(folder: Path) -> None:
    columns = {}
    for name in CORPORA:
        scenario, train, test = read(folder, name)
        curves = [list(rounds(scenario, train[:LOGS], each)) for each in (at_random, least_confident, dt.suggest)]
        models = [curves[0][0], *(curve[-1] for curve in curves), dt.train(scenario, train[:LOGS])]
        columns[name] = [dt.evaluate(model, test).live for model in models]
    table(["none", "300 at random", "the 300 least confident", "300 from `dt.suggest`", "all"], columns)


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
