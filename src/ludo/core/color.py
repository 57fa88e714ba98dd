"""The four colours, and who sits where."""

from collections.abc import Iterable
from enum import StrEnum

from ludo.core.errors import SetupError, excerpt, quoted
from ludo.core.text import listed, tidy


class Color(StrEnum):
    """A player's colour. They are listed clockwise."""

    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"

    def __repr__(self) -> str:
        return repr(self.value)


COLORS = tuple(Color)
# The integer rules know a colour by its seat: red 0 to blue 3.
SEAT = {color: seat for seat, color in enumerate(COLORS)}

_DEFAULT_PLAYERS = {2: (Color.RED, Color.YELLOW), 3: COLORS[:3], 4: COLORS}


def parse_color(text: object) -> Color:
    try:
        return Color(tidy(str(text)))
    except ValueError:
        raise SetupError(
            f"unknown colour {quoted(text)}: choose {listed(COLORS)}",
            reason="unknown_color",
            text=excerpt(text),
            colors=list(COLORS),
        ) from None


def seat_players(players: int | str | Iterable[str]) -> tuple[Color, ...]:
    """The colours in play, clockwise from red. A count of two sits them opposite."""
    if isinstance(players, str):
        players = tidy(players).replace(",", " ").replace(";", " ").split()
    if not isinstance(players, Iterable):
        if players not in _DEFAULT_PLAYERS:
            raise SetupError(f"two to four play, not {quoted(players)}")
        return _DEFAULT_PLAYERS[players]
    colors = [parse_color(player) for player in players]
    for color in COLORS:
        if colors.count(color) > 1:
            raise SetupError(f"{color} is listed twice", reason="color_listed_twice", color=color)
    if len(colors) < 2:
        raise SetupError(f"two to four play, not {len(colors)}", reason="player_count", count=len(colors))
    return tuple(color for color in COLORS if color in colors)
