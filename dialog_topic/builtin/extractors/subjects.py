"""The default extractor."""

from collections.abc import Sequence

from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from dialog_topic.core.dialogue import CONTENT, Parsed


class SubjectExtractor:
    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        words = [[t.lemma for t in u.tokens if t.pos in CONTENT] for dialogue in dialogues for u in dialogue]
        vectors = TfidfVectorizer(analyzer=list).fit_transform(words)
        labels = iter(KMeans(min(topics or 12, len(words)), random_state=0).fit_predict(vectors).tolist())
        return [[next(labels) for _ in dialogue] for dialogue in dialogues]
