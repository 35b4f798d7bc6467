"""Players' private links."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.refusals import InvalidError
from tournament.access import Actor
from tournament.changes.journal import lock_as_organiser, log_change
from tournament.models import Action, Event, Player
from tournament.models.links import digest_of, new_token


def issue_link(*, player: Player, by: Actor) -> str:
    """The token of a new link, which ends any earlier one. It cannot be read again."""
    token = new_token()
    store_links(event=player.event, digests={player.pk: digest_of(token)}, by=by)
    return token


def revoke_links(*, event: Event, players: Collection[int], by: Actor) -> None:
    store_links(event=event, digests=dict.fromkeys(players), by=by)


@transaction.atomic
def store_links(*, event: Event, digests: Mapping[int, str | None], by: Actor) -> None:
    """By each player's id, the digest of their link from now on. None leaves them without one."""
    event = lock_as_organiser(event.pk, by)
    roster = event.players.in_bulk()
    if not roster.keys() >= digests.keys():
        raise InvalidError(_("That player is not on the roster."), field="players")
    changed = [roster[pk] for pk in digests if roster[pk].link_digest != digests[pk]]
    for player in changed:
        player.link_digest = digests[player.pk]
    Player.objects.bulk_update(changed, ["link_digest"], batch_size=200)
    for action, has_one in ((Action.LINKS_ISSUED, True), (Action.LINKS_REVOKED, False)):
        if names := [each.tagged_name for each in changed if bool(each.link_digest) == has_one]:
            log_change(event, action, by=by, players=names)
