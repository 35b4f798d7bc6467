"""How a view tells the gateway what a phone may wait for. The view itself never waits."""

import re
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from django.db.models import Model
from django.http import HttpRequest

WATCH = "daidee.watch"
STEP = re.compile(r"-1|[0-9]{1,18}")

Redraw = Callable[[], tuple[int, bytes] | None]
"""The row's step now, and the same asker's reply as of it. None if only the view can tell."""


class Watch(NamedTuple):
    """The reply holds until the `step` of the row with this `value` in this `column` has risen."""

    model: type[Model]
    column: str
    value: object
    step: int
    until: float = inf
    """By `time.monotonic`: when to ask the view again, even if the step has not risen."""
    redraw: Redraw | None = None


def let_wait(request: HttpRequest, watch: Watch) -> None:
    request.META[WATCH] = watch
