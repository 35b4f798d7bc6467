"""A player's link, their own page, and tables where players keep the score."""

import logging
import re

import pytest
from django.apps import apps
from django.core.cache import cache
from rest_framework.test import APIClient

from games.jiaxing_atom.table import ATOM
from tests import builders
from tests.builders import ADMIN, enter, fresh, link, player, seat, set_up_club, standings
from tests.page_forms import Page
from tournament.caching.responses import response_cache
from tournament.changes.attendance import sit_out
from tournament.changes.erasing.database import delete_event, erase_names
from tournament.changes.events import change_event, change_privacy, copy_event
from tournament.changes.links import issue_link
from tournament.changes.publishing import publish_standings
from tournament.changes.self_service import change_self_service
from tournament.config.logs import DiscreetFormatter
from tournament.models import Role
from tournament.standings.history import describe
from tournament.standings.reading import is_published
from tournament.web.pages.signing_in.identity import PHONE_KEY

API, OWN = "/api/v1/events/club/", "/e/club/me/"
HAND = f"{API}tables/R1-1/hands/1/"
FIRST, MENDED = {"cards_left": [0, 1, 2, 11]}, {"cards_left": [0, 1, 2, 4]}
NAMES = ["Ada", "Bea", "Cyd", "Dov", "Eli", "Fay", "Gus", "Hal"]


@pytest.fixture
def club(db):
    """Private, with names hidden, and with the players keeping the score."""
    event = set_up_club(8, count=2, hands=2, public=False)
    for each, name in zip(event.players.all(), NAMES, strict=True):
        event.players.filter(pk=each.pk).update(name=name)
    change_privacy(event=event, name_display="hidden", by=ADMIN)
    seat(event, "round-1", NAMES[:4], NAMES[4:])
    return change_self_service(event=event, players_keep_score=True, by=ADMIN)


@pytest.fixture
def phones(club):
    return [link(player(club, name)) for name in ("Ada", "Bea", "Eli")]


@pytest.fixture
def head(club):
    client = APIClient()
    client.force_login(builders.official(club, Role.ORGANISER))
    return client


