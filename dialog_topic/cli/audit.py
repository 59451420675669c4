"""`dialog-topic audit`: dialogues against the script."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dialog_topic.adherence.auditing import judged
from dialog_topic.adherence.call import Call
from dialog_topic.adherence.notes import notes
from dialog_topic.adherence.result import Audit
from dialog_topic.adherence.scoring import required
from dialog_topic.cli.audit_view import show
from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive
from dialog_topic.cli.outputs import add_output_options, check_report, output_from, settle_output, write_report
from dialog_topic.cli.terminal import count, note
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.progress import progress
from dialog_topic.language.names import Spellings
from dialog_topic.parallel import map_dialogues
from dialog_topic.reports.records import Record, write_csv, write_jsonl
from dialog_topic.scenario.bundled import find_scenario
from dialog_topic.tracking.model import Model
from dialog_topic.transcripts.decisions import SUFFIX, Decisions, file_beside


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_model_options(parser)
    add_output_options(parser, "json")
    parser.add_argument("--html", metavar="FILE", type=Path, help="also write a self-contained report")
    parser.add_argument("--decisions", metavar="FILE", type=Path, help="from `review`; default: those beside -s or -m")
    parser.add_argument("--fail-under", metavar="SCORE", type=_score, help="exit with 1 if any call scores less")
    parser.add_argument("--unmasked", action="store_true", help="quote personal data as it was said")
    parser.add_argument("--jobs", metavar="N", type=positive, default=1, help="how many processes to use")


def run(args: Namespace) -> int:
    settle_output(args)
    if args.html:
        check_report(args.html)
    model = model_from(args)
    if args.fail_under is not None and not required(model.scenario):
        raise DialogTopicError(
            f"{args.model or args.scenario}: no step is required, so --fail-under has nothing to test; "
            "mark steps `required: true` in the scenario"
        )

    keep = args.format in ("text", "json") or args.html is not None
    tally, work = _Tally(), partial(_audit, format=args.format, keep=keep, unmasked=args.unmasked)
    outcomes = progress(map_dialogues(work, (model, _decisions(args)), dialogues_from(args), args.jobs), "auditing")
    records: Iterable[Record] = tally.count(outcomes)
    if keep:
        records = list(records)
    audit = Audit(model.scenario, tally.calls, tally.set_aside)
    if args.html:  # first, so that `| head` cannot cost the report
        from dialog_topic.reports.audit_page import render

        write_report(render(audit), args.html)
    if args.format == "text":
        show(audit)
    else:
        with output_from(args) as file:
            (write_csv if args.format == "csv" else write_jsonl)(
                [audit.to_dict()] if args.format == "json" else records, file
            )
        for message in notes(model.scenario, tally.unknown_speakers, len(tally.scores), tally.uncharted):
            note(message)
    if tally.set_aside:
        note(f"left out {count(tally.set_aside, 'call')} that a supervisor set aside")
    if args.fail_under is not None and (failed := sum(score < args.fail_under for score in tally.scores)):
        sys.stdout.flush()
        note(f"failed: {failed} of {len(tally.scores)} under {args.fail_under:g}; the lowest is {min(tally.scores):g}")
        return 1
    return 0


class _Outcome(NamedTuple):
    """No more of a call than is needed, since a worker has to send it back."""

    score: float
    unknown_speakers: tuple[str, ...]
    uncharted: bool
    record: Record
    call: Call | None


def _decisions(args: Namespace) -> Decisions:
    """A model knows no folder, so it goes by the decisions of its own name, or else by the only ones beside it."""
    if args.decisions:
        return Decisions.load(args.decisions)
    own = file_beside(args.model or find_scenario(args.scenario))
    found = [own] if own.is_file() else sorted(own.parent.glob(f"*{SUFFIX}")) if args.model else []
    if found[1:]:
        raise DialogTopicError(f"{own.parent}: holds the decisions of several scenarios; name one with --decisions")
    for path in found:
        note(f"following the decisions in {path}")
        return Decisions.load(path)
    return Decisions()


def _audit(
    judges: tuple[Model, Decisions], dialogue: Dialogue, format: str, keep: bool, unmasked: bool
) -> _Outcome | None:
    if not (call := judged(judges, dialogue, unmasked)):
        return None
    record = {} if format in ("text", "json") else call.row() if format == "csv" else call.record()
    return _Outcome(call.score, call.unknown_speakers, bool(call.uncharted), record, call if keep else None)


class _Tally:
    """What is left of the calls once they have streamed by."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.scores: list[float] = []
        self.unknown_speakers: set[str] = set()
        self.uncharted = self.set_aside = 0

    def count(self, outcomes: Iterable[_Outcome | None]) -> Iterator[Record]:
        spelt = Spellings()
        for outcome in outcomes:
            if outcome is None:
                self.set_aside += 1
                continue
            score, unknown_speakers, uncharted, record, call = outcome
            self.scores.append(score)
            self.unknown_speakers.update(unknown_speakers)
            self.uncharted += uncharted
            if call:
                self.calls.append(call)
            yield {**record, "operator": spelt(record.get("operator"))}
        if not (self.scores or self.set_aside):
            raise DialogTopicError("the input holds no dialogue; name transcripts to audit")


def _score(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f'"{text}" is not a score from 0 to 1, such as 0.9')
