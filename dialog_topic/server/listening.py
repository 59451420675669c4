"""The socket that the server listens on, and uvicorn on top of it."""

import gc
import logging
import os
import socket
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp

from dialog_topic.core.errors import DialogTopicError

log = logging.getLogger("dialog_topic")

BACKLOG = 2048  # connections that may wait to be accepted
NOTICE = "listening on {url} (the API is described at {url}/docs)"
GRACE = 5  # seconds for requests in flight when the server is told to stop


def listen(host: str, port: int, has_token: bool) -> socket.socket:
    """A listening socket. The address that is checked is the very one that is bound."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except OSError, UnicodeError:
        raise DialogTopicError(f'--host: "{host}" is not an address; give one such as 127.0.0.1') from None
    family, _, _, _, address = min(found, key=lambda each: each[0])  # IPv4 first
    if not has_token and not ip_address(address[0]).is_loopback:
        raise DialogTopicError(
            f"--host: other machines can reach {host}, so it needs a bearer token; "
            "set DIALOG_TOPIC_TOKEN, or give --token-file"
        )
    try:
        listener = socket.create_server(address, family=family, backlog=BACKLOG)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise DialogTopicError(f"cannot listen on {host}:{port} ({reason}); choose another --port or --host") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: ASGIApp, listener: socket.socket, notice: str = NOTICE) -> None:
    """Answer until interrupted. There is no access log, since a client can put anything in a URL."""
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        backlog=BACKLOG,
        timeout_graceful_shutdown=GRACE,
    )
    gc.freeze()  # or every full collection would stall all requests to look through the model and the libraries
    log.info(notice.format(url=url))
    uvicorn.Server(config).run([listener])
