"""What every request must pass: who may ask, and how much they may send."""

import re
from hmac import compare_digest

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dialog_topic.core import limits
from dialog_topic.server.refusals import Refusal

PUBLIC = frozenset({"/health", "/docs", "/openapi.json"})  # they tell nothing of any session or scenario

_LOOPBACK = re.compile(rb"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.IGNORECASE)


class Guard:
    """Passes on the requests that may be answered, once their whole body has come."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token.encode() if token else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        headers = dict(scope["headers"])
        if self._token is None:
            _check_local(headers)
        elif scope["path"] not in PUBLIC:
            _check_token(headers, self._token)
        body = await _body(receive)

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        # A body is JSON whatever it is called: `curl -d` calls it a form.
        scope["headers"] = list((headers | {b"content-type": b"application/json"}).items())
        await self._app(scope, whole_body, send)


def _check_local(headers: dict[bytes, bytes]) -> None:
    """Any web page can make the user's browser call loopback, but cannot choose these two headers.

    `Host` gives away a site that has pointed its own name at this machine, and `Origin` any other.
    """
    host = headers.get(b"host", b"localhost")
    if not _LOOPBACK.fullmatch(host):
        raise Refusal(403, "a server without a token answers only as localhost; call it that, or give it a token")
    if b"origin" in headers and headers[b"origin"] != b"http://" + host:
        raise Refusal(403, "a server without a token does not answer other sites' pages; call it from your backend")


def _check_token(headers: dict[bytes, bytes], token: bytes) -> None:
    scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() != b"bearer" or not compare_digest(given.strip(), token):
        raise Refusal(401, "send the server's token as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"})


async def _body(receive: Receive) -> bytes:
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message.get("body", b""))
        if len(body) > limits.REQUEST_BYTES:
            raise Refusal(413, f"the body is over {limits.REQUEST_BYTES >> 10} KB; send one utterance at a time")
        if not message.get("more_body"):
            return body
    raise Refusal(400, "the connection closed before the body was whole")
