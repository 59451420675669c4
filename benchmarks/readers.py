"""How long reading takes in each format, beside tracking the same utterances: python benchmarks/readers.py"""

import csv
import json
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import openpyxl

import dialog_topic as dt

SCENARIO = Path(__file__).parent.parent / "scenarios/english-school"
SIZES = (5_000, 50_000)
DIALOGUE = 20  # utterances, in the formats that hold several dialogues


def clock(n):
    return f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}"


def in_dialogues(items):
    return [items[start : start + DIALOGUE] for start in range(0, len(items), DIALOGUE)]


def write_formats(utterances, folder):
    """The same utterances in every format, by its name."""
    said = [(n, u.speaker, u.text) for n, u in enumerate(utterances)]
    role = {speaker: "user" if speaker == "お客様" else "assistant" for _, speaker, _ in said}
    texts = {
        "text.txt": "\n---\n".join("\n".join(part) for part in in_dialogues([f"{s}: {t}" for _, s, t in said])),
        "text with times.txt": "\n".join(f"[{clock(n)}] {s}: {t}" for n, s, t in said),
        "JSON Lines.jsonl": "\n".join(
            json.dumps({"utterances": part}) for part in in_dialogues([{"speaker": s, "text": t} for _, s, t in said])
        ),
        "chat messages.jsonl": "\n".join(
            json.dumps({"messages": part})
            for part in in_dialogues([{"role": role[s], "content": t} for _, s, t in said])
        ),
        "LINE.txt": "2025/01/12(日)\n" + "\n".join(f"{clock(n)[3:]}\t{s}\t{t}" for n, s, t in said),
        "WebVTT.vtt": "WEBVTT\n\n"
        + "\n".join(f"{clock(n)}.000 --> {clock(n)}.900\n<v {s}>{t}</v>\n" for n, s, t in said),
        "SRT.srt": "\n".join(f"{n + 1}\n{clock(n)},000 --> {clock(n)},900\n{s}: {t}\n" for n, s, t in said),
        "Whisper.json": json.dumps({"segments": [{"start": n, "speaker": s, "text": t} for n, s, t in said]}),
        "Amazon.json": json.dumps(
            {"Transcript": [{"BeginOffsetMillis": n, "ParticipantRole": role[s], "Content": t} for n, s, t in said]}
        ),
        "Rasa.json": json.dumps({"events": [{"event": "user", "timestamp": 1.7e9 + n, "text": t} for n, _, t in said]}),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    rows = [("通話ID", "時刻", "話者", "発話"), *((n // DIALOGUE, clock(n), s, t) for n, s, t in said)]
    with (folder / "CSV in CP932.csv").open("w", encoding="cp932", errors="replace", newline="") as file:
        csv.writer(file).writerows(rows)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / "xlsx.xlsx")
    return {path.stem: path for path in sorted(folder.iterdir(), key=lambda path: path.name.lower())}


def microseconds(work, argument, count):
    """CPU time an utterance, the best of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work(argument)
        times.append(time.process_time() - start)
    return min(times) / count * 1e6


def main():
    model = dt.train(dt.Scenario.load(SCENARIO / "scenario.yaml"))
    pool = [utterance for dialogue in dt.read(SCENARIO / "corpus.txt") for utterance in dialogue.utterances]

    def track(utterances):
        for part in in_dialogues(utterances):
            tracker = model.tracker()
            for utterance in part:
                tracker.feed(utterance.text, speaker=utterance.speaker)
            tracker.finish()

    tracking = microseconds(track, pool, len(pool))
    costs = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            for name, path in write_formats(list(islice(cycle(pool), size)), Path(folder)).items():
                assert sum(len(dialogue.utterances) for dialogue in dt.stream(path)) == size, name
                costs.setdefault(name, []).append(microseconds(dt.read, path, size))
    print(f"Tracking takes {tracking:.0f} µs an utterance.\n")
    print("| format |", *(f"µs an utterance, of {size:,} |" for size in SIZES), "share of tracking |")
    print("|---|", "--:|" * (len(SIZES) + 1), sep="")
    for name, each in costs.items():
        print(f"| {name} |", *(f"{cost:.1f} |" for cost in each), f"{each[-1] / tracking:.0%} |")


if __name__ == "__main__":
    main()
