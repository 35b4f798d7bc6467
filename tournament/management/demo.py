"""Two made-up events to look around in. They are played through the same changes as a real one."""

from collections.abc import Callable
from random import Random

import msgspec
from django.db import transaction

from games.big_two.points import Result
from games.big_two.random_play import random_record
from games.big_two.record import BigTwoRecord, Move, make_moves
from games.big_two.seats import SEATS, seat_before
from games.big_two.verdict import judge
from games.cards import PACK
from tournament.access import Actor
from tournament.changes.endings import record_draw
from tournament.changes.events import create_event
from tournament.changes.hands import record_hand
from tournament.changes.penalties import penalise_team
from tournament.changes.players import add_players
from tournament.changes.publishing import publish_standings
from tournament.changes.recordings import attach_record
from tournament.changes.seating import seat_stage
from tournament.models import Event, Stage, Table
from tournament.rules import EventRules
from tournament.standings.proposal import propose_seating
from tournament.standings.reading import read_table

BY = Actor.command("demo")
SEED = 2
RECORDED_TABLES = ("H1", "F1")
DISPUTED_HAND = ("H1", 3)

# Invented names. P&T is one short, so a stand-in plays in the heats.
SQUADS = {
    "Y08+": ["陳曉晴", "Jason Ho", "李樂軒", "黃芷柔"],
    "Y09": ["張子謙", "林凱琳", "Priya Nair", "吳浩然"],
    "Y10": ["何卓賢", "Maya Chow", "梁詠心", "鄭天佑"],
    "P&T": ["Ms Tsang", "馮老師", "Mr Okafor"],
    None: ["莊員 周雅文"],
}


@transaction.atomic
def load_finished(slug: str) -> Event:
    event = _set_up(slug, "班際鋤大DEE (demo)")
    rng = Random(SEED)
    for stage in event.stages.all():
        for table in _seat(stage):
            _play(table, stage.counting.played, rng)
    reason = "A spectator called out a card in the semis."
    penalise_team(team=event.teams.get(name="Y10"), reason=reason, by=BY)
    publish_standings(event=event, by=BY)
    return event


@transaction.atomic
def load_live(slug: str) -> Event:
    event = _set_up(slug, "班際鋤大DEE (live demo)")
    rng = Random(SEED)
    for table, hands in zip(_seat(event.stages.all()[0]), (4, 3, 4, 3), strict=True):
        _play(table, hands, rng)
    return event


DEMOS: dict[str, Callable[[str], Event]] = {"demo": load_finished, "demo-live": load_live}


def _set_up(slug: str, name: str) -> Event:
    event = create_event(slug=slug, name=name, public=True, rules=EventRules(), by=BY)
    teams = {team.name: team for team in event.teams.all()}
    players = [(name, teams.get(team or "")) for team, names in SQUADS.items() for name in names]
    add_players(event=event, players=players, by=BY)
    return event


def _seat(stage: Stage) -> list[Table]:
    return list(seat_stage(stage=stage, seating=propose_seating(stage), by=BY).tables.all())


def _play(table: Table, hands: int, rng: Random) -> None:
    for number in range(1, hands + 1):
        if table.name in RECORDED_TABLES:
            _play_recorded(table, number, rng)
        else:
            record_hand(table=table, number=number, result=_random_result(number, rng), by=BY)
    if tied := read_table(table).tied:
        drawn = dict(zip(tied, rng.sample(PACK, len(tied)), strict=True))
        record_draw(table=table, cards=[drawn.get(seat) for seat in SEATS], by=BY)


def _random_result(number: int, rng: Random) -> Result:
    cards = [min(1 + int(rng.expovariate(1 / 4.5)), 13) for _ in SEATS]
    seat, luck = rng.choice(SEATS), rng.random()
    if luck < 0.04:
        return Result(tuple(cards), timed_out=seat)
    cards[seat - 1] = 0
    return Result(tuple(cards), failed_to_block=seat_before(seat, number) if luck > 0.95 else None)


def _play_recorded(table: Table, number: int, rng: Random) -> None:
    played = random_record(rng, number=number, leader=read_table(table).next_leader)
    result = judge(played).result
    assert result, "random play finishes the hand"
    record_hand(table=table, number=number, result=result, by=BY)
    if (table.name, number) == DISPUTED_HAND:
        played = _with_a_low_card(played)
    attach_record(table=table, number=number, record=msgspec.to_builtins(played), by=BY)


def _with_a_low_card(record: BigTwoRecord) -> BigTwoRecord:
    """The record as if somebody had answered a single with a lower one, and nobody had noticed."""
    hand = record.start()
    for index, move in enumerate(record.moves):
        lowest = hand.holding(move.seat)[0]
        single = hand.to_beat.cards[0] if hand.to_beat and hand.to_beat.size == 1 else lowest
        if index > 8 and PACK.index(lowest) < PACK.index(single):
            moves = (*record.moves[:index], Move(move.seat, (lowest,)))
            return msgspec.structs.replace(record, moves=moves)
        make_moves(hand, [move])
    return record
