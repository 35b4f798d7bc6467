"""The draw between players who are level across the cut."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from games.cards import show_card
from scoring.draws import check_one_pack, read_drawn_card
from scoring.refusals import ConflictError, InvalidError
from scoring.validation import required_reason
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, CutDraw, Event
from tournament.standings.reading import read_standings
from tournament.standings.shifts import shifts_between


@transaction.atomic
def record_cut_draw(
    *,
    event: Event,
    cards: Mapping[int, str],
    by: Actor,
    replaces: int | None = None,
    reason: str = "",
) -> None:
    """Add the card that each player, by id, drew. To change one takes `replaces` and a reason."""
    event = lock_as_organiser(event.pk, by)
    if not event.rounds:
        raise ConflictError(_("This event has no cut, so nobody draws."))
    players = event.players.in_bulk(cards)
    if players.keys() != cards.keys():
        raise InvalidError(_("That player is not on the roster."), field="cards")
    drawn = {player: read_drawn_card(text) for player, text in cards.items()}
    reason = "" if replaces is None else required_reason(reason)
    latest = event.cut_draws.last()
    stored, version = (latest.by_player, latest.version) if latest else ({}, 0)
    if latest and not stored and not read_standings(event).rounds_are_over:
        # A late retry, or an old page, would bring the cancelled cards back.
        raise ConflictError(_("The draw was cancelled. Draw again if the rounds end in a tie."))
    if replaces != version:
        for player in drawn.keys() & stored.keys():
            if drawn[player] != stored[player]:
                message = _("%(name)s is already down as drawing %(old)s, and that stands.")
                figures = {"name": players[player], "old": show_card(stored[player])}
                raise ConflictError(message % figures)
        drawn = stored | drawn
    if drawn == stored:
        return
    check_one_pack(list(drawn.values()))
    before = read_standings(event)
    CutDraw.objects.create(
        event=event, version=version + 1, cards=drawn, reason=reason, entered_by=by.name
    )
    facts = shifts_between(before, read_standings(event))
    log_change(event, Action.CUT_DRAWN, by=by, drawn=list(drawn.items()), reason=reason, **facts)
