"""The header lines of a record, gathered one by one and then checked against each other."""

import json
import re
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ludo.core.color import COLORS, Color, parse_color, seat_players
from ludo.core.errors import LudoError, RecordError, excerpt, quoted
from ludo.core.loading import load_position, recorded_start, starting_state
from ludo.core.names import recorded_name
from ludo.core.opening import OpeningRoll, rounds_of
from ludo.core.position import Position, parse_position, position_of
from ludo.core.records.proof import CONTRIBUTION_PATTERN, HASH_PATTERN, MOST_CONTRIBUTIONS, Proof
from ludo.core.records.record import Entry, Record, Resignation, parse_date, parse_round, parse_spans, up_to
from ludo.core.rules import Rules, check_players, switches_of
from ludo.core.text import tidy, whole_number

_OPENING_ROLL = re.compile(r"([a-z]+)[ :]?([0-9]{1,9})")
_ROLL_RANGE = re.compile(r"([0-9]{1,9}) from ([1-9][0-9]{0,8})")
_BOT_NAME = re.compile(r"[a-z0-9_-]{1,40}")
_OWN_DICE = "own-dice"
_COLON = re.compile("[:\uff1a]")
# In a header's value, #2 is a number. A name may hold any #, so a remark must stand well clear of it.
_REMARK = re.compile(r"#(?![0-9])")
_REMARK_AFTER_NAME = re.compile(r"(?:\s\s|\t)#(?!\S)")


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Blame a line for any error within."""
    try:
        yield
    except LudoError as error:
        raise RecordError(error, number) from None


def is_header_line(plain: str) -> bool:
    key, colon, _ = plain.partition(":")
    return bool(colon) and (key in _PARSERS or key in _PROOF_PARSERS or key == _OWN_DICE)


class Header:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._lines: dict[str, int] = {}
        self._proofs: list[tuple[int, dict[str, Any]]] = []
        self._own_rolls: list[range] = []

    def add(self, number: int, line: str, plain: str) -> None:
        """Take a line both as it was typed, which names need, and tidied."""
        key, typed = plain.partition(":")[0], _COLON.split(line, maxsplit=1)[1]
        value = _REMARK.split(tidy(typed, tight=":-"), maxsplit=1)[0].strip()
        if key in _PROOF_PARSERS:
            self._add_to_proof(number, key, _PROOF_PARSERS[key](value))
        elif key == _OWN_DICE:
            self._own_rolls += parse_spans(value, after=self._own_rolls[-1][-1] if self._own_rolls else 0)
        elif key in self._lines or key == "ludo":
            raise RecordError(
                f"{key} is given twice; a file holds one game", reason="header_twice", header=key
            )
        elif key in _PARSERS:
            self._values[key] = _PARSERS[key](typed if _PARSERS[key] is _parse_name else value)
            self._lines[key] = number
        else:
            raise RecordError(
                f"unknown header {quoted(key)}; begin a remark with #",
                reason="unknown_header",
                text=excerpt(key),
            )

    def record_with(self, entries: dict[int, Entry], resigners: dict[int, Color]) -> Record:
        """The whole record, given its entries and those who resign by line number."""
        if "players" not in self._values:
            raise RecordError(
                "the record lacks a line such as 'players: red yellow'", reason="record_lacks_players"
            )
        players, rules = self._values["players"], self._values.get("rules", Rules())
        with at_line(self._lines.get("rules")):
            check_players(rules, players)
        opening = self._opening(players)
        start = None if opening else self._start(players, rules, entries)
        start, first_roll = recorded_start(start, rules) if start else (None, None)
        if start and first_roll:
            entries = self._with_first_roll(Entry(start.turn, first_roll, None), entries)
        record = Record(
            players,
            rules,
            opening,
            start,
            tuple(entries.values()),
            self._by_color("name", players),
            self._by_color("bot", players),
            self._values.get("undos", 0),
            self._whole_proofs(),
            tuple(entries),
            club=self._values.get("club"),
            round=self._values.get("round"),
            date=self._values.get("date"),
            resignations=_resignations(entries, resigners),
        )
        # Where the end was cut off, the rolls that come in its place are not yet anyone's own.
        return replace(record, own_rolls=up_to(self._own_rolls, len(record.dice)))

    def _opening(self, players: tuple[Color, ...]) -> tuple[OpeningRoll, ...]:
        if "opening" not in self._values:
            return ()
        with at_line(self._lines["opening"]):
            if "position" in self._values:
                raise RecordError(
                    "a record begins with an opening or with a position, not both",
                    reason="opening_and_position",
                )
            return tuple(roll for rolls in rounds_of(players, self._values["opening"]) for roll in rolls)

    def _start(self, players: tuple[Color, ...], rules: Rules, entries: dict[int, Entry]) -> Position:
        if "position" in self._values:
            position: Position = self._values["position"]
            with at_line(self._lines["position"]):
                if tuple(position.pawns) != players:
                    raise RecordError(
                        f"the position's colours are not the players, {' '.join(players)}",
                        reason="position_not_of_players",
                        colors=list(players),
                    )
                load_position(position, rules)
            return position
        if not entries:
            raise RecordError(
                "the record lacks a line such as 'opening: red 5, yellow 2'", reason="record_lacks_opening"
            )
        # With no opening written down, whoever rolls first began.
        number, entry = next(iter(entries.items()))
        if entry.color not in players:
            raise RecordError(
                f"{entry.color} is not playing", number, reason="not_playing", color=entry.color
            )
        return position_of(starting_state(players, rules, entry.color), switches_of(rules, players))

    def _with_first_roll(self, roll: Entry, entries: dict[int, Entry]) -> dict[int, Entry]:
        """A starting position's die is the record's first roll."""
        if not entries:
            return {self._lines["position"]: roll}
        number, entry = next(iter(entries.items()))
        if entry.die != roll.die:
            raise RecordError(
                f"the position has die:{roll.die}, so the first roll is a {roll.die}",
                number,
                reason="first_roll_differs",
                die=roll.die,
            )
        return entries

    def _by_color(self, kind: str, players: tuple[Color, ...]) -> dict[Color, str]:
        keys = {color: key for color in COLORS if (key := f"{kind} {color}") in self._values}
        for color, key in keys.items():
            if color not in players:
                raise RecordError(
                    f"{color} is not playing", self._lines[key], reason="not_playing", color=color
                )
        return {color: self._values[key] for color, key in keys.items()}

    def _add_to_proof(self, number: int, key: str, value: object) -> None:
        if key == "dice-hash":
            self._proofs.append((number, {"dice-contribution": []}))
        if not self._proofs:
            raise RecordError(f"{key} must follow a dice-hash line", reason="proof_lacks_hash", header=key)
        parts = self._proofs[-1][1]
        if key == "dice-contribution":
            parts[key].append(value)
        elif key in parts:
            raise RecordError(
                f"{key} is given twice for one dice-hash", reason="proof_header_twice", header=key
            )
        else:
            parts[key] = value

    def _whole_proofs(self) -> tuple[Proof, ...]:
        proofs: list[Proof] = []
        for number, parts in self._proofs:
            if "dice-rolls" not in parts:
                raise RecordError("this proof lacks its dice-rolls line", number, reason="proof_lacks_rolls")
            count, first = parts["dice-rolls"]
            if proofs and first < proofs[-1].numbers.stop:
                raise RecordError(
                    "this proof's rolls must follow those of the proof above it",
                    number,
                    reason="proofs_out_of_order",
                )
            contributions = tuple(parts["dice-contribution"])
            if len(contributions) > MOST_CONTRIBUTIONS:
                raise RecordError(
                    f"a proof has at most {MOST_CONTRIBUTIONS} contributions",
                    number,
                    reason="too_many_contributions",
                    limit=MOST_CONTRIBUTIONS,
                )
            secret, restored = parts.get("dice-secret"), parts.get("dice-restored")
            proofs.append(Proof(parts["dice-hash"], first, count, contributions, secret, restored))
        return tuple(proofs)


def _resignations(entries: dict[int, Entry], resigners: dict[int, Color]) -> tuple[Resignation, ...]:
    numbers, resignations = list(entries), []
    for number, color in resigners.items():
        after = bisect(numbers, number)
        follows_move = after > 0 and entries[numbers[after - 1]].move is not None
        resignations.append(Resignation(color, after, follows_move, number))
    return tuple(resignations)


def _parse_opening(text: str) -> list[tuple[Color, int]]:
    unread = _OPENING_ROLL.sub("", text).strip(",;. ")
    if unread or not text:
        raise RecordError(
            f"cannot read {quoted(unread)} in the opening: write it as in 'red 5, yellow 2'",
            reason="unreadable_opening",
            text=excerpt(unread),
        )
    return [(parse_color(color), int(die)) for color, die in _OPENING_ROLL.findall(text)]


def _parse_name(typed: str) -> str:
    typed = typed.strip()
    if not typed.startswith('"'):
        return recorded_name(_REMARK_AFTER_NAME.split(typed, maxsplit=1)[0])
    try:
        name, end = json.JSONDecoder().raw_decode(typed)
    except ValueError:
        raise RecordError(
            "a name that opens with a quote must be a whole JSON string", reason="name_quote_unclosed"
        ) from None
    if typed[end:].partition("#")[0].strip():
        raise RecordError("text follows the name's closing quote", reason="text_after_name")
    return recorded_name(name)


def _parse_undos(text: str) -> int:
    undos = whole_number(text)
    if undos is None:
        raise RecordError(
            f"undos is a count, not {quoted(text)}", reason="undos_not_a_count", text=excerpt(text)
        )
    return undos


def _parse_roll_range(text: str) -> tuple[int, int]:
    match = _ROLL_RANGE.fullmatch(text)
    if not match:
        raise RecordError(
            f"dice-rolls is written as in '412 from 1', not {quoted(text)}",
            reason="unreadable_roll_range",
            text=excerpt(text),
        )
    return int(match[1]), int(match[2])


def _parse_bot_name(text: str) -> str:
    if not _BOT_NAME.fullmatch(text):
        raise RecordError(
            f"expected a bot's name, not {quoted(text)}", reason="not_a_bot_name", text=excerpt(text)
        )
    return text


def _hex_parser(pattern: re.Pattern[str], digits: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not pattern.fullmatch(text):
            raise RecordError(
                f"expected {digits} hex digits, not {quoted(text)}",
                reason="not_hex_digits",
                digits=digits,
                text=excerpt(text),
            )
        return text

    return parse


_PARSERS: dict[str, Callable[[str], object]] = {
    "players": seat_players,
    "rules": Rules,
    "opening": _parse_opening,
    "position": parse_position,
    "undos": _parse_undos,
    "club": _parse_name,
    "round": parse_round,
    "date": parse_date,
    **{f"name {color}": _parse_name for color in COLORS},
    **{f"bot {color}": _parse_bot_name for color in COLORS},
}
_PROOF_PARSERS: dict[str, Callable[[str], object]] = {
    "dice-hash": _hex_parser(HASH_PATTERN, 64),
    "dice-rolls": _parse_roll_range,
    "dice-restored": parse_date,
    "dice-contribution": _hex_parser(CONTRIBUTION_PATTERN, 32),
    "dice-secret": _hex_parser(HASH_PATTERN, 64),
}
