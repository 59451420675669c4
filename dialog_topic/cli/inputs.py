"""The options that name transcripts and say how to read them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import get_args

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.files.decoding import codec
from dialog_topic.files.transcript_file import ColumnRole, DateOrder, Split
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
    group.add_argument(
        "--column",
        metavar="ROLE=NAME",
        action="append",
        type=_column,
        help=f"the header, column number or JSON key for one of: {', '.join(get_args(ColumnRole))}; "
        "with no NAME, nothing has that role; may be repeated",
    )
    group.add_argument("--text-column", metavar="NAME", help="short for --column text=NAME")
    group.add_argument("--date-order", choices=get_args(DateOrder), help="of dates such as 01/02/2025")
    group.add_argument("--reader", metavar="NAME", help="the format; `dialog-topic plugins` lists the readers")


def dialogues_from(args: Namespace) -> Iterator[Dialogue]:
    columns = {"text": args.text_column} if args.text_column else {}
    for role, name in args.column or ():
        if columns.setdefault(role, name) != name:
            raise TranscriptError(f'both "{columns[role]}" and "{name}" are given as the {role} column; keep one')
    options = {name: getattr(args, name) for name in ("encoding", "split", "date_order", "reader")}
    dialogues = stream(args.inputs, columns=columns, **options)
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


def _column(text: str) -> tuple[str, str]:
    role, equals, name = text.replace("＝", "=", 1).partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{text}" has no "="; write it as in dialogue=通話ID')
    if (role := role.strip().lower()) not in get_args(ColumnRole):
        raise ArgumentTypeError(f'"{role}" is no role; {suggest(role, get_args(ColumnRole))}')
    return role, name.strip()


def _encoding(name: str) -> str:
    try:
        return codec(name)
    except LookupError, UnicodeError:
        raise ArgumentTypeError(f'"{name}" is no encoding; try cp932, euc-jp, utf-16 or cp1252') from None
