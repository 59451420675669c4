"""Footers, signatures, menus and templates: text that is the same whatever the talk is about."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.language.personal_data import MASK

SAMPLE = 20_000  # utterances in which to look for what is everywhere: more take longer and find no more
FEWEST = 8  # uses of a sentence in the corpus, below which it steers nothing
REPEATS = 2.0  # uses in each dialogue that has it, from which a sentence is no part of the talk
ATTACHED = 0.1  # or the share of all utterances that have it beside something else
HABIT, HABITUAL = 3, 0.7  # or so many uses in one dialogue, in this share of its speaker's utterances
MENU = 0.3  # or the share of dialogues that have it, in a long passage: lower takes stock answers too
LONG = 80  # bytes of a long passage, which is some 15 words in either language
SHORT = 30  # bytes below which a whole utterance stays, since people repeat "okay" and "cancel it" too
WORDY = 9  # bytes of letters, hiragana apart, that a sentence needs to count: "Sure" and かしこまりました steer nothing
TAILS = 8  # how many ends of a sentence are looked at

# A footer's first sentence may follow a reply that lacks a full stop, but then starts with a capital or a sign.
_SENTENCE = re.compile(r"(?<=[。！？!?：】\]\n])|(?<=[.:])(?=\s)|(?=[※【■◆|｜—―\[]|\s-+\s)")
_TAIL = re.compile(r"(?<=\s)(?![a-z])\S|[(（]")
_VARYING = re.compile(r"(?<![A-Za-z])[A-Za-z]*+\d[\dA-Za-z]*|[^\w:：]+")
_HIRAGANA = re.compile("[ぁ-ん]+")


class _Sentence(NamedTuple):
    text: str
    keys: dict[str, int]
    """The letters of the whole and of its tails, without numbers or codes, and where each starts."""


def without_boilerplate(dialogues: Sequence[Dialogue], *, keep_script: bool = False) -> list[Dialogue]:
    """The dialogues with it cut out of their texts. With `keep_script`, what is said once a dialogue stays."""
    total = sum(len(dialogue.utterances) for dialogue in dialogues)
    repeated, common = _everywhere(dialogues[:: 1 + total // SAMPLE])
    return [_without(dialogue, repeated, set() if keep_script else common) for dialogue in dialogues]


def _everywhere(dialogues: Sequence[Dialogue]) -> tuple[set[str], set[str]]:
    """The keys of sentences that come again and again, and of those that are merely in many dialogues."""
    uses, attached, having = Counter[str](), Counter[str](), Counter[str]()
    for dialogue in dialogues:
        said = [_sentences(utterance.text) for utterance in dialogue.utterances]
        keys = [{key for _, tails in sentences for key in tails} for sentences in said]
        having.update(set().union(*keys))
        uses.update(key for found in keys for key in found)
        attached.update(k for parts in said if len(parts) > 1 for _, tails in parts for k in tails if not tails[k])
    total = sum(len(dialogue.utterances) for dialogue in dialogues)
    frequent = [key for key, count in uses.items() if count >= FEWEST]
    return (
        {key for key in frequent if uses[key] >= REPEATS * having[key] or attached[key] >= ATTACHED * total},
        {key for key in frequent if having[key] >= MENU * len(dialogues)},
    )


def _without(dialogue: Dialogue, repeated: set[str], common: set[str]) -> Dialogue:
    said = [(utterance, _sentences(utterance.text)) for utterance in dialogue.utterances]
    turns = Counter(utterance.speaker for utterance in dialogue.utterances)
    uses = Counter((u.speaker, key) for u, sentences in said for key in {k for _, tails in sentences for k in tails})
    habits = {key for (speaker, key), count in uses.items() if count >= max(HABIT, HABITUAL * turns[speaker])}
    utterances = []
    for utterance, sentences in said:
        parts = [_before(sentence, lambda key: key in repeated or key in habits) for sentence in sentences]
        text = "".join(_without_menus(parts, common))
        text = text if text == utterance.text else _without_remnant(text, repeated | habits)
        stays = text == utterance.text or (not text.strip() and _size(utterance.text) < SHORT)
        utterances.append(utterance if stays else replace(utterance, text=text.strip()))
    return replace(dialogue, utterances=tuple(utterances))


def _without_remnant(text: str, cut: set[str]) -> str:
    """A mask that ends a reply may run on into the footer, and leave the rest of its first sentence."""
    head, mask, rest = text.rpartition(MASK)
    remnant = _VARYING.sub("", rest)
    return head + mask if mask and remnant and any(key.endswith(remnant) for key in cut) else text


def _without_menus(sentences: Sequence[_Sentence], common: set[str]) -> Iterator[str]:
    for is_common, group in groupby(sentences, lambda sentence: not common.isdisjoint(sentence.keys)):
        passage = list(group)
        is_menu = is_common and sum(_size(sentence.text) for sentence in passage) >= LONG
        yield from ((_before(sentence, common.__contains__) if is_menu else sentence).text for sentence in passage)


def _before(sentence: _Sentence, is_cut: Callable[[str], bool]) -> _Sentence:
    end = min((start for key, start in sentence.keys.items() if is_cut(key)), default=None)
    return sentence if end is None else _Sentence(sentence.text[:end], {})


def _sentences(text: str) -> list[_Sentence]:
    found = []
    for sentence in filter(None, _SENTENCE.split(text)):
        starts = [match.start() for match in _TAIL.finditer(sentence, 2)][-TAILS:]
        keys = {_VARYING.sub("", sentence[start:]): start for start in [0, *starts, 0]}
        found.append(_Sentence(sentence, {k: at for k, at in keys.items() if _size(_HIRAGANA.sub("", k)) >= WORDY}))
    return found


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
