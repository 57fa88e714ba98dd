"""Each colour's chance of winning."""

from collections.abc import Sequence

from ludo.bots.fixed import medium_choice
from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances
from ludo.bots.strong import chances_before_roll, chances_by_choice
from ludo.core.color import COLORS, Color
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, NOBODY, RACING, SEATED, TURN, WINNER, State, Switches
from ludo.core.engine.turns import apply_choice, has_won
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game, resigned_seats, state_of, switches_in
from ludo.core.loading import state_at
from ludo.core.position import Position, switches_at
from ludo.core.resigning import open_choices, sent_to_yard
from ludo.core.rules import PRESETS, Rules, switches_of

_DIGITS = 6
# Every preset on its board of four seats, and `classic` on six arms.
_MEASURED = {*(switches_of(Rules(preset), ()) for preset in PRESETS), switches_of(Rules(), COLORS)}


def win_chances(game: Game | Position) -> dict[Color, float]:
    """Each colour's chance of winning if all play well. Partners both have their team's chance."""
    state, switches = situation_of(game)
    return by_color(state, chances_at(state, switches, EXPERT_DEPTH, resigned_in(game)))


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


def chances_at(state: State, switches: Switches, depth: int, resigned: Sequence[int] = ()) -> Chances:
    """The chances of winning by seat, before or after a roll."""
    if state[WINNER] != NOBODY:
        return [float(has_won(state, switches, seat)) for seat in range(switches.board.seats)]
    if not state[DIE]:
        return _shared_out(chances_before_roll(state, switches, depth), state, switches, depth, resigned)
    choices = choices_at(state, switches, resigned)
    if state[TURN] in resigned:  # It has no best move, so the likeliest stands in.
        choices = 1 << medium_choice(state, switches, choices)
    options = chances_after(state, switches, choices, depth, resigned)
    return max(options.values(), key=lambda chances: chances[state[TURN]])


def choices_at(state: State, switches: Switches, resigned: Sequence[int]) -> int:
    """The mask of choices for the roll that awaits its move."""
    return open_choices(state, switches, resigned, legal_choices(state, switches))


def chances_after(
    state: State, switches: Switches, choices: int, depth: int, resigned: Sequence[int]
) -> dict[int, Chances]:
    """By seat, after each of a mask of choices."""
    options = chances_by_choice(state, switches, choices, depth)
    for choice in options if resigned else ():
        after = list(state)
        apply_choice(after, switches, choice)
        options[choice] = _shared_out(options[choice], after, switches, depth, resigned)
    return options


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
