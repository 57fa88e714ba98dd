"""A whole game as data, and as the text of a .ludo file. `reading` goes the other way."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ludo.core.boards import CROSS
from ludo.core.color import Color
from ludo.core.move import Move
from ludo.core.opening import OpeningRoll, rounds_of
from ludo.core.position import Position
from ludo.core.records.proof import Proof
from ludo.core.records.spans import Spans, write_spans
from ludo.core.rules import Rules, board_for

# A record is written in the oldest format that can hold it, so that older programs read all that they can.
FIRST_FORMAT = 1
OWN_DICE_FORMAT = 2
BOARDS_FORMAT = 3
CLUBS_FORMAT = 4
NEWEST_FORMAT = CLUBS_FORMAT


class Entry(NamedTuple):
    """A line of play. It has no move if the roll had none or still awaits it, and no die if declined."""

    color: Color
    die: int | None
    move: Move | None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


@dataclass(frozen=True)
class Record:
    """A game begins with either an `opening` or a `start`, in which no roll awaits its move."""

    players: tuple[Color, ...]
    rules: Rules
    opening: tuple[OpeningRoll, ...] = ()
    start: Position | None = None
    entries: tuple[Entry, ...] = ()
    names: Mapping[Color, str] = field(default_factory=dict)
    bots: Mapping[Color, str] = field(default_factory=dict)
    undos: int = 0
    proofs: tuple[Proof, ...] = ()
    # Where each entry stood, in a record that was read from text.
    line_numbers: tuple[int, ...] = field(default=(), compare=False)
    # The rolls that players threw themselves, which a proof skips.
    own_rolls: Spans = ()
    # Where and when it was played, as written.
    club: str | None = None
    round: str | None = None
    date: str | None = None

    @property
    def dice(self) -> list[int]:
        """Every roll in order, the opening ones first."""
        return [roll.die for roll in self.opening] + [entry.die for entry in self.entries if entry.die]


def write_record(record: Record) -> str:
    return "\n".join([*_header(record), "", *map(str, record.entries)]).rstrip("\n") + "\n"


def _format_of(record: Record) -> int:
    if record.club or record.round or record.date:
        return CLUBS_FORMAT
    if board_for(record.rules, record.players) is not CROSS:
        return BOARDS_FORMAT
    return OWN_DICE_FORMAT if record.own_rolls else FIRST_FORMAT


def _header(record: Record) -> Iterator[str]:
    yield f"ludo: {_format_of(record)}"
    occasion = {
        "club": record.club and _written_name(record.club),
        "round": record.round,
        "date": record.date,
    }
    yield from (f"{key}: {value}" for key, value in occasion.items() if value)
    yield f"players: {' '.join(record.players)}"
    yield f"rules: {record.rules}"
    for color in record.players:
        if color in record.names:
            yield f"name {color}: {_written_name(record.names[color])}"
        if color in record.bots:
            yield f"bot {color}: {record.bots[color]}"
    if record.start:
        yield f"position: {record.start}"
    else:
        rounds = rounds_of(record.players, record.opening)
        yield "opening: " + "; ".join(", ".join(f"{color} {die}" for color, die in rolls) for rolls in rounds)
    if record.undos:
        yield f"undos: {record.undos}"
    for line in textwrap.wrap(write_spans(record.own_rolls), break_on_hyphens=False):
        yield f"own-dice: {line}"
    for proof in record.proofs:
        yield f"dice-hash: {proof.hash}"
        yield f"dice-rolls: {proof.count} from {proof.first}"
        yield from (f"dice-contribution: {contribution}" for contribution in proof.contributions)
        if proof.secret:
            yield f"dice-secret: {proof.secret}"


def _written_name(name: str) -> str:
    """As typed, unless this or an older version could read it as a remark or as quoted."""
    return json.dumps(name, ensure_ascii=False) if "#" in name or name.startswith('"') else name
