"""`ludo play`"""

import os
import shlex
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ludo import bots
from ludo.cli.files import read_game
from ludo.cli.terminal.saving import SaveFile
from ludo.cli.terminal.table import Table
from ludo.core.bot_names import bot_in_seat, bot_seat
from ludo.core.color import COLORS, Color
from ludo.core.errors import SetupError
from ludo.core.game import Game, record_of, replay
from ludo.core.text import tidy

Seat = Annotated[
    str | None, typer.Option(metavar="WHO", help="A person's name, 'human', or a bot as in 'bot:medium'.")
]

_HUMAN = "human"
_DEFAULT_BOT = bot_seat("medium")


def play(
    red: Seat = None,
    green: Seat = None,
    yellow: Seat = None,
    blue: Seat = None,
    rules: Annotated[str | None, typer.Option(help="A preset and switches. [default: classic]")] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the dice and the bots repeatable.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry on from a record.")] = None,
) -> None:
    """Play in the terminal.

    With no seat named, you are red against three medium bots. With one, medium bots take the other three.
    """
    seats = {
        color: who for color, who in zip(COLORS, (red, green, yellow, blue), strict=True) if who is not None
    }
    if resume is None:
        game = _new_game(seats, rules or "classic", seed)
    elif seats or rules:
        raise SetupError("--resume takes its players and rules from the record")
    else:
        game = replay(record_of(read_game(str(resume))), seed)
    opponents = {
        color: bots.get(name, None if seed is None else seed + number)
        for number, (color, name) in enumerate(record_of(game).bots.items(), 1)
    }
    save_file = SaveFile(resume)
    try:
        Table(game, opponents, save_file.write).play()
    except (EOFError, KeyboardInterrupt):
        print()
    _say_where(game, save_file.write(game))


def _new_game(seats: dict[Color, str], rules: str, seed: int | None) -> Game:
    if len(seats) < 2:
        seats = dict.fromkeys(COLORS, _DEFAULT_BOT) | (seats or {Color.RED: _HUMAN})
    names: dict[str, str] = {}
    bot_names = {}
    for color, who in seats.items():
        if (bot := bot_in_seat(who)) is not None:
            bot_names[color] = bot
        elif tidy(who) != _HUMAN:
            names[color] = who
    game = Game(seats, rules, seed, names=names)
    return replay(replace(record_of(game), bots=bot_names), seed)


def _say_where(game: Game, path: Path | None) -> None:
    if path is None:
        print("No folder could be written. Keep this record, and open it with 'ludo play --resume FILE':\n")
        print(game.record())
        return
    file = subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
    if game.is_over:
        print(f"Saved. To see where it was won: ludo review {file}")
    else:
        print(f"Saved. To carry on: ludo play --resume {file}")
