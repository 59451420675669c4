"""Where a command's results go, and the check that no file is lost to them."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from dialog_topic.cli.terminal import note
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.files.writing import check_writable, is_behind, replacing
from dialog_topic.scenario.bundled import find_scenario
from dialog_topic.scenario.scenario import Scenario

OUTPUTS = {"output": "-o", "html": "--html", "assignments": "--assignments"}  # of any command


def check_outputs(args: Namespace) -> None:
    """Refuse two outputs with one name, and an output that would replace something that the command reads.

    A command whose `-o` is a new version of its scenario sets `args.edits_scenario`.
    """
    options: dict[str, str] = {}
    for name, option in OUTPUTS.items():
        if not (given := getattr(args, name, None)) or ((path := Path(given)).exists() and not path.is_file()):
            continue  # a device takes any number of outputs
        if (other := options.setdefault(os.path.realpath(path).casefold(), option)) != option:
            raise DialogTopicError(f"{path}: is the name of both {other} and {option}; choose another name for one")
        if path.exists() and (use := next(_uses(path, args, name == "output"), None)):
            raise DialogTopicError(f"{path}: is also {use}; choose another name for {option}")


def _uses(path: Path, args: Namespace, is_main: bool) -> Iterator[str]:
    """What else an existing file is to the command."""
    from dialog_topic.transcripts.decisions import file_beside
    from dialog_topic.transcripts.reading import is_read

    if is_read(path, getattr(args, "inputs", [])):
        yield "one of the transcripts"
    if (model := getattr(args, "model", None)) and Path(model).exists() and path.samefile(model):
        yield "the model"
    if getattr(args, "scenario", None):
        file = find_scenario(args.scenario)
        if path.samefile(file) and not (is_main and getattr(args, "edits_scenario", False)):
            yield "the scenario"
        listed = Scenario.load(file, getattr(args, "encoding", None)).dialogues if file.is_file() else ()
        if is_read(path, [str(file_beside(file)), *(str(file.parent / name) for name in listed)]):
            yield "a file that the scenario learns from"
    if not is_main and is_behind(path, sys.stdout):
        yield "standard output"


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


def check_report(path: Path) -> None:
    """A report may replace an older one, but not the transcript that follows a bare `--html`."""
    if path.is_dir() or (path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm")):
        raise DialogTopicError(f"{path}: exists and is no HTML file; name the report, as in --html report.html")
    check_writable(path)


def write_report(html: str, path: Path) -> None:
    with replacing(path) as file:
        file.write(html.encode(errors="replace"))
    note(f"wrote {path}")
