"""What a referee's phone opens first."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.models import PhoneState
from tournament.web.pages.forms import posted, refusals_on
from tournament.web.pages.network import is_reach_token, note_reached
from tournament.web.pages.receipts import once
from tournament.web.pages.signing_in.code_guesses import TooManyGuessesError, join_counting_guesses
from tournament.web.pages.signing_in.identity import session_phone


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your slip"),
        max_length=40,
        widget=forms.TextInput(
            attrs={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    name = forms.CharField(
        label=_("Your name"), help_text=_("It goes beside each hand that you enter."), max_length=60
    )
    change_slip = forms.BooleanField(label=_("Give up my own slip for this one"), required=False)


@never_cache
def join(request: HttpRequest) -> HttpResponse:
    phone = session_phone(request)
    form = JoinForm(posted(request), initial={"name": phone.name} if phone else None)
    if not (phone and phone.is_admitted):
        del form.fields["change_slip"]
    status = 200
    if form.is_valid():
        keep = not form.cleaned_data.pop("change_slip", False)
        with refusals_on(form):
            try:
                return once(
                    request, lambda: _sign_in(request, keep_own_slip=keep, **form.cleaned_data)
                )
            except TooManyGuessesError:
                status = 429
                raise
    is_waiting = phone and phone.state == PhoneState.WAITING and phone.slip.is_usable
    tables = (
        reverse("hall:staff", args=[phone.slip.event.slug]) if phone and phone.is_admitted else ""
    )
    context = {"form": form, "phone": phone, "is_waiting": is_waiting, "tables": tables}
    return render(request, "accounts/join.html", context, status=status)


def _sign_in(request: HttpRequest, **typed: Any) -> HttpResponse:
    phone = join_counting_guesses(request, **typed)
    if phone.is_admitted:
        return redirect("hall:staff", phone.slip.event.slug)
    return redirect("accounts:join")


@never_cache
@require_safe
def reach(request: HttpRequest, token: str) -> HttpResponse:
    if not is_reach_token(token):
        raise Http404
    note_reached(token)
    return render(request, "accounts/reached.html")
