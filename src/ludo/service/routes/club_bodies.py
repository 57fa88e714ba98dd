"""What requests to a club may say. scripts/protocol_types.py makes the page's types from it."""

from dataclasses import dataclass, field

from ludo.clubs.evening import MOST_ROUNDS
from ludo.clubs.protocol import Projected
from ludo.core.color import COLORS, Color
from ludo.tables.commands import SHORT_TEXT, TURN_SECONDS

_COUNT = {"ge": 0, "lt": 2**31}
_MOST_CORRECTED = 100
_MOST_PASTED = 100_000


@dataclass
class NewClubBody:
    name: str = field(metadata={**SHORT_TEXT, "examples": ["Sundays"]})


@dataclass
class NewMemberBody:
    name: str = field(metadata={**SHORT_TEXT, "examples": ["Asha"]})


@dataclass
class KeepClubBody:
    """`me` is the sender's own seat. `names` replace those of the seats."""

    name: str
    me: Color | None = None
    names: dict[Color, str] = field(default_factory=dict)


@dataclass
class ClubSettingsBody:
    name: str | None = None
    is_open: bool | None = None
    counts_marked: bool | None = None
    members_seat_others: bool | None = None
    allows_talk: bool | None = None
    is_private: bool | None = None
    projected: Projected | None = None


@dataclass
class ClubLinkBody:
    """With no `member`, the link is the sender's own. `replace` shuts out the other devices."""

    member: str | None = None
    replace: bool = False


@dataclass
class ClubMemberBody:
    member: str


@dataclass
class ClubAskBody:
    """A private club lists no members, so it is asked by `name`."""

    member: str = ""
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass
class ClubPasteBody:
    """`columns`, counted from 0, are those that hold the names. By default they are guessed."""

    text: str = field(metadata={"max_length": _MOST_PASTED})
    columns: list[int] | None = None


@dataclass
class ClubNamesBody:
    names: list[str]


@dataclass
class ClubAdmitBody:
    members: list[str]


@dataclass
class ClubClaimBody:
    link: str = field(metadata=SHORT_TEXT)


@dataclass
class ClubAnswerBody:
    request: str = field(metadata=SHORT_TEXT)
    approves: bool = True


@dataclass
class ClubMergeBody:
    into: str


@dataclass
class ClubStrikeBody:
    struck: bool = True


@dataclass
class ClubSitBody:
    """Whose seats this device takes. By default, the sender's own."""

    members: list[str] | None = field(default=None, metadata={"max_length": len(COLORS)})


@dataclass
class EveningBody:
    members: list[str]
    rounds: int = field(metadata={"ge": 1, "le": MOST_ROUNDS})
    rules: str = field(default="classic", metadata=SHORT_TEXT)
    table_size: int = field(default=4, metadata={"ge": 2, "le": len(COLORS)})
    has_final: bool = False
    turn_seconds: int | None = field(default=None, metadata=TURN_SECONDS)
    on_boards: bool = False


@dataclass
class EveningNextBody:
    """`after` is how many rounds the sender saw, so a second tap draws nothing. `call` stops all play."""

    after: int
    call: bool = False


@dataclass
class EveningPresenceBody:
    member: str
    present: bool


@dataclass
class ResultSide:
    """A player or two partners. A guest is null."""

    members: list[str | None]
    place: int


@dataclass
class NewResultBody:
    """`key` is random text. Sent again with it, the result is not entered twice."""

    key: str = field(metadata={**SHORT_TEXT, "min_length": 1})
    sides: list[ResultSide] = field(metadata={"max_length": len(COLORS)})


@dataclass
class ResultRevisionBody:
    """`revision` is that of the entered result that the sender saw, or 0 if there was none."""

    revision: int


@dataclass
class ResultCorrectionBody:
    revision: int
    sides: list[ResultSide] = field(metadata={"max_length": len(COLORS)})


@dataclass
class TableResultBody:
    """`places` has each seat, with null for someone who did not come."""

    revision: int
    places: dict[Color, int | None]


@dataclass
class PointsCorrectionBody:
    member: str
    points: float = field(metadata={"ge": -_MOST_CORRECTED, "le": _MOST_CORRECTED})
    reason: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass
class NewSeasonBody:
    """`after` is the season that the sender saw, so a second press starts no other."""

    after: int
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass
class SeasonNameBody:
    name: str | None = field(default=None, metadata=SHORT_TEXT)


@dataclass
class ClubQuery:
    """With the `version` that the sender has, the answer is empty until the club changes."""

    version: int | None = field(default=None, metadata=_COUNT)


@dataclass
class ClubGamesQuery:
    before: int | None = field(default=None, metadata=_COUNT)
    member: str | None = None
