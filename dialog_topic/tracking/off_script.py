"""The belief that the talk is about none of the topics."""

import math
from typing import NamedTuple

from dialog_topic.core.dialogue import Act, Parsed
from dialog_topic.core.evidence import Evidence, Step
from dialog_topic.language.acts import has_subject
from dialog_topic.sequence.calibration import UNKNOWN, learned_shift

LASTING = 3  # utterances in a row before listeners hear of it: fewer is quicker, more ignores asides
RISE, FALL = 0.25, 0.6  # how far an utterance that opens no topic moves the score: more is quicker, less is steadier
DOUBT = 0.4  # the weight of the tracker's own doubt: more finds a near subject, and takes more hard turns for one
SHARPNESS = 1.4  # the inverse temperature of those two together
USERS_RAISE = 0.7  # how much likelier a user than an agent is to raise a subject of their own, in log-odds
BACK = 0.3  # the score below which a stretch ends with no new subject raised: a chance word must not end it
CARRIED = 25  # the power of the score that costs confidence where no user asks anew: most such alarms are false
UNTOLD = -1.5  # the log-odds from a classifier that gives none

_LEANING: frozenset[Act] = frozenset({"detail", "followup", "refuse", "defer", "answer"})  # on what was said before


class OffScript(NamedTuple):
    score: float = 0.0
    """From 0 to 1."""
    run: int = 0
    """How many utterances in a row have been off script."""
    start: int = 0
    """The first of them."""
    chance: float = 0.0
    """The probability that no topic is right, by which the confidence is discounted."""


def follow(
    was: OffScript, index: int, utterance: Parsed, evidence: Evidence | None, step: Step, belief: float
) -> OffScript:
    """Take one more utterance. One that opens a topic is judged afresh, and one with no subject changes nothing."""
    if evidence is not None:
        log_odds = UNTOLD if evidence.stray is None else evidence.stray
    elif has_subject(utterance):
        log_odds = UNKNOWN
    else:
        return was
    act, side = utterance.manner.act, utterance.manner.side
    own = _sigmoid(SHARPNESS * (log_odds + DOUBT * math.log(1.2 - belief)))
    # The posterior sees the shifts to a known topic. One to an unknown subject shows only in the dialogue acts,
    # and an agent who asks for a detail raises none.
    shift = utterance.shift + (learned_shift(utterance, evidence) if evidence else 0)
    raised = _sigmoid(2 * (shift - USERS_RAISE * side)) if act != "detail" or side < 0 else 0
    opened = max(raised, step.shift or 0)
    pace = FALL if own < was.score else 0 if act in _LEANING else RISE
    score = was.score + (opened + (1 - opened) * pace) * (own - was.score)
    run = was.run + 1 if score >= (BACK if was.run and raised < 0.5 else 0.5) else 0
    asked = raised if side < 0 and (act == "request" or evidence is None) else 0
    return OffScript(score, run, was.start if was.run else index, asked * score + (1 - asked) * score**CARRIED)


def _sigmoid(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2
