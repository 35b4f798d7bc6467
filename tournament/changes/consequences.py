"""What follows from a change at the tables: draws that lapse, and facts for the history."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.draws import cancel_draw
from scoring.models import Sheet
from scoring.refusals import ConflictError
from scoring.throwing_in import throw_in_from_phones
from tournament.access import Actor
from tournament.models import CutDraw, Event, HandQuery, Stage, Table
from tournament.standings.reading import read_standings, read_table, read_tables
from tournament.standings.shifts import shifts_between
from tournament.standings.values import TableStanding

Facts = dict[str, object]
"""Details for an audit entry, with players by id. `history.py` puts them into words."""


@contextmanager
def following_up(scope: Event | Stage | Table, by: Actor) -> Iterator[Facts]:
    """Watch a table, a stage or a whole event. The facts are filled in when the block ends.

    A change is refused if it sets a table playing again while one of its players is at another.
    """
    facts: Facts = {}
    event, before = _event_of(scope), _tables_of(scope)
    # Play at an unfinished table corrects nothing, and must not pay for two more readings.
    ranks_players = event.round_count or event.individuals
    may_shift = ranks_players and any(table.complete for table in before.values())
    standings = read_standings(event) if may_shift else None
    yield facts
    after = _tables_of(scope)
    if resumed := {name for name, old in before.items() if _plays_on(old, after.get(name))}:
        _require_players_free(event, resumed)
    if event.has_used_phones:
        _stop_hands_on_phones(before, after, by)
    lapsed = [name for name, old in before.items() if _draw_has_lapsed(old, after.get(name))]
    for name in lapsed:
        cancel_draw(before[name].sheet, by=by.name)
    if any(_counts_no_more(old, after.get(name)) for name, old in before.items()):
        facts |= _cancel_if_rounds_go_on(scope, by)
    if lapsed:
        after = _tables_of(scope)
    if dropped := _hands_dropped(before, after):
        _close_queries(event, [each["table"] for each in dropped])
    found: Facts = {
        "hands_dropped": dropped,
        "seats_changed": _seats_changed(before, after),
        "draws_cancelled": lapsed,
        "berths_changed": _berths_changed(before, after),
    }
    facts |= {key: value for key, value in found.items() if value}
    if standings:
        facts |= shifts_between(standings, read_standings(event))


def cancel_cut_draw(event: Event, by: Actor) -> Facts:
    """More play follows, so players who end level across the cut have to draw again."""
    latest = event.cut_draws.last()
    if not (latest and latest.cards):
        return {}
    CutDraw.objects.create(event=event, version=latest.version + 1, cards={}, entered_by=by.name)
    return {"cut_draw_cancelled": True}


def _cancel_if_rounds_go_on(scope: Event | Stage | Table, by: Actor) -> Facts:
    event = _event_of(scope)
    if not event.cut or read_standings(event).rounds_are_over:
        return {}
    return cancel_cut_draw(event, by)


Tables = Mapping[str, TableStanding]


def _tables_of(scope: Event | Stage | Table) -> Tables:
    if isinstance(scope, Table):
        return {scope.name: read_table(scope)}
    return read_tables(scope) if isinstance(scope, Stage) else read_standings(scope).tables


def _event_of(scope: Event | Stage | Table) -> Event:
    if isinstance(scope, Table):
        return scope.stage.event
    return scope.event if isinstance(scope, Stage) else scope


def _counts_no_more(old: TableStanding, new: TableStanding | None) -> bool:
    return old.complete and (new is None or not new.complete)


def _plays_on(old: TableStanding, new: TableStanding | None) -> bool:
    return old.complete and new is not None and new.sheet == old.sheet and not new.complete


def _stop_hands_on_phones(before: Tables, after: Tables, by: Actor) -> None:
    """Players are told that the cards are thrown in, so reopening must not bring them back."""
    for name, old in before.items():
        new = after.get(name)
        if old.next_hand and new and new.complete and len(new.results) < old.next_hand:
            reason = _("The table ended before this hand did.")
            sheet = Sheet.objects.get(pk=old.sheet)
            throw_in_from_phones(sheet, old.next_hand, reason=reason, by=by.name)


def _require_players_free(event: Event, resumed: set[str]) -> None:
    """Somebody who had finished at one table may have substituted at another since."""
    for stage in read_standings(event).stages:
        playing: dict[int, str] = {}
        for table in (each for each in stage.tables if not each.complete):
            for seat in table.seats:
                other = playing.setdefault(seat.player, table.name)
                if other != table.name and resumed & {other, table.name}:
                    message = _(
                        "%(name)s would be playing at both %(one)s and %(other)s. "
                        "Seat a substitute for them at one of the two first."
                    )
                    name = event.players.get(pk=seat.player)
                    raise ConflictError(message % {"name": name, "one": other, "other": table.name})


def _draw_has_lapsed(old: TableStanding, new: TableStanding | None) -> bool:
    """A draw settles the tie that it was made for, so more play or another tie needs a new one.

    While there is no tie it lies unused, and holds again if a correction brings its tie back.
    """
    drawn = tuple(seat.number for seat in old.seats if seat.drawn)
    if new is None or new.sheet != old.sheet or not drawn:
        return False
    if len(new.results) < len(old.results):
        return True
    return old.complete and (not new.complete or new.tied not in ((), old.tied, drawn))


def _hands_dropped(before: Tables, after: Tables) -> list[Facts]:
    return [
        {"table": name, "count": len(old.results)}
        for name, old in before.items()
        if old.results and (name not in after or after[name].sheet != old.sheet)
    ]


def _close_queries(event: Event, tables: list[object]) -> None:
    """They name a hand by its number, which the table's new sheet will use again."""
    lapsed = [each.pk for each in HandQuery.objects.open_in(event) if each.table.name in tables]
    answer = _("The table's seating was changed, and that hand no longer counts.")
    HandQuery.objects.filter(pk__in=lapsed).update(answer=answer, closed_at=timezone.now())


def _seats_changed(before: Tables, after: Tables) -> list[Facts]:
    return [
        {"table": name, "seat": now.number, "left": was.player, "took": now.player}
        for name, old in before.items()
        if name in after
        for was, now in zip(old.seats, after[name].seats, strict=True)
        if was.player != now.player
    ]


def _berths_changed(before: Tables, after: Tables) -> list[Facts]:
    outcomes = ((name, _through(old), _through(after.get(name))) for name, old in before.items())
    return [
        {"table": name, "before": old, "after": new} for name, old, new in outcomes if old != new
    ]


def _through(table: TableStanding | None) -> list[tuple[int, str]] | str:
    """Each qualifier's id and team, or else what the table is waiting for."""
    if table is None or table.through is None:
        return "draw" if table and table.needs_draw else "play"
    return [(seat.player, seat.team.name if seat.team else "") for seat in table.qualifiers]
