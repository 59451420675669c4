"""An encoder on sentence-transformers."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock

import numpy as np
from sentence_transformers import SentenceTransformer
from transformers.utils import logging as transformers_logging

from dialog_topic import Floats, PluginError

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FOREIGN_SHARE = 0.02  # of letters outside ASCII that English may hold: more lets Japanese reach a model blind to it
NO_CODE = {"weights_only": True, "allow_all_kernels": False}  # the defaults, but a model's own files could change them

_LOCK = Lock()  # a Hugging Face tokenizer changes its own settings at every call


class SentenceEncoder:
    """`option` is a model's name on the Hugging Face Hub, or its folder."""

    def __init__(self, option: str | None = None, sample: Sequence[str] = ()) -> None:
        option = option or default_model(sample)
        folder = Path(option).expanduser()
        self.option = str(folder.resolve()) if folder.is_dir() else option
        with _LOCK:
            self._model = _load(self.option)

    def encode(self, texts: Sequence[str]) -> Floats:
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}  # people repeat themselves
        with _LOCK:
            vectors = self._model.encode(
                [_plain(text) for text in rows] or [""], normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(vectors, np.float32)[[rows[text] for text in texts]]


def default_model(sample: Sequence[str]) -> str:
    """The English model for a sample that is English, and the multilingual one for any other."""
    foreign = [not letter.isascii() for text in sample for letter in _plain(text) if letter.isalpha()]
    return ENGLISH if sum(foreign) < FOREIGN_SHARE * len(foreign) else MULTILINGUAL


@lru_cache(maxsize=2)
def _load(name: str) -> SentenceTransformer:
    """The name may come from a stranger's model file, so nothing that it points to may run code."""
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return SentenceTransformer(name, trust_remote_code=False, model_kwargs=dict(NO_CODE))
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise PluginError(
            f'cannot load the embedding model "{name}" ({reason}); '
            "name a Hugging Face model that needs no code of its own, or its folder: --encoder embeddings:NAME"
        ) from error


def _plain(text: str) -> str:
    """Full-width letters made ordinary, and without the lone surrogates that a tokenizer refuses."""
    return unicodedata.normalize("NFKC", text).encode(errors="replace").decode()
