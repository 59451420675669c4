"""Scores a model on labelled dialogues, or a scenario by cross-validation."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.progress import progress
from dialog_topic.evaluation.measures import Evaluation, Outcome
from dialog_topic.scenario.scenario import Scenario, Topic
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import replay
from dialog_topic.tracking.seen import count_seen
from dialog_topic.training.train import train, with_own_dialogues
from dialog_topic.transcripts.corrections import corrected
from dialog_topic.transcripts.labels import number_labels, topics_named, with_topics

log = logging.getLogger("dialog_topic")

FOLDS = 5


def evaluate(model: Model, dialogues: Iterable[Dialogue]) -> Evaluation:
    """Compare a model's answers with the labels of dialogues. Model-written ones are never scored."""
    given, scenario = list(dialogues), model.scenario
    if set(scenario.topics.values()) == {Topic()}:  # its topics are only the labels that training happened to see
        scenario = replace(scenario, topics=topics_named(list(filter(_is_scored, given)), known=model.topics))
        if unseen := list(scenario.topics)[len(model.topics) :]:
            log.warning("the model lacks these labels, so it gets them all wrong: %s", ", ".join(unseen))
    scored = _scored(corrected(scenario, given))
    labelled, unlabelled = count_seen(model.seen, scored)
    share = "the model was trained on %d of these %d dialogues"
    if labelled:
        log.warning(f"{share}, so the figures are too good; score others, or cross-validate", labelled, len(scored))
    if unlabelled:
        log.warning(f"{share} without their labels, so the figures may be a little high", unlabelled, len(scored))
    return replace(Evaluation.of(list(_outcomes(model, scenario, scored))), trained_on=labelled + unlabelled)


def cross_validate(
    scenario: Scenario | None, dialogues: Iterable[Dialogue], folds: int = FOLDS, *, method: str | None = None
) -> Evaluation:
    """Score each labelled dialogue with a model trained on the scenario and the dialogues of the other folds."""
    given, scenario = list(dialogues), scenario or Scenario()
    own, everything = with_own_dialogues(scenario, []), with_own_dialogues(scenario, given)
    labelled = _scored(_in_context(scenario, own, given))
    scenario = replace(with_topics(scenario, everything), dialogues=(), source="")  # or a fold would read them again
    distinct = list(dict.fromkeys(map(_words, labelled)))  # copies of a dialogue stay in one fold
    folds = min(folds, len(distinct))
    if folds < 2:
        raise TranscriptError("cross-validation needs at least two folds and two labelled dialogues; or give a model")
    outcomes: list[Outcome] = []
    for fold in progress(range(folds), "folds"):
        held_out = set(distinct[fold::folds])
        model = train(scenario, [d for d in everything if _words(d) not in held_out], method=method)
        outcomes += _outcomes(model, scenario, [d for d in labelled if _words(d) in held_out])
    return Evaluation.of(outcomes)


def needs_folds(scenario: Scenario, dialogues: Sequence[Dialogue]) -> bool:
    """Whether a model of the scenario alone would have learned from these very dialogues, or from nothing."""
    own = with_own_dialogues(scenario, [])
    scored = filter(_is_scored, _in_context(scenario, own, dialogues))
    teaches = own or any(topic.examples or topic.keywords for topic in scenario.topics.values())
    return not teaches or not set(map(_words, own)).isdisjoint(map(_words, scored))


def _in_context(scenario: Scenario, own: Sequence[Dialogue], given: Sequence[Dialogue]) -> list[Dialogue]:
    """The given labels alone, but in whole dialogues, even where only the scenario lists an excerpt's original."""
    bare = [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in own]
    return corrected(scenario, [*bare, *given])


def _words(dialogue: Dialogue) -> tuple[str, ...]:
    return tuple(utterance.text for utterance in dialogue.utterances)


def _is_scored(dialogue: Dialogue) -> bool:
    return not dialogue.written and any(utterance.topic for utterance in dialogue.utterances)


def _scored(dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    scored = list(filter(_is_scored, dialogues))
    written = ", ".join(
        dict.fromkeys(d.source or d.id for d in dialogues if d.written and any(u.topic for u in d.utterances))
    )
    if written and not scored:
        raise TranscriptError(f"{written}: model-written dialogues are no test of a model; label some real ones")
    if not scored:
        raise TranscriptError("no utterance has a label to score; add [topic: …] lines, or fill in a label column")
    if written:
        log.warning("%s: model-written dialogues are not scored", written)
    return scored


def _outcomes(model: Model, scenario: Scenario, dialogues: Sequence[Dialogue]) -> Iterator[Outcome]:
    names = list(scenario.topics)
    for numbers, dialogue in zip(number_labels(scenario, dialogues), progress(dialogues, "dialogues")):
        result = replay(model, dialogue)
        labels = [None if number is None else names[number] for number in numbers]
        live, confidence = [turn.topic for turn in result.turns], [turn.confidence for turn in result.turns]
        yield Outcome(dialogue.source, dialogue.id, labels, live, confidence, result.finals)
