"""The built-in bots. A bot is any object with `choose(game)` that returns one of the legal moves."""

from collections.abc import Callable
from typing import Protocol

from ludo.bots.fixed import EasyBot, MediumBot, RandomBot
from ludo.bots.ludopy import from_ludopy
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.text import listed, tidy

__all__ = ["NAMES", "Bot", "from_ludopy", "get"]


class Bot(Protocol):
    def choose(self, game: Game) -> Move:
        """One of `game.legal_moves`."""


# These two bring the search with them, so they are imported only when asked for.
def _hard(seed: int | None) -> Bot:
    from ludo.bots.strong import HardBot

    return HardBot(seed)


def _expert(seed: int | None) -> Bot:
    from ludo.bots.strong import ExpertBot

    return ExpertBot(seed)


_BUILT_IN: dict[str, Callable[[int | None], Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "medium": MediumBot,
    "hard": _hard,
    "expert": _expert,
}

NAMES = tuple(_BUILT_IN)
"""The built-in bots, weakest first."""


def get(name: str, seed: int | None = None) -> Bot:
    """A new built-in bot. The seed drives any choice that it leaves to chance."""
    make = _BUILT_IN.get(tidy(str(name)))
    if make is None:
        raise SetupError(f"unknown bot {quoted(name)}: choose {listed(NAMES)}")
    return make(seed)
