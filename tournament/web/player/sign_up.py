"""The public sign-up form, and what an entrant's link shows until they are approved."""

import time
from http import HTTPStatus
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.refusals import ConflictError, TooManyError
from tournament.changes.signing_up import entry_with, sign_up, was_sent, withdraw_entry
from tournament.models import Event, SignUp
from tournament.models.events import NAME_LENGTH
from tournament.models.names import TAG_LENGTH
from tournament.standings.schedule import days_of, read_schedule
from tournament.standings.sign_ups import is_full, waiting_place
from tournament.web.pages import tokens
from tournament.web.pages.forms import posted, refusals_on
from tournament.web.pages.lookups import visible_event
from tournament.web.pages.signing_in.links import link_path
from tournament.web.pages.signing_up import privacy_notice, sender_of

SECONDS_TO_FILL_IN = 5
_OPENED_SALT = "sign-up form opened"


class SignUpForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=NAME_LENGTH)
    tag = forms.CharField(
        label=_("Tag"),
        help_text=_("Optional. It tells you from a namesake: your class and number, say."),
        max_length=TAG_LENGTH,
        required=False,
    )
    opened = forms.CharField(widget=forms.HiddenInput, required=False)
    privacy = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, event: Event) -> None:
        self._privacy = f"{event.public} {event.name_display}"
        opened = signing.dumps(int(time.time()), salt=_OPENED_SALT)
        super().__init__(data and data.copy(), initial={"opened": opened, "privacy": self._privacy})
        if not event.individuals:
            self.fields["team"] = forms.ModelChoiceField(event.teams.all(), label=_("Team"))

    @property
    def typed(self) -> dict[str, Any]:
        return {key: self.cleaned_data.get(key) for key in ("name", "tag", "team")}

    def took_their_time(self) -> bool:
        try:
            opened: int = signing.loads(self.cleaned_data["opened"], salt=_OPENED_SALT)
        except signing.BadSignature:
            return False
        return time.time() - opened >= SECONDS_TO_FILL_IN

    def ask_again_if_privacy_changed(self) -> None:
        if self.cleaned_data["privacy"] not in ("", self._privacy):
            self.data["privacy"] = self._privacy  # type: ignore[index]
            message = _("Who will see your name has changed. Read it again before you send this.")
            self.add_error(None, message)


@never_cache
def sign_up_form(request: HttpRequest, slug: str) -> HttpResponse:
    """It keeps no receipt, which would store the link. `sign_up` knows a repeat by itself."""
    event = get_object_or_404(Event, slug=slug)
    form, key = SignUpForm(posted(request), event), tokens.form_id(request) or uuid4()
    is_repeat = form.is_valid() and was_sent(event, key, **form.typed)
    if not (event.sign_up_open or is_repeat):
        # An open form is all that a stranger can see of a private event.
        visible_event(slug, request)
    if form.is_valid() and not is_repeat:
        _check_new(form, event, tokens.earlier_form_ids(request))
    status = HTTPStatus.OK
    if form.is_valid():
        sender = sender_of(request, took_their_time=form.took_their_time())
        with refusals_on(form):
            try:
                token = sign_up(event=event, key=key, sender=sender, **form.typed)
            except TooManyError:
                status = HTTPStatus.TOO_MANY_REQUESTS
                raise
            return redirect(link_path(event, token))
    context = {"form": form, "notice": privacy_notice(event), "is_full": is_full(event)}
    return render(request, "player/sign_up.html", context | _face_of(event), status=status)


def _check_new(form: SignUpForm, event: Event, earlier: list[UUID]) -> None:
    """After Back, the next person may be at the same computer. So they do not get that link."""
    if any(was_sent(event, key, **form.typed) for key in earlier[-5:]):
        form.add_error(None, gettext("This has been sent already. Sending it again enters twice."))
    form.ask_again_if_privacy_changed()


def entry_page(request: HttpRequest, entry: SignUp, token: str) -> HttpResponse:
    """It sets no cookie: a whole class may be signing up at one computer."""
    context = {
        "entry": entry,
        "waiting_place": waiting_place(entry),
        "token": token,
        "address": request.build_absolute_uri(link_path(entry.event, token)),
    }
    return render(request, "player/entry.html", context | _face_of(entry.event))


def _face_of(event: Event) -> dict[str, Any]:
    starts = [stage.starts_at for stage in read_schedule(event)]
    return {"event": event, "days": days_of(event, starts)}


@never_cache
@require_POST
def withdraw(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    entry = entry_with(token, slug)
    if entry is None:
        raise Http404
    try:
        withdraw_entry(entry=entry)
    except ConflictError as refusal:
        messages.warning(request, str(refusal))
    return redirect(link_path(entry.event, token))
