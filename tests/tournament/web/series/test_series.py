"""A series, from its organiser's forms and routes to what the public reads."""

import io

import pytest
from django.apps import apps
from openpyxl import load_workbook

from scoring.refusals import ConflictError, ForbiddenError, InvalidError
from scoring.series import dropped_from, series_total
from tests import builders
from tests.builders import ADMIN, fresh, official, player
from tests.page_text import form_values, submit, text_of
from tests.strangers import text_in
from tournament.access import Actor
from tournament.changes.erasing.database import delete_event, delete_series, erase_names
from tournament.changes.events import change_event, change_privacy
from tournament.changes.face import change_colours
from tournament.changes.penalties import penalise
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.publishing import publish_standings
from tournament.changes.series.contests import add_contest, add_event, remove_contest
from tournament.changes.series.merges import merge_names
from tournament.changes.series.settings import change_series, create_series
from tournament.models import Event, Role, Series
from tournament.standings.series.table import read_table
from tournament.web.series.chart import bars_of

NAMES = ["Ada Wong", "Bo Chan", "Cy Lam", "Di Ho"]
PUBLIC = [
    "/",
    *(f"/s/year/{page}" for page in ("", "projector/", "points.csv", "points.xlsx")),
    *(f"/api/v1/series/year/{route}" for route in ("table/", "points.csv", "points.xlsx")),
]


def played(slug, names, *, teams=()):
    """A published final, whose seats earn 5, 3, 2 and 1."""
    event = builders.imported(
        {
            "format": 2,
            "slug": slug,
            "name": f"The {slug}",
            "public": True,
            "teams": list(teams),
            "rules": {"hands_played": 1, "hands_counted": 1},
            "stages": [{"kind": "final", "tables": [one_table(names, teams)]}],
        }
    )
    publish_standings(event=event, by=ADMIN)
    return fresh(event)


def one_table(names, teams):
    seats = [{"player": name} for name in names]
    for seat, team in zip(seats, teams, strict=False):
        seat["team"] = team
    return {"seats": seats, "hands": [{"cards_left": [0, 1, 2, 3]}]}


def series_of(*events, **options):
    individuals = events[0].individuals
    series = create_series(
        slug="year", name="The year", public=True, individuals=individuals, by=ADMIN, **options
    )
    for event in events:
        add_event(series=series, event=event, by=ADMIN)
    return series


def table_of(client):
    return client.get("/api/v1/series/year/table/").json()


def totals(client):
    return [(row["place"], row["name"], row["total"]) for row in table_of(client)["rows"]]


def all_that_is_public(client):
    return " ".join(text_in(client.get(path).getvalue()) for path in PUBLIC)


def everything_stored():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


@pytest.fixture
def spring(db):
    return played("spring", NAMES)


@pytest.fixture
def autumn(db):
    return played("autumn", ["bo  CHAN", "A. Wong", "Cy Lam", "Eve Ng"])


@pytest.fixture
def houses(db):
    return series_of(played("houses", NAMES, teams=["Red", "Blue", "Green", "Gold"]))


def test_the_best_few_leave_out_the_lowest_and_the_later_of_two_level_ones():
    assert dropped_from([3, None, 5, 3, -1], best=2) == {3, 4}
    assert [series_total([3, None, 5, 3, -1], best) for best in (None, 2, 9)] == [10, 8, 10]


def test_an_organiser_sets_up_the_years_points_from_the_front_page(client, db):
    event = played("houses", NAMES, teams=["Red", "Blue", "Green", "Gold"])
    client.force_login(official(event, Role.ORGANISER))
    assert "/series/new/" in client.get("/").text
    submit(client.get("/series/new/"), name="Year")
    submit(client.get("/s/year/control/events/"))
    form = client.get("/s/year/control/contests/")
    assert form_values(form)["awards"].split() == ["Red,", "Blue,", "Green,", "Gold,"]
    submit(form, name="Football", awards="ｇｏｌｄ，５\nBlue\t3\nRed, -1\nGreen, \n")
    client.logout()
    assert totals(client) == [(1, "Blue", 6), (1, "Gold", 6), (3, "Red", 4), (4, "Green", 2)]
    assert [each["champions"] for each in table_of(client)["contests"]] == [["Red"], ["Gold"]]
    assert "Red 5 − 1 = 4" in text_of(client.get("/s/year/"))
    assert all("/s/year/" in client.get(page).text for page in ("/", "/e/houses/"))


