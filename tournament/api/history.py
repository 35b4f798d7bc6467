"""The audit log."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.api.base import EventView
from tournament.api.events import Pages
from tournament.api.fields import Integer, Shape
from tournament.history import describe
from tournament.models import AuditEntry


class AuditEntrySerializer(Shape):
    revision = Integer()
    at = serializers.DateTimeField()
    actor = serializers.CharField()
    action = serializers.CharField()
    details = serializers.JSONField()
    sentence = serializers.SerializerMethodField()

    def get_sentence(self, entry: AuditEntry) -> str:
        return describe(entry)


class HistoryView(EventView):
    pagination_class = Pages

    @extend_schema(responses=AuditEntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The audit log, newest first."""
        entries = self.event.audit_entries.order_by("-revision")
        return Pages().of(entries, AuditEntrySerializer, request)
