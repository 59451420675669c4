"""The options that name transcripts and say how to read them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import get_args

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.files.decoding import codec
from dialog_topic.files.transcript_file import Split
from dialog_topic.transcripts.reading import stream


def add_input_options(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "inputs",
        metavar="INPUT",
        nargs="+" if required else "*",
        help="transcripts or folders of them (text, CSV, xlsx, JSON, subtitles, LINE), or - for standard input",
    )
    parser.add_argument("--dialogue", metavar="ID", action="append", help="only this dialogue; may be repeated")
    group = parser.add_argument_group("reading", "formats and encodings are recognised without these")
    group.add_argument("--encoding", metavar="NAME", type=_encoding, help="of files that are not UTF-8, such as cp932")
    group.add_argument("--split", choices=get_args(Split), help="make each block, or each line, a dialogue of its own")
    group.add_argument("--text-column", metavar="NAME", help="a table's column of utterances, by header or number")
    group.add_argument("--reader", metavar="NAME", help="the format; `dialog-topic plugins` lists the readers")


def dialogues_from(args: Namespace) -> Iterator[Dialogue]:
    dialogues = stream(
        args.inputs, encoding=args.encoding, split=args.split, text_column=args.text_column, reader=args.reader
    )
    return _chosen(dialogues, args.dialogue) if args.dialogue else dialogues


def _chosen(dialogues: Iterator[Dialogue], ids: list[str]) -> Iterator[Dialogue]:
    seen: dict[str, None] = {}
    for dialogue in dialogues:
        seen[dialogue.id] = None
        if dialogue.id in ids:
            yield dialogue
    for id in ids:
        if id not in seen:
            raise TranscriptError(f'the input has no dialogue "{id}"; {suggest(id, seen)}')


def _encoding(name: str) -> str:
    try:
        return codec(name)
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(f'"{name}" is no encoding; try cp932, euc-jp, utf-16 or cp1252') from None