@pytest.mark.parametrize("line", ["Red 5", "Red, 2.5", "Red, 1,500", "Red, five", "Red,1\nRED,2"])
def test_points_that_are_unclear_are_refused_and_stay_in_the_form(admin_client, houses, line):
    refused = submit(admin_client.get("/s/year/control/contests/"), name="Football", awards=line)
    assert "errorlist" in refused.text
    assert (form_values(refused)["awards"], houses.contests.count()) == (line, 1)


def test_only_the_best_few_count_and_the_row_says_which_do_not(client, houses):
    for name, points in [("Football", 1), ("Chess", 3)]:
        add_contest(series=houses, name=name, awards=[("Red", points)], by=ADMIN)
    change_series(series=houses, best=2, by=ADMIN)
    assert table_of(client)["rows"][0]["reason"] == "5 + 3 = 8. Outside the best: Football (1)."


def test_a_bar_is_as_long_as_its_total(houses):
    add_contest(series=houses, name="Noise", awards=[("Blue", -1), ("Gold", -4)], by=ADMIN)
    bars = bars_of(read_table(Series.objects.get()).rows)
    assert [sum(piece.width for piece in bar.pieces) for bar in bars] == [100, 40, 40, 0]


def test_an_event_gives_its_latest_publication_and_not_its_live_standings(client, spring):
    series_of(spring)
    etag = client.get("/s/year/")["ETag"]
    assert client.get("/s/year/", HTTP_IF_NONE_MATCH=etag).status_code == 304
    penalise(entrant=player(spring, "Ada Wong"), reason="A hint", by=ADMIN)
    assert totals(client)[0] == (1, "Ada Wong", 5)
    publish_standings(event=spring, by=ADMIN)
    assert totals(client)[0] == (1, "Ada Wong", 4)
    assert client.get("/s/year/", HTTP_IF_NONE_MATCH=etag).status_code == 200


def test_two_names_are_one_entrant_until_that_is_undone(admin_client, spring, autumn):
    series = series_of(spring, autumn)
    apart = totals(admin_client)
    assert apart[:2] == [(1, "bo  CHAN", 8), (2, "Ada Wong", 5)]
    submit(admin_client.get("/s/year/control/merges/"), name="A. Wong", same_as="Ada Wong")
    assert totals(admin_client)[0] == (1, "Ada Wong", 8)
    with pytest.raises(ConflictError, match="Both took part in “The autumn”"):
        merge_names(series=series, name="Eve Ng", same_as="Ada Wong", by=ADMIN)
    submit(admin_client.get(f"/s/year/control/merges/{series.merges.get().pk}/undo/"))
    assert totals(admin_client) == apart


def test_namesakes_with_different_tags_are_two_entrants(client, spring):
    other = played("other", NAMES)
    change_player(player=player(other, "Ada Wong"), name="Ada Wong", tag="2B", team=None, by=ADMIN)
    series_of(spring, other)
    rows = [row for row in table_of(client)["rows"] if row["name"] == "Ada Wong"]
    assert [(row["seen_in"], row["total"]) for row in rows] == [("The other", 5), ("The spring", 5)]


@pytest.mark.parametrize(
    ("change", "setting", "kept_back"),
    [
        (change_event, {"public": False}, ["Ada", "spring"]),
        (change_privacy, {"name_display": "hidden"}, ["Ada"]),
        (change_privacy, {"name_display": "short"}, ["Ada Wong"]),
        (change_privacy, {"final_held_back": True}, ["Ada"]),
    ],
)
def test_what_an_event_begins_to_keep_back_leaves_every_page(
    client, spring, change, setting, kept_back
):
    series_of(spring)
    assert all(client.get(path).status_code == 200 for path in PUBLIC)
    assert all(each in all_that_is_public(client) for each in kept_back)
    change(event=spring, by=ADMIN, **setting)
    assert [each for each in kept_back if each in all_that_is_public(client)] == []


def test_a_name_that_one_event_shows_does_not_unmask_it_in_another(client, spring, autumn):
    series_of(spring, autumn)
    change_privacy(event=spring, name_display="hidden", by=ADMIN)
    rows = table_of(client)["rows"]
    assert [sum(each["points"] is not None for each in row["results"]) for row in rows] == [1] * 8
    change_privacy(event=autumn, name_display="hidden", by=ADMIN)
    assert totals(client)[0] == (1, "Player 1", 8)


