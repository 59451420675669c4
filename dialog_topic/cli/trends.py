"""`dialog-topic trends`: what dialogues are about, period by period, and what is new."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive
from dialog_topic.cli.outputs import add_output_options, check_report, output_from, settle_output, write_report
from dialog_topic.cli.terminal import note
from dialog_topic.cli.trends_view import show
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.reports.records import write_csv, write_jsonl
from dialog_topic.reports.trends_page import render
from dialog_topic.trending.periods import Unit
from dialog_topic.trending.timeline import observed, summarise


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_model_options(parser)
    parser.add_argument("--by", choices=get_args(Unit), default="week", help="default: week, from Monday")
    parser.add_argument("--timezone", metavar="NAME", help="such as Asia/Tokyo, for time stamps in UTC or another zone")
    add_output_options(parser)
    parser.add_argument("--html", metavar="FILE", type=Path, help="also write a self-contained page of charts")
    parser.add_argument("--unmasked", action="store_true", help="leave personal data in the page's dialogues")
    parser.add_argument("--jobs", metavar="N", type=positive, default=1, help="how many processes to use")


def run(args: Namespace) -> None:
    settle_output(args)
    if args.html:
        check_report(args.html)
    model = model_from(args)
    with observed(model, dialogues_from(args), args.by, args.jobs, args.timezone) as spool:
        if not (periods := list(summarise(model, spool, args.by))):
            raise DialogTopicError("the input holds no dialogue; name transcripts that have dates")
        if args.html:  # first, so that `| head` cannot cost the page
            write_report(render(model.scenario, periods, args.by, spool, args.unmasked), args.html)

    if args.format == "text":
        show(model.scenario, periods, args.by)
    else:
        with output_from(args) as file:
            if args.format == "csv":
                write_csv((period.row() for period in periods), file)
            else:
                write_jsonl((period.record() for period in periods), file)
    if len(periods) == 1:
        shorter = "" if args.by == "day" else ", or try --by day"
        note(f"every dialogue falls in one {args.by}, so nothing can rise or be new; add earlier logs{shorter}")
