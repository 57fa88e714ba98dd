"""Each colour's chance of winning."""

from ludo.bots.search.endgame import is_solved
from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances
from ludo.bots.strong import chances_before_roll, chances_by_choice
from ludo.core.color import COLORS, Color
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, NOBODY, SEATED, TURN, WINNER, State, Switches
from ludo.core.engine.turns import has_won
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game, state_of, switches_in
from ludo.core.loading import state_at
from ludo.core.position import Position, switches_at
from ludo.core.rules import PRESETS, Rules, switches_of

_DIGITS = 6
# Every preset on its board of four seats, and `classic` on six arms.
_MEASURED = {*(switches_of(Rules(preset), ()) for preset in PRESETS), switches_of(Rules(), COLORS)}


def win_chances(game: Game | Position) -> dict[Color, float]:
    """Each colour's chance of winning if all play well. Partners both have their team's chance."""
    state, switches = situation_of(game)
    return by_color(state, chances_at(state, switches, EXPERT_DEPTH))


def is_approximate(game: Game | Position) -> bool:
    """Whether the game's rules are not among those for which the coach's figures were checked."""
    state, switches = situation_of(game)
    return switches._replace(play_on=0) not in _MEASURED and not is_solved(state, switches)


def situation_of(game: Game | Position) -> tuple[State, Switches]:
    if isinstance(game, Position):
        return state_at(game), switches_at(game)
    if isinstance(game, Game):
        return state_of(game), switches_in(game)
    raise SetupError(f"the coach takes a Game or a Position, not {quoted(game)}")


def chances_at(state: State, switches: Switches, depth: int) -> Chances:
    """The chances of winning by seat, before or after a roll."""
    if state[WINNER] != NOBODY:
        return [float(has_won(state, switches, seat)) for seat in range(switches.board.seats)]
    if not state[DIE]:
        return chances_before_roll(state, switches, depth)
    options = chances_by_choice(state, switches, legal_choices(state, switches, state[DIE]), depth)
    return max(options.values(), key=lambda chances: chances[state[TURN]])


def by_color(state: State, values: Chances) -> dict[Color, float]:
    """Plain numbers for the colours in play."""
    return {color: as_chance(values[seat]) for seat, color in enumerate(COLORS) if state[SEATED] >> seat & 1}


def as_chance(value: float) -> float:
    """A sum of sixths can round to just above 1."""
    return min(value, 1.0)


def rounded(value: float) -> float:
    """For JSON. Adding zero turns a negative zero into a plain one."""
    return round(value, _DIGITS) + 0.0
