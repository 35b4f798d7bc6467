"""A player who leaves part-way hands their seat, and its total, to a team-mate or a stand-in."""

from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.translation import show_list
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import check_seat, required_reason, validate
from tournament.access import Actor
from tournament.changes.journal import log_change
from tournament.changes.players import store_players
from tournament.changes.table_lock import SheetId, guarding_results, lock_table
from tournament.models import Action, Player, Seat, Substitution, Table, Team
from tournament.standings.namesakes import answers_to
from tournament.standings.reading import read_standings, read_table
from tournament.standings.values import Standings, TableStanding


@transaction.atomic
def seat_substitute(
    *,
    table: Table,
    seat: int,
    from_hand: int,
    name: str,
    team: Team | None,
    by: Actor,
    key: UUID | None = None,
    sheet: SheetId | None = None,
    ahead: bool = False,
    tag: str = "",
    player: Player | None = None,
) -> Substitution:
    """Somebody who is not on the roster is added to it. A retry with the same `key` is safe.

    It takes effect at once, so `from_hand` is at most the next hand. A file may be `ahead`, and is
    taken at its word about who was free. It gives the `player`, and not only a name.
    """
    locked = lock_table(table, by)
    event, table, current = locked
    locked.require_sheet(sheet)
    if key and (first := Substitution.objects.filter(key=key).first()):
        stored = (first.seat.sheet_id, first.seat.number, first.from_hand, first.team)
        is_same = stored == (current.pk, seat, from_hand, team)
        if not (is_same and answers_to(first.player, name, tag)):
            raise ConflictError(_("That id was used for another substitution."), field="id")
        return first

    standing = read_table(table)
    last = table.stage.counting.played if ahead else standing.next_hand or len(standing.results)
    _check_substitute(table, standing, seat, from_hand, team, last=max(last, 1))
    newcomer = Player(event=event, name=name.strip(), team=team, tag=tag.strip())
    validate(newcomer)
    known = player or _free_player(newcomer, table)
    player = known or newcomer
    if known and table.stage.is_round:
        _require_new_to_round(known, table, seat)
    if known is None:
        store_players(event, [newcomer])
        log_change(event, Action.PLAYERS_ADDED, by=by, players=[newcomer.tagged_name])
    with guarding_results(locked, by) as facts:
        substitution = Substitution.objects.create(
            key=key or uuid4(),
            seat=current.seats.get(number=seat),
            from_hand=from_hand,
            player=player,
            team=team,
            entered_by=by.name,
        )
    details = {"table": table.name, "seat": seat, "hand": from_hand, "player": player.tagged_name}
    log_change(event, Action.SUBSTITUTE_SEATED, by=by, **details, **facts)
    return substitution


@transaction.atomic
def withdraw_substitution(*, substitution: Substitution, reason: str, by: Actor) -> Substitution:
    """Undo a substitution that was entered by mistake."""
    seat = substitution.seat
    locked = lock_table(seat.table, by)
    locked.require_sheet(seat.sheet_id)
    reason = required_reason(reason)
    substitution = seat.substitutions.get(pk=substitution.pk)
    if substitution.withdrawn_at:
        return substitution
    if seat.substitutions.filter(withdrawn_at=None, from_hand__gt=substitution.from_hand).exists():
        raise ConflictError(_("Withdraw this seat's later substitution first."))
    returning = read_table(locked.table).seats[seat.number - 1].occupants[-2].player
    sitting = players_sitting(read_standings(locked.event), locked.table.name)
    if returning in sitting:
        raise ConflictError(
            _("%(name)s cannot have this seat back while playing at %(table)s.")
            % {"name": locked.event.players.get(pk=returning), "table": sitting[returning]}
        )
    with guarding_results(locked, by) as facts:
        substitution.withdrawn_at, substitution.withdrawn_because = timezone.now(), reason
        substitution.save()
    details = {
        "table": locked.table.name,
        "player": substitution.player.tagged_name,
        "reason": reason,
    }
    log_change(locked.event, Action.SUBSTITUTE_WITHDRAWN, by=by, **details, **facts)
    return substitution


