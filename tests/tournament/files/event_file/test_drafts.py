"""Outside a transaction, an import on SQLite is made in a draft. It must come to the same."""

import io
import json
from base64 import b64encode

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from scoring.models import Hand, Sheet
from scoring.refusals import ForbiddenError, InvalidError
from tests.builders import (
    ADMIN,
    document,
    enter,
    exported,
    imported,
    report,
    seats,
    set_up,
    standings,
)
from tests.crests import picture
from tests.event_files import REFUSALS, WON, heat
from tests.page_text import submit
from tournament.access import Actor
from tournament.files.event_file.importing import import_event, preparing_import
from tournament.files.event_file.reading import read_event_file
from tournament.models import Event, Role
from tournament.standings.history import describer

pytestmark = pytest.mark.django_db(transaction=True)


def file_of(source):
    return read_event_file(io.BytesIO(json.dumps(source).encode()))


def refusal_of(source):
    with pytest.raises(InvalidError) as refused:
        imported(source)
    return str(refused.value)


def history_of(event):
    return [describer()(entry) for entry in event.audit_entries.order_by("revision")]


@pytest.mark.thorough
def test_a_draft_refuses_what_the_database_would_in_the_same_words():
    imported(document(slug="taken"))
    bad_twice = document(heat({"cards_left": [1, 1, 1, 1]}), slug="taken")
    for source in [bad_twice, *(source for source, _message in REFUSALS)]:
        with transaction.atomic():
            expected = refusal_of(source)
        assert refusal_of(source) == expected
    assert (Event.objects.count(), Sheet.objects.count()) == (1, 0)


def test_the_first_event_of_an_installation_may_have_a_crest():
    event = imported(document(format=2, face={"crest": b64encode(picture()).decode()}))
    assert event.crest.png


def test_a_drafted_event_has_the_same_results_and_history(finished):
    source = exported(finished) | {"penalties": [{"team": "Y09", "reason": "A hint"}] * 2}
    substitute = {"seat": 1, "from_hand": 2, "player": "何五", "team": None}
    source["stages"][-1]["tables"][0]["substitutions"] = [substitute]
    with transaction.atomic():
        direct = imported(source | {"slug": "direct"})
    drafted = imported(source | {"slug": "drafted"})
    assert exported(drafted) == exported(direct) | {"slug": "drafted"}
    assert report(drafted) == report(direct) | {"slug": "drafted"}
    assert history_of(drafted) == history_of(direct)
    assert drafted.revision == len(history_of(drafted))
    assert not any(stage.marked for stage in standings(drafted).stages)


def test_others_write_while_an_import_is_prepared_and_see_none_of_it(heats):
    with preparing_import(file=file_of(document(heat(WON))), by=ADMIN) as store:
        enter(heats, "H1", 1, 0, 5, 6, 7)
        assert imported(document(heat(WON, WON), slug="second")).slug == "second"
        assert not Event.objects.filter(slug="file").exists()
        event = store()
    enter(heats, "H1", 2, 0, 5, 6, 7)
    enter(event, "H1", 2, 0, 1, 2, 3)
    assert report(event)["stages"][0]["tables"][0]["totals"] == [0, 2, 4, 6]
    assert Hand.objects.count() == 6


def test_a_slug_that_is_taken_meanwhile_is_refused():
    with preparing_import(file=file_of(document(heat(WON))), by=ADMIN) as store:
        set_up("file")
        with pytest.raises(InvalidError, match="slug: The slug “file” is taken"):
            store()
    assert not Hand.objects.exists()


def test_only_a_creator_imports_and_is_then_the_organiser(organiser):
    file = file_of(document(heat(WON)))
    with pytest.raises(ForbiddenError):
        import_event(file=file, by=Actor.of(User.objects.create_user("pupil")))
    event = import_event(file=file, by=Actor.of(organiser))
    assert list(event.officials.values_list("user", "role")) == [(organiser.pk, Role.ORGANISER)]
    assert {entry.actor for entry in event.audit_entries.all()} == {organiser.username}


def test_the_page_prepares_an_upload_before_it_takes_the_lock(organiser, client):
    client.force_login(organiser)
    page = client.get("/events/import/")
    with CaptureQueriesContext(connection) as queries:
        submit(page, file=io.BytesIO(json.dumps(document(heat(WON))).encode()))
    assert Hand.objects.count() == 1
    is_direct = any('INSERT INTO "scoring_hand"' in each["sql"] for each in queries)
    assert is_direct == (connection.vendor == "postgresql")


def test_ids_follow_on_after_an_import():
    first, second = imported(document(slug="one")), imported(document(slug="two"))
    assert [second.pk, set_up().pk] == [first.pk + 1, first.pk + 2]


def queries_to_import(source):
    with CaptureQueriesContext(connection) as queries:
        imported(source)
    return len(queries)


def test_the_database_is_asked_no_more_for_more_penalties_or_in_sqlite_more_tables():
    def penalties(count):
        return document(slug=f"p{count}", penalties=[{"team": "Y09"}] * count)

    with transaction.atomic():
        assert queries_to_import(penalties(1)) == queries_to_import(penalties(50))
    if connection.vendor == "sqlite":
        played = document(heat(WON) | {"tables": [{"seats": seats(), "hands": [WON]}] * 4})
        empty = document(heat() | {"tables": [{"seats": seats()}] * 4}, slug="empty")
        assert queries_to_import(played) == queries_to_import(empty)
