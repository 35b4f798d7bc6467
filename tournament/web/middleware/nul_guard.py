"""PostgreSQL cannot even search for a NUL. Forms and serializers refuse one; this does in a URL."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournament.web.middleware import Handler
from tournament.web.middleware.refusing import refuse


def refuse_nul(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" not in request.path and "%00" not in request.META.get("QUERY_STRING", ""):
            return get_response(request)
        return refuse(request, 400, _("The address holds a character that is not text."))

    return middleware
