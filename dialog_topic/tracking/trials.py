"""Runs a classifier on dialogues that it has not learned from, so that a segmenter can see how far to trust it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dialog_topic.core.corpus import Corpus, Labelled
from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.progress import progress
from dialog_topic.core.protocols import Classifier, Memory

FOLDS = 3
ENOUGH = 3000  # utterances after which trials stop: a segmenter has few numbers to learn
GAPS = 0.2  # the share of a trial that may lack labels: more lets in dialogues labelled only where they were hard


def hold_trials(corpus: Corpus, classifier: type[Classifier], fitted: Classifier) -> list[Trial]:
    """Trials of whole dialogues and, as many bots hear them, of each side's turns alone.

    `fitted` has learned from the whole corpus, so it serves only for dialogues whose labels, if any, are left out.
    """
    trials: list[Trial] = []
    heard = 0
    for judge, dialogue in _held_out(corpus, classifier, fitted):
        trials.append(Trial(_classify(judge, dialogue.utterances), dialogue.topics))
        trials += [Trial(_classify(judge, side.utterances), side.topics, one_sided=True) for side in _sides(dialogue)]
        heard += len(dialogue.topics)
        if heard > ENOUGH:
            break
    return trials


def _held_out(
    corpus: Corpus, classifier: type[Classifier], fitted: Classifier
) -> Iterator[tuple[Classifier, Labelled]]:
    labelled = [dialogue for dialogue in corpus.dialogues if _is_fair_test(dialogue)]
    logs = [dialogue for dialogue in corpus.dialogues if not _is_fair_test(dialogue)]
    # A lone dialogue is all that there is to learn from, so a classifier without it would show nothing.
    for fold in progress(range(min(FOLDS, len(labelled)) if len(labelled) > 1 else 0), "calibrating"):
        rest = [dialogue for n, dialogue in enumerate(labelled) if n % FOLDS != fold]
        judge = classifier.fit(replace(corpus, dialogues=rest + logs))
        yield from ((judge, dialogue) for dialogue in labelled[fold::FOLDS])
    yield from ((fitted, Labelled(dialogue.utterances, [None] * len(dialogue.topics))) for dialogue in logs)


def _is_fair_test(dialogue: Labelled) -> bool:
    """Whether it, or one side of it, is labelled throughout.

    Scattered labels are corrections, made where a model failed. Measured on those, no classifier would be trusted.
    """
    return any(part.topics.count(None) < GAPS * len(part.topics) for part in [dialogue, *_sides(dialogue)])


def _classify(classifier: Classifier, utterances: Sequence[Parsed]) -> list[Evidence | None]:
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
            yield Labelled([dialogue.utterances[n] for n in own], [dialogue.topics[n] for n in own])
