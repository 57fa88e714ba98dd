"""A whole game as data, and as the text of a .ludo file. `reading` goes the other way."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NamedTuple

from ludo.core.boards import CROSS
from ludo.core.color import Color
from ludo.core.errors import RecordError, excerpt, quoted
from ludo.core.move import Move
from ludo.core.opening import OpeningRoll, rounds_of
from ludo.core.position import Position
from ludo.core.records.proof import Proof
from ludo.core.rules import PRESETS, Rules, board_for

Spans = tuple[range, ...]  # roll numbers as rising runs, written as in `3-5 9`

_SPAN = re.compile(r"([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?")

# A record is written in the oldest format that can hold it, so that older programs read all that they can.
FIRST_FORMAT = 1
OWN_DICE_FORMAT = 2
BOARDS_FORMAT = 3
CLUBS_FORMAT = 4
RESIGNING_FORMAT = 5
RESTORED_FORMAT = 6
HANDS_FORMAT = 7
NEWEST_FORMAT = HANDS_FORMAT

# Those that came with HANDS_FORMAT.
_LATER_SWITCHES = ("dice", "bank_sixes", "captor", "ramp", "must_capture", "roll_for_partner", "goal_jumps")

FINAL = "final"

_ROUND = re.compile(rf"{FINAL}|[1-9][0-9]{{0,8}}")
_DATE = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2})(?: ([0-9]{2}:[0-9]{2}) utc)?")


def with_roll(spans: Spans, number: int) -> Spans:
    """`number` is above all the others."""
    if spans and spans[-1].stop == number:
        return (*spans[:-1], range(spans[-1].start, number + 1))
    return (*spans, range(number, number + 1))


def spans_of(rising: Iterable[int]) -> Spans:
    spans: list[range] = []
    for number in rising:
        spans[-1:] = with_roll(tuple(spans[-1:]), number)
    return tuple(spans)


def up_to(spans: Iterable[range], last: int) -> Spans:
    return tuple(range(span.start, min(span.stop, last + 1)) for span in spans if span.start <= last)


def write_spans(spans: Spans, separator: str = " ") -> str:
    return separator.join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in spans)


def parse_spans(text: str, after: int) -> list[range]:
    """Every number must be above `after`."""
    spans = []
    for word in text.replace(",", " ").split():
        match = _SPAN.fullmatch(word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or span.start <= after:
            raise RecordError(
                f"cannot read {quoted(word)}: list the rolls in rising order, as in '3-5 9'",
                reason="unreadable_roll_list",
                text=excerpt(word),
            )
        spans.append(span)
        after = span[-1]
    return spans


class Entry(NamedTuple):
    """A line of play. It has no move if the roll had none, is held or still awaits it.

    It has no die where an extra roll is declined, and for each move of a hand after the first.
    """

    color: Color
    die: int | None
    move: Move | None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


@dataclass(frozen=True)
class Resignation:
    """A line such as `red resigns`. In teams it is the whole side's."""

    color: Color
    after: int  # how many entries come before it
    # Whether the last of those has a move. If that move is cut off, the resignation lies beyond the end.
    follows_move: bool = False
    line_number: int | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return f"{self.color} resigns"


@dataclass(frozen=True)
class Record:
    """A game begins with either an `opening` or a `start`, in which no single die awaits its move."""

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
    resignations: tuple[Resignation, ...] = ()

    @property
    def dice(self) -> list[int]:
        """Every roll in order, the opening ones first."""
        return [roll.die for roll in self.opening] + [entry.die for entry in self.entries if entry.die]


def resignations_within(record: Record) -> tuple[Resignation, ...]:
    """Without those that lie beyond its entries, where these were cut short."""
    entries = record.entries
    return tuple(
        each
        for each in record.resignations
        if each.after <= len(entries) and not (each.follows_move and entries[each.after - 1].move is None)
    )


def write_record(record: Record) -> str:
    lines = list(map(str, record.entries))
    for resignation in reversed(resignations_within(record)):
        lines.insert(resignation.after, str(resignation))
    return "\n".join([*_header(record), "", *lines]).rstrip("\n") + "\n"


def _format_of(record: Record) -> int:
    if _has_later_switches(record.rules):
        return HANDS_FORMAT
    if any(proof.restored for proof in record.proofs):
        return RESTORED_FORMAT
    if resignations_within(record):
        return RESIGNING_FORMAT
    if record.club or record.round or record.date:
        return CLUBS_FORMAT
    if board_for(record.rules, record.players) is not CROSS:
        return BOARDS_FORMAT
    return OWN_DICE_FORMAT if record.own_rolls else FIRST_FORMAT


def _has_later_switches(rules: Rules) -> bool:
    values, classic = rules.switches, PRESETS["classic"]
    return values["blockades"] == "loose" or any(values[name] != classic[name] for name in _LATER_SWITCHES)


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
        if proof.restored:
            yield f"dice-restored: {proof.restored}"
        yield from (f"dice-contribution: {contribution}" for contribution in proof.contributions)
        if proof.secret:
            yield f"dice-secret: {proof.secret}"


def _written_name(name: str) -> str:
    """As typed, unless this or an older version could read it as a remark or as quoted."""
    return json.dumps(name, ensure_ascii=False) if "#" in name or name.startswith('"') else name


def cut_at(entries: tuple[Entry, ...], count: int, awaits_move: bool) -> tuple[Entry, ...]:
    """The first `count`. With `awaits_move`, the last of them loses its move."""
    return (*entries[: count - 1], entries[count - 1]._replace(move=None)) if awaits_move else entries[:count]


def undone(record: Record, count: int, awaits_move: bool) -> Record:
    """The record with its entries cut short, and one more undo."""
    entries = cut_at(record.entries, count, awaits_move)
    kept = replace(record, entries=entries, line_numbers=(), undos=record.undos + 1)
    rolls = len(kept.dice)
    # A proof that ran past the record's end would read as a mismatch.
    proofs = (
        replace(proof, count=min(proof.count, rolls - proof.first + 1))
        for proof in record.proofs
        if proof.first <= rolls + 1
    )
    own_rolls = up_to(record.own_rolls, rolls)
    return replace(kept, proofs=tuple(proofs), own_rolls=own_rolls, resignations=resignations_within(kept))


def date_at(moment: float) -> str:
    """With its time, since an evening in the Americas is the next day in UTC."""
    return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d %H:%M UTC")


def parse_round(text: str) -> str:
    if not _ROUND.fullmatch(text):
        raise RecordError(
            f"a round is a number or '{FINAL}', not {quoted(text)}",
            reason="unreadable_round",
            text=excerpt(text),
        )
    return text


def parse_date(text: str) -> str:
    with suppress(ValueError):
        if match := _DATE.fullmatch(text):
            datetime.fromisoformat(f"{match[1]} {match[2] or '00:00'}")
            return text.upper()
    raise RecordError(
        f"a date is written as in '2026-03-29' or '2026-03-29 18:30 UTC', not {quoted(text)}",
        reason="unreadable_date",
        text=excerpt(text),
    )
