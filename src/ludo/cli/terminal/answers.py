"""What the player can ask for at a prompt: help, and a hint."""

from collections.abc import Callable

from rich.text import Text

from ludo.cli.console import said_if_slow
from ludo.cli.hint import APPROXIMATE, percent
from ludo.core.boards import CROSS, SIX_ARMS
from ludo.core.boards.board import GAP_STEP
from ludo.core.drawing import GLOBE, PRINTED_START, SHUT_RAMP, STAR
from ludo.core.game import Game, around_resignations, record_of, switches_in
from ludo.core.move import Move


def help_lines(game: Game) -> list[str]:
    players = " --players 6" if switches_in(game).board is SIX_ARMS else ""
    picking = "A number picks that choice; the pawn that it moves is marked [1]."
    if switches_in(game).hand:
        picking = "A number picks a pawn and a die. The pawn is marked [1], or 1/2."
    return [
        f"Enter rolls. {picking}",
        "h gives a hint. u undoes the last choice, and the dice stay. q saves and quits.",
        "resign gives up the game. For another person, add the colour.",
        *legend(game),
        f"To read this game's rules: ludo rules {game.rules}{players}",
    ]


def legend(game: Game) -> list[str]:
    """The marks that this game's board has, and its steps."""
    switches = switches_in(game)
    board = switches.board
    has_ramp = board.goal == board.finish
    marks = {
        f"{PRINTED_START if board is CROSS else '><^v'} start": True,
        f"{STAR} safe square": switches.safe_squares,
        f"{STAR} star": board.stars,
        f"{GLOBE} globe": board.globes,
        "--- no square": board.grid.bridges,
        "= ramp, # finish" if has_ramp else "# goal row": True,
        f"{SHUT_RAMP} shut ramp": switches.shut_ramps,
        "_ gap in a yard": True,
    }
    pawns = "R is a red pawn, R2 two of them, and RG a red and a green on one square."
    home = f"ramp is {board.lap_end + 1} to {board.finish - 1}, and the finish {board.finish}"
    if not has_ramp:
        home = f"goal row is {board.goal} to {board.finish}"
    if switches.shut_ramps:
        home = f"ramp is {board.lap_end + 1} to {board.finish - 1}; {GAP_STEP} is just before 1"
    return [
        "R is a red pawn, and G a green one." if board.one_to_a_square else pawns,
        ", ".join(mark for mark, is_shown in marks.items() if is_shown) + ".",
        f"Steps count from a pawn's own start, 1. Its {home}.",
    ]


def hint_lines(game: Game, label: Callable[[Move], str]) -> list[str]:
    if not game.legal_moves:
        return ["A hint ranks the moves for a roll, so there is none before you roll."]

    with said_if_slow(Text("The coach is thinking...")):
        from ludo import coach

        advice = coach.hint(game)
    chance = "chance" if advice.place == 1 else f"chance of place {advice.place}"
    lines = [f"{label(each.move)} {percent(each.chance)} {chance}: {each.why}" for each in advice.moves]
    return [*lines, approximate_note(game)] if advice.approximate else lines


def approximate_note(game: Game) -> str:
    """Why the coach's figures for this game are approximate, where they are."""
    is_played_on = any(not after.is_over for _, after in around_resignations(record_of(game)))
    return (
        "Play went on after a resignation, so the figures are approximate." if is_played_on else APPROXIMATE
    )
