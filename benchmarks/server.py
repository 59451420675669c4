"""Requests a second of `dialog-topic serve`, beside an empty FastAPI endpoint: python benchmarks/server.py [CORPORA]

It needs Linux, two cores and wrk, and redis-server for the last row.
With a folder of corpora it serves ja-hotel, else english-school.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from workload import model_and_calls

SESSIONS, CONNECTIONS, ROUNDS, SECONDS = 1000, 64, 5, 3

# Left to the scheduler, wrk often shares the server's core and interrupts it at every answer.
SERVER_CORE, OTHER_CORE = (["taskset", "--cpu-list", str(core)] for core in sorted(os.sched_getaffinity(0))[:2])

EMPTY = """
import gc, logging, sys
from fastapi import FastAPI
from dialog_topic.cli import YOUNG_OBJECTS
from dialog_topic.server import schema
from dialog_topic.server.listening import listen
from dialog_topic.server.listening import serve

async def empty():
    return {}

async def parsing(id: str, said: schema.Utterance):
    return {}

gc.set_threshold(YOUNG_OBJECTS)
logging.basicConfig(level=logging.INFO)
app = FastAPI()
app.post("/sessions/{id}/utterances")(globals()[sys.argv[1]])
serve(app, listen("127.0.0.1", 0, has_token=False))
"""

# The sessions take turns, each going through the utterances in order from a place of its own, with ids.
LOAD = """
local bodies, n, run = {}, 0
function init(args)
  for line in io.lines(args[1]) do bodies[#bodies + 1] = line end
  run = tonumber(args[2])
end
function request()
  local session, turn = n % SESSIONS, math.floor(n / SESSIONS)
  n = n + 1
  local body = '{"id": "' .. run .. '-' .. turn .. '", ' .. bodies[(session * 37 + run * 50 + turn) % #bodies + 1]
  return wrk.format("POST", "/sessions/s" .. session .. "/utterances", {["Content-Type"] = "application/json"}, body)
end
function done(summary, latency)
  local e = summary.errors
  local errors = e.connect + e.read + e.write + e.status + e.timeout
  print(summary.requests, summary.duration, errors, latency:percentile(99))
end
""".replace("SESSIONS", str(SESSIONS))


class Result(NamedTuple):
    rate: float  # requests a second
    cpu: float  # the server's microseconds a request
    latency: float  # the 99th percentile, in milliseconds
    errors: float


def start(stack, command, ready, core=SERVER_CORE):
    """A process, and the match of the line in which it says that it is ready."""
    pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    process = stack.enter_context(subprocess.Popen([*core, *command], **pipe))
    stack.callback(process.terminate)
    said = ""
    for line in process.stdout:
        if found := re.search(ready, said := said + line):
            return psutil.Process(process.pid), found
    sys.exit(f"{command[0]} did not start:\n{said}")


def start_redis(stack, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder]
    start(stack, ["redis-server", *options], "Ready to", OTHER_CORE)
    return f"redis://127.0.0.1:{port}"


def load(process, url, folder, run):
    before = sum(process.cpu_times()[:2])
    wrk = [*OTHER_CORE, "wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "-s", folder / "load.lua", url]
    output = subprocess.check_output([*wrk, "--", folder / "bodies", str(run)], text=True)
    requests, duration, errors, latency = map(float, output.splitlines()[-1].split())
    cpu = sum(process.cpu_times()[:2]) - before
    return Result(requests / duration * 1e6, cpu / requests * 1e6, latency / 1e3, errors)


def prepare(folder, corpora):
    model, dialogues = model_and_calls(corpora)
    model.save(folder / "model.dtm")
    said = ({"text": u.text, "speaker": u.speaker} for dialogue in dialogues for u in dialogue.utterances)
    (folder / "bodies").write_text("\n".join(json.dumps(body, ensure_ascii=False)[1:] for body in said), "utf-8")
    (folder / "load.lua").write_text(LOAD)


def main(corpora):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        prepare(folder, corpora)
        serve = ["-m", "dialog_topic", "serve", "-m", folder / "model.dtm", "--port", "0"]
        commands = {
            "empty FastAPI endpoint": ["-c", EMPTY, "empty"],
            "the same, parsing the id and body": ["-c", EMPTY, "parsing"],
            "`serve`": serve,
        }
        if shutil.which("redis-server"):
            commands["`serve --redis`"] = [*serve, "--redis", start_redis(stack, folder)]
        servers = [start(stack, [sys.executable, *command], r"listening on (\S+)") for command in commands.values()]
        rounds = [[load(process, url[1], folder, run) for process, url in servers] for run in range(ROUNDS)]

    print("| server | requests a second | of empty | CPU µs a request | of empty, by CPU | p99, ms | errors |")
    print("|---|---|---|---|---|---|---|")
    empty = [results[0] for results in rounds]
    for name, results in zip(commands, zip(*rounds)):
        rates, cpu, latency, errors = zip(*results)
        by_clock = median(own.rate / other.rate for own, other in zip(results, empty))
        by_cpu = median(other.cpu / own.cpu for own, other in zip(results, empty))
        speed = f"{median(rates):,.0f} | {by_clock:.0%} | {median(cpu):.0f} | {by_cpu:.0%}"
        print(f"| {name} | {speed} | {median(latency):.0f} | {sum(errors):.0f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
