"""Live accuracy from examples alone, when the same dialogues are written in other ways.

python benchmarks/spelling.py CORPORA [NAME.SPLIT]... [--dialogues N]
"""

import argparse
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import fugashi

import dialog_topic as dt

HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
TAGGER = fugashi.Tagger()


def katakana(text: str) -> str:
    return "".join(word.feature.kana or word.surface for word in TAGGER(text))


def as_pronounced(text: str) -> str:
    """With ー for long vowels, and わ for the particle は."""
    return "".join(word.feature.pron or word.surface for word in TAGGER(text)).translate(HIRAGANA)


def mistyped(text: str) -> str:
    """Each word of five letters or more loses a letter, doubles one, or has two swapped or one replaced."""

    def slip(match: re.Match[str]) -> str:
        word, (dice, kind) = match[0], divmod(crc32((match[0] + text).encode()), 4)
        n = 1 + dice % (len(word) - 2)
        return (
            word[:n]
            + [word[n + 1], word[n] + word[n : n + 2], word[n + 1] + word[n], "x" + word[n + 1]][kind]
            + word[n + 2 :]
        )

    return re.sub("[A-Za-z]{5,}", slip, text)


WAYS: dict[str, dict[str, Callable[[str], str]]] = {
    "ja": {
        "as recorded": str,
        "hiragana": lambda text: katakana(text).translate(HIRAGANA),
        "hiragana, as pronounced": as_pronounced,
        "katakana": katakana,
        "spaces between words": lambda text: " ".join(word.surface for word in TAGGER(text)),
        "spaces between characters": " ".join,
    },
    "en": {"as recorded": str, "a typo in every long word": mistyped},
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["ja-hotel.test", "ja-travel.test", "en-services.test"])
    parser.add_argument("--dialogues", type=int)
    options = parser.parse_args()
    print("| corpus | written | live |\n|---|---|---|")
    for name in options.names:
        model = dt.train(dt.Scenario.load(options.folder / f"{name.partition('.')[0]}.scenario.yaml"))
        dialogues = dt.read(options.folder / f"{name}.jsonl")[: options.dialogues]
        for way, write in WAYS[name[:2]].items():
            written = [
                replace(d, utterances=tuple(replace(u, text=write(u.text)) for u in d.utterances)) for d in dialogues
            ]
            print(f"| {name} | {way} | {dt.evaluate(model, written).live:.3f} |", flush=True)


if __name__ == "__main__":
    main()
