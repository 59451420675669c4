"""`replay` for a person to read."""

import re
import shutil
import sys
from collections.abc import Sequence
from itertools import groupby

from wcwidth import wrap

from dialog_topic.cli.terminal import BOLD, DIM, RED, TOPIC_COLOURS, YELLOW, count, harmless, pad, paint, width
from dialog_topic.reports.replay_records import Record
from dialog_topic.scenario.scenario import Scenario

UNSURE = 0.6  # a confidence below this stands out
SUMMARY_SEGMENTS = 12
WIDEST_NAME = 20  # columns; a longer name pushes its own line out, and not everyone's
NARROWEST_TEXT = 24  # columns; with less room beside the speakers, text goes under them

_STAMP = re.compile(r"(?:(\d{4}-\d\d-\d\d)T)?(\d+:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[-+][\d:]+)?")


class View:
    def __init__(self, scenario: Scenario) -> None:
        self._titles = {name: scenario.title(name) for name in scenario.topics}
        self._places = {name: place for place, name in enumerate(scenario.topics)}
        self._title_width = min(WIDEST_NAME, max(map(width, [*self._titles.values(), self._title(None)])))
        self._columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize

    def show_dialogue(self, records: Sequence[Record]) -> None:
        """Its segments, then a summary."""
        topics = self._show_segments(records)
        counts = [count(len(records), "utterance"), count(len(topics), "segment")]
        counts += [f"{revised} revised"] if (revised := sum(map(_is_revised, records))) else []
        counts += [f"{off} off script"] if (off := sum(record["off_script"] for record in records)) else []
        route = [self._title(topic) for topic in topics[:SUMMARY_SEGMENTS]] + ["…"] * (len(topics) > SUMMARY_SEGMENTS)
        print(f"\n{paint(', '.join(counts), BOLD)}")
        if len(route) > 1:
            self._show_pieces("", [paint(route[0]), *(paint(f"→ {title}") for title in route[1:])], gap=" ")
        if outstanding := records[-1].get("outstanding"):
            self._show_text(
                "", f"required but not covered: {', '.join(map(self._title, outstanding))}", styles=[YELLOW]
            )
        print()

    def show_doubt(self, record: Record) -> None:
        """An utterance worth labelling, between its neighbours."""
        title = paint(self._title(record["live"]), BOLD, self._colour(record["live"], 0))
        where = paint(f"({record['source']}, {record['dialogue']}, utterance {record['index']})", DIM)
        self._show_pieces(f"{record['rank']}. ", [title, paint(f"{record['confidence']:.0%} sure"), where])
        for said in record["before"]:
            self._show_text("    ", said, styles=[DIM])
        speaker = paint(f"{record['speaker']}: ") if record["speaker"] else ""
        self._show_said(f"  ▶ {speaker}", record | {"segment": None, "alerts": ()})
        for said in record["after"]:
            self._show_text("    ", said, styles=[DIM])
        print()

    def show_live(self, record: Record, echo: bool) -> None:
        """One line's answer, as soon as it is typed. Without `echo`, the line itself is just above on the screen."""
        title = paint(pad(self._title(record["live"]), self._title_width), BOLD, self._colour(record["live"], 0))
        margin = f"{'' if echo else '  → '}{title} {_confidence(record)}"
        if echo and record["speaker"]:
            margin += paint(f"{record['speaker']}  ", DIM)
        self._show_said(margin, record if echo else record | {"text": ""})

    def _show_segments(self, records: Sequence[Record]) -> list[str | None]:
        """Utterances under the headings of their segments. Returns those segments' topics."""
        day, times = _short_times([record["time"] or "" for record in records])
        about = ", ".join(filter(None, [records[0]["source"], day]))
        print(paint(records[0]["dialogue"], BOLD), paint(f"({about})", DIM))
        margins = iter(_margins(records, times))
        topics = []
        for number, group in groupby(records, key=lambda record: record["segment"]):
            part = list(group)
            topics.append(topic := part[0]["final"])
            keywords = [word for word in part[0].get("keywords", ())[:5] if word not in self._title(topic)]
            aside = ", ".join(keywords) or (topic if topic != self._title(topic) else None)
            heading = paint(f"■ {self._title(topic)}", BOLD, self._colour(topic, number))
            self._show_pieces("", [heading, paint(aside, DIM)] if aside else [heading])
            for record in part:
                self._show_said(next(margins), record)
        return topics

    def _show_said(self, margin: str, record: Record) -> None:
        live = self._title(record["live"]) if record["live"] else "no topic"
        remarks = [paint(f"(live: {live})", YELLOW)] if _is_revised(record) else []
        if len(heard := record.get("heard", ())) > 1:
            others = [self._title(topic) for topic in heard if topic != record["live"]]
            remarks.append(paint(f"(also: {', '.join(others)})", YELLOW))
        remarks += [paint("(off script)", YELLOW)] if record["off_script"] else []
        remarks += [paint(f"[{', '.join(record['why'])}]", DIM)] if record.get("why") else []
        if self._columns - width(margin) < NARROWEST_TEXT and record["text"]:
            print(margin.rstrip())
            margin = " " * 5
        self._show_text(margin, record["text"], remarks)
        for alert in record["alerts"]:
            self._show_text(" " * width(margin), f"! {alert}", styles=[RED])

    def _show_text(self, margin: str, text: str, remarks: Sequence[str] = (), styles: Sequence[str] = ()) -> None:
        """Text wrapped beside a margin, and the painted remarks after it."""
        text, room = harmless(text), max(self._columns - width(margin), NARROWEST_TEXT)
        *lines, last = (wrap(text, room) or [""]) if 2 * len(text) > room else [text]
        for line in lines:
            print(margin + paint(line, *styles))
            margin = " " * width(margin)
        self._show_pieces(margin, [paint(last, *styles), *remarks] if last else remarks)

    def _show_pieces(self, margin: str, pieces: Sequence[str], gap: str = "  ") -> None:
        """Painted pieces beside a margin, on as few lines as hold them unbroken."""
        line = margin + "".join(pieces[:1])
        for piece in pieces[1:]:
            if width(line + gap + piece) > self._columns:
                print(line)
                line = " " * width(margin) + piece
            else:
                line += gap + piece
        print(line.rstrip())

    def _title(self, topic: str | None) -> str:
        return self._titles.get(topic, topic) if topic else "(no topic)"

    def _colour(self, topic: str | None, otherwise: int) -> str:
        return TOPIC_COLOURS[self._places.get(topic, otherwise) % len(TOPIC_COLOURS)] if topic else DIM


