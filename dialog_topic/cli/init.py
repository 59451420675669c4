"""`dialog-topic init`"""

import shlex
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from dialog_topic.cli.terminal import note
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.files.writing import replacing
from dialog_topic.scenario.bundled import bundled


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to put the copy")
    parser.add_argument(
        "--from", dest="name", choices=list(bundled()), default="english-school", help="default: %(default)s"
    )


def run(args: Namespace) -> None:
    files = sorted(file for file in bundled()[args.name].iterdir() if file.is_file())
    for file in files:
        if (args.folder / file.name).exists():
            raise DialogTopicError(f"{args.folder / file.name}: already exists; choose another folder, or move it away")
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DialogTopicError(f"{args.folder}: cannot make the folder ({error.strerror}); choose another") from None
    with ExitStack() as drafts:  # all or none, so that a failure does not stand in the way of the next try
        for file in files:
            copy = drafts.enter_context(replacing(args.folder / file.name))
            copy.write(file.read_bytes())
            copy.flush()
    note(f"copied {', '.join(file.name for file in files)} from {args.name}")
    note(f"next: cd {shlex.quote(str(args.folder))} && dialog-topic replay dialogue.txt")
