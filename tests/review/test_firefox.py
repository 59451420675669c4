"""The app and the report in Debian's Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

import dialog_topic as dt
from dialog_topic.cli import main

ENTER = "\ue007"
PREFERENCES = {"network.dns.disabled": True, "intl.accept_languages": "ja"}  # so it reaches nothing but loopback


class Firefox:
    def __init__(self, socket, until):
        self.socket, self.until, self.faults = socket, until, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(120)))["type"] == "event":
            if answer["params"]["type"] == "javascript":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def value(self, expression):
        target = {"context": self.context}
        return self.send("script.evaluate", expression=expression, target=target, awaitPromise=False).get("result", {})

    def find(self, selector, text="", then=""):
        """Waits for an element that holds the text, and runs a script on that `node`."""
        found = f"[...document.querySelectorAll({selector!r})].find((node) => node.textContent.includes({text!r}))"
        self.until(lambda: self.value(f"((node) => {{ if (node) {{ {then} }} return node }})({found})").get("sharedId"))

    def click(self, selector, text=""):
        """In the same script that finds it, since the page may be drawn again before a pointer could get there."""
        self.find(selector, text, "node.focus(); node.click();")

    def type(self, text):
        self.act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def act(self, kind, actions):
        self.send(
            "input.performActions", context=self.context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )


@pytest.fixture
def firefox(tmp_path, until):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox on PATH")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command, log = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"], profile / "log"
    with log.open("w") as stream, subprocess.Popen(command, stdout=stream, stderr=stream) as process:
        try:
            url = until(lambda: re.search(r"ws://\S+", log.read_text()))[0]
            with connect(f"{url}/session", proxy=None, max_size=None) as socket:
                yield (browser := Firefox(socket, until))
                assert not browser.faults
        finally:
            process.terminate()


def test_every_view_works_and_so_does_the_report(firefox, review, folder, until):
    app = review()
    firefox.open(app.url)
    firefox.find("#flow .box title")
    firefox.click(".list a", "コース")
    firefox.click("#keywords + form input")
    firefox.type(f"サウナ{ENTER}")
    firefox.find("#keywords", "サウナ")
    firefox.click("#topic button", "統合")
    firefox.type(f"挨拶{ENTER}")
    firefox.click("dialog button", "続ける")
    firefox.find(".list [aria-current]", "挨拶")

    firefox.click("#views a", "ラベル付け")
    firefox.find(".keys")
    firefox.type("10su")
    until(lambda: [d.kind for d in app.decisions if d.index is not None] == ["label", "label"])

    firefox.click("#views a", "会話で試す")
    firefox.find("#try .empty", "下の欄")
    firefox.click("#try input")
    firefox.type(f"料金はいくらですか{ENTER}")
    firefox.find(".turn b", "料金")

    firefox.find("#progress", "学習済み")  # or new verdicts might be drawn between finding a button and pressing it
    firefox.click("#views a", "通話")
    firefox.click("#rows a", "call4")
    firefox.click("#checks li.missed .link")
    firefox.click("dialog.ask [type=text]")
    firefox.type(f"メールで案内済み{ENTER}")
    firefox.find("#checks li.covered", "メールで案内済み")
    firefox.click("#call button", "閉じる")
    firefox.click("header button", "モデルを保存")
    firefox.find("#toast", "モデルを保存しました")
    assert dt.load(folder / "gym.dtm").scenario.topics["greeting"].keywords == ("プール", "ヨガ", "サウナ")

    report = folder / "report.html"
    assert main(["audit", str(folder / "logs"), "-m", str(folder / "gym.dtm"), "--html", str(report)]) == 0
    firefox.open(f"{report.as_uri()}#show=overruled")
    firefox.click("#rows a", "call4")
    firefox.find("#call", "メールで案内済み")
    firefox.value("history.back()")
    firefox.find("#call:not([open])")
    firefox.click("#language")
    firefox.find("#count", "1 (of 24 in all)")
