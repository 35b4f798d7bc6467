from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.models import Event
from tournament.web.pages.forms import posted
from tournament.web.pages.receipts import once
from tournament.web.pages.signing_in.first_organiser import is_welcome


@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not is_welcome(token):
        return render(request, "accounts/link_used.html", status=404)
    form = UserCreationForm[User](
        posted(request),
        instance=User(is_superuser=True, is_staff=True),
    )
    if form.is_valid():
        user = form.save(commit=False)
        return once(request, lambda: _become_first_organiser(request, token, user))
    context = {"form": form, "token": token, "is_empty": not Event.objects.exists()}
    return render(request, "accounts/welcome.html", context)


def _become_first_organiser(request: HttpRequest, token: str, user: User) -> HttpResponse:
    """Somebody else may have used the link while the password was being hashed."""
    if not is_welcome(token):
        return render(request, "accounts/link_used.html", status=404)
    user.save()
    login(request, user)
    return redirect("organiser:new_event")


class PasswordView(auth_views.PasswordChangeView):
    template_name = "accounts/password.html"

    def form_valid(self, form: PasswordChangeForm) -> HttpResponse:
        user = form.save(commit=False)

        def store() -> HttpResponse:
            user.save()
            update_session_auth_hash(self.request, user)
            messages.success(self.request, _("Your password is changed."))
            return redirect("hall:home")

        return once(self.request, store)
