"""Who sits where, and what each token may do."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ludo.core.color import COLORS, Color

SeatKind = Literal["human", "open", "bot"]


class Seat(NamedTuple):
    kind: SeatKind
    name: str | None = None
    bot: str | None = None  # also set on a human's seat while it is handed to a bot


class Grant(NamedTuple):
    colors: tuple[Color, ...] = ()
    is_host: bool = False

    @property
    def takes_part(self) -> bool:
        return self.is_host or bool(self.colors)

    def plus(self, *added: str) -> "Grant":
        return self._replace(colors=tuple(c for c in COLORS if c in added or c in self.colors))

    def minus(self, removed: str) -> "Grant":
        return self._replace(colors=tuple(color for color in self.colors if color != removed))


class Joining(NamedTuple):
    """What came of a join, which may be sent again."""

    color: Color
    token_hash: str
    fingerprint: str


def clockwise(seats: Mapping[Color, Seat]) -> dict[Color, Seat]:
    return {color: seats[color] for color in COLORS if color in seats}
