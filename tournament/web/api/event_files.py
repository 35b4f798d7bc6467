"""A whole event as one file, out and in."""

import io

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import require_creator
from tournament.files.event_file.exporting import encode_event_file, export_event
from tournament.files.event_file.importing import import_event
from tournament.files.event_file.reading import read_event_file
from tournament.web.api.base import DaideeView, EventView
from tournament.web.api.events import EventSerializer


class EventFileView(EventView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The event file that `daidee export_event` prints."""
        content = encode_event_file(export_event(self.event))
        return HttpResponse(content, content_type="application/json")


class EventFilesView(DaideeView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Store an event file of up to 20 MB, whole or not at all."""
        require_creator(self.actor)
        event = import_event(file=read_event_file(request.stream or io.BytesIO()), by=self.actor)
        return Response(EventSerializer(event).data, status.HTTP_201_CREATED)
