import pytest

from tournament.models import Player
from tournament.models.prepared import PreparedQuery


def test_it_is_built_once_and_finds_the_row_for_any_values(event):
    built = []

    @PreparedQuery
    def named(slug, name):
        built.append(name)
        return Player.objects.filter(event__slug=slug).filter(name=name)

    for player in event.players.all():
        assert named("cup", player.name) == player
    assert named("cup", "' OR ''='") is None
    assert len(built) == 1


def test_a_parameter_that_is_not_one_of_its_values_is_refused(db):
    named = PreparedQuery(lambda name: Player.objects.filter(name=name, number=1))
    with pytest.raises(ValueError, match="parameters"):
        named("Ada")
