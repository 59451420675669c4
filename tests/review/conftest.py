"""`dialog-topic review` as a real process on loopback. The scenario and the calls are model-written."""

import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx2
import pytest
from playwright.sync_api import expect

import dialog_topic as dt
from dialog_topic.transcripts.decisions import Decisions

expect.set_options(timeout=60_000)

SCENARIO = """\
# Our script
speakers: {agent: [佐藤]}
topics:
  greeting:  # always first
    title: 挨拶
    examples: [お電話ありがとうございます, ひかりジムでございます, もしもし、お電話代わりました]
    next: [offer]
  offer:
    title: コース
    examples: [プールとサウナが使えるコースです, ヨガのコースもございます, プールのあるコースはありますか]
    keywords: [プール, ヨガ]
    next: [fees]
  # Checked by the legal team
  fees:
    title: 料金
    examples: [料金は月額八千円です, 入会金は三千円です, 料金はいくらですか]
    required: true
  closing:
    title: 終話
    examples: [それでは失礼いたします, ではこれで失礼します, ごめんください]
    requires: [fees]
"""
COURSES = ["プール", "ヨガ", "サウナ", "ダンス", "テニス", "ボクシング"]


def call(n):
    """Every fourth lacks the fees."""
    course = COURSES[n % len(COURSES)]
    fees = [f"お客様: {course}の料金は月額いくらですか", f"佐藤: 料金は月額{n + 3}千円、入会金は三千円です"]
    return [
        "佐藤: お電話ありがとうございます、ひかりジムの佐藤でございます",
        f"お客様: 山田と申します。電話は090-1234-56{n:02}です",
        f"お客様: {course}のコースはありますか",
        f"佐藤: {course}が週に{n + 1}回使えるコースがございます",
        *(fees if n % 4 else []),
        "佐藤: それではこれで失礼いたします",
    ]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "logs").mkdir()
    for n in range(24):
        (tmp_path / "logs" / f"call{n}.txt").write_text("\n".join(call(n)) + "\n", "utf-8")
    (tmp_path / "gym.yaml").write_text(SCENARIO, "utf-8")
    return tmp_path


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


@pytest.fixture(name="until")
def until_fixture():
    return until


class App:
    def __init__(self, process, folder, log, file):
        self.process, self.folder, self.file = process, folder, folder / file
        found = until(lambda: re.search(r"open (http\S+)|error.*", log.read_text("utf-8")))
        assert found[1], found[0]
        self.url, self.client = found[1], httpx2.Client(base_url=found[1], timeout=120, trust_env=False)
        self.api = re.search(r'"api":"(.*?)"', self.client.get("/").text)[1]

    def post(self, route, **body):
        return self.client.post(f"{self.api}/{route}", json=body)

    def ask(self, route, **body):
        return self.post(route, **body).raise_for_status().json()

    def trained(self):
        until(lambda: not self.ask("status")["training"])
        return self

    @property
    def topics(self):
        return dt.Scenario.load(self.file).topics

    @property
    def decisions(self):
        return Decisions.of(dt.Scenario.load(self.file)).all


@pytest.fixture
def review(folder):
    def start(*options, file="gym.yaml", port=0):
        log = folder / f".{os.urandom(4).hex()}"
        named = ["-s", file] if file else []
        command = [sys.executable, "-m", "dialog_topic", "review", "logs", *named, "--port", str(port), *options]
        with log.open("w") as stream:
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stdout=stream, stderr=stream))
        stack.callback(process.kill)
        app = App(process, folder, log, file or "scenario.yaml")
        stack.callback(app.client.close)
        return app

    with ExitStack() as stack:
        yield start


@pytest.fixture
def tab(browser):
    """Opens the app. The test fails if a script does, or if the page asks anyone else for anything."""
    faults, contexts = [], []

    def open_tab(app, address="", locale="en-GB", width=1366):
        contexts.append(browser.new_context(locale=locale, viewport={"width": width, "height": 768}))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(app.url) or faults.append(request.url))
        page.goto(f"{app.url}/#{address}")
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
