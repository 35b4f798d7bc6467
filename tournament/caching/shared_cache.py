"""The cache in Redis. While Redis is away, each process makes do with a cache of its own."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import Redis, RedisError

from tournament.caching.local_cache import LocalCache

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.2
RETRY_SECONDS = 1
_TIMEOUTS = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}

# Held for as long as Redis is away. Not on the cache, of which Django makes one for each thread.
_outage = threading.Lock()


def _with_fallback(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if not _outage.locked():
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                self.begin_outage(error)
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        # In a list, or Django would split a password at its commas.
        super().__init__([server], params | {"OPTIONS": dict(_TIMEOUTS)})
        self._url = server
        self.fallback = LocalCache(f"fallback:{self.key_prefix}", params)

    @property
    def stand_in(self) -> LocalCache:
        """The name under which `fallback` was released."""
        return self.fallback

    def answers(self) -> bool:
        self.set("ping", 1)
        return not _outage.locked()

    def delete_matching(self, pattern: str) -> None:
        """If Redis is away, the entries are left to expire."""
        with suppress(RedisError), Redis.from_url(self._url, **_TIMEOUTS) as redis:
            for key in redis.scan_iter(self.make_key(pattern), count=1000):
                redis.delete(key)

    def begin_outage(self, error: RedisError) -> None:
        if _outage.acquire(blocking=False):
            logger.warning("Redis cannot be used, so this process caches for itself: %s", error)
            threading.Thread(target=self._end_outage_when_back, daemon=True).start()

    def _end_outage_when_back(self) -> None:
        """In a thread of its own, so that no request waits to learn that Redis is still away."""
        while True:
            time.sleep(RETRY_SECONDS)
            with suppress(RedisError):
                # A write, because a Redis that is full still answers reads.
                RedisCache.set(self, "ping", 1)
                break
        _outage.release()
        logger.warning("Redis is back.")

    add = _with_fallback("add")
    clear = _with_fallback("clear")
    delete = _with_fallback("delete")
    delete_many = _with_fallback("delete_many")
    get = _with_fallback("get")
    get_many = _with_fallback("get_many")
    has_key = _with_fallback("has_key")
    incr = _with_fallback("incr")
    set = _with_fallback("set")
    set_many = _with_fallback("set_many")
    touch = _with_fallback("touch")
