import signal
from concurrent.futures import ThreadPoolExecutor

import dialog_topic as dt


def test_it_answers_only_its_own_page(review):
    app = review()
    before, edit = app.file.read_bytes(), {"edit": {"op": "drop", "topic": "fees"}, "confirmed": True}
    for headers in ({"Origin": "http://example.test"}, {"Host": "example.test"}):
        assert app.client.post(f"{app.api}/edit", json=edit, headers=headers).status_code == 403
    assert app.client.post("/0123456789abcdef/edit", json=edit).status_code == 404
    assert app.post("edit", edit={"op": "set", "topic": "fees", "by": "nobody"}).status_code == 422
    assert app.post("answer", dialogue=-1, index=0).status_code == 422
    assert (app.file.read_bytes(), app.decisions) == (before, ())
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(60) == 130


def test_personal_data_is_shown_only_on_request_and_never_filed(review, folder):
    (folder / "logs" / "named.txt").write_text("山田 太郎: 料金はいくらですか\n佐藤: 八千円です\n", "utf-8")
    for options, is_shown in [((), False), (("--unmasked",), True)]:
        app = review(*options).trained()
        shown = str([*map(app.ask, ["transcripts", "questions", "audit"]), app.ask("utterances", terms=[])])
        assert ("山田" in shown, "090-1234" in shown, "佐藤でございます" in shown) == (is_shown, is_shown, True)
        assert app.ask("utterances", terms=["1234-5603"])["total"] == is_shown
    for index in (0, 1):
        app.ask("answer", dialogue=3, index=index, topic="greeting")
        example = app.ask("quote", dialogue=3, index=index)
        app.ask("edit", edit={"op": "add", "topic": "greeting", "field": "examples", "items": [example]})
    filed = str([app.topics["greeting"].examples, [decision.text for decision in app.decisions]])
    assert filed.count("***と申します") == 2
    assert not any(value in filed for value in ("山田", "1234", "佐藤"))


def test_the_estimate_is_the_model_s_score_on_a_sample_that_it_never_learns(review, folder):
    app = review().trained()
    logs, asked = dt.read(folder / "logs"), app.ask("questions")["questions"]
    model = dt.train(app.file, logs)
    suggested = [tuple(question["place"]) for question in asked if not question["sample"]]
    assert suggested == [place for place in dt.suggest(model, logs, 150) if place in suggested] != []
    sample = app.ask("questions", onlySample=True)["questions"]
    assert not {tuple(question["place"]) for question in sample} & set(suggested)
    for d, u in (question["place"] for question in sample):
        app.ask("answer", dialogue=d, index=u, topic="offer")
    assert dt.train(app.file, logs).fingerprint == model.fingerprint
    counted = [q["place"] for q in sample if q["lines"][q["at"]][1] not in str(app.topics)]
    right = sum(dt.replay(model, logs[d]).turns[u].topic == "offer" for d, u in counted)
    estimate = app.ask("questions")["estimate"]
    assert (estimate["right"], estimate["size"]) == (right, len(counted))
    assert 0 < right < len(counted)


def test_changes_made_at_once_are_all_kept(review):
    app = review()

    def change(n):
        app.ask("answer", dialogue=n, index=2, topic="offer")
        app.ask("edit", edit={"op": "add", "topic": "fees", "field": "keywords", "items": [f"語{n}"]})

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(change, range(16)))
    assert (len(app.decisions), len(app.topics["fees"].keywords)) == (16, 16)


def test_a_label_that_is_no_topic_stops_training_until_the_topic_is_added(review, folder):
    (folder / "logs" / "more.txt").write_text("[topic: 駐車場]\nお客様: 車で行けますか\n", "utf-8")
    app = review().trained()
    assert 'the label "駐車場" is no topic' in app.ask("status")["error"]
    assert app.post("save").status_code == 422
    app.ask("edit", edit={"op": "create", "title": "駐車場"})
    app.ask("save")
    assert "駐車場" in dt.load(folder / "gym.dtm").topics
