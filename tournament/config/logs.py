"""Keeps secrets and repeats out of the log, whichever library they come from."""

import logging
import re

_SECRETS = re.compile(
    r"""
      (?P<password_in_url> ://[^/\s:@]*: ) \S+ (?=@)
    | (?P<password_option> \bpassword= ) [^\s&]+
    | (?P<link> /(?:welcome|let-in|reach|link)/ ) [^/\s]+
    | (?P<token> \bBearer\s ) \S+
    | (?P<row_quoted_by_postgresql> ^(?:DETAIL|CONTEXT):\s ) .+
    """,
    re.VERBOSE | re.MULTILINE,
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            # The fault is in the request, so a traceback would only bury the message.
            record.exc_info = None
        return _SECRETS.sub(lambda found: f"{found[found.lastgroup or 0]}…", super().format(record))


class WithoutRepeats(logging.Filter):
    """While the database is down, a thousand screens would each say so every second."""

    SECONDS = 10

    def __init__(self) -> None:
        super().__init__()
        self._since = 0.0
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if abs(record.created - self._since) > self.SECONDS:
            self._since, self._said = record.created, set()
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new
