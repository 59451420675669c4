"""How long the two pages take to write, to open in Chromium and to answer.

    python benchmarks/pages.py

The calls are those of the bundled english-school scenario, repeated, with twenty operators.
"""

import shutil
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import dialog_topic as dt
from dialog_topic.adherence.result import Audit
from dialog_topic.reports import audit_page, discovery_page
from dialog_topic.scenario.bundled import bundled

RUNS = 3
FLAGS = ["--disable-sync", "--disable-gpu", "--disable-quic"]  # Playwright itself turns off background networking
SEARCH = "const box = document.querySelector('input'); box.value = '料金'; box.dispatchEvent(new Event('input'))"
# Each is timed up to the end of the frames that it causes.
AUDIT_ACTIONS = {
    "sort": "document.querySelector('[data-column=id]').click()",
    "first search": SEARCH,
    "open a call": "document.querySelector('.band').click()",
}
DISCOVERY_ACTIONS = {"search": SEARCH}


def measure(browser, write, actions):
    """Medians of a page's megabytes and milliseconds. Chromium's are the CPU time of the page's own thread."""
    runs = []
    for _ in range(RUNS):
        started = time.process_time()
        html = write().encode()
        figures = [len(html) / 1e6, 1000 * (time.process_time() - started)]
        with tempfile.TemporaryDirectory() as folder, browser.new_page() as page:
            file = Path(folder, "page.html")
            file.write_bytes(html)
            session = page.context.new_cdp_session(page)
            session.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(file.as_uri())
            spent = 0
            for action in ["", *actions.values()]:
                page.evaluate(
                    f"async () => {{ {action}; for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }}"
                )
                metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
                figures.append(1000 * (metrics["TaskDuration"] - spent))
                spent = metrics["TaskDuration"]
        runs.append(figures)
    size, *times = map(median, zip(*runs))
    return [f"{size:.1f} MB", *(f"{each:,.0f} ms" for each in times)]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def header(*cells):
    print()
    row(*cells)
    row(*["---:"] * len(cells))


def main():
    dialogues = dt.read(bundled()["english-school"] / "corpus.txt")
    audit = dt.audit(dt.train(dt.Scenario.load("english-school")), dialogues)
    everything = [dialogue for folder in bundled().values() for dialogue in dt.read(folder / "corpus.txt")]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        header("calls", "utterances", "file", "write", "open", *AUDIT_ACTIONS)
        for size in (50, 500, 5000):
            calls = [
                replace(call, dialogue=replace(call.dialogue, id=f"call-{n}"), operator=f"operator {n % 20}")
                for n, call in enumerate(islice(cycle(audit.calls), size))
            ]
            figures = measure(
                browser, lambda calls=calls: audit_page.render(Audit(audit.scenario, calls)), AUDIT_ACTIONS
            )
            row(f"{size:,}", f"{sum(len(call.dialogue.utterances) for call in calls):,}", *figures)
        header("topics", "file", "write", "open", *DISCOVERY_ACTIONS)
        for size in (20, 200):
            found = dt.discover(everything, topics=size)
            row(
                len(found.topics),
                *measure(browser, lambda found=found: discovery_page.render(found), DISCOVERY_ACTIONS),
            )


if __name__ == "__main__":
    main()
