"""A game's events in words."""

from collections import Counter

from rich.text import Text

from ludo.cli.console import colored
from ludo.core.boards.cross import FINISH, YARD
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.moves import partner_of
from ludo.core.game import Game, record_of
from ludo.core.move import Move
from ludo.core.opening import first_player, rounds_of
from ludo.core.rules import switches_of
from ludo.core.text import listed


def player(game: Game, color: Color) -> Text:
    """The colour always shows, so that the line reads without colour."""
    record = record_of(game)
    bot = record.bots.get(color)
    name = record.names.get(color) or (bot and f"{bot} bot")
    return colored(color, f"{name} ({color})" if name else None)


def move_words(move: Move) -> str:
    if move.is_pass:
        return "pass"
    end = "the finish" if move.end == FINISH else move.end
    words = "enter a pawn" if move.start == YARD else f"{move.start} to {end}"
    victims = [color if count == 1 else f"{count} {color}" for color, count in Counter(move.captures).items()]
    return f"{words}, taking {listed(victims, 'and')}" if victims else words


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
    if game.winner is None or not game.is_over:
        return player(game, game.turn) + (f" has a {game.die} to play." if game.die else " is to roll.")
    line = player(game, game.winner)
    if switches_of(game.rules).teams:
        line += Text(" and ") + player(game, COLORS[partner_of(SEAT[game.winner])]) + " win!"
    else:
        line += " wins!"
    return line + f" Places: {', '.join(game.places)}." if len(game.places) > 1 else line
