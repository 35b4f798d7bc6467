"""Refuses a body that is too large, of unknown length, or not all there."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults

from tournament.web.middleware import Handler
from tournament.web.middleware.refusing import refuse

MOST_BYTES = 200 * 1024 * 1024
# `server.bodies` sets this in the environ, before the view or while the view is reading.
IS_UNFINISHED = "daidee.body_is_unfinished"


def limit_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if refusal := _refusal_of(request):
            return refusal
        response = get_response(request)
        return _unfinished(request) or response

    return middleware


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's page for a 400, but for its own limit on a form's text, which it would not name."""
    if not isinstance(exception, RequestDataTooBig):
        return defaults.bad_request(request, exception)
    detail = _("Pasted text is at most 2.5 MB. Nothing was stored. Choose it as a file instead.")
    return refuse(request, 413, detail)


def _refusal_of(request: HttpRequest) -> HttpResponse | None:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    # Django would take a body of unknown length for an empty one.
    if "HTTP_TRANSFER_ENCODING" in request.META and not length:
        return JsonResponse({"detail": _("Send the body with its Content-Length.")}, status=411)
    if length.isdecimal() and float(length) > MOST_BYTES:
        detail = _("An upload is at most 200 MB. `daidee adjudicate` takes a file of any length.")
        return refuse(request, 413, detail)
    return _unfinished(request)


def _unfinished(request: HttpRequest) -> HttpResponse | None:
    if IS_UNFINISHED not in request.META:
        return None
    return refuse(request, 408, _("Only part of it arrived, so nothing was stored. Send it again."))
