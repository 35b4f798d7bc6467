"""What `pages/card_table.html` needs, for a table of an event."""

from django.urls import reverse

from tournament.models import Table


def card_table_context(table: Table, replay_route: str = "hall:replay") -> dict[str, object]:
    event = table.stage.event
    first_replay = reverse(replay_route, args=[event.slug, table.name, 1])
    return {
        "event": event,
        "table": table,
        "play_url": reverse("api:play", args=[event.slug, table.name]),
        "replays_url": first_replay.removesuffix("1/"),
    }
