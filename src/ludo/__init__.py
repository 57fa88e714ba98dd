"""Fair Ludo: the board game as a library."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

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

__version__ = "2.0.0"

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

if not TYPE_CHECKING:

    def __getattr__(name: str) -> ModuleType:
        """`ludo.coach` and the like load on first use, as most of them bring in the compiler."""
        if name in ("arena", "bots", "coach", "envs"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
