"""Fair Ludo: the board game as a library."""

from ludo.core.color import Color
from ludo.core.errors import (
    IllegalMoveError,
    LudoError,
    PositionError,
    RecordError,
    RollError,
    RulesError,
    SetupError,
)
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.position import Position
from ludo.core.rules import Rules

__version__ = "1.0.0"

__all__ = [
    "Color",
    "Game",
    "IllegalMoveError",
    "LudoError",
    "Move",
    "Position",
    "PositionError",
    "RecordError",
    "RollError",
    "Rules",
    "RulesError",
    "SetupError",
]
