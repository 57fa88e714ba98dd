"""Who sits where in each game of a run, and which seeds drive it. Plain and compiled play share this.

Players are known by their place in the line-up. Games are numbered from 0 and come in *deals*: as many games
as there are players, on the same dice, with the players moved on one seat each time. From deal to deal the
first turn moves on and the players change their order round the board.
"""

import operator
from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple, SupportsIndex

from ludo.core.boards.cross import SEATS
from ludo.core.color import COLORS, SEAT, Color, seat_players
from ludo.core.engine.dice import splitmix64
from ludo.core.engine.state import NOBODY
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game, replay
from ludo.core.loading import position_of, starting_state
from ludo.core.records.record import Record
from ludo.core.rules import Rules, check_player_count, switches_of

FIRST_SEAT = SEATS  # where a Seating has it, as a row of integers

# The columns of a table of outcomes, which has a line for each game. FIRST_WON flags a win by whoever went
# first, and WON + player a win by that player.
ROLLS, CAPTURES, FIRST_WON, WON = range(4)

_DICE_STREAM, _BOT_STREAM = range(2)


class Seating(NamedTuple):
    """The player in each seat, or NOBODY, and the seat that moves first."""

    red: int
    green: int
    yellow: int
    blue: int
    first_seat: int

    @property
    def players(self) -> dict[Color, int]:
        return {color: player for color, player in zip(COLORS, self, strict=False) if player != NOBODY}


def checked_count(name: str, count: object) -> int:
    if not isinstance(count, SupportsIndex) or isinstance(count, bool) or operator.index(count) < 1:
        raise SetupError(f"{name} must be a whole number from 1 up, not {quoted(count)}")
    return operator.index(count)


@cache
def seatings(count: int, rules: Rules) -> tuple[Seating, ...]:
    """One cycle of the schedule. In teams the first and third players stay partners."""
    colors = seat_players(count)
    check_player_count(rules, colors)
    seats = [SEAT[color] for color in colors]
    orders = [(0, *others) for others in permutations(range(1, count))]
    if switches_of(rules).teams:
        orders = [order for order in orders if order[2] == 2]
    cycle = []
    for first_seat in seats:
        for order in orders:
            for shift in range(count):
                sitting = {seats[(place + shift) % count]: player for place, player in enumerate(order)}
                cycle.append(
                    Seating._make([*(sitting.get(seat, NOBODY) for seat in range(SEATS)), first_seat])
                )
    return tuple(cycle)


def dice_seed(seed: int, number: int, count: int) -> int:
    return splitmix64(splitmix64(seed, _DICE_STREAM), number // count)


def bot_seed(seed: int, number: int, player: int) -> int:
    return splitmix64(splitmix64(seed, _BOT_STREAM), SEATS * number + player)


def scheduled_game(
    rules: Rules,
    count: int,
    seed: int,
    number: int,
    names: Mapping[int, str] | None = None,
    bots: Mapping[int, str] | None = None,
) -> tuple[Game, dict[Color, int]]:
    """Game `number` of a run, and the player of each colour. `names` and `bots` are for its record."""
    cycle = seatings(count, rules)
    seating = cycle[number % len(cycle)]
    players = seating.players

    def by_color(labels: Mapping[int, str] | None) -> dict[Color, str]:
        return {color: labels[player] for color, player in players.items() if labels and player in labels}

    colors = tuple(players)
    start = position_of(starting_state(colors, rules, COLORS[seating.first_seat]), switches_of(rules))
    header = Record(colors, rules, start=start, names=by_color(names), bots=by_color(bots))
    return replay(header, dice_seed(seed, number, count)), players
