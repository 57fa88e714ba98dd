"""Each colour's chance of winning."""

from ludo.bots.endgame import is_solved
from ludo.bots.search import EXPERT_DEPTH
from ludo.bots.thinking import chances_before_roll, chances_by_choice
from ludo.bots.workspace import Chances
from ludo.core.color import COLORS, Color
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import DIE, NOBODY, SEATED, TURN, WINNER, State, Switches
from ludo.core.engine.turns import has_won
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game, state_of, switches_in
from ludo.core.position import Position, state_at, switches_at
from ludo.core.rules import PRESETS

_DIGITS = 6


def win_chances(game: Game | Position) -> dict[Color, float]:
    """Each colour's chance of winning if all play well. Partners both have their team's chance."""
    if isinstance(game, Position):
        state, switches = state_at(game), switches_at(game)
    elif isinstance(game, Game):
        state, switches = state_of(game), switches_in(game)
    else:
        raise SetupError(f"win_chances takes a Game or a Position, not {quoted(game)}")
    return by_color(state, chances_at(state, switches, EXPERT_DEPTH))


def is_approximate(game: Game) -> bool:
    """Whether the game's rules are not among those for which the coach's figures were checked."""
    is_preset = game.rules.switches | {"play_on": "false"} in PRESETS.values()
    return not is_preset and not is_solved(state_of(game), switches_in(game))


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
