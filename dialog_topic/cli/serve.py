"""`dialog-topic serve`"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from dialog_topic.cli.models import add_model_options, model_from
from dialog_topic.cli.options import positive
from dialog_topic.cli.terminal import note
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.tracking.model import Model

if TYPE_CHECKING:
    from dialog_topic.server.store import Store

TOKEN = "DIALOG_TOPIC_TOKEN"
EXPIRY = 3600  # seconds: longer waits for a customer who has stepped away, and holds abandoned sessions longer
MAX_SESSIONS = 50_000  # more takes more memory, some kilobytes each


def arguments(parser: ArgumentParser) -> None:
    add_model_options(parser)
    group = parser.add_argument_group("listening", "any address but loopback needs a bearer token")
    group.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    group.add_argument("--port", type=port, default=8000, metavar="N", help="default: %(default)s; 0 takes a free one")
    token = group.add_mutually_exclusive_group()
    token.add_argument("--token-file", metavar="FILE", help=f"a file that holds the token; or set {TOKEN}")
    token.add_argument("--token", help="the token itself, where other users of this machine can see it")
    group = parser.add_argument_group("sessions")
    group.add_argument(
        "--expiry", type=positive, default=EXPIRY, metavar="SECONDS", help="of an idle session; default: %(default)s"
    )
    group.add_argument(
        "--max-sessions", type=positive, metavar="N", help=f"open at once in memory; default: {MAX_SESSIONS}"
    )
    group.add_argument("--redis", metavar="URL", help="share sessions through Redis; or set DIALOG_TOPIC_REDIS")
    group.add_argument("--migrate", action="store_true", help="go on with an earlier model's sessions, by topic name")
    parser.set_defaults(redis=os.environ.get("DIALOG_TOPIC_REDIS") or None)


def check_server_extra() -> None:
    if missing := [name for name in ("fastapi", "uvicorn", "redis") if not find_spec(name)]:
        raise DialogTopicError(f"serving needs {', '.join(missing)}; run: pip install 'dialog-topic[server]'")


def run(args: Namespace) -> None:
    check_server_extra()
    from dialog_topic.server.app import create_app
    from dialog_topic.server.listening import listen, serve

    token = _token(args)
    with listen(args.host, args.port, has_token=token is not None) as listener:
        model = model_from(args)
        model.tracker().peek("はい")  # loads the dictionary before the first request
        serve(create_app(_store(model, args), token), listener)


def _store(model: Model, args: Namespace) -> Store:
    from dialog_topic.server.memory_store import MemoryStore
    from dialog_topic.server.redis_store import RedisStore

    if args.redis is not None:
        if args.max_sessions:
            note("--max-sessions does nothing with --redis; set maxmemory in Redis")
        return RedisStore(model, args.expiry, args.redis, args.migrate)
    if args.migrate:
        note("--migrate does nothing without --redis, since sessions in memory end with the server")
    return MemoryStore(model, args.expiry, args.max_sessions or MAX_SESSIONS)


def _token(args: Namespace) -> str | None:
    """One that is given but empty is an error: a secret that failed to arrive must not open the server."""
    if args.token_file is not None:
        place, token = args.token_file, Path(args.token_file).read_text("utf-8-sig", errors="replace")
    elif args.token is not None:
        place, token = "--token", args.token
    elif TOKEN in os.environ:
        place, token = TOKEN, os.environ[TOKEN]
    else:
        return None
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise DialogTopicError(f"{place}: a token is one word of ASCII; make one with `openssl rand -hex 32`")
    return token.strip()


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f'"{text}" is not a port from 0 to 65535')
    return int(text)
