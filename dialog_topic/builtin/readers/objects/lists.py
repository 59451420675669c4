"""Finds the lists of utterances in JSON: where a known export has them, or wherever objects have a text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from dialog_topic.builtin.readers.objects.exported import FIRST_KEYS, SAMPLE, about, fits, kind_of, rows_of
from dialog_topic.builtin.readers.objects.exports import RECORDS
from dialog_topic.builtin.readers.objects.paths import Object, has_list, string, strings, value_at
from dialog_topic.builtin.readers.objects.records import Records, error, roles_in
from dialog_topic.builtin.readers.tables.choosing import choose
from dialog_topic.builtin.readers.tables.grouping import regroup
from dialog_topic.builtin.readers.tables.rows import Rows
from dialog_topic.builtin.readers.tables.strays import is_own_output, may_be_speech
from dialog_topic.builtin.readers.tables.unnamed import option
from dialog_topic.builtin.readers.tables.utterances import stamps
from dialog_topic.builtin.readers.text import conversation_in
from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.limits import TRANSCRIPT_LINES
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

BATCH = 5_000  # lone records that are kept whole at a time
WAITING_UTTERANCES = 500_000  # held back for a date that settles the order; more takes more memory
LONGEST_SETTING = 200  # characters; a longer text may be a whole call
WHO = frozenset({"speaker", "role"})

_SENTENCE_END = re.compile(r"[。？！]|[.?!](?:\s|$)")

Value = tuple[Any, int | None]
"""With its line, which is None in a single document."""
Roles = dict[str, str]
"""The key that plays each role in an utterance."""


def dialogues_in(values: Iterable[Value], file: TranscriptFile) -> Iterator[Dialogue]:
    """Dialogues come as they are read, unless it takes later dates to tell the day from the month in theirs."""
    calendar, waiting, count = Calendar(file), [], 0
    for rows in _lists_in(values, file):
        chosen = choose(rows, file)
        calendar.see(stamps(rows, chosen))
        waiting.append((rows, chosen))
        count += len(rows.lines)
        if calendar.is_settled or count > WAITING_UTTERANCES:
            yield from (dialogue for each in waiting for dialogue in regroup(*each, calendar, file))
            waiting.clear()
    yield from (dialogue for each in waiting for dialogue in regroup(*each, calendar, file))


def _lists_in(values: Iterable[Value], file: TranscriptFile) -> Iterator[Rows]:
    """Whole dialogues come as they are read. Lone utterances are gathered, since they may be in any order."""
    values = iter(values)
    if not (first := list(islice(values, 1))):
        return
    [(value, line)] = first
    if isinstance(value, dict) and is_own_output(value):
        raise NotATranscript(f"{file.source}: is a result of this program, and no transcript")
    if not _sample(value, file):
        first += islice(values, SAMPLE)
        if not _sample([each for each, _ in first], file):
            raise _unknown(first, file)
    found = _among(chain(first, values), file, {}, listed=False, inside=line is not None)
    opening = list(islice(found, 2 if line is None else 0))
    if len(opening) == 1 and isinstance(value, dict):
        _refuse_one_text(opening[0], value, file)
    yield from chain(opening, found)


def _among(values: Iterable[Value], file: TranscriptFile, facts: Roles, listed: bool, inside: bool) -> Iterator[Rows]:
    """`listed` values are one dialogue's. `inside` tells that so is any list among them, since others stand by it."""
    records: Records | None = None
    batch: list[Value] = []
    for value, line in values:
        if isinstance(value, list):
            yield from _among(((item, line) for item in value), file, {}, listed=inside, inside=True)
        elif not isinstance(value, dict):
            raise error(file, "expected an object with a text", value, line)
        elif (held := _held_by(value, line, inside, file)) is not None:
            yield from held
        else:
            batch.append((value, line))
            records = _gathered(records, batch, file) if len(batch) == BATCH else records
    if batch or records:
        yield _gathered(records, batch, file).rows(facts, listed)


def _gathered(records: Records | None, batch: list[Value], file: TranscriptFile) -> Records:
    items, lines = [item for item, _ in batch], [line for _, line in batch]
    records = records or Records(kind_of(items), file)
    file.format = records.export.name
    records.extend(items, lines)
    if len(records.lines) > TRANSCRIPT_LINES:
        raise file.error(f"has over {TRANSCRIPT_LINES:,} lone utterances; write one dialogue a line", lines[-1])
    batch.clear()
    return records


