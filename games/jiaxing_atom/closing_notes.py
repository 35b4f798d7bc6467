"""The end of a hand in sentences: why it is over, which points move, and who has won."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from games.jiaxing_atom.pack import SEATS
from games.jiaxing_atom.rules import Rules
from games.jiaxing_atom.settlement import Outcome, Tally, is_settled
from games.jiaxing_atom.sides import other_side
from games.records.steps import Note
from games.translation import gettext as _
from games.translation import show_list


def closing_notes(
    tally: Tally, held: Mapping[int, int], outcome: Outcome, rules: Rules
) -> Iterator[Note]:
    if outcome.ended_by == "side_out":
        yield Note("ended", _("The hand is over: one side has played all its cards."))
    else:
        yield Note("ended", _("The hand is over: one side has enough points."))
    if is_settled(outcome.ended_by, rules):
        holders = (seat for seat in SEATS if seat not in tally.finish_order)
        yield from (_settlement(tally, seat, held[seat]) for seat in holders)
    else:
        yield Note("settlement", _("Each side keeps the points that it captured."))
    yield Note(
        "result",
        _(
            "The banker's side ends with %(banker)s points and needed %(banker_target)s. The other "
            "side ends with %(others)s and needed %(others_target)s. Winning seats: %(seats)s."
        )
        % {
            **asdict(outcome.side_points),
            "banker_target": tally.target(tally.banker_side),
            "others_target": tally.target(other_side(tally.banker_side)),
            "seats": show_list(outcome.winners),
        },
    )


def _settlement(tally: Tally, seat: int, held: int) -> Note:
    captured = tally.captured[seat]
    if captured and held:
        words = _(
            "Seat %(seat)s still holds cards. The %(captured)s points that they captured go to "
            "seat %(first)s, the first finisher, and the %(held)s in their hand go to the "
            "opposing side."
        )
    elif captured:
        words = _(
            "Seat %(seat)s still holds cards. The %(captured)s points that they captured go to "
            "seat %(first)s, the first finisher."
        )
    elif held:
        words = _(
            "Seat %(seat)s still holds cards. The %(held)s points in their hand go to the "
            "opposing side."
        )
    else:
        words = _("Seat %(seat)s still holds cards. They have no points to give up.")
    figures = {"seat": seat, "captured": captured, "first": tally.finish_order[0], "held": held}
    return Note("settlement", words % figures)
