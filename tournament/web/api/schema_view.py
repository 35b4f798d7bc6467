"""Serves the OpenAPI document. Anybody may ask for it, and working it out takes a second."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

_RENDERERS = {"json": OpenApiJsonRenderer, "yaml": OpenApiYamlRenderer}


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        disposition = content_disposition_header(False, f"Daidee.{renderer.format}")
        return HttpResponse(
            schema_document(renderer.format, get_language()),
            content_type=renderer.media_type + charset,
            headers={"Content-Disposition": disposition, "Cache-Control": "max-age=300"},
        )


@cache
def schema_document(suffix: str, language: str) -> bytes:
    """It changes only with the code. `language` is the active one, given to tell them apart."""
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return bytes(_RENDERERS[suffix]().render(schema, renderer_context={}))
