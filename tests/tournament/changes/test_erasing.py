"""Erasing names and deleting an event, in the database. `durability/` follows them to the disk."""

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import CharField, JSONField, TextField
from django.utils import translation

from scoring.models import PhoneDeal, PhoneMove
from scoring.refusals import ForbiddenError
from tests import builders
from tests.builders import ADMIN, exported, fresh, official, report, standings, table
from tests.page_text import submit, text_of
from tournament.access import Actor
from tournament.caching.heartbeats import heartbeats_at, note_heartbeat
from tournament.changes.calls import call_organiser
from tournament.changes.check_in import check_in
from tournament.changes.endings import close_table
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.erasing.names import STAFF, TYPED
from tournament.changes.erasing.rows import BELONGS_TO, ON_A_SHEET
from tournament.changes.events import change_privacy
from tournament.changes.officials import dismiss_official
from tournament.changes.penalties import penalise_team, withdraw_penalty
from tournament.changes.players import add_players, change_player, remove_player
from tournament.changes.publishing import publish_standings
from tournament.changes.seating import keep_seating
from tournament.changes.slips import issue_slip, join_with_code
from tournament.models import Event, Role
from tournament.standings.history import describe
from tournament.standings.reading import is_published

OURS = [
    model
    for model in apps.get_models(include_auto_created=True)
    if model._meta.app_label in ("scoring", "tournament")
]


def everything_stored():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def history(event):
    return [describe(entry) for entry in event.audit_entries.order_by("revision")]


@pytest.fixture
def named(semis):
    """Every name that begins Zz is a player's, Qq one of the staff's, and Tt in typed text."""
    event, team = semis, semis.teams.first()
    ada = event.players.first()
    change_player(player=ada, name="Zz-former", team=team, by=ADMIN)
    change_player(player=ada, name="Zz-ada", tag="Zz-9A", team=team, by=ADMIN)
    added = add_players(event=event, players=[("Zz-left", team), ("Zz-bo", team)], by=ADMIN)
    check_in(event=event, players=[ada.pk, *(each.pk for each in added)], by=ADMIN)
    remove_player(player=added[0], by=ADMIN)
    builders.substitute(event, team.name, at="S1", name="Zz-sub")

    s1, s2 = table(event, "S1"), table(event, "S2")
    slip = issue_slip(event=event, label="Qq-slip", tables=[s1, s2], by=ADMIN)
    phone = join_with_code(code=slip.code, name="Qq-misspelt")
    holder = Actor.at(join_with_code(code=slip.code, name="Qq-holder", known=phone))
    referee = Actor.of(official(event, Role.REFEREE, "S1", name="Qq-referee"))
    dealer = official(event, Role.DEALER, name="Qq-dismissed")
    dismiss_official(official=dealer.offices.get(), by=ADMIN)

    record, result = builders.recorded_hand()
    builders.enter(event, "S1", 1, 0, 1, 2, 3, by=holder)
    builders.enter(event, "S1", 1, *result.cards_left, replaces=1, reason="Tt-fix", by=referee)
    builders.attach(event, "S1", 1, record | {"id": "Tt-record"})
    builders.enter(event, "S2", 1, 0, 1, 2, 3, by=holder)
    call_organiser(table=s1, by=holder)
    for each in (s1, s2):
        close_table(table=each, reason="Tt-closed", by=ADMIN)
    keep_seating(stage=builders.stage(event, "semis"), reason="Tt-kept", by=ADMIN)
    penalise_team(team=team, reason="Tt-hint", by=holder)
    mistake = penalise_team(team=team, reason="Tt-mistake", by=referee)
    withdraw_penalty(penalty=mistake, reason="Tt-withdrawn", by=ADMIN)
    builders.seat(event, "final", override="Tt-override")
    builders.play_stage(event, "final")
    publish_standings(event=event, note="Tt-note", by=ADMIN)
    return fresh(event)


def test_every_model_is_known_to_belong_to_an_event_or_not():
    others = {
        model.__name__ for model in set(OURS) - {*BELONGS_TO, *ON_A_SHEET, PhoneDeal, PhoneMove}
    }
    of_series = {"Series", "Series_organisers", "Contest", "Award", "Merge", "SeriesEntry"}
    assert others == {"Event", "Sheet", "Job", "Receipt", "PracticeTable", *of_series}


