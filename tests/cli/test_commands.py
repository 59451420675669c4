import json

import pytest

import dialog_topic as dt

TOPICS = ["greeting", "fees", "fees", "booking"]


def test_init_then_replay_works_with_no_options(run, monkeypatch):
    assert run("init 'デモ 1' --from support-desk").status == 0
    monkeypatch.chdir("デモ 1")
    status, out, err = run("replay dialogue.txt")
    read = "read dialogue.txt (text, UTF-8): 1 dialogue, 24 utterances, 2 speakers (Agent, Customer)"
    assert (status, err.splitlines()) == (0, ["using scenario.yaml", read])
    assert "■ Greeting" in out


def test_init_overwrites_nothing(run, work):
    (work / "scenario.yaml").write_text("mine")
    assert run("init .").status == 2
    assert (work / "scenario.yaml").read_text() == "mine"
    assert not (work / "dialogue.txt").exists()


@pytest.mark.parametrize("given", ["-s gym.yaml", "call.txt", "call.txt -s gym.yaml", "call.txt --method paper"])
def test_train_learns_from_a_scenario_dialogues_or_both(run, given):
    status, out, err = run(f"train {given} -o 'モデル 1.dtm'")
    assert (status, out) == (0, "")
    assert err.endswith("wrote モデル 1.dtm: 3 topics\n")
    assert dt.load("モデル 1.dtm").topics == ("greeting", "fees", "booking")


def test_a_scenario_and_its_model_give_the_same_records(run):
    done = run("replay call.txt -m gym.dtm --format jsonl")
    assert done == run("replay call.txt -s gym.yaml --format jsonl")
    places = [(r["source"], r["dialogue"], r["index"], r["segment"]) for r in done.records]
    assert places == [("call.txt", "call", index, segment) for index, segment in enumerate([0, 1, 1, 2])]
    assert [r["live"] for r in done.records] == [r["final"] for r in done.records] == TOPICS


def test_labels_in_the_input_change_nothing(run, work):
    before = run("replay call.txt -m gym.dtm --format jsonl")
    (work / "call.txt").write_bytes((work / "call.txt").read_bytes().replace(b"fees", b"nonsense"))
    assert run("replay call.txt -m gym.dtm --format jsonl") == before


def test_with_no_scenario_replay_segments_without_labels(run):
    done = run("replay call.txt --format jsonl")
    assert "segmenting without labels" in done.err
    assert [(r["live"], type(r["segment"])) for r in done.records] == [(None, int)] * 4


def test_an_encoding_for_old_logs_does_not_garble_the_scenario(run, work):
    (work / "call.txt").write_text((work / "call.txt").read_text("utf-8"), encoding="euc_jp")
    assert [r["final"] for r in run("replay call.txt -s gym.yaml --encoding euc-jp --format jsonl").records] == TOPICS


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_typed_lines_get_live_answers_and_each_may_have_a_speaker(run, encoding):
    typed = "もしもし\r\nお客様: 料金はいくらですか\r\n佐藤: 8000円です\r\n---\r\n料金：3000円".encode(encoding)
    records = run(f"replay - -m gym.dtm --format jsonl --encoding {encoding}", typed).records
    assert [(r["speaker"], r["index"]) for r in records] == [(None, 0), ("お客様", 1), ("佐藤", 2), (None, 0)]
    assert (records[1]["live"], records[1]["final"], records[1]["segment"]) == ("fees", None, None)


@pytest.mark.parametrize(
    "piped",
    [
        "話者,発話\nA,料金はいくらですか\n",
        "WEBVTT\n\n00:01.000 --> 00:02.000\n<v A>料金はいくらですか\n",
        '{"utterances": [{"speaker": "A", "text": "料金はいくらですか"}]}\n',
    ],
)
def test_a_piped_export_is_not_taken_for_typed_lines(run, piped):
    [record] = run("replay - -m gym.dtm --format jsonl", piped).records
    assert (record["speaker"], record["text"], record["final"]) == ("A", "料金はいくらですか", "fees")


