"""The model that a command works with: loaded from `-m`, or trained on the spot from `-s`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from dialog_topic.cli.options import add_scenario_options, chosen_components, filled, scenario_from
from dialog_topic.cli.terminal import busy
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.tracking.model import Model, load
from dialog_topic.training.train import train


def add_model_options(parser: ArgumentParser) -> None:
    parser.add_argument("-m", "--model", type=filled, help="a model file made by `train`")
    add_scenario_options(parser)


def model_from(args: Namespace, dialogues: Sequence[Dialogue] = ()) -> Model:
    """One that is trained on the spot also learns from `dialogues`."""
    if args.model and (args.scenario or chosen_components(args)):
        raise DialogTopicError("a model has its own scenario and components; give -m alone, or -s to train afresh")
    if not (args.model or args.scenario):
        raise DialogTopicError("give a model with -m, or a scenario with -s")
    if args.model:
        return load(args.model)
    with busy(f"learning from {args.scenario}"):
        return train(scenario_from(args), dialogues)