def test_every_column_of_text_is_erased_or_known_to_name_nobody():
    erased = """Player.name Player.tag Phone.name Slip.label AuditEntry.details Publication.note
        Event.about Event.house_rules Event.how_to_enter Event.notice Event.host Event.place
        Stage.place Publication.snapshot Recording.record Player.link_digest
        Award.name Merge.name Merge.same_as SeriesEntry.details
        SignUp.name SignUp.tag SignUp.state SignUp.link_digest SignUp.network SignUp.browser"""
    harmless = """Event.slug Event.name Event.game_name Event.time_zone Event.name_display
        Event.rewards Event.flush_order Event.block_liability Team.name Stage.kind Stage.key
        Stage.prefix Stage.onward Stage.seated_from Official.role Slip.code Slip.printed_for
        Phone.state AuditEntry.action Draw.cards Deal.kind Deal.cards MoveLog.moves
        Slip.round_tables Official.round_tables Event.knife_bombs Event.early_end
        Event.last_trick_points Event.colours Event.crest_digest Crest.png
        Series.slug Series.name Contest.name SeriesEntry.action
        PhoneDeal.cards PhoneDeal.rules PhoneMove.cards LiveTable.ready
        Event.pairing Event.rank_by Event.table_points CutDraw.cards Deal.lots Sheet.game_name"""
    columns = {
        f"{model.__name__}.{field.name}"
        for model in OURS
        for field in model._meta.concrete_fields
        if isinstance(field, CharField | TextField | JSONField)
        and field.name not in (*TYPED, *STAFF)
        and model.__name__ not in ("Job", "Receipt", "PracticeTable")
    }
    assert columns == {*erased.split(), *harmless.split()}


def test_erasing_an_event_leaves_no_name_and_the_same_official_results(named):
    before = report(named)
    assert all(mark in str(everything_stored()) for mark in ("Zz-", "Qq-", "Tt-"))
    erase_names(event=named, by=Actor.of(official(named, Role.ORGANISER, name="head")))
    stored = str(everything_stored())
    assert [mark for mark in ("Zz-", "Qq-", "Tt-", "Y09 1") if mark in stored] == []
    assert report(named) == before
    assert is_published(standings(named), named.publications.last())
    assert [(each.name, each.tag) for each in named.players.all()[:2]] == [
        ("Player 1", ""),
        ("Player 2", ""),
    ]
    told = history(named)
    assert "daidee test changed Player 1 to Player 1 (Y08+)." in told
    assert "daidee test checked in: Player 1, (erased), Player 18." in told
    assert told[-1] == "head erased all names, reasons and notes."
    assert builders.report_after_round_trip(fresh(named)) == before


def test_erasing_one_player_takes_their_former_names_and_the_typed_text(named):
    erase_names(event=named, players=[named.players.first()], by=ADMIN)
    stored = str(everything_stored())
    gone = ["Zz-ada", "Zz-9A", "Zz-former", "Y08+ 1", "Zz-left", "Tt-"]
    assert [name for name in gone if name in stored] == []
    assert all(name in stored for name in ("Zz-bo", "Zz-sub", "Y09 1", "Qq-holder", "Qq-referee"))
    assert "daidee test checked in: Player 1, (erased), Zz-bo." in history(named)


def test_the_history_credits_an_erased_player_with_nothing_that_a_namesake_did(event):
    team = event.teams.first()
    one, other = add_players(event=event, players=[("Twin", team), ("Twin", team)], by=ADMIN)
    check_in(event=event, players=[other.pk], by=ADMIN)
    erase_names(event=event, players=[one], by=ADMIN)
    assert history(event)[-2] == "daidee test checked in: (erased)."
    assert event.players.get(pk=other.pk).name == "Twin"