def _margins(records: Sequence[Record], times: Sequence[str]) -> list[str]:
    """What stands left of each utterance, in columns: its number, confidence, time and speaker."""
    speakers = [harmless(record["speaker"] or "") for record in records]
    sizes = [min(WIDEST_NAME, max(map(width, set(column)))) for column in (times, speakers)]
    digits = max(4, len(str(records[-1]["index"])))
    return [
        paint(f"{record['index']:>{digits}} ", DIM)
        + _confidence(record)
        + paint("".join(f"{pad(cell, size)}  " for cell, size in zip(cells, sizes) if size), DIM)
        for record, *cells in zip(records, times, speakers)
    ]


def _short_times(stamps: Sequence[str]) -> tuple[str, list[str]]:
    """The day, if all the stamps share one, and each stamp to the second.

    >>> _short_times(["2025-01-12T15:04:05.250Z", ""]), _short_times(["2025-01-12T23:59", "2025-01-13T00:01"])
    (('2025-01-12', ['15:04:05Z', '']), ('', ['01-12 23:59', '01-13 00:01']))
    """
    parts = [found.groups("") if (found := _STAMP.fullmatch(stamp)) else ("", stamp, "") for stamp in stamps]
    days = {day for day, _, _ in parts if day}
    shared = min(days) if len(days) == 1 else ""
    return shared, [f"{'' if shared else day[5:]} {clock}{zone}".strip() for day, clock, zone in parts]


def _confidence(record: Record) -> str:
    sure = record["confidence"]
    if sure is None or record["live"] is None:
        return "" if sure is None else " " * 6
    return paint(f"{sure:4.0%}  ", YELLOW if sure < UNSURE else DIM)


def _is_revised(record: Record) -> bool:
    return None not in (record["segment"], record["confidence"]) and record["live"] != record["final"]
