"""A full disk, or a database that is down, is said in plain words and not as a crash."""

import logging

from django.http import HttpRequest, HttpResponse

from tournament.config.storage import storage_trouble
from tournament.web.middleware import Handler
from tournament.web.middleware.refusing import refuse

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


class ExplainStorageTrouble:
    """Answers 503, which a referee's phone takes as a reason to keep the hand and send it again."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        detail = storage_trouble(error)
        if detail is None:
            return None
        logger.error("%s (%s)", detail, error)
        response = refuse(request, 503, detail)
        response["Retry-After"], response["Cache-Control"] = RETRY_SECONDS, "no-store"
        return response
