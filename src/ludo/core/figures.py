"""A few counts for each player of a game."""

from dataclasses import dataclass

from ludo.core.boards.board import YARD
from ludo.core.color import Color
from ludo.core.engine.turns import SIX
from ludo.core.game import Game, ended_before_move, switches_in


@dataclass
class Figures:
    rolls: int = 0  # without the opening
    sixes: int = 0
    captures: int = 0
    captured: int = 0  # or sent back by its own move
    lost_moves: int = 0
    finished: int = 0


def figures_of(game: Game) -> dict[Color, Figures]:
    goal, pawns = switches_in(game).board.goal, game.position.pawns
    figures = {color: Figures(finished=sum(step >= goal for step in pawns[color])) for color in pawns}
    for color, die, move in game.history:
        figures[color].rolls += die is not None
        figures[color].sixes += die == SIX
        figures[color].lost_moves += move is None
        figures[color].captured += move is not None and move.end == YARD and not move.is_pass
        for victim in move.captures if move else ():
            figures[color].captures += 1
            figures[victim].captured += 1
    if game.die or ended_before_move(game):
        figures[game.turn].lost_moves -= 1  # That roll has a move, which has not been made.
    return figures
