"""From dialogues in any order to a summary of each period."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import date
from typing import get_args

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError, suggest
from dialog_topic.core.progress import progress
from dialog_topic.parallel import map_dialogues
from dialog_topic.tracking.model import Model
from dialog_topic.trending.changes import changes
from dialog_topic.trending.dating import dated
from dialog_topic.trending.observation import observe
from dialog_topic.trending.periods import Unit, period_of, with_gaps
from dialog_topic.trending.result import Period
from dialog_topic.trending.spool import Spool, spooled
from dialog_topic.trending.subjects import Subjects
from dialog_topic.trending.tally import Tally, tally

# The periods with dialogues that each is compared with: more find smaller changes, and take longer to accept one.
BASELINE = {"day": 28, "week": 8, "month": 6}


def trends(
    model: Model, dialogues: Iterable[Dialogue], by: Unit = "week", *, jobs: int = 1, timezone: str | None = None
) -> list[Period]:
    """What dated dialogues are about, and what is new, by day, week or month. Their labels play no part.

    Time stamps that name a zone are moved to `timezone`, such as "Asia/Tokyo". The others count as written.
    """
    with observed(model, dialogues, by, jobs, timezone) as spool:
        return list(summarise(model, spool, by))


def observed(
    model: Model, dialogues: Iterable[Dialogue], by: Unit, jobs: int = 1, timezone: str | None = None
) -> AbstractContextManager[Spool]:
    """Track the dialogues in `jobs` processes, and set each aside under its period."""
    if by not in get_args(Unit):
        raise DialogTopicError(f'there are no trends by "{by}"; {suggest(str(by), get_args(Unit))}')
    waiting: deque[tuple[int, date]] = deque()

    def handed_out() -> Iterator[Dialogue]:
        for place, day, dialogue in dated(dialogues, timezone):
            waiting.append((place, period_of(day, by)))
            yield dialogue

    observations = progress(map_dialogues(observe, model, handed_out(), jobs), "tracking")
    return spooled((*waiting.popleft(), observation) for observation in observations)


def summarise(model: Model, spool: Spool, by: Unit) -> Iterator[Period]:
    """Each period in turn. What is said of one depends on no later one."""
    subjects = Subjects(model, spool, BASELINE[by])
    before: deque[Tally] = deque(maxlen=BASELINE[by])
    for period in progress(list(with_gaps(spool.periods, by)), "comparing"):
        now = tally(spool[place] for place in spool.periods.get(period, ()))
        compared = now.dialogues and before
        found = subjects.of(period, [*before, now]) if compared else []
        yield Period(
            period=period,
            dialogues=now.dialogues,
            utterances=now.utterances,
            topics={topic: now.topics[topic] for topic in model.topics},
            off_script=now.off_script / max(1, now.utterances),
            off_script_dialogues=now.topics[None],
            changes=tuple(changes(model.topics, now, list(before))) if compared else (),
            emerging=tuple(subject for subject in found if subject.since == period),
            ongoing=tuple(subject for subject in found if subject.since != period),
        )
        if now.dialogues:
            before.append(now)
