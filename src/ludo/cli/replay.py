"""`ludo replay`"""

from rich.text import Text

from ludo.cli.console import AsJson, console, print_json
from ludo.cli.files import RecordFile, read_game
from ludo.cli.terminal.narration import move_words, opening_lines, player, result
from ludo.cli.terminal.screen import frame


def replay(
    file: RecordFile,
    as_json: AsJson = False,
) -> None:
    """Check a record and show it."""
    game = read_game(file)
    history = game.history
    rolls = sum(entry.die is not None for entry in history)
    if as_json:
        print_json({"position": str(game.position), "winner": game.winner, "rolls": rolls})
        return
    players = {color: player(game, color) for color in game.players}
    lines = [Text(f"Rules: {game.rules}"), *opening_lines(game)]
    for color, die, move in history[: -1 if game.die else None]:
        outcome = move_words(move) if move else "no move"
        lines.append(players[color] + (f" rolls {die}: {outcome}." if die else " declines the extra roll."))
    out = console()
    out.print(Text("\n").join(lines), end="\n\n", soft_wrap=True)
    out.print(frame(game))
    out.print(Text(f"\n{game.position}\nRolls: {rolls}. ") + result(game), soft_wrap=True)
