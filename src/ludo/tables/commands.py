"""What can be asked of a table. `by` is the hash of the token that asks.

A command's other fields are also its request's body. The server checks them against their `metadata`, which
goes into the OpenAPI description with the docstrings of the public commands.
"""

from dataclasses import dataclass, field
from typing import Literal

from ludo.core.color import Color
from ludo.core.records.proof import CONTRIBUTION_PATTERN

SeatAction = Literal["bot", "human", "open", "remove"]

SHORT_TEXT = {"max_length": 1000}
TURN_SECONDS = {"ge": 1, "le": 86_400, "description": "Time for each roll or move."}
CONTRIBUTION = {
    "pattern": f"^{CONTRIBUTION_PATTERN.pattern}$",
    "description": "Your own randomness for the dice. Note the dice hash before you send it.",
}
_SEQ = {"description": "The seq of the state that this command answers."}
UNCHANGED = 0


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
    contribution: str = field(metadata=CONTRIBUTION)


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
    link: str  # the hash of its token
    color: Color | None = None  # by default, it is for everyone whom `by` speaks for
    seen: int | None = None


@dataclass(frozen=True, slots=True)
class ClaimLink:
    """`by` is the device that opens it, which may be new."""

    by: str
    link: str
    name: str | None = None  # of a friend who takes over a bot's seat


@dataclass(frozen=True, slots=True)
class AskBackIn:
    """`by` may be a new device. With no `person`, it stops asking."""

    by: str
    person: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass(frozen=True, slots=True)
class AnswerRequest:
    by: str
    request: str = field(metadata=SHORT_TEXT)
    approves: bool = True


@dataclass(frozen=True, slots=True)
class ChangeSettings:
    by: str
    turn_seconds: int | None = field(default=UNCHANGED, metadata=TURN_SECONDS)
    coach: bool | None = None


@dataclass(frozen=True, slots=True)
class GetReady:
    """For a room's rematch, which the last player to get ready starts."""

    by: str
    contribution: str | None = field(default=None, metadata=CONTRIBUTION)


@dataclass(frozen=True, slots=True)
class Start:
    """Make the opening roll, once no seat is open. For the game's creator, or a player if they are away.

    In a room's rematch, from anyone else, it says that they are ready: the game starts when all are.
    """

    by: str
    contribution: str | None = field(default=None, metadata=CONTRIBUTION)


@dataclass(frozen=True, slots=True)
class Roll:
    """Roll the die. A roll with no legal move is settled at once."""

    by: str
    seq: int = field(metadata=_SEQ)
    die: int | None = field(default=None, metadata={"description": "What you threw, with own dice only."})


@dataclass(frozen=True, slots=True)
class Play:
    """Play one of `legal_moves`, or `pass` to decline an extra roll where the rules allow it."""

    by: str
    seq: int = field(metadata=_SEQ)
    move: str = field(metadata={"examples": ["0-1"]})


@dataclass(frozen=True, slots=True)
class Undo:
    by: str
    seq: int


@dataclass(frozen=True, slots=True)
class Redo:
    by: str
    seq: int


@dataclass(frozen=True, slots=True)
class Resign:
    """Give up. With two sides, the other wins. With more, you come last, and a bot moves your pawns."""

    by: str
    seq: int = field(metadata=_SEQ)
    color: Color | None = field(default=None, metadata={"description": "Needed if you hold several seats."})


@dataclass(frozen=True, slots=True)
class End:
    """In a club's game that has begun, it is a member's vote. One who does not agree cancels them all."""

    by: str
    agrees: bool = True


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
    """Hand the turn to a bot if its time has run out, and end the readiness of whoever has gone."""


Command = (
    Join
    | Contribute
    | ChangeSeat
    | Rename
    | StandIn
    | MakeLink
    | ClaimLink
    | AskBackIn
    | AnswerRequest
    | ChangeSettings
    | GetReady
    | Start
    | Roll
    | Play
    | Undo
    | Redo
    | Resign
    | End
    | BotActs
    | BotFails
    | CheckTimer
)
