"""The options that pick a scenario, its components and a model."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from dialog_topic.scenario.scenario import Scenario

TRACKING = ("tokenizer", "encoder", "classifier", "segmenter")
DISCOVERY = ("tokenizer", "encoder", "extractor")
METHOD = ("classifier", "segmenter", "extractor")
PURPOSES = {
    "tokenizer": "splits text into words",
    "encoder": "adds sentence vectors; there is none by default",
    "classifier": "scores each utterance for each topic",
    "segmenter": "follows the topic through those scores",
    "extractor": "finds topics in unlabelled dialogues",
}


def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < float(text) < 1e15:
        raise ArgumentTypeError(f'"{text}" is not a whole number above 0')
    return int(text)


def filled(text: str) -> str:
    """An empty name is a shell variable that was never set, and must not pass for an option left out."""
    if not text:
        raise ArgumentTypeError("the name is empty")
    return text


def add_scenario_options(parser: ArgumentParser, kinds: tuple[str, ...] = TRACKING) -> None:
    parser.add_argument("-s", "--scenario", type=filled, help="a scenario file, or the name of a bundled one")
    group = parser.add_argument_group("components", "`dialog-topic plugins` lists their names")
    group.add_argument("--method", choices=["default", "paper"], help="`paper` is the published method, unchanged")
    for kind in kinds:
        group.add_argument(f"--{kind}", metavar="NAME", help=PURPOSES[kind])
    parser.set_defaults(kinds=kinds)


def chosen_components(args: Namespace) -> dict[str, str]:
    """The components named on the command line, by kind."""
    chosen = {kind: getattr(args, kind) or (args.method if kind in METHOD else None) for kind in args.kinds}
    return {kind: name for kind, name in chosen.items() if name}


def scenario_from(args: Namespace) -> Scenario:
    """The scenario of `-s`, or an empty one, with the command line's components in place of its own."""
    scenario = Scenario.load(args.scenario, getattr(args, "encoding", None)) if args.scenario else Scenario()
    return replace(scenario, **chosen_components(args))  # type: ignore[arg-type]
