"""Picks the command, and turns what goes wrong into one message and an exit status."""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from dialog_topic.cli.outputs import check_outputs
from dialog_topic.cli.process import drop_unwritten, open_streams, stoppable
from dialog_topic.cli.terminal import NoteHandler, is_screen, log, note, progress_bar
from dialog_topic.core import progress
from dialog_topic.core.errors import DialogTopicError, suggest

# Each is a module with `arguments(parser)` and `run(args)`, imported only when it is asked for.
COMMANDS = {
    "init": "copy a bundled scenario to start from",
    "replay": "follow the topics of dialogues, utterance by utterance",
    "train": "learn a model from a scenario, dialogues or both",
    "generate": "have a language model write labelled dialogues from a scenario",
    "evaluate": "measure a model against labelled dialogues",
    "discover": "find the topics in raw transcripts and draft a scenario",
    "review": "fix topics, label utterances and check verdicts in the browser",
    "audit": "check dialogues against the script",
    "trends": "show what dialogues are about week by week, and what is new",
    "serve": "track conversations over HTTP",
    "plugins": "list the installed components",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, like any other mistake."""
        note(f"error: {message}; see `{self.prog} --help`")
        self.exit(2)


def run(argv: Sequence[str]) -> int:
    open_streams()
    handler = NoteHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    shown = progress.display.set(progress_bar if is_screen(sys.stderr) else None)
    try:
        with stoppable():
            args = _parse(argv)
            check_outputs(args)
            status: int = args.run(args) or 0
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        return 141
    except (DialogTopicError, OSError, MemoryError) as error:
        drop_unwritten()  # results first, so that the message is the last thing on the screen
        note(f"error: {_message(error)}")
        return 2
    finally:
        drop_unwritten()
        log.removeHandler(handler)
        progress.display.reset(shown)


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "out of memory; give fewer or shorter dialogues at a time"
    if isinstance(error, OSError):
        remedy = "check the path" if error.filename else "send the output elsewhere"
        return f"{error.filename or 'standard output'}: {error.strerror or error}; {remedy}"
    return str(error)


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="dialog-topic", description="Discover, track and audit topics in dialogues.")
    parser.add_argument("--version", action="version", version=version("dialog-topic") if "--version" in argv else "")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv[:1]:
            module = import_module(f"dialog_topic.cli.{name}")
            module.arguments(command)
            command.set_defaults(run=module.run)
            return command.parse_intermixed_args(argv[1:])
    if argv and not argv[0].startswith("-"):
        raise DialogTopicError(f'there is no command "{argv[0]}"; {suggest(argv[0], COMMANDS)}')
    return parser.parse_args(argv or ["--help"])
