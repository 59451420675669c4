"""How far the talk is from every topic of the scenario."""

from dialog_topic.core.evidence import Evidence

THRESHOLD = 0.5  # the score from which an utterance is off script
LASTING = 3  # utterances in a row before listeners hear of it: fewer is quicker, more ignores asides


def off_script_score(before: float, evidence: Evidence | None, topic: int, confidence: float) -> float:
    """From 0 to 1, given the score of the utterance before and the live answer to this one."""
    return before if evidence is None else 1 - confidence
