"""Players' private links on printed cards, and what players may do with them."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.refusals import InvalidError
from tournament.access import Power
from tournament.changes.journal import lock_event
from tournament.changes.links import revoke_links, store_links
from tournament.changes.self_service import SETTINGS, change_self_service
from tournament.models import Action, Player
from tournament.models.links import digest_of, new_token
from tournament.web.pages import rests_on, tokens
from tournament.web.pages.forms import refusals_on
from tournament.web.pages.network import likeliest_origin, phone_origins, printable_origins
from tournament.web.pages.signing_in.links import link_path
from tournament.web.pages.staff import StaffRequest, staff_page

MOST_CARDS = 500
LINK_CHANGES = rests_on.changes(Action.LINKS_ISSUED, Action.LINKS_REVOKED)


class SelfServiceForm(forms.Form):
    self_check_in = forms.BooleanField(
        label=_("Players check themselves in"),
        help_text=_("From their own page. It works from anywhere, so turn it on when doors open."),
        required=False,
    )
    players_keep_score = forms.BooleanField(
        label=_("Players keep the score"),
        help_text=_(
            "Anybody at a table enters its hands. A hand counts at once, and is marked until "
            "another player there confirms it. Voids, draws and penalties stay with the staff."
        ),
        required=False,
    )
    deal_when_ready = forms.BooleanField(
        label=_("Players start each hand on their phones"),
        help_text=_(
            "Daidee deals to a table's phones once everybody there has said that they are ready. "
            "Otherwise only staff deal."
        ),
        required=False,
    )
    move_when_late = forms.BooleanField(
        label=_("Daidee moves for a player who is out of time"),
        help_text=_(
            "On phones only, and never so as to make them liable. "
            "Otherwise the table waits for the player or the referee."
        ),
        required=False,
    )


class CardsForm(forms.Form):
    whose = forms.ChoiceField(
        label=_("For whom"),
        choices=[
            ("new", _("Those who have no link")),
            ("ticked", _("Those ticked below")),
            ("all", _("Everybody")),
        ],
        initial="new",
        widget=forms.RadioSelect,
    )
    address = forms.ChoiceField(label=_("The address on the cards"))
    players = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, staff: StaffRequest, roster: list[Player]) -> None:
        address = likeliest_origin(staff.event, staff.request)
        super().__init__(staff.posted, initial={"address": address})
        fields: dict[str, Any] = self.fields
        fields["address"].choices = [(each, each) for each in printable_origins(staff.request)]
        fields["players"].choices = [(each.pk, each) for each in roster]

    def includes(self, player: Player) -> bool:
        return self.cleaned_data["whose"] == "all" or player.pk in self.cleaned_data["players"]


@staff_page(Power.ORGANISE)
def self_service(staff: StaffRequest) -> HttpResponse:
    form = SelfServiceForm(staff.posted, initial=forms.model_to_dict(staff.event, SETTINGS))
    back = staff.url("organiser:links")
    if staff.accepts(form, rests_on.changes(Action.SELF_SERVICE_CHANGED)):
        change_self_service(event=staff.event, by=staff.actor, **form.cleaned_data)
        return staff.done(gettext("The event is saved."), back)
    return staff.ask(form, title=gettext("What players may do"), submit=gettext("Save"), back=back)


@staff_page(Power.ORGANISE, is_slow=True)
def links(staff: StaffRequest) -> HttpResponse:
    roster = list(staff.event.players.select_related("team"))
    form = CardsForm(staff, roster)

    def page() -> HttpResponse:
        is_reachable = bool(phone_origins(staff.request))
        ticked = {int(pk) for pk in form["players"].value() or () if str(pk).isdecimal()}
        context = {"roster": roster, "ticked": ticked, "is_reachable": is_reachable}
        return staff.render("organiser/links.html", form=form, **context)

    def revoke() -> HttpResponse:
        with refusals_on(form):
            if staff.accepts(form, LINK_CHANGES):
                meant = _at_least_one([each for each in roster if form.includes(each)])
                revoke_links(event=staff.event, players=[each.pk for each in meant], by=staff.actor)
                return staff.done(gettext("Those links no longer work."), staff.request.path)
        return page()

    if "revoke" in staff.request.POST:
        return staff.once(revoke)
    if form.is_valid():
        with refusals_on(form):
            # The codes are drawn after the change, so that no hand waits for them.
            if cards := _make_cards(staff, form):
                return staff.render("organiser/print_links.html", cards=cards)
    return page()


@transaction.atomic
def _make_cards(staff: StaffRequest, form: CardsForm) -> list[tuple[Player, str]]:
    """Each player with their link. None if the form is stale.

    No receipt may hold a token. So tokens are made from the form's random id and the secret key,
    and a page that is loaded again shows the same cards, where new ones would end those printed.
    """
    event, sent = lock_event(staff.event.pk), tokens.form_id(staff.request) or new_token()
    cards: list[tuple[Player, str]] = []
    digests = {}
    for player in event.players.select_related("team"):
        token = new_token(salted_hmac(__name__, f"{sent} {player.pk}", algorithm="sha256").digest())
        is_new = form.cleaned_data["whose"] == "new" and len(cards) < MOST_CARDS
        if form.includes(player) or (is_new and player.link_digest in (None, digest_of(token))):
            cards.append((player, form.cleaned_data["address"] + link_path(event, token)))
            digests[player.pk] = digest_of(token)
    if len(cards) > MOST_CARDS:
        message = gettext("Print at most %(limit)s cards at a time.") % {"limit": MOST_CARDS}
        raise InvalidError(message)
    players = _at_least_one([player for player, _link in cards])
    is_repeat = all(player.link_digest == digests[player.pk] for player in players)
    if not is_repeat and staff.is_stale(form, LINK_CHANGES):
        return []
    store_links(event=event, digests=digests, by=staff.actor)
    return cards


def _at_least_one(players: list[Player]) -> list[Player]:
    if not players:
        raise InvalidError(gettext("That is nobody. Tick some players, or choose everybody."))
    return players
