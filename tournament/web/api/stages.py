"""The format of each stage, and its seating."""

from functools import partial

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.translation import show_list
from scoring.refusals import InvalidError
from tournament.access import Power, may
from tournament.changes.format import change_format
from tournament.changes.seating import keep_seating, seat_stage, unseat_stage
from tournament.models import Stage, StageKind
from tournament.rules import MOST_PLAYERS, MOST_SEATS, MOST_TABLES
from tournament.standings.berths import list_berths
from tournament.standings.proposal import berths_to_give_up, propose_seating, tables_proposed
from tournament.standings.public import PublicView
from tournament.standings.reading import read_standings
from tournament.standings.round_proposal import propose_round
from tournament.web.api.base import EventView
from tournament.web.api.fields import Boolean, Integer, Reason, ReasonSerializer, StrictSerializer
from tournament.web.api.schema import PREVIEW, or_preview

KIND = OpenApiParameter(
    "kind",
    str,
    OpenApiParameter.PATH,
    pattern="^(heats|semis|final|round-[1-9][0-9]{0,2})$",
    description="`heats`, `semis`, `final`, or a round, such as `round-2`.",
)


class FormatSerializer(StrictSerializer):
    table_count = Integer(min_value=0, help_text="0 leaves the stage out.")
    advance = Integer()
    hands_played = Integer(allow_null=True, default=None, help_text="Null follows the event.")
    hands_counted = Integer(allow_null=True, default=None, help_text="Null follows the event.")


class FormatChangeSerializer(FormatSerializer):
    reason = Reason(required=False)


class StageSerializer(FormatSerializer):
    kind = serializers.ChoiceField(StageKind.choices)
    key = serializers.CharField(help_text="Stands for `{kind}` in this stage's routes.")
    is_seated = Boolean()
    seating_version = Integer()
    override = serializers.CharField(allow_blank=True)


class ProposalSerializer(StrictSerializer):
    seating = serializers.ListField(
        child=serializers.ListField(child=Integer(allow_null=True), max_length=MOST_SEATS),
        max_length=MOST_TABLES,
        help_text="The id of the player in each seat of each table. Null is a new stand-in.",
    )
    byes = serializers.ListField(
        child=Integer(),
        required=False,
        max_length=MOST_PLAYERS,
        help_text="Only in a round: the id of each player who has a bye.",
    )
    given_up = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="The berths that the proposal leaves without a seat. Seating ignores it.",
    )


class ProposalQuerySerializer(serializers.Serializer[None]):
    tables = serializers.IntegerField(min_value=1, max_value=MOST_TABLES, required=False)
    odd = serializers.ChoiceField(
        ["byes", "stand_ins"],
        default="byes",
        help_text="In a round, what to do if the players do not fill the tables.",
    )
    give_up = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Berths to leave without a seat, each as its table and seat, such as `H1-2`.",
    )


class SeatingSerializer(ProposalSerializer):
    override = Reason(required=False)
    replaces = Integer(required=False, help_text="To reseat: the stage's `seating_version`.")


class StagesView(EventView):
    to_read = Power.VIEW

    @extend_schema(responses=StageSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The format: any rounds, and then heats, semis and final."""
        rows = [each for each in self.event.stages.all() if each.is_in_format or not each.is_round]
        stages = StageSerializer(rows, many=True).data
        if may(self.actor, Power.ORGANISE, self.event):
            return Response(stages)
        view = PublicView(self.event)
        return Response([each | {"override": view.text(each["override"])} for each in stages])


@extend_schema(parameters=[KIND])
class StageView(EventView):
    @property
    def stage(self) -> Stage:
        return self.event.stages.get(key=self.kwargs["kind"])


class FormatView(StageView):
    can_preview = True

    @extend_schema(
        request=FormatChangeSerializer, parameters=[PREVIEW], responses=or_preview(StageSerializer)
    )
    def put(self, request: Request, slug: str, kind: str) -> Response:
        """Set a stage's format. Once it has hands, this needs a reason."""
        stage = self.stage
        body = self.read(FormatChangeSerializer)
        change = partial(change_format, stage=stage, by=self.actor, **body)
        return self.preview_of(change) or Response(StageSerializer(change()).data)


class ProposalView(StageView):
    @extend_schema(parameters=[ProposalQuerySerializer], responses=ProposalSerializer)
    def get(self, request: Request, slug: str, kind: str) -> Response:
        """The proposed seating, which can be sent as it is to `seating/`."""
        stage = self.stage
        if not stage.is_in_format:
            raise Http404
        query = ProposalQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        if stage.is_round:
            proposed = propose_round(stage, stand_ins=query.validated_data["odd"] == "stand_ins")
            return Response({"seating": proposed.tables, "byes": proposed.byes})
        tables = tables_proposed(stage, query.validated_data.get("tables"))
        chosen = set(query.validated_data.get("give_up", ()))
        earlier = read_standings(self.event).stages_before(kind)
        berths = list_berths(earlier[-1]) if earlier else []
        if unknown := sorted(chosen - {berth.key for berth in berths}):
            message = _("No berth was won at %(seats)s.") % {"seats": show_list(unknown[:10])}
            raise InvalidError(message, field="give_up")
        given_up = berths_to_give_up(berths, tables * len(self.event.game.seats), chosen)
        return Response(
            {
                "seating": propose_seating(stage, tables, give_up=chosen),
                "given_up": [berth.key for berth in given_up],
            }
        )


class SeatingView(StageView):
    can_preview = True

    @extend_schema(
        request=SeatingSerializer, parameters=[PREVIEW], responses=or_preview(StageSerializer)
    )
    def put(self, request: Request, slug: str, kind: str) -> Response:
        """Seat or reseat a stage. A table whose players change gets a new sheet."""
        stage, body = self.stage, self.read(SeatingSerializer)
        body.pop("given_up", None)
        change = partial(seat_stage, stage=stage, by=self.actor, **body)
        return self.preview_of(change) or Response(StageSerializer(change()).data)


class KeepSeatingView(StageView):
    @extend_schema(request=ReasonSerializer, responses=StageSerializer)
    def post(self, request: Request, slug: str, kind: str) -> Response:
        """Let a stage that is marked stand as it is seated."""
        stage = keep_seating(stage=self.stage, by=self.actor, **self.read(ReasonSerializer))
        return Response(StageSerializer(stage).data)


class ClearSeatingView(StageView):
    can_preview = True

    @extend_schema(
        request=ReasonSerializer, parameters=[PREVIEW], responses=or_preview(StageSerializer)
    )
    def post(self, request: Request, slug: str, kind: str) -> Response:
        """Take the latest seated stage back to before it was seated."""
        change = partial(
            unseat_stage, stage=self.stage, by=self.actor, **self.read(ReasonSerializer)
        )
        return self.preview_of(change) or Response(StageSerializer(change()).data)
