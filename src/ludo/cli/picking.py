"""Picks a player out of a record, by colour, name or bot."""

from ludo.core.color import Color
from ludo.core.errors import LudoError, quoted
from ludo.core.game import Game
from ludo.core.text import listed, tidy

PLAYER_HELP = "A colour, a name, or a bot as in 'medium' or 'my_bot.py:MyBot'."


def colors_of(who: str, game: Game) -> list[Color]:
    """Several, if they share the name or the bot. A record keeps only the last part of `FILE.py:NAME`."""
    for wanted in (tidy(who), tidy(who.rpartition(":")[2])):
        for labels in ({color: color for color in game.players}, game.names, game.bots):
            if colors := [
                color for color in game.players if color in labels and tidy(labels[color]) == wanted
            ]:
                return colors
    return []


def not_playing(who: str, game: Game) -> LudoError:
    labels = (game.names.get(color) or game.bots.get(color) for color in game.players)
    choices = dict.fromkeys([*filter(None, labels), *game.players])
    return LudoError(f"no player is {quoted(who)}: choose {listed(choices)}")