def bearer(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"})


def everything_stored():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


def unconfirmed(event):
    return standings(event).tables["R1-1"].unconfirmed


def test_a_link_signs_a_phone_in_until_another_is_made_or_it_is_revoked(club, head, client):
    route = f"{API}players/{player(club, 'Ada').pk}/link/"
    first = head.post(route).json()
    assert client.get(first["url"], follow=True).redirect_chain == [(OWN, 302)]
    assert bearer(first["token"]).get(f"{API}me/").json()["player"] == "Ada"
    assert first["token"] not in everything_stored() + str(builders.exported(fresh(club)))
    record = logging.makeLogRecord({"name": "django", "msg": f"Error: {first['url']}"})
    assert first["token"] not in DiscreetFormatter().format(record)

    second = head.post(route).json()
    assert client.get(OWN).status_code == client.get(first["url"]).status_code == 404
    assert bearer(first["token"]).get(f"{API}me/").status_code == 401
    assert client.get(second["url"], follow=True).status_code == 200
    head.delete(route)
    assert client.get(OWN).status_code == 404


def test_a_link_is_for_its_own_event_and_a_phone_holds_several_and_a_slip(club, client):
    other = set_up_club(4, "other", count=1)
    seat(other, "round-1")
    change_self_service(event=other, players_keep_score=True, by=ADMIN)
    token = issue_link(player=player(club, "Ada"), by=ADMIN)
    assert client.get(f"/e/other/link/{token}/").status_code == 404
    assert bearer(token).put(HAND.replace("club", "other"), FIRST).status_code == 403

    phone = link(player(other, "P1"), link(player(club, "Ada")))
    session = phone.session
    session[PHONE_KEY] = builders.phone(club, "R1-2").pk
    session.save()
    assert "Ada" in phone.get(OWN).text
    assert "P1" in phone.get("/e/other/me/").text
    assert phone.put(HAND, FIRST).json()["entered_by"] == "Player 1"
    assert phone.put(HAND.replace("R1-1", "R1-2"), FIRST).json()["entered_by"] == "Holder (Slip)"
    assert [each.unconfirmed for each in standings(club).tables.values()] == [(1,), ()]


def test_a_phone_with_a_link_must_pass_the_csrf_check(club):
    phone = link(player(club, "Ada"), APIClient(enforce_csrf_checks=True))
    assert phone.put(HAND, FIRST).status_code == 403
    headers = {"X-CSRFToken": phone.cookies["csrftoken"].value}
    assert phone.put(HAND, FIRST, headers=headers).status_code == 201


def test_nothing_that_a_player_is_shown_names_another_or_may_be_cached(club, phones):
    ada, bea, _eli = phones
    bea.put(HAND, FIRST)
    builders.substitute(club, None, at="R1-1", number=4, from_hand=2, name="Zed")
    enter(club, "R1-1", 2, 0, 1, 2, 3)
    enter(club, "R1-1", 2, 0, 1, 2, 5, replaces=1, reason="Cyd miscounted")
    pages = [OWN, f"{OWN}R1-1/hands/1/", f"{OWN}R1-1/query/", f"{API}me/", f"{API}tables/R1-1/"]
    replies = [*map(ada.get, pages), ada.put(HAND, MENDED), ada.get(f"{API}tables/R1-1/hands/2/")]
    assert [each.status_code for each in replies] == [200] * 5 + [409, 200]
    for reply in replies:
        assert not [name for name in [*NAMES[1:], "Zed"] if re.search(rf"\b{name}\b", reply.text)]
        assert "no-store" in reply["Cache-Control"]
    assert "Ada" in replies[0].text
    assert "11 left" in replies[0].text
    mend = MENDED | {"replaces": 1, "reason": "Misread"}
    assert ada.put(f"{HAND}?preview=true", mend).status_code == 403
    assert ada.get("/e/club/").status_code == ada.get("/e/club/search/").status_code == 404
    assert ada.get("/e/club/colours.css").status_code == 200


def test_in_a_public_event_nothing_of_a_players_is_kept_for_others_or_logged(
    club, client, caplog, monkeypatch
):
    monkeypatch.setattr(logging.getLogger("django.request"), "handlers", [caplog.handler])
    change_event(event=club, public=True, by=ADMIN)
    token, phone = issue_link(player=player(club, "Ada"), by=ADMIN), APIClient()
    enter(club, "R1-1", 1, 0, 1, 2, 3)
    own = [f"/e/club/link/{token}/", OWN, f"{OWN}R1-1/query/", f"{API}me/", f"{API}tables/R1-1/"]
    with caplog.at_level(logging.DEBUG, "django.request"):
        for address in own:
            assert {"no-store", "private"} <= set(phone.get(address)["Cache-Control"].split(", "))
        # Django logs the address of a request that it refuses.
        assert client.post(own[0]).status_code == 405
        assert client.get(f"{own[0]}mistyped").status_code == 404
    logged = "".join(map(DiscreetFormatter().format, caplog.records))
    assert "/link/" in logged
    assert token not in logged
    assert [client.get(address).status_code for address in own[1:]] == [404, 404, 401, 401]

    for shared in ("/e/club/", "/e/club/referee/R1-1/pad/", f"{API}board/"):
        first = phone.get(shared)
        cache.clear()
        response_cache.clear()
        assert first.content == client.get(shared).content
        assert not first.cookies


def test_a_poll_costs_one_query_and_follows_only_what_the_page_shows(
    club, phones, django_assert_num_queries
):
    ada, bea, eli = phones
    seen = {"If-None-Match": ada.get(OWN)["ETag"]}
    eli.put(HAND.replace("R1-1", "R1-2"), FIRST)
    bea.get(OWN)
    with django_assert_num_queries(1):
        assert ada.get(OWN, headers=seen).status_code == 304
    bea.put(HAND, FIRST)
    assert ada.get(OWN, headers=seen).status_code == 200


def test_the_next_seat_moves_on_and_a_rank_appears(club, phones):
    seat(club, "round-2", NAMES[7:3:-1], NAMES[3::-1])
    before = phones[0].get(f"{API}me/").json()
    assert (before["next_table"], before["next_seat"], before["rank"]) == ("R1-1", 1, None)
    builders.play_table(club, "R1-1")
    after = phones[0].get(f"{API}me/").json()
    assert (after["next_table"], after["next_seat"], after["rank"]) == ("R2-2", 4, 1)


def test_a_held_back_final_is_held_back_from_its_own_players(finished):
    phone = link(finished.players.get(pk=standings(finished).tables["F1"].seats[0].player))
    assert "Champion" in phone.get("/e/cup/me/").text
    change_privacy(event=finished, final_held_back=True, by=ADMIN)
    page = phone.get("/e/cup/me/").text
    final = page[page.index('id="F1"') :].partition("</section>")[0]
    assert "Champion" not in page
    assert "Held back" in final
    assert 'class="points' not in final
    assert phone.get("/api/v1/events/cup/tables/F1/").status_code in (403, 404)
    own = phone.get("/api/v1/events/cup/me/").json()
    assert (own["place"], own["sittings"][-1]["table"]["hands"]) == (None, [])


def test_a_hand_counts_at_once_and_is_marked_until_another_confirms_that_version(club, phones):
    ada, bea, eli = phones
    assert ada.put(HAND, FIRST).status_code == 201
    assert (builders.totals(club, "R1-1"), unconfirmed(club)) == ([0, 1, 2, 22], (1,))
    assert ada.post(f"{HAND}confirm/", {"version": 1}).status_code == 403
    assert eli.post(f"{HAND}confirm/", {"version": 1}).status_code == 403
    assert bea.put(HAND, MENDED | {"replaces": 1, "reason": "Four"}).status_code == 200
    assert ada.post(f"{HAND}confirm/", {"version": 1}).status_code == 409
    assert bea.get(f"{API}tables/R1-1/").json()["to_confirm"] == []
    assert unconfirmed(club) == (1,)
    for _twice in range(2):
        assert ada.post(f"{HAND}confirm/", {"version": 2}).status_code == 200
    assert unconfirmed(club) == ()
    assert describe(club.audit_entries.latest("revision")) == "R1-1: Ada confirmed hand 1."
    assert bea.put(HAND, MENDED | {"replaces": 1, "reason": "Four"}).status_code == 200
    assert bea.put(HAND, FIRST | {"replaces": 2, "reason": "Again"}).status_code == 403
    assert builders.totals(club, "R1-1") == [0, 1, 2, 4]


def test_a_player_replays_a_void_but_cannot_mend_what_staff_entered(club, phones):
    enter(club, "R1-1", 1, 0, 1, 2, 3)
    assert phones[0].put(HAND, FIRST | {"replaces": 1, "reason": "No"}).status_code == 403
    builders.void_latest(club, "R1-1")
    assert phones[0].put(HAND, FIRST | {"replaces": 2, "reason": "Again"}).status_code == 200
    assert unconfirmed(club) == (1,)
    builders.correct(club, "R1-1", 1, 0, 5, 5, 5, replaces=3)
    assert unconfirmed(club) == ()


def test_scoring_ends_with_the_seat_or_the_setting_and_the_marks_stay(club, phones):
    ada, bea, _eli = phones
    ada.put(HAND, FIRST)
    builders.substitute(club, None, at="R1-1", from_hand=2)
    assert ada.put(HAND.replace("s/1", "s/2"), FIRST).status_code == 403
    change_self_service(event=club, players_keep_score=False, by=ADMIN)
    assert bea.put(HAND.replace("s/1", "s/2"), FIRST).status_code == 403
    assert unconfirmed(club) == (1,)


def test_the_board_marks_a_hand_of_atom_and_confirming_it_changes_no_publication(db, client):
    event = set_up_club(5, count=1, game=ATOM)
    seat(event, "round-1")
    change_self_service(event=event, players_keep_score=True, by=ADMIN)
    one, other = (link(player(event, name)) for name in ("P1", "P2"))
    assert one.put(HAND, {"winners": [1, 3]}).status_code == 201
    assert "not confirmed" in client.get("/e/club/stages/round-1/").text
    assert "It is right" in other.get(OWN).text
    publication = publish_standings(event=event, by=ADMIN)
    other.post(f"{HAND}confirm/", {"version": 1})
    assert "not confirmed" not in client.get("/e/club/stages/round-1/").text
    assert is_published(standings(event), publication)


def test_a_query_reaches_the_staff_who_are_warned_until_all_is_settled(club, phones, head):
    ada, bea, _eli = phones
    ada.put(HAND, FIRST)
    first, again = (bea.post(f"{HAND}queries/", {"words": "I had <b>two"}) for _ in range(2))
    assert first.json() == again.json()
    assert bea.post(HAND.replace("s/1", "s/2") + "queries/", {"words": "?"}).status_code == 400
    assert head.get(f"{API}tables/R1-1/").json()["queries"] == [first.json()]
    assert "Bea queries hand 1: I had &lt;b&gt;two" in head.get("/e/club/control/").text
    warned = ["/e/club/control/stages/round-2/", "/e/club/control/publish/"]
    assert all("unconfirmed or queried at R1-1" in head.get(each).text for each in warned)

    head.post(f"{API}tables/R1-1/queries/{first.json()['id']}/close/", {"answer": "We recounted"})
    head.post(f"{HAND}confirm/", {"version": 1})
    assert head.get(f"{API}doubts/").json() == {"unconfirmed": [], "queries": []}
    assert not any("unconfirmed or queried" in head.get(each).text for each in warned)
    assert "We recounted" in bea.get(OWN).text
    assert "We recounted" not in ada.get(OWN).text


def test_reseating_closes_a_query_of_the_old_sheet_and_tells_who_was_moved(club, phones, head):
    ada, bea, eli = phones
    ada.put(HAND, FIRST)
    bea.post(f"{HAND}queries/", {"words": "I had two"})
    eli.put(HAND.replace("R1-1", "R1-2"), FIRST)
    eli.post(HAND.replace("R1-1", "R1-2") + "queries/", {"words": "Stays"})
    seat(club, "round-1", [None, *NAMES[1:4]], NAMES[4:], replaces=1)
    assert [each["words"] for each in head.get(f"{API}doubts/").json()["queries"]] == ["Stays"]
    assert "that hand no longer counts" in bea.get(OWN).text
    assert "no seat at this table now" in ada.put(HAND, FIRST).json()["detail"]


def test_a_conflict_names_the_player_as_far_as_its_reader_may_see(club, phones, head):
    ada, bea, _eli = phones
    ada.put(HAND, FIRST)
    assert head.put(HAND, MENDED).json()["entered_by"] == "Ada"
    assert bea.put(HAND, MENDED).json()["entered_by"] == "Player 1"
    bea.get(f"{API}tables/R1-1/?unsent=1&refused=1")
    assert "The phone of Bea" in head.get("/e/club/control/").text
    change_privacy(event=club, name_display="full", by=ADMIN)
    assert bea.put(HAND, MENDED).json()["entered_by"] == "Ada"


def test_a_player_who_will_sit_a_round_out_is_told_so(club, phones):
    sit_out(player=player(club, "Ada"), stage=builders.stage(club, "round-2"), by=ADMIN)
    ada, bea, _eli = (phone.get(OWN).text for phone in phones)
    assert "You are sitting out: Round 2." in ada
    assert "sitting out" not in bea


def test_players_check_in_if_allowed_and_that_makes_no_absentee_of_those_seated(club):
    [late] = builders.add_players(event=club, players=[("Late", None)], by=ADMIN)
    phone = link(late)
    assert phone.post(f"{API}me/check-in/").status_code == 403
    change_self_service(event=club, self_check_in=True, by=ADMIN)
    assert phone.post(f"{API}me/check-in/").status_code == 204
    assert club.players.filter(checked_in=True).count() == 9


def test_cards_sent_twice_are_the_same_and_printed_again_end_the_old(club, head, client):
    def links_printed(values):
        cards = head.post(form.action, values, format="multipart").context["cards"]
        return [address for _player, address in cards]

    [form] = Page(head.get("/e/club/control/players/links/")).forms[-1:]
    first = links_printed(form.values)
    assert len(set(first)) == 8
    assert links_printed(form.values) == first
    assert first[0].split("/")[-2] not in everything_stored()
    [form] = Page(head.get(form.action)).forms[-1:]
    [again] = links_printed(form.values | {"whose": "ticked", "players": player(club, "Ada").pk})
    assert [client.get(each).status_code for each in (again, *first[:2])] == [302, 404, 302]


def test_erasing_a_player_ends_their_link_and_their_words_and_deleting_leaves_nothing(club, phones):
    ada, bea, _eli = phones
    ada.put(HAND, FIRST)
    query = ada.post(f"{HAND}queries/", {"words": "Ada here"}).json()
    assert query["player"] == "Ada"
    erase_names(event=club, players=[player(club, "Ada")], by=ADMIN)
    assert "Ada" not in everything_stored()
    assert (ada.get(OWN).status_code, bea.get(OWN).status_code) == (404, 200)
    delete_event(event=club, by=ADMIN)
    assert bea.get(OWN).status_code == 404


def test_the_settings_survive_a_copy_and_a_file(club):
    club = change_self_service(event=club, self_check_in=True, by=ADMIN)
    copy = copy_event(event=club, slug="copy", name="Copy", by=ADMIN)
    read_back = builders.imported(builders.exported(club) | {"slug": "again"})
    for each in map(fresh, (copy, read_back)):
        assert each.self_check_in
        assert each.players_keep_score


def test_a_player_cannot_unsettle_a_published_result(db):
    event = set_up_club(4, count=1, hands=1)
    seat(event, "round-1")
    change_self_service(event=event, players_keep_score=True, by=ADMIN)
    phone = link(player(event, "P1"))
    phone.put(HAND, FIRST)
    assert '/me/R1-1/hands/1/"' in phone.get(OWN).text
    publication = publish_standings(event=event, by=ADMIN)
    refused = phone.put(HAND, {"cards_left": [0, 1, 2, 12], "replaces": 1, "reason": "Twelve"})
    assert (refused.status_code, "Query it instead" in refused.text) == (403, True)
    assert '/me/R1-1/hands/1/"' not in phone.get(OWN).text
    assert phone.put(HAND, FIRST).status_code == 200
    assert is_published(standings(event), publication)


def test_a_finalist_is_told_where_to_confirm_hands_that_are_held_back(finished):
    phone = link(finished.players.get(pk=standings(finished).tables["F1"].seats[0].player))
    change_self_service(event=finished, players_keep_score=True, by=ADMIN)
    assert "confirm them" not in phone.get("/e/cup/me/").text
    change_privacy(event=finished, final_held_back=True, by=ADMIN)
    assert "confirm them" in phone.get("/e/cup/me/").text


def test_a_player_is_told_their_public_name_only_where_it_differs(club, phones):
    assert "Other players see you as Player 2." in phones[1].get(OWN).text
    change_privacy(event=club, name_display="full", by=ADMIN)
    assert "see you as" not in phones[1].get(OWN).text
