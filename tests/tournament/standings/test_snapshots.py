import msgspec
from msgspec.structs import astuple, replace

from tests.builders import ADMIN, correct, standings
from tournament.changes.events import change_rules
from tournament.changes.publishing import publish_standings
from tournament.standings.reading import is_published, read_publication
from tournament.standings.values import Standings


def test_a_new_derived_field_leaves_a_publication_official(finished):
    class Grown(Standings, frozen=True):
        closest_margin: int = 0

    publication = publish_standings(event=finished, by=ADMIN)
    assert is_published(Grown(*astuple(standings(finished)), 3), publication)


def test_a_rule_that_changes_no_figure_leaves_it_official_and_a_correction_does_not(finished):
    publication = publish_standings(event=finished, by=ADMIN)
    change_rules(event=finished, rules={"seconds_per_move": 45}, reason="Slow", by=ADMIN)
    assert is_published(standings(finished), publication)
    correct(finished, "F1", 1, 0, 1, 2, 4)
    assert not is_published(standings(finished), publication)


def test_a_snapshot_holds_no_field_that_is_not_declared(finished):
    stored = publish_standings(event=finished, by=ADMIN).snapshot
    assert stored["version"] >= 1
    assert "marked" in msgspec.to_builtins(standings(finished))["stages"][0]
    assert "marked" not in stored["stages"][0]


def test_a_changed_reward_is_no_longer_what_was_announced(finished):
    publication = publish_standings(event=finished, by=ADMIN)
    shown = read_publication(publication)
    changed = replace(shown, teams=(replace(shown.teams[0], reward=9), *shown.teams[1:]))
    assert is_published(shown, publication)
    assert not is_published(changed, publication)
