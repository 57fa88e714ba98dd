"""What a match found, and how sure it is."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ludo.compiled.schedule import CAPTURES, FIRST_WON, ROLLS, WON
from ludo.core.rules import Rules

Integers = NDArray[np.int64]

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Score:
    wins: int
    win_rate: float
    ci95: tuple[float, float]


@dataclass(frozen=True)
class Player(Score):
    """The score of one bot in the line-up. In teams, both partners win."""

    bot: str


@dataclass(frozen=True)
class Result:
    """`seconds` is play alone, without start-up. `going_first` scores whoever had the first turn."""

    games: int
    rolls: int
    captures: int
    seconds: float
    seed: int
    rules: Rules
    players: tuple[Player, ...]
    going_first: Score

    def __str__(self) -> str:
        width = max(len(player.bot) for player in self.players)
        lines = [
            f"{player.bot:{width}}  {player.win_rate:6.1%}  ({player.ci95[0]:.1%} to {player.ci95[1]:.1%})"
            for player in self.players
        ]
        return "\n".join([f"{self.games:,} games of {self.rules}, seed {self.seed}", *lines])


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped play. `result` is the match's `Result` or the league's `Standings` so far."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result


@dataclass(frozen=True)
class Tally:
    """Sums over the first games of a match, of a size that does not grow with them.

    It is never changed in place, so Ctrl-C cannot catch it half updated.
    """

    games: int
    totals: Integers  # of each column of the outcomes
    squares: Integers  # the sum, over whole deals, of the square of the deal's total
    open_deal: Integers  # the outcomes after the last whole deal

    @classmethod
    def empty(cls, players: int) -> Self:
        zeros = np.zeros(WON + players, np.int64)
        return cls(0, zeros, zeros, np.zeros((0, WON + players), np.int64))

    @property
    def deal_size(self) -> int:
        return len(self.totals) - WON

    def plus(self, outcomes: Integers) -> Self:
        waiting = np.concatenate([self.open_deal, outcomes])
        whole = len(waiting) - len(waiting) % self.deal_size
        deals = sum(waiting[game : whole : self.deal_size] for game in range(self.deal_size))
        return type(self)(
            self.games + len(outcomes),
            self.totals + np.einsum("ij->j", outcomes),
            self.squares + np.einsum("ij,ij->j", deals, deals),
            waiting[whole:],
        )

    def result(self, bots: list[str], rules: Rules, seed: int, seconds: float) -> Result:
        players = tuple(Player(*self._score(WON + player), bot) for player, bot in enumerate(bots))
        rolls, captures = int(self.totals[ROLLS]), int(self.totals[CAPTURES])
        return Result(
            self.games, rolls, captures, seconds, seed, rules, players, Score(*self._score(FIRST_WON))
        )

    def _score(self, column: int) -> tuple[int, float, tuple[float, float]]:
        wins = int(self.totals[column])
        return wins, wins / self.games, self._interval(column)

    def _interval(self, column: int) -> tuple[float, float]:
        """Agresti and Coull's interval, with the deal as the unit, since games on shared dice are related.

        About two deals that are wholly won and two that are wholly lost are added to those played. That
        keeps the interval honest after few games, at 0% and 100%, and where every deal scored alike.
        """
        size = self.deal_size
        open_games, open_wins = len(self.open_deal), int(self.open_deal[:, column].sum())
        added = _Z**2 / 2
        deals = self.games // size + 2 * added
        wins = int(self.totals[column]) - open_wins + added * size
        squares = int(self.squares[column]) + added * size**2
        games = deals * size + open_games
        rate = (wins + open_wins) / games
        expected = rate * size
        scatter = squares - 2 * expected * wins + deals * expected**2 + (open_wins - rate * open_games) ** 2
        margin = _Z * math.sqrt(scatter) / games
        return max(rate - margin, 0.0), min(rate + margin, 1.0)
