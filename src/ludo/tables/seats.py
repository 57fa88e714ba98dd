"""Who sits where, and what each token may do."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ludo.core.color import COLORS, Color


class Seat(NamedTuple):
    kind: Literal["human", "open", "bot"]
    name: str | None = None
    bot: str | None = None  # also set on a human's seat while it is handed to a bot


class Grant(NamedTuple):
    colors: tuple[Color, ...] = ()
    is_host: bool = False

    def plus(self, *added: str) -> "Grant":
        return self._replace(colors=tuple(c for c in COLORS if c in added or c in self.colors))

    def minus(self, removed: str) -> "Grant":
        return self._replace(colors=tuple(color for color in self.colors if color != removed))


class Join(NamedTuple):
    """A join that was sent with an Idempotency-Key, and may be sent again."""

    color: Color
    token_hash: str
    fingerprint: str


def clockwise(seats: Mapping[Color, Seat]) -> dict[Color, Seat]:
    return {color: seats[color] for color in COLORS if color in seats}
