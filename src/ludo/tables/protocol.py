"""The JSON that clients are sent. scripts/protocol_types.py makes the page's types from it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from ludo.core.boards.pictures import Point
from ludo.core.color import Color
from ludo.core.explain import Duty, Reason
from ludo.tables.devices import Loss
from ludo.tables.table import SeatKind, Status


class Landmarks(TypedDict):
    """The steps of a route that mean something. From `goal` to `finish`, a pawn counts as finished.

    `gap` is the step between `lap_end` and `start`, where a pawn comes only on its way past a shut ramp.
    """

    yard: int
    start: int
    lap_end: int
    goal: int
    finish: int
    gap: int


class Geometry(TypedDict):
    """Points are centres, in squares from the top left. `stars` and `globes` are steps of any route."""

    name: str
    size: int
    colors: Sequence[Color]
    landmarks: Landmarks
    track: Sequence[Point]
    routes: Mapping[Color, Sequence[Point]]
    gaps: Mapping[Color, Point]
    yards: Mapping[Color, Point]
    yard_size: float
    stars: Sequence[int]
    globes: Sequence[int]


class Spot(TypedDict):
    color: Color
    step: int


class Throw(TypedDict):
    color: Color
    die: int


class Obstacle(TypedDict):
    step: int
    reason: Reason
    color: Color | None
    needs: Sequence[int]


class LostDice(TypedDict):
    """Dice that nothing can play."""

    dice: Sequence[int]
    obstacles: list[Obstacle]


class Move(TypedDict):
    """`path` has each step that the die takes it to. It may then `jump`, be sent back, or both.

    `captures_after_jump` are those of `captures` on the second star, and `guard` is what sends it back.
    `pawn` tells several in play apart, and `duty` says why no other may move.

    `die` is the one that it spends of a hand of several, and `lost` those that it leaves with no move.
    `is_carried`: its capture takes it from the end of its path to the finish. `spares_rival`: it takes
    nothing, as no other pawn could play the die left. `pawns_of` is the partner whose pawn it is.
    """

    text: str
    start: int
    end: int
    path: list[int]
    captures: list[Spot]
    jump: NotRequired[int]
    captures_after_jump: NotRequired[list[Spot]]
    sent_back_by: NotRequired[Spot]
    guard: NotRequired[Literal["globe", "pair"]]
    duty: NotRequired[Duty]
    pawn: NotRequired[Literal["front", "middle", "rear"]]
    die: NotRequired[int]
    lost: NotRequired[LostDice]
    is_carried: NotRequired[bool]
    spares_rival: NotRequired[bool]
    opens_ramp: NotRequired[bool]
    pawns_of: NotRequired[Color]


class Hand(TypedDict):
    """`dice` await moves, the highest first, and `spent` have had theirs. `held` wait for another roll.

    `again` is whether an extra roll is due once they are spent, and `throws` how many dice a press now rolls.
    """

    dice: Sequence[int]
    spent: Sequence[int]
    held: Sequence[int]
    again: bool
    throws: int


class Board(TypedDict):
    """`duty` is there when one rules out every move but those in `moves`.

    `entry_try` is 2 or 3 when the coming roll is a further try to bring a pawn out. `hand` is there under
    rules with several dice in hand, and `shut` where ramps can be shut. `pawns_of` is the partner whose
    pawns a finished player moves.
    """

    pawns: Mapping[Color, Sequence[int]]
    position: str | None
    turn: Color | None
    phase: Literal["waiting", "roll", "move", "over"]
    die: int | None
    moves: list[Move]
    duty: NotRequired[Duty]
    entry_try: NotRequired[int]
    hand: NotRequired[Hand]
    shut: NotRequired[list[Color]]
    pawns_of: NotRequired[Color]
    may_decline: bool
    blockades: list[Spot]
    winner: Color | None
    winners: list[Color]
    places: list[Color]
    resigned: list[Color]


class Entry(TypedDict):
    """A line of the record. It has no die where an extra roll was declined, or for a hand's later moves."""

    color: Color
    die: int | None
    move: Move | None
    obstacles: list[Obstacle]
    is_held: NotRequired[bool]  # its die waited for another roll


class RuleSet(TypedDict):
    rules: str
    switches: Mapping[str, str]
    board_name: str
    safe_squares: Sequence[int]


class Figures(TypedDict):
    rolls: int
    sixes: int
    captures: int
    captured: int
    lost_moves: int
    finished: int


class Span(TypedDict):
    """`count` rolls from number `first` on."""

    first: int
    count: int


class Proof(Span):
    hash: str
    contributions: Sequence[str]
    secret: str | None
    restored: str | None


class Resignation(TypedDict):
    """It follows `after` steps, and the board after the last of them shows it. `colors` is the whole side."""

    color: Color
    colors: list[Color]
    after: int


class ReplayStep(Entry):
    board: Board


class Replay(RuleSet):
    record: str
    players: Sequence[Color]
    names: Mapping[Color, str]
    bots: Mapping[Color, str]
    opening: list[Throw]
    start: Board
    steps: list[ReplayStep]
    resignations: list[Resignation]
    is_over: bool
    undos: int
    figures: Mapping[Color, Figures]
    proofs: list[Proof]
    own_rolls: list[Span]
    club: str | None
    round: str | None
    date: str | None


class Seat(TypedDict):
    """`bot` is also set on a person's seat while it is handed to a bot."""

    kind: SeatKind
    name: str | None
    bot: str | None
    person: str | None


class Benched(TypedDict):
    """Someone who has lost their seat, and has their wins again if they take another."""

    person: str
    name: str | None
    wins: int


