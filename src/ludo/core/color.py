"""The colours, and who sits where."""

from collections.abc import Iterable, Iterator
from enum import EnumType, StrEnum
from itertools import islice
from typing import Any

from ludo.core.errors import SetupError, excerpt, quoted
from ludo.core.text import listed, tidy

_USUAL_COUNT = 4


class _ListsUsualColors(EnumType):
    """Programs loop over `Color` to seat the usual board, so orange and purple are reached only by name."""

    def __len__(cls) -> int:
        return _USUAL_COUNT

    def __iter__(cls) -> Iterator[Any]:
        yield from islice(super().__iter__(), _USUAL_COUNT)

    def __reversed__(cls) -> Iterator[Any]:
        yield from reversed(list(cls))


class Color(StrEnum, metaclass=_ListsUsualColors):
    """A player's colour, clockwise. `list(Color)` is the first four; the other two need six arms."""

    RED = "red"
    GREEN = "green"
    YELLOW = "yellow"
    BLUE = "blue"
    ORANGE = "orange"
    PURPLE = "purple"

    def __repr__(self) -> str:
        return repr(self.value)


COLORS = tuple(Color.__members__.values())
# The integer rules know a colour by its seat: red 0 to purple 5.
SEAT = {color: seat for seat, color in enumerate(COLORS)}

_DEFAULT_PLAYERS = {2: (Color.RED, Color.YELLOW)} | {count: COLORS[:count] for count in (3, 4, 5, 6)}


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
            raise SetupError(f"two to six play, not {quoted(players)}")
        return _DEFAULT_PLAYERS[players]
    colors = [parse_color(player) for player in players]
    for color in COLORS:
        if colors.count(color) > 1:
            raise SetupError(f"{color} is listed twice", reason="color_listed_twice", color=color)
    if len(colors) < 2:
        raise SetupError(f"two to six play, not {len(colors)}", reason="player_count", count=len(colors))
    return tuple(color for color in COLORS if color in colors)
