"""Memoises what changes with an event, without keeping what it has outgrown."""

from collections.abc import Callable, Hashable, Mapping
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class LatestValues(Generic[Value]):
    """One value for each key: that of the version last asked for.

    With the version in its key, `lru_cache` would fill up with values that nobody asks for again.
    """

    def __init__(self, most_keys: int) -> None:
        self._entries: LRUCache[Hashable, tuple[object, Value]] = LRUCache(most_keys)
        self._lock = Lock()

    def get(self, key: Key, version: object, make: Callable[[], Value]) -> Value:
        return self.get_many({key: version}, lambda _keys: {key: make()})[key]

    def get_many(
        self, versions: Mapping[Key, object], make: Callable[[list[Key]], Mapping[Key, Value]]
    ) -> dict[Key, Value]:
        """`make` is called once at most, with all the keys whose values are missing or old."""
        with self._lock:
            kept = {key: self._entries.get(key) for key in versions}
        values = {key: old[1] for key, old in kept.items() if old and old[0] == versions[key]}
        if missing := [key for key in versions if key not in values]:
            values |= make(missing)
            with self._lock:
                self._entries.update({key: (versions[key], values[key]) for key in missing})
        return values

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
