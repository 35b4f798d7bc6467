"""What the sign-up form and the API share."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournament.changes.signing_up import Sender
from tournament.models import Event, NameDisplay
from tournament.web.pages.signing_in.addresses import client_address


def sender_of(request: HttpRequest, *, took_their_time: bool = False) -> Sender:
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return Sender(client_address(request), cookie, took_their_time)


def privacy_notice(event: Event) -> list[str]:
    """What is kept and who will see it. `standings.public` is what makes it true."""
    audience = (
        _("This event is public: anybody can see its results, yours among them.")
        if event.public
        else _("This event is private: its results are for its staff, its players and the room.")
    )
    shown = {
        NameDisplay.FULL: _("They show your full name, and can show your tag."),
        NameDisplay.SHORT: _("They show your name shortened, as in Jason H., and never your tag."),
        NameDisplay.HIDDEN: _("They show you as a number, and never your name or your tag."),
    }[NameDisplay(event.name_display)]
    return [
        _("What you enter here is kept, with the time, until an organiser erases it."),
        _(
            "Until you are approved, only the organisers and you see it, and a scrambled mark of "
            "your network and browser is kept with it, to limit floods."
        ),
        _("Once you are approved, the staff see it too, and may print it for use at the event."),
        f"{audience} {shown}",
        _("An organiser can change what the results show. Ask one if you want your name erased."),
    ]
