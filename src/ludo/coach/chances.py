"""Each colour's chance of winning."""

import math
from collections.abc import Sequence
from functools import cache

from ludo.bots.fixed import medium_choice
from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances, award, throw_size
from ludo.bots.strong import chances_before_roll
from ludo.coach.ways import End, Way, Ways, after_way, choices_at, decides, ways_to_play
from ludo.core.color import COLORS, Color
from ludo.core.engine.state import DIE, NOBODY, RACING, SEATED, TURN, WINNER, State, Switches
from ludo.core.engine.turns import has_won
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game, resigned_seats, state_of, switches_in
from ludo.core.loading import state_at
from ludo.core.position import Position, switches_at
from ludo.core.resigning import sent_to_yard
from ludo.core.rules import PRESETS, Rules, switches_of

_DIGITS = 6
# By depth: how far a deeper look may move the gap between two moves, in an even game.
# `benchmarks/review.py` checks them against the full search.
_MARGINS = (0.01, 0.004)
# Every preset on its board of four seats, and `classic` on six arms.
_MEASURED = {*(switches_of(Rules(preset), ()) for preset in PRESETS), switches_of(Rules(), COLORS)}


def win_chances(game: Game | Position) -> dict[Color, float]:
    """Each colour's chance of winning if all play well. Partners both have their team's chance."""
    state, switches = situation_of(game)
    return by_color(state, chances_at(state, switches, full_depth(switches), resigned_in(game)))


def is_approximate(game: Game | Position) -> bool:
    """Whether the coach's figures were not checked under its rules, or it goes on after a resignation."""
    state, switches = situation_of(game)
    if resigned_in(game) and state[RACING]:
        return True
    return switches._replace(play_on=0) not in _MEASURED and not is_solved(state, switches)


def situation_of(game: Game | Position) -> tuple[State, Switches]:
    if isinstance(game, Position):
        return state_at(game), switches_at(game)
    if isinstance(game, Game):
        return state_of(game), switches_in(game)
    raise SetupError(f"the coach takes a Game or a Position, not {quoted(game)}")


def resigned_in(game: Game | Position) -> list[int]:
    """As seats. A position does not say."""
    return resigned_seats(game) if isinstance(game, Game) else []


def full_depth(switches: Switches) -> int:
    """How many rolls the coach looks ahead: two or, where a hand has several dice, one whole hand."""
    return throw_size(switches) if switches.hand else EXPERT_DEPTH


def margin_at(depth: int, top: float) -> float:
    """How far behind the best chance a move may be, and still come first on a deeper look."""
    # Estimates move less in a game that is nearly decided.
    return _MARGINS[depth] * 2 * math.sqrt(top * (1 - top))


def chances_at(state: State, switches: Switches, depth: int, resigned: Sequence[int] = ()) -> Chances:
    """The chances of winning by seat, before or after a roll."""
    if state[WINNER] != NOBODY:
        return [float(has_won(state, switches, seat)) for seat in range(switches.board.seats)]
    if not state[DIE]:
        return chances_after(state, switches, state, depth, resigned)
    if state[TURN] in resigned:  # It has no best move, so the likeliest stands in.
        choice = medium_choice(state, switches, choices_at(state, switches, resigned))
        return chances_at(after_way(state, switches, [choice]), switches, depth, resigned)
    return best_ways(state, switches, [ways_to_play(state, switches, resigned)], depth, resigned)[0][1]


def chances_after(
    state: State, switches: Switches, end: Sequence[int], depth: int, resigned: Sequence[int]
) -> Chances:
    """By seat, for the contest of `state`, once its hand is played out to `end`."""
    if decides(state, end):
        chances = [0.0] * switches.board.seats
        award(state, switches, chances)
        return list(map(float, chances))
    after = list(end)
    return _shared_out(chances_before_roll(after, switches, depth), after, switches, depth, resigned)


def best_ways(
    state: State, switches: Switches, groups: Sequence[Ways], depth: int, resigned: Sequence[int]
) -> list[tuple[Way, Chances]]:
    """The best of each group of ways, with the chances after it.

    A hand of several dice has too many ends to search, so only those near a group's best at a glance are.
    An end is weighed once, and counts in every group that can reach it, so two orders never differ.
    """

    @cache
    def weighed(end: End, rolls: int) -> Chances:
        return chances_after(state, switches, end, rolls, resigned)

    def contenders(ends: set[End]) -> set[End]:
        if not switches.hand or len(ends) == 1:
            return ends
        glances = {end: as_chance(weighed(end, 0)[state[TURN]]) for end in ends}
        top = max(glances.values())
        return {end for end in ends if glances[end] >= top - margin_at(0, top)}

    def best_of(ways: Ways) -> tuple[Way, Chances]:
        way = max(
            (way for way in ways if ways[way] in searched),
            key=lambda way: (decides(state, ways[way]), weighed(ways[way], depth)[state[TURN]]),
        )
        return way, weighed(ways[way], depth)

    searched = {end for ways in groups for end in contenders(set(ways.values()))}
    return list(map(best_of, groups))


def _shared_out(
    chances: Chances, state: State, switches: Switches, depth: int, resigned: Sequence[int]
) -> Chances:
    """The search knows nothing of resigning, so the games that it gives to resigners go to the others.

    They are shared as the chances would be with the resigners' pawns in the yard. Scaling the others'
    chances up instead would fail where a resigner is all but home, and leaves them none.
    """
    forfeited = sum(chances[seat] for seat in resigned)
    if not forfeited:
        return chances
    shares = chances_before_roll(sent_to_yard(state, switches, resigned), switches, depth)
    total = sum(share for seat, share in enumerate(shares) if seat not in resigned)
    return [
        0.0 if seat in resigned else chance + forfeited * share / total
        for seat, (chance, share) in enumerate(zip(chances, shares, strict=True))
    ]


def by_color(state: State, values: Chances) -> dict[Color, float]:
    """Plain numbers for the colours in play."""
    return {color: as_chance(values[seat]) for seat, color in enumerate(COLORS) if state[SEATED] >> seat & 1}


def as_chance(value: float) -> float:
    """A sum of sixths can round to just above 1."""
    return min(value, 1.0)


def rounded(value: float) -> float:
    """For JSON. Adding zero turns a negative zero into a plain one."""
    return round(value, _DIGITS) + 0.0
