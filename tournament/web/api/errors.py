"""Every error is an object with a `detail` sentence, and a list of messages for each bad field."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404
from rest_framework import status
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from scoring.phone_play import RefusedMoveError
from scoring.refusals import ConflictError, ForbiddenError, InvalidError, RefusalError, TooManyError

STATUSES = {
    InvalidError: status.HTTP_400_BAD_REQUEST,
    ForbiddenError: status.HTTP_403_FORBIDDEN,
    ConflictError: status.HTTP_409_CONFLICT,
    TooManyError: status.HTTP_429_TOO_MANY_REQUESTS,
}


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RefusalError):
        [code] = (code for kind, code in STATUSES.items() if isinstance(error, kind))
        fields = {error.field: [str(error)]} if error.field else {}
        rule = {"code": error.code} if isinstance(error, RefusedMoveError) else {}
        return Response({**fields, **rule, "detail": str(error)}, code)
    if isinstance(error, ValidationError) and isinstance(error.detail, dict):
        detail = " ".join(_sentences(error.detail))
        return Response({**error.detail, "detail": detail}, status.HTTP_400_BAD_REQUEST)
    # One answer for what is missing and for what is hidden.
    is_missing = isinstance(error, Http404 | ObjectDoesNotExist)
    return exception_handler(NotFound() if is_missing else error, context)


def _sentences(detail: Any, path: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            is_whole = key == api_settings.NON_FIELD_ERRORS_KEY
            yield from _sentences(inner, path if is_whole else f"{path}.{key}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, path)
    else:
        yield f"{path}: {detail}" if path else str(detail)
