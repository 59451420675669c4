"""Several real servers on one real Redis."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import httpx2
import pytest

import dialog_topic as dt
from dialog_topic.cli import main
from dialog_topic.server.redis_store import PREFIX


def post(server, body, id="a"):
    return server.post(f"/sessions/{id}/utterances", json=body)


def test_servers_share_sessions_and_count_concurrent_posts_once_each(serve, redis_server, model, said):
    servers = [serve("--redis", redis_server.url), serve(DIALOG_TOPIC_REDIS=redis_server.url)]
    tracker = model.tracker()
    for n, body in enumerate(said):
        assert post(servers[n % 2], body).json()["confidence"] == tracker.feed(**body).confidence

    with ThreadPoolExecutor(16) as pool:
        alike = pool.map(lambda n: post(servers[n % 2], {"text": "はい"}, "b").json()["index"], range(200))
        assert sorted(alike) == list(range(200))
        doubles = pool.map(lambda n: post(servers[n % 2], {"text": "はい", "id": "x"}, "b").json()["index"], range(32))
        assert set(doubles) == {200}
    assert servers[0].post("/sessions/a/finish").json() == servers[1].post("/sessions/a/finish").json()


def test_a_killed_server_loses_no_acknowledged_turn(serve, redis_server):
    doomed, survivor = serve("--redis", redis_server.url), serve("--redis", redis_server.url)

    def talk(id):
        for n in count():
            body = {"text": "料金はいくらですか", "id": n}
            try:
                assert post(doomed, body, id).json()["index"] == n
            except httpx2.TransportError:
                return n, post(survivor, body, id).json()["index"], survivor.get(f"/sessions/{id}").json()["turns"]
            if (id, n) == (0, 20):
                doomed.process.kill()

    with ThreadPoolExecutor(8) as pool:
        for acknowledged, retried, turns in pool.map(talk, range(8)):
            assert acknowledged == retried == turns - 1


def test_with_redis_down_the_answer_is_503_until_it_is_back(serve, redis_server, said):
    redis_server.kill()
    server = serve("--redis", redis_server.url)
    for n in range(2):
        answers = [post(server, said[n]), server.get("/health"), server.get("/sessions/a")]
        answers += [server.post(f"/sessions/a/{route}", json=said[n]) for route in ("peek", "finish")]
        assert {(answer.status_code, answer.headers["retry-after"]) for answer in answers} == {(503, "1")}
        redis_server.start()
        assert post(server, said[n]).json()["index"] == n
        redis_server.kill()
    log = server.log.read_text()
    assert (log.count("Redis is unavailable"), log.count("Redis is back"), log.count("Traceback")) == (2, 2, 0)


def test_a_restart_of_redis_between_requests_goes_unnoticed(serve, redis_server, said):
    server = serve("--redis", redis_server.url)
    with ThreadPoolExecutor(8) as pool:
        for n in range(2):
            assert set(pool.map(lambda id, n=n: post(server, said[n], id).json().get("index"), range(40))) == {n}
            redis_server.kill()
            redis_server.start()


def test_a_frozen_redis_gives_503_too(serve, redis_server, said):
    server = serve("--redis", redis_server.url)
    post(server, said[0])
    redis_server.process.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(lambda _: post(server, said[1]).status_code, range(20))) == {503}
    redis_server.process.send_signal(signal.SIGCONT)
    assert post(server, said[1]).json()["index"] == 1


@pytest.mark.parametrize("trouble", ["full", "read-only"])
def test_a_redis_that_takes_no_writes_acknowledges_nothing_and_is_unhealthy(serve, redis_server, said, trouble):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        begin, end = {
            "full": ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
            "read-only": (f"REPLICAOF 127.0.0.1 {silent.getsockname()[1]}", "REPLICAOF NO ONE"),
        }[trouble]
        server = serve("--redis", redis_server.url)
        post(server, said[0])
        redis_server.client.execute_command(*begin.split())
        for _ in range(2):
            assert (post(server, said[1]).status_code, server.get("/health").status_code) == (503, 503)
            assert server.get("/sessions/a").json()["turns"] == 1
        redis_server.client.execute_command(*end.split())
    assert server.get("/health").status_code == 200
    assert server.log.read_text().count("Redis is back") == 1


def test_a_cluster_is_refused_at_start_up_and_unhealthy_if_it_comes_later(serve, redis_server, model_file, capsys):
    redis_server.kill()
    server = serve("--redis", redis_server.url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        bus = free.getsockname()[1]
    redis_server.start("--cluster-enabled", "yes", "--cluster-port", str(bus))
    assert server.get("/health").status_code == 503
    assert main(["serve", "-m", str(model_file), "--port", "0", "--redis", redis_server.url]) == 2
    assert "Redis Cluster" in capsys.readouterr().err


def test_sessions_expire_in_redis(serve, redis_server, said):
    server = serve("--redis", redis_server.url, "--expiry", "1")
    assert post(server, said[0]).status_code == 200
    time.sleep(1.1)
    assert server.get("/sessions/a").status_code == 404


def test_an_earlier_models_session_goes_on_only_with_migrate(serve, redis_server, scenario, said, tmp_path):
    dt.train(replace(scenario, topics=dict(reversed(scenario.topics.items())))).save(new := tmp_path / "new.dtm")
    old = serve("--redis", redis_server.url)
    topic = [post(old, body).json() for body in said[:10]][-1]["topic"]
    before = redis_server.client.get(PREFIX + "a")

    refused = post(serve("--redis", redis_server.url, model=new), said[10])
    assert (refused.status_code, "--migrate" in refused.text) == (409, True)
    assert redis_server.client.get(PREFIX + "a") == before

    migrating = serve("--redis", redis_server.url, "--migrate", model=new)
    assert migrating.get("/sessions/a").json()["topic"] == topic
    assert post(migrating, said[10]).json()["index"] == 10


def test_a_damaged_session_is_refused_until_deleted(serve, redis_server, said):
    server = serve("--redis", redis_server.url)
    redis_server.client.set(PREFIX + "a", b"\xff{")
    assert "damaged" in post(server, said[0]).json()["detail"]
    server.delete("/sessions/a")
    assert post(server, said[0]).json()["index"] == 0
