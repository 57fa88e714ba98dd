"""The players, and a game's beginning and end, in words."""

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ludo.cli.console import colored
from ludo.core.color import Color
from ludo.core.game import Game, record_of, winners_of
from ludo.core.opening import first_player, rounds_of

_CUT = "..."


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


def result(game: Game) -> Text:
    if not game.is_over:
        return player(game, game.turn) + (f" has a {game.die} to play." if game.die else " is to roll.")
    names = [player(game, color) for color in winners_of(game)]
    line = Text(" and ").join(names) + (" win!" if len(names) > 1 else " wins!")
    return line + f" Places: {', '.join(game.places)}." if len(game.places) > 1 else line
