"""A tracker's state as JSON data: a readable heading, and the rest packed into one checksummed string.

Packing keeps the floats exact through stores that rewrite numbers, and makes any damage show.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from dialog_topic.core.errors import SnapshotError
from dialog_topic.core.events import Turn
from dialog_topic.core.evidence import Evidence
from dialog_topic.tracking.checklist import Ticks
from dialog_topic.tracking.conversation import Conversation, Finals
from dialog_topic.tracking.viterbi import Survivors

if TYPE_CHECKING:
    from dialog_topic.tracking.model import Model

FORMAT = 1
UNPACKED_BYTES = 2**26


class Saved(NamedTuple):
    conversation: Conversation
    answered: dict[str, Turn]
    """The last few turns, by a hash of their utterance's id."""
    finished: bool = False


def dump(model: "Model", saved: Saved) -> dict[str, Any]:
    was = saved.conversation
    heading = {"format": FORMAT, "model": model.fingerprint, "id": was.id, "turns": was.turns, "topic": was.topic}
    state = {
        "heading": heading,
        "topics": model.topics,
        "conversation": was._asdict(),
        "answered": {key: turn.to_dict() for key, turn in saved.answered.items()},
        "finished": saved.finished,
    }
    packed = zlib.compress(json.dumps(state, default=_pack_array, separators=(",", ":")).encode(), 1)
    return heading | {"state": b64encode(packed).decode()}


def restore(model: "Model", snapshot: Mapping[str, Any] | str | bytes, migrate: bool) -> Saved:
    """The state in a snapshot, or in its JSON text. With `migrate`, it may come from another model."""
    try:
        heading = dict(json.loads(snapshot) if isinstance(snapshot, str | bytes) else snapshot)
        if heading["format"] > FORMAT:
            raise SnapshotError(
                f"the snapshot has format {heading['format']}, newer than {FORMAT}; upgrade dialog-topic"
            )
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(b64decode(heading.pop("state"), validate=True), UNPACKED_BYTES)
        state = json.loads(text, object_hook=_unpack_array)
        if not unpacker.eof or state["heading"] != heading:
            raise ValueError("it does not match its checksum")
        answered = {key: Turn.from_dict(turn) for key, turn in state["answered"].items()}
        conversation = _conversation(state["conversation"])
    except (KeyError, TypeError, ValueError, RecursionError, zlib.error) as error:
        raise SnapshotError(
            "the snapshot is damaged; pass it as `snapshot()` gave it, or start a new tracker"
        ) from error
    if heading["model"] != model.fingerprint:
        if not migrate:
            raise SnapshotError(
                f"the snapshot belongs to model {heading['model']}, not {model.fingerprint}; "
                "load that model, or pass migrate=True to go on by topic name"
            )
        conversation = _migrate(conversation, state["topics"], model)
    return Saved(conversation, answered, state["finished"])


def _conversation(data: dict[str, Any]) -> Conversation:
    was = Conversation(**{key: _tuples(value) for key, value in data.items()})
    survivors = Survivors(was.survivors[0], list(was.survivors[1])) if was.survivors else None
    return was._replace(survivors=survivors, finals=Finals(*was.finals), ticks=Ticks(*was.ticks))


def _migrate(was: Conversation, topics: list[str], model: "Model") -> Conversation:
    """Carry the belief and the paths over by topic name. What the old components remembered is let go."""
    if was.belief is None or was.survivors is None:
        return was
    numbers = {name: number for number, name in enumerate(model.topics)}
    new = [numbers.get(name, -1) for name in topics]
    belief = np.full(len(model.topics) + 1, 1e-4)  # the last place collects the topics that are gone
    belief[new] += was.belief
    step = model.segmenter.step(Evidence(np.log(belief[:-1] / model.segmenter.hmm.start)), ())
    path = tuple(new[number] if number >= 0 else -1 for number in was.survivors.best)
    survivors = Survivors(step.belief / step.belief.max(), [path] * len(model.topics))
    return was._replace(belief=step.belief, classifier=(), segmenter=step.memory, survivors=survivors)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _pack_array(value: Any) -> dict[str, Any]:
    array = np.asarray(value)
    return {"array": b64encode(array.tobytes()).decode(), "dtype": array.dtype.str, "shape": array.shape}


def _unpack_array(data: dict[str, Any]) -> Any:
    return np.frombuffer(b64decode(data["array"]), data["dtype"]).reshape(data["shape"]) if "array" in data else data
