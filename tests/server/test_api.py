"""The API, called in process. What depends on the store is run on both."""

import asyncio
import copy
import json
from contextlib import ExitStack
from urllib.parse import quote

import pytest
from fastapi.testclient import TestClient

from dialog_topic.core import limits
from dialog_topic.server import memory_store, schema
from dialog_topic.server.app import create_app
from dialog_topic.server.memory_store import MemoryStore
from dialog_topic.server.redis_store import RedisStore

HELLO = {"text": "お電話ありがとうございます"}
SECRET = "暗証番号はsecret"


@pytest.fixture
def connect(model):
    def open_client(store=None, token=None):
        app = create_app(store or MemoryStore(model, 60, 10), token)
        return stack.enter_context(TestClient(app, base_url="http://127.0.0.1:8000"))

    with ExitStack() as stack:
        yield open_client


@pytest.fixture(params=["memory", "redis"])
def api(request, connect, model):
    in_redis = request.param == "redis"
    return connect(RedisStore(model, 60, request.getfixturevalue("redis_server").url) if in_redis else None)


def as_json(value):
    return json.loads(json.dumps(value.to_dict()))


def post(api, id="a", body=HELLO, **options):
    return api.post(f"/sessions/{id}/utterances", json=body, **options)


@pytest.mark.parametrize("explain", [None, False, True])
def test_a_session_answers_as_a_tracker_does(api, model, said, explain):
    tracker, params = model.tracker(id="a"), {} if explain is None else {"explain": explain}
    for body in said:
        expected = as_json(tracker.feed(**body, explain=bool(explain)))
        assert api.post("/sessions/a/peek", json=body, params=params).json() == expected
        assert post(api, body=body, params=params).json() == expected
        assert post(api, body=body, params=params).json() == expected
    state = {"id": "a", "turns": len(said), "topic": tracker.topic, "outstanding": list(tracker.outstanding)}
    assert api.get("/sessions/a").json() == state | {"finished": False}
    events = list(map(as_json, tracker.finish()))
    assert api.post("/sessions/a/finish").json() == state | {"finished": True, "events": events}


def test_only_an_utterance_starts_a_session(api):
    assert api.post("/sessions/a/peek", json=HELLO).json()["index"] == 0
    assert api.post("/sessions/a/finish").status_code == api.get("/sessions/a").status_code == 404


def test_a_retried_finish_loses_nothing(api, said):
    last = [post(api, body=body).json() for body in said][-1]
    ending = api.post("/sessions/a/finish").json()
    assert ending["events"][-1]["end"] == len(said)
    assert post(api).status_code == 409
    assert post(api, body=said[-1]).json() == last
    assert api.post("/sessions/a/finish").json() == ending


def test_a_deleted_session_starts_again(api):
    post(api)
    api.post("/sessions/a/finish")
    assert [api.delete("/sessions/a").status_code for _ in range(2)] == [204, 204]
    assert post(api).json()["index"] == 0


def test_ids_of_any_spelling_are_sessions_of_their_own(api):
    ids = ["a", "A", "通話 1", "19:x/y+z==@thread", "a/utterances", "a?b#c", "*", "x" * limits.SESSION_ID_CHARACTERS]
    assert {post(api, quote(id, safe="")).json()["index"] for id in ids} == {0}
    assert [api.get(f"/sessions/{quote(id, safe='')}").json()["id"] for id in ids] == ids


@pytest.mark.parametrize("id", ["", "x" * 201, "a%00b", "%82%a0"], ids=["empty", "long", "control", "cp932"])
def test_an_unusable_id_is_refused(connect, id):
    answer = post(connect(), id)
    assert (answer.status_code, answer.json()["detail"][:7]) == (422, "path.id")


def test_an_idle_session_expires_and_frees_its_place(connect, model, monkeypatch):
    api = connect(MemoryStore(model, expiry=60, cap=2))
    for now, id in [(0, "busy"), (1, "idle"), (50, "busy"), (62, "new")]:
        monkeypatch.setattr(memory_store, "monotonic", lambda now=now: now)
        assert post(api, id).status_code == 200
    assert [api.get(f"/sessions/{id}").status_code for id in ("busy", "idle", "new")] == [200, 404, 200]


def test_at_the_cap_new_sessions_wait_and_open_ones_go_on(connect, model):
    api = connect(MemoryStore(model, expiry=60, cap=2))
    answers = [post(api, id) for id in "abca"]
    assert [answer.status_code for answer in answers] == [200, 200, 503, 200]
    assert "--max-sessions" in answers[2].text and "retry-after" in answers[2].headers
    assert api.get("/health").status_code == 200
    ending = api.post("/sessions/a/finish").json()
    assert post(api, "c").json()["index"] == 0
    assert api.post("/sessions/a/finish").json() == ending


def test_an_id_used_again_with_other_text_gets_409(connect):
    api = connect()
    api.post("/sessions/a/utterances", json={"text": "はい", "id": 1})
    assert api.post("/sessions/a/utterances", json={"text": "いいえ", "id": 1}).status_code == 409
    assert api.get("/sessions/a").json()["turns"] == 1


def test_a_lost_session_does_not_restart_when_the_index_is_sent(connect):
    api = connect()
    assert api.post("/sessions/a/utterances", json=HELLO | {"index": 0}).status_code == 200
    api.delete("/sessions/a")
    answer = api.post("/sessions/a/utterances", json=HELLO | {"index": 1})
    assert (answer.status_code, "expired" in answer.text) == (409, True)
    assert api.get("/sessions/a").status_code == 404


