"""Organisers, referees and dealers."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.refusals import InvalidError
from tournament.changes.officials import (
    appoint_official,
    assign_tables,
    dismiss_official,
    reset_password,
)
from tournament.models import Official, Role, Table
from tournament.rules import MOST_TABLES
from tournament.web.api.base import EventView
from tournament.web.api.fields import Boolean, Integer, StrictSerializer


class RoundTables(serializers.ListField):
    def __init__(self) -> None:
        super().__init__(
            child=Integer(),
            default=list,
            max_length=MOST_TABLES,
            help_text="Table numbers. 3 is R1-3, R2-3 and so on, seated yet or not.",
        )


class AssignmentSerializer(StrictSerializer):
    tables = serializers.ListField(child=serializers.CharField(), help_text="Such as H1 or S2.")
    round_tables = RoundTables()


class AppointmentSerializer(StrictSerializer):
    username = serializers.CharField()
    password = serializers.CharField(required=False, help_text="Only to open a new account.")
    role = serializers.ChoiceField(Role.choices)
    tables = serializers.ListField(child=serializers.CharField(), default=list)
    round_tables = RoundTables()


class PasswordSerializer(StrictSerializer):
    password = serializers.CharField()


class OfficialSerializer(StrictSerializer):
    id = Integer()
    username = serializers.CharField(source="user.username")
    role = serializers.ChoiceField(Role.choices)
    is_superuser = Boolean(source="user.is_superuser", help_text="Needs no role to do anything.")
    tables = serializers.SerializerMethodField()
    round_tables = RoundTables()

    def get_tables(self, official: Official) -> list[str]:
        return [table.name for table in official.tables.all()]


class AssigningView(EventView):
    def find_tables(self, names: list[str]) -> set[Table]:
        tables = {table.name: table for table in Table.objects.in_use(self.event)}
        for name in names:
            if name not in tables:
                message = _("This event has no table “%(table)s”.") % {"table": name[:20]}
                raise InvalidError(message, field="tables")
        return {tables[name] for name in names}


class OfficialsView(AssigningView):
    @extend_schema(responses=OfficialSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The event's organisers, referees and dealers."""
        officials = self.event.officials.select_related("user").prefetch_related("tables__stage")
        return Response(OfficialSerializer(officials, many=True).data)

    @extend_schema(request=AppointmentSerializer, responses={201: OfficialSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Give an existing account a role, or open a new account with one."""
        body = self.read(AppointmentSerializer)
        tables = self.find_tables(body.pop("tables"))
        official = appoint_official(event=self.event, tables=tables, by=self.actor, **body)
        return Response(OfficialSerializer(official).data, status.HTTP_201_CREATED)


class OfficialView(AssigningView):
    @extend_schema(request=AssignmentSerializer, responses=OfficialSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Set an official's tables."""
        official = self.event.officials.get(pk=id)
        body = self.read(AssignmentSerializer)
        tables = self.find_tables(body.pop("tables"))
        assign_tables(official=official, tables=tables, by=self.actor, **body)
        return Response(OfficialSerializer(official).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Take a role away. The account stays, and a superuser's keeps all its powers."""
        dismiss_official(official=self.event.officials.get(pk=id), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PasswordView(EventView):
    @extend_schema(request=PasswordSerializer, responses={204: None})
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Reset a referee's or a dealer's password. 409 if the account has any other power."""
        official = self.event.officials.get(pk=id)
        reset_password(official=official, by=self.actor, **self.read(PasswordSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)
