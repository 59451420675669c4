"""Work on many dialogues at once: in joblib's processes, or on whichever backend it is told to use."""

import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError

type Work[M, T] = Callable[[M, Dialogue], T]  # M is what all the work shares: a model, or a parser

BATCH_UTTERANCES = 2000  # more spends less on messages, but holds more in memory and shares the end out less evenly
BATCHES_AHEAD = 6  # read ahead for each worker: more rides out a long dialogue, and holds more in memory
WATCH_SECONDS = 0.5  # how long a worker may outlive a parent that was killed

_models: dict[bytes, Any] = {}  # in a worker: the model last used, by the hash of its pickle


class Batch(NamedTuple):
    """Dialogues or their results. An error travels behind those before it, so that it comes out in its turn."""

    items: list[Any]
    error: Exception | None = None


def map_dialogues[M, T](work: Work[M, T], model: M, dialogues: Iterable[Dialogue], jobs: int = 1) -> Iterator[T]:
    """`work(model, dialogue)` for each dialogue, in order, reading only a little ahead of the results taken.

    `jobs` is the number of processes, or -1 for one a core. Inside `joblib.parallel_config(backend="dask")`,
    any `jobs` but 1 takes the whole cluster.
    """
    if jobs == 0:
        raise DialogTopicError("jobs is 0; give the number of processes, or -1 for one a core")
    if jobs != 1:
        from joblib import effective_n_jobs

        jobs = effective_n_jobs(jobs)
    if jobs == 1:
        return (work(model, dialogue) for dialogue in dialogues)
    return _in_parallel(work, model, _batches(dialogues), jobs)


def _in_parallel[M, T](work: Work[M, T], model: M, batches: Iterator[Batch], jobs: int) -> Iterator[T]:
    """joblib would run ahead of a slow consumer without limit, and read the input in a thread of its own.

    So it draws on a queue, which gains a batch only when one has been consumed, and is called again if that ran dry.
    """
    from joblib import Parallel, delayed
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    options = {"batch_size": 1, "max_nbytes": 0, "initializer": _leave_with_parent}
    with Parallel(jobs, return_as="generator", **options) as parallel:
        with _deaf_children():
            outputs = parallel(delayed(_wake)() for _ in range(jobs))
        try:
            (key, parcel), waiting = _parcel(model), deque(islice(batches, BATCHES_AHEAD * jobs))
            list(outputs)
            while waiting:
                outputs = parallel(delayed(_run)(work, key, parcel, b) for b in _drain(waiting))
                for results, error in outputs:
                    yield from results
                    if error:
                        raise error
                    waiting.extend(islice(batches, 1))
        except TerminatedWorkerError as error:
            raise DialogTopicError("a worker process was killed, perhaps for lack of memory; use fewer jobs") from error
        finally:
            _abandon(outputs)


def _batches(dialogues: Iterable[Dialogue]) -> Iterator[Batch]:
    """The first batches are small, so that a short input is shared out too."""
    batch, size, done = [], 0, 0
    try:
        for dialogue in dialogues:
            batch.append(dialogue)
            size += 1 + len(dialogue.utterances)
            if size >= min(BATCH_UTTERANCES, done // 4):
                yield Batch(batch)
                batch, size, done = [], 0, done + size
    except DialogTopicError as error:
        yield Batch(batch, error)
    else:
        yield Batch(batch)


def _drain(waiting: deque[Batch]) -> Iterator[Batch]:
    while waiting:
        yield waiting.popleft()


def _parcel(model: object) -> tuple[bytes, Any]:
    """A key, and the model in a form that tasks only refer to: joblib maps an array from a file, and Dask keeps it."""
    from joblib.parallel import get_active_backend

    pickled = pickle.dumps(model)
    key, cluster = sha256(pickled).digest(), getattr(get_active_backend()[0], "client", None)
    if not cluster:
        return key, np.frombuffer(pickled, np.uint8)
    # A task's result is made again if its workers die. Scattered data is not, and Dask thins it out to one copy.
    with warnings.catch_warnings(action="ignore"):  # it advises scattering anything large
        return key, cluster.submit(bytes, pickled, pure=False)


def _leave_with_parent() -> None:
    """A local worker whose parent was killed would wait for ever to hand over its results."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _wake() -> None:
    """Has a worker import the package while the first dialogues are being read."""


def _run(work: Work[Any, Any], key: bytes, parcel: Any, batch: Batch) -> Batch:
    results = []
    try:
        if (model := _models.get(key)) is None:
            _models.clear()
            model = _models[key] = pickle.loads(parcel)
        for dialogue in batch.items:
            results.append(work(model, dialogue))
    except DialogTopicError as error:
        return Batch(results, error)
    return Batch(results, batch.error)


@contextmanager
def _deaf_children() -> Iterator[None]:
    """Processes started in here ignore Ctrl-C, which reaches them all. Their parent hears it, and ends them."""
    if threading.current_thread() is not threading.main_thread():  # the only one that may set a handler
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _abandon(outputs: Generator[Any]) -> None:
    with warnings.catch_warnings(action="ignore"):  # joblib advises against leaving results unused
        outputs.close()
