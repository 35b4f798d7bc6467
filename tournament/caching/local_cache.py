"""A cache in this process, bounded in bytes. Django's counts a heartbeat and a board alike."""

import pickle
import time
from threading import RLock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

MOST_ENTRIES = 5000
MOST_BYTES = 16 * 1024 * 1024


class _Entry(NamedTuple):
    pickled: bytes
    expires: float | None

    def size(self) -> int:
        """With a floor, so that one limit bounds both the bytes and the entries."""
        return max(len(self.pickled), MOST_BYTES // MOST_ENTRIES)


# By the cache's name. Django makes a backend for each thread, and they must share their entries.
_stores: dict[str, LRUCache[str, _Entry]] = {}
_lock = RLock()


class LocalCache(BaseCache):
    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._entries = _stores.setdefault(name, LRUCache(MOST_BYTES, _Entry.size))

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        entry = self._unexpired(self.make_key(key, version))
        return pickle.loads(entry.pickled) if entry else default

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        entry = _Entry(pickle.dumps(value), self.get_backend_timeout(timeout))
        with _lock:
            self.delete(key, version)
            if entry.size() <= MOST_BYTES:
                self._entries[self.make_key(key, version)] = entry

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        with _lock:
            if self.has_key(key, version):
                return False
            self.set(key, value, timeout, version)
            return True

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        key = self.make_key(key, version)
        with _lock:
            if entry := self._unexpired(key):
                self._entries[key] = entry._replace(expires=self.get_backend_timeout(timeout))
            return entry is not None

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        """Unlike the base class's, this loses no count to another thread, and keeps the expiry."""
        key = self.make_key(key, version)
        with _lock:
            entry = self._unexpired(key)
            if entry is None:
                raise ValueError(f"Key {key!r} not found")
            count: int = pickle.loads(entry.pickled) + delta
            self._entries[key] = entry._replace(pickled=pickle.dumps(count))
            return count

    def delete(self, key: Any, version: int | None = None) -> bool:
        with _lock:
            return self._entries.pop(self.make_key(key, version), None) is not None

    def clear(self) -> None:
        with _lock:
            self._entries.clear()

    def _unexpired(self, key: str) -> _Entry | None:
        with _lock:
            entry = self._entries.get(key)
        return entry if entry and (entry.expires is None or entry.expires > time.time()) else None