def _held_by(record: Object, line: int | None, inside: bool, file: TranscriptFile) -> Iterable[Rows] | None:
    """The lists in an object, or None if it is itself an utterance."""
    if {list, dict}.isdisjoint(map(type, record.values())) and "utterances" not in record:
        return None
    if found := fits(record):
        return [rows_of(record, found, line, file)]
    own = roles_in(record, file)
    if (
        "utterances" in record
        and own.keys().isdisjoint(WHO)
        and not conversation_in(string(record["utterances"]), file)
    ):
        raise error(file, '"utterances" must be a list', record["utterances"], line, record)
    if not (holders := _holders(record, own, file)):
        return [Rows([], [], listed=True)] if [] in record.values() and own.keys().isdisjoint({"text", *WHO}) else None
    if len(holders) > 1 and not _maps_ids(record, holders):
        choices = [option("text", f"{key}.{roles['text']}") for key, roles in holders.items()]
        raise file.error(f"has several lists that could hold the utterances; give {' or '.join(choices[:5])}", line)
    facts = about(record, RECORDS, file) if len(holders) == 1 else {}
    listed = inside or len(holders) > 1 or "dialogue" in facts
    return chain.from_iterable(
        _among(
            ((item, line) for item in (record[key] if isinstance(record[key], list) else [record[key]])),
            file,
            {"dialogue": key} if len(holders) > 1 else facts,
            listed,
            inside=listed or isinstance(record[key], list),
        )
        for key in holders
    )


def _holders(record: Object, own: Roles, file: TranscriptFile) -> dict[str, Roles]:
    """The keys under which utterances lie. Those with speakers go before others, such as notes."""
    if ("text" in own and own.keys() & WHO and "messages" not in record) or kind_of([record]) is not RECORDS:
        return {}
    inner = {key: value for key, value in record.items() if has_list(value) or "text" not in own}
    holders = {key: roles for key, value in inner.items() if (roles := _sample(value, file))}
    if (named := file.columns.get("text", "").rpartition(".")[0]) in holders:
        file.found.add("text")
        return {named: holders[named]}
    lists = {key: roles for key, roles in holders.items() if has_list(record[key])}
    spoken = {key: roles for key, roles in lists.items() if roles.keys() & WHO}
    if "text" in own and not spoken:  # its parts, or only its entities and the like?
        text = string(value_at(record, own["text"]))
        return {
            key: roles for key, roles in lists.items() if key not in ("words", "tokens") and _spells(record[key], text)
        }
    return spoken or lists or ({} if own.keys() & WHO else holders)


def _spells(value: Any, text: str) -> bool:
    """Whether the strings in a value make up most of how a text begins."""
    opening, pieces = text[:1000], {piece.strip() for piece in islice(strings(value), 1000)}
    return bool(text) and 4 * sum(len(piece) for piece in pieces if piece in text[:2000]) > 3 * len(opening)


def _maps_ids(record: Object, holders: dict[str, Roles]) -> bool:
    """Whether each key is the id of a dialogue."""
    with_speakers = all(roles.keys() & WHO for roles in holders.values())
    return (
        with_speakers and len(holders) == len(record) and all(len(key) < 3 or re.search(r"\d", key) for key in record)
    )


def _sample(value: Any, file: TranscriptFile) -> Roles:
    """The roles in the first utterance that a value is or holds; empty if there is none."""
    if isinstance(value, dict):
        if fits(value) or kind_of([value]) is not RECORDS:
            return {"text": "text", "speaker": ""}
        if "text" in (roles := roles_in(value, file)) and not isinstance(value_at(value, roles["text"]), list):
            return roles
        value = [each for each in value.values() if isinstance(each, list | dict)]
    inner = (_sample(item, file) for item in value[:SAMPLE]) if isinstance(value, list) else ()
    return next(filter(None, inner), {})


def _unknown(values: Sequence[Value], file: TranscriptFile) -> TranscriptError:
    """Settings and the like are no transcript. A list of sentences may be one."""
    value, line = values[0]
    problem = error(file, f"expected an object with a text, or a {option('text', 'KEY')}", value, line)
    keys = value if isinstance(value, dict) and len(values) == 1 else {"": [each for each, _ in values]}
    listed = strings([each for each in keys.values() if has_list(each)])
    long = (text for text in strings(value) if len(text) > LONGEST_SETTING)
    lost = may_be_speech(chain(listed, long)) or any(has_list(keys.get(key)) for key, _ in FIRST_KEYS)
    return problem if lost else NotATranscript(*problem.args)


def _refuse_one_text(rows: Rows, record: Object, file: TranscriptFile) -> None:
    """A recogniser's plain answer is a whole call in one string."""
    if len(rows.lines) != 1 or rows.given or "text" in file.columns:
        return
    own = roles_in({name: cells[0] for name, cells in rows.columns}, file)
    text = dict(rows.columns)[own["text"]][0] if "text" in own and own.keys().isdisjoint(WHO) else ""
    unread_list = "text" in roles_in(record, file) and has_list(record)
    if text and (len(_SENTENCE_END.findall(text)) > 1 or unread_list) and not conversation_in(text, file):
        remedy = f"export it with its segments, or name their key with {option('text', 'KEY')}"
        raise file.error(f'has all its words in "{own["text"]}", which would be one utterance; {remedy}')
