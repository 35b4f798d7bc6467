"""How a guard answers: in JSON for the API, and with a page for a person."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string


def refuse(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    # Without the request, whose user and session would have to come from the database.
    return HttpResponse(render_to_string(f"{status}.html", {"detail": detail}), status=status)
