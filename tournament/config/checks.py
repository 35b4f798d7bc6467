"""System checks that explain a bad setting by the variable that sets it."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.core import checks
from django.http.request import split_domain_port

from tournament.config.environment import SQLITE

TAG = "daidee"


def check_environment(**kwargs: Any) -> list[checks.CheckMessage]:
    return list(_mistakes())


def check_hosting(**kwargs: Any) -> list[checks.CheckMessage]:
    return list(_unfit_for_hosting())


def _mistakes() -> Iterator[checks.CheckMessage]:
    languages = [code for code, _name in settings.LANGUAGES]
    if settings.LANGUAGE_CODE not in languages:
        yield checks.Error(
            f"DAIDEE_LANGUAGE is {settings.LANGUAGE_CODE!r}, which Daidee does not speak.",
            hint=f"Choose {' or '.join(languages)}.",
            id="daidee.E001",
        )
    for host in settings.ALLOWED_HOSTS:
        if host != "*" and split_domain_port(host) != (host.lower(), ""):
            yield checks.Error(
                f"DAIDEE_HOSTS holds {host!r}, which no request can match.",
                hint="Give host names alone, without https:// or a port, with commas between.",
                id="daidee.E002",
            )
    if len(settings.SECRET_KEY) < 50:
        yield checks.Warning(
            "DAIDEE_SECRET_KEY is short. Whoever guesses it can forge a link that signs them in.",
            hint="Use 50 random characters, or unset it and Daidee makes a key.",
            id="daidee.W001",
        )
    redis = urlsplit(settings.REDIS_URL)
    # Celery also takes CERT_REQUIRED, but the cache's redis-py does not.
    if redis.scheme == "rediss" and parse_qs(redis.query).get("ssl_cert_reqs") != ["required"]:
        yield checks.Error(
            "With this REDIS_URL, the server's certificate would not be checked.",
            hint="End it with ?ssl_cert_reqs=required, spelled just so.",
            id="daidee.E003",
        )


def _unfit_for_hosting() -> Iterator[checks.CheckMessage]:
    if not settings.PUBLIC_URL:
        yield checks.Warning(
            "DAIDEE_URL is not set, so passwords and cookies may travel over plain HTTP.",
            hint="Set it to the https address of your proxy. That also settles Django's "
            "warnings about HSTS, the SSL redirect and secure cookies.",
            id="daidee.W002",
        )
    if settings.DATABASES["default"]["ENGINE"] == SQLITE:
        yield checks.Warning(
            "DATABASE_URL does not name PostgreSQL. With SQLite, all events share one writer.",
            hint="Set it to postgres://USER:PASSWORD@HOST:5432/NAME.",
            id="daidee.W003",
        )
    if not settings.REDIS_URL:
        yield checks.Warning(
            "REDIS_URL is not set, so each web process has its own cache and runs jobs itself.",
            hint="Set it to redis://HOST:6379/0, and start Celery's worker and beat.",
            id="daidee.W004",
        )
