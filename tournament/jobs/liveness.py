"""Signs of life from the worker and from beat, left in the cache for the readiness route."""

from enum import Enum

from django.core.cache import cache


class Service(Enum):
    """Each lasts this many seconds: long enough to miss a few, every two and every ten seconds."""

    WORKER = 15
    BEAT = 45

    def note(self) -> None:
        cache.set(f"pulse:{self.name}", 1, self.value)

    def is_alive(self) -> bool:
        return bool(cache.get(f"pulse:{self.name}"))
