"""Keeps a model up with the files. It trains in a process of its own, so the page never waits for it."""

import gc
import logging
import signal
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Event, Thread
from typing import Any

from dialog_topic.core.errors import DialogTopicError
from dialog_topic.review.logs import Logs
from dialog_topic.review.study import AHEAD, Study, study
from dialog_topic.review.workspace import Workspace
from dialog_topic.tracking.model import Model
from dialog_topic.training.train import train
from dialog_topic.transcripts.decisions import Decisions

WATCH_SECONDS = 0.2  # between looks at the files: less starts sooner after an edit, and costs more while idle


class Retrainer:
    """The latest `model` and `study`, which stay in use until the next are ready, and any `error` since."""

    def __init__(self, workspace: Workspace, logs: Logs) -> None:
        self.model: Model | None = None
        self.study: Study | None = None
        self.error: str | None = None
        self.versions = {"model": 0, "study": 0}
        self._workspace, self._logs = workspace, logs
        self._trained: object = None
        self._studied: object = None
        self._stopped = Event()
        self._start_worker()
        Thread(target=self._watch, daemon=True).start()

    @property
    def is_trained(self) -> bool:
        """Whether `model`, or `error`, is from the files as they are now."""
        return self._trained == self._lesson()

    @property
    def is_busy(self) -> bool:
        return self._studied != self._lesson()

    def stop(self) -> None:
        self._stopped.set()
        self._worker.kill()

    def _lesson(self) -> object:
        """All that calls for new training when it changes. Answers that teach nothing only use up what is ready."""
        scenario, decisions = self._workspace.scenario, self._workspace.decisions.all
        files = [self._workspace.path.parent / name for name in scenario.dialogues]
        teaching = [each for each in decisions if each.kind not in ("skip", "sample", "not_covered")]
        return scenario, teaching, 2 * len(decisions) // AHEAD, [f.exists() and f.stat().st_mtime_ns for f in files]

    def _start_worker(self) -> None:
        processes = get_context("spawn")
        self._pipe, theirs = processes.Pipe()
        self._worker = processes.Process(target=_work, args=(theirs, gc.get_threshold()), daemon=True)
        self._worker.start()
        self._has_logs = False

    def _watch(self) -> None:
        while not self._stopped.wait(WATCH_SECONDS):
            with suppress(DialogTopicError, OSError):  # a file is damaged, which the page is told by itself
                if (lesson := self._lesson()) != self._studied:
                    self._retrain(lesson)

    def _retrain(self, lesson: object) -> None:
        scenario = self._workspace.scenario
        try:
            if not self._has_logs:
                self._pipe.send(self._logs.dialogues)
                self._has_logs = True
            self._pipe.send(scenario)
            self.model, self.error, self._trained = self._receive(), None, lesson
            self.versions["model"] += 1
            self.study = self._receive()
            self.versions["study"] += 1
        except DialogTopicError as error:
            self.error = str(error)
        except EOFError, OSError:
            self.error = "training stopped, perhaps for lack of memory; it starts again after the next edit"
            if not self._stopped.is_set():
                self._start_worker()
        self._trained = self._studied = lesson

    def _receive(self) -> Any:
        if isinstance(result := self._pipe.recv(), DialogTopicError):
            raise result
        return result


def _work(pipe: Connection, threshold: tuple[int, int, int]) -> None:
    """Answers each scenario with a model and then a study, until the server is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which ends this
    gc.set_threshold(*threshold)  # the command's, with which training is much faster
    logging.disable(logging.WARNING)  # or each round would repeat them
    with suppress(EOFError, ConnectionError):
        dialogues, logs = pipe.recv(), None
        while scenario := pipe.recv():
            try:
                pipe.send(model := train(scenario, dialogues))
                logs = logs or Logs(dialogues, scenario)
                pipe.send(study(model, logs, Decisions.of(scenario)))
            except DialogTopicError as error:
                pipe.send(DialogTopicError(str(error)))
