"""Matches and leagues between bots: `run(["my_bot.py:MyBot", "medium"], games=10_000)`."""

from ludo.arena.entrants import BotError
from ludo.arena.leagues.running import league
from ludo.arena.leagues.standings import Standing, Standings
from ludo.arena.results import Interrupted, Player, Result, Score
from ludo.arena.running import run

__all__ = ["BotError", "Interrupted", "Player", "Result", "Score", "Standing", "Standings", "league", "run"]
