"""A few counts for each player of a game."""

from dataclasses import dataclass

from ludo.core.boards.board import YARD, is_home
from ludo.core.color import Color
from ludo.core.engine.hand import take_die
from ludo.core.engine.state import SIX
from ludo.core.engine.turns import is_void
from ludo.core.game import Game, ended_before_move, line_awaits_move, record_of, state_of, switches_in, walk


@dataclass
class Figures:
    rolls: int = 0  # without the opening
    sixes: int = 0
    captures: int = 0
    captured: int = 0  # or sent back by its own move
    lost_moves: int = 0
    finished: int = 0


def figures_of(game: Game) -> dict[Color, Figures]:
    board, pawns = switches_in(game).board, game.position.pawns
    figures = {color: Figures(finished=sum(is_home(board, step) for step in pawns[color])) for color in pawns}
    held = _held_rolls(game)
    for index, (color, die, move) in enumerate(game.history):
        figures[color].rolls += die is not None
        figures[color].sixes += die == SIX
        figures[color].lost_moves += move is None and index not in held
        figures[color].captured += move is not None and move.end == YARD and not move.is_pass
        for victim in move.captures if move else ():
            figures[color].captures += 1
            figures[victim].captured += 1
    if line_awaits_move(game) or ended_before_move(game):
        figures[game.turn].lost_moves -= 1  # That roll has a move, which has not been made.
    return figures


def _held_rolls(game: Game) -> set[int]:
    """The entries whose die went into a hand that was not yet complete."""
    held = set()
    for index, (before, entry) in enumerate(walk(record_of(game)) if switches_in(game).hand else ()):
        state, switches = state_of(before), switches_in(before)
        if entry.die and not is_void(state, entry.die) and not take_die(state, switches, entry.die):
            held.add(index)
    return held
