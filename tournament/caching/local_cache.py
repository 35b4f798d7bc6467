"""A cache in this process, bounded in bytes. Django's counts a heartbeat and a board alike."""

from collections import OrderedDict
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache

MOST_ENTRIES = 5000
MOST_BYTES = 16 * 1024 * 1024


class LocalCache(LocMemCache):
    _cache: OrderedDict[str, bytes]
    """Pickles, the least recently used last."""

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params | {"OPTIONS": {"MAX_ENTRIES": MOST_ENTRIES}})

    def _set(self, key: str, value: bytes, timeout: Any = DEFAULT_TIMEOUT) -> None:
        super()._set(key, value, timeout)  # type: ignore[misc]
        excess = sum(map(len, self._cache.values())) - MOST_BYTES
        while excess > 0:
            oldest = next(reversed(self._cache))
            excess -= len(self._cache[oldest])
            self._delete(oldest)  # type: ignore[attr-defined]
