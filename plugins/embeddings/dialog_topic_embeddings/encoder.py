"""An encoder on sentence-transformers."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from threading import Lock

import numpy as np
from huggingface_hub import try_to_load_from_cache
from sentence_transformers import SentenceTransformer
from transformers.utils import logging as transformers_logging

from dialog_topic import Floats, PluginError

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FOREIGN_SHARE = 0.02  # of letters outside ASCII that English may hold: more lets Japanese reach a model blind to it
NO_CODE = {"weights_only": True, "allow_all_kernels": False}  # the defaults, but a model's own files could change them

_LOCK = Lock()  # a Hugging Face tokenizer changes its own settings at every call
_loaded: dict[tuple[str, str], SentenceTransformer] = {}


class SentenceEncoder:
    """`option` is a model's folder, or its name on the Hugging Face Hub, which may end in `@revision`."""

    def __init__(self, option: str | None = None, sample: Sequence[str] = ()) -> None:
        option = option or default_model(sample)
        folder = Path(option).expanduser()
        name, _, revision = (str(folder.resolve()), "", "") if folder.is_dir() else option.partition("@")
        with _LOCK:
            self._model, commit = _load(name, revision)
        self.option = f"{name}@{commit}" if commit else name
        self._prefix = prefix(name)

    def encode(self, texts: Sequence[str]) -> Floats:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}  # people repeat themselves
        with _LOCK:
            vectors = self._model.encode(
                [_plain(text) for text in rows] or [""],
                prompt=self._prefix,
                normalize_embeddings=True,
                show_progress_bar=False,
            )
        return np.asarray(vectors, np.float32)[[rows[text] for text in texts]]


def default_model(sample: Sequence[str]) -> str:
    """The English model for a sample that is English, and the multilingual one for any other."""
    foreign = [not letter.isascii() for text in sample for letter in _plain(text) if letter.isalpha()]
    return ENGLISH if sum(foreign) < FOREIGN_SHARE * len(foreign) else MULTILINGUAL


def prefix(name: str) -> str | None:
    """What e5 models were trained to see before a text. Any other gets the default prompt of its own files."""
    words = re.split("[-_.]", Path(name).name.lower())
    if "e5" not in words:
        return None
    return "Instruct: Identify the topic of the utterance\nQuery: " if "instruct" in words else "query: "


def _load(name: str, revision: str) -> tuple[SentenceTransformer, str]:
    """A model and its commit on the Hub, read once whichever way it is asked for."""
    model = _loaded.get((name, revision)) or _read(name, revision)
    commit = "" if Path(name).is_dir() else _commit(name, revision)
    _loaded[name, revision] = _loaded[name, commit] = model
    return model, commit


def _commit(name: str, revision: str) -> str:
    """Hugging Face's cache keeps each file in a folder named after its commit. A short name is of the library's own."""
    repositories = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for repository, file in product(repositories, ["config.json", "modules.json"]):
        if isinstance(path := try_to_load_from_cache(repository, file, revision=revision or None), str):
            return Path(path).parent.name
    return revision


def _read(name: str, revision: str) -> SentenceTransformer:
    """The name may come from a stranger's model file, so nothing that it points to may run code."""
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return SentenceTransformer(name, revision=revision or None, trust_remote_code=False, model_kwargs=dict(NO_CODE))
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise PluginError(
            f'cannot load the embedding model "{name}" ({reason}); '
            "name a Hugging Face model that needs no code of its own, or its folder: --encoder embeddings:NAME"
        ) from error


def _plain(text: str) -> str:
    """Full-width letters made ordinary, and without the lone surrogates that a tokenizer refuses."""
    return unicodedata.normalize("NFKC", text).encode(errors="replace").decode()
