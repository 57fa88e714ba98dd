"""`ludo hint`"""

from typing import Annotated

import typer
from rich.table import Table

from ludo.cli.console import AsJson, colored, console, print_json
from ludo.core.game import Game

APPROXIMATE = "Under these rules the figures are approximate."


def percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%, so that a near win does not look like the win beside it."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def hint(
    position: Annotated[
        list[str],
        typer.Argument(metavar="POSITION", help='As in "red:0,0,12,57 yellow:0,0,0,40 turn:red die:6".'),
    ],
    rules: Annotated[str, typer.Option(help="A preset and switches.")] = "classic",
    as_json: AsJson = False,
) -> None:
    """Rank the moves of a position, each with its chance of winning and its reasons."""
    game = Game.from_position(" ".join(position), rules)

    from ludo import coach

    advice = coach.hint(game)
    if as_json:
        print_json(advice.as_json())
        return
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    table.add_column("Wins" if advice.place == 1 else f"Place {advice.place}", justify="right", no_wrap=True)
    table.add_column("Why")
    for option in advice.moves:
        table.add_row(str(option.move), percent(option.chance), option.why)
    out = console()
    out.print(colored(game.turn) + f" has a {game.die} to play.", table, sep="\n")
    if advice.approximate:
        out.print(APPROXIMATE)
