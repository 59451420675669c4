"""How far the talk is from every topic of the scenario."""

import math
from typing import NamedTuple

from dialog_topic.core.dialogue import CONTENT, Parsed
from dialog_topic.core.evidence import Evidence
from dialog_topic.language.cues import is_backchannel

LASTING = 3  # utterances in a row before listeners hear of it: fewer is quicker, more ignores asides
PACE = 0.4  # an utterance's share beside those before it on the same topic: more is quicker, less is steadier
RISE = 0.6  # the same for one that is itself off script, and so has probably changed the subject
DOUBT = 0.4  # the weight of the tracker's own doubt: more finds a near subject, and takes more hard turns for one
OUT_OF_VOCABULARY = 1.2  # the log-odds for words of substance that tell a classifier nothing
UNTOLD = 0.15  # the log-odds from a classifier that gives none, so that doubt alone decides


class OffScript(NamedTuple):
    score: float = 0.0
    """From 0 to 1: a running mean over the utterances since the last shift."""
    run: int = 0
    """How many utterances in a row have been off script."""
    start: int = 0
    """The first of them."""


def follow(was: OffScript, index: int, utterance: Parsed, evidence: Evidence | None, confidence: float) -> OffScript:
    """Take one more utterance. One that says next to nothing neither starts, lengthens nor ends a stretch."""
    if evidence is not None:
        stray, shift = UNTOLD if evidence.stray is None else evidence.stray, evidence.shift or 0
    elif sum(token.pos in CONTENT for token in utterance.tokens) > 1 and not is_backchannel(utterance.tokens):
        stray, shift = OUT_OF_VOCABULARY, 0
    else:
        return was
    score = 0.5 + math.tanh((stray + DOUBT * math.log(1.2 - confidence)) / 2) / 2
    if was.score:
        score += (1 - (RISE if score > 0.5 else PACE)) * (1 - shift) * (was.score - score)
    return OffScript(score, was.run + 1 if score >= 0.5 else 0, was.start if was.run else index)
