"""Learning from unlabelled utterances, by self-training."""

from dialog_topic.core.corpus import Corpus
from dialog_topic.core.protocols import Classifier, Segmenter


def guess_labels(corpus: Corpus, classifier: type[Classifier], segmenter: type[Segmenter]) -> Corpus:
    return corpus
