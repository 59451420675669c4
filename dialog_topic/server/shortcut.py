"""The way to the busiest route. FastAPI's own costs about as much as tracking the utterance."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from dialog_topic.server import schema

_PATH = re.compile(f"/sessions/({schema.SESSION_ID})/utterances")


class Shortcut:
    """Hands a plain, valid utterance straight to `feed`, and everything else to the app. It stands behind `Guard`."""

    def __init__(self, app: ASGIApp, feed: Callable[[str, schema.Utterance], Awaitable[ASGIApp]]) -> None:
        self._app, self._feed = app, feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and not scope["query_string"] and _PATH.fullmatch(scope["path"])
        if not path or (said := _utterance(scope["body"])) is None:
            return await self._app(scope, receive, send)
        # Requests that came together are all read, then all tracked, then all answered: the CPU's caches stay warm.
        await asyncio.sleep(0)
        answer = await self._feed(path[1], said)
        await asyncio.sleep(0)
        await answer(scope, receive, send)


def _utterance(body: bytes) -> schema.Utterance | None:
    try:
        return schema.Utterance.model_validate_json(body)
    except ValidationError:
        return None
