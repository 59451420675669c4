"""The page, and the routes that its scripts call."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from starlette.types import ASGIApp

from dialog_topic.adherence.overrules import overruled
from dialog_topic.adherence.result import Audit
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.files.writing import check_writable
from dialog_topic.reports import audit_page, page
from dialog_topic.reports.records import json_line
from dialog_topic.review import topics
from dialog_topic.review.edits import Edit
from dialog_topic.review.labelling import Labelling
from dialog_topic.review.logs import Logs
from dialog_topic.review.retraining import WATCH_SECONDS, Retrainer
from dialog_topic.review.workspace import Workspace
from dialog_topic.server.guard import Guard
from dialog_topic.server.refusals import Refusal, Refusing
from dialog_topic.transcripts.decisions import Decision

PARTS = "weakness server forms topic_list topic split said topics questions label try verdicts app"
FOLDERS = (page.FOLDER, Path(__file__).parent)
HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}

Number = Annotated[int, Body()]
Index = Annotated[int | None, Body()]
Text = Annotated[str, Body()]
TopicId = Annotated[str | None, Body()]
Flag = Annotated[bool, Body()]


class _Json(Response):
    """A log may hold a lone surrogate, which the usual response cannot encode."""

    media_type = "application/json"
    render = staticmethod(json_line)  # type: ignore[assignment]


def create_app(workspace: Workspace, logs: Logs, retrainer: Retrainer) -> ASGIApp:
    """It answers only as localhost. A page left open from other logs finds no routes, so it cannot mislabel these."""
    app = FastAPI(openapi_url=None, default_response_class=_Json)
    about = {
        "api": f"/{logs.version}",
        "file": workspace.path.name,
        "model": workspace.model_path.name,
        "dialogues": len(logs.dialogues),
        "utterances": sum(len(dialogue.utterances) for dialogue in logs.dialogues),
    }
    html = page.render_page([*audit_page.PARTS, *PARTS.split()], folders=FOLDERS, live=True, about=about)

    @app.get("/")
    def index() -> Response:
        return HTMLResponse(html, headers=HEADERS)

    @app.exception_handler(DialogTopicError)
    def refuse(_: Request, error: Exception) -> Response:
        return _Json({"detail": str(error)}, 422)

    for routes in (_model_routes, _topic_routes, _label_routes, _call_routes):
        routes(router := APIRouter(), workspace, logs, retrainer)
        app.include_router(router, prefix=f"/{logs.version}")
    app.add_middleware(Refusing)  # inside too, or FastAPI would answer a route's error with its own 500
    return Refusing(Guard(app, None))


def _ready(value: Any) -> Any:
    if value is None:
        raise Refusal(503, "the model is still being trained")
    return value


def _model_routes(routes: APIRouter, workspace: Workspace, logs: Logs, retrainer: Retrainer) -> None:
    saved = None

    @routes.post("/status")
    def status() -> Any:
        """A view is drawn again when a version that it rests on changes."""
        state = {"versions": workspace.versions() | retrainer.versions, "canUndo": workspace.can_undo}
        try:
            return state | {"training": retrainer.is_busy, "error": retrainer.error}
        except DialogTopicError as error:
            return state | {"training": False, "error": str(error)}

    @routes.post("/save")
    def save(confirmed: Annotated[bool, Body(embed=True)] = False) -> Any:
        """Saves a model of the files as they are now, once it is trained."""
        nonlocal saved
        path = workspace.model_path
        check_writable(path)
        if path.exists() and path.stat().st_mtime_ns != saved and not confirmed:
            return {"cautions": [f"{path.name} will be replaced."]}
        while not retrainer.is_trained:
            time.sleep(WATCH_SECONDS)
        if retrainer.error:
            raise DialogTopicError(retrainer.error)
        _ready(retrainer.model).save(path)
        saved = path.stat().st_mtime_ns
        return {"path": str(path.resolve())}

    @routes.post("/try")
    def track(lines: Annotated[list[tuple[Literal["agent", "user"], str]], Body(embed=True)]) -> Any:
        tracker = _ready(retrainer.model).tracker()
        return [tracker.feed(text, speaker, explain=True).to_dict() for speaker, text in lines]


def _topic_routes(routes: APIRouter, workspace: Workspace, logs: Logs, retrainer: Retrainer) -> None:
    def usage() -> topics.Usage:
        return topics.Usage(logs, workspace.scenario, workspace.decisions, _ready(retrainer.study))

    @routes.post("/topics")
    def listing() -> Any:
        return topics.listing(workspace.scenario, logs)

    @routes.post("/edit")
    def edit(edit: Annotated[Edit, Body()], confirmed: Flag = False) -> Any:
        return {"cautions": workspace.edit(topics.as_filed(edit, workspace.scenario, logs), confirmed=confirmed)}

    @routes.post("/undo")
    def undo(version: Annotated[str, Body(embed=True)]) -> None:
        workspace.undo(version)

    @routes.post("/quote")
    def quote(dialogue: Number, index: Number) -> str:
        """An utterance as an example may have it."""
        return logs.decision("label", dialogue, index).text

    @routes.post("/usage")
    def sizes() -> Any:
        return usage().data()

    @routes.post("/utterances")
    def utterances(terms: Annotated[list[str], Body()], topic: TopicId = None, page: Number = 0) -> Any:
        return usage().utterances(topic, terms, page)

    @routes.post("/parts")
    def parts(topic: Annotated[str, Body(embed=True)]) -> Any:
        with suppress(DialogTopicError, KeyError):  # too little was said of it, or it is gone
            return usage().parts(topic)
        return []


def _label_routes(routes: APIRouter, workspace: Workspace, logs: Logs, retrainer: Retrainer) -> None:
    sample = set(logs.sample)

    @routes.post("/questions")
    def questions(only_sample: Annotated[bool, Body(embed=True, alias="onlySample")] = False) -> Any:
        model, study = _ready(retrainer.model), _ready(retrainer.study)
        return Labelling(logs, workspace.scenario, workspace.decisions, model, study).data(only_sample)

    @routes.post("/answer")
    def answer(dialogue: Number, index: Number, topic: TopicId = None, skip: Flag = False) -> None:
        kind: Any = "skip" if skip else "sample" if (dialogue, index) in sample else "label"
        workspace.decide([logs.decision(kind, dialogue, index, topic=topic)])

    @routes.post("/unanswer")
    def unanswer(dialogue: Number, index: Number) -> None:
        workspace.decide([], withdrawn=[logs.decision("label", dialogue, index)])


def _call_routes(routes: APIRouter, workspace: Workspace, logs: Logs, retrainer: Retrainer) -> None:
    names, sample = list(audit_page.names(logs.dialogues)), set(logs.sample)

    def verdicts(dialogue: int, topic: str) -> Iterator[Decision]:
        """Those on a step, also under the ids that it once had."""
        decisions, known = workspace.decisions, workspace.scenario.topics
        for each in decisions.about(logs.dialogues[dialogue], "covered", "not_covered"):
            if decisions.successor(each.topic, known) == decisions.successor(topic, known):
                yield each

    @routes.post("/transcripts")
    def transcripts() -> Response:
        return _Json(audit_page.transcripts(logs.shown))

    @routes.post("/audit")
    def audit() -> Response:
        study, decisions = _ready(retrainer.study), workspace.decisions
        calls, named, aside = [], [], []
        for call, shown, name in zip(study.calls, logs.shown, names):
            if reasons := decisions.about(call.dialogue, "aside"):
                aside.append(name | {"note": reasons[0].note})
            else:
                calls.append(replace(overruled(call, study.scenario, decisions), dialogue=shown))
                named.append(name)
        return _Json(audit_page.summary(Audit(study.scenario, calls, len(aside)), named) | {"aside": aside})

    @routes.post("/overrule")
    def overrule(
        dialogue: Number, topic: Text, covered: Flag, index: Index = None, note: Text = "", about: TopicId = None
    ) -> None:
        """`index` is the utterance that covers the step; or that was taken to, but is `about` another topic."""
        made = [logs.decision("covered" if covered else "not_covered", dialogue, index, topic=topic, note=note)]
        if about and not covered and index is not None and (dialogue, index) not in sample:
            made.append(logs.decision("label", dialogue, index, topic=about))
        workspace.decide(made, withdrawn=list(verdicts(dialogue, topic)))

    @routes.post("/aside")
    def set_aside(dialogue: Number, note: Text = "") -> None:
        workspace.decide([logs.decision("aside", dialogue, note=note)])

    @routes.post("/withdraw")
    def withdraw(dialogue: Number, topic: TopicId = None) -> None:
        """Takes back the verdict on a step or, with no step, brings back a call that was set aside."""
        aside = logs.decision("aside", dialogue)
        workspace.decide([], withdrawn=list(verdicts(dialogue, topic)) if topic else [aside])
