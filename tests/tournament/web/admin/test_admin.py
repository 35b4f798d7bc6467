import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from games.jiaxing_atom.table import Result as Won
from scoring.deals import read_hand
from scoring.models import AtomHand, Deal, Draw, Hand, MoveLog, Recording, Sheet
from scoring.phone_play import store_phone_deal
from tests.builders import (
    ADMIN,
    attach,
    enter,
    official,
    phone,
    recorded_hand,
    seat,
    series_with,
    set_up,
    stranger,
    table,
)
from tests.processes import PASSWORD
from tournament.access import Actor
from tournament.changes.calls import call_organiser
from tournament.changes.endings import record_draw
from tournament.changes.moves import log_moves
from tournament.changes.penalties import penalise_team
from tournament.changes.publishing import publish_standings
from tournament.changes.substitutes import seat_substitute
from tournament.models import (
    Absence,
    AuditEntry,
    Bye,
    Call,
    Crest,
    CutDraw,
    Event,
    HandQuery,
    Job,
    LiveTable,
    Penalty,
    PlayerEntry,
    PracticeTable,
    Receipt,
    Role,
    Seat,
    Substitution,
    Table,
)

MODELS = [
    model
    for app in ("tournament", "scoring")
    for model in apps.get_app_config(app).get_models()
    # A receipt belongs to no event, and holds a session's key. A crest is only a picture.
    # A practice table is nobody's record, and holds cards that are in play.
    if model not in (Receipt, Crest, PracticeTable)
]


