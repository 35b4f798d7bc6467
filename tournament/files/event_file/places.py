"""Says where in an event file a refusal arose."""

from collections.abc import Iterator
from contextlib import contextmanager

from scoring.refusals import InvalidError, RefusalError


@contextmanager
def at(place: object) -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        raise InvalidError(f"{place}: {error}") from None
