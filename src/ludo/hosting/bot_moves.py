"""How a built-in bot is asked to act at a table."""

import hmac
from typing import NamedTuple

from ludo import bots
from ludo.core.game import Game
from ludo.tables.commands import BotActs
from ludo.tables.table import Table


class Question(NamedTuple):
    """All that a bot is given, so it can learn nothing of the dice to come."""

    position: str
    rules: str
    seed: int


def unchosen_act(table: Table) -> BotActs | None:
    """A roll, or the only move. None if there is a choice to make."""
    moves = table.started_game.legal_moves
    return BotActs(table.seq, str(moves[0]) if moves else None) if len(moves) < 2 else None


def question_at(table: Table) -> Question:
    """The seed follows from the dice's secret, so the same dice give the same game wherever it is played."""
    digest = hmac.digest(table.keys.secret.encode(), b"bot %d" % table.rolls, "sha256")
    return Question(str(table.started_game.position), str(table.rules), int.from_bytes(digest[:4]))


def choose(bot: str, question: Question) -> str:
    game = Game.from_position(question.position, rules=question.rules)
    return str(bots.get(bot, seed=question.seed).choose(game))