def test_a_bot_gives_its_own_topic_and_gets_what_was_heard(connect, model):
    api, body = connect(), {"text": "少々お待ちください", "speaker": "agent", "topic": "fees"}
    for route in ("peek", "utterances"):
        assert api.post(f"/sessions/a/{route}", json=body).json()["topic"] == "fees"
    turn = api.post("/sessions/a/utterances", json={"text": "月謝はいくらですか", "speaker": "user"}).json()
    assert (turn["heard"], turn["alternatives"][0][0]) == (["fees"], "fees")
    refused = api.post("/sessions/a/utterances", json=body | {"topic": "fess"})
    assert (refused.status_code, 'did you mean "fees"' in refused.json()["detail"]) == (422, True)
    assert api.get("/sessions/a").json()["turns"] == 2


def test_an_unknown_key_is_refused_by_name(connect):
    answer = connect().post("/sessions/a/utterances", json={"text": "はい", "speeker": "user"})
    assert answer.status_code == 422
    assert answer.json()["detail"] == 'body: the key "speeker" is unknown; did you mean "speaker"?'


def test_only_the_latest_finished_sessions_are_kept(connect, model):
    api = connect(MemoryStore(model, expiry=60, cap=2))
    for id in "abc":
        post(api, id)
        api.post(f"/sessions/{id}/finish")
    assert [api.get(f"/sessions/{id}").status_code for id in "abc"] == [404, 200, 200]


@pytest.mark.parametrize("route", ["utterances", "peek"])
@pytest.mark.parametrize(
    "body",
    [
        *(json.dumps(bad).encode() for bad in ({"txt": SECRET}, {SECRET: 1}, {"text": [SECRET]}, [SECRET], SECRET)),
        json.dumps({"text": "a", "speaker": {SECRET: SECRET}}).encode(),
        f'{{"text": "{SECRET}'.encode(),
        f'{{"text": "{SECRET}"}}'.encode("cp932"),
        b"",
        b"[" * 50_000,
    ],
    ids=range(10),
)
def test_a_bad_body_is_refused_without_being_echoed_or_logged(connect, caplog, route, body):
    api = connect()
    answer = api.post(f"/sessions/a/{route}", content=body)
    assert answer.status_code == 422
    assert answer.json()["detail"].startswith("body")
    assert "secret" not in answer.text + caplog.text
    assert api.get("/sessions/a").status_code == 404


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "application/json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_taken_as_people_send_it(connect, model, kind, encoding):
    body = json.dumps(HELLO, ensure_ascii=False).encode(encoding)
    answer = connect().post("/sessions/a/utterances", content=body, headers={"content-type": kind})
    assert answer.json() == as_json(model.tracker(id="a").feed(**HELLO))


def test_half_an_emoji_is_taken(api):
    assert api.post("/sessions/a/utterances", content=rb'{"text": "hi \ud83d", "id": "\ud83d"}').json()["index"] == 0


def test_a_failing_component_leaks_no_text_and_loses_nothing(connect, model, caplog):
    class Failing:
        def classify(self, utterance, memory):
            raise KeyError(utterance.text)

    broken = copy.copy(model)
    api = connect(MemoryStore(broken, 60, 10))
    post(api)
    broken.loop = copy.copy(model.loop)
    broken.loop.classifier = Failing()
    for params in ({}, {"explain": False}):
        answer = post(api, body={"text": SECRET}, params=params)
        assert answer.status_code == 500
        assert "KeyError" in caplog.text and "secret" not in answer.text + caplog.text
    assert api.get("/sessions/a").json()["turns"] == 1


def test_an_endless_body_is_cut_off_at_the_limit(model):
    chunks, sent = iter(range(1000)), []

    async def receive():
        next(chunks)
        return {"type": "http.request", "body": b" " * 1024, "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/sessions/a/utterances", "query_string": b"", "headers": []}
    asyncio.run(create_app(MemoryStore(model, 60, 10))(scope, receive, send))
    assert (sent[0]["status"], next(chunks)) == (413, limits.REQUEST_BYTES // 1024 + 1)


def test_every_session_route_needs_the_token(connect):
    api = connect(token="s3cret")
    paths = api.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/health"]
    assert len(routes) == 5
    for method, path in routes:
        assert paths[path][method]["security"]
        for given in ("", "Bearer", "Bearer s3cre", "Bearer s3crets", "Basic s3cret", "s3cret", "Bearer é".encode()):
            answer = api.request(method, path, json=HELLO, headers={"authorization": given})
            assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")
        allowed = {"authorization": "bearer s3cret", "host": "bots.example"}
        assert api.request(method, path, json=HELLO, headers=allowed).is_success
    assert api.get("/health").status_code == api.get("/docs").status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"origin": "http://127.0.0.1:8000"}, 200),
        ({"origin": "https://site.example"}, 403),
        ({"origin": "http://127.0.0.1:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "site.example:8000", "origin": "http://site.example:8000"}, 403),
        ({"host": "127.0.0.1.site.example"}, 403),
        ({"host": "localhost.site.example"}, 403),
    ],
)
def test_without_a_token_other_sites_pages_are_refused(connect, headers, status):
    api = connect()
    assert post(api, headers=headers).status_code == status
    assert api.get("/sessions/a").status_code == (200 if status == 200 else 404)


def test_the_openapi_document_describes_the_real_turn(connect, model):
    api = connect()
    described = api.get("/openapi.json").json()["components"]["schemas"]
    assert set(described["Turn"]["properties"]) == set(model.tracker().feed("はい").to_dict())
    assert described["Utterance"]["required"] == ["text"]
    schema.Turn.model_validate_json(post(api).content, strict=True)
