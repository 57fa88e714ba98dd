"""What can happen at a table. A game is the list of these, and they are stored field for field.

Every stored event must always load: a new field needs a default, and no field is ever renamed.
"""

from dataclasses import dataclass
from typing import Literal

from ludo.core.color import Color
from ludo.tables.table import ClubTie, Grant, Score, Seat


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
    seats: dict[Color, Seat]
    grants: dict[str, Grant]
    record: str | None  # the game that this one continues
    unopened_links: tuple[str, ...] = ()
    score: Score | None = None  # of the games before a rematch
    club: ClubTie | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Joined(_Timed):
    type: Literal["joined"] = "joined"
    color: Color
    name: str | None
    token_hash: str
    contribution: str | None
    retry: str | None
    fingerprint: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Contributed(_Timed):
    """A player added randomness to the dice."""

    type: Literal["contributed"] = "contributed"
    token_hash: str
    contribution: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Readied(_Timed):
    """Players are ready for a rematch to start."""

    type: Literal["ready"] = "ready"
    colors: tuple[Color, ...]
    token_hash: str
    contribution: str | None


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
    """A new token was given seats, or the host's rights."""

    type: Literal["link"] = "link"
    colors: tuple[Color, ...]
    is_host: bool
    token_hash: str
    shuts_out: bool = False  # every other token loses them
    kept_by: str | None = None  # but this one, until the link is opened


@dataclass(frozen=True, slots=True, kw_only=True)
class Claimed(_Timed):
    """A link was opened, and a device's token now holds what the link offers."""

    type: Literal["claimed"] = "claimed"
    link_hash: str
    token_hash: str
    name: str | None  # of a friend who takes over a bot's seat
    held_hash: str | None = None  # the device's token until now, whose seats and rights it holds too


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Rematched(_Timed):
    type: Literal["rematch"] = "rematch"
    game: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Enrolled(_Timed):
    """The game now counts for a club, or for more of its members."""

    type: Literal["club"] = "club"
    club: ClubTie


Event = (
    Created
    | Joined
    | Contributed
    | Readied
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
    | Rematched
    | Enrolled
)
