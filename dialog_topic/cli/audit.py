"""`dialog-topic audit`: dialogues against the script."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from dialog_topic.adherence.auditing import audit_each
from dialog_topic.adherence.call import Call
from dialog_topic.adherence.notes import notes
from dialog_topic.adherence.result import Audit
from dialog_topic.adherence.scoring import required
from dialog_topic.cli.audit_view import show
from dialog_topic.cli.inputs import add_input_options, dialogues_from
from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive
from dialog_topic.cli.terminal import note
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.files import replacing
from dialog_topic.reports.records import write_csv, write_jsonl


def arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    add_model_options(parser)
    parser.add_argument("--format", choices=["text", "jsonl", "csv"], default="text")
    parser.add_argument("--html", metavar="FILE", type=Path, help="also write a self-contained report")
    parser.add_argument("--fail-under", metavar="SCORE", type=_score, help="exit with 1 if any call scores less")
    parser.add_argument("--jobs", metavar="N", type=positive, default=1, help="how many processes to use")


def run(args: Namespace) -> int:
    if args.html:
        _check_report(args.html)
    model = model_from(args)
    if args.fail_under is not None and not required(model.scenario):
        raise DialogTopicError(
            f"{args.model or args.scenario}: no step is required, so --fail-under has nothing to test; "
            "mark steps `required: true` in the scenario"
        )

    tally = _Tally(keep=args.format == "text" or args.html is not None)
    calls = tally.count(audit_each(model, dialogues_from(args), args.jobs))
    if args.format == "text":
        show(Audit(model.scenario, list(calls)))
    else:
        if args.format == "csv":
            write_csv((call.row() for call in calls), sys.stdout.buffer)
        else:
            write_jsonl((call.record() for call in calls), sys.stdout.buffer)
        for message in notes(model.scenario, tally.unknown_speakers):
            note(message)
    if args.html:
        from dialog_topic.reports.audit_page import render

        with replacing(args.html) as file:
            file.write(render(Audit(model.scenario, tally.calls)).encode(errors="replace"))
        note(f"wrote {args.html}")
    if args.fail_under is not None and (failed := sum(score < args.fail_under for score in tally.scores)):
        sys.stdout.flush()
        note(f"failed: {failed} of {len(tally.scores)} under {args.fail_under:g}; the lowest is {min(tally.scores):g}")
        return 1
    return 0


class _Tally:
    """What is left of the calls once they have streamed by."""

    def __init__(self, keep: bool) -> None:
        self._keep = keep
        self.calls: list[Call] = []
        self.scores: list[float] = []
        self.unknown_speakers: set[str] = set()

    def count(self, calls: Iterable[Call]) -> Iterator[Call]:
        for call in calls:
            self.scores.append(call.score)
            self.unknown_speakers.update(call.unknown_speakers)
            if self._keep:
                self.calls.append(call)
            yield call
        if not self.scores:
            raise DialogTopicError("the input holds no dialogue; name transcripts to audit")


def _score(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f'"{text}" is not a score from 0 to 1, such as 0.9')


def _check_report(path: Path) -> None:
    """A report may replace an older one, but not the transcript that follows a bare `--html`."""
    if path.is_dir() or (path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm")):
        raise DialogTopicError(f"{path}: exists and is no HTML file; name the report, as in --html report.html")
    if not path.resolve().parent.is_dir():
        raise DialogTopicError(f"{path}: there is no folder {path.parent}; make it, or choose another")
