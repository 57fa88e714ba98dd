"""A game and the people round it, as its events leave them.

Applying an event judges nothing: `play` and `seating` decide which events may happen.
"""

import copy
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ludo.core.color import Color
from ludo.core.game import Game, record_of, replay
from ludo.core.opening import OpeningRoll
from ludo.core.records.proof import Proof, hash_of
from ludo.core.records.reading import read_record
from ludo.core.records.record import Record
from ludo.core.rules import Rules
from ludo.server.storage.log import Keys
from ludo.tables.seats import Grant, Join, Seat, clockwise

# As stored: `type`, `at` (Unix seconds) and the fields that its `_on_` method reads.
Event = dict[str, Any]

STAND_IN = "medium"  # plays when a turn's time runs out

# How long the page takes to show things at its slowest speed, which the turn timer allows for.
_OPENING_SECONDS = 4.0
_ROLL_SECONDS = 1.0
_HOP_SECONDS = 0.25
_MOST_SECONDS_BEHIND = 30.0
# An undo replays the game, so it adds to `size` in proportion.
_ENTRIES_UNDONE_PER_EVENT = 20


class _Choice(NamedTuple):
    """A point that undo can return to."""

    entries: int
    awaits_move: bool
    earlier: "_Choice | None"


class Table:
    """Its collections are replaced and never changed in place, so that copies can share them."""

    def __init__(self, game_id: str, keys: Keys, created: Event) -> None:
        self.id = game_id
        self.keys = keys
        self.seq = 1
        self.updated: float = created["at"]
        self.is_room: bool = created["is_room"]
        self.is_rematch: bool = created["is_rematch"]
        self.own_dice: bool = created["own_dice"]
        self.turn_seconds: int | None = created["turn_seconds"]
        self.coach: bool = created["coach"]
        self.rules = Rules(created["rules"])
        self.seats = clockwise({Color(color): Seat(*seat) for color, seat in created["seats"].items()})
        self.grants = {
            token_hash: Grant((), is_host).plus(*colors)
            for token_hash, (colors, is_host) in created["grants"].items()
        }
        self.joins: dict[str, Join] = {}
        record = read_record(created["record"]) if created["record"] else None
        self.continued = record and replay(record)
        self.dice_hash = None if self.own_dice else hash_of(keys.secret)
        self.contributions: tuple[str, ...] = ()
        self.contributors: tuple[str, ...] = ()  # the hash of the token behind each
        self.rolls = len(record.dice) if record else 0
        self.first_roll = self.rolls + 1
        self.undos = record.undos if record else 0
        self.size = 1 + self.rolls  # the work of replaying it, in events
        self.game: Game | None = None
        self.ended = False
        self.rematch: str | None = None
        self.shown_at = self.updated  # when the players' pages will have shown everything so far
        self._timed_out: Color | None = None
        self._entries = len(record.entries) if record else 0  # the record's lines
        self._choice: _Choice | None = None

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        if self.ended or (self.game is not None and self.game.is_over):
            return "over"
        return "waiting" if self.game is None else "playing"

    @property
    def started_game(self) -> Game:
        assert self.game is not None
        return self.game

    @property
    def acting_bot(self) -> str | None:
        if self.status != "playing":
            return None
        turn = self.started_game.turn
        return self.seats[turn].bot or (STAND_IN if turn == self._timed_out else None)

    @property
    def awaits_human(self) -> bool:
        return self.status == "playing" and self.acting_bot is None

    @property
    def can_undo(self) -> bool:
        return self._choice is not None and self.status == "playing"

    @property
    def revealed_secret(self) -> str | None:
        """The only way by which the dice secret leaves the server."""
        return self.keys.secret if self.status == "over" and not self.own_dice else None

    def colors_of(self, token_hash: str | None) -> tuple[Color, ...]:
        grant = self.grants.get(token_hash or "")
        return grant.colors if grant else ()

    def record(self) -> Record:
        record = record_of(self.started_game)
        proofs = record.proofs
        if self.dice_hash is not None:
            count = self.rolls - self.first_roll + 1
            proofs += (
                Proof(self.dice_hash, self.first_roll, count, self.contributions, self.revealed_secret),
            )
        return replace(
            record,
            names={color: seat.name for color, seat in self.seats.items() if seat.name},
            bots={color: seat.bot for color, seat in self.seats.items() if seat.kind == "bot" and seat.bot},
            undos=self.undos,
            proofs=proofs,
        )

    def after(self, event: Event) -> "Table":
        """The table as one more event would leave it. This one is unchanged."""
        table = copy.copy(self)
        table.game = self.game and self.game.copy()
        table.apply(event)
        return table

    def apply(self, event: Event) -> None:
        self.seq += 1
        self.size += 1
        self.updated = event["at"]
        getattr(self, f"_on_{event['type']}")(event)

    def _on_joined(self, event: Event) -> None:
        color, token_hash = Color(event["color"]), event["token_hash"]
        self.seats = self.seats | {color: Seat("human", event["name"])}
        self.grants = self.grants | {token_hash: self.grants.get(token_hash, Grant()).plus(color)}
        if event["retry"]:
            self.joins = self.joins | {event["retry"]: Join(color, token_hash, event["fingerprint"])}
        self._on_contributed(event)

    def _on_contributed(self, event: Event) -> None:
        if event["contribution"] and event["contribution"] not in self.contributions:
            self.contributions += (event["contribution"],)
            self.contributors += (event["token_hash"],)

    def _on_seat(self, event: Event) -> None:
        color = Color(event["color"])
        seat = Seat(*event["seat"]) if event["seat"] else None
        if seat is None or seat.kind != "human":
            self.grants = {key: grant.minus(color) for key, grant in self.grants.items()}
        elif self.seats[color].kind != "human":
            self.grants = {key: g.plus(color) if g.is_host else g for key, g in self.grants.items()}
        seats = self.seats | {color: seat}
        self.seats = {each: held for each, held in seats.items() if held is not None}
        if self.game is not None and self.game.turn == color:
            self._timed_out = None
            self._allow_for(0)

    def _on_link(self, event: Event) -> None:
        grant = Grant((), event["is_host"]).plus(*event["colors"])
        self.grants = self.grants | {event["token_hash"]: grant}

    def _on_settings(self, event: Event) -> None:
        if event["turn_seconds"] != self.turn_seconds:
            self._allow_for(0)
        self.turn_seconds, self.coach = event["turn_seconds"], event["coach"]

    def _on_started(self, event: Event) -> None:
        self._on_contributed(event)
        opening = tuple(OpeningRoll(Color(roll["color"]), roll["die"]) for roll in event["opening"])
        self.game = (self.continued or replay(Record(tuple(self.seats), self.rules, opening))).copy()
        self.rolls += len(opening)
        self._allow_for(_OPENING_SECONDS)

    def _on_roll(self, event: Event) -> None:
        if self.own_dice:
            self._note_choice()  # so that a mistyped die can be taken back
        self.started_game.roll(event["die"])
        self.rolls += 1
        self._entries += 1
        self._played(_ROLL_SECONDS)

    def _on_move(self, event: Event) -> None:
        game = self.started_game
        hops = game.die or 0
        if len(game.legal_moves) != 1:
            self._note_choice()
        if game.die is None:
            self._entries += 1  # a declined roll has a line of its own
        game.play(event["move"])
        self._played(_HOP_SECONDS * (hops + 1))

    def _on_undo(self, _: Event) -> None:
        assert self._choice is not None
        count, awaits_move, self._choice = self._choice
        record = record_of(self.started_game)
        entries = record.entries[:count]
        if awaits_move:
            entries = (*entries[:-1], entries[-1]._replace(move=None))
        record = replace(record, entries=entries)
        self.game, self.rolls, self._entries = replay(record), len(record.dice), count
        self.undos += 1
        self.size += count // _ENTRIES_UNDONE_PER_EVENT
        self._timed_out = None
        self._allow_for(0)

    def _on_timeout(self, event: Event) -> None:
        self._timed_out = Color(event["color"])

    def _on_ended(self, _: Event) -> None:
        self.ended = True

    def _on_rematch(self, event: Event) -> None:
        self.rematch = event["game"]

    def _note_choice(self) -> None:
        if not self.is_room and self.acting_bot is None:
            game = self.started_game
            self._choice = _Choice(self._entries, game.die is not None, self._choice)

    def _played(self, seconds_to_show: float) -> None:
        if self.started_game.turn != self._timed_out:
            self._timed_out = None
        self._allow_for(seconds_to_show)

    def _allow_for(self, seconds: float) -> None:
        shown_at = max(self.shown_at, self.updated) + seconds
        self.shown_at = min(shown_at, self.updated + _MOST_SECONDS_BEHIND)
