"""Against a real server with a small model, and a stand-in for what goes wrong. Both listen on loopback."""

import json
import socket
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from dialog_topic_llm.writer import ChatWriter

import dialog_topic as dt
from dialog_topic.cli import main
from dialog_topic.plugin.conformance import check

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "sk-test-key"
DIALOGUE = "Sure!\n```\n[topic: billing]\nuser: why so dear?\nagent: Let me look.\n```"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(autouse=True)
def nowhere_but_here(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{free_port()}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.delenv("DIALOG_TOPIC_LLM", raising=False)


@pytest.fixture(scope="module")
def real_url():
    port, program = free_port(), Path(sys.executable).with_name("transformers")
    with subprocess.Popen([program, "serve", SMALL_MODEL, "--host", "127.0.0.1", "--port", str(port)]) as server:
        try:
            for _ in range(3000):
                assert server.poll() is None
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


@pytest.fixture
def real(real_url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", real_url)
    monkeypatch.setenv("DIALOG_TOPIC_LLM", '{"max_tokens": 10, "temperature": 0}')
    monkeypatch.delenv("OPENAI_API_KEY")


@pytest.fixture
def stand_in(monkeypatch):
    """Gives its `replies` in turn, and the last one ever after. It keeps the `requests`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, body, *kind = server.replies.pop(0) if server.replies[1:] else server.replies[0]
            self.send_response(status)
            self.send_header("Content-Type", kind[0] if kind else "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests = [], []
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:hunter2@127.0.0.1:{server.server_port}/v1")
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def completion(content, finish_reason="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish_reason}]}


def test_a_real_model_answers_with_no_key(real):
    check("writer", "llm", prompt="Say hello.", option=SMALL_MODEL)
    assert "Paris" in ChatWriter(SMALL_MODEL).write("What is the capital of France?")


def test_a_real_model_that_writes_no_dialogue_is_quoted_and_leaves_no_file(real, tmp_path, capsys):
    dt.Scenario({"fees": dt.Topic(examples=("How much is it?",))}).save(scenario := tmp_path / "scenario.yaml")
    options = ["--writer", f"llm:{SMALL_MODEL}", "--dialogues", "1", "-o", str(tmp_path / "out.txt")]
    assert main(["generate", "-s", str(scenario), *options]) == 2
    assert 'holds no labelled dialogue ("' in capsys.readouterr().err
    assert not (tmp_path / "out.txt").exists()


def test_a_rate_limit_is_waited_out(stand_in, monkeypatch):
    monkeypatch.setenv("DIALOG_TOPIC_LLM", '{"temperature": 0.9}')
    stand_in.replies += [(429, {}), (503, {}), completion("Hello")]
    assert ChatWriter("qwen3:8b").write("Hi") == "Hello"
    assert (
        stand_in.requests
        == [{"model": "qwen3:8b", "messages": [{"role": "user", "content": "Hi"}], "temperature": 0.9}] * 3
    )


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {"error": {"message": f"Wrong key {KEY}"}}), r"401 \(Wrong key \*\*\*\); check OPENAI_API_KEY"),
        ((404, "Not found", "text/plain"), "404.*the model's name"),
        ((429, {"error": {"message": "Out of credit"}}), "429.*Out of credit.*quota"),
        (completion(None, refusal="I won't."), r"refused \(I won't.\)"),
        (completion("Once up", "content_filter"), "refused"),
        (completion("", "length"), r"sent no text \(length\)"),
        ((200, '{"choices": [{"mess'), "sent no chat completion"),
        ((200, "<html>Log in</html>", "text/html"), "sent no chat completion"),
        ((200, {"choices": []}), "sent no chat completion"),
        ((200, {}), "sent no chat completion"),
        (completion(5), "sent no chat completion"),
    ],
)
def test_each_failure_is_named_without_any_secret(stand_in, reply, message):
    stand_in.replies.append(reply)
    with pytest.raises(dt.PluginError, match=message) as raised:
        ChatWriter("model").write("Hi")
    assert KEY not in str(raised.value) and "hunter2" not in str(raised.value)


def test_a_server_that_is_not_running_is_named():
    with pytest.raises(dt.PluginError, match=r"127.0.0.1:\d+/v1/ did not answer"):
        ChatWriter("model").write("Hi")


def test_a_missing_model_or_bad_settings_are_refused_before_any_request(monkeypatch):
    with pytest.raises(dt.PluginError, match="llm:MODEL"):
        ChatWriter()
    monkeypatch.setenv("DIALOG_TOPIC_LLM", "temperature=1")
    with pytest.raises(dt.PluginError, match="not a JSON object"):
        ChatWriter("model")


def test_generate_keeps_what_came_before_the_quota_ran_out(stand_in, tmp_path, capsys):
    stand_in.replies += [completion(None, refusal="No."), completion(DIALOGUE), (429, {})]
    assert main(["generate", "-s", "support-desk", "--writer", "llm:model", "-o", str(tmp_path / "out.txt")]) == 2
    assert "keeps 1 dialogue" in capsys.readouterr().err
    [dialogue] = dt.read(tmp_path / "out.txt")
    assert dialogue.written and [u.topic for u in dialogue.utterances] == ["billing", "billing"]
