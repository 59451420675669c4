"""The way to the busiest route. FastAPI's own costs about as much as tracking the utterance."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dialog_topic.core.events import Turn
from dialog_topic.server import schema

_PATH = re.compile(f"/sessions/({schema.SESSION_ID})/utterances")
_JSON = b"content-type", b"application/json"


class Shortcut:
    """Hands a plain, valid utterance straight to `feed`, and everything else to the app. It stands behind `Guard`."""

    def __init__(self, app: ASGIApp, feed: Callable[[str, schema.Utterance], Awaitable[Turn]]) -> None:
        self._app, self._feed = app, feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["method"] == "POST" and not scope["query_string"] and _PATH.fullmatch(scope["path"])
        if not path or (said := _utterance(scope["body"])) is None:
            return await self._long_way(scope, send)
        turn = await self._feed(path[1], said)
        # Requests that came together are all tracked, then all answered: the CPU's caches stay warm.
        await asyncio.sleep(0)
        body = schema.turn_json(turn)
        headers = [(b"content-length", b"%d" % len(body)), _JSON]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _long_way(self, scope: Scope, send: Send) -> None:
        async def body_again() -> Message:
            return {"type": "http.request", "body": scope["body"]}

        # A body is JSON whatever it is called: `curl -d` calls it a form.
        scope["headers"] = list(dict([*scope["headers"], _JSON]).items())
        await self._app(scope, body_again, send)


def _utterance(body: bytes) -> schema.Utterance | None:
    try:
        return schema.Utterance.model_validate_json(body)
    except ValidationError:
        return None
