"""The routes. Tracking takes less time than handing it to a thread would, so it runs on the event loop."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp

from dialog_topic.core.events import Turn
from dialog_topic.server import schema
from dialog_topic.server.guard import Guard
from dialog_topic.server.refusals import Refusal, Refusing, no_session, refusal_for
from dialog_topic.server.schema import SessionId
from dialog_topic.server.store import Store
from dialog_topic.tracking.tracker import Tracker

PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": schema.Problem, "description": "Refused; the session is unchanged."},
    503: {"model": schema.Problem, "description": "Redis takes no writes, or there is no room for a new session."},
}


def create_app(store: Store, token: str | None = None) -> ASGIApp:
    """The API over a store's sessions. Without a token it answers only programs that call it as localhost."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with suppress(Refusal):  # the store has logged it, and may be back later
            await store.check()
        yield
        await store.close()

    app = FastAPI(title="dialog-topic", version=version("dialog-topic"), lifespan=lifespan, redoc_url=None)
    documented = [Depends(HTTPBearer(auto_error=False))] if token else []  # the guard does the checking
    session = APIRouter(prefix="/sessions/{id:path}", tags=["sessions"], dependencies=documented, responses=PROBLEMS)

    @session.post("/utterances", response_model=schema.Turn)
    async def feed(id: SessionId, said: schema.Utterance, explain: bool = False) -> Response:
        """Take the next utterance. The first one starts the session."""
        return _answer(await store.change(id, lambda tracker: tracker.feed(**vars(said), explain=explain), True))

    @session.post("/peek", response_model=schema.Turn)
    async def peek(id: SessionId, said: schema.Utterance, explain: bool = False) -> Response:
        """What the answer to interim speech would be. Nothing changes, and no session is started."""
        tracker = await store.read(id) or store.model.tracker(id=id)
        return _answer(tracker.peek(said.text, said.speaker, topic=said.topic, explain=explain))

    @session.post("/finish")
    async def finish(id: SessionId) -> schema.Ending:
        """End the session, and settle its last segments. Asked again, it gives the same answer."""
        return await store.change(id, _finish)

    @session.get("")
    async def read(id: SessionId) -> schema.Session:
        """Where the session stands."""
        if tracker := await store.read(id):
            return schema.Session.model_validate(tracker, from_attributes=True)
        raise no_session()

    @session.delete("", status_code=204)
    async def delete(id: SessionId) -> None:
        """Forget the session, if there is one."""
        await store.delete(id)

    @app.get("/health", tags=["server"], responses={503: PROBLEMS[503] | {"description": "Redis takes no writes."}})
    async def health() -> schema.Health:
        """Whether sessions can be served, and by which model."""
        await store.check()
        return schema.Health(model=store.model.fingerprint)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: Exception) -> Response:
        return refusal_for(error).response

    @app.exception_handler(400)
    async def unreadable(_: Request, error: Exception) -> Response:
        return Refusal(422, "body: it cannot be read as JSON; send one object, in UTF-8").response

    app.include_router(session)
    app.add_middleware(Refusing)  # inside too, or FastAPI would answer a route's error with its own 500
    return Refusing(Guard(app, token))


def _answer(turn: Turn) -> Response:
    return Response(schema.turn_json(turn), media_type="application/json")


def _finish(tracker: Tracker) -> schema.Ending:
    tracker.finish()
    session = schema.Session.model_validate(tracker, from_attributes=True)
    return schema.Ending(**dict(session), events=[event.to_dict() for event in tracker.ending])
