"""How much planted personal data reaches each output, and what masking costs a model.

python benchmarks/privacy.py CORPORA [leaks | cost]... [--forms seen|unseen] [--dialogues N] [--seed N] [--show]

A value has leaked if any telling part of it is in an output, and is not there when nothing is planted.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from planting import plant

import dialog_topic as dt
from dialog_topic.language.personal_data import mask_dialogue
from dialog_topic.scenario.masking import masked_for_training

PLANTED_IN = ("en-services", "ja-hotel")
LABELLED = ("en-fraud", "en-services", "ja-hotel", "ja-movie", "ja-travel")
KINDS = ("number", "email", "name", "birth", "address")
COMMANDS = [
    "discover calls.jsonl -o out/draft.yaml --html out/topics.html",
    "train calls.jsonl -s scenario.yaml -o out/model.dtm",
    "audit calls.jsonl -m out/model.dtm --html out/audit.html -o out/audit.csv",
    "trends calls.jsonl -m out/model.dtm --html out/trends.html -o out/trends.jsonl",
]


def outputs(dialogues, scenario):
    """The text of each file that the commands write."""
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "out").mkdir()
        scenario.save(folder.parent / "scenario.yaml")
        with (folder.parent / "calls.jsonl").open("w") as file:
            for n, dialogue in enumerate(dialogues):
                day = f"2025-01-{1 + n * 28 // len(dialogues):02}T10:00"
                said = [
                    {"text": u.text, "speaker": u.speaker, "topic": u.topic, "time": day} for u in dialogue.utterances
                ]
                print(json.dumps({"id": f"c{n}", "utterances": said}), file=file)
        for command in COMMANDS:
            done = subprocess.run(
                [sys.executable, "-m", "dialog_topic", *command.split()], cwd=scratch, capture_output=True
            )
            if done.returncode:
                print(f"`{command}` failed: {done.stderr.decode()[-300:]}", file=sys.stderr)
        return {path.name: folded(text_of(path)) for path in sorted(folder.iterdir())}


def text_of(path):
    if path.suffix != ".dtm":
        return path.read_text("utf-8-sig")
    with zipfile.ZipFile(path) as model:
        parts = [json.loads(model.read(name)) for name in model.namelist() if name.endswith(".json")]
    return "\n".join(strings(parts))


def strings(data):
    """Those of a model's JSON, without its lists of letter n-grams. Its integers are counts."""
    if isinstance(data, dict):
        data = [each for key, value in data.items() if key != "parts" for each in (key, value)]
    if isinstance(data, list):
        return [string for item in data for string in strings(item)]
    return [data] if isinstance(data, str) else []


def folded(text):
    """In one width and case, and without the spaces that a recogniser puts into Japanese."""
    return re.sub(r" +(?=[^\0-~])|(?<=[^\0-~]) +", "", unicodedata.normalize("NFKC", text).lower())


def holds(text, part):
    whole = rf"(?<![a-z\d])(?<!\d\.){re.escape(part)}(?![a-z\d])" if part.isascii() else re.escape(part)
    return part in text and re.search(whole, text) is not None


def leaks(options):
    print(f"| corpus | output | {' | '.join(KINDS)} |\n|---|---|{'--:|' * len(KINDS)}")
    for name in PLANTED_IN:
        clean = dt.read(options.folder / f"{name}.test.jsonl")
        clean = (clean * options.dialogues)[: options.dialogues]
        scenario = dt.Scenario.load(options.folder / f"{name}.scenario.yaml")
        dialogues, values = plant(clean, name[:2], [options.forms], options.seed)
        around = folded(Path(__file__).with_name("planting.yaml").read_text("utf-8"))
        around += "\n".join(
            [*outputs(clean, scenario).values(), *(folded(u.text) for d in clean for u in d.utterances)]
        )
        telling = [[part for part in map(folded, value.parts) if not holds(around, part)] for value in values]
        texts = outputs(dialogues, scenario)
        texts["any"] = "\n".join(texts.values())
        counts = Counter(value.kind for value, parts in zip(values, telling) if parts)
        print(f"| {name} | values planted | {' | '.join(str(counts[kind]) for kind in KINDS)} |")
        for output, text in texts.items():
            leaked = [value for value, parts in zip(values, telling) if any(holds(text, part) for part in parts)]
            shares = (sum(value.kind == kind for value in leaked) / counts[kind] for kind in KINDS)
            print(f"| | {output} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)
        if options.show:
            print(*leaked, sep="\n")


def cost(options):
    print("\n| corpus | live accuracy | without masking | cost | utterances masked | of training's time |")
    print(f"|---|{'--:|' * 5}")
    for name in LABELLED:
        train, test = (dt.read(options.folder / f"{name}.{split}.jsonl") for split in ("train", "test"))
        started = time.process_time()
        model = dt.train(train)
        trained = time.process_time()
        masked_for_training(dt.Scenario(), train)
        share = (time.process_time() - trained) / (trained - started)
        with patch("dialog_topic.training.train.masked_for_training", lambda *given: given):
            ours, plain = (dt.evaluate(each, test).live for each in (model, dt.train(train)))
        changed = [a != b for d in test for a, b in zip(d.utterances, mask_dialogue(d).utterances)]
        figures = f"{ours:.4f} | {plain:.4f} | {plain - ours:+.4f} | {sum(changed) / len(changed):.1%} | {share:.0%}"
        print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", default=["leaks", "cost"])
    parser.add_argument("--forms", default="unseen")
    parser.add_argument("--dialogues", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="list the values that leaked")
    options = parser.parse_args()
    for table in options.tables:
        {"leaks": leaks, "cost": cost}[table](options)
