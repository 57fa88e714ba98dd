"""The opening roll: everyone rolls once, the highest begins, and only those tied roll again."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ludo.core.color import COLORS, Color
from ludo.core.engine.dice import checked_die
from ludo.core.errors import SetupError


class OpeningRoll(NamedTuple):
    color: Color
    die: int


def opening_rounds(players: Sequence[Color], throw: Callable[[Color], int]) -> Iterator[list[OpeningRoll]]:
    """The rounds, asking `throw` for each die in clockwise order."""
    while len(players) > 1:
        rolls = [OpeningRoll(color, throw(color)) for color in players]
        yield rolls
        highest = max(roll.die for roll in rolls)
        players = [roll.color for roll in rolls if roll.die == highest]


def roll_opening(players: Sequence[Color], die_at: Callable[[int], int]) -> tuple[OpeningRoll, ...]:
    """A whole opening, on dice that are indexed from 0."""
    indexes = count()
    rounds = opening_rounds(players, lambda _: die_at(next(indexes)))
    return tuple(roll for rolls in rounds for roll in rolls)


def rounds_of(players: Sequence[Color], rolls: Sequence[tuple[Color, int]]) -> list[list[OpeningRoll]]:
    """Check a written opening and part it into rounds. Within a round, any order will do."""
    waiting = {color: deque(die for roller, die in rolls if roller == color) for color in COLORS}

    def throw(color: Color) -> int:
        if not waiting[color]:
            raise SetupError(
                f"the opening lacks a roll by {color}: all roll, and those tied roll again",
                reason="opening_lacks_roll",
                color=color,
            )
        return checked_die(waiting[color].popleft())

    rounds = list(opening_rounds(players, throw))
    for color, dice in waiting.items():
        if dice:
            raise SetupError(
                f"the opening has a roll too many by {color}", reason="opening_extra_roll", color=color
            )
    return rounds


def first_player(rounds: Sequence[Sequence[OpeningRoll]]) -> Color:
    return max(rounds[-1], key=lambda roll: roll.die).color
