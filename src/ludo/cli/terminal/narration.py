"""A game in words: its players, its opening, each move and its result."""

from collections import Counter
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ludo.cli.console import colored
from ludo.core.boards.board import START, YARD, Board
from ludo.core.color import Color
from ludo.core.explain import Path, duty_of, obstacles_to, path_of, reason_of
from ludo.core.game import (
    Game,
    places_of,
    record_of,
    resignations_of,
    side_colors,
    state_of,
    switches_in,
    winners_of,
)
from ludo.core.move import Move
from ludo.core.opening import first_player, rounds_of
from ludo.core.text import listed

_CUT = "..."

_DUTIES = {"clear_start": "the start must be cleared", "enter": "a pawn must come out"}


def player(game: Game, color: Color, width: int | None = None) -> Text:
    """The colour always shows, even if the name is cut to `width`: it tells apart players of one name."""
    record = record_of(game)
    bot = record.bots.get(color)
    name = record.names.get(color) or (bot and f"{bot} bot")
    if name and width and cell_len(name) > width:
        name = set_cell_size(name, width - len(_CUT)).rstrip() + _CUT
    return colored(color, f"{name} ({color})" if name else None)


def undo_words(move: str, rolls: int) -> str:
    """What follows the player's name."""
    if not rolls:
        return f' takes back "{move}".'
    since = "the roll" if rolls == 1 else f"the {rolls} rolls"
    return f' takes back "{move}" and {since} since. The dice will fall as they did.'


def opening_lines(game: Game) -> list[Text]:
    record = record_of(game)
    if not record.opening:
        return []
    rounds = rounds_of(record.players, record.opening)
    lines = [
        Text(f"{'Tie, so again' if again else 'Opening roll'}: ") + ", ".join(f"{c} {d}" for c, d in rolls)
        for again, rolls in enumerate(rounds)
    ]
    return [*lines, player(game, first_player(rounds)) + " begins."]


def resignation_words(game: Game, color: Color) -> str:
    """What follows the player's name."""
    partners = side_colors(game, color)[1:]
    return f" resigns, for {partners[0]} too." if partners else " resigns."


def result(game: Game) -> Text:
    if game.is_over:
        names = [player(game, color) for color in winners_of(game)]
        line = Text(" and ").join(names) + (" win!" if len(names) > 1 else " wins!")
        if len(game.places) > 1:
            line += f" Places: {', '.join(game.places)}."
    else:
        line = player(game, game.turn) + (f" has a {game.die} to play." if game.die else " is to roll.")
    places = places_of(game)
    resigners = [
        f"{' and '.join(side_colors(game, each.color))} (place {places[each.color]})"
        for each in resignations_of(game)
    ]
    return line + f" Resigned: {', '.join(resigners)}." if resigners else line


def entry_words(game: Game, die: int | None, move: Move | None) -> str:
    """What follows the player's name. `game` has yet to take the move, or the roll if that has none."""
    if die is None:
        return " declines the extra roll."
    if move is None:
        why = reason_of(obstacles_to(state_of(game), switches_in(game), die))
        return f" rolls {die}: no move. {why[:1].upper()}{why[1:]}."
    words = f" rolls {die}: {move_words(game, move)}"
    if duty := duty_of(state_of(game), switches_in(game)):
        return f"{words} (forced: {_DUTIES[duty]})."
    if move.is_pass and len(game.legal_moves) == 1:
        return f"{words} (forced: a side that has resigned never finishes)."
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
