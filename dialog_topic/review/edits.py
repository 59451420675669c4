"""The edits that the page can make to a scenario.

Each says what to change, and not what the whole should become, so it applies to the file as it is by then.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from dialog_topic.core.errors import ScenarioError
from dialog_topic.discovery.keywords import unique_id
from dialog_topic.language.names import fold
from dialog_topic.scenario.scenario import Scenario, Topic

Topics = dict[str, Topic]
Field = Literal["examples", "keywords", "mentions", "next", "requires"]
Item = str | tuple[str, ...]

_COMMA = re.compile("[、，]|, ")  # as the scenario's file parts short items


@dataclass(frozen=True)
class Create:
    """A new topic, after `topic` if it is split from that. It takes the given items from it."""

    op: Literal["create"]
    title: str
    topic: str | None = None
    examples: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class Set:
    op: Literal["set"]
    topic: str
    title: str | None = None
    required: bool | None = None
    forbidden: bool | None = None
    by: Literal["agent", "user", "anyone", ""] | None = None


@dataclass(frozen=True)
class Items:
    """Adds items to a list, strikes them from it, or moves them `to` the same list of another topic."""

    op: Literal["add", "strike", "move"]
    topic: str
    field: Field
    items: tuple[Item, ...]
    to: str = ""


@dataclass(frozen=True)
class Retire:
    """Takes an id away: for the id `to`, into the topic `to`, or with its whole topic."""

    op: Literal["rename", "merge", "drop"]
    topic: str
    to: str | None = None


@dataclass(frozen=True)
class Unchart:
    """Removes every arrow, for talk whose order is free."""

    op: Literal["unchart"]
    topic: None = None


Edit = Create | Set | Items | Retire | Unchart


def edited(scenario: Scenario, edit: Edit, retired: Collection[str] = ()) -> Scenario:
    """The scenario after an edit. A new topic gets none of the `retired` ids, which labels may still use."""
    topics = dict(scenario.topics)
    if edit.topic is not None:
        _check_known(topics, [edit.topic])
    match edit:
        case Create():
            topics = _created(topics, edit, retired)
        case Set():
            topics[edit.topic] = _set(topics, edit)
        case Items():
            topics = _with_items(topics, edit)
        case Retire():
            topics = _retired(topics, edit)
        case Unchart():
            topics = {name: replace(topic, next=()) for name, topic in topics.items()}
    return replace(scenario, topics=topics)


def _created(topics: Topics, edit: Create, retired: Collection[str]) -> Topics:
    title = _free_name(topics, edit.title)
    id = unique_id([" ".join(_COMMA.split(title))], [*topics, *retired])
    new = Topic(title if title != id else None, _plus((), edit.examples), _plus((), edit.keywords))
    if edit.topic is None:
        return topics | {id: new}
    result = {}
    for name, topic in topics.items():
        result[name] = replace(topic, next=(*topic.next, id)) if edit.topic in topic.next else topic
        if name == edit.topic:
            examples, keywords = _minus(topic.examples, new.examples), _minus(topic.keywords, new.keywords)
            result |= {name: replace(topic, examples=examples, keywords=keywords), id: replace(new, next=topic.next)}
    return result


def _set(topics: Topics, edit: Set) -> Topic:
    topic = topics[edit.topic]
    if edit.title is not None:
        topic = replace(topic, title=_free_name(topics, edit.title, edit.topic))
    if edit.by is not None:
        topic = replace(topic, by=edit.by or None)
    if edit.required is not None:
        topic = replace(topic, required=edit.required, forbidden=topic.forbidden and not edit.required)
    if edit.forbidden is not None:
        topic = replace(topic, forbidden=edit.forbidden, required=topic.required and not edit.forbidden)
    return topic


def _with_items(topics: Topics, edit: Items) -> Topics:
    def change(name: str, items: Any) -> Topics:
        return {name: replace(topics[name], **{edit.field: items})}

    own = getattr(topics[edit.topic], edit.field)
    if edit.op == "strike":
        return topics | change(edit.topic, _minus(own, edit.items))
    if edit.op == "move":
        _check_known(topics, [edit.to])
        taken = _plus(getattr(topics[edit.to], edit.field), (item for item in own if item in edit.items))
        return topics | change(edit.topic, _minus(own, edit.items)) | change(edit.to, taken)
    typed = [text for item in edit.items if isinstance(item, str) and (text := item.strip())]
    if edit.field in ("next", "requires"):
        _check_known(topics, typed)
    if edit.field == "requires" and any(edit.topic in _needs(topics, other) for other in typed):
        raise ScenarioError("each of these two steps would have to come before the other")
    return topics | change(edit.topic, _plus(own, _parted(edit.field, typed)))


def _parted(field: Field, typed: Iterable[str]) -> Iterator[Item]:
    """Commas part one keyword from the next, and the wordings of one mention."""
    for text in typed:
        parts = tuple(part.strip() for part in _COMMA.split(text) if part.strip())
        if field == "mentions" and parts[1:]:
            yield parts
        else:
            yield from parts if field in ("keywords", "mentions") else [text]


def _retired(topics: Topics, edit: Retire) -> Topics:
    old, new = edit.topic, edit.to if edit.op != "drop" else None
    if edit.op == "rename":
        new = _free_name(topics, new or "", old)
        topics = {new if name == old else name: topic for name, topic in topics.items()}
    else:
        if len(topics) == 1 or new == old:
            raise ScenarioError("a scenario needs at least one topic")
        gone = topics.pop(old)
        if new is not None:
            _check_known(topics, [new])
            topics[new] = _pooled(topics[new], gone)

    def repointed(name: str, others: Iterable[str]) -> tuple[str, ...]:
        heirs = (new if other == old else other for other in others)
        return _plus((), (heir for heir in heirs if heir and not (edit.op == "merge" and heir == name == new)))

    topics = {n: replace(t, next=repointed(n, t.next), requires=repointed(n, t.requires)) for n, t in topics.items()}
    if new is not None:  # a merged step cannot require one that lay between its two parts
        requires = tuple(other for other in topics[new].requires if new not in _needs(topics, other))
        topics[new] = replace(topics[new], requires=requires)
    return topics


def _pooled(kept: Topic, gone: Topic) -> Topic:
    return replace(
        kept,
        examples=_plus(kept.examples, gone.examples),
        keywords=_plus(kept.keywords, gone.keywords),
        mentions=_plus(kept.mentions, gone.mentions),
        next=_plus(kept.next, gone.next),
        requires=_plus(kept.requires, gone.requires),
        required=(kept.required or gone.required) and not kept.forbidden,
        by=kept.by or gone.by,
    )


def _needs(topics: Mapping[str, Topic], name: str) -> set[str]:
    """A step and all that must come before it."""
    found, waiting = set(), [name]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += topics[name].requires
    return found


def _free_name(topics: Topics, typed: str, own: str | None = None) -> str:
    """A label may give an id or a title, so no two topics may share either."""
    if not (name := " ".join(typed.split())):
        raise ScenarioError("a topic needs a name")
    if any(fold(name) in (fold(id), fold(topic.title or id)) for id, topic in topics.items() if id != own):
        raise ScenarioError(f'there is already a topic "{name}"; choose another name, or merge the two')
    return name


def _check_known(topics: Topics, names: Iterable[str]) -> None:
    for name in names:
        if name not in topics:
            raise ScenarioError(f'the topic "{name}" is gone, since the scenario was changed elsewhere')


def _plus(items: Iterable[Any], more: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys([*items, *more]))


def _minus(items: Iterable[Any], struck: Collection[Any]) -> tuple[Any, ...]:
    return tuple(item for item in items if item not in struck)
