"""`dialog-topic train`"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.options import add_scenario_options, scenario_from
from dialog_topic.cli.terminal import count, note
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.model_file import check_target
from dialog_topic.training.train import train
from dialog_topic.transcripts.corrections import untouched_tables

FEW_EXAMPLES = 5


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
    if not (dialogues or scenario.dialogues):
        _advise(args, model.scenario)
    note(f"wrote {args.output}: {count(len(model.topics), 'topic')}")


def _advise(args: Namespace, scenario: Scenario) -> None:
    """A model of examples alone knows only their words."""
    note("the model knows only the words of the scenario. What would help most next:")
    if thin := [name for name, topic in scenario.topics.items() if len(topic.examples) < FEW_EXAMPLES]:
        note(f"  - {FEW_EXAMPLES} or more examples for {', '.join(thin[:5])}{', …' if thin[5:] else ''}")
    named = shlex.quote(args.scenario)
    note(f"  - dialogues written by a language model: dialog-topic generate -s {named}")
    note(f"  - real logs, even without labels: dialog-topic train LOGS -s {named} -o {shlex.quote(str(args.output))}")
    if not scenario.encoder:
        note("  - an encoder, for paraphrases: plugins/ginza in Japanese, plugins/embeddings in English")
