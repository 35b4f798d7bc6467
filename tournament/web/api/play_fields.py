"""What a phone sends and gets when it plays, at an event's table or a practice table."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from scoring.models import CALL
from scoring.refusals import ConflictError, InvalidError
from tournament.web.api.board import integers
from tournament.web.api.fields import Boolean, Integer, StrictSerializer, cards
from tournament.web.pages.waiting import STEP

AFTER = OpenApiParameter(
    "after", int, description="Wait until `step` is greater than this, for up to 25 seconds."
)


def check_after(request: Request) -> None:
    if not STEP.fullmatch(request.query_params.get("after", "0")):
        raise InvalidError(_("Give the step that you last saw, as a whole number."), field="after")


def require_move_number(number: int) -> None:
    if number <= CALL:
        raise ConflictError(_("Moves are numbered from 1."))


class ForDealSerializer(StrictSerializer):
    deal_id = Integer(required=False, help_text="The deal that this is meant for. If stale: 409.")


class MoveSerializer(ForDealSerializer):
    cards = cards(help_text="None is a pass.")


class BankersCallSerializer(ForDealSerializer):
    card = serializers.CharField()


class HintSerializer(StrictSerializer):
    cards = cards(help_text="None is a pass. While the banker is calling: the card to call.")


class SeenMoveSerializer(StrictSerializer):
    seat = Integer()
    cards = cards(allow_null=True, help_text="None is a pass, and null a time-out.")


class ToBeatSerializer(SeenMoveSerializer):
    name = serializers.CharField()


class MoveWarningSerializer(StrictSerializer):
    cards = cards()
    message = serializers.CharField()


class PlayingSeatSerializer(StrictSerializer):
    name = serializers.CharField()
    total = Integer(allow_null=True, help_text="Null while the final is held back.")
    is_stand_in = Boolean()
    is_computer = Boolean()
    is_ready = Boolean()


class ClockSerializer(StrictSerializer):
    seconds = serializers.FloatField(help_text="For a move.")
    seconds_left = serializers.FloatField(help_text="Below 0 once time has run out.")
    is_paused = Boolean()


class PlaySerializer(StrictSerializer):
    """Describes the view. While no hand is dealt, it has no key after `cards`."""

    game = serializers.CharField()
    hand = Integer()
    next_hand = Integer(allow_null=True, help_text="The one to deal, unless one is in play.")
    deal_id = Integer(allow_null=True)
    step = Integer(help_text="It only ever rises at a table.")
    seats = PlayingSeatSerializer(many=True)
    clock = ClockSerializer(allow_null=True)
    deals_when_ready = Boolean()
    status = serializers.CharField(help_text="`waiting`, `calling`, `playing` or `finished`.")
    prompt = serializers.CharField(help_text="What you are to do, or to wait for.")
    turn = Integer(allow_null=True)
    cards_left = integers()
    moves = SeenMoveSerializer(many=True)
    seat = Integer(allow_null=True, help_text="Yours.")
    cards = cards(allow_null=True, help_text="Yours.")
    order = integers(required=False)
    ranks = serializers.ListField(child=serializers.CharField(), required=False)
    trick_from = Integer(required=False, help_text="Where in `moves` the open trick began.")
    to_beat = ToBeatSerializer(required=False, allow_null=True)
    may_pass = Boolean(required=False)
    may_redeal = Boolean(required=False)
    may_time_out = Boolean(required=False, help_text="The game has a ruling for a time-out.")
    must_include = serializers.CharField(required=False, allow_null=True)
    warnings = MoveWarningSerializer(many=True, required=False)
    points = integers(required=False, allow_null=True)
    notes = serializers.ListField(child=serializers.CharField(), required=False)
    knife = serializers.CharField(required=False, allow_null=True)
    banker = Integer(required=False, allow_null=True)
    call = serializers.CharField(required=False, allow_null=True)
    may_call = serializers.ListField(child=serializers.CharField(), required=False)
    trick_points = Integer(required=False, allow_null=True)
    captured = integers(required=False, allow_null=True)
    finish_order = integers(required=False, allow_null=True)
    sides = serializers.ListField(
        child=serializers.CharField(allow_null=True), required=False, allow_null=True
    )
    own_side = serializers.CharField(required=False, allow_null=True)
