"""The JSON that a club's clients are sent. scripts/protocol_types.py makes the page's types from it.

Times are Unix seconds. Luck and cost are chances of winning, so 0.05 is five games in a hundred.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from ludo.core.color import Color
from ludo.tables.devices import Loss
from ludo.tables.table import Status

# Why a game may not be a fair test. `continued` began from a record, and in `bot` a bot played for a person.
Mark = Literal["undos", "hints", "own_dice", "continued", "bot"]
TieBreak = Literal["final", "wins", "opponents", "progress", "lot"]
# What the projector shows. Before the first tournament, `tournament` shows the standings.
Projected = Literal["tournament", "ratings", "points"]


class ClubCreated(TypedDict):
    id: str
    token: str


class ClubJoined(TypedDict):
    member: str
    token: str


class ClubMemberAdded(TypedDict):
    member: str


class ClubToken(TypedDict):
    token: str


class ClubStanding(TypedDict):
    """`luck` and `cost` are for an average game of the `reviewed` ones, and null while there is none."""

    member: str
    name: str
    games: int
    wins: int
    rating: int
    provisional: bool
    luck: float | None
    cost: float | None
    reviewed: int
    points: float


class ClubMember(ClubStanding):
    has_device: bool
    is_admitted: bool
    is_organiser: bool


class ClubSeat(TypedDict):
    """A guest or a bot has no `member`. Those who did not finish share the `place` after the last who did.

    Nor has someone who has left the club, whose id is still in `person`.
    """

    color: Color
    member: str | None
    person: str | None
    name: str | None
    bot: str | None
    side: int
    place: int | None
    won: bool
    is_absent: bool
    has_resigned: bool
    luck: float | None
    cost: float | None


class ClubPerson(TypedDict):
    """An organiser who does not play has no `name`."""

    person: str
    name: str | None


class ClubSignature(ClubPerson):
    at: float


class ClubEntered(TypedDict):
    """Of a result from a real board. `last` corrected or withdrew it. Send `revision` with a change."""

    first: ClubSignature
    last: ClubSignature | None
    revision: int
    is_withdrawn: bool


class ClubGame(TypedDict):
    """`id` is null while it would give a seat that is not the viewer's. A deleted game is not `is_stored`."""

    id: str | None
    status: Status
    at: float
    rules: str
    seats: list[ClubSeat]
    started_by: ClubPerson | None
    has_started: bool
    has_winner: bool
    marks: Sequence[Mark]
    is_struck: bool
    counts: bool
    is_stored: bool
    evening: int | None
    round: int | None
    is_final: bool
    entered: ClubEntered | None


class ClubGames(TypedDict):
    """Past games, the newest first. Send `before` to get the next ones; it is null after the last."""

    games: list[ClubGame]
    before: int | None


class EveningSeat(TypedDict):
    """`place` and `points` are null until the table is over. Whoever never came `is_absent`, and gets 0."""

    color: Color
    member: str | None
    name: str | None
    bot: str | None
    side: int
    is_absent: bool
    place: int | None
    points: float | None


class EveningTable(TypedDict):
    """One that is `called` was scored as it stood. A `void` one was struck, withdrawn or never begun."""

    number: int
    game: str
    status: Literal["waiting", "playing", "over", "called", "void"]
    seats: list[EveningSeat]
    entered: ClubEntered | None
    takes_result: bool
    was_begun_on_screen: bool


class EveningRound(TypedDict):
    number: int
    is_final: bool
    at: float
    tables: list[EveningTable]


class EveningCorrection(TypedDict):
    member: str
    name: str
    points: float
    reason: str | None
    made: ClubSignature


class EveningStanding(TypedDict):
    """`tie_break` is what put them ahead of the next in the list, where points alone did not."""

    rank: int
    member: str
    name: str
    points: float
    games: int
    wins: int
    opponents: float
    progress: float | None
    final_place: int | None
    tie_break: TieBreak | None
    has_left: bool


class EveningSummary(TypedDict):
    number: int
    at: float
    is_over: bool
    season: int


class Evening(EveningSummary):
    """`rounds` are those drawn so far, and `next` is what the organiser's next step will bring."""

    rules: str
    round_count: int
    table_size: int
    has_final: bool
    turn_seconds: int | None
    on_boards: bool
    rounds: list[EveningRound]
    corrections: list[EveningCorrection]
    standings: list[EveningStanding]
    tables_in_play: int
    next: Literal["round", "final", "end"] | None


class SeasonSummary(TypedDict):
    """The present one has no `until`."""

    number: int
    name: str | None
    at: float
    until: float | None


class ClubSeason(SeasonSummary):
    """A past one lists those who played in it, even if they have left since."""

    counted_games: int
    standings: list[ClubStanding]


class PastedName(TypedDict):
    """`like` is the member's name, or the earlier line's, that it repeats or resembles."""

    name: str
    status: Literal["new", "heading", "similar", "repeated", "member", "too_long"]
    like: str | None


class PastedColumn(TypedDict):
    sample: str
    is_used: bool


class PastedList(TypedDict):
    """`room` is how many more members the club can take."""

    names: list[PastedName]
    columns: list[PastedColumn]
    room: int


class ClubOffer(ClubPerson):
    """Whom a link would make of the browser that opens it."""

    is_organiser: bool


class ClubRequest(TypedDict):
    """To be let back in. The browser that asks shows the same `code`."""

    id: str
    member: str
    name: str
    code: int


class ClubAsking(TypedDict):
    """A private club does not say whom the request is for, or whether it has such a member."""

    member: str | None
    name: str | None
    code: int
    is_declined: bool


class ClubYou(TypedDict):
    """`table` is the id of the viewer's unfinished game in the evening's current round.

    `invitation` follows the id in the club's link, once that has been replaced. `loss` is why this device
    speaks for nobody, and `asking` its own request. An organiser is sent everyone's `requests`, and the
    code of the `projector`'s link. Unless one `may_see`, the club's lists are empty of everyone else.
    """

    person: str | None
    member: str | None
    is_organiser: bool
    is_admitted: bool
    may_seat_others: bool
    may_step_down: bool
    has_recovery_link: bool
    may_invite: bool
    invitation: str | None
    may_see: bool
    projector: str | None
    table: str | None
    loss: Loss | None
    asking: ClubAsking | None
    requests: list[ClubRequest]


class ClubLimits(TypedDict):
    members: int
    games: int
    provisional_games: int
    least_entrants: int
    most_entrants: int
    most_rounds: int


class ClubView(TypedDict):
    """`evening` is the latest, running or over, and `evenings` lists them all, the newest first."""

    id: str
    version: int
    name: str
    is_open: bool
    counts_marked: bool
    members_seat_others: bool
    allows_talk: bool
    is_private: bool
    projected: Projected
    seasons: list[SeasonSummary]
    standings: list[ClubMember]
    counted_games: int
    in_play: list[ClubGame]
    past: ClubGames
    evening: Evening | None
    evenings: list[EveningSummary]
    organisers: list[ClubPerson]
    limits: ClubLimits
    you: ClubYou


class ClubRatingPoint(TypedDict):
    """The rating after a member's first so many `games`."""

    games: int
    at: float
    rating: int


class ClubRivalry(TypedDict):
    """Of `games` as rivals, how often the member finished `ahead` and `behind`. The rest were level."""

    member: str
    name: str
    games: int
    ahead: int
    behind: int
    as_partners: int


class ClubMemberView(ClubMember):
    """`history` has at most 200 points, evenly spread. Every member begins at `first_rating`."""

    first_rating: int
    history: list[ClubRatingPoint]
    rivals: list[ClubRivalry]
    past: ClubGames
