"""The model file: one zip of `manifest.json` and `.npy` arrays. Nothing in it can run code."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dialog_topic.core import limits
from dialog_topic.core.errors import ModelError, PluginError
from dialog_topic.core.files import StrPath, replacing
from dialog_topic.core.protocols import State

FORMAT = 1
MANIFEST = "manifest.json"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, AttributeError, RuntimeError)


class Contents(NamedTuple):
    scenario: Mapping[str, Any]
    states: Mapping[str, State]
    """What each component has learned, by kind, and what the checklist has."""


def fingerprint(contents: Contents) -> str:
    digest = sha256()
    for data in _members(contents).values():
        digest.update(data)
    return digest.hexdigest()[:16]


def check_target(path: Path) -> None:
    """Refuse, before the work of training, a place that does not exist or holds something other than a model."""
    if path.is_dir() or not path.parent.is_dir():
        raise ModelError(f"{path}: a model cannot be written there; name a file in a folder that exists")
    if path.is_file() and path.stat().st_size and path.suffix != ".dtm":
        with path.open("rb") as file:
            if MANIFEST.encode() not in file.read(64):
                raise ModelError(f"{path}: exists and is not a model; name another file, such as model.dtm")


def write(contents: Contents, path: StrPath) -> None:
    members = _members(contents)
    if sum(map(len, members.values())) > limits.MODEL_BYTES:
        raise ModelError(f"{path}: the model is over {limits.MODEL_BYTES >> 20} MB; train it on fewer topics")
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)  # undated, so that the same model is the same bytes


@contextmanager
def reading(path: StrPath) -> Iterator[Contents]:
    """A file's contents. What goes wrong in making a model of them is blamed on the file."""
    try:
        with zipfile.ZipFile(path) as archive:
            yield _read(archive, path)
    except OSError as error:
        raise ModelError(f"{path}: cannot read it ({error.strerror}); make one with `dialog-topic train`") from None
    except PluginError as error:
        raise PluginError(f"{path}: {error}") from None
    except (*DAMAGE, MemoryError) as error:
        raise ModelError(f"{path}: is damaged, or is not a dialog-topic model; copy it again or retrain") from error


def _read(archive: zipfile.ZipFile, path: StrPath) -> Contents:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > limits.MODEL_BYTES or sizes[MANIFEST] > limits.MODEL_BYTES // 16:
        raise ModelError(f"{path}: unpacks to more than any model (the limit is {limits.MODEL_BYTES >> 20} MB)")
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] > FORMAT:
        raise ModelError(f"{path}: has format {manifest['format']}, newer than {FORMAT}; upgrade dialog-topic")
    for kind, names in manifest["arrays"].items():
        for name in names:
            with archive.open(f"{kind}/{name}.npy") as member:
                manifest["states"][kind][name] = np.lib.format.read_array(member, allow_pickle=False)
                member.read()  # the checksum is tested at the end
    return Contents(manifest["scenario"], manifest["states"])


def _members(contents: Contents) -> dict[str, bytes]:
    """The archive's files by name."""
    manifest: dict[str, Any] = {"format": FORMAT, "scenario": contents.scenario, "states": {}, "arrays": {}}
    members = {}
    for kind, state in contents.states.items():
        arrays = sorted(name for name, value in state.items() if isinstance(value, np.ndarray))
        manifest["arrays"][kind] = arrays
        manifest["states"][kind] = {name: state[name] for name in sorted(state) if name not in arrays}
        try:
            json.dumps(manifest["states"][kind])
            for name in arrays:
                np.save(buffer := BytesIO(), state[name], allow_pickle=False)
                members[f"{kind}/{name}.npy"] = buffer.getvalue()
        except (TypeError, ValueError) as error:
            raise PluginError(f"the {kind}'s state must be JSON data and numeric arrays ({error})") from None
    return {MANIFEST: json.dumps(manifest, separators=(",", ":")).encode()} | members
