"""What the page's requests to a club may say. scripts/protocol_types.py makes the page's types from it."""

from typing import Annotated

from pydantic import BaseModel, Field, StrictBool, StrictInt

from ludo.clubs.evening import MOST_ROUNDS
from ludo.core.color import COLORS, Color
from ludo.server.http.bodies import TurnSeconds

Text = Annotated[str, Field(max_length=1000)]


class KeepClubBody(BaseModel):
    """`me` is the sender's own seat. `names` replace those of the seats."""

    name: Text
    me: Color | None = None
    names: dict[Color, Text] = Field(default_factory=dict)


class ClubNameBody(BaseModel):
    name: Text


class ClubSettingsBody(BaseModel):
    name: Text | None = None
    is_open: StrictBool | None = None
    counts_marked: StrictBool | None = None


class ClubLinkBody(BaseModel):
    """With no `member`, the link holds all that the sender does. `replace` shuts out the other devices."""

    member: Text | None = None
    replace: StrictBool = False


class ClubMemberBody(BaseModel):
    member: Text


class ClubMergeBody(BaseModel):
    into: Text


class ClubStrikeBody(BaseModel):
    struck: StrictBool = True


class ClubSitBody(BaseModel):
    """Whose seats this device takes. By default, the sender's own."""

    members: list[Text] | None = Field(default=None, max_length=len(COLORS))


class EveningBody(BaseModel):
    members: list[Text]
    rounds: StrictInt = Field(ge=1, le=MOST_ROUNDS)
    rules: Text = "classic"
    table_size: StrictInt = Field(default=4, ge=2, le=len(COLORS))
    has_final: StrictBool = False
    turn_seconds: TurnSeconds | None = None


class EveningNextBody(BaseModel):
    """`after` is how many rounds the sender saw, so a second tap draws nothing. `call` stops all play."""

    after: StrictInt
    call: StrictBool = False


class EveningPresenceBody(BaseModel):
    member: Text
    present: StrictBool
