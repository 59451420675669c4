"""`dialog-topic discover`: raw transcripts to a draft scenario."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.options import DISCOVERY, add_scenario_options, filled, positive, scenario_from
from dialog_topic.cli.terminal import count, note, print_table
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.discovery.drafting import EXTRACTORS, discover
from dialog_topic.discovery.result import Discovery
from dialog_topic.files.writing import check_writable, replacing
from dialog_topic.reports.records import write_jsonl

INPUTS_QUOTED = 3


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("-o", "--output", metavar="SCENARIO", type=Path, required=True, help="where the draft goes")
    parser.add_argument("--by", choices=EXTRACTORS, default="subjects", help="`steps` drafts a call script, in order")
    parser.add_argument("--topics", metavar="N", type=positive, help="how many to find; by default the data decides")
    parser.add_argument("--assignments", metavar="FILE", type=Path, help="write each utterance's topic, as JSON Lines")
    parser.add_argument("--html", metavar="FILE", type=Path, help="write an overview of the topics, to read and share")
    parser.add_argument("--writer", metavar="NAME[:OPTION]", type=filled, help="a language model to title the topics")
    parser.add_argument("--unmasked", action="store_true", help="show personal data on that page")
    parser.add_argument("--force", action="store_true", help="overwrite files that exist")
    add_scenario_options(parser, DISCOVERY)
    parser.set_defaults(edits_scenario=True)


def run(args: Namespace) -> None:
    for path in filter(None, [args.output, args.assignments, args.html]):
        check_writable(path)
        if path.is_file() and not args.force:
            raise DialogTopicError(f"{path}: already exists; choose another name, or overwrite it with --force")
    scenario, dialogues = scenario_from(args), list(dialogues_from(args))

    discovery = discover(dialogues, scenario, topics=args.topics, by=args.by, writer=args.writer)
    discovery.save(args.output, args.encoding)
    if args.assignments:
        with replacing(args.assignments) as file:
            write_jsonl(discovery.records(), file)
    if args.html:
        from dialog_topic.reports.discovery_page import render

        with replacing(args.html) as file:
            file.write(render(discovery, unmasked=args.unmasked).encode(errors="replace"))
    _summarise(discovery, args)
    if args.topics and not scenario.topics and len(discovery.topics) < args.topics:
        note(f"the dialogues support only {len(discovery.topics)} of the {args.topics} topics asked for")


def _summarise(discovery: Discovery, args: Namespace) -> None:
    refreshed = not all(finding.new for finding in discovery.topics.values())
    rows = [
        (
            name,
            found.size,
            "" if found.coherence is None else f"{found.coherence:.2f}",
            ", ".join(filter(None, ["new" * (found.new and refreshed), "required" * topic.required, found.weak])),
            ", ".join(topic.keywords[:5]),
        )
        for (name, topic), found in zip(discovery.scenario.topics.items(), discovery.topics.values())
    ]
    print_table(["topic", "utterances", "coherence", "", "keywords"], rows)
    new = sum(finding.new for finding in discovery.topics.values())
    note(f"wrote {args.output} with {count(new, 'new topic')}")
    if args.html:
        note(f"wrote {args.html}")
    if any(found.weak for found in discovery.topics.values()):
        note("check the marked topics: mixed ones hold several subjects, and unstable ones may be chance")
    if discovery.scripted and args.by == "subjects" and not refreshed:
        note("these dialogues seem to follow a script; `--by steps` drafts its steps, in order")
    logs = shlex.join(args.inputs) if len(args.inputs) <= INPUTS_QUOTED else "INPUT..."
    note(f"next: dialog-topic train {logs} -s {shlex.quote(str(args.output))} -o calls.dtm")
