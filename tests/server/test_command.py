import shutil
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import MagicMock

import pytest

from dialog_topic.cli import main
from dialog_topic.core import limits
from dialog_topic.server import listening


def test_it_serves_on_loopback_logs_no_text_and_stops_quietly(serve, model):
    server = serve()
    assert server.base_url.host == "127.0.0.1"
    assert server.get("/health").json() == {"status": "ok", "model": model.fingerprint}
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: server.post("/sessions/a/utterances", json={"text": "secret"}), range(100))
        assert sorted(answer.json()["index"] for answer in answers) == list(range(100))
    assert server.post("/sessions/a/utterances?text=secret", json={"txt": "secret"}).status_code == 422
    assert server.post("/sessions/a/utterances", json={"text": "secret" * limits.REQUEST_BYTES}).status_code == 413
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 130
    assert [line.split()[0] for line in server.log.read_text().splitlines()] == ["listening"]


@pytest.mark.parametrize("source", ["environment", "file", "option"])
def test_the_token_comes_from_the_environment_a_file_or_an_option(serve, tmp_path, source):
    (file := tmp_path / "token").write_bytes(b"\xef\xbb\xbfs3cret\r\n")
    options = {"environment": [], "file": ["--token-file", file], "option": ["--token", "s3cret"]}[source]
    server = serve(*options, DIALOG_TOPIC_TOKEN="other" if options else "s3cret")
    assert server.get("/sessions/a").status_code == 401
    assert server.get("/sessions/a", headers={"authorization": "Bearer s3cret"}).status_code == 404
    assert "s3cret" not in server.log.read_text()


@pytest.fixture
def bind(monkeypatch):
    """Stands in for the socket and the server, so that nothing listens whatever the command decides."""
    monkeypatch.setattr(socket, "create_server", mock := MagicMock())
    mock.return_value.__exit__.return_value = False
    monkeypatch.setattr(listening, "serve", MagicMock())
    return mock


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0", "192.0.2.1"])
def test_any_address_but_loopback_needs_a_token(bind, model_file, capsys, host):
    command = ["serve", "-m", str(model_file), "--host", host]
    assert (main(command), bind.called) == (2, False)
    assert "DIALOG_TOPIC_TOKEN" in capsys.readouterr().err
    assert (main([*command, "--token", "s3cret"]), bind.called) == (0, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--token", ""], "--token: a token is one word"),
        (["--token-file", "no-such-file"], "no-such-file: No such file"),
        (["--redis", "user:hunter2@localhost"], "not a Redis URL"),
        (["--redis", ""], "not a Redis URL"),
    ],
)
def test_a_mistake_is_one_line(bind, model_file, capsys, options, message):
    assert main(["serve", "-m", str(model_file), *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and "hunter2" not in line


def test_a_port_in_use_is_named(model_file, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "-m", str(model_file), "--port", str(port)]) == 2
    assert f"cannot listen on 127.0.0.1:{port}" in capsys.readouterr().err


@pytest.mark.parametrize("module", ["fastapi", "uvicorn", "redis"])
def test_without_the_extra_it_says_what_to_install(bind, model_file, capsys, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert main(["serve", "-m", str(model_file)]) == 2
    assert capsys.readouterr().err == f"error: serving needs {module}; run: pip install 'dialog-topic[server]'\n"


@pytest.mark.skipif(not shutil.which("chromium"), reason="there is no chromium on PATH")
def test_in_a_browser_only_the_servers_own_page_can_post(serve):
    from playwright.sync_api import sync_playwright

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    server = serve()
    send = """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"text": "hello"}'}).then(() => {})"""
    flags = "background-networking component-update sync gpu quic"
    flags = ["--no-first-run", *(f"--disable-{flag}" for flag in flags.split())]
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site, sync_playwright() as playwright:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        for id, address in [("other", f"http://127.0.0.1:{site.server_port}"), ("own", f"{server.base_url}/health")]:
            page.goto(address)
            page.evaluate(send, f"{server.base_url}/sessions/{id}/utterances")
        site.shutdown()
    assert [server.get(f"/sessions/{id}").status_code for id in ("other", "own")] == [404, 200]
