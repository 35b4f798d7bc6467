"""The teams' colours, and the text that can be read on each."""

from tournament.models import Event, Team

USUAL = ("#b3342c", "#1f5fae", "#8a5a00", "#6b3fa0", "#0b6f75", "#a62a6d", "#4d6b16", "#4a5560")
"""By a team's position, as in `scoreboard.css`."""


def usual_colour(team: Team) -> str:
    return USUAL[team.position % len(USUAL)]


def team_colours(event: Event) -> dict[Team, str]:
    """Those that the organiser has chosen, for the teams that are still there."""
    return {team: event.colours[str(team.pk)] for team in event.teams.filter(pk__in=event.colours)}


def ink_on(colour: str) -> str:
    """Black or white, whichever stands out more. On any colour, that is at least 4.5 to 1."""
    return max("#ffffff", "#000000", key=lambda ink: contrast(ink, colour))


def contrast(one: str, other: str) -> float:
    """The ratio that WCAG 2 defines."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
