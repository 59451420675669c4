"""From a JSON object to its rows, by the export that describes it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from dialog_topic.builtin.readers.objects.exports import DOCUMENTS, MESSAGES, OWN, RECORDS, Export
from dialog_topic.builtin.readers.objects.paths import (
    Object,
    first_keys,
    flattened,
    items_at,
    path_in,
    string,
    value_at,
)
from dialog_topic.builtin.readers.objects.records import Records, error, skipped_as
from dialog_topic.builtin.readers.objects.speech import changes_of_speaker, phrases
from dialog_topic.builtin.readers.tables.columns import picked_by_name, recognise
from dialog_topic.builtin.readers.tables.rows import Column, Rows
from dialog_topic.files.transcript_file import TranscriptFile

SAMPLE = 50  # items that are looked at to tell what a list holds
ABOUT = ("dialogue", "operator", "time", "date")  # the roles of keys beside a list

FIRST_KEYS = [(export.items.partition(".")[0], export) for export in DOCUMENTS]


class Fit(NamedTuple):
    export: Export
    items: list[Any]


def fits(record: Object) -> list[Fit]:
    """The descriptions that fit an object, all of one name."""
    found: list[Fit] = []
    for key, export in FIRST_KEYS:
        if key in record and (not found or export.name == found[0].export.name) and _has(record, export.marks):
            items = None if value_at(record, export.unless) is not None else items_at(record, export.items)
            if items is not None and (export is OWN or any(_has(item, export.item_marks) for item in items[:SAMPLE])):
                found.append(Fit(export, items))
    return found


def kind_of(items: Sequence[Object]) -> Export:
    """The export that these messages are from."""
    keys = set().union(*items[:SAMPLE])
    likely = (each for each in MESSAGES if all(keys & first_keys(mark) for mark in each.item_marks))
    return next((each for each in likely if any(_has(item, each.item_marks) for item in items[:SAMPLE])), RECORDS)


def rows_of(record: Object, found: Sequence[Fit], line: int | None, file: TranscriptFile) -> Rows:
    export, items = found[0]
    file.format = export.name
    for item in chain.from_iterable(each.items for each in found):
        if not isinstance(item, dict):
            raise error(file, f'each of "{export.items}" must be an object', item, line, record)
    if export.speech:
        return _recognised(record, found, line, file)
    records = Records(export, file)
    records.extend(_completed(items, record, export), [line] * len(items))
    return records.rows(about(record, export, file), listed=True)


def about(record: Object, export: Export, file: TranscriptFile) -> dict[str, str]:
    """The `dialogue`, `operator` and `date` of the object that holds a list."""
    plain = {key: text for key, [value] in flattened([record]) if (text := string(value))}
    header = list(plain)
    bare = [key if key in file.columns.values() else key.removeprefix("metadata.") for key in header]
    places, picked = recognise(bare, file.columns), picked_by_name(bare, file.columns)
    keys = {role: header[places[role][0]] for role in ABOUT if role in places}
    own_ids = [key for key in (*export.id.split("|"), "id", "sender_id") if key in plain]
    if own_ids and "dialogue" not in picked:
        keys["dialogue"] = own_ids[0]
    began = keys.pop("time", None)
    if began and ("time" in picked or not export.speech):  # a recogniser's is when it ran, not when the call was
        keys["date"] = began if "time" in picked else keys.get("date", began)
    file.found.update(picked.keys() & ABOUT)
    file.account_for([key for key in header if "." not in key], keys)
    return {role: plain[key] for role, key in keys.items()}


def _recognised(record: Object, found: Sequence[Fit], line: int | None, file: TranscriptFile) -> Rows:
    readings = []
    for export, items in found:
        spoken = [item for item, kind in zip(items, skipped_as(items, export)) if kind is None]
        spoken = _completed(spoken, record, export)
        named = {role: key for role, key in file.columns.items() if not key or path_in(spoken[:SAMPLE], key)}
        keys = {**export.keys, **named} | ({"channel": ""} if "speaker" in named else {})
        readings.append((export, spoken[:SAMPLE], named, keys, phrases(spoken, keys, export)))
    export, sample, named, keys, said = max(readings, key=lambda each: changes_of_speaker(each[-1]))
    keys["speaker"] = f"{keys.get('speaker')}|{keys.get('channel')}"
    cells = {
        "text": [phrase.text for phrase in said],
        "speaker": [phrase.speaker for phrase in said],
        "time": ["" if phrase.start is None else f"{phrase.start:.3f}" for phrase in said],
    }
    given = {role: Column(path_in(sample, keys[role]) or role, each) for role, each in cells.items()}
    file.found.update(named.keys() & given.keys())
    file.account_for(chain.from_iterable(sample), {})
    return Rows([], [line] * len(said), given=given, unit=export.unit, listed=True, about=about(record, export, file))


def _has(record: Any, paths: Sequence[str]) -> bool:
    return all(value_at(record, path) is not None for path in paths)


def _completed(items: list[Object], record: Object, export: Export) -> list[Object]:
    if not export.look_up:
        return items
    path, key = export.look_up
    others = {string(each.get(key)): each for each in items_at(record, path) or () if isinstance(each, dict)}
    others.pop("", None)
    return [others.get(string(item.get(key)), {}) | item for item in items]
