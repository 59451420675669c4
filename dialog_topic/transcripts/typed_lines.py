"""Standard input as a live conversation: an utterance as soon as each line arrives."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import BinaryIO

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.files.decoding import codec
from dialog_topic.plugin.protocols import LiveReader
from dialog_topic.transcripts.folders import STDIN
from dialog_topic.transcripts.reading import check_lengths
from dialog_topic.transcripts.summary import Summary


def typed_lines(
    reader: LiveReader, pipe: BinaryIO, encoding: str | None = None, speakers: Iterable[str] = ()
) -> Iterator[Utterance | None]:
    """None marks the end of a dialogue. `speakers` are names that are known beforehand."""
    summary, opens = Summary(), True
    for utterance in reader.follow(_decoded(pipe, encoding or "UTF-8"), speakers):
        if utterance:
            check_lengths(Dialogue("stdin", (utterance,), STDIN))
            summary.count([utterance], opens)
        opens = utterance is None
        yield utterance
    summary.formats[f"text, {(encoding or 'UTF-8').upper()}"] = 1
    summary.files = [STDIN]
    summary.tell()


def _decoded(pipe: BinaryIO, encoding: str) -> Iterator[str]:
    """Wrong bytes are escaped and then looked for, so that the lines before them are still answered."""
    longest = 2 * UTTERANCE_CHARACTERS  # leaves room for a speaker and a time
    text = io.TextIOWrapper(pipe, codec(encoding), "surrogateescape")
    remedy = f"is not {encoding}; name its --encoding, or name the file instead"
    try:
        for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
            if re.search("[\udc80-\udcff]", line):
                raise TranscriptError(f"{STDIN}:{number}: {remedy}")
            if len(line) == longest:
                raise TranscriptError(f"{STDIN}:{number}: a line is over {UTTERANCE_CHARACTERS:,} characters; split it")
            yield line
    except UnicodeError:
        raise TranscriptError(f"{STDIN}: {remedy}") from None
