"""Puts the labels in `replay`'s tables back on the dialogues that the rows came from."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.labels import number_labels

ALIKE = 0.7  # the share of characters that an edited row keeps: lower mistakes two calls of one script for one


def is_excerpt(dialogue: Dialogue) -> bool:
    """Whether it is rows of one of `replay`'s tables, which may be any part of what was said."""
    return bool(dialogue.utterances) and all(utterance.index is not None for utterance in dialogue.utterances)


def corrected(scenario: Scenario, dialogues: Iterable[Dialogue]) -> list[Dialogue]:
    """The dialogues, with each excerpt merged into its original if that is among them. A later label wins."""
    given = list(dialogues)
    excerpts = list(filter(is_excerpt, given))
    if scenario.topics:
        number_labels(scenario, excerpts)  # now, while a mistyped label can be traced to its row
    wanted = set(map(_id, excerpts))
    merged: list[Dialogue] = []
    holders: dict[tuple[str, int, str], list[int]] = defaultdict(list)
    for dialogue in sorted(given, key=is_excerpt):
        name = _id(dialogue)
        lists = [holders[name, n, u.text] for n, u in _by_index(dialogue).items()] if name in wanted else []
        candidates = min(filter(None, lists), key=len, default=[]) if is_excerpt(dialogue) else []
        best = next((n for n in candidates if _is_part(dialogue, merged[n])), None)
        if best is None:
            for each in lists:
                each.append(len(merged))
            merged.append(dialogue)
        else:
            merged[best] = _relabelled(merged[best], dialogue)
    return merged


def untouched_tables(dialogues: Iterable[Dialogue]) -> list[str]:
    """The tables in which nothing is labelled, as when the answers were typed over the model's own."""
    labelled: dict[str, bool] = defaultdict(bool)
    for dialogue in filter(is_excerpt, dialogues):
        file = re.sub(r"(\.\w+) \(.*\)$", r"\1", dialogue.source)  # less the sheet, or the rows' own source
        labelled[file] |= any(utterance.topic for utterance in dialogue.utterances)
    return [file for file, found in labelled.items() if not found]


def _id(dialogue: Dialogue) -> str:
    """Without the number that a table gives to an id that comes again."""
    return re.sub(r" \(\d+\)$", "", dialogue.id)


def _by_index(dialogue: Dialogue) -> dict[int, Utterance]:
    return {n if u.index is None else u.index: u for n, u in enumerate(dialogue.utterances)}


def _is_part(excerpt: Dialogue, original: Dialogue) -> bool:
    """Most rows are in their places, and any other differs only as by a mended typo, or an emoji saved as "?"."""
    said = _by_index(original)
    pairs = [(row.text, said[n].text) for n, row in _by_index(excerpt).items() if n in said]
    if 2 * sum(a == b for a, b in pairs) < len(excerpt.utterances):
        return False
    return all(a == b or SequenceMatcher(None, a, b).quick_ratio() >= ALIKE or not a.strip("?") for a, b in pairs)


def _relabelled(original: Dialogue, excerpt: Dialogue) -> Dialogue:
    said, rows = _by_index(original), _by_index(excerpt)
    labelled = {n: replace(said.get(n, row), topic=row.topic) for n, row in rows.items() if row.topic}
    merged = rows | said | labelled
    return replace(original, utterances=tuple(merged[n] for n in sorted(merged)))
