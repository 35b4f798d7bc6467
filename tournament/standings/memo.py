"""Memoises what changes with an event, without keeping what it has outgrown."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


class LatestValues(Generic[Value]):
    """One value for each key: that of the version last asked for.

    With the version in its key, `lru_cache` would fill up with values that nobody asks for again.
    """

    def __init__(self, most_keys: int) -> None:
        self._entries: LRUCache[Hashable, tuple[object, Value]] = LRUCache(most_keys)
        self._lock = Lock()

    def get(self, key: Hashable, version: object, make: Callable[[], Value]) -> Value:
        with self._lock:
            entry = self._entries.get(key)
        if entry is None or entry[0] != version:
            entry = version, make()
            with self._lock:
                self._entries[key] = entry
        return entry[1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
