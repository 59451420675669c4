"""Finds work that grows faster than its input on long runs of one kind of character.

    python benchmarks/patterns.py [PART_OF_A_NAME]

It tries every regular expression of the package, in each way that the source uses it, and then the steps that any
text goes through. It prints what is superlinear, and exits with 1 if anything is. Times are CPU time.
"""

import ast
import importlib
import inspect
import logging
import math
import pkgutil
import re
import signal
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path

import dialog_topic as dt
from dialog_topic.language.personal_data import mask

SHORT, LONG = 500, 12_000  # characters
WORST = 24  # times slower for 8 times the input: linear is 8, and quadratic 64
NOTICEABLE, PATIENCE = 0.02, 1  # seconds on the long input: less is no fault, and more is one
HARDEST = 3  # how many of a pattern's short inputs are tried at length

RUNS = [
    *"1aAあア山ー一１ \t\n.,-_:@/'\"!?。、([<*",
    "1 ",
    "a ",
    "A ",
    "1.",
    "a.",
    "1-",
    "a-",
    "1:",
    "1,",
    "a:",
    "あ ",
    "one ",
]
EDGES = [("", ""), ("あ", "\0"), ("a", "あ"), ("[", "\0"), ("1", "a")]
METHODS = ("match", "fullmatch", "search", "finditer", "findall", "sub", "subn", "split")


def uses():
    """Each pattern's place, and a call that applies it to a text."""
    for found in pkgutil.walk_packages(dt.__path__, "dialog_topic."):
        if found.name.endswith("__main__"):
            continue
        module = importlib.import_module(found.name)
        tree = ast.parse(inspect.getsource(module) if Path(module.__file__).stat().st_size else "")
        called = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute) and node.attr in METHODS]
        for name, value in vars(module).items():
            methods = {node.attr for node in called if ast.unparse(node.value) == name} or {"search"}
            for pattern, method in product(patterns_in(value), methods):
                yield f"{found.name}.{name}.{method}", applying(pattern, method)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.func in called and ast.unparse(node.func.value) == "re":
                with suppress(NameError):  # made from local values, and so left to the steps
                    source = eval(ast.unparse(node.args[0]), vars(module))
                    yield f"{found.name}:{node.lineno}", applying(re.compile(source), node.func.attr)


def patterns_in(value):
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]
    return [item for item in items if isinstance(item, re.Pattern)]


def applying(pattern, method):
    apply = getattr(pattern, method) if method.endswith("match") else pattern.findall
    return apply if isinstance(pattern.pattern, str) else lambda text: apply(text.encode())


def steps(folder):
    def read(name, layout, text):
        (folder / name).write_text(layout.replace("TEXT", text), "utf-8")
        with suppress(dt.DialogTopicError):
            dt.read(folder / name)

    model = dt.train(dt.Scenario.load("english-school"))
    yield "feed", lambda text: model.tracker().feed(text, "agent")
    yield "feed, as the speaker", lambda text: model.tracker().feed("はい", text)
    yield "mask", lambda text: mask(f"お名前、住所、生年月日、PIN {text}")
    yield "read text", partial(read, "a.txt", "A: hello\nTEXT\nB: TEXT")
    yield "read a table", partial(read, "a.csv", "speaker,text,time\nTEXT,TEXT,TEXT")
    yield "read subtitles", partial(read, "a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nTEXT")


def seconds(work, text):
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    started = time.process_time()
    try:
        work(text)
    except KeyboardInterrupt:
        return math.inf
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - started


def superlinear(work, edges, hardest):
    """Whether it is so on the inputs that it finds hardest, and if so on which."""

    def timed(run, before, after, size):
        return seconds(work, before + run * (size // len(run)) + after)

    cases = [(run, *edge) for run, edge in product(RUNS, edges)]
    for case in sorted(cases, key=lambda case: -timed(*case, SHORT))[:hardest]:
        if all(timed(*case, LONG) >= max(NOTICEABLE, WORST * timed(*case, LONG // 8)) for _ in range(3)):
            return f"{case[1]!r} + {case[0]!r} * n + {case[2]!r}"


def main():
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    logging.disable()
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        cases = [(*use, EDGES, HARDEST) for use in uses()] + [(*step, EDGES[1:2], None) for step in steps(Path(folder))]
        for name, *case in cases:
            if sys.argv[1:] and sys.argv[1] not in name:
                continue
            if fault := superlinear(*case):
                print(f"{name}: {fault}", flush=True)
                faults += 1
    print(f"{faults} of {len(cases)} grow faster than their input")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
