"""Who is connected to a table. It is never stored."""

from typing import NamedTuple

from ludo.core.color import Color


class Presence(NamedTuple):
    colors: tuple[Color, ...] = ()
    watchers: int = 0
    since: float | None = None  # when some player has been connected from, without a break
