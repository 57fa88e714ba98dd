"""`ludo replay`"""

from typing import Annotated

import typer
from rich.text import Text

from ludo.cli.console import AsJson, console, print_json
from ludo.cli.files import RecordFile, read_game
from ludo.cli.serve import open_board
from ludo.cli.terminal.narration import opening_lines, player, result
from ludo.cli.terminal.screen import frame
from ludo.cli.terminal.stepping import Stepper, told_entries, told_resignations
from ludo.core.errors import LudoError
from ludo.core.game import Game, record_of


def replay(
    file: RecordFile,
    as_json: AsJson = False,
    step: Annotated[bool, typer.Option("--step", help="Step through it, forward and back.")] = False,
    browser: Annotated[bool, typer.Option("--browser", help="Open it in the browser.")] = False,
) -> None:
    """Check a record and show it."""
    if as_json + step + browser > 1:
        raise LudoError("choose one of --json, --step and --browser")
    if step and file == "-":
        raise LudoError("--step reads its keys from standard input, so the record must be in a file")
    game = read_game(file)
    if as_json:
        outcome = {"winner": game.winner, "rolls": _rolls(game)}
        print_json({"position": str(game.position), **outcome, "resigned": game.resigned})
    elif step:
        Stepper(game).run()
    elif browser:
        from ludo.server.shown_records import put_on_show

        open_board(page=f"/#/record/replay/{put_on_show(game.record())}")
    else:
        _tell(game)


def _tell(game: Game) -> None:
    record, players = record_of(game), {color: player(game, color) for color in game.players}
    told = zip(record.entries, told_entries(record), strict=True)
    lines = [Text(f"Rules: {game.rules}"), *opening_lines(game), *told_resignations(game, 0, player)]
    for count, (entry, words) in enumerate(told, 1):
        if words:
            lines += [players[entry.color] + words, *told_resignations(game, count, player)]
    out = console()
    out.print(Text("\n").join(lines), end="\n\n", soft_wrap=True)
    out.print(frame(game))
    out.print(Text(f"\n{game.position}\nRolls: {_rolls(game)}. ") + result(game), soft_wrap=True)


def _rolls(game: Game) -> int:
    return sum(entry.die is not None for entry in game.history)
