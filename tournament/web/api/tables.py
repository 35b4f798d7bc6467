"""A table's sheet, and the phones that ask for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

import msgspec
from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.deals import read_hand
from scoring.models import Draw, HandVersion, hands_of
from tournament.access import Power, refereed_tables
from tournament.caching.heartbeats import heartbeats_at, note_heartbeat
from tournament.caching.revisions import once_per_revision
from tournament.models import HandQuery, Player, Stage, Substitution, Table
from tournament.models.stages import round_place
from tournament.rules import AnyRules, RoundRules
from tournament.standings.confirming import unconfirmed_in
from tournament.standings.explanations import explain_counting
from tournament.standings.in_play import explain_gains, round_tables_in_play
from tournament.standings.on_phones import PlayState, phone_state
from tournament.standings.own_page import names_shown_to
from tournament.standings.public import shown_text
from tournament.standings.reading import read_names, read_stage_of, read_standings
from tournament.standings.recorded import judged_hands_at
from tournament.web.api.base import EventView
from tournament.web.api.board import ShownTable, TableSerializer, integers
from tournament.web.api.doubts import QuerySerializer
from tournament.web.api.face import SlotSerializer
from tournament.web.api.fields import Boolean, Integer, StrictSerializer
from tournament.web.pages.games import pages_of

Found = TypeVar("Found")


class OwnTableSerializer(StrictSerializer):
    table = serializers.CharField(source="name")
    sheet = serializers.UUIDField(
        source="sheet_id", allow_null=True, help_text="Null until seated."
    )


class SubstitutionSerializer(StrictSerializer):
    id = serializers.UUIDField(source="key")
    seat = Integer(source="seat.number")
    from_hand = Integer()
    player = serializers.CharField()
    team = serializers.CharField(allow_null=True)


class ToConfirmSerializer(StrictSerializer):
    number = Integer()
    version = Integer()
    entered_by = serializers.CharField()


@dataclass
class ShownSheet(ShownTable):
    """A table, with all that a pad needs to enter its next hand."""

    rules: AnyRules
    draw: Draw | None
    substitutions: Iterable[Substitution]
    void: HandVersion | None
    voids: int
    disputed: list[int]
    marked: bool
    is_calling: bool
    deal: dict[str, object] | None = None
    notice: str = ""
    sitting: Stage | None = None
    to_confirm: Iterable[dict[str, object]] = ()
    queries: Iterable[HandQuery] = ()
    as_player: bool = False
    rounds: RoundRules | None = None
    next_table: str | None = None
    awaits_round: bool = False
    on_phones: PlayState | None = None

    @property
    def gains(self) -> list[str]:
        return explain_gains(self.stage, self.rounds, self.names)

    @property
    def counting(self) -> str:
        return explain_counting(self.stage.counting)

    @property
    def for_pad(self) -> dict[str, object]:
        return pages_of(self.table.game).pad(self.rules)


class SheetSerializer(TableSerializer):
    game = serializers.CharField(source="table.game.name")
    draw_version = Integer(source="draw.version", allow_null=True)
    substitutions = SubstitutionSerializer(many=True)
    hands_played = Integer(source="stage.counting.played")
    hands_counted = Integer(source="stage.counting.counted")
    penalty_hands_always_count = Boolean(source="stage.counting.penalty_hands_always_count")
    counting = serializers.CharField(help_text="Which hands count, in words.")
    next_replaces = Integer(
        source="void.version", allow_null=True, help_text="The void that the next hand replaces."
    )
    voids = Integer(help_text="How often a hand of this sheet has been voided.")
    disputed = integers(help_text="The hands whose record and result disagree.")
    marked = Boolean(help_text="The seating of this table's stage is under review.")
    deal = serializers.DictField(
        allow_null=True,
        help_text="The next `hand`, and what the desk drew for it: Atom's `knife` and `banker`.",
    )
    points_for_cards = integers(
        source="for_pad.points_for_cards",
        required=False,
        help_text="In Big Two, what 0 to 13 cards left score.",
    )
    orders = serializers.ListField(
        source="for_pad.orders",
        child=integers(),
        required=False,
        help_text="In Big Two, the order of play in even and odd hands.",
    )
    points_for_winners = serializers.ListField(
        source="for_pad.points_for_winners",
        child=integers(),
        required=False,
        help_text="In Atom, a winner's and a loser's points, where 0 to 4 seats win.",
    )
    seconds_per_move = serializers.FloatField(source="rules.seconds_per_move")
    gains = serializers.ListField(
        child=serializers.CharField(),
        help_text="Once a round's table counts, each player's table points and net, in words.",
    )
    next_table = serializers.CharField(
        allow_null=True, help_text="Once a round's table is finished, its number's table in play."
    )
    awaits_round = Boolean(help_text="It is finished, and a later round is yet to be seated.")
    on_phones = serializers.CharField(
        allow_null=True, help_text="If the next hand is in play there: `playing`, `paused`, `late`."
    )
    to_confirm = ToConfirmSerializer(many=True, help_text="Unconfirmed, and not entered by you.")
    queries = QuerySerializer(many=True, help_text="Those that are open. A player sees none.")
    as_player = Boolean(help_text="You are one of its players. Names follow the event's privacy.")
    notice = serializers.CharField(
        help_text="The organiser's, to the hall. Empty if there is none."
    )
    sitting = SlotSerializer(allow_null=True, help_text="Its stage's times, while it plays.")
    is_calling = Boolean(help_text="The organiser has been called, and has not yet answered.")


class OutboxSerializer(serializers.Serializer[None]):
    unsent = serializers.IntegerField(
        min_value=0, max_value=999, default=0, help_text="Hands waiting on the phone."
    )
    refused = serializers.RegexField(
        r"^[0-9]{1,2}(,[0-9]{1,2}){0,98}$",
        required=False,
        allow_blank=True,
        help_text="The numbers of those that the server refused, such as 3,4.",
    )


class PhoneHeardSerializer(StrictSerializer):
    table = serializers.CharField()
    who = serializers.CharField()
    at = serializers.DateTimeField()
    unsent = Integer()
    refused = integers()


class TablesView(EventView):
    to_read = Power.REFEREE

    @extend_schema(responses=OwnTableSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The tables at which you can enter hands."""
        return Response(OwnTableSerializer(refereed_tables(self.actor, self.event), many=True).data)


