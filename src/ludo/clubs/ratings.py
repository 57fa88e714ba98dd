"""Ratings, from OpenSkill's Plackett-Luce model, which takes any number of sides, teams and shared places."""

from collections.abc import Sequence
from typing import NamedTuple

import openskill
from openskill.models import PlackettLuce

FIRST_RATING = 1000
# The library's defaults suit games of skill, and would take a lucky evening for mastery.
_FIRST_DOUBT = 80  # about the spread of skill among those who try to win
_CHANCE = 123  # gives Elo's scale: of two players, one who is 100 ahead wins about 64 games in 100
_DRIFT = 0.5  # added to the doubt in each game, so that someone who learns can still rise

_MODEL = PlackettLuce(
    mu=FIRST_RATING,
    sigma=_FIRST_DOUBT,
    beta=_CHANCE,
    tau=_DRIFT,
    gamma=lambda *_: 1.0,  # the default lets doubt fall far more slowly than the evidence allows
)
# Ratings that were worked out by another method are not carried on.
METHOD = f"openskill {openskill.__version__} {FIRST_RATING} {_FIRST_DOUBT} {_CHANCE} {_DRIFT}"


class Skill(NamedTuple):
    rating: float = FIRST_RATING
    doubt: float = _FIRST_DOUBT


def rated(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Everyone's skill after one game."""
    teams = [[_MODEL.rating(*skill) for skill in side] for side in sides]
    after = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [[Skill(player.mu, player.sigma) for player in team] for team in after]
