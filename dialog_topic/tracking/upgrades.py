"""Converts the data of older models and snapshots to the current formats."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from dialog_topic.core.dialogue import Floats, Manner
from dialog_topic.core.evidence import State
from dialog_topic.language.spelling import Spelling
from dialog_topic.plugin.registry import registry
from dialog_topic.sequence.calibration import OUTPUTS, ROWS
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.sequence.transitions import weighted_moves

_QUESTIONS = ("request", "detail", "followup", "invite")
_ANNOUNCING = 0.1  # the share of utterances that announce a shift, for each unit of the shift model's log-odds above -2
_WORDS = 1.3  # what a clause's own words usually add to the log-odds of the belief
_NEVER = -8.0  # the logarithm of a weight that format 1 did not have


def model_from_1(scenario: Mapping[str, Any], old: Mapping[str, State], fingerprint: str) -> dict[str, State]:
    """It keeps its fingerprint, by which its snapshots know it."""
    classifier, segmenter = dict(old["classifier"]), dict(old["segmenter"])
    tokenizer = registry().make("tokenizer", scenario.get("tokenizer", "default"), scenario.get("words", ()))
    texts = [text for topic in scenario["topics"].values() for text in topic.get("examples", ())]
    cues = None
    if scenario.get("classifier", "default") in ("default", "paper"):
        texts += classifier["words"]
    if scenario.get("classifier", "default") == "default":
        cues, classifier["forms"] = classifier.pop("cues"), {}
        classifier["slopes"] = [0.0, 0.0]
        classifier["scarcity"] = min(1.0, 2 * classifier["unseen"])  # the fewer the labels, the more words are unseen
        classifier["speakers"] = {
            name: [side * gate[1] for gate in cues] for name, side in classifier.pop("sides").items()
        }
        for name in {"table", "bias", "dense"} & classifier.keys():  # they had a column for who is speaking
            classifier[name] = np.delete(classifier[name], -2, axis=-1)
        classifier["bias"][-5:-3] += cues[0][0], cues[1][0]
    if scenario.get("segmenter", "default") == "default":
        trust = segmenter.pop("trust")
        segmenter["moves"] = weighted_moves(Hmm(**segmenter), trust["moves"], trust["stays"])
        segmenter["openers"] = np.zeros_like(segmenter["start"])
        segmenter["calibration"] = _calibration(trust, cues)
    spelling = Spelling.fit(token for text in texts for token in tokenizer.tokenize(text))
    new = {"classifier": classifier, "segmenter": segmenter, "spelling": spelling.state}
    return {"coverage": _coverage(old["checklist"]), "origin": {"fingerprint": fingerprint}, **new}


def _coverage(old: State) -> State:
    """Format 1 had thresholds on the belief alone."""
    thresholds = [math.log(bar / (1 - bar)) + _WORDS for bar in old["bars"]]
    return {"thresholds": thresholds, "asking": old["asking"], "ways": {}}


def _calibration(trust: Mapping[str, float], cues: list[list[float]] | None) -> Floats:
    """Format 1 had inverse temperatures, and a gate with weights on a few cues, for which dialogue acts stand in."""
    weights = np.zeros((len(ROWS), len(OUTPUTS)))
    row = dict(zip(ROWS, weights))
    turns = np.array([trust["gate_bias"], _NEVER, math.log(trust["opens"]), _NEVER, math.log(trust["continues"])])
    again = [math.log(trust[f"{name}_again"]) for name in ("opens", "replies", "continues")]
    row["always"][:], row["same speaker"][:] = turns, [trust["gate_bias_again"], _NEVER, *again] - turns
    row["learned shift"][0], row["learned shift, same speaker"][0] = trust["gate"], trust["gate_again"] - trust["gate"]
    if cues is None:
        row["shift"][0] = trust["gate"]
        return weights
    _, _, announces, asks, answers, row["length"][0] = trust["gate"] * np.array(cues[0])
    row["shift"][0] = _ANNOUNCING * announces
    row["always"][0] += _ANNOUNCING * announces * 2
    for act in _QUESTIONS:
        row[act][0], row[f"after {act}"][0] = asks, answers
    return weights


def snapshot_from_1(state: dict[str, Any], default_classifier: bool) -> None:
    """In place, on a snapshot's packed state."""
    conversation = state["conversation"]
    conversation |= {"covered": conversation.pop("ticks"), "off_script": conversation.pop("straying")}
    conversation["manner"] = list(Manner()) if conversation["turns"] else None
    conversation["passage"] = [[conversation["manner"], [], conversation["segmenter"]]] * 2
    if default_classifier:
        conversation["classifier"] = conversation["classifier"][-2:]
    for turn in state["answered"].values():
        turn |= {"alternatives": [[turn["topic"], turn["confidence"]]] if turn["topic"] else [], "heard": []}
