"""Where a command's records go: to standard output, or to the new file that `-o` names."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from dialog_topic.cli.terminal import note
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.files.writing import check_writable, replacing


def add_output_options(parser: ArgumentParser, *further_formats: str) -> None:
    formats = ["jsonl", "csv", *further_formats]
    parser.set_defaults(file_formats=formats)
    parser.add_argument("--format", choices=["text", *formats], help="default: text, or as -o is named")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="a new .csv or .jsonl file to write")


def settle_output(args: Namespace) -> None:
    """Fill in `args.format`, and refuse a file that cannot be written before any work is done."""
    args.format = args.format or (args.output.suffix.lower()[1:] if args.output else "text")
    if args.output and args.format not in args.file_formats:
        raise DialogTopicError(f"{args.output}: -o writes CSV or JSON Lines; end the name in .csv or .jsonl")
    if args.output:
        check_writable(args.output)
    if args.output and args.output.is_file():
        raise DialogTopicError(f"{args.output}: already exists, and may hold your labels or notes; name a new file")


@contextmanager
def output_from(args: Namespace) -> Iterator[BinaryIO]:
    with replacing(args.output) if args.output else nullcontext(sys.stdout.buffer) as file:
        yield file
    if args.output:
        note(f"wrote {args.output}")
