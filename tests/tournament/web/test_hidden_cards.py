"""While a hand is in play, nothing that a player or a spectator can get depends on hidden cards.

Rather than search the replies for cards, this shuffles what the asker may not know, and asks every
route again. Any leak, of a card or of a partner and in any spelling, would change a reply.
"""

import logging
import re
from collections import Counter
from random import Random

import pytest
from django.core.cache import cache
from django.db.models import QuerySet
from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from games.catalogue import TABLE_GAMES
from scoring.models import PhoneDeal
from scoring.phone_play import read_play
from tests.builders import ADMIN, link, official, seat, set_up_club, standings, token_for
from tests.phone_tables import PhoneTable, bearing, seeded_deal
from tests.routes import routes
from tournament.caching.responses import response_cache
from tournament.changes.self_service import change_self_service
from tournament.models import Role
from tournament.standings import live_tables

pytestmark = pytest.mark.django_db

NEW_EACH_TIME = re.compile(rb"[A-Za-z0-9]{64}|[0-9a-f-]{36}|nonce=\S+")
CARD = re.compile(r"\b(?:[2-9JQKA]|10)[DCHS♦♣♥♠]|SMALL|BIG")


def play_at_random(at, rng, moves):
    """A player's every wrong guess is refused in words that name no card of anybody else's."""
    view = at.view()
    while len(view["moves"]) < moves and min(view["cards_left"]) > 5:
        if view["status"] == "playing" and view["to_beat"]:
            number, own = len(view["moves"]) + 1, at.view(view["turn"])["cards"]
            guess = rng.choice([card for card in at.event.game.pack if card not in own])
            refusal = at.move(view["turn"], number, guess, status=400)
            assert not CARD.search(refusal["detail"])
            if rng.random() < 0.3:
                view = at.move(view["turn"], number)
                continue
        view = at.take_hint(view)


def shuffle_the_hidden(game, asker, rng):
    """Redeal the other seats' unplayed cards, among deals in which the same moves were made."""
    dealt = PhoneDeal.objects.get()
    hand = read_play(dealt, game).hand
    held = {each: list(hand.view(each).cards) for each in game.seats if each != asker}
    played = {each: Counter(dealt.cards[each - 1]) - Counter(held[each]) for each in held}
    pile = [card for cards in held.values() for card in cards]
    rng.shuffle(pile)
    for each, cards in held.items():
        dealt.cards[each - 1] = [*played[each].elements(), *(pile.pop() for _card in cards)]
    QuerySet(PhoneDeal).update(cards=dealt.cards)
    for memo in (live_tables._scenes, live_tables._plays, cache, response_cache):
        memo.clear()


def everything(client, event, player):
    values = {"slug": event.slug, "table": "R1-1", "number": 1, "kind": "round-1", "id": player}
    replies = {}
    for name, arguments, _view in routes():
        if "slug" in arguments and set(arguments) <= values.keys():
            try:
                reply = client.get(reverse(name, kwargs={key: values[key] for key in arguments}))
            except NoReverseMatch:
                continue
            # A workbook is a zip file with the time in it. The CSV has the same cells.
            if "xlsx" not in name:
                replies[name] = reply.status_code, NEW_EACH_TIME.sub(b"", reply.getvalue())
    return replies


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)
def test_no_reply_page_or_log_depends_on_a_hidden_card(game, seed, caplog, monkeypatch):
    rng, now = Random(seed), timezone.now()
    event = set_up_club(len(game.seats), game=game, count=1)
    change_self_service(event=event, players_keep_score=True, by=ADMIN)
    seat(event, "round-1")
    at = PhoneTable(event, "R1-1", bearing(token_for(official(event, Role.ORGANISER))))
    with caplog.at_level(logging.DEBUG):
        at.deal(seeded_deal(game, seed), **{lot.key: rng.choice(lot.values) for lot in game.lots()})
        play_at_random(at, rng, moves=rng.randrange(1, 25))
    assert not CARD.search(caplog.text)
    assert not CARD.search(repr(list(event.audit_entries.values_list("details"))))

    monkeypatch.setattr(timezone, "now", lambda: now)
    asker = rng.choice(game.seats) if seed else None
    player = standings(event).tables["R1-1"].seats[(asker or 1) - 1].player
    client = link(event.players.get(pk=player)) if asker else bearing(None)
    other = next(each for each in game.seats if each != asker)
    before, others_cards = everything(client, event, player), at.view(other)["cards"]
    assert before["api:play"][0] == 200
    shuffle_the_hidden(game, asker, rng)
    assert at.view(other)["cards"] != others_cards
    after = everything(client, event, player)
    assert [name for name in before if before[name] != after[name]] == []
