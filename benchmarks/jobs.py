"""What `--jobs 2` gains, on a machine with two idle cores: python benchmarks/jobs.py [CORPORA]

With a folder of corpora the archive repeats ja-hotel, else english-school. Times are whole commands, by the clock.
"At most" is the gain that the CPU times allow: that of two cores that are never idle.
"""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from workload import as_installed, model_and_calls

SIZES = (15_000, 150_000)  # utterances
ROUNDS = 2


def write_archive(dialogues, size, path):
    with path.open("w", encoding="utf-8") as file:
        for number, dialogue in enumerate(cycle(dialogues)):
            utterances = [{"speaker": u.speaker, "text": u.text} for u in dialogue.utterances]
            print(json.dumps({"id": number, "utterances": utterances}, ensure_ascii=False), file=file)
            if (size := size - len(utterances)) <= 0:
                return


def run(command, jobs, folder):
    """Seconds, CPU seconds with the workers', and a hash of the output."""
    options = [folder / "calls.jsonl", "-m", folder / "model.dtm", "--format", "jsonl", "--jobs", str(jobs)]
    with tempfile.TemporaryFile() as output:
        started, cpu = time.perf_counter(), sum(os.times()[2:4])
        line = [sys.executable, "-m", "dialog_topic", command, *options]
        done = subprocess.run(line, stdout=output, stderr=subprocess.PIPE, text=True, env=as_installed(folder))
        if done.returncode:
            sys.exit(done.stderr)
        seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - cpu
        output.seek(0)
        return seconds, cpu, hashlib.file_digest(output, "sha256").digest()


def main(corpora, folder):
    model, dialogues = model_and_calls(corpora)
    model.save(folder / "model.dtm")
    print("| command | utterances | `--jobs 1`, s (CPU) | `--jobs 2`, s (CPU) | times faster | at most | same output |")
    print("|---|---|---|---|---|---|---|")
    for size in SIZES:
        write_archive(dialogues, size, folder / "calls.jsonl")
        for command in ("replay", "audit"):
            runs = [run(command, jobs, folder) for _ in range(ROUNDS) for jobs in (1, 2)]
            one, two, same = min(runs[::2]), min(runs[1::2]), len({digest for _, _, digest in runs}) == 1
            times = " | ".join(f"{seconds:.1f} ({cpu:.1f})" for seconds, cpu, _ in (one, two))
            gains = f"{one[0] / two[0]:.2f} | {one[1] / (two[1] / 2):.2f}"
            print(f"| `{command}` | {size:,} | {times} | {gains} | {'yes' if same else 'NO'} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]) if sys.argv[1:] else None, Path(scratch))
