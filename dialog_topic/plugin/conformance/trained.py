"""Checks for the components that learn, and whose state goes into a model file."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np

from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.plugin.conformance import sample
from dialog_topic.plugin.conformance.rules import expect, must, must_have, must_repeat, same
from dialog_topic.plugin.conformance.sample import AWKWARD, TOPICS
from dialog_topic.plugin.protocols import Classifier, Segmenter, classify_all, follow_all, follower
from dialog_topic.scenario.corpus import Corpus, Labelled

LEARNED = 0.75  # the share of the sample to get right: chance is a third, and one word gives each topic away
LONG = 40  # repeats of a dialogue, after which memory that still grows has no bound


def check_classifier(classifier: Any, encoder: str | None = None) -> None:
    """`encoder` names an installed one, for a classifier that needs vectors."""
    must_have(classifier, "fit", "classify")
    whole = sample.corpus(encoder)
    utterances, topics = whole.dialogues[0]
    awkward = sample.parse(AWKWARD, encoder=encoder)
    for source, corpus in _corpora(whole):
        with must(classifier, f"learn from {source}"):
            fitted = classifier.fit(corpus)
        with must(classifier, "give None or Evidence, with a finite score a topic, for any utterance"):
            for evidence, _ in _classify(fitted, [*utterances, *awkward]):
                _expect_evidence(evidence)
        with must(classifier, f"recognise the utterances that it learned from {source}"):
            best = [evidence and evidence.best for evidence, _ in _classify(fitted, utterances)]
            expect(np.mean([a == b for a, b in zip(best, topics)]) >= LEARNED, f"topics {best}, not {topics}")
        with must(classifier, "give the same evidence for a batch as one by one"):
            singly = [evidence for evidence, _ in _classify(fitted, utterances)]
            expect(same(singly, classify_all(fitted, utterances)), "they differ")
        _check_keeping(classifier, fitted, _classify, [dialogue.utterances for dialogue in whole.dialogues])


def check_segmenter(segmenter: Any) -> None:
    must_have(segmenter, "fit", "step")
    whole = sample.corpus()
    clear = [[_evidence(topic) for topic in dialogue.topics] for dialogue in whole.dialogues]
    scores = np.arange(TOPICS, dtype=float)
    odd = [None, Evidence(scores * 1e4), Evidence(-scores * 1e4 - 1e4), Evidence(scores, -scores, 0.0), None]
    odd += [Evidence(scores, scores, 1.0, same_speaker=True, stray=0.0), Evidence(scores, shift=0.5)]
    for source, corpus in _corpora(whole):
        with must(segmenter, f"learn from {source}"):
            fitted = segmenter.fit(corpus, [Trial(e, dialogue.topics) for e, dialogue in zip(clear, corpus.dialogues)])
        with must(segmenter, "have an `hmm` whose rows are probabilities over the topics"):
            _expect_probabilities(fitted.hmm.start, (TOPICS,))
            _expect_probabilities(fitted.hmm.transitions, (TOPICS, TOPICS))
            _expect_probabilities(fitted.hmm.emissions, (TOPICS, TOPICS))
        with must(segmenter, "give a belief that sums to 1, and finite weights, for any evidence or none"):
            for belief, weights, *_ in _step(fitted, odd) + _step(fitted, clear[0]):
                _expect_probabilities(belief, (TOPICS,))
                expect(weights.shape == (TOPICS, TOPICS) and np.isfinite(weights).all(), f"weights {weights}")
                expect(weights.min() >= 0 and weights.max() > 0, f"weights {weights}")
        with must(segmenter, "follow clear and lasting evidence"):
            for topic in range(TOPICS):
                belief = _step(fitted, [*clear[0], *[_evidence(topic)] * 8])[-1].belief
                expect(belief.argmax() == topic, f"belief {belief} after evidence for topic {topic}")
        with must(segmenter, "give the same beliefs for a batch as one by one"):
            utterances, memory = whole.dialogues[0].utterances, Memory()
            for utterance, evidence, step in zip(utterances, clear[0], follow_all(fitted, utterances, clear[0])):
                belief, _, memory, _ = follower(fitted)(utterance, evidence, memory)
                expect(same(belief, step.belief), "they differ")
        _check_keeping(segmenter, fitted, _step, [*clear, odd])


def _check_keeping(
    component: Any, fitted: Any, run: Callable[[Any, Any], Sequence[Any]], dialogues: Sequence[Sequence[Any]]
) -> None:
    """What model files and snapshots rely on. `run` answers a dialogue with steps, or with evidence and memory."""
    with must(component, "carry a memory of fixed size: a tuple of numbers and arrays"):
        memories = [
            answer.memory if isinstance(answer, Step) else answer[-1] for answer in run(fitted, [*dialogues[0]] * LONG)
        ]
        for memory in memories:
            expect(isinstance(memory, tuple) and all(np.asarray(m).dtype.kind in "biuf" for m in memory), memory)
        sizes = [sum(map(np.size, memory)) for memory in memories]
        expect(max(sizes) == max(sizes[: len(sizes) // 2]), f"it grew to {max(sizes)} numbers")
    must_repeat(component, partial(run, fitted), dialogues)
    with must(component, "have a `state` of JSON data and numeric arrays"):
        state = _through_a_file(fitted.state)
    with must(component, "give the same answers when made again from its `state`"):
        expect(same(run(fitted, dialogues[0]), run(component(state), dialogues[0])), "they differ")


def _corpora(whole: Corpus) -> Iterator[tuple[str, Corpus]]:
    yield "examples alone", replace(whole, dialogues=[])
    yield "labelled dialogues", replace(whole, examples=[[]] * TOPICS)
    logs = [Labelled(dialogue.utterances, [None] * len(dialogue.topics)) for dialogue in whole.dialogues]
    yield "examples and unlabelled dialogues", replace(whole, dialogues=logs)


def _classify(classifier: Classifier, utterances: Sequence[Parsed]) -> list[tuple[Evidence | None, Memory]]:
    answers: list[tuple[Evidence | None, Memory]] = []
    for utterance in utterances:
        answers.append(classifier.classify(utterance, _read_only(answers[-1][1]) if answers else ()))
    return answers


def _step(segmenter: Segmenter, evidence: Sequence[Evidence | None]) -> list[Step]:
    steps: list[Step] = []
    for each in evidence:
        steps.append(segmenter.step(each, _read_only(steps[-1].memory) if steps else ()))
    return steps


def _read_only(memory: Memory) -> Memory:
    """`peek` hands over the same memory many times, so a component must not write to it."""
    return tuple(np.broadcast_to(part, part.shape) if isinstance(part, np.ndarray) else part for part in memory)


def _through_a_file(state: State) -> State:
    saved = {}
    for name, value in state.items():
        if isinstance(value, np.ndarray):
            np.save(buffer := BytesIO(), value, allow_pickle=False)
            saved[name] = np.load(BytesIO(buffer.getvalue()))
        else:
            saved[name] = json.loads(json.dumps(value))
    return saved


def _evidence(topic: int | None) -> Evidence:
    return Evidence(5.0 * (np.arange(TOPICS) == topic))


def _expect_evidence(evidence: Evidence | None) -> None:
    if evidence is not None:
        expect(isinstance(evidence, Evidence), type(evidence))
        for scores in (evidence.scores, evidence.continues):
            expect(scores is None or (scores.shape == (TOPICS,) and np.isfinite(scores).all()), f"scores {scores}")
        expect(evidence.shift is None or 0 <= evidence.shift <= 1, f"shift {evidence.shift}")


def _expect_probabilities(rows: Any, shape: tuple[int, ...]) -> None:
    expect(rows.shape == shape and rows.min() >= 0 and np.allclose(rows.sum(axis=-1), 1, atol=1e-4), rows)
