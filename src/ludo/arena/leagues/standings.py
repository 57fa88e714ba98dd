"""What a league found: its games added up in order, and Bradley and Terry's ratings on Elo's scale."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ludo.arena.leagues.rounds import LeagueGame
from ludo.arena.match import FaultError, Match
from ludo.arena.results import Integers
from ludo.core.rules import Rules

# A bot that has crashed or overrun in so many games, and finished none, is not worth a new process each time.
GAMES_BEFORE_WITHDRAWAL = 10
# Later rounds are added to earlier ones, so that memory does not grow with the games.
_MOST_ROUNDS_KEPT_APART = 100

Floats = NDArray[np.float64]

AVERAGE = 1500.0
_POINTS = 400 / math.log(10)  # for a unit of log odds
_Z = NormalDist().inv_cdf(0.975)
_ADDED_ROUNDS = 3
_MOST_STEPS = 100


@dataclass(frozen=True)
class Standing:
    """`beat` is how often it beat each other bot. `failure` is the cause of its first forfeit."""

    bot: str
    rating: float
    ci95: tuple[float, float]
    games: int
    wins: int
    beat: dict[str, int]
    forfeits: int
    failure: str | None
    withdrawn: bool


@dataclass(frozen=True)
class Standings:
    """`players` is best first. `seconds` is play alone, without start-up."""

    games: int
    seats: int
    seconds: float
    seed: int
    rules: Rules
    players: tuple[Standing, ...]

    def __str__(self) -> str:
        width = max(len(player.bot) for player in self.players)
        lines = [
            f"{player.bot:{width}}  {player.rating:4.0f}  ({player.ci95[0]:.0f} to {player.ci95[1]:.0f})"
            for player in self.players
        ]
        heading = f"{self.games:,} games of {self.rules}, seed {self.seed}"
        return "\n".join([heading, *lines, *failure_reports(self)])


def failure_reports(standings: Standings) -> list[str]:
    return [
        line
        for player in standings.players
        if player.failure
        for line in (
            player.failure,
            f"  It {'was withdrawn, and ' if player.withdrawn else ''}"
            f"forfeited {player.forfeits:,} of its {player.games:,} games.",
        )
    ]


class Ledger:
    def __init__(self, match: Match, names: Sequence[str], seats: int) -> None:
        self._match, self._names, self._seats = match, names, seats
        self._in_teams = match.rules.switches["teams"] == "true"
        self._beat = np.zeros((_MOST_ROUNDS_KEPT_APART, len(names), len(names)), np.int64)
        self._played: Counter[int] = Counter()
        self._wins: Counter[int] = Counter()
        self._forfeits: Counter[int] = Counter()
        self._fatal: Counter[int] = Counter()
        self._finishers: set[int] = set()
        self._failures: dict[int, str] = {}
        self.games = 0
        # Replaced, never changed in place, so that a deal in play holds the one that it began with.
        self.withdrawn: dict[int, FaultError] = {}

    def add(self, game: LeagueGame) -> None:
        beat = self._beat[game.number // self._seats % _MOST_ROUNDS_KEPT_APART]
        for place, bot in enumerate(game.table):
            partner = game.table[place - self._seats // 2] if self._in_teams else None
            for other in game.table:
                has_outlasted = other in game.forfeits and bot not in game.forfeits
                if other != partner and (
                    has_outlasted or (bot in game.winners and other not in game.winners)
                ):
                    beat[bot, other] += 1
        self._played.update(game.table)
        self._wins.update(game.winners)
        self._finishers.update(bot for bot in game.table if game.rolls and bot not in game.forfeits)
        for bot, fault in game.forfeits.items():
            self._forfeits[bot] += 1
            self._fatal[bot] += fault.is_fatal
            self._failures.setdefault(bot, str(fault.error))
            if self._fatal[bot] == GAMES_BEFORE_WITHDRAWAL and bot not in self._finishers:
                self.withdrawn = {bot: fault} | self.withdrawn
        self.games += 1

    def standings(self, seconds: float) -> Standings:
        bots, beat = range(len(self._names)), self._beat.sum(axis=0)
        # One that never finished a game would drag the average down by an amount that means nothing.
        is_averaged = np.array([bot in self._finishers or len(self._finishers) < 2 for bot in bots])
        rounds = [each for each in self._beat if each.any()] or [beat]
        rating, margin = ratings(np.array(rounds), is_averaged, self._seats)
        # Rounded, so that bots with the same results stay in the order given.
        ranked = sorted(bots, key=lambda bot: -round(float(rating[bot]), 6))
        players = tuple(
            Standing(
                self._names[bot],
                round(float(rating[bot]), 1),
                (round(float(rating[bot] - margin[bot]), 1), round(float(rating[bot] + margin[bot]), 1)),
                self._played[bot],
                self._wins[bot],
                {self._names[other]: int(beat[bot, other]) for other in ranked if other != bot},
                self._forfeits[bot],
                self._failures.get(bot),
                bot in self.withdrawn,
            )
            for bot in ranked
        )
        return Standings(self.games, self._seats, seconds, self._match.seed, self._match.rules, players)


def ratings(beat: Integers, is_averaged: NDArray[np.bool_], seats: int) -> tuple[Floats, Floats]:
    """Each bot's rating and its 95% margin. `beat[r, i, j]` is how often i beat j in round r.

    Games of one round share their dice, so the margin comes from the scatter between rounds (a sandwich
    estimate). A few rounds are added that scatter as if all games of a deal ended alike. That keeps it
    honest after few rounds, and where no round differed.
    """
    rounds, bots = beat.shape[:2]
    # One win and one loss for each bot, spread over the rest, keep the rating finite at 0% and 100%.
    wins = beat.sum(axis=0) + (1 - np.eye(bots)) / (bots - 1)
    strengths = np.zeros(bots)
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = (wins + wins.T) * chances * chances.T
        information = np.diag(weights.sum(axis=1)) - weights
        # Only differences can be known; the ones pin the sum down.
        inverse = np.linalg.inv(information + 1)
        step = inverse @ _surplus(wins, chances)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    surpluses = np.array([_surplus(each, chances) for each in beat])
    surpluses -= surpluses.mean(axis=0)
    freedom = rounds - 1 + _ADDED_ROUNDS
    scatter = (rounds * surpluses.T @ surpluses + _ADDED_ROUNDS * seats * information) / freedom
    centring = np.eye(bots) - is_averaged / is_averaged.sum()
    spread = np.sqrt(np.maximum(np.diag(centring @ inverse @ scatter @ inverse @ centring.T), 0))
    student = _Z * (1 + (_Z**2 + 1) / (4 * freedom))
    return AVERAGE + _POINTS * centring @ strengths, _POINTS * student * spread


def _surplus(wins: Floats, chances: Floats) -> Floats:
    """Each bot's wins beyond those that the ratings expect."""
    return np.asarray((wins - (wins + wins.T) * chances).sum(axis=1))
