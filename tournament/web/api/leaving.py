"""Erasing names, and deleting an event. Each answers with the job that reaches the backups."""

from collections.abc import Callable
from functools import partial

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Actor
from tournament.changes.erasing.database import require_event_name
from tournament.models import Event, Job
from tournament.web.api.base import EventView
from tournament.web.api.fields import StrictSerializer
from tournament.web.api.judging import JobSerializer
from tournament.web.pages.leaving import start_deleting, start_erasing


class EventNameSerializer(StrictSerializer):
    name = serializers.CharField(help_text="The event's name, since this cannot be undone.")


class ErasureView(EventView):
    def start(self, erasure: Callable[[Event, Actor], Job]) -> Response:
        require_event_name(self.event, self.read(EventNameSerializer)["name"])
        job = erasure(self.event, self.actor)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


class EraseNamesView(ErasureView):
    @extend_schema(request=EventNameSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Erase every name, reason and note in the event, and keep its results."""
        return self.start(start_erasing)


class ErasePlayerView(ErasureView):
    @extend_schema(request=EventNameSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Erase one player's name and tag, and every reason and note in the event."""
        player = get_object_or_404(self.event.players, pk=id)
        return self.start(partial(start_erasing, players=[player]))


class EraseRemovedView(ErasureView):
    @extend_schema(request=EventNameSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Erase the names of players who were taken off the roster, and every reason and note."""
        return self.start(partial(start_erasing, players=[]))


class DeleteEventView(ErasureView):
    @extend_schema(request=EventNameSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Delete the event whole. Get its `file/` first, to keep a copy."""
        return self.start(start_deleting)
