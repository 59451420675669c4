"""Sessions as snapshots in Redis, which any number of servers can share.

A change is written only if the snapshot is still the one that was read, and is otherwise made again on the newer
one. No lock is held in Redis, so a server that dies leaves nothing for the others to wait on.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

import redis
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from dialog_topic.core.errors import DialogTopicError
from dialog_topic.server.refusals import no_session, unavailable
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.tracker import Tracker

log = logging.getLogger("dialog_topic")

PREFIX = "dialog-topic:session:"
PROBE = "dialog-topic:health"
CLUSTER = "this is a Redis Cluster, whose nodes each hold only some sessions; use a single Redis"
PATIENCE = 3  # seconds before a 503: more rides out a stall, and keeps a bot waiting longer when Redis is gone

REPLACE = """
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2], 'EX', ARGV[3])
return 1
"""


class RedisStore:
    def __init__(self, model: Model, expiry: int, url: str, migrate: bool = False) -> None:
        self.model, self._expiry, self._migrate = model, expiry, migrate
        try:
            # No retries: a write whose reply was lost would look like another's, and its utterance be fed again.
            self._redis = Redis.from_pool(BlockingConnectionPool.from_url(url, retry=Retry(NoBackoff(), 0)))
        except ValueError:  # not quoted, since it may hold a password
            raise DialogTopicError("--redis: that is not a Redis URL; write it like redis://localhost:6379/0") from None
        if _is_cluster(url):
            raise DialogTopicError(f"--redis: {CLUSTER}")
        self._replace = self._redis.register_script(REPLACE)
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._failing = False

    async def read(self, id: str) -> Tracker | None:
        async with self._reaching():
            saved = await self._redis.get(PREFIX + id)
        return self.model.tracker(saved, migrate=self._migrate) if saved else None

    async def change[T](self, id: str, act: Callable[[Tracker], T], start: bool = False) -> T:
        # This server's own requests for a session queue up, so that they keep their order and do not undo each other.
        async with self._reaching(writing=True), self._queues.setdefault(id, asyncio.Lock()):
            while True:
                saved = await self._redis.get(PREFIX + id)
                if not (saved or start):
                    raise no_session()
                tracker = self.model.tracker(saved or None, id=id, migrate=self._migrate)
                result = act(tracker)
                if await self._replace([PREFIX + id], [saved or "", json.dumps(tracker.snapshot()), self._expiry]):
                    return result

    async def delete(self, id: str) -> None:
        async with self._reaching():
            await self._redis.delete(PREFIX + id)

    async def check(self) -> None:
        """Writes as a turn does, since a full or read-only Redis still answers a ping."""
        async with self._reaching(writing=True):
            with suppress(ResponseError):  # INFO may be forbidden
                if (await self._redis.info("cluster")).get("cluster_enabled"):  # it was down at start-up
                    raise RedisError(CLUSTER)
            await self._replace([PROBE], ["", "", PATIENCE])

    async def close(self) -> None:
        await self._redis.aclose()

    @asynccontextmanager
    async def _reaching(self, writing: bool = False) -> AsyncIterator[None]:
        """Turns trouble with Redis into a 503. The log has one line when it begins, and one when writes succeed."""
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except (RedisError, OSError) as error:
            if not self._failing:
                log.warning("Redis is unavailable, so sessions get 503: %s", str(error) or "it does not answer")
            self._failing = True
            raise unavailable("the session store is unavailable; try again, with the same utterance id") from None
        if self._failing and writing:
            log.info("Redis is back")
            self._failing = False


def _is_cluster(url: str) -> bool:
    """A Redis that is down gets the benefit of the doubt: the server waits for it."""
    patience = {"socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
    with suppress(RedisError, OSError), redis.Redis.from_url(url, retry=None, **patience) as client:
        return bool(client.info("cluster").get("cluster_enabled"))
    return False
