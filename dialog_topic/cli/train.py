"""`dialog-topic train`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.options import add_scenario_options, scenario_from
from dialog_topic.cli.terminal import count, note
from dialog_topic.tracking.model_file import check_target
from dialog_topic.tracking.training import train


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser, required=False)
    add_scenario_options(parser)
    parser.add_argument("-o", "--output", metavar="MODEL", type=Path, required=True, help="the model file to write")


def run(args: Namespace) -> None:
    check_target(args.output)
    model = train(scenario_from(args), dialogues_from(args))
    model.save(args.output)
    note(f"wrote {args.output}: {count(len(model.topics), 'topic')}")
