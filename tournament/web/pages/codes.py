"""The QR code in the corner of a projector."""

from http import HTTPStatus

import segno
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from tournament.web.pages.network import phone_origins


def code_response(request: HttpRequest, origin: str, path: str) -> HttpResponse:
    if not phone_origins(request):
        # A phone that scanned this machine's own name for itself would find nothing there.
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    code = segno.make(origin + path, error="l", micro=False)
    context = {"code": code.svg_inline(omitsize=True, border=3), "host": origin.partition("//")[2]}
    return HttpResponse(render_to_string("hall/code.svg", context), content_type="image/svg+xml")
