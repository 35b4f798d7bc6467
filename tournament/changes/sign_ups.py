"""What an organiser does about sign-up.

A decision names its entries, and passes over any that are no longer as it expects. So a stale page
acts only on what it showed. Each returns how many it acted on. Only approval changes what the
hall may see, and so only approval raises the revision.
"""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import ngettext

from scoring.refusals import ConflictError
from scoring.validation import validate
from tournament.access import Actor
from tournament.changes.check_in import check_in_latecomers
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.changes.players import store_players
from tournament.models import Action, Event, Player, SignUp, SignUpState
from tournament.standings.sign_ups import pending_in, places_left


@transaction.atomic
def change_sign_up(*, event: Event, is_open: bool, cap: int | None, by: Actor) -> Event:
    """Closing the form, or lowering the cap, takes nobody off the roster or the list."""
    event = lock_as_organiser(event.pk, by)
    if (event.sign_up_open, event.sign_up_cap) != (is_open, cap):
        event.sign_up_open, event.sign_up_cap = is_open, cap
        validate(event)
        event.save(update_fields=["sign_up_open", "sign_up_cap"])
        settings: dict[str, object] = {"sign_up_open": is_open, "sign_up_cap": cap or []}
        log_change(event, Action.SIGN_UP_CHANGED, by=by, settings=settings)
    return event


@transaction.atomic
def approve_entries(*, event: Event, entries: Collection[int], by: Actor) -> int:
    """Each is a new player. `add_players` would take a namesake for them, and give away a link."""
    event = lock_as_organiser(event.pk, by)
    approved = list(pending_in(event).filter(pk__in=entries).select_related("team"))
    places = places_left(event)
    if places is not None and len(approved) > places:
        message = ngettext(
            "Nobody was approved: the cap leaves %(count)s place. Raise it, or choose fewer.",
            "Nobody was approved: the cap leaves %(count)s places. Raise it, or choose fewer.",
            places,
        )
        raise ConflictError(message % {"count": places})
    if not approved:
        return 0
    players = [_as_player(event, entry) for entry in approved]
    store_players(event, players)
    for entry, player in zip(approved, players, strict=True):
        entry.player = player
    SignUp.objects.bulk_update(approved, ["player"], batch_size=200)
    # The roster has the one copy of a name, to be mended or erased there.
    pending_in(event).filter(pk__in=entries).update(
        state=SignUpState.APPROVED, name="", tag="", team=None, network="", browser=""
    )
    log_change(event, Action.PLAYERS_ADDED, by=by, players=[each.tagged_name for each in players])
    check_in_latecomers(event=event, players=[each.pk for each in players], by=by)
    return len(players)


@transaction.atomic
def refuse_entries(*, event: Event, entries: Collection[int], by: Actor) -> int:
    pending = pending_in(lock_as_organiser(event.pk, by))
    return pending.filter(pk__in=entries).update(state=SignUpState.REFUSED)


@transaction.atomic
def restore_entries(*, event: Event, entries: Collection[int], by: Actor) -> int:
    """Undo a refusal. Each has its old turn again."""
    refused = lock_as_organiser(event.pk, by).sign_ups.filter(state=SignUpState.REFUSED)
    return refused.filter(pk__in=entries).update(state=SignUpState.PENDING)


@transaction.atomic
def delete_entries(*, event: Event, entries: Collection[int], by: Actor) -> int:
    """For a flood: their links end, and they no longer count towards any limit."""
    unapproved = lock_as_organiser(event.pk, by).sign_ups.exclude(state=SignUpState.APPROVED)
    return unapproved.filter(pk__in=entries).delete()[0]


DECISIONS = {
    "approve": approve_entries,
    "refuse": refuse_entries,
    "restore": restore_entries,
    "delete": delete_entries,
}


def _as_player(event: Event, entry: SignUp) -> Player:
    return Player(
        event=event,
        name=entry.name,
        tag=entry.tag,
        team=entry.team,
        individual=event.individuals,
        link_digest=entry.link_digest,
    )
