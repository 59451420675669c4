"""The segmenter of Tajima et al.: a fully connected HMM that emits each utterance's topic number."""

import logging
from collections.abc import Sequence
from typing import Self

import numpy as np

from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.hmm import Hmm

ROUNDS = 10  # of Baum-Welch
ANCHOR = 10  # the least weight, in observations, of the counted matrices; without it states drift from their topics


class PaperSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(**state)

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        counted = Hmm.estimate(corpus, trials)
        whole = (trial for trial in trials if not trial.one_sided)
        sequences = [symbols for trial in whole if (symbols := [e.best for e in trial.evidence if e is not None])]
        labels = np.array([topic for d in corpus.dialogues for topic in d.topics if topic is not None], dtype=int)
        weights = ANCHOR + np.bincount(labels, minlength=corpus.size)
        return cls((_baum_welch(counted, weights[:, None], sequences) if sequences else counted)._asdict())

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        symbol = None if evidence is None else evidence.best
        belief, _ = self.hmm.forward(np.asarray(memory[0]) if memory else None, symbol)
        emitted = 1 if symbol is None else self.hmm.emissions[:, symbol]
        return Step(belief, self.hmm.transitions * emitted, (belief,))


def _baum_welch(counted: Hmm, weights: np.ndarray, sequences: list[list[int]]) -> Hmm:
    """Re-estimate an HMM under Dirichlet priors centred on it, worth `weights` (topics, 1) observations a row."""
    from hmmlearn.hmm import CategoricalHMM

    hmm = CategoricalHMM(
        n_components=len(counted.start),
        n_features=len(counted.start),
        startprob_prior=1 + ANCHOR * counted.start,
        transmat_prior=1 + weights * counted.transitions,
        emissionprob_prior=1 + weights * counted.emissions,
        n_iter=ROUNDS,
        init_params="",
        implementation="scaling",
    )
    hmm.startprob_, hmm.transmat_, hmm.emissionprob_ = counted
    # hmmlearn warns of too little data and of a falling likelihood; under priors, neither is a fault.
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    hmm.fit(np.concatenate(sequences)[:, None], [len(symbols) for symbols in sequences])
    return Hmm(hmm.startprob_, hmm.transmat_, hmm.emissionprob_)