def test_odd_utterances_are_tracked_and_come_back_whole(run, work):
    texts = ["", "😊", "\0", "\ud800", "料金\u2028\x9b", " "]
    (work / "odd.jsonl").write_text(json.dumps({"utterances": [{"text": text} for text in texts]}))
    assert [r["text"] for r in run("replay odd.jsonl -m gym.dtm --explain --format jsonl").records] == texts
    assert "6 utterances" in run("replay odd.jsonl -m gym.dtm --explain").out


def test_evaluate_scores_the_answers_that_replay_gives(run, work):
    (work / "call.txt").write_bytes((work / "call.txt").read_bytes().replace(b"booking", b"fees"))
    [result] = run("evaluate call.txt -m gym.dtm --format json").records
    assert (result["utterances"], result["live"], result["final"]) == (4, 0.75, 0.75)
    assert result["confusions"] == [{"label": "fees", "answer": "booking", "utterances": 1}]
    assert "live accuracy      0.750" in run("evaluate call.txt -m gym.dtm").out


def test_cross_validation_says_each_thing_once(run, work):
    call = (work / "call.txt").read_text("utf-8")
    (work / "calls.txt").write_text("---".join(f"{call}佐藤: {n}時ですね\n" for n in range(3)), encoding="utf-8")
    (work / "more.yaml").write_text("topics: [greeting, fees, booking, refunds]")
    status, out, err = run("evaluate calls.txt -s more.yaml")
    assert (status, out.splitlines()[0]) == (0, "15 labelled utterances in 3 dialogues")
    _, first, second = err.splitlines()
    assert "cross-validating" in first
    assert "refunds" in second


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rplay", 'did you mean "replay"?'),
        ("replay", "required: INPUT; see `dialog-topic replay --help`"),
        ("replay cal.txt -s gym.yaml", 'cal.txt: no such file or folder; did you mean "call.txt"?'),
        ("replay empty.txt -m gym.dtm", "empty.txt: is empty"),
        ("replay binary.txt -m gym.dtm", "binary.txt: is not text"),
        ("replay call.txt -m ''", "the name is empty"),
        ("replay call.txt -s gym.dtm", "give it after -m"),
        ("replay gym.dtm -m gym.dtm", "give it after -m"),
        ("replay call.txt -m gym.dtm -s gym.yaml", "give -m alone"),
        ("replay call.txt -m gym.dtm --encoding utf-9", '"utf-9" is no encoding'),
        ("replay call.txt -m gym.dtm --jobs 0", '"0" is not a whole number above 0'),
        ("replay call.txt -m gym.dtm -o out.xlsx", "end the name in .csv or .jsonl"),
        ("replay call.txt -m gym.dtm -o gym.yaml --format csv", "gym.yaml: already exists"),
        ("replay call.txt -s gym.yaml --classifier papr", 'did you mean "paper"?'),
        ("replay wrong.txt -s wrong.yaml", 'wrong.yaml:1: the scenario has an unknown key "topic"'),
        ("train -o gym.dtm", "no topics to learn"),
        ("train -s gym.yaml -o call.txt", "call.txt: exists and is not a model"),
        ("train -s gym.yaml -o no/gym.dtm", "there is no folder"),
        ("train -s gym.yaml -o -", "name a file"),
        ("train wrong.txt -s gym.yaml -o gym.dtm", 'wrong.txt:2: the label "fes" is no topic'),
        ("evaluate wrong.txt -m gym.dtm", 'did you mean "fees"?'),
        ("evaluate call.txt -m gym.dtm --folds 2", "--folds trains its own models"),
        ("init call.txt", "call.txt: cannot make the folder"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_no_file(run, work, line, message):
    files = {
        "empty.txt": b"",
        "binary.txt": bytes(range(256)),
        "wrong.txt": b"[topic: fes]\nHi",
        "wrong.yaml": b"topic:",
    }
    for name, data in files.items():
        (work / name).write_bytes(data)
    before = {path: path.read_bytes() for path in work.iterdir()}
    status, out, err = run(line)
    assert (status, out, err.count("error: ")) == (2, "", 1)
    assert message in err.splitlines()[-1]
    assert {path: path.read_bytes() for path in work.iterdir()} == before
