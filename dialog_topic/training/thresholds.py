"""Coverage thresholds: the posterior at which each step counts as covered, and which steps are taken by asking."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Memory, State, Trial
from dialog_topic.language.cues import is_backchannel
from dialog_topic.language.telling import act
from dialog_topic.plugin.protocols import Segmenter, follower
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.tracking.coverage import support

THRESHOLDS = np.arange(0, 10, 0.25)  # the log-odds of belief to choose from; none is below an even chance
DEFAULT_THRESHOLD = (
    0.75  # where there are no labels: higher leaves more real steps uncertain, lower credits more absent ones
)
PULL = 0.1  # toward it, in wrong verdicts for a unit of log-odds: more is steadier with a few dialogues
WORSE = 2  # how many real steps it is worth denying, so as not to credit one that was never taken
ASKED = 0.2  # the share of dialogues that makes asking the way to take a step: lower excuses slack explanations
TOLD = 0.05  # and the share up to which a question is never enough
SHOWN = 5  # the dialogues needed to tell; with fewer, or between those shares, the step's examples decide


def learn(corpus: Corpus, trials: Sequence[Trial], segmenter: Segmenter) -> State:
    """The state of a `Coverage`."""
    whole = [trial for trial in trials if not trial.one_sided and set(trial.topics) != {None}]
    peaks = np.array([_peaks(trial, segmenter, corpus.size) for trial in whole]).reshape(-1, 2, corpus.size)
    has = np.array([[topic in trial.topics for topic in range(corpus.size)] for trial in whole], dtype=bool)
    has = has.reshape(-1, corpus.size)
    thresholds = [_threshold(peaks[:, 0, topic], peaks[has[:, topic], 1, topic]) for topic in range(corpus.size)]
    return {"bars": thresholds, "asking": _asking(corpus)}


def _peaks(trial: Trial, segmenter: Segmenter, size: int) -> Floats:
    """(2, topics) The highest belief that could have covered each step: wrongly, and rightly."""
    peaks = np.zeros((2, size))
    memory: Memory = ()
    for utterance, evidence, label in zip(trial.utterances, trial.evidence, trial.topics):
        belief, _, memory, _ = follower(segmenter)(utterance, evidence, memory)
        topic = int(belief.argmax())
        if evidence is not None and label is not None and support(evidence, topic) == "clear":
            at = int(label == topic), topic
            peaks[at] = max(peaks[at], belief[topic])
    return peaks


def _threshold(wrong: Floats, right: Floats) -> float:
    """The belief at which wrong verdicts cost least, were the step left out as often as it is taken."""
    credited = len(right) * _above(wrong).sum(axis=0) / max(1, len(wrong))
    denied = (1 - _above(right)).sum(axis=0)
    best = THRESHOLDS[np.argmin(WORSE * credited + denied + PULL * abs(THRESHOLDS - DEFAULT_THRESHOLD))]
    return float(1 / (1 + np.exp(-best)))


def _above(beliefs: Floats) -> Floats:
    """(beliefs, thresholds) Whether each belief passes each threshold, softened to leave a margin."""
    log_odds = np.log(beliefs + 1e-9) - np.log(1 - beliefs.clip(max=1) + 1e-9)
    passes: Floats = (1 + np.tanh(log_odds[:, None] - THRESHOLDS)) / 2
    return passes


def _asking(corpus: Corpus) -> dict[str, bool]:
    """Whether agents take a step with questions alone, for the steps where the dialogues make that plain."""
    taken, asked = Counter[int](), Counter[int]()
    steps = list(corpus.scenario.topics.items())
    for dialogue in corpus.dialogues:
        own = [(k, u) for k, u in zip(dialogue.topics, dialogue.utterances) if k is not None and u.role == "agent"]
        acts = {(k, act(u)) for k, u in own if steps[k][1].role == "agent" and not is_backchannel(u.tokens)}
        taken.update({k for k, _ in acts})
        asked.update(k for k, done in acts if done == "asks" and (k, "tells") not in acts)
    shares = {name: asked[k] / taken[k] for k, (name, _) in enumerate(steps) if taken[k] >= SHOWN}
    return {name: share > ASKED for name, share in shares.items() if not TOLD < share <= ASKED}
