"""Does this beat that? For a game by itself, or under an event's rules."""

from typing import get_args

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.catalogue import DEFAULT_GAME
from games.checkers import CHECKERS
from games.checking import Verdict
from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.web.api.base import DaideeView, EventView
from tournament.web.api.fields import Boolean, StrictSerializer
from tournament.web.pages.checking import Question


class QuestionSerializer(serializers.Serializer[None]):
    first = serializers.CharField(required=False, help_text="A play, such as `9D,9S`.")
    second = serializers.CharField(required=False, help_text="The play to compare it with.")
    knife = serializers.CharField(required=False, help_text="A rank, in a game that has a knife.")
    dealt = serializers.CharField(
        required=False, help_text="All the cards of a player who claims a redeal."
    )


class GameSerializer(serializers.Serializer[None]):
    game = serializers.ChoiceField(list(CHECKERS), default=DEFAULT_GAME.name)


class ComparisonSerializer(StrictSerializer):
    verdict = serializers.ChoiceField(get_args(Verdict), help_text="Which wins, or why neither.")
    reason = serializers.CharField()
    names = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="Null for no combination."
    )


class ClaimSerializer(StrictSerializer):
    stands = Boolean()
    reason = serializers.CharField()


class CheckSerializer(StrictSerializer):
    comparison = ComparisonSerializer(allow_null=True, help_text="Of `first` and `second`.")
    claim = ClaimSerializer(allow_null=True, help_text="Of a redeal, with the cards `dealt`.")


class CheckView(DaideeView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[GameSerializer, QuestionSerializer], responses=CheckSerializer)
    def get(self, request: Request) -> Response:
        """Compare two plays, or check a claim of a redeal, by a game's usual rules."""
        asked = GameSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        checker = CHECKERS[asked.validated_data["game"]]
        return answer(request, Question(checker, checker.usual_rules))


class EventCheckView(EventView):
    to_read = Power.VIEW

    @extend_schema(parameters=[QuestionSerializer], responses=CheckSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Compare two plays, or check a claim of a redeal, by this event's game and rules."""
        return answer(request, Question(CHECKERS[self.event.game.name], self.event.rules))


def answer(request: Request, question: Question) -> Response:
    if errors := question.read(request.query_params):
        raise errors[0]
    if question.lacks_knife:
        raise InvalidError(_("Say which rank is the knife."), field="knife")
    comparison, claim = question.comparison(), question.claim()
    if question.cards["dealt"] and not claim:
        message = _("Give all %(count)s cards.") % {"count": question.limits["dealt"]}
        raise InvalidError(message, field="dealt")
    if not (comparison or claim):
        missing = "second" if question.cards["first"] else "first"
        raise InvalidError(_("Give the cards of two plays."), field=missing)
    return Response(CheckSerializer({"comparison": comparison, "claim": claim}).data)
