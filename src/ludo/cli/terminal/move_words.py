"""A move, or a roll that has none, in words."""

from collections import Counter
from collections.abc import Iterator

from ludo.core.boards.board import START, YARD, Board
from ludo.core.explain import Path, duty_of, lost_move_reason, path_of
from ludo.core.game import Game, state_of, switches_in
from ludo.core.move import Move
from ludo.core.text import listed

_DUTIES = {"clear_start": "the start must be cleared", "enter": "a pawn must come out"}


def entry_words(game: Game, die: int | None, move: Move | None) -> str:
    """What follows the player's name. `game` has yet to take the move, or the roll if that has none."""
    if die is None:
        return " declines the extra roll."
    if move is None:
        why = lost_move_reason(state_of(game), switches_in(game), die)
        return f" rolls {die}: no move. {why[:1].upper()}{why[1:]}."
    words = f" rolls {die}: {move_words(game, move)}"
    if duty := duty_of(state_of(game), switches_in(game)):
        return f"{words} (forced: {_DUTIES[duty]})."
    is_forced_back = move.end == YARD and len(game.legal_moves) == 1
    return f"{words} (forced: there is no other move)." if is_forced_back else f"{words}."


def move_words(game: Game, move: Move) -> str:
    """Of a move that is legal in `game`."""
    if move.is_pass:
        return "pass"
    # A move that was read from a record does not know its captures.
    move = game.legal_moves[game.legal_moves.index(move)]
    switches = switches_in(game)
    return ", ".join(_stages(switches.board, move, path_of(state_of(game), switches, move)))


def _stages(board: Board, move: Move, path: Path) -> Iterator[str]:
    landing = path.hops[-1]
    yield "enter a pawn" if move.start == YARD else f"{move.start} to {_place(board, landing)}"
    if board.finish in path.hops[:-1]:
        yield "on the bounce"
    if path.jump:
        yield f"star jump to {_place(board, path.jump)}"
    if victims := Counter(move.captures):
        yield "taking " + listed((color if n == 1 else f"{n} {color}" for color, n in victims.items()), "and")
    if guard := path.guard:
        is_on_globe = board.globes >> (path.jump or landing) & 1 or guard.step == START
        by = f"{guard.color} on a globe" if is_on_globe else f"{guard.color}'s pair"
        yield f"sent back to the yard by {by}"


def _place(board: Board, step: int) -> str:
    if step < board.goal:
        return str(step)
    return "the finish" if board.goal == board.finish else f"{step} in the goal row"
