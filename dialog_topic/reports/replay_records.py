"""What `replay` says of each utterance, as the records behind all its formats."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from statistics import fmean
from typing import Any

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.events import ForbiddenClaim, StepTooEarly, Turn, WentOffScript
from dialog_topic.discovery.segments import segment
from dialog_topic.language.normalisation import plain
from dialog_topic.language.personal_data import MASK
from dialog_topic.scenario.masking import live_masking, masked
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.replay import replay
from dialog_topic.training.suggest import choose
from dialog_topic.transcripts.folders import STDIN

Record = dict[str, Any]

CONTEXT = 2  # utterances either side of one to be labelled: more makes its topic plainer, and is more to read


def tracked(model: Model, dialogue: Dialogue, explain: bool = False, mask: bool = False) -> list[Record]:
    """A recorded dialogue, with live and final answers. They are those of the words as said, even with `mask`."""
    result, records = replay(model, dialogue), []
    shown = (masked(model.scenario, dialogue) if mask else dialogue).utterances
    for number, part in enumerate(result.segments):
        heard = result.heard[part.start : part.end]
        sure = fmean(h.turn.confidence if h.turn.topic == part.topic else 0 for h in heard)
        final = {"final": part.topic, "segment": number, "segment_confidence": round(sure, 4)}
        for each in heard:
            record = _record(dialogue, each.turn.index, shown[each.turn.index])
            record |= _live(model, each.turn) | final
            records.append(_explained(record, model.loop.explain(each.parsed, each.turn.topic)) if explain else record)
    return records


def typed(
    model: Model, utterances: Iterable[Utterance | None], explain: bool = False, mask: bool = False
) -> Iterator[Record]:
    """Utterances as they arrive, with live answers only. None ends a dialogue."""
    runs = (run for spoken, run in groupby(utterances, key=bool) if spoken)
    for number, run in enumerate(runs, 1):
        dialogue, tracker = Dialogue("stdin" if number == 1 else f"stdin-{number}", (), STDIN), model.tracker()
        masking = live_masking(model.scenario)
        for utterance in filter(None, run):
            turn = tracker.feed(utterance.text, utterance.speaker, explain=explain)
            record = _record(dialogue, turn.index, masking(utterance) if mask else utterance) | _live(model, turn)
            yield _explained(record, turn.why) if explain else record


def segmented(parser: Parser, dialogue: Dialogue, mask: bool = False) -> list[Record]:
    """A dialogue with no scenario: segments and their names, but no live answers."""
    shown = (masked(parser.scenario, dialogue) if mask else dialogue).utterances
    return [
        _record(dialogue, index, shown[index])
        | {"final": passage.name, "segment": number, "keywords": passage.keywords}
        for number, passage in enumerate(segment(dialogue, parser))
        for index in range(passage.start, passage.end)
    ]


def least_certain(
    model: Model, dialogues: Iterable[Dialogue], count: int, explain: bool = False, jobs: int = 1, mask: bool = False
) -> Iterator[Record]:
    """The utterances most worth labelling, best first, each with its `rank` and what was said `before` and `after`."""
    picks = choose(model, dialogues, count, jobs)
    replayed: dict[int, list[Record]] = {}
    for rank, (*_, place, index, dialogue) in enumerate(picks, 1):
        if place not in replayed:
            replayed[place] = tracked(model, dialogue, explain, mask)
        record, said = replayed[place][index], replayed[place]
        around = {"before": said[max(0, index - CONTEXT) : index], "after": said[index + 1 : index + 1 + CONTEXT]}
        context = {side: list(map(_line, near)) for side, near in around.items()}
        yield _inserted(record, context) | {"rank": rank}


def with_label(record: Record) -> Record:
    """With an empty `label`, just after the text, where it is in view in a spreadsheet."""
    return _inserted(record, {"label": None})


def _inserted(record: Record, fields: Record) -> Record:
    items = list(record.items())
    after = list(record).index("text") + 1
    return dict([*items[:after], *fields.items(), *items[after:]])


def told_apart(dialogues: Iterable[Dialogue]) -> Iterator[Dialogue]:
    """An id that one file uses again gets a number, or sorting a table of their records would mix the two."""
    uses: Counter[int] = Counter()
    for dialogue in dialogues:
        uses[key := hash((dialogue.source, dialogue.id))] += 1
        yield dialogue if uses[key] == 1 else replace(dialogue, id=f"{dialogue.id} ({uses[key]})")


def _line(record: Record) -> str:
    return ": ".join(filter(None, [record["speaker"], record["text"]]))


def _explained(record: Record, why: tuple[str, ...]) -> Record:
    """Without any word that a mask has taken out of the text."""
    text = record["text"]
    return record | {"why": tuple(word for word in why if MASK not in text or word in plain(text))}


def _record(dialogue: Dialogue, index: int, utterance: Utterance) -> Record:
    return {
        "source": dialogue.source,
        "dialogue": dialogue.id,
        "index": index,
        "time": utterance.time,
        "speaker": utterance.speaker,
        "text": utterance.text,
        "live": None,
        "confidence": None,
        "final": None,
        "segment": None,
        "segment_confidence": None,
        "off_script": False,
        "off_script_score": None,
        "alerts": (),
    }


def _live(model: Model, turn: Turn) -> Record:
    title, alerts = model.scenario.title, []
    for event in turn.events:
        if isinstance(event, StepTooEarly):
            alerts.append(f"{title(event.topic)} began before {', '.join(map(title, event.missing))}")
        elif isinstance(event, ForbiddenClaim):
            alerts.append(f"forbidden claim: {title(event.topic)}")
        elif isinstance(event, WentOffScript):
            alerts.append(f"off script since utterance {event.start}")
    return {
        "live": turn.topic,
        "confidence": round(turn.confidence, 4),
        "off_script": turn.off_script,
        "off_script_score": round(turn.off_script_score, 4),
        "alerts": alerts,
        "outstanding": turn.outstanding,
        "heard": turn.heard,
        "alternatives": [(topic, round(probability, 4)) for topic, probability in turn.alternatives],
    }
