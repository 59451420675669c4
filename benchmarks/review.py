"""How soon the review app shows the next question, and how long it retrains, beside `dialog-topic train`.

    python benchmarks/review.py CORPORA

The logs are 20,000 utterances of ja-travel without their labels, a tenth of them repeats.
Chromium answers a question every 0.3 s.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import httpx2
import psutil
from playwright.sync_api import sync_playwright

import dialog_topic as dt

UTTERANCES = 20_000
ANSWERS = 100
ROUNDS = 3
COMMAND = [sys.executable, "-m", "dialog_topic"]
FLAGS = ["--disable-sync", "--disable-gpu", "--disable-quic"]  # Playwright itself turns off background networking
# From a key going down to the end of the first frame that shows another question.
STOPWATCH = """() => {
  const shown = () => document.querySelector('#question .context')?.textContent;
  window.waits = [];
  addEventListener('keydown', async ({ timeStamp }) => {
    const before = shown();
    do await new Promise(requestAnimationFrame); while (!shown() || shown() === before);
    setTimeout(() => waits.push(performance.now() - timeStamp));
  }, true);
}"""


def write_logs(corpora, folder):
    lines, size = [], 0
    dialogues = dt.read([corpora / f"ja-travel.{split}.jsonl" for split in ("train", "test")])
    for n, dialogue in enumerate(dialogues * 2):
        said = [{"speaker": u.speaker, "text": u.text} for u in dialogue.utterances][: UTTERANCES - size]
        size += len(said)
        lines += [json.dumps({"id": f"call-{n}", "utterances": said})] * bool(said)
    (folder / "logs.jsonl").write_text("\n".join(lines))
    shutil.copyfile(corpora / "ja-travel.scenario.yaml", folder / "scenario.yaml")
    return size


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def retraining(ask, folder, app):
    """CPU seconds from an edit to the new model, and to the new suggestions and verdicts; and those of the command."""

    def spent():
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process(app.pid).children())

    topic, rounds = ask("topics")[0]["id"], []
    train = [*COMMAND, "train", "logs.jsonl", "-s", "scenario.yaml", "-o", "model.dtm"]
    for n in range(ROUNDS):
        while (status := ask("status"))["training"]:
            time.sleep(0.1)
        started, figures = spent(), []
        ask("edit", edit={"op": "add", "topic": topic, "field": "keywords", "items": [f"word{n}"]})
        for part in ("model", "study"):
            while ask("status")["versions"][part] == status["versions"][part]:
                time.sleep(0.1)
            figures.append(spent() - started)
        started = sum(os.times()[2:4])
        subprocess.run(train, cwd=folder, check=True, capture_output=True)
        rounds.append([*figures, sum(os.times()[2:4]) - started])
    return map(median, zip(*rounds))


def labelling(url, ask):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS).new_page()
        page.goto(f"{url}/#view=label")
        page.wait_for_selector(".keys")
        page.evaluate(STOPWATCH)
        busy = 0
        for _ in range(ANSWERS):
            busy += ask("status")["training"]
            page.keyboard.press("1")
            time.sleep(0.3)
        return page.evaluate("waits"), busy


def main(corpora):
    with tempfile.TemporaryDirectory() as name:
        print(f"{write_logs(corpora, folder := Path(name)):,} utterances")
        command = [*COMMAND, "review", "logs.jsonl", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as app:
            try:
                url = next(found[0] for line in app.stderr if (found := re.search(r"http://\S+", line)))
                client = httpx2.Client(base_url=url, timeout=None, trust_env=False)
                api = re.search(r'"api":"(.*?)"', client.get("/").text)[1]

                def ask(route, **body):
                    return client.post(f"{api}/{route}", json=body).raise_for_status().json()

                model, study, train = retraining(ask, folder, app)
                print(f"new model {model:.1f} s; new suggestions and verdicts {study:.1f} s; train {train:.1f} s")
                waits, busy = labelling(url, ask)
                print(f"{len(waits)} answers, {busy} during retraining; the next question took", end=" ")
                print(f"{median(waits):.0f} ms (95%: {quantiles(waits, n=20)[-1]:.0f}; longest: {max(waits):.0f})")
                for route, body in {"utterances": {"terms": ["予約"]}, "questions": {}, "audit": {}}.items():
                    print(f"{route}: {1000 * seconds(lambda route=route, body=body: ask(route, **body)):.0f} ms")
            finally:
                app.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
