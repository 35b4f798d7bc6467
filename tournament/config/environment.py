"""Reads the environment. A message never repeats an address: it may hold a password."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL_SCHEMES = ("postgres", "postgresql", "psql", "pgsql")
_ESCAPES = "In a password, write @ as %40, / as %2F, ? as %3F and # as %23."


def read_database(data_dir: Path) -> dict[str, Any]:
    problem = f"DATABASE_URL should look like postgres://USER:PASSWORD@HOST:5432/NAME. {_ESCAPES}"
    database: dict[str, Any] = {"ENGINE": SQLITE, "NAME": data_dir / "daidee.sqlite3"}
    if url := _read_url("DATABASE_URL", (*_POSTGRESQL_SCHEMES, "sqlite"), problem):
        database = environ.Env.db_url_config(os.environ["DATABASE_URL"].strip())
        if not url.path.strip("/"):
            raise ImproperlyConfigured(problem)
    if database["ENGINE"] == SQLITE:
        database["OPTIONS"] = {
            # Readers never wait for a writer, and a hand is on the disk before it is acknowledged.
            # Without `fullfsync`, macOS would leave it in the drive's own cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                # In KB, for each connection. Another's write empties it, so more saves little.
                "PRAGMA cache_size=-512"
            ),
            # A writer queues for the lock at the start. Taken later, it fails without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        }
    else:
        database["OPTIONS"] = {"connect_timeout": 5} | database.get("OPTIONS", {})
    return database | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def read_redis_url() -> str:
    problem = f"REDIS_URL should look like redis://:PASSWORD@HOST:6379/0, or rediss://. {_ESCAPES}"
    url = _read_url("REDIS_URL", ("redis", "rediss"), problem)
    if url and not (url.hostname and re.fullmatch("/?[0-9]*", url.path)):
        raise ImproperlyConfigured(problem)
    return url.geturl() if url else ""


def read_public_url() -> str:
    """As a browser writes it in its `Origin` header."""
    problem = "DAIDEE_URL should look like https://daidee.example.org, with nothing after the host."
    url = _read_url("DAIDEE_URL", ("https",), problem)
    if url and (not url.hostname or url.username or url.path not in ("", "/") or url.query):
        raise ImproperlyConfigured(problem)
    return f"https://{url.netloc.lower().removesuffix(':443')}" if url else ""


def read_practice_tables() -> int:
    text = os.environ.get("DAIDEE_PRACTICE_TABLES", "").strip() or "80"
    if not re.fullmatch("[0-9]{1,3}", text):
        raise ImproperlyConfigured(
            "DAIDEE_PRACTICE_TABLES should be a number up to 999. 0 turns practice off."
        )
    return int(text)


def _read_url(name: str, schemes: tuple[str, ...], problem: str) -> SplitResult | None:
    text = os.environ.get(name, "").strip()
    if not text:
        return None
    try:
        url = urlsplit(text)
        # The last two are the rest of a password, which a parser would take for something else.
        is_wrong = url.scheme not in schemes or url.port == 0 or url.fragment or "@" in url.path
    except ValueError:
        is_wrong = True
    if is_wrong:
        raise ImproperlyConfigured(problem)
    return url
