"""What can be asked of a table. `by` is the hash of the token that asks."""

from dataclasses import dataclass
from typing import Literal

from ludo.core.color import Color

SeatAction = Literal["bot", "human", "open", "remove"]


@dataclass(frozen=True, slots=True)
class Join:
    by: str
    name: str | None = None
    color: Color | None = None  # by default, the first open seat
    contribution: str | None = None
    # A repeat of one request has the same `retry`, and must have the same `fingerprint` of its body.
    retry: str | None = None
    fingerprint: str = ""


@dataclass(frozen=True, slots=True)
class Contribute:
    by: str
    contribution: str


@dataclass(frozen=True, slots=True)
class ChangeSeat:
    by: str
    color: Color
    action: SeatAction
    bot: str | None = None
    seen: int | None = None  # the seq at which the sender looked at the seat


@dataclass(frozen=True, slots=True)
class Rename:
    by: str
    color: Color
    name: str | None


@dataclass(frozen=True, slots=True)
class StandIn:
    """Let a bot play for a player who holds up the game."""

    by: str
    color: Color


@dataclass(frozen=True, slots=True)
class MakeLink:
    by: str
    token_hash: str
    color: Color | None = None  # by default, all that `by` holds
    seen: int | None = None


@dataclass(frozen=True, slots=True)
class ClaimLink:
    """`by` is the token that the device holds already, or else the link's own.

    A device that holds one gets the new `token_hash` for both, as its old one may be a link too.
    """

    by: str
    link: str
    name: str | None = None  # given on accepting an invitation to a bot's seat, even if it is empty
    token_hash: str = ""


@dataclass(frozen=True, slots=True)
class ChangeSettings:
    by: str
    turn_seconds: int | Literal["unchanged"] | None = "unchanged"
    coach: bool | None = None


@dataclass(frozen=True, slots=True)
class GetReady:
    """For a room's rematch, which the last player to get ready starts."""

    by: str
    contribution: str | None = None


@dataclass(frozen=True, slots=True)
class Start:
    by: str
    contribution: str | None = None


@dataclass(frozen=True, slots=True)
class Roll:
    by: str
    seq: int
    die: int | None = None  # what the player threw, with their own dice


@dataclass(frozen=True, slots=True)
class Play:
    by: str
    seq: int
    move: str


@dataclass(frozen=True, slots=True)
class Undo:
    by: str
    seq: int


@dataclass(frozen=True, slots=True)
class Redo:
    by: str
    seq: int


@dataclass(frozen=True, slots=True)
class End:
    by: str


# The rest carry no token: they come from whoever runs the table.


@dataclass(frozen=True, slots=True)
class BotActs:
    """The acting bot's answer to the table at `seq`: its move, or with none its roll."""

    seq: int
    move: str | None = None


@dataclass(frozen=True, slots=True)
class BotFails:
    """The acting bot has no answer to the table at `seq`, and gives up its seat to the stand-in."""

    seq: int


@dataclass(frozen=True, slots=True)
class CheckTimer:
    """Hand the turn to a bot if its time has run out."""


Command = (
    Join
    | Contribute
    | ChangeSeat
    | Rename
    | StandIn
    | MakeLink
    | ClaimLink
    | ChangeSettings
    | GetReady
    | Start
    | Roll
    | Play
    | Undo
    | Redo
    | End
    | BotActs
    | BotFails
    | CheckTimer
)
