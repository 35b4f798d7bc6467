from tests.builders import ADMIN, exported, fresh, imported, standings
from tests.page_text import submit, text_of
from tournament.changes.check_in import check_in
from tournament.changes.players import add_players
from tournament.standings.reading import read_names

DOOR = "/e/cup/control/check-in/"


def test_check_in_decides_the_heats_the_stand_ins_and_the_forfeits(client, event, organiser):
    y09 = event.teams.get(name="Y09")
    add_players(event=event, players=[("Reserve", y09), ("Away", None), ("Here", None)], by=ADMIN)
    ids = dict(event.players.values_list("name", "pk"))
    client.force_login(organiser)
    for team in ("Y08+", "Y09"):
        client.post(DOOR, {"team": event.teams.get(name=team).pk})
    client.post(DOOR, {"absent": ids["Y09 2"]})
    for name in ("Y10 1", "Y10 3", "Y10 4", "Here"):
        client.post(DOOR, {"arrived": ids[name]})
    door = text_of(client.get(DOOR))
    assert "Y10 3 / 4 1 seat would go to a stand-in" in door
    assert "P&T 0 / 4 Nobody yet: it would forfeit" in door

    proposal = client.get("/e/cup/control/stages/heats/")
    assert "With no seat here, and so forfeiting: P&T." in text_of(proposal)
    assert "Heats: seated." in text_of(submit(submit(proposal)))
    names, result = read_names(event), standings(event)
    seated = {names[each.player] for each in result.stages[0].seats()}
    assert {"Reserve", "Here", "Y10 4"} <= seated
    assert not {"Y09 2", "Y10 2", "Away", "P&T 1"} & seated
    assert [team.team.name for team in result.teams if team.forfeited] == ["P&T"]


def test_checking_in_twice_changes_nothing_and_an_event_file_keeps_it(api, event, organiser):
    first = event.players.first()
    check_in(event=event, players=[first.pk], by=ADMIN)
    revision, post = fresh(event).revision, api(organiser).post
    assert post("/api/v1/events/cup/check-in/", {"players": [first.pk]}).status_code == 204
    assert post("/api/v1/events/cup/check-in/", {"players": [10**30]}).status_code == 400
    assert fresh(event).revision == revision
    copy = imported(exported(event) | {"slug": "copy"})
    assert [each.name for each in copy.players.filter(checked_in=True)] == [first.name]
