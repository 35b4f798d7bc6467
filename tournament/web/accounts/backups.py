"""Backups hold every account, so a superuser takes one and the welcome link brings one back."""

from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import IO

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.access import Actor
from tournament.files.backups.folder import latest_backup
from tournament.files.backups.restoring import restore_backup
from tournament.web.pages.backups import backup_response, require_superuser
from tournament.web.pages.forms import posted, refusals_on
from tournament.web.pages.signing_in.first_organiser import is_welcome, needs_first_organiser


@never_cache
@require_safe
@login_required
def backups(request: HttpRequest) -> HttpResponse:
    require_superuser(Actor.of(request.user))
    return render(request, "accounts/backups.html", {"latest": latest_backup()})


@require_safe
@login_required
def download(request: HttpRequest) -> HttpResponse:
    return backup_response(Actor.of(request.user))


class RestoreForm(forms.Form):
    file = forms.FileField(label=_("Backup"), help_text=_("A zip file, of at most 200 MB."))


@never_cache
def restore(request: HttpRequest, token: str) -> HttpResponse:
    """It has no receipt, which would go with the tables. A second sending finds events here."""
    if not is_welcome(token):
        return render(request, "accounts/link_used.html", status=404)
    form = RestoreForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            _restore_upload(form.cleaned_data["file"])
            messages.success(request, gettext("The backup is restored."))
            if needs_first_organiser():
                return redirect("accounts:welcome", token)
            return redirect("accounts:sign_in")
    return render(request, "accounts/restore.html", {"form": form})


def _restore_upload(upload: IO[bytes]) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "backup.zip")
        with path.open("wb") as file:
            copyfileobj(upload, file)
        restore_backup(path)
