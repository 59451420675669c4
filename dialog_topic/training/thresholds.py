"""Coverage thresholds: the strength at which each step counts as covered, and by which acts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dialog_topic.core.dialogue import Act, Floats
from dialog_topic.core.evidence import State, Trial
from dialog_topic.language.clauses import EVASIONS
from dialog_topic.plugin.protocols import Encoder, Segmenter
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.tracking.passages import Passage, Passages, subjects
from dialog_topic.tracking.wording import COURTESIES, QUESTIONS

THRESHOLDS = np.arange(1, 13, 0.25)  # the strengths to choose from
DEFAULT = 1.9  # where there are no labels: higher leaves more real steps uncertain, lower credits more absent ones
LABELLED = 3.0  # where there are, since beliefs are then sharper
PULL = 0.3  # toward that, in wrong verdicts for a unit of strength: more is steadier with a few dialogues
WORSE = 2  # how many real steps it is worth denying, so as not to credit one that was never taken
ASKED = 0.2  # the share of dialogues that makes asking the way to take a step: lower excuses slack explanations
TOLD = 0.05  # and the share up to which a question is never enough
USUAL = 0.3  # the share of dialogues that makes a courtesy, or an evasion alone, a way to take a step
SHOWN = 5  # the dialogues needed to tell; with fewer, or between those shares, the step's examples decide


def learn(corpus: Corpus, trials: Sequence[Trial], segmenter: Segmenter, encoder: Encoder | None = None) -> State:
    """The state of a `Coverage`."""
    whole = [trial for trial in trials if not trial.one_sided and set(trial.topics) != {None}]
    found = [_peaks(trial, Passages(trial.classifier, segmenter, encoder), corpus) for trial in whole]
    peaks = np.array(found).reshape(-1, 2, corpus.size)
    has = np.array([[topic in trial.topics for topic in range(corpus.size)] for trial in whole], dtype=bool)
    has = has.reshape(-1, corpus.size)
    thresholds = [threshold(peaks[:, 0, topic], peaks[has[:, topic], 1, topic]) for topic in range(corpus.size)]
    return {"thresholds": thresholds, **_manners(corpus)}


def _peaks(trial: Trial, passages: Passages, corpus: Corpus) -> Floats:
    """(2, topics) The highest strength that could have covered each step: wrongly, and rightly."""
    peaks, passage, free = np.full((2, corpus.size), -np.inf), Passage(), subjects(corpus.scenario)
    for utterance, (before, label) in zip(trial.utterances, pairwise([None, *trial.topics])):
        for now, point in passages.read(passage, utterance):
            passage = now
            for topic, strength in point.strengths(free).items() if label is not None else ():
                # A belief that only lingers on a step that was taken does no harm.
                if topic in (label, point.evidence and point.evidence.scores.argmax()) or topic != before:
                    at = int(label == topic), topic
                    peaks[at] = max(peaks[at], strength)
    return peaks


def threshold(wrong: Floats, right: Floats) -> float:
    """The strength at which wrong verdicts cost least, were the step left out as often as it is taken."""
    credited = len(right) * _above(wrong).sum(axis=0) / max(1, len(wrong))
    denied = (1 - _above(right)).sum(axis=0)
    if not len(right):
        return DEFAULT
    return float(THRESHOLDS[np.argmin(WORSE * credited + denied + PULL * abs(THRESHOLDS - LABELLED))])


def _above(strengths: Floats) -> Floats:
    """(strengths, thresholds) Whether each passes each threshold, softened to leave a margin."""
    passes: Floats = (1 + np.tanh(strengths[:, None] - THRESHOLDS)) / 2
    return passes


def _manners(corpus: Corpus) -> State:
    """Where the dialogues make it plain: whether agents take a step with questions alone, and by what unusual acts."""
    names, taken = list(corpus.scenario.topics), defaultdict[int, list[set[Act]]](list)
    for dialogue in corpus.dialogues:
        acts = defaultdict[int, set[Act]](set)
        for topic, utterance in zip(dialogue.topics, dialogue.utterances):
            if topic is not None and utterance.role != "user":
                acts[topic].update(clause.act for clause in utterance.clauses)
        for topic, own in acts.items():
            taken[topic].append(own)
    asking, ways = {}, {}
    for topic, calls in taken.items():
        if len(calls) >= SHOWN:
            untold = [own for own in calls if "state" not in own]
            asked, evaded = (
                sum(not own.isdisjoint(kind) for own in untold) / len(calls) for kind in (QUESTIONS, EVASIONS)
            )
            if not TOLD < asked <= ASKED:
                asking[names[topic]] = asked > ASKED
            usual = [act for act in COURTESIES if sum(act in own for own in calls) > USUAL * len(calls)]
            usual += ["ack"] * (calls.count({"ack"}) > USUAL * len(calls))
            ways[names[topic]] = [*usual, *(EVASIONS if evaded > USUAL else ())]
    return {"asking": asking, "ways": ways}
