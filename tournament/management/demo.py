"""Made-up events to look around in. They are played through the same changes as a real one."""

from collections.abc import Callable, Sequence
from random import Random

import msgspec
from django.db import transaction

from games.big_two.points import Result
from games.big_two.random_play import random_record
from games.big_two.record import BigTwoRecord, Move, make_moves
from games.big_two.seats import SEATS, seat_before
from games.big_two.verdict import judge
from games.cards import PACK, Card
from games.jiaxing_atom import table as atom
from tournament.access import Actor
from tournament.changes.attendance import withdraw_player
from tournament.changes.cut_draw import record_cut_draw
from tournament.changes.endings import record_draw
from tournament.changes.events import create_event
from tournament.changes.hands import import_hands, record_hand
from tournament.changes.later_rounds import seat_as_proposed
from tournament.changes.penalties import penalise_team
from tournament.changes.players import add_players
from tournament.changes.publishing import publish_standings
from tournament.changes.recordings import attach_record
from tournament.changes.rounds import change_rounds
from tournament.changes.seating import seat_stage
from tournament.models import Event, Stage, Table
from tournament.rules import AtomEventRules, EventRules, HandResult, RoundRules
from tournament.standings.proposal import propose_seating
from tournament.standings.reading import read_standings, read_table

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
CLUB = [
    f"{given} {family}"
    for given in ("Ada", "Ben", "Cleo", "Dev", "Elsa", "Finn", "Gigi")
    for family in ("Au", "Bose", "Chiu", "Dunn", "Fong", "Gill")
]
ATOM_CLUB = [family + given for family in "沈陆钱姚顾朱" for given in ("一禾", "小满", "星野")]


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


@transaction.atomic
def load_open(slug: str) -> Event:
    """37 individuals in four Swiss rounds, one late and one leaving; then semis and a final."""
    rules = EventRules(hands_played=3, hands_counted=3)
    name = "Open afternoon (demo)"
    event = create_event(slug=slug, name=name, public=True, rules=rules, teams=(), by=BY)
    event = change_rounds(event=event, rounds=RoundRules(4, "swiss", cut=8), by=BY)
    rng = Random(SEED)
    *early, late = rng.sample(CLUB, 37)
    leaver, *_others = add_players(event=event, players=[(name, None) for name in early], by=BY)
    for stage in event.stages.exclude(key="heats"):
        if stage.key == "round-2":
            add_players(event=event, players=[(late, None)], by=BY)
        if stage.key == "round-4":
            withdraw_player(player=leaver, by=BY)
        _play_stage(stage, _random_result, rng)
    publish_standings(event=event, by=BY)
    return event


@transaction.atomic
def load_atom(slug: str) -> Event:
    """17 individuals who have played two of their three rounds of Atom, and sat down again."""
    event = create_event(
        slug=slug,
        name="嘉兴五人原子 (demo)",
        public=True,
        game=atom.ATOM,
        rules=AtomEventRules(),
        teams=(),
        by=BY,
    )
    event = change_rounds(event=event, rounds=RoundRules(3, cut=5), by=BY)
    rng = Random(SEED)
    add_players(event=event, players=[(name, None) for name in rng.sample(ATOM_CLUB, 17)], by=BY)
    for key in ("round-1", "round-2"):
        _play_stage(event.stages.get(key=key), _random_winners, rng)
    seat_as_proposed(stage=event.stages.get(key="round-3"), by=BY)
    return event


DEMOS: dict[str, Callable[[str], Event]] = {
    "demo": load_finished,
    "demo-live": load_live,
    "demo-open": load_open,
    "demo-atom": load_atom,
}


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
    _settle(table, rng)


def _play_stage(stage: Stage, result: Callable[[int, Random], HandResult], rng: Random) -> None:
    if stage.is_round:
        seat_as_proposed(stage=stage, by=BY)
    else:
        _settle_the_cut(stage.event, rng)
        _seat(stage)
    for table in stage.tables.all():
        results = [result(number + 1, rng) for number in range(stage.counting.played)]
        import_hands(table=table, results=results, by=BY)
        _settle(table, rng)


def _settle(table: Table, rng: Random) -> None:
    if drawn := _draw(read_table(table).tied, rng):
        record_draw(table=table, cards=list(map(drawn.get, table.stage.event.game.seats)), by=BY)


def _settle_the_cut(event: Event, rng: Random) -> None:
    if (cut := read_standings(event).cut) and cut.needs_draw:
        record_cut_draw(event=event, cards=_draw(cut.tied, rng), by=BY)


def _draw(tied: Sequence[int], rng: Random) -> dict[int, Card]:
    return dict(zip(tied, rng.sample(PACK, len(tied)), strict=True))


def _random_winners(_number: int, rng: Random) -> atom.Result:
    return atom.Result(tuple(sorted(rng.sample(atom.ATOM.seats, rng.choice((1, 2, 2, 3, 3, 4))))))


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
