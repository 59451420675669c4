"""`dialog-topic init`"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialog_topic.cli.terminal import note
from dialog_topic.core.bundled import bundled
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.files import replacing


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
    args.folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        with replacing(args.folder / file.name) as copy:
            copy.write(file.read_bytes())
    note(f"copied {', '.join(file.name for file in files)} from {args.name}")
    note(f"next: cd {shlex.quote(str(args.folder))} && dialog-topic replay dialogue.txt")
