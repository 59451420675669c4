"""Picks the command, and turns what goes wrong into one message and an exit status."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from dialog_topic.cli.terminal import NoteHandler, note, progress_bar
from dialog_topic.core import progress
from dialog_topic.core.errors import DialogTopicError

# Each is a module with `arguments(parser)` and `run(args)`, imported only when it is asked for.
COMMANDS = {
    "init": "copy a bundled scenario to start from",
    "replay": "follow the topics of dialogues, utterance by utterance",
    "train": "learn a model from a scenario, dialogues or both",
    "evaluate": "measure a model against labelled dialogues",
    "discover": "find the topics in raw transcripts and draft a scenario",
    "audit": "check dialogues against the script",
    "serve": "track conversations over HTTP",
    "plugins": "list the installed components",
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a CP932 console has no emoji
    log, handler = logging.getLogger("dialog_topic"), NoteHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    shown = progress.display.set(progress_bar if sys.stderr.isatty() else None)
    try:
        args = _parse(sys.argv[1:] if argv is None else argv)
        status: int = args.run(args) or 0
        sys.stdout.flush()
        return status
    except DialogTopicError as error:
        note(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        _drop_output()
        if isinstance(error, BrokenPipeError):
            return 141
        note(f"error: {error.filename or 'the output'}: {error.strerror or error}")
        return 2
    finally:
        log.removeHandler(handler)
        progress.display.reset(shown)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="dialog-topic", description="Discover, track and audit topics in dialogues.")
    parser.add_argument("--version", action="version", version=version("dialog-topic") if "--version" in argv else "")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv[:1]:
            module = import_module(f"dialog_topic.cli.{name}")
            module.arguments(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(argv[1:])
    return parser.parse_args(argv or ["--help"])


def _drop_output() -> None:
    """Let go of output that cannot be written, or Python would fail on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
