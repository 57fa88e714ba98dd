"""Bradley and Terry's ratings, on Elo's scale, from how often each bot beat each other."""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ludo.arena.results import Integers

Floats = NDArray[np.float64]

AVERAGE = 1500.0
_POINTS = 400 / math.log(10)  # for a unit of log odds
_Z = NormalDist().inv_cdf(0.975)
_ADDED_ROUNDS = 3
_MOST_STEPS = 100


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
