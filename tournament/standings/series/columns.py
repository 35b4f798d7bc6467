"""What each contest brings to a series. An event is read through `PublicView`, and only so."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from tournament.models import Contest, Event, NameDisplay, Series
from tournament.models.names import told_apart
from tournament.models.stand_ins import is_erased
from tournament.standings.memo import LatestValues
from tournament.standings.public import PublicView
from tournament.standings.series.matching import erased_name, erased_names, split_tag
from tournament.standings.short_names import shorten
from tournament.standings.values import TeamTag


class ContestState(TextChoices):
    COUNTED = "counted", _("Counted")
    AWAITED = "awaited", _("Not published yet")
    HELD_BACK = "held_back", _("Held back for the ceremony")
    PRIVATE = "private", _("Private, so not counted")
    OTHER_KIND = "other_kind", _("Has other entrants, so not counted")


class Result(NamedTuple):
    name: str
    """In full, with any tag. For matching, and not for showing. Empty once it is erased."""
    shown: str
    points: int
    won: bool
    team: TeamTag | None = None
    has_chosen_colour: bool = False


class Column(NamedTuple):
    contest: Contest
    state: ContestState
    results: tuple[Result, ...] = ()
    display: str = NameDisplay.FULL
    """How its players' names are shown."""

    @property
    def name(self) -> str:
        return str(self.contest)


_published: LatestValues[tuple[ContestState, tuple[Result, ...]]] = LatestValues(most_keys=256)


def read_columns(series: Series) -> list[Column]:
    """Every contest, in the order in which they were added. A private event has no results."""
    contests = series.contests.select_related("event").prefetch_related("awards")
    return [_column(series, contest) for contest in contests]


def _column(series: Series, contest: Contest) -> Column:
    event = contest.event
    if event is None:
        return _typed_column(series, contest)
    if not event.public:
        return Column(contest, ContestState.PRIVATE)
    if event.individuals != series.individuals:
        return Column(contest, ContestState.OTHER_KIND)
    version = event.revision, event.revised_at
    state, results = _published.get((event.pk, get_language()), version, lambda: _read(event))
    display = event.name_display if series.individuals else NameDisplay.FULL
    return Column(contest, state, results, display)


def _read(event: Event) -> tuple[ContestState, tuple[Result, ...]]:
    latest = event.publications.last()
    if latest is None:
        return ContestState.AWAITED, ()
    view = PublicView(event, latest)
    if not view.standings.finished:
        return ContestState.HELD_BACK, ()
    return ContestState.COUNTED, tuple(_players(view) if event.individuals else _teams(view))


def _teams(view: PublicView) -> Iterator[Result]:
    """By their present names, so that mending a name in the event mends the series."""
    names = dict(view.event.teams.values_list("pk", "name"))
    for each in view.standings.teams:
        team = replace(each.team, name=names.get(each.team.id, each.team.name))
        is_coloured = str(team.id) in view.event.colours
        yield Result(team.name, team.name, each.total or 0, each.place == 1, team, is_coloured)


def _players(view: PublicView) -> Iterator[Result]:
    roster = view.event.players.in_bulk()
    for each in view.standings.players:
        player = roster.get(each.player)
        if player and player.pk in view.names and (each.place or each.total):
            name = "" if is_erased(player.name, player.number) else player.tagged_name
            yield Result(name, view.names[player.pk], each.total or 0, each.place == 1)


def _typed_column(series: Series, contest: Contest) -> Column:
    awards = list(contest.awards.all())
    shown = {each.pk: each.name for each in awards}
    is_short = series.individuals and series.short_names
    if is_short:
        shown = {pk: shorten(name) for pk, name in shown.items()}
    elif series.individuals:
        shown = _with_tags_for_namesakes(shown)
    most = max((each.points for each in awards), default=0)
    results = tuple(
        Result("", erased_name(), each.points, each.points == most)
        if each.name in erased_names()
        else Result(each.name, shown[each.pk], each.points, each.points == most)
        for each in awards
    )
    display = NameDisplay.SHORT if is_short else NameDisplay.FULL
    return Column(contest, ContestState.COUNTED, results, display)


def _with_tags_for_namesakes(typed: dict[int, str]) -> dict[int, str]:
    parts = {pk: split_tag(name) for pk, name in typed.items()}
    names = {pk: name for pk, (name, _tag) in parts.items()}
    return told_apart(names, {pk: tag for pk, (_name, tag) in parts.items()})
