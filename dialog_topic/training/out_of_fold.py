"""A classifier's out-of-fold predictions, from which the segmenter and the coverage thresholds are calibrated."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from dialog_topic.core.evidence import Trial
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import in_sequence, without_speakers
from dialog_topic.plugin.protocols import Classifier, classify_all
from dialog_topic.scenario.corpus import Corpus, Labelled

FOLDS = 3
ENOUGH = 3000  # utterances after which trials stop: a segmenter has few numbers to learn
GAPS = 0.2  # the share of a trial that may lack labels: more lets in dialogues labelled only where they were hard


def predict_out_of_fold(corpus: Corpus, fit: Callable[[Corpus], Classifier], fitted: Classifier) -> list[Trial]:
    """Trials of whole dialogues, and of copies as many bots hear them: each side's turns alone, and without speakers.

    `fitted` has learned from the whole corpus, so it serves only for dialogues whose labels, if any, are left out.
    """
    trials: list[Trial] = []
    heard = 0
    for classifier, dialogue in _held_out(corpus, fit, fitted):
        for n, (utterances, topics) in enumerate([dialogue, *_copies(dialogue)]):
            trials.append(Trial(classify_all(classifier, utterances), topics, n > 0, utterances, classifier))
        heard += len(dialogue.topics)
        if heard > ENOUGH:
            break
    return trials


def _held_out(
    corpus: Corpus, fit: Callable[[Corpus], Classifier], fitted: Classifier
) -> Iterator[tuple[Classifier, Labelled]]:
    labelled = [dialogue for dialogue in corpus.dialogues if _is_fair_test(dialogue)]
    logs = [dialogue for dialogue in corpus.dialogues if not _is_fair_test(dialogue)]
    # A lone dialogue is all that there is to learn from, so a classifier without it would show nothing.
    folds = min(FOLDS, len(labelled)) if len(labelled) > 1 and getattr(fitted, "out_of_fold", True) else 0
    for fold in progress(range(folds), "calibrating"):
        rest = [dialogue for n, dialogue in enumerate(labelled) if n % FOLDS != fold]
        classifier = fit(replace(corpus, dialogues=rest + logs))
        yield from ((classifier, dialogue) for dialogue in labelled[fold::FOLDS])
    yield from ((fitted, Labelled(dialogue.utterances, [None] * len(dialogue.topics))) for dialogue in logs)


def _is_fair_test(dialogue: Labelled) -> bool:
    """Whether it, or one side of it, is labelled throughout.

    Scattered labels are corrections, made where a model failed. Measured on those, no classifier would be trusted.
    """
    return any(part.topics.count(None) < GAPS * len(part.topics) for part in [dialogue, *_sides(dialogue)])


def _copies(dialogue: Labelled) -> Iterator[Labelled]:
    for utterances, topics in _sides(dialogue):
        yield Labelled(in_sequence(utterances), topics)
    if any(utterance.manner.speaker for utterance in dialogue.utterances):
        yield Labelled(without_speakers(dialogue.utterances), dialogue.topics)


def _sides(dialogue: Labelled) -> Iterator[Labelled]:
    sides = [utterance.role or utterance.speaker for utterance in dialogue.utterances]
    if len(set(sides)) == 2:
        for side in dict.fromkeys(sides):
            own = [n for n, each in enumerate(sides) if each == side]
            yield Labelled([dialogue.utterances[n] for n in own], [dialogue.topics[n] for n in own])
