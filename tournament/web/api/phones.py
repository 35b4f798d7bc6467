"""Referees' slips, and the phones that use them."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.changes.slips import (
    assign_slip,
    decide_on_phone,
    issue_slip,
    note_slips_printed,
    revoke_slip,
)
from tournament.models import Phone, PhoneState
from tournament.web.api.base import DaideeView, EventView
from tournament.web.api.fields import Boolean, Integer, StrictSerializer
from tournament.web.api.officials import AssigningView, AssignmentSerializer, RoundTables
from tournament.web.pages.signing_in.code_guesses import TooManyGuessesError, join_counting_guesses


class PhoneSerializer(StrictSerializer):
    id = Integer()
    name = serializers.CharField()
    state = serializers.ChoiceField(PhoneState.choices)
    event = serializers.CharField(source="slip.event.slug")


class SlipSerializer(StrictSerializer):
    id = Integer()
    label = serializers.CharField()  # type: ignore[assignment]
    code = serializers.CharField(source="printed_code")
    tables = serializers.ListField(child=serializers.CharField(), source="tables.all")
    round_tables = RoundTables()
    expires_at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)
    printed_for = serializers.CharField()
    phones = PhoneSerializer(many=True)


class NewSlipSerializer(AssignmentSerializer):
    label = serializers.CharField()  # type: ignore[assignment]
    days = Integer(required=False)


class PrintedSerializer(StrictSerializer):
    address = serializers.CharField(max_length=300, help_text="Such as http://192.168.1.5:8000")


class JoinSerializer(StrictSerializer):
    code = serializers.CharField(max_length=40)
    name = serializers.CharField()
    keep_own_slip = Boolean(
        default=False,
        help_text="If true, a session that holds another slip keeps it, and gets 409.",
    )


class DecisionSerializer(StrictSerializer):
    approve = Boolean()


class SlipsView(AssigningView):
    @extend_schema(responses=SlipSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The referees' slips, with their codes and their phones."""
        slips = self.event.slips.prefetch_related("tables__stage", "phones")
        return Response(SlipSerializer(slips, many=True).data)

    @extend_schema(request=NewSlipSerializer, responses={201: SlipSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Issue a slip. Its QR code holds `/join/#CODE`."""
        body = self.read(NewSlipSerializer)
        tables = self.find_tables(body.pop("tables"))
        slip = issue_slip(event=self.event, tables=tables, by=self.actor, **body)
        return Response(SlipSerializer(slip).data, status.HTTP_201_CREATED)


class SlipView(AssigningView):
    @extend_schema(request=AssignmentSerializer, responses=SlipSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Set a slip's tables."""
        slip = self.event.slips.get(pk=id)
        body = self.read(AssignmentSerializer)
        tables = self.find_tables(body.pop("tables"))
        assign_slip(slip=slip, tables=tables, by=self.actor, **body)
        return Response(SlipSerializer(slip).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Revoke a slip, which signs its phones out."""
        revoke_slip(slip=self.event.slips.get(pk=id), by=self.actor)
        return Response(status=status.HTTP_204_NO_CONTENT)


class SlipsPrintedView(EventView):
    @extend_schema(request=PrintedSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Note the address on the printed slips, to be warned if the server leaves it."""
        note_slips_printed(event=self.event, by=self.actor, **self.read(PrintedSerializer))
        return Response(status=status.HTTP_204_NO_CONTENT)


class JoinView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(request=JoinSerializer, responses=PhoneSerializer)
    def post(self, request: Request) -> Response:
        """Sign in with a slip's code. The reply sets the session and CSRF cookies."""
        try:
            phone = join_counting_guesses(request._request, **self.read(JoinSerializer))
        except TooManyGuessesError as refusal:
            body = {"code": [str(refusal)], "detail": str(refusal)}
            return Response(body, status.HTTP_429_TOO_MANY_REQUESTS)
        return Response(PhoneSerializer(phone).data)


class PhoneView(EventView):
    @extend_schema(request=DecisionSerializer, responses=PhoneSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Let a phone in, or shut it out."""
        phone = Phone.objects.get(pk=id, slip__event=self.event)
        phone = decide_on_phone(phone=phone, by=self.actor, **self.read(DecisionSerializer))
        return Response(PhoneSerializer(phone).data)