def page(model, name, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{name}", args=args)


@pytest.fixture
def full(finished, organiser):
    """An event with a row of every kind."""
    h1, team = table(finished, "H1"), finished.teams.first()
    record_draw(table=h1, cards=["2S", None, None, None], by=ADMIN)
    seat_substitute(table=h1, seat=1, from_hand=2, name="後備", team=team, by=ADMIN)
    penalise_team(team=team, reason="A hint", by=ADMIN)
    attach(finished, "H1", 1, recorded_hand()[0])
    Job.objects.create(owner=organiser, title="cup.jsonl")
    call_organiser(table=h1, by=Actor.at(phone(finished, "H1")))
    PlayerEntry.objects.create(player=finished.players.first(), sheet=h1.sheet, number=1, version=1)
    HandQuery.objects.create(player=finished.players.first(), table=h1, number=1, words="I had 2")
    log_moves(table=h1, number=1, moves=[{"seat": 1, "cards": ["3D"]}], replaces=0, by=ADMIN)
    dealt = store_phone_deal(read_hand(h1.sheet, 1), [], {}, finished.rules, by="dealer")
    dealt.moves.create(number=1, seat=1, cards=["3D"])
    LiveTable.objects.create(table=h1)
    # Nothing but the admin reads another game's row on this sheet.
    AtomHand.objects.create(sheet=h1.sheet, number=1, version=1, result=Won((1, 3)))
    publish_standings(event=finished, by=ADMIN)
    # Nor does anything else read these, in an event with no rounds.
    for model in (Bye, Absence):
        model.objects.create(stage=h1.stage, player=finished.players.first())
    finished.sign_ups.create(name="Late", team=team)
    CutDraw.objects.create(event=finished, version=1, cards={})
    series_with(finished).organisers.add(organiser)
    return finished


@pytest.mark.thorough
def test_an_organiser_can_browse_and_search_every_kind_of_row(client, full, organiser):
    client.force_login(organiser)
    for model in MODELS:
        assert admin.site.is_registered(model)
        assert (
            client.get(page(model, "changelist")).context["cl"].result_count
            == model.objects.count()
            > 0
        )
        assert client.get(page(model, "changelist"), {"q": "cup"}).context["cl"].result_count, model
        assert client.get(page(model, "change", model.objects.first().pk)).status_code == 200


def test_the_audit_log_can_be_searched_for_a_chinese_name(admin_client, full):
    found = admin_client.get(reverse("admin:tournament_auditentry_changelist"), {"q": "後備"})
    assert "gave seat 1 to 後備" in found.text


def found(client, model, **query):
    return list(client.get(page(model, "changelist"), query).context["cl"].queryset)


@pytest.mark.thorough
def test_every_list_is_searched_by_its_events_name_and_filtered_by_event(admin_client, full):
    other = set_up("other")
    seat(other, "heats")
    enter(other, "H1", 1, 0, 1, 2, 3)
    Job.objects.update(event=full)
    for model in set(MODELS) - {Event}:
        chosen = {f"{admin.site.get_model_admin(model).event_path}__id__exact": full.pk}
        own = found(admin_client, model, **({"event": full.slug} if model is Penalty else chosen))
        assert own == found(admin_client, model, q='"The cup"') != [], model
    assert len(found(admin_client, Hand, q="other")) == 1


def test_rows_are_found_by_the_name_of_their_table(admin_client, full):
    for model in (Table, Sheet, Seat, Substitution, Hand, Draw, Recording, Deal, MoveLog, Call):
        assert found(admin_client, model, q="H1"), model
        assert not found(admin_client, model, q="H9"), model
    assert {*found(admin_client, Hand, q="cup h1")} == {*table(full, "H1").sheet.hands.all()}


@pytest.mark.parametrize(
    ("language", "words"), [("en", "H2 entered cards left"), ("zh-hant", "H2 剩牌")]
)
def test_an_audit_entry_is_found_by_the_words_of_its_sentence(admin_client, full, language, words):
    admin_client.cookies["django_language"] = language
    entries = found(admin_client, AuditEntry, q=words)
    assert sorted(entry.details["hand"] for entry in entries) == [1, 2]


def test_not_even_a_superuser_can_add_edit_or_delete_a_row(admin_client, full):
    for model in MODELS:
        pk = model.objects.first().pk
        # A table's own page is the dealing desk.
        edit = [] if model is Table else [page(model, "change", pk)]
        for url in (page(model, "add"), *edit, page(model, "delete", pk)):
            assert admin_client.post(url, {"post": "yes"}).status_code == 403, url


@pytest.mark.thorough
def test_another_events_organiser_sees_none_of_it(client, full):
    rows = {model: list(model.objects.all()) for model in MODELS}
    client.force_login(official(set_up("other"), Role.ORGANISER))
    for model in MODELS:
        listing = client.get(page(model, "changelist"))
        assert not set(listing.context["cl"].queryset) & set(rows[model])
        assert "The cup" not in listing.text
        assert client.get(page(model, "change", rows[model][0].pk)).status_code in (302, 404)


def test_a_dealer_signs_in_and_sees_only_their_own_tables(client, heats):
    dealer = official(heats, Role.DEALER, "H2")
    client.post(reverse("admin:login"), {"username": dealer.username, "password": PASSWORD})
    listing = client.get(reverse("admin:tournament_table_changelist"))
    assert [each.name for each in listing.context["cl"].result_list] == ["H2"]
    assert client.get(page(Hand, "changelist")).status_code == 403


def test_a_referee_or_a_stranger_is_kept_out(client, referee):
    for user in (referee, stranger()):
        client.force_login(user)
        assert client.get(reverse("admin:index")).url.startswith(reverse("admin:login"))


def test_publishing_from_the_admin_follows_the_same_rules(admin_client, finished):
    unfinished = set_up("unfinished")
    seat(unfinished, "heats")
    enter(unfinished, "H1", 1, 0, 1, 2, 3)
    chosen = {"action": "publish", "_selected_action": [finished.pk, unfinished.pk]}
    response = admin_client.post(reverse("admin:tournament_event_changelist"), chosen, follow=True)
    assert "once the final is over" in response.text
    assert (finished.publications.count(), unfinished.publications.count()) == (1, 0)
    assert finished.audit_entries.latest("revision").actor == "admin"
