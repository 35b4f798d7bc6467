"""Rulings at a table: draws, closing early and substitutes."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournament.access import Power
from tournament.changes.endings import close_table, record_draw, reopen_table
from tournament.changes.substitutes import seat_substitute, withdraw_substitution
from tournament.models import Substitution
from tournament.rules import MOST_SEATS
from tournament.standings.lookups import TeamsByName
from tournament.web.api.fields import Integer, Reason, ReasonSerializer
from tournament.web.api.hands import ForSheetSerializer
from tournament.web.api.people import Tag, TeamName
from tournament.web.api.schema import PREVIEW, or_preview
from tournament.web.api.tables import SheetSerializer, SheetView
from tournament.web.pages.lookups import visible_table


class DrawSerializer(ForSheetSerializer):
    cards = serializers.ListField(
        child=serializers.CharField(allow_null=True), max_length=MOST_SEATS
    )
    replaces = Integer(required=False, help_text="To change a stored card: the `draw_version`.")
    reason = Reason(required=False)


class SheetReasonSerializer(ForSheetSerializer, ReasonSerializer):
    pass


class SubstituteSerializer(ForSheetSerializer):
    id = serializers.UUIDField(
        source="key", required=False, help_text="Yours. It makes a retry safe."
    )
    seat = Integer()
    from_hand = Integer()
    player = serializers.CharField(source="name")
    team = TeamName("The seat's team, or null for a stand-in.")
    tag = Tag()


ruling = partial(extend_schema, parameters=[PREVIEW], responses=or_preview(SheetSerializer))


class RulingView(SheetView):
    can_preview = True

    def make(self, change: Callable[..., object], **arguments: object) -> Response:
        change = partial(change, by=self.actor, **arguments)
        if previewed := self.preview_of(change):
            return previewed
        change()
        return self.show_sheet(visible_table(self.event.slug, self.table.name, self.actor))


class DrawView(RulingView):
    @ruling(request=DrawSerializer)
    def put(self, request: Request, slug: str, table: str) -> Response:
        """Enter the card that each seat drew. A card that differs from a stored one is 409."""
        return self.make(record_draw, table=self.table, **self.read(DrawSerializer))


class CloseView(RulingView):
    to_write = Power.ORGANISE

    @ruling(request=SheetReasonSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Close a table early. It then counts as having played all its hands."""
        return self.make(close_table, table=self.table, **self.read(SheetReasonSerializer))


class ReopenView(RulingView):
    to_write = Power.ORGANISE

    @ruling(request=SheetReasonSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Reopen a table that was closed early."""
        return self.make(reopen_table, table=self.table, **self.read(SheetReasonSerializer))


class SubstitutionsView(RulingView):
    @ruling(request=SubstituteSerializer)
    def post(self, request: Request, slug: str, table: str) -> Response:
        """Hand a seat and its total to a team-mate or a stand-in."""
        body = self.read(SubstituteSerializer)
        body["team"] = TeamsByName(self.event).or_none(body["team"])
        return self.make(seat_substitute, table=self.table, **body)


class WithdrawSubstitutionView(RulingView):
    @ruling(request=ReasonSerializer)
    def post(self, request: Request, slug: str, table: str, id: UUID) -> Response:
        """Withdraw a substitution that was entered by mistake."""
        substitution = Substitution.objects.get(key=id, seat__table=self.table)
        body = self.read(ReasonSerializer)
        return self.make(withdraw_substitution, substitution=substitution, **body)
