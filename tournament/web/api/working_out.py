"""Jiaxing Atom's "Work it out": who won a hand, from the points counted at its end."""

from typing import cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.jiaxing_atom import Rules
from games.jiaxing_atom.pack import SEATS
from games.jiaxing_atom.table import ATOM
from games.jiaxing_atom.working_out import Count, work_out
from games.protocol import ImpossibleResultError
from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.web.api.base import EventView
from tournament.web.api.board import integers, sentences
from tournament.web.api.fields import Integer, StrictSerializer


class CountSerializer(StrictSerializer):
    banker_side = integers(max_length=len(SEATS), help_text="The banker's seat, and any partner's.")
    first_out = Integer(allow_null=True, help_text="The first finisher, if anybody is out.")
    out = integers(max_length=len(SEATS), help_text="The seats with no cards left.")
    captured = integers(max_length=len(SEATS), help_text="By seat, before any settlement.")
    held = integers(max_length=len(SEATS), help_text="The points still in each seat's hand.")


class WorkedOutSerializer(StrictSerializer):
    winners = integers(source="outcome.winners")
    ended_by = serializers.CharField(source="outcome.ended_by", help_text="side_out or points.")
    banker_points = Integer(source="outcome.side_points.banker")
    other_points = Integer(source="outcome.side_points.others")
    reasons = sentences()


class WorkOutView(EventView):
    to_write = Power.SCORE

    @extend_schema(request=CountSerializer, responses=WorkedOutSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Settle a hand of Atom under the event's rules, and say why. Nothing is stored."""
        if self.event.game is not ATOM:
            raise InvalidError(_("Only a hand of Jiaxing Atom has sides to work out."))
        try:
            worked_out = work_out(
                Count(**self.read(CountSerializer)), cast(Rules, self.event.rules)
            )
        except ImpossibleResultError as error:
            raise InvalidError(str(error), field=error.field) from None
        return Response(WorkedOutSerializer(worked_out).data)
