"""`dialog-topic train`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.options import add_scenario_options, scenario_from
from dialog_topic.cli.terminal import count, note
from dialog_topic.tracking.model_file import check_target
from dialog_topic.training.train import train
from dialog_topic.transcripts.corrections import untouched_tables


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser, required=False)
    add_scenario_options(parser)
    parser.add_argument("-o", "--output", metavar="MODEL", type=Path, required=True, help="the model file to write")


def run(args: Namespace) -> None:
    check_target(args.output)
    scenario, dialogues = scenario_from(args), list(dialogues_from(args))
    for source in untouched_tables(dialogues):
        note(f"{source}: no row has a label, so it corrects nothing; fill in its `label` column, and save it")
    model = train(scenario, dialogues)
    model.save(args.output)
    note(f"wrote {args.output}: {count(len(model.topics), 'topic')}")
