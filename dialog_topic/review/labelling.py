"""What to ask a person next, and how accurate the model is by their answers to the random sample."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import sqrt
from typing import Any

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.discovery.result import Place
from dialog_topic.review.logs import Logs
from dialog_topic.review.study import Study
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import replay
from dialog_topic.transcripts.decisions import ANSWERS, Decision, Decisions

QUESTIONS = 12  # sent at a time, so that the page has the next ones at hand
RECENT = 5  # answers that are listed for undoing
SAMPLE_EVERY = 4  # one question in this many only measures: fewer teaches faster, and measures slower
REACH = 3  # utterances shown on each side of a question
MEMORY = 20  # utterances tracked to rank the topics for a question: more takes longer, and changes little
Z = 1.96  # for a 95% interval


class Labelling:
    def __init__(self, logs: Logs, scenario: Scenario, decisions: Decisions, model: Model, study: Study) -> None:
        self._logs, self._scenario, self._decisions, self._model, self._study = logs, scenario, decisions, model, study
        self._sample = set(logs.sample)
        # One whose topic has since been dropped is asked again.
        answers = (each for each in decisions.all if each.kind in ANSWERS and (not each.topic or self._topic(each)))
        self._answers = {place: each for each in answers if (place := logs.place(each))}

    def data(self, only_sample: bool) -> dict[str, Any]:
        recent = islice(reversed(self._answers.items()), RECENT)
        return {
            "questions": [self._question(place) for place in islice(self._places(only_sample), QUESTIONS)],
            "recent": [self._question(p) | {"skip": a.kind == "skip", "topic": self._topic(a)} for p, a in recent],
            "labels": sum(each.kind == "label" for each in self._answers.values()),
            "estimate": self._estimate(),
        }

    def _places(self, only_sample: bool) -> Iterator[Place]:
        sample = filter(self._is_open, self._logs.sample)
        suggestions = filter(self._is_open, () if only_sample else self._study.suggestions)
        asked = len(self._answers)
        while True:
            asked += 1
            first, second = (suggestions, sample) if asked % SAMPLE_EVERY else (sample, suggestions)
            if (place := next(first, None) or next(second, None)) is None:
                return
            yield place

    def _is_open(self, place: Place) -> bool:
        verdicts = self._decisions.about(self._logs.dialogues[place.dialogue], "aside", "covered")
        return place not in self._answers and all(v.kind != "aside" and v.index != place.utterance for v in verdicts)

    def _question(self, place: Place) -> dict[str, Any]:
        likeliest = _likeliest(self._model, self._logs.dialogues[place.dialogue], place.utterance)
        topics = dict.fromkeys(self._decisions.successor(topic, self._scenario.topics) for topic in likeliest)
        ranked = [topic for topic in topics | dict.fromkeys(self._scenario.topics) if topic]
        return self._logs.context(place, REACH) | {"sample": place in self._sample, "topics": ranked[:9]}

    def _estimate(self) -> dict[str, Any]:
        """Of the live answers. An utterance that is among the examples is left out, since it was learned from."""
        examples = {example for topic in self._scenario.topics.values() for example in topic.examples}
        results = []
        for place, answer in self._answers.items():
            if answer.kind == "sample" and answer.text not in examples and place in self._study.answers:
                topic, off_script = self._study.answers[place]
                live = self._decisions.successor(topic, self._scenario.topics)
                results.append(live == self._topic(answer) or (off_script and not answer.topic))
        return {"right": sum(results), "size": len(results), "interval": wilson(sum(results), len(results))}

    def _topic(self, answer: Decision) -> str | None:
        return self._decisions.successor(answer.topic, self._scenario.topics)


def _likeliest(model: Model, dialogue: Dialogue, index: int) -> list[str]:
    """The tracker's alternatives, and then the topics by the utterance's own words."""
    said = dialogue.utterances[max(0, index - MEMORY) : index + 1]
    heard = replay(model, replace(dialogue, utterances=said)).heard[-1]
    by_words = [] if heard.evidence is None else [model.topics[n] for n in (-heard.evidence.scores).argsort()]
    return [*(topic for topic, _ in heard.turn.alternatives), *by_words]


def wilson(right: int, size: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share.

    >>> [round(end, 3) for end in wilson(81, 263)]
    [0.255, 0.366]
    """
    centre, spread = right + Z**2 / 2, Z * sqrt(right * (size - right) / max(size, 1) + Z**2 / 4)
    return max(0, (centre - spread) / (size + Z**2)), min(1, (centre + spread) / (size + Z**2))
