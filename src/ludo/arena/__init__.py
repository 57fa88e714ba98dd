"""Matches between bots: `run(["my_bot.py:MyBot", "medium"], games=10_000)`."""

from ludo.arena.entrants import BotError
from ludo.arena.results import Interrupted, Player, Result, Score
from ludo.arena.running import run

__all__ = ["BotError", "Interrupted", "Player", "Result", "Score", "run"]
