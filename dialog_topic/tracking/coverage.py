"""Which steps of the script a conversation has covered. The tracker and the audit share these rules."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import filterfalse

from dialog_topic.core.dialogue import Act, Parsed
from dialog_topic.core.events import Event, StepTooEarly
from dialog_topic.core.evidence import State, Step
from dialog_topic.language.acts import REACTIONS, is_frame
from dialog_topic.language.clauses import EVASIONS, PLAIN, is_echo, substance
from dialog_topic.plugin.protocols import Classifier, Segmenter
from dialog_topic.tracking.claims import Claims
from dialog_topic.tracking.covered import Covered, Doubt, Thread
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.passages import Passage, Passages, Point, Position, subjects
from dialog_topic.tracking.wording import QUESTIONS, Wording

# Probabilities of an evasion. Between the two, a person decides.
DOUBTFUL, EVADED = 0.25, 0.6
NOISE = 0.3  # the probability of a recogniser's invention from which a clause counts for nothing
NEAR = 1.5  # how far below its threshold a step that is not the likeliest is still worth a person's look

_DENIALS: tuple[Act, ...] = ("no", "refuse")
_REQUESTING = frozenset({"can", "could", "may", "pleas", "please", "頂く", "下さる", "願う", "貰う"})


class Coverage:
    """The rules for one scenario. `state` comes from `training.thresholds`."""

    def __init__(self, parser: Parser, classifier: Classifier, segmenter: Segmenter, state: State) -> None:
        self._passages, self._steps = Passages(classifier, segmenter, parser.encoder), parser.scenario.topics
        self._names = list(self._steps)
        self._required = [name for name, step in self._steps.items() if step.required]
        self._watched = {*self._required, *(name for step in self._steps.values() for name in step.requires)}
        self._subjects = subjects(parser.scenario)
        forbids = any(step.forbidden for step in self._steps.values())
        self._claims = Claims(parser, classifier, state["ways"]) if forbids else None
        self._thresholds: list[float] = state["thresholds"]
        asking, ways = state["asking"], state["ways"]
        self._wording = cache(lambda name: Wording.of(self._steps[name], parser, asking.get(name), ways.get(name, ())))

    def outstanding(self, state: Covered) -> tuple[str, ...]:
        return tuple(filterfalse(state.covered.__contains__, self._required))

    def is_pending(self, state: Covered) -> bool:
        """Whether anything that is still to be said could change what a tracker tells of the steps."""
        return state.thread is not None or not self._watched.issubset(state.covered)

    def claims(self, utterance: Parsed, given: str | None = None) -> Iterable[str]:
        """The forbidden topics on which an utterance makes a claim. `given` is its topic, if the caller knows that."""
        if self._claims is None or utterance.role == "user":
            return ()
        named = [given] if given and self._steps[given].forbidden else []
        return dict.fromkeys([*named, *self._claims.made(utterance)])

    def update(
        self, state: Covered, passage: Passage, utterance: Parsed, known: Step | None, id: str | None, index: int
    ) -> tuple[Covered, Passage, list[Event]]:
        """Take one utterance. `known` is the segmenter's step, if the caller gave the topic."""
        given = None if known is None else int(known.belief.argmax())
        passages, points = zip(*self._passages.read(passage, utterance))
        points = tuple(point for point in points if point.clause.probability("noise") < NOISE)
        # A given topic stands for all the words, unless some evade: then the others must speak for themselves.
        named = None if given is None else self._wording(self._names[given])
        trusted = named is not None and all(named.evasion(point.clause) < EVADED for point in points)
        events: list[Event] = []
        for point in points:
            steps = dict(self._steps_of(point))
            if given is not None:
                name = self._names[given]
                steps = {name: True} if trusted or name in steps or point.clause.act in EVASIONS else {}
            state = self._reply(state, point, utterance) if point.said.role == "user" else state
            for name, clear in steps.items():
                if self._steps[name].forbidden:
                    continue
                if clear and self._begins(state, name, point):
                    state = state._replace(begun=(*state.begun, name))
                    if missing := self._missing(state, name):
                        events.append(StepTooEarly(id, index, name, missing))
                if name not in state.covered:
                    state = self._judge(state, name, point, clear, trusted)
            if point.said.role != "user":
                state = self._lead(state, point, steps)
        passage = passages[-1] if known is None else Passage.at(Position(utterance.manner, (), known.memory))
        return state, passage, events

    def _steps_of(self, point: Point) -> Iterator[tuple[str, bool]]:
        """The steps that a clause is on, and whether clearly so."""
        if point.clause.act == "exclude" and len(point.sentence) > 1:
            return
        if point.clause.act in REACTIONS and all(map(is_frame, point.said.tokens)) and self._is_bare(point):
            return
        for number, strength in point.strengths(self._subjects).items():
            margin = strength - self._thresholds[number]
            if margin > -NEAR or number == point.belief.argmax():
                yield self._names[number], margin >= 0

    def _is_bare(self, point: Point) -> bool:
        """Whether a reaction is only that. Thanks may be how a greeting or a closing is done."""
        name = self._names[int(point.belief.argmax())]
        return "ack" not in self._wording(name).ways or not substance(point.said.tokens)

    def _begins(self, state: Covered, name: str, point: Point) -> bool:
        """A customer may bring anything up at any time, so unless `by` says otherwise the agent begins a step."""
        step = self._steps[name]
        if not step.requires or name in state.begun or self._wording(name).evasion(point.clause) > EVADED:
            return False
        return step.by == "anyone" or point.said.role in (None, step.by or "agent")

    def _missing(self, state: Covered, name: str) -> tuple[str, ...]:
        """A false alarm is costly too, so a prerequisite that is only uncertain raises none."""
        requires = self._steps[name].requires
        return tuple(other for other in requires if other not in state.covered and not state.is_uncertain(other))

    def _judge(self, state: Covered, name: str, point: Point, clear: bool, trusted: bool) -> Covered:
        doubt = self._doubt(name, point, trusted)
        if doubt is None and (name, "declined") in state.doubts and point.said.role != "user":
            return state  # only the customer can make up for that
        if doubt in (None, "only_asked", "other_speaker"):
            state = self._mention(state, name, point)
        if not clear and (doubt == "declined" or (name, "put_off") in state.doubts):
            return state
        return self._verdict(state, name, doubt or (None if clear else "faint"))

    def _verdict(self, state: Covered, name: str, doubt: Doubt | None) -> Covered:
        if doubt is None and sum(step == name for step, _ in state.mentions) < len(self._steps[name].mentions):
            doubt = "unmentioned"
        return state.judged(name, doubt)

    def _doubt(self, name: str, point: Point, trusted: bool) -> Doubt | None:
        """What is wrong with who spoke, or with how."""
        wanted, role, clause, wording = self._steps[name].role, point.said.role, point.clause, self._wording(name)
        if role and wanted not in (None, role):
            return "other_speaker"
        if role == "user":
            if wanted and clause.probability(*_DENIALS) > 0.5:
                return "declined"
            return "unclear" if wanted and clause.probability(*_DENIALS, "defer") > DOUBTFUL else None
        if wanted is None:  # any word on the subject will do
            evasion = min(wording.evasion(clause), clause.probability(*EVASIONS))
            return "put_off" if evasion > EVADED else None
        asks = clause.act in QUESTIONS and clause.act not in wording.ways
        evasion = clause.probability(*EVASIONS) if asks else wording.evasion(clause)
        if evasion > EVADED:
            return "put_off"
        if role is None:
            return "unknown_speaker"
        if trusted:
            return None
        unclear = evasion > DOUBTFUL or is_echo(point.said.tokens) or _is_fragment(point, wording)
        return "only_asked" if asks else "unclear" if unclear else None

    def _mention(self, state: Covered, name: str, point: Point) -> Covered:
        """The agent may say the wording of a step that the customer is to agree to."""
        if not self._steps[name].mentions or (point.said.role == "user" and self._steps[name].role == "agent"):
            return state
        said = ((name, n) for n in self._wording(name).mentioned(point.onward))
        return state._replace(mentions=tuple(dict.fromkeys([*state.mentions, *said])))

    def _lead(self, state: Covered, point: Point, steps: dict[str, bool]) -> Covered:
        """Keep up with what the agent is speaking of and asking."""
        thread, said = state.thread, point.said
        if thread and not said.same_speaker:
            thread = thread._replace(question="")
        if not (thread and thread.step in steps) and sum(not is_frame(token) for token in said.tokens) > 1:
            thread = None
        for name, clear in steps.items():
            if thread and thread.step == name:
                thread = thread._replace(clear=thread.clear or clear)
            elif self._steps[name].role == "user" or (self._steps[name].role and self._wording(name).is_check):
                if clear or thread is None:
                    thread = Thread(name, clear)
            elif clear:
                thread = None
        if thread and point.clause.probability(*QUESTIONS) > DOUBTFUL:
            requests = not _REQUESTING.isdisjoint(token.lemma for token in said.tokens)
            thread = thread._replace(question="requested" if requests else "asked")
        return state if thread == state.thread else state._replace(thread=thread)

    def _reply(self, state: Covered, point: Point, utterance: Parsed) -> Covered:
        """What the customer's reply does to the step that the agent asked about."""
        if state.thread is None or not state.thread.question:
            return state
        (name, clear, question), clause = state.thread, point.clause
        if self._steps[name].role == "user":
            if clause.probability(*_DENIALS) > 0.5:
                return state.judged(name, "declined")
            if clause.probability("yes") > 0.5 and not any(each.act in _DENIALS for each in utterance.clauses):
                hedged = any(each.act in ("defer", *QUESTIONS) for each in utterance.clauses)
                return self._verdict(state, name, "unclear" if hedged else None if clear else "faint")
            return state
        flat = question == "requested" and all(each.act in (*_DENIALS, "ack") for each in utterance.clauses)
        if clause.probability("refuse", *(("no",) if flat else ())) > 0.5:
            return state.judged(name, "declined")
        gives = clause.act == "answer" and not any(each.act == "refuse" for each in utterance.clauses)
        return self._verdict(state, name, None) if gives and (name, "declined") in state.doubts else state


def _has_figure(point: Point) -> bool:
    return any(token.pos == "number" for token in point.said.tokens)


def _is_fragment(point: Point, wording: Wording) -> bool:
    """Whether a clause may be only part of an evasion in its sentence: "You know the risks, so I'll skip them"."""
    if "defer" in wording.ways or not any(said.manner.act in EVASIONS for said in point.sentence):
        return False
    if _has_figure(point) and point.clause.act not in EVASIONS:
        return False
    return substance(point.said.tokens) < 2 or point.clause.probability("state", "detail", "close") < PLAIN