def bring_substitutes_forward(table: Table, *, voided: int, reason: str) -> list[int]:
    """Whoever came in after a voided hand plays its replay. Returns those players' ids."""
    waiting = list(table.substitutions().filter(from_hand=voided + 1))
    # A substitute who played only the voided hand has now played none.
    table.substitutions().filter(
        seat__in=[each.seat_id for each in waiting], from_hand=voided
    ).update(withdrawn_at=timezone.now(), withdrawn_because=reason)
    table.substitutions().filter(from_hand=voided + 1).update(from_hand=voided)
    return [each.player_id for each in waiting]


def _check_substitute(
    table: Table,
    standing: TableStanding,
    seat: int,
    from_hand: int,
    team: Team | None,
    *,
    last: int,
) -> None:
    check_seat(seat, standing.game)
    occupants = standing.seats[seat - 1].occupants
    earliest = occupants[-1].from_hand + 1 if len(occupants) > 1 else 1
    if earliest > last:
        raise InvalidError(
            _(
                "Seat %(seat)s already has a substitute from hand %(hand)s. "
                "To put somebody else there now, withdraw that substitution first."
            )
            % {"seat": seat, "hand": earliest - 1},
            field="seat",
        )
    if not earliest <= from_hand <= last:
        raise InvalidError(
            _("Seat %(seat)s can change hands from hand %(first)s to %(last)s, not at %(hand)s.")
            % {"seat": seat, "first": earliest, "last": last, "hand": from_hand},
            field="from_hand",
        )
    holder = occupants[-1].team
    if team and holder is None:
        raise InvalidError(
            _("Seat %(seat)s is a stand-in's, so only a stand-in can take it over.")
            % {"seat": seat},
            field="team",
        )
    if team and holder and holder.id != team.pk:
        raise InvalidError(
            _("Only a player of %(team)s or a stand-in can take over seat %(seat)s.")
            % {"team": holder.name, "seat": seat},
            field="team",
        )
    others = [other.entrant for other in standing.seats if other.number != seat]
    if table.stage.is_final and not team and not any(others):
        raise InvalidError(
            _("The final needs at least one player who is not a stand-in."), field="team"
        )


def _require_new_to_round(player: Player, table: Table, seat: int) -> None:
    """Nobody is in one round twice, a bye included. A player may come back to their own seat."""
    stage = table.stage
    seats = Seat.objects.filter(sheet__table__stage=stage).exclude(table=table, number=seat)
    took_over = Q(substitutions__player=player, substitutions__withdrawn_at=None)
    has_bye = stage.byes.filter(player=player, stands=True).exists()
    if has_bye or seats.filter(Q(player=player) | took_over).exists():
        message = _("%(name)s is in this round already, and nobody is in a round twice.")
        raise InvalidError(message % {"name": player}, field="name")


def _free_player(named: Player, table: Table) -> Player | None:
    """None if nobody on the roster has that name. Anybody can stand in, whatever their team."""
    roster = named.event.players.select_related("team")
    namesakes = [each for each in roster if answers_to(each, named.name, named.tag)]
    if not namesakes:
        return None
    eligible = [each for each in namesakes if named.team in (None, each.team)]
    if not eligible:
        message = _("%(name)s is on the roster, but not for %(team)s.")
        raise InvalidError(message % {"name": named.name, "team": named.team}, field="name")
    sitting = players_sitting(read_standings(named.event), table.name)
    free = [each for each in eligible if each.pk not in sitting]
    if not free:
        message = _("%(name)s is playing at %(table)s.")
        place = {"name": named.name, "table": sitting[eligible[0].pk]}
        raise InvalidError(message % place, field="name")
    free = [each for each in free if each.team == named.team] or free
    free = [each for each in free if not each.tag] or free
    if len({each.tag for each in free}) > 1:
        message = _("Several players have that name. Choose one: %(players)s.")
        raise InvalidError(message % {"players": show_list(map(str, free))}, field="name")
    return free[0]


def players_sitting(standings: Standings, table: str) -> dict[int, str]:
    """Where each player is who cannot come to this table: at it, or still playing in its stage."""
    [stage] = (stage for stage in standings.stages if standings.tables[table] in stage.tables)
    busy = (each for each in stage.tables if each.name == table or not each.complete)
    return {seat.player: each.name for each in busy for seat in each.seats}
