"""Work is given as lambdas and inner functions, which travel by value: workers cannot import a test module."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import astuple, fields
from itertools import count, cycle, islice

import joblib
import pytest
from distributed import Client, LocalCluster

import dialog_topic as dt
from dialog_topic import parallel
from dialog_topic.cli import main


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local, Client(local) as client:
        yield client


@pytest.fixture(params=["loky", "dask"])
def backend(request):
    if request.param == "dask":
        request.getfixturevalue("cluster")
    with joblib.parallel_config(backend=request.param):
        yield


def test_results_are_those_of_one_process_in_the_same_order(backend, default_model, dialogues):
    work = lambda model, dialogue: (dialogue.id, dt.replay(model, dialogue).turns)  # noqa: E731
    expected = [work(default_model, dialogue) for dialogue in dialogues]
    assert list(dt.map_dialogues(work, default_model, iter(dialogues * 3), jobs=2)) == expected * 3
    assert list(dt.map_dialogues(work, default_model, [], jobs=2)) == []


def test_each_worker_builds_the_model_once_and_never_keeps_a_stale_one(backend, model, dialogues):
    def work(model, dialogue):
        time.sleep(0.002)
        return os.getpid(), vars(model).setdefault("mark", os.urandom(8)), model.fingerprint

    pids, _, fingerprints = zip(*set(dt.map_dialogues(work, model, dialogues * 8, jobs=2)))
    assert len(pids) == len(set(pids))
    assert os.getpid() not in pids
    assert set(fingerprints) == {model.fingerprint}


def test_a_slow_consumer_holds_the_reading_back_and_misses_nothing(backend, default_model, monkeypatch, recwarn):
    monkeypatch.setattr(parallel, "BATCH_UTTERANCES", 2)
    read = count()
    endless = (dt.Dialogue(str(n), ()) for n in read)
    results = dt.map_dialogues(lambda model, dialogue: int(dialogue.id), default_model, endless, jobs=2)
    for n in range(60):
        assert next(results) == n
        time.sleep(0.3 if n == 20 else 0)
    results.close()
    assert next(read) <= 60 + 2 * 2 * parallel.BATCHES_AHEAD
    assert not [warning for warning in recwarn if warning.category is UserWarning]


@pytest.mark.parametrize("failing", ["work", "reading"])
def test_a_users_mistake_comes_back_as_itself_after_the_results_before_it(backend, default_model, failing):
    def work(model, dialogue):
        if dialogue.id == "70":
            raise dt.TranscriptError("calls.txt:70: bad")
        return int(dialogue.id)

    def reading():
        yield from (dt.Dialogue(str(n), ()) for n in range(70 if failing == "reading" else 200))
        raise dt.TranscriptError("calls.txt:70: bad" if failing == "reading" else "a later one")

    results = dt.map_dialogues(work, default_model, reading(), jobs=2)
    assert list(islice(results, 70)) == list(range(70))
    with pytest.raises(dt.TranscriptError, match=r"^calls\.txt:70: bad$"):
        next(results)


def test_a_fault_in_the_work_is_raised(backend, default_model, dialogues):
    with pytest.raises(ZeroDivisionError):
        list(dt.map_dialogues(lambda model, dialogue: 1 / 0, default_model, dialogues, jobs=2))


def test_an_audit_is_the_same_on_any_backend(backend, default_model, dialogues):
    one, two = (dt.audit(default_model, dialogues, jobs=jobs).calls for jobs in (1, 2))
    assert [(c.dialogue, c.score, c.steps) for c in one] == [(c.dialogue, c.score, c.steps) for c in two]


def test_a_cluster_may_lose_every_worker_in_mid_run(cluster, default_model):
    endless = (dt.Dialogue(str(n), ()) for n in count())
    with joblib.parallel_config(backend="dask"):
        results = dt.map_dialogues(lambda model, dialogue: int(dialogue.id), default_model, endless, jobs=2)
        assert next(results) == 0
        cluster.restart_workers(list(cluster.nthreads()))
        assert list(islice(results, 500)) == list(range(1, 501))
        results.close()


def test_a_killed_worker_is_reported(default_model, dialogues):
    with pytest.raises(dt.DialogTopicError, match="fewer jobs"):
        list(dt.map_dialogues(lambda model, dialogue: os._exit(1), default_model, dialogues, jobs=2))


def test_it_runs_from_any_thread(default_model, dialogues):
    with ThreadPoolExecutor(1) as thread:
        ids = thread.submit(list, dt.map_dialogues(lambda model, dialogue: dialogue.id, default_model, dialogues, 2))
    assert ids.result() == [dialogue.id for dialogue in dialogues]


@pytest.fixture
def command(default_model, dialogues, tmp_path):
    """Makes the command line for an archive of so many dialogues."""

    def make(name, size, *options):
        default_model.save(tmp_path / "m.dtm")
        with (tmp_path / "calls.jsonl").open("w") as file:
            for n, dialogue in zip(range(size), cycle(dialogues)):
                utterances = [{"speaker": u.speaker, "text": u.text} for u in dialogue.utterances]
                print(json.dumps({"id": n, "utterances": utterances}), file=file)
        files = [tmp_path / "calls.jsonl", "-m", tmp_path / "m.dtm"]
        return [sys.executable, "-m", "dialog_topic", name, *files, "--format", "jsonl", *options]

    return make


@pytest.mark.parametrize("name", ["replay", "audit"])
def test_jobs_change_no_byte_of_a_commands_output(command, name):
    one, two = (subprocess.run(command(name, 100, "--jobs", jobs), capture_output=True, check=True) for jobs in "12")
    assert one.stdout.count(b"\n") >= 100
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)


def test_segmenting_without_a_model_is_shared_out_too(command, monkeypatch, capsys):
    line, batches, outputs = list(map(str, command("replay", 30)[3:5])), [], []
    drain = parallel._drain
    monkeypatch.setattr(parallel, "_drain", lambda waiting: batches.extend(waiting) or drain(waiting))
    for jobs in "12":
        assert main([*line, "--format", "csv", "--jobs", jobs]) == 0
        outputs.append(capsys.readouterr())
    assert len(batches) > 1
    assert outputs[0] == outputs[1]


def test_a_dialogue_is_pickled_whole():
    said = dt.Utterance(*(field.name for field in fields(dt.Utterance)))
    dialogue = dt.Dialogue("id", (said,), "source")
    assert astuple(pickle.loads(pickle.dumps(dialogue))) == astuple(dialogue)


@pytest.fixture
def running(command):
    """A long replay in mid-run. Its workers share its pipes, so `communicate` waits for them too."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("replay", 3000, "--jobs", "2"), start_new_session=True, **pipes) as process:
        process.stdout.read(2**20)
        yield process
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize(("ending", "status"), [("ctrl-c", 130), ("kill", -signal.SIGTERM), ("closed pipe", 141)])
def test_an_early_end_is_quiet_and_leaves_no_worker(running, ending, status):
    if ending == "ctrl-c":
        os.killpg(running.pid, signal.SIGINT)  # as a terminal does, to the workers too
    elif ending == "kill":
        running.terminate()
    else:
        running.stdout.close()
    _, errors = running.communicate(timeout=25)
    assert (running.returncode, errors.decode()) == (status, "")


def test_a_killed_command_leaves_no_worker(running):
    running.kill()
    running.communicate(timeout=25)
    assert running.returncode == -signal.SIGKILL
