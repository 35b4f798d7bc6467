"""Refuses a body that is too large, of unknown length, or not all there."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from tournament.hosting.storage import storage_trouble
from tournament.middleware import Handler
from tournament.middleware.refusing import refuse

MOST_BYTES = 200 * 1024 * 1024
# Where `hosting.gateway` leaves the error that kept it from receiving the body.
BODY_TROUBLE = "daidee.body_trouble"


def limit_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        return _refusal_of(request) or get_response(request)

    return middleware


def _refusal_of(request: HttpRequest) -> HttpResponse | None:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    # Django would take a body of unknown length for an empty one.
    if "HTTP_TRANSFER_ENCODING" in request.META and not length:
        return JsonResponse({"detail": _("Send the body with its Content-Length.")}, status=411)
    if length.isdecimal() and float(length) > MOST_BYTES:
        detail = _("An upload is at most 200 MB. `daidee adjudicate` takes a file of any length.")
        return refuse(request, 413, detail)
    if trouble := request.META.get(BODY_TROUBLE):
        if advice := storage_trouble(trouble):
            return refuse(request, 503, advice)
        detail = _("Only part of it arrived, so nothing was stored. Send it again.")
        return refuse(request, 408, detail)
    return None