class Dice(TypedDict):
    """This table's proof, and `earlier` those of the record that it continues.

    After a restore it is the new secret's, and the table's proofs from before are `retired`.
    """

    hash: str | None
    first: int
    contributions: Sequence[str]
    secret: str | None
    restored: str | None
    restored_at: float | None
    takes_contributions: bool
    retired: list[Proof]
    earlier: list[Proof]
    own_rolls: list[Span]


class Score(TypedDict):
    """Of the games of a series that had a winner, this one included. `wins` has every seat."""

    games: int
    wins: Mapping[Color, int]


class GameClub(TypedDict):
    """The club that a game counts for, and the member in each seat. A tournament's table has a `round`."""

    id: str
    name: str
    members: Mapping[Color, str]
    evening: int | None
    round: int | None
    is_final: bool
    started_by: str | None


class Room(RuleSet):
    """`ended_by` is a player who ended it for the host. `unready` are those who are not ready yet.

    `would_end` are the members who agree to end a club's game. It `is_paused` while bots play for everyone.
    """

    is_room: bool
    is_rematch: bool
    status: Status
    ended: bool
    ended_by: Color | None
    is_ended_by_all: bool
    would_end: Sequence[Color]
    is_paused: bool
    seats: Mapping[Color, Seat]
    benched: list[Benched]
    awaits_readiness: bool
    unready: Sequence[Color]
    own_dice: bool
    turn_seconds: int | None
    coach: bool
    undos: int
    rematch: str | None
    dice: Dice
    score: Score
    club: GameClub | None


class State(TypedDict):
    """The public routes' answer."""

    id: str
    seq: int
    status: Status
    position: str | None
    turn: Color | None
    legal_moves: list[str]
    winner: Color | None
    places: list[Color]
    dice_hash: str | None


class Summary(TypedDict):
    id: str
    room: Room
    board: Board
    your_colors: Sequence[Color]
    may_delete: bool
    updated: float


class Request(TypedDict):
    """To be let back in. The browser that asks shows the same `code`."""

    id: str
    person: str
    code: int


class Asking(TypedDict):
    person: str
    code: int
    is_declined: bool


class You(TypedDict):
    """A device's rights, why it last lost something, its own request, and those that it may answer.

    `members_seats` count for members of a club that still exists. Those people, and a device that
    `moves_by_club`, get to another device through the club. `own_member_seats` are its own member's.
    """

    colors: Sequence[Color]
    host: bool
    organiser: bool
    host_seats: Sequence[Color]
    members_seats: Sequence[Color]
    own_member_seats: Sequence[Color]
    moves_by_club: bool
    club_is_deleted: bool
    may_vote: bool  # to end the game with no result
    may_talk: bool
    requests: list[Request]
    loss: NotRequired[Loss]
    asking: NotRequired[Asking]


class Offer(TypedDict):
    """What a link gives in `game`, the latest of its series."""

    game: str
    colors: Sequence[Color]
    host: bool
    invited_to: Color | None
    opens_club: bool  # it is a link of the game's club too


class Waits(TypedDict):
    """The seconds from `at` that are left of each wait in tables/waiting.py."""

    at: float
    player: float | None
    host: float | None
    lobby: float | None


class Clocks(TypedDict):
    """`time_left` is the turn timer's. Only a room or a club's game has `waits`."""

    time_left: float | None
    waits: Waits | None


class Jump(TypedDict):
    """How far the undo or redo at `seq` went."""

    seq: int
    is_redo: bool
    moves: int
    rolls: int


class View(Clocks):
    id: str
    seq: int
    room: Room
    board: Board
    opening: list[Throw]
    history: list[Entry]
    can_undo: bool
    can_redo: bool
    at_limit: bool
    last_jump: Jump | None
    you: You


class PageUpdate(Clocks):
    """What an event tells the page alone. It is not public."""

    board: Board
    can_undo: bool
    can_redo: bool
    at_limit: bool
    restored_at: NotRequired[float]
    room: NotRequired[Room]
    move: NotRequired[Move]
    obstacles: NotRequired[list[Obstacle]]


class SentEvent(TypedDict):
    seq: int
    page: PageUpdate


class BareEvent(SentEvent):
    type: Literal[
        "created", "contributed", "ready", "unready", "claimed", "settings", "undo", "ended", "offer", "club"
    ]


class ColorEvent(SentEvent):
    type: Literal["seat", "timeout", "resigned"]
    color: Color


class RestoredEvent(SentEvent):
    type: Literal["restored"]


class JoinedEvent(SentEvent):
    type: Literal["joined"]
    color: Color
    name: str | None


class LinkEvent(SentEvent):
    type: Literal["link"]
    colors: Sequence[Color]


class StartedEvent(SentEvent):
    type: Literal["started"]
    opening: list[Throw]
    turn: Color


class RollEvent(SentEvent):
    type: Literal["roll"]
    color: Color
    die: int


class MoveEvent(SentEvent):
    type: Literal["move"]
    color: Color
    move: str


class RematchEvent(SentEvent):
    type: Literal["rematch"]
    game: str


GameEvent = (
    BareEvent
    | ColorEvent
    | RestoredEvent
    | JoinedEvent
    | LinkEvent
    | StartedEvent
    | RollEvent
    | MoveEvent
    | RematchEvent
)


class Presence(Clocks):
    type: Literal["presence"]
    colors: Sequence[Color]
    watchers: int
    restored_at: float | None


class Reaction(TypedDict):
    type: Literal["reaction"]
    color: Color
    reaction: str


class Message(TypedDict):
    type: Literal["message"]
    color: Color
    text: str


class Nudge(TypedDict):
    type: Literal["nudge"]
    color: Color
    to: Sequence[Color]
