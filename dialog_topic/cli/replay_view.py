"""`replay` for a person to read."""

import shutil
import sys
from collections.abc import Sequence
from itertools import groupby

from wcwidth import wrap

from dialog_topic.cli.terminal import BOLD, DIM, RED, TOPIC_COLOURS, YELLOW, harmless, pad, paint, width
from dialog_topic.core.scenario import Scenario
from dialog_topic.reports.replay_records import Record

UNSURE = 0.6  # a confidence below this stands out
SUMMARY_SEGMENTS = 12


class View:
    def __init__(self, scenario: Scenario) -> None:
        self._titles = {name: scenario.title(name) for name in scenario.topics}
        self._places = {name: place for place, name in enumerate(scenario.topics)}

    def show_dialogue(self, records: Sequence[Record]) -> None:
        """Its segments, then a summary."""
        segments = self.show_segments(records)
        revised = sum(record["confidence"] is not None and record["live"] != record["final"] for record in records)
        counts = [_count(len(records), "utterance"), _count(len(segments), "segment")]
        counts += [f"{revised} revised"] if revised else []
        counts += [f"{off} off script"] if (off := sum(record["off_script"] for record in records)) else []
        route = [self._title(topic) for topic in segments[:SUMMARY_SEGMENTS]] + ["…"] * bool(
            segments[SUMMARY_SEGMENTS:]
        )
        print(f"\n{paint(', '.join(counts), BOLD)}: {paint(' → '.join(route))}")
        if outstanding := records[-1].get("outstanding"):
            print(paint(f"required but not seen: {', '.join(map(self._title, outstanding))}", YELLOW))
        print()

    def show_segments(self, records: Sequence[Record]) -> list[str | None]:
        """Utterances under the headings of their segments. Returns those segments' topics."""
        print(paint(records[0]["dialogue"], BOLD), paint(f"({records[0]['source']})", DIM))
        columns = {key: max(width(record[key] or "") for record in records) for key in ("time", "speaker")}
        topics = []
        for number, group in groupby(records, key=lambda record: record["segment"]):
            part = list(group)
            topics.append(topic := part[0]["final"])
            colour = TOPIC_COLOURS[self._places.get(topic, number) % len(TOPIC_COLOURS)]
            aside = ", ".join(part[0].get("keywords", ())[:5]) or (topic if topic != self._title(topic) else None)
            print(paint(f"■ {self._title(topic)}", BOLD, colour) + (f"  {paint(aside, DIM)}" if aside else ""))
            for record in part:
                self._show_utterance(record, columns)
        return topics

    def show_live(self, record: Record) -> None:
        """One line's answer, as soon as it is typed."""
        colour = TOPIC_COLOURS[self._places.get(record["live"], 0) % len(TOPIC_COLOURS)]
        title = pad(self._title(record["live"]), max(map(width, self._titles.values())))
        said = f"{record['speaker']}: {record['text']}" if record["speaker"] else record["text"]
        print(f"{paint(title, BOLD, colour)} {_confidence(record)} {paint(said)}{self._remarks(record)}")
        _show_alerts(record, 2)

    def _show_utterance(self, record: Record, columns: dict[str, int]) -> None:
        who = "".join(f"{pad(harmless(record[key] or ''), size)}  " for key, size in columns.items() if size)
        number = f"{record['index']:>4} "
        indent = len(number) + (6 if record["confidence"] is not None else 0) + width(who)
        room = shutil.get_terminal_size().columns - indent
        text = harmless(record["text"])
        lines = wrap(text, room) if sys.stdout.isatty() and 20 < room < width(text) else [text]
        print(paint(number, DIM) + _confidence(record) + paint(who, DIM), end="")
        print(f"\n{' ' * indent}".join(lines) + self._remarks(record))
        _show_alerts(record, indent)

    def _remarks(self, record: Record) -> str:
        remarks = []
        if record["segment"] is not None and record["confidence"] is not None and record["live"] != record["final"]:
            remarks.append(paint(f"(live: {self._title(record['live'])})", YELLOW))
        if record["off_script"]:
            remarks.append(paint("(off script)", YELLOW))
        if record.get("why"):
            remarks.append(paint(f"[{', '.join(record['why'])}]", DIM))
        return "".join(f"  {remark}" for remark in remarks)

    def _title(self, topic: str | None) -> str:
        return self._titles.get(topic, topic) if topic else "(no topic)"


def _confidence(record: Record) -> str:
    sure = record["confidence"]
    return "" if sure is None else paint(f"{sure:4.0%}  ", YELLOW if sure < UNSURE else DIM)


def _show_alerts(record: Record, indent: int) -> None:
    for alert in record["alerts"]:
        print(" " * indent + paint(f"! {alert}", RED))


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