def test_an_organiser_of_the_series_alone_reads_no_hidden_name(client, spring, autumn):
    series, user = series_of(spring, autumn), official(autumn, Role.ORGANISER)
    merge_names(series=series, name="A. Wong", same_as="Ada Wong", by=ADMIN)
    change_series(series=series, organisers=[user.username], by=ADMIN)
    change_privacy(event=spring, name_display="hidden", by=ADMIN)
    client.force_login(user)
    undo = f"merges/{series.merges.get().pk}/undo/"
    pages = [f"/s/year/control/{page}" for page in ("", "history/", "merges/", undo)]
    pages += [f"/api/v1/series/year/{route}/" for route in ("merges", "history")]
    for page in [*pages, "/admin/tournament/merge/"]:
        response = client.get(page)
        assert (response.status_code, "Ada" in response.text) == (200, False), page


def test_only_somebody_who_organises_both_adds_an_event(spring, autumn, houses):
    actor = Actor.of(official(spring, Role.ORGANISER))
    own = create_series(slug="own", name="Own", individuals=True, by=actor)
    add_event(series=own, event=spring, by=actor)
    for series, event in [(own, autumn), (houses, spring)]:
        with pytest.raises(ForbiddenError):
            add_event(series=series, event=event, by=actor)
    with pytest.raises(InvalidError, match="played by individuals"):
        add_event(series=houses, event=spring, by=ADMIN)


def test_a_private_series_is_on_no_public_page(client, houses):
    assert "The year" in client.get("/e/houses/").text
    change_series(series=houses, public=False, by=ADMIN)
    assert "The year" not in all_that_is_public(client) + client.get("/e/houses/").text
    assert client.get("/api/v1/series/").json()["results"] == []


def test_text_stays_text_in_a_page_and_a_spreadsheet(client, houses):
    add_contest(series=houses, name="=1+1", awards=[("=<b>", 9)], by=ADMIN)
    assert "=<b>" not in client.get("/s/year/").text
    headings, first = client.get("/s/year/points.csv").text.splitlines()[:2]
    assert headings.endswith('"\'=1+1"')
    assert first.startswith('1,"\'=<b>",9')
    sheet = load_workbook(io.BytesIO(client.get("/s/year/points.xlsx").content)).active
    cells = [(cell.value, cell.data_type) for cell in (sheet["F1"], sheet["B2"], sheet["C2"])]
    assert cells == [("=1+1", "s"), ("=<b>", "s"), (9, "n")]


def with_ada_everywhere(*events):
    series = series_of(*events)
    add_contest(series=series, name="Chess", awards=[("ada wong", 4), ("Bo Chan", 1)], by=ADMIN)
    add_contest(series=series, name="Go", awards=[("Adaline", 2)], by=ADMIN)
    merge_names(series=series, name="Adaline", same_as="Ada Wong", by=ADMIN)
    return series


@pytest.mark.parametrize("has_left", [False, True])
def test_erasing_a_player_reaches_what_was_typed_into_the_series(admin_client, spring, has_left):
    series = with_ada_everywhere(spring)
    if has_left:
        remove_contest(contest=series.contests.first(), by=ADMIN)
    old_tab = admin_client.get(f"/s/year/control/contests/{series.contests.get(name='Go').pk}/")
    assert "ada" in all_that_is_public(admin_client).lower()
    erase_names(event=spring, players=[player(spring, "Ada Wong")], by=ADMIN)
    assert "Nothing was saved" in submit(old_tab).text
    left = (everything_stored() + all_that_is_public(admin_client)).lower()
    assert ("ada wong" in left, "adaline" in left, "bo chan" in left) == (False, False, True)


def test_erasing_one_player_spares_another_who_only_left_that_roster(client, spring, autumn):
    series = series_of(spring, autumn)
    add_contest(series=series, name="Chess", awards=[("Eve Ng", 9)], by=ADMIN)
    [eve] = add_players(event=spring, players=[("Eve Ng", None)], by=ADMIN)
    remove_player(player=eve, by=ADMIN)
    erase_names(event=spring, players=[player(spring, "Ada Wong")], by=ADMIN)
    assert totals(client)[0] == (1, "Eve Ng", 10)


def test_deleting_an_event_takes_it_and_its_own_players_out(client, spring, autumn):
    with_ada_everywhere(spring, autumn)
    delete_event(event=spring, by=ADMIN)
    left = (everything_stored() + all_that_is_public(client)).lower()
    assert [each for each in ("spring", "ada wong", "adaline") if each in left] == []
    assert totals(client)[0] == (1, "bo  CHAN", 6)


