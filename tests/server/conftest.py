"""Real servers, started by the tests on free loopback ports and stopped afterwards."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import httpx2
import pytest
import redis

import dialog_topic as dt


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("DIALOG_TOPIC_TOKEN", "DIALOG_TOPIC_REDIS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def scenario():
    return replace(dt.Scenario.load("english-school"), dialogues=())


@pytest.fixture(scope="session")
def model(scenario):
    return dt.train(scenario)


@pytest.fixture(scope="session")
def model_file(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model.dtm"
    model.save(path)
    return path


@pytest.fixture(scope="session")
def said(scenario):
    """One call, as request bodies."""
    (dialogue,) = dt.read(Path(scenario.source).with_name("dialogue.txt"))
    return [{"text": u.text, "speaker": u.speaker, "id": n} for n, u in enumerate(dialogue.utterances)]


def wait_for(condition, process):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert process.poll() is None and time.monotonic() < deadline, f"{process.args} did not start"
        time.sleep(0.02)
    return result


class Server(httpx2.Client):
    """`dialog-topic serve`, and a client of it."""

    def __init__(self, process, log):
        self.process, self.log = process, log
        url = wait_for(lambda: re.search(r"listening on (\S+)", log.read_text()), process)[1]
        super().__init__(base_url=url, timeout=30, trust_env=False)


@pytest.fixture
def serve(model_file, tmp_path):
    def start(*options, model=model_file, **environment):
        log = tmp_path / f"{os.urandom(4).hex()}.log"
        command = [sys.executable, "-m", "dialog_topic", "serve", "-m", model, "--port", "0", *options]
        with log.open("w") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, env=os.environ | environment)
        stack.enter_context(process)
        stack.callback(process.kill)
        return stack.enter_context(Server(process, log))

    with ExitStack() as stack:
        yield start


class RedisServer:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self, *options):
        log = self.folder / "redis.log"
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--appendonly", "yes", *options]
        with log.open("w") as file:
            self.process = subprocess.Popen(["redis-server", *options], cwd=self.folder, stdout=file)
        wait_for(lambda: "Ready to accept" in log.read_text(), self.process)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("there is no redis-server on PATH")
    server = RedisServer(tmp_path)
    yield server
    server.client.close()
    server.kill()