class HeartbeatsView(EventView):
    @extend_schema(responses=PhoneHeardSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """When each table's phones were last heard, and the hands that they had not sent."""
        heard = heartbeats_at(Table.objects.in_use(self.event))
        return Response(
            [{"table": table, **each._asdict()} for table in heard for each in heard[table]]
        )


class SheetView(EventView):
    to_read = to_write = Power.REFEREE

    def show_sheet(self, table: Table) -> Response:
        # Counted first: should a void come in between, a hand entered from this reply is refused.
        voids = hands_of(self.event.game).filter(sheet=table.sheet_id, void=True).count()
        # And these, so that a version offered for confirming is never newer than the one shown.
        waiting = unconfirmed_in(self.event, Q(sheet=table.sheet_id)).values()
        stage = read_stage_of(table)
        [standing] = stage.tables
        sheet = ShownSheet(
            standing,
            stage,
            read_names(self.event),
            rules=self.event.rules,
            draw=table.latest_draw(),
            substitutions=table.substitutions(),
            void=table.latest_version(standing.next_hand) if standing.next_hand else None,
            voids=voids,
            notice=self.event.notice,
            sitting=table.stage if table.stage.starts_at and not standing.complete else None,
            disputed=self.disputed_hands(table),
            marked=self.is_marked(table),
            is_calling=table.calls.filter(answered_at=None).exists(),
            deal=self.drawn_for(table, standing.next_hand),
            on_phones=phone_state(self.event, standing),
        )
        if stage.is_round and standing.complete:
            sheet.rounds = self.event.rounds
            sheet.next_table = self.in_play().get(table.number)
            last_round = round_place(self.event.round_count)["key"]
            sheet.awaits_round = not self.event.stages.get(key=last_round).is_seated
        sheet.queries = table.queries.filter(closed_at=None)
        if player := self.actor.player if self.power is Power.SCORE else None:
            sheet = _for_player(sheet, player)
        sheet.to_confirm = [
            {"number": number, "version": version, "entered_by": sheet.names.get(by, "")}
            for number, version, by in chain(*waiting)
            if number in standing.unconfirmed and not (player and player.pk == by)
        ]
        return Response(SheetSerializer.render(sheet))

    def in_play(self) -> dict[int, str]:
        def find() -> list[tuple[int, str]]:
            return list(round_tables_in_play(read_standings(self.event)).items())

        return dict(self.for_polls("in-play", find))

    def drawn_for(self, table: Table, number: int | None) -> dict[str, object] | None:
        if not (table.sheet and number and self.event.game.lots()):
            return None
        lots = read_hand(table.sheet, number).lots
        return {"hand": number, **lots} if lots else None

    def disputed_hands(self, table: Table) -> list[int]:
        def find() -> list[int]:
            return [each.number for each in judged_hands_at(table).values() if each.is_disputed]

        return self.for_polls(f"disputed:{table.pk}", find)

    def is_marked(self, table: Table) -> bool:
        def find() -> list[str]:
            stages = read_standings(self.event).stages
            return [each.name for stage in stages if stage.marked for each in stage.tables]

        return table.stage.seated_from is not None and table.name in self.for_polls("marked", find)

    def for_polls(self, name: str, find: Callable[[], list[Found]]) -> list[Found]:
        """Pads ask every two seconds. After a write, though, `self.event` is a revision behind."""
        return once_per_revision(self.event, name, find) if self.request.method == "GET" else find()


def _for_player(sheet: ShownSheet, player: Player) -> ShownSheet:
    """Without what names others, or leads to the staff's pages."""
    closed_early = shown_text(player.event, sheet.table.closed_early)
    return replace(
        sheet,
        table=msgspec.structs.replace(sheet.table, closed_early=closed_early),
        names=names_shown_to(player, sheet.table),
        as_player=True,
        substitutions=(),
        queries=(),
        disputed=[],
        next_table=None,
        awaits_round=False,
    )


class TableView(SheetView):
    to_read = Power.SCORE

    @extend_schema(parameters=[OutboxSerializer], responses=SheetSerializer)
    def get(self, request: Request, slug: str, table: str) -> Response:
        """A table's current sheet. A phone that gives `unsent` shows on the control page."""
        outbox = OutboxSerializer(data=request.query_params)
        if "unsent" in request.query_params and outbox.is_valid():
            unsent, refused = outbox.validated_data["unsent"], outbox.validated_data.get("refused")
            numbers = [int(each) for each in refused.split(",")] if refused else []
            note_heartbeat(self.table, who=self.actor.name, unsent=unsent, refused=numbers)
        return self.show_sheet(self.table)
