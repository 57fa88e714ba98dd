"""The bots of a terminal game. Only the command line names code to load: a record never does."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from ludo import bots
from ludo.cli.waiting import said_if_slow
from ludo.core.bot_names import bot_in_seat, bot_seat
from ludo.core.color import Color
from ludo.core.errors import SetupError
from ludo.core.records.record import Record

# What a record calls any bot that is not built in. The seat's name says which it was.
_OWN = "own"


class Opponents(NamedTuple):
    bots: dict[Color, bots.Bot]
    own_seats: dict[Color, str]  # as they were typed, and must be again to resume


def seat_bots(record: Record, seats: Mapping[Color, str], seed: int | None) -> tuple[Record, Opponents]:
    """The bots that `seats` names, and the record's in its other seats."""
    names, opponents = dict(record.names), Opponents({}, {})
    kinds: dict[Color, str] = {}
    for color in record.players:
        named = bot_in_seat(seats.get(color, ""))
        kind = record.bots.get(color) if named is None else named
        if kind is None:
            continue
        if named is not None:
            names.pop(color, None)
        bots_seed = None if seed is None else seed + len(kinds) + 1
        if kind in bots.NAMES:
            kinds[color], opponents.bots[color] = kind, bots.get(kind, bots_seed)
        elif named is None:
            raise SetupError(
                f"{color} was played by the bot {names.get(color, kind)}, and a saved game names no code to "
                f"load: add --{color} {bot_seat('FILE.py:NAME')}, or --{color} {bot_seat('medium')}"
            )
        else:
            names[color], opponents.bots[color] = _loaded(seats[color], bots_seed)
            kinds[color], opponents.own_seats[color] = _OWN, seats[color]
    return replace(record, names=names, bots=kinds), opponents


def _loaded(seat: str, seed: int | None) -> tuple[str, bots.Bot]:
    with said_if_slow(Text("Loading your bot...")):
        from ludo.arena.own_bot import OwnBot  # it brings the arena with it

        bot = OwnBot(seat.partition(":")[2].strip(), seed)
    return bot.name, bot
