"""Opening a practice table, within the bounds on their number."""

import secrets

import msgspec
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext as _

from games.protocol import AnyGame
from scoring.phone_play import own_rules
from scoring.refusals import TooManyError
from tournament.changes.practice.playing import deal_next, leave
from tournament.models import PracticeTable
from tournament.models.links import digest_of
from tournament.models.practice import CODE_LENGTH
from tournament.models.slips import CODE_LETTERS
from tournament.standings.practice import Practice, Sitter

_TRIES = 3


def open_table(
    *, game: AnyGame, rules: msgspec.Struct, with_friends: bool, token: str, address: str
) -> str:
    """Its code. A token hosts one table, so this one takes the place of any before it.

    Asked twice, it opens one: the same request gets the same table until its host has played.
    """
    sitter = Sitter(digest_of(token), game.seats[0])
    row = PracticeTable(
        host=sitter.digest,
        network=salted_hmac("practice network", address, algorithm="sha256").hexdigest(),
        game_name=game.name,
        rules=own_rules(game, rules),
        sitters=msgspec.to_builtins([sitter]),
        totals=[0] * len(game.seats),
    )
    table = Practice(row)
    if not with_friends:
        deal_next(table)
    PracticeTable.objects.forget_old()
    for _try in range(_TRIES):
        try:
            return _store(table, token)
        except IntegrityError:
            # Another process took the place, or had this very request. Or the code is in use.
            continue
    raise _all_in_use()


def _store(table: Practice, token: str) -> str:
    row, tables = table.row, PracticeTable.objects.all()
    former = tables.filter(host=row.host).first()
    if former and _is_unplayed_twin(former, row):
        return former.code
    is_shared = former and len(former.sitters) > 1
    staying = tables if is_shared else tables.exclude(host=row.host)
    networks = dict(staying.values_list("place", "network"))
    free = [place for place in range(settings.PRACTICE_TABLES) if place not in networks]
    if not free:
        raise _all_in_use()
    if 2 * list(networks.values()).count(row.network) >= settings.PRACTICE_TABLES:
        raise TooManyError(
            _("This network has all the practice tables that it may. Join a friend's, or wait.")
        )
    row.place, row.code = secrets.choice(free), get_random_string(CODE_LENGTH, CODE_LETTERS)
    for other in tables.seating(digest_of(token)):
        leave(code=other.code, token=token)
    with transaction.atomic():
        if former and is_shared:
            tables.filter(pk=former.pk).update(host=None)
        elif former:
            former.delete()
        row.save(force_insert=True)
    return row.code


def _is_unplayed_twin(former: PracticeTable, new: PracticeTable) -> bool:
    is_alike = all(
        getattr(former, key) == getattr(new, key) for key in ("game_name", "rules", "hand")
    )
    host = new.sitters[0]["seat"]
    return is_alike and not any(seat == host for _number, seat, *_rest in former.moves)


def _all_in_use() -> TooManyError:
    return TooManyError(_("Every practice table is in use. Try again in a few minutes."))
