"""A folder of small files to run commands in. The sentences are model-written and model-labelled."""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

import dialog_topic as dt
from dialog_topic.cli import main

SCENARIO = """
speakers: {agent: [佐藤]}
topics:
  greeting:
    title: 挨拶
    examples: [お電話ありがとうございます, もしもし、ひかりジムです]
  fees:
    title: 料金
    examples: [料金は月額八千円です, 入会金はいくらですか]
    required: true
  booking:
    examples: [土曜日に見学を予約します, 日曜日の予約をお願いします]
"""
CALL = """
[topic: greeting]
佐藤: お電話ありがとうございます、ひかりジムです
[topic: fees]
お客様: 月額の料金はいくらですか
佐藤: 入会金は三千円です
[topic: booking]
お客様: 日曜日に見学を予約します
"""


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    (folder / "gym.yaml").write_text(SCENARIO, encoding="utf-8")
    (folder / "call.txt").write_text(CALL, encoding="utf-8")
    dt.train(dt.Scenario.load(folder / "gym.yaml")).save(folder / "gym.dtm")
    return folder


@pytest.fixture(autouse=True)
def work(originals, tmp_path, monkeypatch):
    """The current folder, with gym.yaml, gym.dtm and call.txt."""
    folder = shutil.copytree(originals, tmp_path / "作業 folder")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(capsys, monkeypatch):
    """A command, in this process."""

    def run(line, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            status = main(shlex.split(line))
        except SystemExit as exit:
            status = exit.code
        return Done(status, *capsys.readouterr())

    return run


@pytest.fixture
def start():
    """A command in a process of its own, as a shell would start it. `first` is Python to run there beforehand."""
    processes = []

    def start(line, env=(), first="", **options):
        code = f"from dialog_topic.cli import main\n{first}\nraise SystemExit(main())"
        options = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | options
        env = os.environ | {"PYTHONUNBUFFERED": "", "NO_COLOR": "", "TERM": "xterm"} | dict(env)
        processes.append(subprocess.Popen([sys.executable, "-c", code, *shlex.split(line)], env=env, **options))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
