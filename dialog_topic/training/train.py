"""From a scenario and dialogues, labelled or not, to a model."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

from dialog_topic.core.dialogue import Dialogue, Parsed, Utterance
from dialog_topic.core.errors import ModelError, PluginError, ScenarioError, TranscriptError
from dialog_topic.files import StrPath
from dialog_topic.language.acts import in_sequence
from dialog_topic.language.spelling import Spelling
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.corpus import Corpus, Labelled
from dialog_topic.scenario.masking import masked_for_training
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking import seen
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.model_file import Contents
from dialog_topic.tracking.parser import Parser
from dialog_topic.training import thresholds
from dialog_topic.training.out_of_fold import predict_out_of_fold
from dialog_topic.transcripts.corrections import corrected
from dialog_topic.transcripts.decisions import Decisions
from dialog_topic.transcripts.labels import number_labels, with_topics, without_invented_labels
from dialog_topic.transcripts.reading import read

log = logging.getLogger("dialog_topic")

UNLABELLED_UTTERANCES = 20_000  # how much of the logs is learned from: more takes longer and adds little


def train(
    scenario: Scenario | StrPath | Iterable[Dialogue] | None = None,
    dialogues: Iterable[Dialogue] = (),
    *,
    method: str | None = None,
) -> Model:
    """Learn from whatever there is: examples, keywords, arrows, and dialogues with all, some or none of their labels.

    Either argument may be left out, and a scenario may be given by its path or bundled name.
    `method="paper"` takes the classifier and segmenter of that name.
    """
    if isinstance(scenario, str | PathLike):
        scenario = Scenario.load(scenario)
    elif not isinstance(scenario, Scenario):
        dialogues = [*(scenario or ()), *dialogues]
        scenario = Scenario()
    if method:
        scenario = replace(scenario, classifier=method, segmenter=method)
    classifier, segmenter = scenario.classifier or "default", scenario.segmenter or "default"
    registry().get("classifier", classifier)  # a mistyped name fails before the long work
    if not hasattr(registry().get("segmenter", segmenter), "fit"):
        raise PluginError(f'the segmenter "{segmenter}" works without topics and cannot be trained')

    given = without_invented_labels(scenario, with_own_dialogues(scenario, dialogues))
    corpus = _corpus(scenario, given)
    fit = partial(registry().fit, "classifier", classifier)
    fitted = fit(corpus)
    trials = predict_out_of_fold(corpus, fit, fitted)
    chain = registry().fit("segmenter", segmenter, corpus, trials)
    states = {
        "classifier": fitted.state,
        "segmenter": chain.state,
        "seen": seen.remember(_sample_logs(given)),
        "coverage": thresholds.learn(corpus, trials, chain, Parser(corpus.scenario).encoder),
    }
    states["spelling"] = Spelling.fit(token for u in corpus.utterances() for token in u.tokens).state
    return Model(Contents(replace(corpus.scenario, dialogues=()).to_dict(), states))


def with_own_dialogues(scenario: Scenario, dialogues: Iterable[Dialogue]) -> list[Dialogue]:
    """The dialogues that the scenario lists, and these, with any corrections and decisions made. Each counts once."""
    folder = Path(scenario.source).parent
    for name in scenario.dialogues:
        if not (folder / name).exists():
            remedy = "put it there, or take it out of `dialogues`"
            raise ScenarioError(
                f"{scenario.source or 'the scenario'}: lists {folder / name}, which is missing; {remedy}"
            )
    try:
        own = read([folder / name for name in scenario.dialogues]) if scenario.dialogues else []
    except TranscriptError as error:
        if " --" not in str(error):
            raise
        raise TranscriptError(f"{error}; options reach only the inputs, so move it there from `dialogues`") from error
    given = list(dialogues)
    known = {dialogue.utterances for dialogue in given} if own else set()
    merged = corrected(scenario, [*(dialogue for dialogue in own if dialogue.utterances not in known), *given])
    return Decisions.of(scenario).taught(scenario, merged)


def _corpus(scenario: Scenario, dialogues: Sequence[Dialogue]) -> Corpus:
    scenario = with_topics(scenario, dialogues)
    if not scenario.topics:
        raise ModelError("there are no topics to learn; give a scenario or labelled dialogues, or run `discover` first")
    _say_what_there_is(scenario, dialogues)
    scenario, dialogues = masked_for_training(scenario, _sample_logs(dialogues))
    labels = number_labels(scenario, dialogues)
    labelled = {number for numbers in labels for number in numbers}
    for number, (name, topic) in enumerate(scenario.topics.items()):
        if not (topic.examples or topic.keywords or number in labelled):
            log.warning('the topic "%s" has only its name to learn from; give it examples or labels', name)

    sample = [example for topic in scenario.topics.values() for example in topic.examples]
    parser = Parser(scenario, sample + [u.text for dialogue in dialogues[:50] for u in dialogue.utterances])
    # People name a topic after what it is about, so its name is one more keyword.
    keywords = [[*topic.keywords, (topic.title or name).replace("_", " ")] for name, topic in scenario.topics.items()]
    parsed = list(map(Labelled, parser.parse_dialogues(dialogues), labels))
    return Corpus(
        parser.scenario,
        [_alone(parser, topic.examples) for topic in scenario.topics.values()],
        [_alone(parser, texts) for texts in keywords],
        [each for each, dialogue in zip(parsed, dialogues) if not dialogue.written],
        [each for each, dialogue in zip(parsed, dialogues) if dialogue.written],
    )


def _alone(parser: Parser, texts: Sequence[str]) -> list[Parsed]:
    """Texts that are no dialogue, so that each is as if said first."""
    return [in_sequence([each])[0] for each in parser.parse_all([Utterance(text) for text in texts])]


def _say_what_there_is(scenario: Scenario, dialogues: Sequence[Dialogue]) -> None:
    labels = [bool(utterance.topic) for dialogue in dialogues for utterance in dialogue.utterances]
    examples = sum(len(topic.examples) for topic in scenario.topics.values())
    counts = (f"{count:,}" for count in (examples, sum(labels), len(labels) - sum(labels)))
    log.info("learning from %s examples, %s labelled utterances and %s unlabelled ones", *counts)
    logs = (d.utterances for d in dialogues if not any(utterance.topic for utterance in d.utterances))
    if sum(map(len, logs)) > UNLABELLED_UTTERANCES:
        log.info("taking an even sample of about %s of the unlabelled ones", f"{UNLABELLED_UTTERANCES:,}")
    if written := sum(dialogue.written for dialogue in dialogues):
        log.info("model-written dialogues: %s of %s", f"{written:,}", f"{len(dialogues):,}")


def _sample_logs(dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """Every dialogue that has a label, and an even spread of those that have none."""
    labelled: list[Dialogue] = []
    logs: list[Dialogue] = []
    for dialogue in dialogues:
        if dialogue.utterances:
            (labelled if any(u.topic for u in dialogue.utterances) else logs).append(dialogue)
    total = sum(len(dialogue.utterances) for dialogue in logs)
    if total > UNLABELLED_UTTERANCES:
        count = max(1, len(logs) * UNLABELLED_UTTERANCES // total)
        logs = [logs[n * len(logs) // count] for n in range(count)]
        logs = [replace(dialogue, utterances=dialogue.utterances[:UNLABELLED_UTTERANCES]) for dialogue in logs]
    return labelled + logs
