"""Setting a series up, seeing what is in it, changing it and deleting it."""

from itertools import chain, count

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from tournament.access import Actor, may_create_events
from tournament.changes.series.settings import SETTINGS, change_series, create_series
from tournament.models import Series, SeriesAction
from tournament.models.events import NAME_LENGTH
from tournament.models.series import MOST_CONTESTS
from tournament.standings.series.columns import read_columns
from tournament.standings.series.history import describe
from tournament.standings.series.known_names import idle_merges, name_mask
from tournament.standings.series.table import read_table
from tournament.web.pages.forms import LinesField, posted, refusals_on
from tournament.web.pages.receipts import once
from tournament.web.pages.series import start_deleting_series
from tournament.web.series.keeper import Keeper, keeper_page

ENTRIES_ON_A_PAGE = 100


class SeriesForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    best = forms.IntegerField(
        label=_("Count only the best few results"),
        help_text=_("How many, for each entrant. Leave it empty to count them all."),
        required=False,
        min_value=1,
        max_value=MOST_CONTESTS,
    )
    public = forms.BooleanField(label=_("Anybody may see the series"), required=False, initial=True)


class NewSeriesForm(SeriesForm):
    entrants = forms.ChoiceField(
        label=_("It adds up the totals of"),
        choices=[("teams", _("Teams")), ("players", _("Players, in events of individuals"))],
        initial="teams",
        widget=forms.RadioSelect,
    )
    slug = forms.SlugField(label=_("Slug (optional)"), required=False, max_length=100)
    field_order = ["name", "entrants"]

    def free_slug(self) -> str:
        stem = slugify(self.cleaned_data["name"])[:40].strip("-") or str(timezone.localdate().year)
        slugs = chain([stem], (f"{stem}-{number}" for number in count(2)))
        return next(slug for slug in slugs if not Series.objects.filter(slug=slug).exists())


class SettingsForm(SeriesForm):
    short_names = forms.BooleanField(
        label=_("Shorten the names of players whose points are entered by hand"), required=False
    )
    organisers = LinesField(
        label=_("Organisers"), help_text=_("One username a line. Each must organise an event.")
    )


class SeriesNameForm(forms.Form):
    name = forms.CharField(
        label=_("Type the name of the series"), widget=forms.TextInput({"autocomplete": "off"})
    )


@never_cache
@login_required
def new_series(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request.user), NewSeriesForm(posted(request))
    if not may_create_events(actor):
        raise PermissionDenied(gettext("Only an organiser can set up an event."))

    def respond() -> HttpResponse:
        if form.is_valid():
            typed = form.cleaned_data
            with refusals_on(form):
                series = create_series(
                    slug=typed["slug"] or form.free_slug(),
                    name=typed["name"],
                    individuals=typed["entrants"] == "players",
                    best=typed["best"],
                    public=typed["public"],
                    by=actor,
                )
                return redirect("series:control", series.slug)
        return render(request, "series/new.html", {"form": form})

    return once(request, respond) if form.is_bound else respond()


@keeper_page
def control(keeper: Keeper) -> HttpResponse:
    series, mask = keeper.series, name_mask(keeper.series, keeper.actor)
    idle = idle_merges(series)
    merges = [
        (each.pk, mask(each.name), mask(each.same_as), each.pk in idle)
        for each in series.merges.all()
    ]
    columns, table = read_columns(series), read_table(series)
    return keeper.render("control", page="control", columns=columns, table=table, merges=merges)


@keeper_page
def settings(keeper: Keeper) -> HttpResponse:
    series = keeper.series
    initial = {key: getattr(series, key) for key in SETTINGS}
    initial["organisers"] = "\r\n".join(series.usernames)
    form = SettingsForm(keeper.posted, initial=initial)
    if not series.individuals:
        del form.fields["short_names"]
    if keeper.accepts(form, Q(action=SeriesAction.CHANGED)):
        with refusals_on(form):
            changed = change_series(series=series, by=keeper.actor, **form.cleaned_data)
            has_left = keeper.actor.name not in changed.usernames
            if has_left and not keeper.actor.is_unrestricted:
                return redirect("hall:home")
            return keeper.done(gettext("The series is saved."))
    return keeper.render("settings", page="settings", form=form, title=gettext("Settings"))


@keeper_page
def history(keeper: Keeper) -> HttpResponse:
    newest_first = keeper.series.audit_entries.order_by("-revision")
    shown = Paginator(newest_first, ENTRIES_ON_A_PAGE).get_page(keeper.request.GET.get("page"))
    mask = name_mask(keeper.series, keeper.actor)
    entries = [(each, describe(each, mask)) for each in shown]
    return keeper.render("history", page="history", shown=shown, entries=entries)


@keeper_page
def delete(keeper: Keeper) -> HttpResponse:
    form = SeriesNameForm(keeper.posted)
    form.fields["name"].help_text = gettext("It is “%(name)s”.") % {"name": keeper.series.name}
    if keeper.accepts(form, Q()):
        with refusals_on(form):
            name = form.cleaned_data["name"]
            return redirect(start_deleting_series(keeper.series, name, keeper.actor))
    intro = gettext(
        "Its history and all points entered by hand go, from the automatic backups too. "
        "Its events stay as they are. This cannot be undone."
    )
    title = gettext("Delete the series")
    return keeper.render("form", form=form, title=title, submit=title, intro=intro, danger=True)
