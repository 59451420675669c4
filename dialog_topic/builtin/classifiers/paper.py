"""The classifier of Tajima et al.: multinomial naive Bayes over an utterance's words."""

from collections import Counter
from typing import Self

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.evidence import Evidence, Memory, State
from dialog_topic.scenario.corpus import Corpus

SMOOTHING = 0.1  # added to each word's count; Laplace's 1 would drown the rarer topics


class PaperClassifier:
    def __init__(self, state: State) -> None:
        self.state = state
        self._rows = {word: row for row, word in enumerate(state["words"])}
        self._log_prior: Floats = state["log_prior"]  # (topics,)
        self._log_likelihood: Floats = state["log_likelihood"]  # (words, topics)

    @classmethod
    def fit(cls, corpus: Corpus) -> Self:
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.naive_bayes import MultinomialNB

        utterances, topics = zip(*corpus.labelled())
        counter = DictVectorizer()
        counts = counter.fit_transform({"": 0} | Counter(token.surface for token in u.tokens) for u in utterances)
        bayes = MultinomialNB(alpha=SMOOTHING).fit(counts, topics)
        words, log_likelihood = counter.feature_names_, np.ascontiguousarray(bayes.feature_log_prob_.T)
        return cls({"words": words, "log_prior": bayes.class_log_prior_, "log_likelihood": log_likelihood})

    def classify(self, utterance: Parsed, memory: Memory) -> tuple[Evidence | None, Memory]:
        rows = [self._rows[token.surface] for token in utterance.tokens if token.surface in self._rows]
        if not rows:  # the prior alone would drag the track to the commonest topic
            return None, ()
        return Evidence(self._log_prior + self._log_likelihood[rows].sum(axis=0)), ()

    def explain(self, utterance: Parsed, topic: int) -> dict[str, float]:
        known = {
            t.surface: self._log_likelihood[self._rows[t.surface]] for t in utterance.tokens if t.surface in self._rows
        }
        return {word: float(row[topic] - row.mean()) for word, row in known.items()}
