"""A game and the people round it, as its events leave them: seats, the score and the club."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ludo.core.color import COLORS, Color
from ludo.core.game import Game, record_of, winners_of
from ludo.core.records.proof import Proof, hash_of, proven_die
from ludo.core.records.record import FINAL, Entry, Record, Spans, date_at
from ludo.core.rules import Rules
from ludo.tables.devices import Loss

SeatKind = Literal["human", "open", "bot"]


class Seat(NamedTuple):
    kind: SeatKind
    name: str | None = None
    bot: str | None = None  # also set on a human's seat while it is handed to a bot
    person: str | None = None  # in a human's seat, and the same in each game of the series


class Benched(NamedTuple):
    """Someone who has lost their seat, and has their wins again if they take another."""

    name: str | None
    wins: int
    loss: Loss


def clockwise(seats: Mapping[Color, Seat]) -> dict[Color, Seat]:
    return {color: seats[color] for color in COLORS if color in seats}


class Score(NamedTuple):
    games: int = 0  # those that had a winner
    wins: Mapping[Color, int] = {}

    def after(self, winners: list[Color]) -> "Score":
        won = {color: self.wins.get(color, 0) + 1 for color in winners}
        return Score(self.games + bool(winners), {**self.wins, **won})

    def without(self, *colors: Color) -> "Score":
        """For a seat that goes to someone else, who inherits no wins."""
        return Score(self.games, {each: wins for each, wins in self.wins.items() if each not in colors})


@dataclass(frozen=True, slots=True)
class ClubTie:
    id: str
    name: str  # as it was when the game was made
    members: Mapping[Color, str]
    # For a table of a tournament evening.
    evening: int | None = None
    round: int | None = None
    is_final: bool = False
    started_by: str | None = None

    @property
    def written_round(self) -> str | None:
        return FINAL if self.is_final else str(self.round) if self.round else None

    def without(self, color: Color) -> "ClubTie":
        return replace(self, members={each: held for each, held in self.members.items() if each != color})


Status = Literal["waiting", "playing", "over"]

STAND_IN = "medium"  # the only bot that plays for a person


@dataclass(frozen=True)
class Keys:
    """What a game keeps outside its events, with its secrets out of every repr."""

    secret: str = field(repr=False)  # of the dice, until a restore
    token_key: str = field(repr=False)  # from which a retried request gets its token again
    series: str  # the same for a game and all of its rematches
    generation: int = 0  # how many rematches lead from the first game to this one


@dataclass(frozen=True, slots=True)
class Seal:
    """A secret, and what players added to it. It gives the rolls from `first` on, up to a later seal's."""

    secret: str = field(repr=False)
    first: int
    seq: int = 1  # of the event that brought it
    restored_at: float | None = None
    contributions: tuple[str, ...] = ()
    contributors: tuple[str, ...] = ()  # the hash of the token behind each


class Choice(NamedTuple):
    """A point that undo can return to."""

    entries: int
    awaits_move: bool
    earlier: "Choice | None"


class Stop(NamedTuple):
    """A point that undo left, and that redo can return to."""

    entries: int
    awaits_move: bool
    last_choice: Choice
    own_rolls: Spans
    further: "Stop | None"


class Jump(NamedTuple):
    """How far an undo or a redo went."""

    seq: int
    is_redo: bool
    moves: int
    rolls: int


