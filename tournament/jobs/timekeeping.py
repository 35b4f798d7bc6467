"""A thread of every `serve`, which watches the clocks of the tables that play on phones.

It is not left to Celery: a move is due within a second, and Redis may be down.
"""

import logging
import threading
import time

from django.db import connection
from django.utils import timezone

from tournament.changes.phones.clocks import attend_to, watch_clocks
from tournament.config.storage import storage_trouble
from tournament.models import LiveTable
from tournament.standings.live_tables import read_scene

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
LOOKS_A_WATCH = 5
RETRY_SECONDS = 1


def start_timekeeping() -> None:
    threading.Thread(target=_keep_time_forever, name="clocks", daemon=True).start()


def attend_to_tables() -> None:
    """Two servers may both attend to one. The second then finds nothing to do."""
    due = LiveTable.objects.filter(due_at__lte=timezone.now())
    if not due.exists():
        return
    for live in due.select_related("table__stage").order_by("due_at"):
        if read_scene(live) is None:
            due.filter(pk=live.pk).update(due_at=None, deadline=None, paused_at=None)
        else:
            attend_to(live.table)


def _keep_time_forever() -> None:
    while True:
        try:
            watch_clocks()
            for _look in range(LOOKS_A_WATCH):
                attend_to_tables()
                time.sleep(LOOK_SECONDS)
        except Exception as error:
            why = storage_trouble(error) or ""
            logger.error("The clocks will be looked at again. %s", why, exc_info=not why)
            connection.close()
            time.sleep(RETRY_SECONDS)
