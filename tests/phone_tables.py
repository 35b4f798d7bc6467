"""A table whose players make their moves through the API."""

from random import Random

from rest_framework.test import APIClient

from games.cards import PACK
from games.deals import shuffle_and_deal
from tests.builders import ADMIN, standings
from tournament.changes.links import issue_link

BY_SUIT = [list(PACK[suit::4]) for suit in range(4)]
"""Seat 1 has every diamond, and so leads hand 1. Seat 4 has every spade."""


def seeded_deal(game, seed):
    return shuffle_and_deal(game.pack, len(game.seats), Random(seed))


def bearing(token):
    return APIClient(headers={"Authorization": f"Bearer {token}"} if token else {})


class PhoneTable:
    """`phones` has each seat's, and under None a spectator's."""

    def __init__(self, event, name, staff):
        self.event, self.name, self.staff = event, name, staff
        self.path = f"/api/v1/events/{event.slug}/tables/{name}/play/"
        self.phones = {None: bearing(None)}
        for seat in standings(event).tables[name].seats:
            self.sit(seat.number, event.players.get(pk=seat.player))

    def sit(self, seat, player):
        self.phones[seat] = bearing(issue_link(player=player, by=ADMIN))

    def send(self, who, method, path="", body=None, status=200):
        client = who if isinstance(who, APIClient) else self.phones[who]
        reply = getattr(client, method)(self.path + path, body)
        assert reply.status_code == status, reply.content
        return reply.json()

    def view(self, seat=None):
        return self.send(seat, "get")

    def deal(self, deal=None, status=201, **more):
        return self.send(self.staff, "post", "", more | ({"deal": deal} if deal else {}), status)

    def move(self, seat, number, *cards, hand=1, status=201, **more):
        return self.send(seat, "put", f"{hand}/moves/{number}/", {"cards": cards, **more}, status)

    def take_hint(self, view):
        seat, hand = view["turn"], view["hand"]
        cards = self.send(seat, "get", "hint/")["cards"]
        if view["status"] == "calling":
            return self.send(seat, "put", f"{hand}/call/", {"card": cards[0]}, 201)
        return self.move(seat, len(view["moves"]) + 1, *cards, hand=hand)

    def play_out(self):
        view = self.view()
        while view["turn"]:
            view = self.take_hint(view)
        return view
