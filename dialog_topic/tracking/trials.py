"""Runs a classifier on dialogues that it has not learned from, so that a segmenter can see how far to trust it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dialog_topic.core.corpus import Corpus, Labelled
from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.progress import progress
from dialog_topic.core.protocols import Classifier, Memory

FOLDS = 3
ENOUGH = 4000  # utterances after which no further fold is run: a segmenter has few numbers to learn


def hold_trials(corpus: Corpus, classifier: type[Classifier]) -> list[Trial]:
    """Trials of whole dialogues and, as many bots hear them, of each side's turns alone."""
    trials: list[Trial] = []
    for fold in progress(range(min(FOLDS, len(corpus.dialogues))), "calibrating"):
        fitted, held_out = fit_without(corpus, classifier, fold, FOLDS)
        for dialogue in held_out:
            trials.append(Trial(classify(fitted, dialogue.utterances), dialogue.topics, dialogue.guessed))
            trials += [Trial(classify(fitted, s.utterances), s.topics, s.guessed, True) for s in _sides(dialogue)]
            if sum(len(trial.topics) for trial in trials if not trial.one_sided) > ENOUGH:
                return trials
    return trials


def fit_without(
    corpus: Corpus, classifier: type[Classifier], fold: int, folds: int
) -> tuple[Classifier, Sequence[Labelled]]:
    """A classifier fitted without every `folds`-th dialogue, and those dialogues."""
    rest = [dialogue for n, dialogue in enumerate(corpus.dialogues) if n % folds != fold]
    return classifier.fit(replace(corpus, dialogues=rest)), corpus.dialogues[fold::folds]


def classify(classifier: Classifier, utterances: Sequence[Parsed]) -> list[Evidence | None]:
    memory: Memory = ()
    found = []
    for utterance in utterances:
        evidence, memory = classifier.classify(utterance, memory)
        found.append(evidence)
    return found


def _sides(dialogue: Labelled) -> Iterator[Labelled]:
    sides = [utterance.role or utterance.speaker for utterance in dialogue.utterances]
    if len(set(sides)) == 2:
        for side in dict.fromkeys(sides):
            own = [n for n, each in enumerate(sides) if each == side]
            yield Labelled([dialogue.utterances[n] for n in own], [dialogue.topics[n] for n in own], dialogue.guessed)
