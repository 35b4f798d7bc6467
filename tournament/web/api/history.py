"""The audit log."""

from collections.abc import Callable
from functools import cached_property

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.models import AuditEntry
from tournament.standings.history import describer
from tournament.web.api.base import EventView
from tournament.web.api.events import Pages
from tournament.web.api.fields import Integer, StrictSerializer


class AuditEntrySerializer(StrictSerializer):
    revision = Integer()
    at = serializers.DateTimeField()
    actor = serializers.CharField()
    action = serializers.CharField()
    details = serializers.JSONField()
    sentence = serializers.SerializerMethodField()

    @cached_property
    def _describe(self) -> Callable[[AuditEntry], str]:
        return describer()

    def get_sentence(self, entry: AuditEntry) -> str:
        return self._describe(entry)


class HistoryView(EventView):
    pagination_class = Pages

    @extend_schema(responses=AuditEntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The audit log, newest first."""
        entries = self.event.audit_entries.order_by("-revision")
        return Pages().of(entries, AuditEntrySerializer, request)
