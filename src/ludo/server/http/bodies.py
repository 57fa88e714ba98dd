"""What requests may say, and the public answers. Field descriptions go into the OpenAPI text."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt

from ludo.core.color import Color
from ludo.core.records.proof import CONTRIBUTION_PATTERN
from ludo.tables.commands import SeatAction
from ludo.tables.refusals import Code

MOST_SUMMARIES = 200

Contribution = Annotated[
    str,
    Field(
        pattern=f"^{CONTRIBUTION_PATTERN.pattern}$",
        description="Your own randomness for the dice. Note the dice hash before you send it.",
    ),
]
TurnSeconds = Annotated[StrictInt, Field(ge=1, le=86_400, description="Time for each roll or move.")]
Seq = Annotated[StrictInt, Field(description="The seq of the state that this command answers.")]


class NewGameBody(BaseModel):
    seats: dict[str, str] = Field(
        description="For two to six colours: `human`, `open` or `bot:NAME`.",
        examples=[{"red": "human", "green": "open", "yellow": "bot:medium"}],
    )
    rules: str = Field(default="classic", max_length=1000)
    start: StrictBool = Field(default=True, description="False waits for /start, even with no open seat.")
    names: dict[str, str | None] = Field(default_factory=dict, description="By colour.")
    own_dice: StrictBool = Field(default=False, description="Players say what they threw. Not in a room.")
    turn_seconds: TurnSeconds | None = None
    coach: StrictBool = Field(default=False, description="Allow hints in a room.")
    record: str | None = Field(default=None, description="A game to continue. Its rules hold.")
    club: str | None = Field(default=None, description="The id of a club that the game counts for.")
    members: dict[str, str] = Field(default_factory=dict, description="By colour, that club's members.")


class NewClubBody(BaseModel):
    name: str = Field(max_length=1000, examples=["Sundays"])


class NewMemberBody(BaseModel):
    name: str = Field(max_length=1000, examples=["Asha"])


class JoinBody(BaseModel):
    name: str | None = Field(default=None, max_length=1000, examples=["Asha"])
    color: Color | None = Field(default=None, description="By default, the first open seat.")
    contribution: Contribution | None = None


class StartBody(BaseModel):
    contribution: Contribution | None = None


class RollBody(BaseModel):
    seq: Seq
    die: StrictInt | None = Field(default=None, description="What you threw, with own dice only.")


class MoveBody(BaseModel):
    seq: Seq
    move: str = Field(examples=["0-1"])


class Created(BaseModel):
    id: str
    token: str = Field(description="Plays every human seat, and is the host's.")
    dice_hash: str | None = Field(description="SHA-256 of the dice secret; null with own dice.")


class Joined(BaseModel):
    token: str
    color: Color


class State(BaseModel):
    id: str
    seq: int
    status: Literal["waiting", "playing", "over"]
    position: str | None
    turn: Color | None
    legal_moves: list[str]
    winner: Color | None
    places: list[Color]
    dice_hash: str | None


class SeatState(State):
    colors: list[Color] = Field(description="The seats that the token holds; none once it has lost them.")
    handed_to_bot: list[Color] = Field(description="Those of them that a bot is playing for now.")
    rematch: str | None = Field(description="The id of the next game, once one has been asked for.")


class ClubCreated(BaseModel):
    id: str
    token: str = Field(description="The organiser's.")


class MemberJoined(BaseModel):
    member: str
    token: str


class Standing(BaseModel):
    member: str
    name: str
    games: int
    wins: int
    rating: int = Field(description="Everyone begins at 1000.")
    provisional: bool = Field(description="Whether the rating rests on few games.")
    luck: float | None = Field(description="The chance of winning that the dice gave, in an average game.")
    cost: float | None = Field(description="The chance of winning that their choices lost, likewise.")
    reviewed: int = Field(description="The games behind `luck` and `cost`, which are null with none.")


class ClubState(BaseModel):
    id: str
    name: str
    standings: list[Standing]


class Health(BaseModel):
    status: Literal["ok"]


class Refused(BaseModel):
    """A stale command's answer also has the fields of the current state."""

    error: str
    code: Code


# The rest are for the routes under /api/internal/.


class UndoBody(BaseModel):
    seq: Seq


class SeatBody(BaseModel):
    color: Color
    action: SeatAction
    bot: str | None = None
    seen: Seq | None = None


class NameBody(BaseModel):
    color: Color
    name: str | None = Field(max_length=1000)


class StandInBody(BaseModel):
    color: Color


class LinkBody(BaseModel):
    color: Color | None = None
    seen: Seq | None = None


class ClaimBody(BaseModel):
    link: str
    name: str | None = None


class TokensBody(BaseModel):
    tokens: list[str] = Field(max_length=MOST_SUMMARIES)


class SettingsBody(BaseModel):
    turn_seconds: TurnSeconds | None = None
    coach: StrictBool | None = None


class ContributeBody(BaseModel):
    contribution: Contribution


class SummariesBody(BaseModel):
    ids: list[str] = Field(max_length=MOST_SUMMARIES)
    tokens: dict[str, str] = Field(default_factory=dict, max_length=MOST_SUMMARIES)  # by id


class HintBody(BaseModel):
    position: str
    rules: str = "classic"
