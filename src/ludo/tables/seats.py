"""Who sits where, and what each token may do."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ludo.core.color import COLORS, Color

SeatKind = Literal["human", "open", "bot"]
# A newer link replaced the token, its holder moved to another device, or the seat was reopened or removed.
Loss = Literal["replaced", "moved", "reopened", "removed"]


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

    def plus(self, other: "Grant") -> "Grant":
        colors = tuple(color for color in COLORS if color in self.colors or color in other.colors)
        return Grant(colors, self.is_host or other.is_host)

    def minus(self, other: "Grant") -> "Grant":
        colors = tuple(color for color in self.colors if color not in other.colors)
        return Grant(colors, self.is_host and not other.is_host)

    def shared_with(self, other: "Grant") -> "Grant":
        return self.minus(self.minus(other))


class Joining(NamedTuple):
    """What came of a join, which may be sent again."""

    color: Color
    token_hash: str
    fingerprint: str


def clockwise(seats: Mapping[Color, Seat]) -> dict[Color, Seat]:
    return {color: seats[color] for color in COLORS if color in seats}
