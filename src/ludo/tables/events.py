"""What can happen at a table. A game is the list of these, and they are stored field for field.

Every stored event must always load: a new field needs a default, and no field is ever renamed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ludo.core.color import Color
from ludo.tables.people import People
from ludo.tables.table import Benched, ClubTie, Score, Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class _Timed:
    at: float  # Unix seconds


@dataclass(frozen=True, slots=True, kw_only=True)
class Created(_Timed):
    """Always the first."""

    type: Literal["created"] = "created"
    is_room: bool
    is_rematch: bool
    own_dice: bool
    turn_seconds: int | None
    coach: bool
    rules: str
    seats: dict[Color, Seat]  # a person with no id is known by their colour
    record: str | None  # the game that this one continues
    score: Score | None = None  # of the games before a rematch
    benched: dict[str, Benched] = field(default_factory=dict)
    club: ClubTie | None = None
    is_imported: bool = False  # it was played elsewhere, and `record` is the whole of it


@dataclass(frozen=True, slots=True, kw_only=True)
class Joined(_Timed):
    type: Literal["joined"] = "joined"
    color: Color
    name: str | None
    token_hash: str
    contribution: str | None
    person: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Contributed(_Timed):
    """A player added randomness to the dice."""

    type: Literal["contributed"] = "contributed"
    colors: tuple[Color, ...] = ()
    token_hash: str
    contribution: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Readied(_Timed):
    """Players are ready for a rematch to start."""

    type: Literal["ready"] = "ready"
    colors: tuple[Color, ...]
    token_hash: str
    contribution: str | None
    while_here: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Unreadied(_Timed):
    """Players who were ready have gone."""

    type: Literal["unready"] = "unready"
    colors: tuple[Color, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatChanged(_Timed):
    type: Literal["seat"] = "seat"
    color: Color
    seat: Seat | None  # None removes it


@dataclass(frozen=True, slots=True, kw_only=True)
class Renamed(_Timed):
    type: Literal["name"] = "name"
    color: Color
    name: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Linked(_Timed):
    """The devices that speak for these seats' people have changed."""

    type: Literal["link"] = "link"
    colors: tuple[Color, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Claimed(_Timed):
    """A link was opened. With `color`, it was an invitation, and a friend takes over that bot's seat."""

    type: Literal["claimed"] = "claimed"
    color: Color | None = None
    name: str | None
    person: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SettingsChanged(_Timed):
    type: Literal["settings"] = "settings"
    turn_seconds: int | None
    coach: bool


@dataclass(frozen=True, slots=True)
class Throw:
    color: Color
    die: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Started(_Timed):
    type: Literal["started"] = "started"
    token_hash: str
    contribution: str | None
    opening: tuple[Throw, ...]  # empty in a continued game


@dataclass(frozen=True, slots=True, kw_only=True)
class Rolled(_Timed):
    type: Literal["roll"] = "roll"
    color: Color
    die: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Moved(_Timed):
    type: Literal["move"] = "move"
    color: Color
    move: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Undone(_Timed):
    type: Literal["undo"] = "undo"


@dataclass(frozen=True, slots=True, kw_only=True)
class Redone(_Timed):
    type: Literal["redo"] = "redo"


@dataclass(frozen=True, slots=True, kw_only=True)
class TimedOut(_Timed):
    """A bot plays the rest of this turn."""

    type: Literal["timeout"] = "timeout"
    color: Color


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(_Timed):
    type: Literal["ended"] = "ended"
    color: Color | None = None  # who did it, if not the host
    by_all: bool = False  # of a club's members


@dataclass(frozen=True, slots=True, kw_only=True)
class EndOffered(_Timed):
    """These members would end their club's game with no result. With none, the offer was turned down."""

    type: Literal["offer"] = "offer"
    colors: tuple[Color, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Resigned(_Timed):
    type: Literal["resigned"] = "resigned"
    color: Color


@dataclass(frozen=True, slots=True, kw_only=True)
class Rematched(_Timed):
    type: Literal["rematch"] = "rematch"
    game: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Enrolled(_Timed):
    """The game now counts for a club, or for more of its members."""

    type: Literal["club"] = "club"
    club: ClubTie


@dataclass(frozen=True, slots=True, kw_only=True)
class Restored(_Timed):
    """The game was brought back from a backup, and its rolls to come follow from a new secret."""

    type: Literal["restored"] = "restored"
    secret: str = field(repr=False)


Event = (
    Created
    | Joined
    | Contributed
    | Readied
    | Unreadied
    | SeatChanged
    | Renamed
    | Linked
    | Claimed
    | SettingsChanged
    | Started
    | Rolled
    | Moved
    | Undone
    | Redone
    | TimedOut
    | Ended
    | EndOffered
    | Resigned
    | Rematched
    | Enrolled
    | Restored
)


class Decision(NamedTuple):
    """What a command comes to, all or none. `people` replace those of the game's series."""

    events: Sequence[Event] = ()
    people: People | None = None