class Table(NamedTuple):
    """Nothing in it is ever changed: `apply` makes the next one."""

    id: str
    keys: Keys
    seq: int
    size: int  # the work of replaying it, in events
    created_at: float
    updated: float
    shown_at: float  # when the slowest page will have shown everything so far
    shown_seq: int  # the last event that a page must show before a turn is timed
    joined_at: float  # when the last player came, or else `created_at`

    is_room: bool
    is_rematch: bool
    own_dice: bool
    turn_seconds: int | None
    coach: bool
    rules: Rules
    continued: Game | None  # where play begins, if not with an opening roll

    seats: Mapping[Color, Seat]
    benched: Mapping[str, Benched]  # by person

    proof_hash: str | None  # none while the players throw every die after the opening
    seals: tuple[Seal, ...]  # the game's own, and one for each restore
    rolls: int
    own_rolls: Spans
    entries: int  # the record's lines
    undos: int
    earlier_score: Score
    club: ClubTie | None
    is_just_restored: bool = False  # in mid-play, with no roll since

    seat_seqs: Mapping[Color, int] = {}  # the last event that changed each seat
    active_at: Mapping[Color, float] = {}  # when each seat's player last did something
    ready: frozenset[Color] = frozenset()
    ready_while_here: frozenset[Color] = frozenset()  # those of them who said so on a page
    have_rolled: frozenset[Color] = frozenset()  # in person
    stood_in: frozenset[int] = frozenset()  # the entries whose move a bot chose for a person
    undone_for: frozenset[Color] = frozenset()
    would_end: tuple[Color, ...] = ()  # the members who agree to end it with no result
    offered_at_roll: int = 0

    game: Game | None = None
    last_choice: Choice | None = None
    next_stop: Stop | None = None
    undone_line: tuple[Entry, ...] = ()  # from the first entry to the furthest stop
    last_jump: Jump | None = None
    timed_out: Color | None = None
    ended: bool = False
    ended_by: Color | None = None
    is_ended_by_all: bool = False
    rematch: str | None = None

    @property
    def status(self) -> Status:
        if self.ended or (self.game is not None and self.game.is_over):
            return "over"
        return "waiting" if self.game is None else "playing"

    @property
    def started_game(self) -> Game:
        assert self.game is not None
        return self.game

    @property
    def resigned(self) -> list[Color]:
        return self.game.resigned if self.game else []

    @property
    def bot_in_turn(self) -> str | None:
        turn = self.started_game.turn
        return self.seats[turn].bot or (STAND_IN if turn == self.timed_out or turn in self.resigned else None)

    @property
    def is_paused(self) -> bool:
        """Bots would be left playing for everyone, and would finish the game in seconds."""
        if self.status != "playing":
            return False
        resigned = self.resigned
        people = [color for color, seat in self.seats.items() if seat.person and color not in resigned]
        return all(self.seats[color].bot for color in people) and not {*people} <= {*self.started_game.places}

    @property
    def acting_bot(self) -> str | None:
        bot = self.bot_in_turn if self.status == "playing" else None
        return None if bot and self.is_paused else bot

    @property
    def awaits_human(self) -> bool:
        return self.status == "playing" and self.bot_in_turn is None

    @property
    def can_undo(self) -> bool:
        return self.last_choice is not None and self.status == "playing"

    @property
    def can_redo(self) -> bool:
        return self.next_stop is not None and self.status == "playing"

    @property
    def open_seats(self) -> list[Color]:
        return [color for color, seat in self.seats.items() if seat.kind == "open"]

    @property
    def dice_hash(self) -> str | None:
        """The public routes promise none with own dice."""
        return None if self.own_dice else self.proof_hash

    @property
    def seal(self) -> Seal:
        return self.seals[-1]

    @property
    def contributions(self) -> tuple[str, ...]:
        return self.seal.contributions

    @property
    def takes_contributions(self) -> bool:
        return self.status == "waiting" or (self.status == "playing" and self.is_just_restored)

    def die(self, number: int) -> int:
        """A roll keeps its seal through an undo, so that no undo changes a die."""
        seal = next(seal for seal in reversed(self.seals) if seal.first <= number)
        return proven_die(seal.secret, seal.contributions, number)

    def proofs(self, last: int) -> tuple[Proof, ...]:
        """One for each seal, up to roll `last`. The only way by which a dice secret leaves the table."""
        proofs, end = list[Proof](), last + 1
        for seal in reversed(self.seals if self.proof_hash else ()):
            first = min(seal.first, end)
            secret = seal.secret if self.status == "over" else None
            restored = None if seal.restored_at is None else date_at(seal.restored_at)
            proofs.append(
                Proof(hash_of(seal.secret), first, end - first, seal.contributions, secret, restored)
            )
            end = first
        return tuple(reversed(proofs))

    def resumed_after(self, seq: int) -> int:
        """A follower whose last `seq` a restore took back goes on from that restore's event."""
        return self.seal.seq - 1 if seq > self.seq and self.seal.restored_at is not None else seq

    @property
    def winners(self) -> list[Color]:
        """Once it is over. In teams, both partners."""
        return winners_of(self.game) if self.game and self.status == "over" else []

    @property
    def score(self) -> Score:
        return self.earlier_score.after(self.winners)

    @property
    def is_drawn(self) -> bool:
        """Whether a tournament's draw made it. Its players choose neither who plays nor when to stop."""
        return self.club is not None and self.club.round is not None

    @property
    def awaits_readiness(self) -> bool:
        """A room whose players are known starts when they are ready, and not on the host's word."""
        return self.is_room and (self.is_rematch or self.is_drawn) and self.status == "waiting"

    @property
    def unready(self) -> list[Color]:
        people = [color for color, seat in self.seats.items() if seat.kind == "human" and not seat.bot]
        return [color for color in people if color not in self.ready] if self.awaits_readiness else []

    @property
    def next_person(self) -> str:
        """The id of whoever comes with the next event."""
        return f"{self.id[:8]}-{self.seq + 1}"

    def record(self) -> Record:
        record = record_of(self.started_game)
        return replace(
            record,
            names={color: seat.name for color, seat in self.seats.items() if seat.name},
            bots={color: seat.bot for color, seat in self.seats.items() if seat.kind == "bot" and seat.bot},
            undos=self.undos,
            club=self.club.name if self.club else None,
            round=self.club.written_round if self.club else None,
            date=date_at(self.created_at) if self.club else None,
            proofs=record.proofs + self.proofs(self.rolls),
            # With no proof to skip them, listing them would only shut out the readers of format 1.
            own_rolls=self.own_rolls if self.proof_hash or record.own_rolls else (),
        )
