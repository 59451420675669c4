"""Every answer that is not a success: a status, and `{"detail": message}`. None quotes what was said."""

import logging
import re
import traceback
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from dialog_topic.core.errors import ConflictError, SnapshotError, TranscriptError, suggest
from dialog_topic.server.schema import Utterance
from dialog_topic.tracking.snapshot import OtherModelError
from dialog_topic.tracking.tracker import FinishedError

log = logging.getLogger("dialog_topic")


class Refusal(Exception):
    def __init__(self, status: int, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.response = JSONResponse({"detail": detail}, status, headers)


class Refusing:
    """Answers any error of the app with its refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            if scope["type"] != "http":
                raise
            await refusal_for(error).response(scope, receive, send)


def unavailable(detail: str) -> Refusal:
    return Refusal(503, detail, {"Retry-After": "1"})


def no_session() -> Refusal:
    return Refusal(404, "there is no such session, or it has expired; posting an utterance starts one")


def refusal_for(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case RequestValidationError():  # its own text holds the input
            return Refusal(422, "; ".join(dict.fromkeys(map(_fault, error.errors()[:5]))))
        case TranscriptError():
            return Refusal(422, str(error))
        case ConflictError():
            return Refusal(409, str(error))
        case FinishedError():
            return Refusal(409, "this session is finished; use another id, or DELETE it to start again")
        case OtherModelError():
            return Refusal(
                409,
                "this session was begun with another model; "
                "run the server with --migrate to go on by topic name, or DELETE the session to start again",
            )
        case SnapshotError():
            return Refusal(409, "this session is damaged, or from a newer dialog-topic; DELETE it to start again")
    # The message is left out, since a component may have put words of the utterance in it.
    frames = (f"{frame.filename}:{frame.lineno}" for frame in reversed(traceback.extract_tb(error.__traceback__)))
    log.error("a request failed with %s at %s", type(error).__name__, " < ".join(frames))
    return Refusal(500, "the server failed on this request; its log says where")


def _fault(fault: Mapping[str, Any]) -> str:
    if fault["type"] != "extra_forbidden":
        return f"{'.'.join(map(str, fault['loc'][:2]))}: {fault['msg']}"
    key = fault["loc"][-1]
    name = f'the key "{key}"' if re.fullmatch(r"[A-Za-z_]{1,20}", key) else "a key"  # any other may be speech
    return f"body: {name} is unknown; {suggest(key, Utterance.model_fields)}"
