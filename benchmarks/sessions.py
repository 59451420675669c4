"""What one conversation costs a bot that embeds the tracker: python benchmarks/sessions.py [CORPORA]

With a folder of corpora the model is ja-hotel's, else english-school's. Times are CPU time, the best of three.
"""

import json
import sys
import time
import timeit
import tracemalloc
from pathlib import Path

from workload import model_and_calls

SESSIONS, TURNS = 1000, 20


def converse(model, said):
    """The sessions take turns, each going through the utterances from a place of its own, with ids."""
    trackers = [model.tracker(id=f"s{n}") for n in range(SESSIONS)]
    for turn in range(TURNS):
        for n, tracker in enumerate(trackers):
            utterance = said[(n * 37 + turn) % len(said)]
            tracker.feed(utterance.text, utterance.speaker, id=turn)
    return trackers


def microseconds(work, count):
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=3)) / count * 1e6


def main(corpora):
    model, dialogues = model_and_calls(corpora)
    said = [utterance for dialogue in dialogues for utterance in dialogue.utterances]
    feeding = microseconds(lambda: converse(model, said), SESSIONS * TURNS)
    tracemalloc.start()
    trackers = converse(model, said)
    memory, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    snapshots = [json.dumps(tracker.snapshot()) for tracker in trackers]
    saving = microseconds(lambda: [json.dumps(tracker.snapshot()) for tracker in trackers], SESSIONS)
    resuming = microseconds(lambda: list(map(model.tracker, snapshots)), SESSIONS)
    sizes = f"{memory / SESSIONS / 1000:.1f} | {max(map(len, snapshots)) / 1000:.1f}"
    print("| topics | `feed`, µs | snapshot, µs | resume, µs | a tracker in memory, KB | largest snapshot, KB |")
    print("|---|---|---|---|---|---|")
    print(f"| {len(model.topics)} | {feeding:.0f} | {saving:.0f} | {resuming:.0f} | {sizes} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
