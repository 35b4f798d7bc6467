"""Keeps people signed in across an upgrade."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.core.signing import JSONSerializer

from tournament.moved import new_path


class SessionSerializer(JSONSerializer):
    """A session names its backend by a dotted path, and Django ends it if that has moved."""

    def loads(self, data: bytes) -> Any:
        session = super().loads(data)
        if BACKEND_SESSION_KEY in session:
            session[BACKEND_SESSION_KEY] = new_path(session[BACKEND_SESSION_KEY])
        return session
