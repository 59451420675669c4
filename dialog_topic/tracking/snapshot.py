"""A tracker's state as JSON data: a readable heading, and the rest packed into one checksummed string.

Packing keeps the floats exact through stores that rewrite numbers, and makes any damage show.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Manner
from dialog_topic.core.errors import PluginError, SnapshotError
from dialog_topic.core.events import Event, Turn
from dialog_topic.sequence.viterbi import Survivors
from dialog_topic.tracking import upgrades
from dialog_topic.tracking.covered import Covered, Thread
from dialog_topic.tracking.loop import Conversation, Finals, Loop
from dialog_topic.tracking.migration import carry_over
from dialog_topic.tracking.off_script import OffScript
from dialog_topic.tracking.passages import Passage, Position

FORMAT = 2


class OtherModelError(SnapshotError):
    """A sound snapshot, but of another model."""


class Saved(NamedTuple):
    conversation: Conversation
    answered: dict[str, Turn]
    """The last few turns, by the key of their utterance's receipt."""
    finished: bool = False
    owed: tuple[Event, ...] = ()
    """What a migration settled, to be told with the next turn."""


def dump(fingerprint: str, topics: Sequence[str], saved: Saved) -> dict[str, Any]:
    was = saved.conversation
    heading = {"format": FORMAT, "model": fingerprint, "id": was.id, "turns": was.turns, "topic": was.topic}
    state = {
        "heading": heading,
        "topics": topics,
        "conversation": {key: _pack(value) for key, value in was._asdict().items()},
        "answered": {key: turn.to_dict() for key, turn in saved.answered.items()},
        "finished": saved.finished,
        "owed": [event.to_dict() for event in saved.owed],
    }
    # Names recur all through it. Deflate stores each once, and in UTF-8 a long Japanese one is still one match.
    text = json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode(errors="surrogatepass")
    return heading | {"state": b64encode(zlib.compress(text)).decode()}


def restore(loop: Loop, fingerprint: str, snapshot: Mapping[str, Any] | str | bytes, migrate: bool) -> Saved:
    """The state in a snapshot, or in its JSON text. With `migrate`, it may come from another model."""
    try:
        state = _open(dict(json.loads(snapshot) if isinstance(snapshot, str | bytes) else snapshot))
        if state["heading"]["format"] == 1:
            upgrades.snapshot_from_1(state, loop.parser.scenario.classifier in (None, "default"))
        made_by, topics, finished = state["heading"]["model"], state["topics"], state["finished"]
        conversation = _conversation(state["conversation"])
        answered = {key: Turn.from_dict(turn) for key, turn in state["answered"].items()}
        owed = tuple(map(Event.from_dict, state["owed"]))
    except (LookupError, AttributeError, TypeError, ValueError, RecursionError, zlib.error) as error:
        raise SnapshotError(
            "the snapshot is damaged; pass it as `snapshot()` gave it, or start a new tracker"
        ) from error
    if made_by != fingerprint:
        if not migrate:
            raise OtherModelError(
                f"the snapshot belongs to model {made_by}, not {fingerprint}; "
                "load that model, or pass migrate=True to go on by topic name"
            )
        conversation, settled = carry_over(conversation, topics, loop)
        owed += settled
    return Saved(conversation, answered, finished, owed)


def _open(snapshot: dict[str, Any]) -> Any:
    """The packed state, checked against the heading. A store may have added keys of its own, or dropped nulls."""
    if snapshot["format"] > FORMAT:
        raise SnapshotError(f"the snapshot has format {snapshot['format']}, newer than {FORMAT}; upgrade dialog-topic")
    unpacker = zlib.decompressobj()
    state = json.loads(unpacker.decompress(b64decode(snapshot["state"], validate=True), limits.SNAPSHOT_BYTES))
    if not unpacker.eof or unpacker.unused_data or any(snapshot.get(k) != v for k, v in state["heading"].items()):
        raise ValueError("it does not match its checksum")
    return state


def _conversation(data: dict[str, Any]) -> Conversation:
    was = Conversation(**{key: _unpack(value) for key, value in data.items()})
    survivors = Survivors(*was.survivors) if was.survivors else None
    finals, covered, off_script = Finals(*was.finals), Covered(*was.covered), OffScript(*was.off_script)
    return was._replace(
        survivors=survivors,
        finals=finals,
        covered=covered._replace(thread=covered.thread and Thread(*covered.thread)),
        off_script=off_script,
        manner=was.manner and Manner(*was.manner),
        passage=Passage(_position(was.passage[0]), _position(was.passage[1]), *was.passage[2:]),
    )


def _position(data: Any) -> Position:
    manner, classifier, segmenter = data
    return Position(manner and Manner(*manner), classifier, segmenter)


def _pack(value: Any) -> Any:
    """JSON data in which every object is a tag of ours, so that no name can be taken for one.

    NumPy values keep their type, since float32 times a NumPy float64 is not what it is times a Python float.
    """
    if type(value) in (int, str, float, bool) or value is None:
        return value
    if isinstance(value, tuple | list):
        return [_pack(item) for item in value]
    if isinstance(value, dict):
        return {"items": _pack(list(value.items()))}
    if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
        shape = value.shape if isinstance(value, np.ndarray) else None
        return {"bytes": b64encode(value.tobytes()).decode(), "dtype": value.dtype.str, "shape": shape}
    raise PluginError(f"a component's memory holds a {type(value).__name__}; keep it to numbers and NumPy arrays")


def _unpack(data: Any) -> Any:
    if type(data) is list:
        return tuple(map(_unpack, data))
    if type(data) is not dict:
        return data
    if "items" in data:
        return dict(_unpack(data["items"]))
    flat = np.frombuffer(b64decode(data["bytes"]), data["dtype"]).copy()
    return flat[0] if data["shape"] is None else flat.reshape(data["shape"])
