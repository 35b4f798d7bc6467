"""Answers a public page that has not changed, ahead of the session, the sign-in and the ORM."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from tournament.caching.responses import key_of, response_cache
from tournament.caching.revisions import SharedResponse
from tournament.web.middleware import Handler


def response_cache_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        key = key_of(request)
        if key and (cached := response_cache.find(key)) and cached.is_current():
            return cached.answer(request)
        response = get_response(request)
        if not isinstance(response, SharedResponse):
            return response
        if key and response.event.public:
            return response_cache.keep(key, response).answer(request)
        return get_conditional_response(request, response["ETag"], response=response) or response

    return middleware
