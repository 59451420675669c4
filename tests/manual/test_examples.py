"""Every example on every page runs, in a folder that holds the files which the pages speak of.

An example that needs a plugin joins in once that is installed, as under `make test-plugins`.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest
import yaml

import dialog_topic as dt

ROOT = Path(__file__).parents[2]
# The tutorials and the guides to bots and plugins have tests of their own, and the benchmarks need their corpora.
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("plugins/*/README.md")]
PAGES = sorted(page for page in PAGES if not page.name.startswith(("tutorial", "bots", "plugins")))
MISSING = [path.name for path in ROOT.glob("plugins/*") if not find_spec(f"dialog_topic_{path.name}")]
NO_COMMAND = re.compile(r"pip |pytest |make |.*(?:INPUT|DIR|SCENARIO)")  # installing, and synopses
ENV = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "PYTHONUTF8": "1"}


def examples(page):
    found = re.findall(r"```(python|sh|yaml|json)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return [(kind, textwrap.dedent(code)) for kind, code in found if not any(name in code for name in MISSING)]


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder, school = tmp_path_factory.mktemp("sample"), Path(dt.Scenario.load("english-school").source).parent
    shutil.copytree(school, folder, dirs_exist_ok=True)
    shutil.copytree(school, folder / "scenarios" / "english-school")
    shutil.copy(school / "dialogue.txt", folder / "call.txt")
    shutil.copy(school / "dialogue.txt", folder / "2025-01-06.txt")
    for name in ("logs", "calls"):
        (folder / name).mkdir()
        shutil.copy(school / "corpus.txt", folder / name / "week.txt")
    dt.train("english-school").save(folder / "calls.dtm")
    return folder


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: str(page.relative_to(ROOT)))
def test_every_example_runs(page, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(sample, tmp_path / "work"))
    names = {}
    for kind, code in examples(page):
        if kind == "python":
            exec(code.replace('"tcp://scheduler:8786"', "processes=False, dashboard_address=None"), names)
        elif kind == "sh":
            run_commands(code)
        else:
            (path := tmp_path / f"example.{kind}").write_text(code, "utf-8")
            assert dt.Scenario.load(path).topics if kind == "yaml" else dt.read(path)


@pytest.mark.parametrize(("page", "step"), [("tutorial.md", "verify"), ("tutorial.ja.md", "fees")])
def test_a_tutorial_runs_from_an_empty_folder_to_a_bot(page, step, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, code in examples(ROOT / "docs" / page):
        if kind == "python":
            exec(code, names)
        elif kind == "yaml":
            add_to_scenario(yaml.load(code, yaml.CSafeLoader))
        else:
            run_commands(code)
            if "generate" in code:
                answer_the_prompt()
    assert step in names["turn"].outstanding
    assert step not in names["tracker"].outstanding
    assert all(Path(name).stat().st_size for name in ["draft.yaml", "topics.html", "audit.html", "trends.html"])


def add_to_scenario(more):
    path = Path("scenario.yaml")
    old = yaml.safe_load(path.read_text("utf-8")) if path.exists() else {}
    topics = old.get("topics", {}) | more.get("topics", {})
    path.write_text(yaml.safe_dump(old | more | {"topics": topics}, sort_keys=False), "utf-8")


def answer_the_prompt():
    topics = dt.Scenario.load("scenario.yaml").topics
    dialogue = "".join(f"[topic: {name}]\nagent: {topic.examples[0]}\n" for name, topic in topics.items())
    Path("dialogues.written.txt").write_text(f"Here you are:\n\n```\n{dialogue}```\n", "utf-8")


def run_commands(script):
    with ExitStack() as servers:
        port = None
        for line in filter(None, (line.partition("  #")[0] for line in script.splitlines())):
            if re.match(r"dialog-topic (serve|review) ", line) and not NO_COMMAND.match(line):
                port = serve(line, servers)
            elif not NO_COMMAND.match(line):
                if "discover" in line and "-o scenario.yaml" in line:
                    Path("scenario.yaml").unlink()
                    Path("logs/week.txt").write_text(
                        re.sub(r"\[topic.*", "", Path("corpus.txt").read_text("utf-8")), "utf-8"
                    )
                line = line.replace(":8000", f":{port}").replace("check.xlsx", "check.csv")
                done = subprocess.run(line, shell=True, env=ENV, capture_output=True, encoding="utf-8")
                assert done.returncode == 0, f"{line}\n{done.stderr}"


def serve(line, servers):
    """Start a server on a free loopback port, and wait until it listens."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = line.replace("0.0.0.0", "127.0.0.1")
    server = servers.enter_context(subprocess.Popen(f"exec {line} --port {port}", shell=True, env=ENV))
    servers.callback(server.terminate)
    for _ in range(1200):
        assert server.poll() is None, line
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return port
        time.sleep(0.1)
    pytest.fail(f"{line} never listened")
