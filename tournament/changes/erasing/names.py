"""What stands in place of names, and of typed text, once they are erased."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count

from django.db.models import Model
from django.utils.translation import gettext as _

from scoring.models import Recording
from tournament.changes.erasing.rows import Edit, Row, Rows
from tournament.models import Action, AuditEntry, Event, Phone, Player, Publication, Slip, Stage
from tournament.models.face import PROSE
from tournament.models.names import with_tag
from tournament.models.stand_ins import made_up_name, numbered_name

TYPED = ("reason", "withdrawn_because", "closed_early", "override", "words", "answer")
"""The columns, and the keys of an audit entry, that hold what was typed. It may name anybody."""
STAFF = ("actor", "entered_by", "called_by", "published_by", "user", "phone", "slip")
"""Those that hold a name of one of the staff."""

_COMMAND = re.compile(r"daidee \w+")


def without_names(rows: Rows, keep: Collection[int] | None) -> Iterator[Edit]:
    """`keep` has the ids of the players whose names stay. With None, not even the staff's do."""
    eraser = _Eraser(rows, keep)
    for model, its_rows in rows.items():
        for row in its_rows:
            erased = eraser.erased(model, row)
            if changes := {key: new for key, new in erased.items() if new != row.get(key, new)}:
                yield Edit(model, row["id"], changes)


class _Eraser:
    def __init__(self, rows: Rows, keep: Collection[int] | None) -> None:
        self._gone = _("(erased)")
        self._takes_staff = keep is None
        self._blanked = (*TYPED, *STAFF) if self._takes_staff else TYPED
        self._slip_numbers = count(1)
        self._kept = kept = set(keep or ())
        self._new_names = {
            # A backup from Daidee 0.1.0 has no numbers. Restoring it gives them in this order.
            player["id"]: numbered_name(player.get("number", number))
            for number, player in enumerate(rows[Player], 1)
            if player["id"] not in kept and (player.get("tag") or not made_up_name(player["name"]))
        }
        self._bearers = bearers_of_names(rows)

    def erased(self, model: type[Model], row: Row) -> Row:
        """The columns that may change, as they are to be."""
        new = self._blank(row)
        if model is Player and row["id"] not in self._kept:
            new["link_digest"] = None
            if row["id"] in self._new_names:
                new |= {"name": self._new_names[row["id"]], "tag": ""}
        elif model is Event:
            new |= dict.fromkeys([*PROSE, "notice"], "")
        elif model is AuditEntry:
            new["details"] = self._details(row["action"], row["details"])
        elif model is Publication:
            new |= {"note": "", "snapshot": self._snapshot(row["snapshot"])}
        elif model is Recording and row["record"]:
            new["record"] = {key: value for key, value in row["record"].items() if key != "id"}
        elif model is Phone and self._takes_staff:
            new["name"] = self._gone
        elif model is Slip and self._takes_staff:
            new["label"] = _("Referee %(number)s") % {"number": next(self._slip_numbers)}
        # A venue may be somebody's home. It outlasts one player's name, since play may go on.
        if model in (Event, Stage) and self._takes_staff:
            new |= dict.fromkeys(["host", "place"], "")
        return new

    def _blank(self, values: Row) -> Row:
        # Not emptied: that a table has a reason is what closes it, and a correction must have one.
        return {
            key: self._gone
            for key in self._blanked
            if values.get(key) and not (key in STAFF and _COMMAND.fullmatch(values[key]))
        }

    def _details(self, action: str, details: Row) -> Row:
        new = details | self._blank(details)
        if "players" in details:
            new["players"] = list(map(self._in_history, details["players"]))
        if "player" in details:
            new["player"] = self._in_history(details["player"])
        if action == Action.PLAYER_CHANGED:
            new["old"] = self._in_history(details["old"])
        if action == Action.PHONE_RENAMED and self._takes_staff:
            new["old"] = self._gone
        return new

    def _in_history(self, name: str) -> str:
        """The history keeps names as text, so it cannot tell namesakes apart."""
        bearers = self._bearers[name]
        if made_up_name(name) or (bearers and bearers.isdisjoint(self._new_names)):
            return name
        return self._new_names[min(bearers)] if len(bearers) == 1 else self._gone

    def _snapshot(self, snapshot: Row) -> Row:
        """Changed as the live rows are, so that an official publication stays official."""
        stages = [
            stage
            | self._blank(stage)
            | {"tables": [table | self._blank(table) for table in stage["tables"]]}
            for stage in snapshot["stages"]
        ]
        entrants = {
            key: [
                row | {"penalties": [self._gone] * len(row["penalties"])} for row in snapshot[key]
            ]
            for key in snapshot.keys() & {"teams", "players"}
        }
        return snapshot | entrants | {"stages": stages}


def bearers_of_names(rows: Rows) -> defaultdict[str, set[int]]:
    """For each name, the players on the roster who have it or once had it."""
    bearers = defaultdict(set)
    for player in rows[Player]:
        bearers[with_tag(player["name"], player.get("tag", ""))].add(player["id"])
    for entry in reversed(rows[AuditEntry]):
        if entry["action"] == Action.PLAYER_CHANGED:
            bearers[entry["details"]["old"]] |= bearers[entry["details"]["player"]]
    return bearers
