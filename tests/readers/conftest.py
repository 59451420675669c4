import pytest

import dialog_topic as dt


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


@pytest.fixture
def said(write):
    """The chosen fields of every utterance in a file with this name and content."""

    def said(name, content, fields="speaker text", **options):
        dialogues = dt.read(write(name, content), **options)
        return [tuple(getattr(u, field) for field in fields.split()) for d in dialogues for u in d.utterances]

    return said
