"""What a person sees, on a real pseudo-terminal."""

import json
import os
import pty
import re
from contextlib import suppress

import pytest
from wcwidth import wcswidth

STEERING = "a\x1b]0;title\x07\x1b[2J\x9b2J\u202e\x08b"


@pytest.fixture
def screen(start):
    def screen(line, typed="", **env):
        ours, theirs = pty.openpty()
        process = start(line, env, stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):  # how Linux tells that the other end is closed
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        process.wait()
        return shown.decode().replace("\r\x1b[K", "").replace("\r\n", "\n")

    return screen


def plain(shown):
    return re.sub(r"\x1b\[[\d;]*m", "", shown)


def test_a_terminal_gets_colour_and_a_pipe_the_same_text_without(screen, run):
    shown = screen("replay call.txt -m gym.dtm", COLUMNS="100")
    assert shown != plain(shown) == "".join(run("replay call.txt -m gym.dtm")[1:])
    assert screen("replay call.txt -m gym.dtm", COLUMNS="100", NO_COLOR="1") == plain(shown)


def test_utterances_line_up_whatever_the_width_of_the_speakers(run):
    out = run("replay call.txt -m gym.dtm").out
    margins = re.findall(r"(?m)^.*(?:佐藤|お客様) +", out)
    assert (len(margins), len(set(map(wcswidth, margins)))) == (4, 1)
    assert out.endswith("4 utterances, 3 segments\n挨拶 → 料金 → booking\n\n")


@pytest.mark.parametrize("columns", [32, 60])
def test_long_lines_wrap_inside_the_screen_and_lose_nothing(screen, work, columns):
    with (work / "call.txt").open("a", encoding="utf-8") as call:
        call.write(f"お客様: {'料金は月額いくらですか、' * 9}\n")
    shown = plain(screen("replay call.txt -m gym.dtm --explain", COLUMNS=str(columns)))
    assert max(map(wcswidth, shown.splitlines()[:-1])) <= columns  # the last is the note of what was read
    assert "料金は月額いくらですか、" * 9 in "".join(shown.split())


def test_a_typed_line_is_answered_without_being_repeated(screen):
    shown = plain(screen("replay - -m gym.dtm", typed="お客様: 入会金はいくらですか\n\x04"))
    assert shown.count("入会金") == 1
    assert re.search(r"→ 料金 +\d+%", shown)


@pytest.mark.parametrize(
    "line", ["replay . -s odd.yaml", "replay . -m gym.dtm --format csv", "replay . -m gym.dtm --format jsonl"]
)
def test_users_text_cannot_steer_the_terminal(screen, work, line):
    utterance = dict.fromkeys(["speaker", "text", "time"], STEERING)
    (work / f"{STEERING}.jsonl").write_text(json.dumps({"id": STEERING, "utterances": [utterance]}))
    (work / f"{STEERING}.stray").write_text("named in a note")
    (work / "odd.yaml").write_text(json.dumps({"topics": {STEERING: {"examples": ["料金"]}, "other": {}}}))
    shown = plain(screen(line))
    assert shown.count("title") > 4
    assert not set(shown) & set("\x1b\x07\x08\x9b\u202e")


@pytest.mark.parametrize("source", ["two.txt", "-"])
def test_a_second_subject_and_a_turn_with_no_topic_are_shown(screen, work, source):
    said = "お客様: えーと\nお客様: 入会金はいくらですか。それから、土曜日に見学を予約します\n"
    (work / "two.txt").write_text(said, encoding="utf-8")
    shown = plain(screen(f"replay {source} -m gym.dtm", typed=said + "\x04" if source == "-" else "", COLUMNS="160"))
    assert shown.count("no topic)") == 1
    assert len(re.findall(r"\(also: (?:料金|booking)\)", shown)) == 1
