"""The running score of a game and its rematches. Each rematch is created with the score so far."""

from collections.abc import Mapping
from typing import NamedTuple

from ludo.core.color import Color


class Score(NamedTuple):
    games: int = 0  # those that had a winner
    wins: Mapping[Color, int] = {}

    def after(self, winners: list[Color]) -> "Score":
        won = {color: self.wins.get(color, 0) + 1 for color in winners}
        return Score(self.games + bool(winners), {**self.wins, **won})

    def without(self, color: Color) -> "Score":
        """For a seat that goes to someone else, who inherits no wins."""
        return Score(self.games, {each: wins for each, wins in self.wins.items() if each != color})
