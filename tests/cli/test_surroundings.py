"""Commands in real processes, where things go wrong around them."""

import json
import os
import signal
from functools import partial
from pathlib import Path

import pytest

FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))"
WRITERS = ["train -s gym.yaml --method paper -o gym.dtm", "replay call.txt -m gym.dtm -o out.csv", "init ."]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def ending(process):
    _, err = process.communicate(timeout=60)
    return process.returncode, err.decode()


@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_is_named_and_leaves_things_as_they_were(start, work, line):
    before = files(work)
    status, err = ending(start(line, {"PYTHONDONTWRITEBYTECODE": "1"}, first=FULL_DISK))
    assert (status, files(work)) == (2, before)
    assert "cannot write it" in err.splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "number", "status"),
    [
        (WRITERS[0], signal.SIGTERM, -signal.SIGTERM),
        (WRITERS[1], signal.SIGINT, 130),
        (WRITERS[2], signal.SIGHUP, -signal.SIGHUP),
    ],
)
def test_a_command_stopped_while_writing_is_quiet_and_leaves_things_as_they_were(start, work, line, number, status):
    before = files(work)
    first = (
        f"import os, signal; signal.signal({number}, signal.default_int_handler if {status} > 0 else signal.SIG_DFL)"
    )
    ended, err = ending(start(line, first=f"{first}; os.fsync = lambda _: signal.raise_signal({number})"))
    assert (ended, files(work)) == (status, before)
    assert "Traceback" not in err


@pytest.mark.parametrize("module", ["argparse", "numpy"])
def test_ctrl_c_during_the_first_imports_is_quiet(start, module):
    hook = f"lambda event, args: event == 'import' and args[0] == '{module}' and signal.raise_signal(signal.SIGINT)"
    first = f"import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); sys.addaudithook({hook})"
    assert ending(start("replay call.txt -m gym.dtm", first=first)) == (130, "")


def test_a_command_killed_outright_leaves_the_old_model_whole(start, work):
    before = files(work)
    assert ending(start(WRITERS[0], first="import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"))[0] == -9
    assert {name: data for name, data in files(work).items() if not name.startswith(".")} == before


def test_each_piped_line_is_answered_before_the_next_and_a_closed_pipe_ends_quietly(start):
    process = start("replay - -m gym.dtm --format jsonl", bufsize=0)
    for text, topic in [("もしもし、ひかりジムです", "greeting"), ("入会金と月額の料金はいくらですか", "fees")]:
        process.stdin.write(f"{text}\n".encode())
        assert json.loads(process.stdout.readline())["live"] == topic
    process.stdout.close()
    process.stdin.write(b"more\n")
    assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's device that is always full")
def test_results_that_cannot_be_written_are_an_error_but_notes_are_not(start):
    with Path("/dev/full").open("wb") as full:
        status, err = ending(start("evaluate call.txt -m gym.dtm", stdout=full))
        assert (status, err.count("\n"), "\nerror: standard output" in err) == (2, 2, True)
        process = start("replay . -m gym.dtm --format jsonl", stderr=full)
        assert (process.communicate()[0].count(b"\n"), process.returncode) == (4, 0)


def test_notes_stay_out_of_the_results_when_standard_error_is_closed(start):
    out, _ = start("replay . -m gym.dtm --format jsonl", preexec_fn=partial(os.close, 2)).communicate()
    assert [json.loads(line)["index"] for line in out.splitlines()] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("env", "options", "encoding", "shown"),
    [
        ({"LC_ALL": "C"}, "", "utf-8", "はい😊"),
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, "", "utf-8", "はい😊"),
        ({"PYTHONIOENCODING": "cp932"}, "", "cp932", "はい?"),
        ({"PYTHONIOENCODING": "cp932"}, "--format csv", "utf-8", "はい😊"),
    ],
)
def test_any_locale_or_console_shows_japanese(start, work, env, options, encoding, shown):
    (work / "通話 1.txt").write_text("お客様: はい😊\n", encoding="utf-8")
    out, err = start(f"replay '通話 1.txt' -m gym.dtm {options}", env).communicate()
    assert (shown in out.decode(encoding), err.count(b"\n"), err[:5]) == (True, 1, b"read ")


def test_replay_starts_without_the_libraries_that_only_training_needs(start):
    heavy = {"sklearn", "scipy", "hmmlearn", "joblib", "yaml", "tqdm", "python_calamine"}
    first = f"import atexit, sys; atexit.register(lambda: print(*{heavy} & set(sys.modules), end='', file=sys.stderr))"
    status, err = ending(start("replay call.txt -m gym.dtm", first=first))
    assert (status, err.partition("\n")[2]) == (0, "")