def test_deleting_keeps_a_typed_name_that_is_joined_to_one_who_stays(client, spring, autumn):
    series = series_of(spring, autumn)
    add_contest(series=series, name="Quiz", awards=[("Lam, Cyrus", 9)], by=ADMIN)
    merge_names(series=series, name="Lam, Cyrus", same_as="Cy Lam", by=ADMIN)
    merge_names(series=series, name="Ada Wong", same_as="A. Wong", by=ADMIN)
    delete_event(event=spring, by=ADMIN)
    assert totals(client)[0] == (1, "Cy Lam", 11)
    assert "Ada Wong" not in everything_stored()


def test_a_join_is_marked_once_one_of_its_names_has_been_changed(admin_client, spring, autumn):
    merge_names(series=series_of(spring, autumn), name="A. Wong", same_as="Ada Wong", by=ADMIN)
    assert "Joins nothing now" not in admin_client.get("/s/year/control/").text
    change_player(player=player(spring, "Ada Wong"), name="Adah Wong", team=None, by=ADMIN)
    assert "Joins nothing now" in admin_client.get("/s/year/control/").text


def test_whoever_renames_a_team_is_told_that_the_series_follows(admin_client, houses):
    team = houses.contests.get().event.teams.first()
    page = admin_client.get(f"/e/houses/control/teams/{team.pk}/")
    assert "join the two names there" in submit(page, name="Scarlet").text


def test_deleting_a_series_leaves_its_events(spring):
    series = with_ada_everywhere(spring)
    with pytest.raises(InvalidError):
        delete_series(series=series, name="The yaer", by=ADMIN)
    delete_series(series=series, name="the year", by=ADMIN)
    assert [each for each in ("The year", "Adaline") if each in everything_stored()] == []
    assert Event.objects.get().publications.count() == 1


def test_a_program_can_do_all_that_the_pages_do(api, spring):
    client, at = api(official(spring, Role.ORGANISER)), "/api/v1/series/year/"
    new = {"slug": "year", "name": "The year", "individuals": True, "public": True}
    chess = {"name": "Chess", "awards": [{"name": "Bobo", "points": 4}]}
    assert client.post("/api/v1/series/", new).status_code == 201
    for _retry in range(2):
        assert client.post(f"{at}events/", {"event": "spring"}).json()["event"] == "spring"
        contest = client.post(f"{at}contests/", chess).json()
        merge = client.post(f"{at}merges/", {"name": "Bobo", "same_as": "Bo Chan"}).json()
    assert totals(client)[0] == (1, "Bo Chan", 7)
    assert [each["name"] for each in client.get(f"{at}contests/").json()] == ["The spring", "Chess"]
    seen = client.get(at).json()["revision"]
    assert client.patch(at, {"best": 1, "revision": seen}).json()["best"] == 1
    chess["awards"][0]["points"] = 6
    one = f"{at}contests/{contest['id']}/"
    assert client.put(one, chess | {"revision": seen}).status_code == 409
    assert client.put(one, chess).json()["awards"] == chess["awards"]
    assert totals(client)[0] == (1, "Bo Chan", 6)
    assert client.delete(f"{at}merges/{merge['id']}/").status_code == 204
    assert client.delete(one).status_code == 204
    told = [each["sentence"] for each in client.get(f"{at}history/").json()["results"]]
    assert (len(told), told[2]) == (8, "spring-organiser corrected “Chess”: Bobo (6).")
    assert client.post(f"{at}delete/", {"name": "The year"}).status_code == 202
    assert client.get(f"{at}table/").status_code == 404


def test_the_chart_does_not_pick_among_those_who_share_a_place(houses):
    awards = [(f"Guest {number}", 0) for number in range(7)]
    add_contest(series=houses, name="Quiz", awards=awards, by=ADMIN)
    assert [bar.row.total for bar in bars_of(read_table(Series.objects.get()).rows)] == [5, 3, 2, 1]


def test_a_chosen_colour_outlasts_a_later_event_that_chose_none(houses):
    red = Event.objects.get().teams.get(name="Red")
    change_colours(event=red.event, colours={red.pk: "#ff0000"}, by=ADMIN)
    later = played("later", NAMES, teams=["Red", "Blue", "Green", "Gold"])
    add_event(series=houses, event=later, by=ADMIN)
    assert read_table(Series.objects.get()).rows[0].team.id == red.pk
