"""What the player can ask for at a prompt: help, and a hint."""

from ludo.cli.hint import APPROXIMATE
from ludo.core.game import Game


def help_lines(game: Game) -> list[str]:
    return [
        "Enter rolls. A number picks that choice; the pawn that it moves is marked [1].",
        "h gives a hint. u undoes the last choice, and the dice stay. q saves and quits.",
        "R is a red pawn, R2 two of them, and RG a red and a green on one square.",
        "P start square, * safe square, = ramp, # finish, _ empty place in a yard.",
        "Steps count from a pawn's own start, 1. Its ramp is 52 to 56, and the finish 57.",
        f"To read this game's rules: ludo rules {game.rules}",
    ]


def hint_lines(game: Game) -> list[str]:
    moves = game.legal_moves
    if not moves:
        return ["A hint ranks the moves for a roll, so there is none before you roll."]

    from ludo import coach  # it loads the compiler

    advice = coach.hint(game)
    chance = "chance" if advice.place == 1 else f"chance of place {advice.place}"
    lines = []
    for option in advice.moves:
        reasons = "; ".join(map(str, option.reasons))
        lines.append(f"[{moves.index(option.move) + 1}] {option.chance:.1%} {chance}: {reasons}")
    return [*lines, APPROXIMATE] if advice.approximate else lines
