"""Checks who is to sit where in a stage, and stores the seats. The caller holds the lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.models import Sheet, hands_of
from scoring.refusals import InvalidError
from tournament.changes.consequences import Facts
from tournament.changes.players import store_players
from tournament.models import Bye, Event, Player, Seat, Stage, Substitution, Table
from tournament.models.stand_ins import stand_in_name
from tournament.rules import MOST_TABLES
from tournament.standings.values import (
    TableStanding,
)


def read_seating(
    stage: Stage,
    seating: Sequence[Sequence[int | None]],
    current: Mapping[str, TableStanding],
    byes: Sequence[int],
) -> list[list[Player]]:
    if not 1 <= len(seating) <= MOST_TABLES:
        raise InvalidError(
            _("A stage has from 1 to %(limit)s tables.") % {"limit": MOST_TABLES}, field="seating"
        )
    roster = {player.pk: player for player in stage.event.players.select_related("team")}
    tables = {stage.table_name(n): people for n, people in enumerate(seating, 1)}
    for name, people in tables.items():
        if len(people) != (seats := len(stage.event.game.seats)):
            message = _("%(table)s needs %(seats)s seats.") % {"table": name, "seats": seats}
            raise InvalidError(message, field="seating")
    kept = {name: current[name] for name in tables if _stays(current.get(name), tables[name])}
    _check_one_seat_each(tables, kept, roster, byes)
    _check_byes(stage, byes, roster)
    if stage.is_round:
        _check_round(stage, tables, kept, byes, roster)
    for name, table in kept.items():
        tables[name] = [seat.occupants[0].player for seat in table.seats]

    empty = sum(player is None for people in tables.values() for player in people)
    stand_ins = iter(_new_stand_ins(stage.event, empty, roster))
    return [
        [next(stand_ins) if player is None else roster[player] for player in people]
        for people in tables.values()
    ]


def _stays(table: TableStanding | None, people: Sequence[int | None]) -> bool:
    return table is not None and all(
        player in (seat.player, seat.occupants[0].player)
        for seat, player in zip(table.seats, people, strict=True)
    )


def _check_one_seat_each(
    tables: Mapping[str, Sequence[int | None]],
    kept: Mapping[str, TableStanding],
    roster: Mapping[int, Player],
    byes: Sequence[int],
) -> None:
    """By who would really sit there, which at a table that is kept may be a substitute."""
    places, moved = defaultdict(list), set[int | None](byes)
    for each in byes:
        places[each].append(str(Bye._meta.verbose_name))
    for name, people in tables.items():
        sitting = [seat.player for seat in kept[name].seats] if name in kept else people
        moved.update(() if name in kept else people)
        for seat, player in enumerate(sitting, 1):
            if player is not None:
                places[player].append(_("%(table)s seat %(seat)s") % {"table": name, "seat": seat})
    for player, where in places.items():
        if player not in roster:
            message = _("%(place)s: that player is not on the roster.") % {"place": where[0]}
            raise InvalidError(message, field="seating")
        # Somebody who finished at one table may have substituted at another since.
        if len(where) > 1 and player in moved:
            message = _("%(name)s is seated more than once: %(places)s.")
            figures = {"name": roster[player], "places": show_list(where)}
            raise InvalidError(message % figures, field="seating")


def _check_byes(stage: Stage, byes: Sequence[int], roster: Mapping[int, Player]) -> None:
    if byes and not stage.is_round:
        raise InvalidError(_("Only a round has byes."), field="byes")
    had = set(stage.byes.filter(stands=True).values_list("player", flat=True)) if byes else ()
    for player in byes:
        if roster[player].is_stand_in and player not in had:
            message = _("%(name)s is a stand-in, and a stand-in gets no bye.")
            raise InvalidError(message % {"name": roster[player]}, field="byes")


def _check_round(
    stage: Stage,
    tables: Mapping[str, Sequence[int | None]],
    kept: Mapping[str, TableStanding],
    byes: Sequence[int],
    roster: Mapping[int, Player],
) -> None:
    """Nobody is placed who has withdrawn, or has had a seat at a table that stays."""
    seats = (seat for table in kept.values() for seat in table.seats)
    have_sat = {each.player for seat in seats for each in seat.occupants}
    were_in = {
        *Seat.objects.filter(sheet__table__stage=stage).values_list("player", flat=True),
        *stage.byes.filter(stands=True).values_list("player", flat=True),
    }
    placed = (each for name, people in tables.items() if name not in kept for each in people)
    for player in filter(None, (*placed, *byes)):
        if player in have_sat:
            message = _("%(name)s is in this round already, and nobody is in a round twice.")
            raise InvalidError(message % {"name": roster[player]}, field="seating")
        if roster[player].withdrawn and player not in were_in:
            message = _("%(name)s has withdrawn. Bring them back first.")
            raise InvalidError(message % {"name": roster[player]}, field="seating")


def _new_stand_ins(event: Event, how_many: int, roster: dict[int, Player]) -> list[Player]:
    taken = {player.shown_name for player in roster.values()}
    names = map(stand_in_name, count(1))
    free = (name for name in names if name not in taken)
    stand_ins = [Player(event=event, name=next(free)) for _seat in range(how_many)]
    store_players(event, stand_ins)
    return stand_ins


def take_seats(tables: Sequence[Table], players: Sequence[Sequence[Player]]) -> list[str]:
    """Give a new sheet to each table whose players change, and return those tables' names."""
    sitting = defaultdict(list)
    current = [table.sheet_id for table in tables if table.sheet_id]
    for seat in Seat.objects.filter(sheet__in=current).order_by("number"):
        sitting[seat.table_id].append((seat.player_id, (seat.team_id, seat.individual)))
    hands = hands_of(tables[0].stage.event.game)
    begun = set(hands.filter(sheet__in=current).values_list("sheet", flat=True))
    substituted = Substitution.objects.filter(seat__sheet__in=current, withdrawn_at=None)
    begun.update(substituted.values_list("seat__sheet", flat=True))
    changed, sheets, seats = [], [], []
    for table, people in zip(tables, players, strict=True):
        same_people = [player for player, _team in sitting[table.pk]] == [
            each.pk for each in people
        ]
        same_teams = [team for _player, team in sitting[table.pk]] == [
            (each.team_id, each.individual) for each in people
        ]
        # A player's new team reaches their seat only while that costs no hand or substitute.
        if same_people and (same_teams or table.sheet_id in begun):
            continue
        table.sheet = sheet = Sheet(game_name=table.stage.event.game_name)
        changed.append(table)
        sheets.append(sheet)
        seats += [
            Seat(
                table=table,
                sheet=sheet,
                number=number,
                player=player,
                team=player.team,
                individual=player.individual,
            )
            for number, player in enumerate(people, 1)
        ]
    Sheet.objects.bulk_create(sheets)
    Seat.objects.bulk_create(seats)
    Table.objects.bulk_update(changed, ["sheet"])
    return [table.name for table in changed]


def give_byes(stage: Stage, players: Sequence[int]) -> Facts:
    """In place of those that stand."""
    standing = stage.byes.filter(stands=True)
    had = set(standing.values_list("player", flat=True)) if stage.is_round else set()
    if had == set(players):
        return {}
    standing.exclude(player__in=players).update(stands=False)
    new = stage.event.players.filter(pk__in=set(players) - had)
    Bye.objects.bulk_create(Bye(stage=stage, player=each, team_id=each.team_id) for each in new)
    return {"byes": list(players)}
