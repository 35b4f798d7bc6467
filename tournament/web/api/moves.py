"""Recording a hand move by move."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.big_two.points import HAND_SIZE
from games.big_two.rebuilding import cards_played
from scoring.deals import HandInPlay
from scoring.hands import check_hand_number
from scoring.move_logs import check_moves, hand_to_log, logged_moves
from tournament.changes.moves import finish_moves, log_moves
from tournament.standings.recorded import players_of_hand
from tournament.web.api.board import integers
from tournament.web.api.fields import Boolean, Integer, StrictSerializer, cards, holdings
from tournament.web.api.hands import ForSheetSerializer, TableHandView
from tournament.web.api.records import JudgedHandSerializer, JudgedHandView
from tournament.web.pages.replays import name_seats

# Far more than any hand has: a trick takes at least one card, and at most three passes follow it.
MOST_MOVES = 300


class MovesSerializer(ForSheetSerializer):
    moves = serializers.ListField(child=serializers.DictField(), max_length=MOST_MOVES)
    replaces = Integer(help_text="The `version` that these follow from: 0 at first.")


class ProgressSerializer(StrictSerializer):
    version = Integer()
    moves = serializers.ListField(child=serializers.DictField())
    last_move = serializers.CharField(allow_null=True, help_text="In words.")
    illegal = serializers.CharField(allow_null=True, help_text="Why the last move is illegal.")
    is_over = Boolean()
    leader = Integer(
        allow_null=True, help_text="By the sheet as it is now, whoever began. Null in hand 1."
    )
    turn = Integer(
        allow_null=True, help_text="Null at the end, or while nobody is known to hold 3♦."
    )
    to_beat = cards()
    seen = cards(help_text="Every card played so far.")
    hidden = integers(help_text="How many of each seat's cards have not been seen.")
    has_deal = Boolean(help_text="The dealer has noted the cards.")


class FinishSerializer(ForSheetSerializer):
    version = Integer()
    cards_left = holdings(required=False, help_text="Needed unless the dealer noted the cards.")


class MovesView(TableHandView):
    @extend_schema(responses=ProgressSerializer)
    def get(self, request: Request, slug: str, table: str, number: int) -> Response:
        """The moves that a recorder has taken so far, and where they leave the hand."""
        check_hand_number(number, hands_played=self.table.stage.counting.played)
        assert self.table.sheet, "the route finds only seated tables"
        return self.show_progress(hand_to_log(self.table.sheet, number))

    @extend_schema(request=MovesSerializer, responses=ProgressSerializer)
    def put(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Set the moves so far, as in a record. To undo one, send the list without it."""
        body = self.read(MovesSerializer)
        return self.show_progress(log_moves(table=self.table, number=number, by=self.actor, **body))

    def show_progress(self, hand: HandInPlay) -> Response:
        moves = logged_moves(hand)
        replay = check_moves(hand, moves, self.event.rules)
        verdict, last, played = replay.verdict, replay.steps[-1], cards_played(moves)
        players = players_of_hand(self.table, hand.number)
        progress = {
            "version": hand.log.version,
            "moves": hand.log.moves,
            "last_move": name_seats(last.text, players) if moves else None,
            "illegal": name_seats(verdict.error.message, players) if verdict.error else None,
            "is_over": verdict.status == "finished",
            "leader": hand.leader,
            "turn": last.turn if moves else hand.first_to_play,
            "to_beat": last.to_beat.cards if last.to_beat else [],
            "seen": [card for held in played for card in held],
            "hidden": [HAND_SIZE - len(held) for held in played],
            "has_deal": hand.cards is not None,
        }
        return Response(progress)


class FinishMovesView(JudgedHandView):
    @extend_schema(request=FinishSerializer, responses=JudgedHandSerializer)
    def post(self, request: Request, slug: str, table: str, number: int) -> Response:
        """Make the moves the hand's record. It fills in the result, if none is entered."""
        finish_moves(table=self.table, number=number, by=self.actor, **self.read(FinishSerializer))
        return self.show_judged(number)