def test_an_account_is_renamed_only_if_it_served_this_event_alone(event):
    other = builders.set_up("other")
    for name, role in [("only", Role.REFEREE), ("both", Role.DEALER), ("head", Role.ORGANISER)]:
        official(event, role, name=name)
    other.officials.create(user=User.objects.get(username="both"), role=Role.REFEREE)
    event.officials.create(user=User.objects.create_superuser("root"), role=Role.REFEREE)
    erase_names(event=event, by=ADMIN)
    only, *kept = User.objects.order_by("pk").values_list("username", flat=True)
    assert only.startswith("erased-")
    assert kept == ["both", "head", "root"]


def test_deleting_an_event_leaves_the_database_as_if_it_had_never_been(db, request):
    other = builders.set_up("other")
    builders.seat(other, "heats")
    builders.enter(other, "H1", 1, 0, 1, 2, 3)
    before = everything_stored()
    delete_event(event=request.getfixturevalue("named"), by=ADMIN)
    after = everything_stored()
    assert {model.__name__ for model in before if before[model] != after[model]} == {"User", "Job"}
    assert not any(mark in str(after) for mark in ("Zz-", "Qq-", "Tt-", "cup"))


@pytest.mark.parametrize("change", [erase_names, delete_event])
def test_a_referee_may_do_neither(event, referee, change):
    with pytest.raises(ForbiddenError):
        change(event=event, by=Actor.of(referee))


def test_no_page_shows_an_erased_name_from_a_cache(named, client):
    client.force_login(official(named, Role.ORGANISER))
    note_heartbeat(table(named, "F1"), who="Qq-holder", unsent=0, refused=[])
    pages = ["", "results/", "results.csv", "tables/H1/", "projector/", "control/history/"]
    assert all("Zz-ada" in client.get(f"/e/cup/{page}").text for page in ("", "results.csv"))
    erase_names(event=named, by=ADMIN)
    for page in pages:
        response = client.get(f"/e/cup/{page}")
        assert (response.status_code, "Zz-" in response.text) == (200, False), page
    assert heartbeats_at([table(named, "F1")]) == {}


def test_a_page_opened_before_the_erasure_does_not_bring_the_name_back(event, organiser, client):
    client.force_login(organiser)
    player = event.players.first()
    old_tab = client.get(f"/e/cup/control/players/{player.pk}/")
    submit(client.get(f"/e/cup/control/players/{player.pk}/erase/"))
    sent_back = submit(old_tab, tag="8C")
    assert "Nothing was saved" in text_of(sent_back)
    submit(sent_back)
    assert str(event.players.first()) == "Player 1 (8C)"


def test_the_board_does_not_shorten_an_erased_name(heats, client):
    change_privacy(event=heats, name_display="short", by=ADMIN)
    with translation.override("zh-hant"):
        erase_names(event=heats, players=[heats.players.get(number=9)], by=ADMIN)
    assert "Player 9" in text_of(client.get("/e/cup/"))


def test_a_removed_player_can_be_erased_with_nobody_else(event, organiser, client):
    client.force_login(organiser)
    link = "/e/cup/control/players/removed/erase/"
    assert link not in client.get("/e/cup/control/players/").text
    remove_player(player=event.players.get(name="Y09 4"), by=ADMIN)
    assert link in client.get("/e/cup/control/players/").text
    roster = list(event.players.values())
    submit(client.get(link))
    assert "Y09 4" not in str(everything_stored())
    assert list(event.players.values()) == roster
    assert link not in client.get("/e/cup/control/players/").text


def test_the_page_deletes_only_once_the_name_is_typed(heats, organiser, client):
    client.force_login(organiser)
    page = client.get("/e/cup/control/settings/delete/")
    assert "/e/cup/control/file/" in page.text
    assert "Daidee cannot reach anything downloaded" in text_of(page)
    assert "That is not this event's name" in text_of(submit(page, name="The cap"))
    assert exported(heats)["name"] == "The cup"
    assert "The backups are next" in text_of(submit(page, name=" the CUP"))
    assert not Event.objects.exists()


def test_a_phone_of_a_deleted_event_is_sent_to_sign_in(heats, client):
    client.post("/join/", {"code": builders.slip(heats, "H1").code, "name": "Holder"})
    assert client.get("/e/cup/referee/").status_code in (200, 302)
    delete_event(event=heats, by=ADMIN)
    assert client.get("/e/cup/referee/").url == "/join/"
    assert client.get("/").status_code == 200
