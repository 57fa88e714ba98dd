"""Bots written for ludopy, whose pieces have numbers.

A game's history says from which step a pawn moved, but not which of several there. So the bot notes the
numbering after each of its own choices, under the history that led to it, and follows later moves from there.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

from ludo.core.boards import CROSS, DANISH
from ludo.core.boards.board import YARD
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.state import LOOSE, SLOTS
from ludo.core.errors import IllegalMoveError, SetupError, quoted
from ludo.core.game import Game, record_of, replay, switches_in
from ludo.core.move import Move
from ludo.core.position import Position
from ludo.core.records.record import Entry

Pieces = dict[Color, tuple[int, ...]]  # each colour's steps, by the number of the piece

# A game needs only its latest, so this is room for that many games at once.
_MOST_NOTES = 4096


class LudopyBot:
    def __init__(self, choose: Callable[..., Any]) -> None:
        self.__name__ = getattr(choose, "__name__", type(choose).__name__)  # for the arena's tables
        self._choose = choose
        self._notes: dict[int, tuple[Position, Pieces]] = {}  # the one that was used last comes last

    def choose(self, game: Game) -> Move:
        switches = switches_in(game)
        board = switches.board
        if board not in (CROSS, DANISH):
            raise SetupError(f"a ludopy bot cannot play on {board.title}: use rules=danish, for two to four")
        if switches.hand or switches.shut_ramps or switches.roll_for_partner or switches.blockades == LOOSE:
            raise SetupError(f"ludopy's arguments cannot describe a game of {game.rules}: use rules=danish")
        moves = {move.start: move for move in game.legal_moves if not move.is_pass}
        if not moves and game.legal_moves:  # A pass is all that is left to a side that has resigned.
            return game.legal_moves[0]
        if not moves:
            raise IllegalMoveError("there is no move to choose")
        record = record_of(game)
        start, history = replay(replace(record, entries=())).position, record.entries[:-1]
        keys = list(accumulate(history, _key_after, initial=hash(tuple(f"{game.rules} {start}".encode()))))
        pieces = self._pieces_after(history, keys, start, game)
        piece = self._ask(game, pieces, [n for n, step in enumerate(pieces[game.turn]) if step in moves])
        move = moves[pieces[game.turn][piece]]
        after = game.after(move)
        key = _key_after(keys[-1], Entry(game.turn, game.die, move))
        self._note(key, after, _moved(pieces, game.turn, piece, move, after))
        return move

    def _ask(self, game: Game, pieces: Pieces, movable: list[int]) -> int:
        import numpy as np  # here, as the other bots need none

        # Clockwise from the mover. An empty seat's pieces stay at home, as a ghost player's do in ludopy.
        sides = [COLORS[(SEAT[game.turn] + side) % CROSS.seats] for side in range(CROSS.seats)]
        rows = [(*pieces.get(color, [YARD] * SLOTS), *[CROSS.finish] * SLOTS)[:SLOTS] for color in sides]
        piece = self._choose(game.die, np.array(movable), np.array(rows[0]), np.array(rows[1:]))
        if np.size(piece) != 1 or piece not in movable:
            raise IllegalMoveError(f"{self.__name__} chose piece {quoted(piece)}, but may move {movable}")
        return movable[movable.index(piece)]

    def _pieces_after(self, history: Sequence[Entry], keys: list[int], start: Position, game: Game) -> Pieces:
        known = next((count for count in range(len(history), 0, -1) if keys[count] in self._notes), 0)
        position, pieces = self._notes[keys[known]] if known else (start, start.pawns)
        self._note(keys[known], position, pieces)
        replayed = Game.from_position(position, game.rules, seed=0)
        for count, (color, die, move) in enumerate(history[known:], known + 1):
            if die:
                replayed.roll(die)
            if die and move and move not in replayed.legal_moves:
                # A resigned side's pass, which a game begun from a position knows nothing of.
                replayed = replay(replace(record_of(game), entries=tuple(history[:count])))
            elif move and not replayed.play(move).is_pass:
                pieces = _moved(pieces, color, pieces[color].index(move.start), move, replayed.position)
        return pieces

    def _note(self, key: int, position: Position, pieces: Pieces) -> None:
        self._notes.pop(key, None)
        self._notes[key] = position, pieces
        if len(self._notes) > _MOST_NOTES:
            del self._notes[next(iter(self._notes))]


def from_ludopy(choose: Callable[..., Any]) -> LudopyBot:
    """A bot from `choose(dice, move_pieces, player_pieces, enemy_pieces)`, which returns a piece's number."""
    if not callable(choose) or isinstance(choose, type):
        raise SetupError(f"from_ludopy takes a function or an object's method, not {quoted(choose)}")
    return LudopyBot(choose)


def _key_after(key: int, entry: Entry) -> int:
    """Of integers alone, whose hashes are the same in every process."""
    return hash((key, entry.die or 0, entry.move.start if entry.move else -1))


def _moved(pieces: Pieces, color: Color, piece: int, move: Move, after: Position) -> Pieces:
    own = (*pieces[color][:piece], move.end, *pieces[color][piece + 1 :])
    pawns = after.pawns
    return {
        each: tuple(step if step in pawns[each] else YARD for step in steps)
        for each, steps in {**pieces, color: own}.items()
    }
