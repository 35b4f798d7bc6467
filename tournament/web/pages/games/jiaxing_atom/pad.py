"""What Jiaxing Atom's pad needs in order to preview a hand with no network."""

from games.jiaxing_atom import Rules
from games.jiaxing_atom.table import ATOM, Result


def for_pad(rules: Rules) -> dict[str, object]:
    return {"points_for_winners": points_for_winners(rules)}


def points_for_winners(rules: Rules) -> list[tuple[int, int]]:
    """A winner's points and a loser's, by how many won, from none."""
    scores = (ATOM.score(Result(ATOM.seats[:count]), rules) for count in range(len(ATOM.seats)))
    return [(points[0], points[-1]) for points in scores]
