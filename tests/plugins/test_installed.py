"""Plugins as users meet them: installed as packages, and used from a fresh process."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

SCENARIO = """
topics:
  price: {examples: [料金はいくらですか, 料金は八千円です]}
  parking: {examples: [駐車場はありますか, 駐車場は地下です]}
"""
HOOK = "import dialog_topic as dt\n@dt.hookimpl\ndef dialog_topic_components():\n    "
BROKEN = {
    "unimportable": ("import not_installed", "No module named 'not_installed'"),
    "exiting": ("raise SystemExit('no licence')", "no licence"),
    "raising": (HOOK + "raise KeyError('home')", "KeyError: 'home'"),
    "unmarked": ("def dialog_topic_components(): ...", "it offers nothing"),
    "misspelt": (HOOK.replace("components", "component") + "...", "dialog_topic_component"),
    "miskinded": (HOOK + "return [dt.Component('tokeniser', 'x', str)]", 'did you mean "tokenizer"?'),
    "repeating": (HOOK + "return [dt.Component('listener', 'x', str)] * 2", 'the listener name "x" is taken'),
    "annexing": (
        HOOK + "return [dt.Component('listener', 'halfway', str), dt.Component('tokenizer', 'default', str)]",
        'the tokenizer name "default" is taken',
    ),
}


def python(*arguments, site=None, cwd=None):
    env = os.environ | {"PYTHONUTF8": "1"} | ({"PYTHONPATH": str(site)} if site else {})
    return subprocess.run([sys.executable, *arguments], env=env, cwd=cwd, capture_output=True, encoding="utf-8")


def command(line, **where):
    return python("-m", "dialog_topic", *line.split(), **where)


def lay_out(site, name, source):
    """A one-module distribution, as an installer leaves it."""
    (site / f"{name}.py").write_text(source)
    (info := site / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[dialog_topic]\n{name} = {name}\n")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    done = python("-m", "pip", "install", *offline, "--target", site, Path(__file__).parent / "third_party")
    assert done.returncode == 0, done.stderr
    return site


@pytest.fixture(scope="module")
def work(site, tmp_path_factory):
    """A folder with a scenario, a call, and a model trained with the third party's classifier."""
    work = tmp_path_factory.mktemp("work")
    (work / "s.yaml").write_text(SCENARIO, "utf-8")
    (work / "call.txt").write_text("user: 料金を教えて\nagent: 八千円です\nuser: 駐車場は地下にありますか\n", "utf-8")
    done = command("train -s s.yaml --classifier votes -o votes.dtm", site=site, cwd=work)
    assert done.returncode == 0, done.stderr
    return work


def test_a_third_party_classifier_trains_saves_loads_and_replays(site, work):
    done = command("replay call.txt -m votes.dtm --format jsonl", site=site, cwd=work)
    assert [json.loads(line)["live"] for line in done.stdout.splitlines()] == ["price", "price", "parking"]
    code = "import dialog_topic as dt; c = dt.load('votes.dtm').classifier; print(type(c).__name__, *c.state['rows'])"
    assert python("-c", code, site=site, cwd=work).stdout.startswith("WordVotes 料金")


def test_a_third_party_classifier_passes_the_public_checks(site):
    done = python("-c", "from dialog_topic.plugin.conformance import check; check('classifier', 'votes')", site=site)
    assert done.returncode == 0, done.stderr


def test_a_model_whose_plugin_is_not_installed_gets_one_clear_message(work):
    done = command("replay call.txt -m votes.dtm", cwd=work)
    [message] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert 'votes.dtm: no classifier named "votes" is installed; install the plugin' in message


def test_a_listener_fires_only_for_a_tracker_that_asks_for_it(site, work):
    done = command("replay call.txt -m votes.dtm", site=site, cwd=work)
    assert done.returncode == 0
    assert "ANNOUNCER" not in done.stdout + command("plugins", site=site).stdout
    code = "import dialog_topic as dt; dt.load('votes.dtm').tracker({}).feed('料金')"
    assert python("-c", code.format(""), site=site, cwd=work).stdout == ""
    assert "heard topic_changed" in python("-c", code.format("listeners=['announcer']"), site=site, cwd=work).stdout


def test_the_list_gives_each_components_kind_package_and_version(site):
    rows = [line.split() for line in command("plugins", site=site).stdout.splitlines()]
    assert ["classifier", "votes", "acme-topics", "1.2.3"] in rows
    assert ["listener", "announcer", "acme-topics", "1.2.3"] in rows
    assert ["tokenizer", "default", "dialog-topic", version("dialog-topic")] in rows


def test_broken_plugins_are_named_with_the_reason_and_skipped(work, tmp_path):
    for name, (source, _) in BROKEN.items():
        lay_out(tmp_path, name, source)
    listed = command("plugins", site=tmp_path)
    replayed = command("replay call.txt -s s.yaml --format jsonl", site=tmp_path, cwd=work)
    for name, (_, reason) in BROKEN.items():
        for output in (listed.stdout, replayed.stderr):
            [line] = [line for line in output.splitlines() if f'the plugin "{name}"' in line]
            assert reason in line
    assert (listed.returncode, listed.stderr) == (0, "")
    assert "halfway" not in listed.stdout
    assert (replayed.returncode, len(replayed.stdout.splitlines())) == (0, 3)


def test_a_component_that_cannot_be_imported_troubles_only_those_who_use_it(work, tmp_path):
    lay_out(tmp_path, "lazy", HOOK + "return [dt.Component('tokenizer', 'lazy', 'not_installed:Tokenizer')]")
    assert command("replay call.txt -s s.yaml", site=tmp_path, cwd=work).returncode == 0
    done = command("replay call.txt -s s.yaml --tokenizer lazy", site=tmp_path, cwd=work)
    message = done.stderr.splitlines()[-1]
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert 'the tokenizer "lazy" cannot be loaded' in message
    assert "not_installed" in message
