"""Trends as a page of charts, each bar of which opens its dialogues."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from dialog_topic.reports.page import render_page
from dialog_topic.scenario.masking import masked
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.trending.periods import Unit
from dialog_topic.trending.result import Period
from dialog_topic.trending.spool import Spool

DIALOGUES = 3000  # about how many a page holds: more is fuller, and slower to write and to open
FEWEST = 2  # for each bar, however many bars there are
SUBJECT = 20  # for each bar of an emerging subject, where people look most


def render(scenario: Scenario, periods: Sequence[Period], by: Unit, spool: Spool, unmasked: bool = False) -> str:
    """The page, as HTML. Of a large input, it holds a random sample for each bar."""
    number = {topic: n for n, topic in enumerate(scenario.topics)}
    subjects = [subject for period in periods for subject in period.emerging]
    bars = sum(1 + sum(map(bool, period.topics.values())) for period in periods if period.dialogues)
    quota = DIALOGUES if sum(period.dialogues for period in periods) <= DIALOGUES else max(FEWEST, DIALOGUES // bars)

    def dialogues(period: Period) -> Iterator[dict[str, Any]]:
        members = [set(subject.places_in(period)) for subject in subjects]
        places, held = list(spool.periods.get(period.period, ())), Counter[str]()
        random.Random(0).shuffle(places)
        for place in places:
            dialogue, topics, off_script, _ = spool[place]
            own = [n for n, each in enumerate(members) if place in each]
            wanted = {f"topic {topic}": quota for topic in topics} | {f"off script {any(off_script)}": quota}
            wanted |= {f"subject {n}": max(quota, SUBJECT) for n in own}
            if any(held[bar] < size for bar, size in wanted.items()):
                held.update(wanted.keys())
                said = (dialogue if unmasked else masked(scenario, dialogue)).utterances
                lines = [(u.speaker, u.text, number.get(t or ""), off) for u, t, off in zip(said, topics, off_script)]
                name = {"id": dialogue.id, "source": PurePath(dialogue.source).name, "time": said[0].time}
                yield name | {"place": place, "subjects": own, "lines": lines}

    summary = {
        "name": scenario.name,
        "by": by,
        "masked": not unmasked,
        "topics": [{"id": topic, "title": scenario.title(topic)} for topic in scenario.topics],
        "periods": [_period(period, number) for period in periods],
        "subjects": [
            subject.record()
            | {"since": subject.since.isoformat(), "counts": [len(subject.places_in(period)) for period in periods]}
            for subject in subjects
        ],
    }
    said = [sorted(dialogues(period), key=lambda each: (each["time"] or "", each["place"])) for period in periods]
    return render_page(["curve", "bars", "bar_dialogues", "trends"], trends=summary, dialogues=said)


def _period(period: Period, number: dict[str, int]) -> dict[str, Any]:
    return {
        "day": period.period.isoformat(),
        "dialogues": period.dialogues,
        "topics": list(period.topics.values()),
        "off": period.off_script,
        "offDialogues": period.off_script_dialogues,
        "changes": [change.record() | {"topic": number.get(change.topic or "")} for change in period.changes],
    }
