"""Ratings on Elo's scale, by an online Plackett-Luce model that learns only from places that were decided.

Most games stop at their winner, which says nothing of how the losers compare. Rating libraries such as
OpenSkill read a shared last place as a draw, which is evidence of equal skill and can raise a loser's rating.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

FIRST_RATING = 1000
_FIRST_DOUBT = 80  # a standard deviation: about the spread of skill among those who try to win
_SCALE = 400 / math.log(10)  # at any table, one who is 400 ahead of another wins ten times as often
_DRIFT = 0.5  # added to the doubt in each game, so that someone who learns can still rise

# Ratings that were worked out by another method are not carried on.
METHOD = f"decided places {FIRST_RATING} {_FIRST_DOUBT} {_SCALE:.0f} {_DRIFT}"


class Skill(NamedTuple):
    rating: float = FIRST_RATING
    doubt: float = _FIRST_DOUBT


def rated(sides: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Everyone's skill after one game. Each place but the last was a race among the sides still in play."""
    totals = [sum(player.rating for player in side) for side in sides]
    strengths = [math.exp((total - max(totals)) / _SCALE) for total in totals]
    surprise, information = [0.0] * len(sides), [0.0] * len(sides)
    for place in sorted(set(places))[:-1]:
        racing = [side for side, own in enumerate(places) if own >= place]
        field = sum(strengths[side] for side in racing)
        # Several share a place above the last only if they outlasted someone who resigned.
        level = sum(strengths[side] for side in racing if places[side] == place)
        for side in racing:
            chance = strengths[side] / field
            surprise[side] += (places[side] == place) * strengths[side] / level - chance
            information[side] += chance * (1 - chance)
    return [
        [_updated(player, surprise[side], information[side]) for player in players]
        for side, players in enumerate(sides)
    ]


def _updated(skill: Skill, surprise: float, information: float) -> Skill:
    """One Newton step on the log-likelihood, as in Glicko."""
    variance = 1 / (1 / (skill.doubt**2 + _DRIFT**2) + information / _SCALE**2)
    return Skill(skill.rating + variance * surprise / _SCALE, math.sqrt(variance))
