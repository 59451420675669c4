"""`dialog-topic evaluate`"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import astuple

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive, scenario_from
from dialog_topic.cli.terminal import BOLD, busy, count, note, paint, print_table
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.evaluation.measures import Evaluation
from dialog_topic.evaluation.scoring import FOLDS, cross_validate, evaluate, needs_folds
from dialog_topic.reports.records import write_jsonl


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_model_options(parser)
    parser.add_argument("--folds", metavar="N", type=positive, help="cross-validate: train on the other dialogues too")
    parser.add_argument("--format", choices=["text", "json"], default="text", help="default: %(default)s")


def run(args: Namespace) -> None:
    if args.model and args.folds:
        raise DialogTopicError("--folds trains its own models; give it -s or nothing, not -m")
    dialogues, scenario = list(dialogues_from(args)), scenario_from(args)
    if not args.model and (args.folds or needs_folds(scenario, dialogues)):
        note("cross-validating: each dialogue is scored by a model that has not seen it")
        with busy("training a model for each fold"):
            result = cross_validate(scenario, dialogues, args.folds or FOLDS)
    else:
        result = evaluate(model_from(args, [dialogue for dialogue in dialogues if dialogue.written]), dialogues)
    if args.format == "json":
        write_jsonl([result.to_dict()], sys.stdout.buffer)
    else:
        _show(result)


def _show(result: Evaluation) -> None:
    size = f"{count(result.utterances, 'labelled utterance')} in {count(result.dialogues, 'dialogue')}"
    seen = f", {result.trained_on:,} of them seen in training" if result.trained_on else ""
    print(paint(size + seen, BOLD), end="\n\n")
    measures = [
        ("live accuracy", result.live, "right at the moment of the utterance"),
        ("final accuracy", result.final, "right once the path has settled"),
        ("calibration error", result.ece, "gap between confidence and accuracy"),
        ("Pk", result.pk, "misplaced boundaries; lower is better"),
        ("delay", result.delay, "utterances until a change is noticed"),
        ("missed changes", result.missed_changes, "share never noticed"),
    ]
    print_table(["measure", "value", ""], [row for row in measures if row[1] is not None])
    print()
    topics = [(topic, *astuple(score)) for topic, score in result.topics.items()]
    print_table(["topic", "precision", "recall", "F1", "utterances"], topics)
    if result.confusions:
        print()
        confusions = [(c.label, c.answer or "(no topic)", c.utterances) for c in result.confusions]
        print_table(["label", "mistaken for", "utterances"], confusions)
        print()
        worst = [(score.dialogue, score.live, score.utterances, score.source) for score in result.worst]
        print_table(["worst dialogues", "live", "utterances", "source"], worst)
