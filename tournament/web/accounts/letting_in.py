"""The way back in for somebody locked out: a link from whoever can run a command."""

from django.contrib.auth import login
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tournament.web.pages.forms import posted
from tournament.web.pages.receipts import once


def let_in_path(user: User) -> str:
    return reverse(
        "accounts:let_in", args=[f"{user.pk}.{default_token_generator.make_token(user)}"]
    )


@never_cache
def let_in(request: HttpRequest, token: str) -> HttpResponse:
    """The new password ends the link, and whatever a guesser may have learnt."""
    pk, _dot, signed = token.partition(".")
    user = User.objects.filter(pk=pk[:18], is_active=True).first() if pk.isdecimal() else None
    if user is None or not default_token_generator.check_token(user, signed):
        return render(request, "accounts/let_in_used.html", status=404)
    form = SetPasswordForm(user, posted(request))
    if form.is_valid():
        form.save(commit=False)
        return once(request, lambda: _sign_in(request, user))
    return render(request, "accounts/let_in.html", {"form": form, "account": user})


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    user.save()
    login(request, user)
    return redirect("hall:home")
