"""The model file: one zip of `manifest.json` and `.npy` arrays. Nothing in it can run code."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dialog_topic.core import limits
from dialog_topic.core.errors import ModelError, PluginError, suggest
from dialog_topic.core.evidence import State
from dialog_topic.files import StrPath
from dialog_topic.files.writing import check_writable, replacing
from dialog_topic.tracking import upgrades

FORMAT = 2
MANIFEST = "manifest.json"


class Contents(NamedTuple):
    scenario: Mapping[str, Any]
    states: Mapping[str, State]
    """What each component has learned, by kind, and likewise for "coverage" and "spelling"."""


def fingerprint(contents: Contents) -> str:
    origin = contents.states.get("origin")
    return str(origin["fingerprint"]) if origin else _digest(_members(contents).values())


def _digest(members: Iterable[bytes]) -> str:
    digest = sha256()
    for data in members:
        digest.update(data)
    return digest.hexdigest()[:16]


def check_target(path: Path) -> None:
    """Refuse, before the work of training, a place that cannot be written or holds something other than a model."""
    check_writable(path)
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
    if not Path(path).is_file() or Path(path).suffix.lower() in (".yaml", ".yml"):
        problem = "is not a model file" if Path(path).exists() else "no such file"
        remedy = "make one with `dialog-topic train`, or give a scenario after -s"
        near = suggest(str(path), map(str, Path(path).parent.glob("*.dtm")))
        raise ModelError(f"{path}: {problem}; {near if near.endswith('?') and not Path(path).exists() else remedy}")
    intact = False
    try:
        with zipfile.ZipFile(path) as archive:
            contents, intact = _read(archive, path)
        yield contents  # before the verdict, since a missing plugin is the more useful thing to hear of
    except ModelError:
        raise
    except PluginError as error:
        if intact or not error.__cause__:  # a component may also fail because its state was changed
            raise PluginError(f"{path}: {error}") from error.__cause__
    except PermissionError as error:
        raise ModelError(f"{path}: cannot read it ({error.strerror}); check its permissions") from None
    except Exception as error:  # zipfile, NumPy and every component have errors of their own
        raise ModelError(f"{path}: is damaged, or is not a dialog-topic model; copy it again or retrain") from error
    if not intact:
        raise ModelError(f"{path}: has been changed since it was trained; copy it again or retrain")


def _read(archive: zipfile.ZipFile, path: StrPath) -> tuple[Contents, bool]:
    """The contents, and whether they are those that were written."""
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if sum(sizes.values()) > limits.MODEL_BYTES or sizes[MANIFEST] > limits.MODEL_BYTES // 16:
        raise ModelError(f"{path}: unpacks to more than any model (the limit is {limits.MODEL_BYTES >> 20} MB)")
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] > FORMAT:
        raise ModelError(f"{path}: has format {manifest['format']}, newer than {FORMAT}; upgrade dialog-topic")
    sums = {member.filename: member.CRC for member in archive.infolist()}
    intact = manifest.pop("checksum") == _checksum(manifest, sums)
    for kind, names in manifest["arrays"].items():
        for name in names:
            with archive.open(f"{kind}/{name}.npy") as member:
                manifest["states"][kind][name] = np.lib.format.read_array(member, allow_pickle=False)
                member.read()  # zipfile tests a member's CRC at its end
    scenario, states = manifest["scenario"], manifest["states"]
    if manifest["format"] == 1:
        states = upgrades.model_from_1(scenario, states, _digest(map(archive.read, sizes)))
    return Contents(scenario, states), intact


def _checksum(manifest: Mapping[str, Any], sums: Mapping[str, int]) -> int:
    """Ties the manifest to its arrays' CRCs. Those alone would pass a file that was unpacked, edited and zipped."""
    arrays = [sums[f"{kind}/{name}.npy"] for kind, names in manifest["arrays"].items() for name in names]
    return zlib.crc32(json.dumps([manifest, arrays]).encode())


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
    manifest["checksum"] = _checksum(manifest, {name: zlib.crc32(data) for name, data in members.items()})
    return {MANIFEST: json.dumps(manifest, separators=(",", ":")).encode()} | members
