"""What a team would build from the usual libraries. Each peer gets the same words as the product."""

import tempfile
from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import pycrfsuite
from hmmlearn.hmm import CategoricalHMM
from sklearn.feature_extraction import DictVectorizer
from sklearn.naive_bayes import MultinomialNB

import dialog_topic as dt
from dialog_topic.plugin.registry import registry

Feed = Callable[[str, str | None], str]
"""Takes the next utterance and its speaker, and gives the live topic."""

tokenizer = registry().get("tokenizer", "default")()


def words(text: str) -> list[str]:
    return [token.surface for token in tokenizer.tokenize(text)]


class Crf:
    """CRFsuite on words, word pairs, character 1-2-grams (4-grams in English) and the speaker."""

    def __init__(self, dialogues: Sequence[dt.Dialogue]) -> None:
        trainer = pycrfsuite.Trainer(params={"c2": 0.3, "max_iterations": 60}, verbose=False)
        for dialogue in dialogues:
            labelled = [u for u in dialogue.utterances if u.topic]
            trainer.append([self.features(u.text, u.speaker) for u in labelled], [u.topic for u in labelled])
        with tempfile.TemporaryDirectory() as folder:
            trainer.train(path := str(Path(folder, "crf")))
            self._model = Path(path).read_bytes()  # the tagger reads it in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    @staticmethod
    def features(text: str, speaker: str | None) -> list[str]:
        said, sizes = words(text), [4] if text.isascii() else [1, 2]
        pairs = [f"{first} {second}" for first, second in pairwise(["^", *said, "$"])]
        grams = [f"#{text[n : n + size].lower()}" for size in sizes for n in range(len(text) - size + 1)]
        return list(dict.fromkeys([*said, *pairs, *grams, f"@{speaker}"]))

    def tracker(self, window: int = 20) -> Feed:
        """Tags the last few utterances every turn. Each one's features are made once."""
        recent: deque[list[str]] = deque(maxlen=window)

        def feed(text: str, speaker: str | None) -> str:
            recent.append(self.features(text, speaker))
            return self._tagger.tag(recent)[-1]

        return feed


class BayesHmm:
    """scikit-learn's naive Bayes and hmmlearn's Viterbi, each called every turn."""

    def __init__(self, dialogues: Sequence[dt.Dialogue]) -> None:
        labelled = [u for dialogue in dialogues for u in dialogue.utterances if u.topic]
        self._counter = DictVectorizer()
        counts = self._counter.fit_transform(Counter(words(u.text)) for u in labelled)
        self._topics, labels = np.unique([u.topic for u in labelled], return_inverse=True)
        self._bayes, size = MultinomialNB(alpha=0.1).fit(counts, labels), len(self._topics)
        moves, symbols = np.ones((2, size, size))
        np.add.at(moves, (labels[:-1], labels[1:]), 1)
        np.add.at(symbols, (labels, self._bayes.predict(counts)), 1)
        self._hmm = CategoricalHMM(size, n_features=size)
        self._hmm.startprob_ = np.full(size, 1 / size)
        self._hmm.transmat_, self._hmm.emissionprob_ = (rows / rows.sum(axis=1)[:, None] for rows in (moves, symbols))

    def tracker(self) -> Feed:
        symbols = []

        def feed(text: str, speaker: str | None) -> str:
            symbols.append(self._bayes.predict(self._counter.transform(Counter(words(text)))))
            return self._topics[self._hmm.predict(np.array(symbols))[-1]]

        return feed
