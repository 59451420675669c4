"""`dialog-topic generate`"""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import islice
from pathlib import Path

from dialog_topic.cli.options import filled, positive
from dialog_topic.cli.terminal import count, note
from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError, ScenarioError
from dialog_topic.files.decoding import decode
from dialog_topic.files.writing import check_writable, replacing
from dialog_topic.generation.briefs import briefs
from dialog_topic.generation.prompt import MARK, prompt
from dialog_topic.generation.writing import as_text, write
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.labels import NAMES_SHOWN, number_labels, without_invented_labels
from dialog_topic.transcripts.reading import read

DIALOGUES = 40


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-s", "--scenario", type=filled, required=True, help="a scenario file, or the name of a bundled one")
    add("-o", "--output", metavar="FILE", type=Path, help="the file for the dialogues, or with no --writer the prompt")
    add("--dialogues", metavar="N", type=positive, default=DIALOGUES, help="how many; default: %(default)s")
    add(
        "--writer",
        metavar="NAME[:OPTION]",
        type=filled,
        help="such as llm:MODEL; without one, you get a prompt to paste",
    )


def run(args: Namespace) -> None:
    scenario = Scenario.load(args.scenario)
    if not scenario.topics:
        raise ScenarioError(f"{args.scenario}: has no topics to write about; add some, or run `discover` first")
    if args.dialogues > limits.WRITTEN_DIALOGUES:
        raise DialogTopicError(f"--dialogues is over the limit of {limits.WRITTEN_DIALOGUES:,}; ask for fewer")
    if args.output:
        check_writable(args.output)
    (_write_dialogues if args.writer else _write_prompt)(args, scenario)


def _write_prompt(args: Namespace, scenario: Scenario) -> None:
    if _holds_something(args.output):
        raise DialogTopicError(f"{args.output}: already exists; name a new file")
    wanted = list(islice(briefs(list(scenario.topics), args.dialogues), args.dialogues))
    _append(args.output, prompt(scenario, wanted))
    where = f"the prompt in {args.output}" if args.output else "this prompt"
    note(f"paste {where} into an assistant, and save its whole answer as dialogues.written.txt")
    note(f"then: {_train_command(args, 'dialogues.written.txt')}")


def _write_dialogues(args: Namespace, scenario: Scenario) -> None:
    dialogues = _written_before(args.output, scenario) if _holds_something(args.output) else []
    if len(dialogues) >= args.dialogues:
        held = count(len(dialogues), "dialogue")
        raise DialogTopicError(f"{args.output}: already holds {held}; ask for more --dialogues, or name a new file")
    try:
        for new in write(scenario, args.writer, args.dialogues, tuple(dialogues)):
            _append(args.output, "".join(map(as_text, new)))
            dialogues += new
            note(f"{len(dialogues)} of {count(args.dialogues, 'dialogue')} written")
    except DialogTopicError, KeyboardInterrupt:
        if dialogues and args.output:
            note(f"{args.output} keeps {count(len(dialogues), 'dialogue')}; run the same command again to go on")
        raise
    if len(dialogues) < args.dialogues:
        note("stopped early, since the writer only repeats itself; try another model, or a higher temperature")
    said = Counter(number for numbers in number_labels(scenario, dialogues) for number in numbers)
    if unsaid := [name for number, name in enumerate(scenario.topics) if not said[number]]:
        names = ", ".join(unsaid[:NAMES_SHOWN]) + (", …" if unsaid[NAMES_SHOWN:] else "")
        note(f"no dialogue is about {names}; ask for more --dialogues")
    if args.output:
        note(f"wrote {args.output}; next: {_train_command(args, str(args.output))}")


def _written_before(path: Path, scenario: Scenario) -> list[Dialogue]:
    """An earlier run's work, to go on from. Any other file is left alone."""
    with path.open("rb") as file:
        opening = file.read(len(MARK) + 8)
    if MARK.encode() not in opening:
        raise DialogTopicError(f"{path}: already exists, and is not one that `generate` wrote; name a new file")
    return without_invented_labels(scenario, read(path))


def _holds_something(path: Path | None) -> bool:
    return bool(path and path.is_file() and path.stat().st_size)


def _append(path: Path | None, text: str) -> None:
    """All of it or none, and at once, so that nothing finished is lost however the run ends."""
    if not path:
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.flush()
        return
    before = decode(path.read_bytes(), None).rstrip("\n") + "\n" if _holds_something(path) else ""
    with replacing(path) as file:
        file.write((before + text).encode(errors="replace"))


def _train_command(args: Namespace, dialogues: str) -> str:
    return shlex.join(["dialog-topic", "train", dialogues, "-s", args.scenario, "-o", "model.dtm"])
