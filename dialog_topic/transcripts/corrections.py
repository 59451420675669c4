"""Puts the labels in `replay`'s tables back on the dialogues that the rows came from."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import PureWindowsPath

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.labels import number_labels

log = logging.getLogger("dialog_topic")

ALIKE = 0.7  # the share of characters that an edited row keeps: lower mistakes two calls of one script for one
TELLING = 20  # characters that rows must share with a renamed file, if some differ; greetings alone have fewer
CANDIDATES = 20  # namesakes that an excerpt is compared with, those that share the most rows with it
PLACES_SHOWN = 5


def is_excerpt(dialogue: Dialogue) -> bool:
    """Whether it is rows of one of `replay`'s tables, which may be any part of what was said."""
    return bool(dialogue.utterances) and all(utterance.index is not None for utterance in dialogue.utterances)


def corrected(scenario: Scenario, dialogues: Iterable[Dialogue]) -> list[Dialogue]:
    """The dialogues, with each excerpt merged into its original if that is among them. A later label wins.

    Rows that do not match their original are left out, and the user is told of them.
    """
    given = list(dialogues)
    excerpts = list(filter(is_excerpt, given))
    if scenario.topics:
        number_labels(scenario, excerpts)  # now, while a mistyped label can be traced to its row
    shelf = _Shelf(excerpts)
    merged: list[Dialogue] = []
    unmatched: list[tuple[Dialogue, Utterance]] = []
    strangers: list[Dialogue] = []
    for dialogue in sorted(given, key=is_excerpt):
        candidates = shelf.candidates(dialogue) if is_excerpt(dialogue) else []
        best = next((n for n in candidates if _is_part(dialogue, merged[n])), None)
        if best is None:
            strangers += [dialogue] * any(not is_excerpt(merged[n]) for n in candidates)
            shelf.add(dialogue, len(merged))
            merged.append(dialogue)
        else:
            merged[best], lost = _relabelled(merged[best], dialogue)
            unmatched += ((dialogue, row) for row in lost)
    _tell(unmatched, strangers)
    return merged


def untouched_tables(dialogues: Iterable[Dialogue]) -> list[str]:
    """The tables in which nothing is labelled, as when the answers were typed over the model's own."""
    labelled: dict[str, bool] = defaultdict(bool)
    for dialogue in filter(is_excerpt, dialogues):
        file = re.sub(r"(\.\w+) \(.*\)$", r"\1", dialogue.source)  # less the sheet, or the rows' own source
        labelled[file] |= any(utterance.topic for utterance in dialogue.utterances)
    return [file for file, found in labelled.items() if not found]


class _Shelf:
    """Finds the dialogues that an excerpt may be from, among many that may share an id."""

    def __init__(self, excerpts: Sequence[Dialogue]) -> None:
        self._wanted = set(map(_id, excerpts))
        self._places: dict[tuple[object, ...], list[int]] = defaultdict(list)

    def add(self, dialogue: Dialogue, place: int) -> None:
        for key in self._keys(dialogue) if _id(dialogue) in self._wanted else ():
            self._places[key].append(place)

    def candidates(self, excerpt: Dialogue) -> list[int]:
        """Those that have the most rows, or the file's name, in common with it come first."""
        lists = sorted(filter(None, map(self._places.get, self._keys(excerpt))), key=len)
        votes = Counter(place for places in lists for place in places[: max(CANDIDATES, len(lists[0]))])
        return [place for place, _ in votes.most_common(CANDIDATES)]

    @staticmethod
    def _keys(dialogue: Dialogue) -> list[tuple[object, ...]]:
        id = _id(dialogue)
        return [(id,), (id, _file(dialogue)), *((id, n, u.text) for n, u in _by_index(dialogue).items())]


def _id(dialogue: Dialogue) -> str:
    """Without the number that a table gives to an id that comes again."""
    return re.sub(r" \(\d+\)$", "", dialogue.id)


def _file(dialogue: Dialogue) -> str:
    """The name of the file in which it was first said, wherever that has moved."""
    return PureWindowsPath(dialogue.origin or dialogue.source).name


def _by_index(dialogue: Dialogue) -> dict[int, Utterance]:
    return {n if u.index is None else u.index: u for n, u in enumerate(dialogue.utterances)}


def _is_part(excerpt: Dialogue, original: Dialogue) -> bool:
    """It names that file, or most of its rows are in their places."""
    said = _by_index(original)
    pairs = [(row.text, said[n].text) for n, row in _by_index(excerpt).items() if n in said]
    same = [a for a, b in pairs if a == b]
    named = excerpt.origin == original.source or (same and _file(excerpt) == _file(original))
    if named and not is_excerpt(original):
        return True
    if 2 * len(same) < len(excerpt.utterances):
        return False
    mostly = 3 * len(same) >= 2 * len(pairs) and sum(map(len, set(same))) >= TELLING
    return mostly or all(_is_alike(a, b) for a, b in pairs)


def _is_alike(row: str, said: str) -> bool:
    """As after a mended typo, or an emoji saved as "?"."""
    return (
        row == said
        or SequenceMatcher(None, row, said).quick_ratio() >= ALIKE
        or (len(said) <= 2 and not row.strip("?"))
    )


def _relabelled(original: Dialogue, excerpt: Dialogue) -> tuple[Dialogue, list[Utterance]]:
    """The original with the excerpt's labels, and the rows that it lacks. One that has moved is found by its words."""
    said, lost = _by_index(original), []
    places = defaultdict(list)
    for n, utterance in said.items():
        places[utterance.text].append(n)
    for n, row in _by_index(excerpt).items():
        if n not in said and is_excerpt(original):
            said[n] = row
        elif len(places[row.text]) == 1 or (n in said and _is_alike(row.text, said[n].text)):
            n = places[row.text][0] if len(places[row.text]) == 1 else n
            said[n] = replace(said[n], topic=row.topic or said[n].topic)
        else:
            lost.append(row)
    return replace(original, utterances=tuple(said[n] for n in sorted(said))), lost


def _tell(unmatched: Sequence[tuple[Dialogue, Utterance]], strangers: Sequence[Dialogue]) -> None:
    if unmatched:
        first = sorted(unmatched, key=lambda pair: not pair[1].topic)[:PLACES_SHOWN]
        log.warning(
            "%d of the corrections' rows did not match the logs and %s left out, %d of them with a label: %s%s. "
            "Put back the text that `replay` wrote",
            len(unmatched),
            "was" if len(unmatched) == 1 else "were",
            sum(bool(row.topic) for _, row in unmatched),
            ", ".join(excerpt.place(row) for excerpt, row in first),
            ", …" if unmatched[PLACES_SHOWN:] else "",
        )
    if strangers:
        log.warning(
            '%s: the rows of dialogue "%s"%s do not match the logs of that id, so they stand alone; give their logs',
            strangers[0].source,
            strangers[0].id,
            f" and {len(strangers) - 1} more" if strangers[1:] else "",
        )
