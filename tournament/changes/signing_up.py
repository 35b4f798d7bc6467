"""What an entrant does: sending the sign-up form, and withdrawing.

Neither calls `log_change`. A stranger must not be able to retire the hall's cached pages, or to
write in the history.
"""

from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from scoring.refusals import ConflictError, InvalidError, TooManyError
from scoring.validation import validate
from tournament.changes.journal import lock_event
from tournament.changes.teams import check_own_teams
from tournament.models import Event, SignUp, SignUpState, Team
from tournament.models.links import digest_of, new_token
from tournament.models.names import without_invisibles
from tournament.models.stand_ins import made_up_name

LATELY = timedelta(minutes=5)
MOST_LATELY_FROM_A_BROWSER = 20
CROWD = 200
"""After so many lately from one network, it is let in only at a person's pace."""
MOST_FROM_A_NETWORK = 2000
MOST_ENTRIES = 5000
"""None of these limits counts approved entries."""


class Sender(NamedTuple):
    address: str
    cookie: str = ""
    took_their_time: bool = False
    """The form was open for as long as a person needs to fill it in."""


def token_for(event: Event, key: UUID, name: str, tag: str, team: Team | None) -> str:
    """The same for a form that is sent twice. `key` is that form's, and is never stored."""
    sending = ascii([event.pk, key.hex, *map(without_invisibles, (name, tag)), team and team.pk])
    return new_token(salted_hmac("sign-up link", sending, algorithm="sha256").digest())


def entry_with(token: str, slug: str) -> SignUp | None:
    entries = SignUp.objects.select_related("event", "team")
    return entries.filter(link_digest=digest_of(token), event__slug=slug).first()


def was_sent(event: Event, key: UUID, name: str, tag: str, team: Team | None) -> bool:
    return entry_with(token_for(event, key, name, tag, team), event.slug) is not None


def sign_up(
    *, event: Event, key: UUID, name: str, sender: Sender, tag: str = "", team: Team | None = None
) -> str:
    """The token of the entrant's private link."""
    token = token_for(event, key, name, tag, team)
    if entry_with(token, event.slug):
        return token
    name, tag = without_invisibles(name), without_invisibles(tag)
    entry = SignUp(event=event, name=name, tag=tag, team=team)
    entry.link_digest = digest_of(token)
    entry.network, entry.browser = _mark(event, sender.address), _mark(event, sender.cookie)
    validate(entry)
    if not name or made_up_name(name):
        raise InvalidError(_("Give your own name."), field="name")
    # Before the lock, so that a flood which is turned away keeps no referee waiting.
    _limit_floods(entry, sender)
    with transaction.atomic():
        event = lock_event(event.pk)
        if entry_with(token, event.slug):
            return token
        if not event.sign_up_open:
            raise ConflictError(_("Sign-up is closed."))
        if team is None and not event.individuals:
            raise InvalidError(_("Choose your team."), field="team")
        check_own_teams(event, [team])
        entry.save()
    return token


@transaction.atomic
def withdraw_entry(*, entry: SignUp) -> None:
    """What they typed goes at once. The row stays, so that their link can say what happened."""
    entry = lock_event(entry.event_id).sign_ups.filter(pk=entry.pk).first() or entry
    if entry.is_approved:
        raise ConflictError(_("You are already on the roster. To withdraw, tell the organiser."))
    gone = {"name": "", "tag": "", "team": None}
    SignUp.objects.filter(pk=entry.pk).update(state=SignUpState.WITHDRAWN, **gone)


def _limit_floods(entry: SignUp, sender: Sender) -> None:
    """A school shares one address, so a busy address is slowed down and not shut out."""
    here, lately = Q(network=entry.network), Q(sent_at__gte=timezone.now() - LATELY)
    sent = entry.event.sign_ups.exclude(state=SignUpState.APPROVED).aggregate(
        in_all=Count("pk"),
        from_network=Count("pk", filter=here),
        crowd=Count("pk", filter=here & lately),
        from_browser=Count("pk", filter=Q(browser=entry.browser) & ~Q(browser="") & lately),
    )
    if sent["in_all"] >= MOST_ENTRIES or sent["from_network"] >= MOST_FROM_A_NETWORK:
        raise TooManyError(_("Too many entries are waiting. Tell the organiser, and try later."))
    is_crowded = sent["crowd"] >= CROWD
    if sent["from_browser"] >= (1 if is_crowded else MOST_LATELY_FROM_A_BROWSER):
        raise TooManyError(_("This device has sent enough for now. Try again in five minutes."))
    if is_crowded and not sender.took_their_time:
        raise TooManyError(_("Many people are signing up. Wait a little, and send it again."))


def _mark(event: Event, origin: str) -> str:
    digest = salted_hmac("sign-up origin", ascii([event.pk, origin]), algorithm="sha256")
    return digest.hexdigest()[:16] if origin else ""
