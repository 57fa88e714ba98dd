"""A club and its members. Nothing in it is ever changed: each action makes the next club.

It is stored field for field, and must always load: a new field needs a default, and none is ever renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ludo.clubs.evening import Evening
from ludo.clubs.refusals import ClubRefusalError


class ClubPolicy(NamedTuple):
    """What whoever runs the clubs allows each."""

    most_members: int
    most_games: int


@dataclass(frozen=True, slots=True)
class Member:
    """One who was merged or removed is kept, since results name them."""

    name: str
    merged_into: str | None = None
    is_removed: bool = False


@dataclass(frozen=True, slots=True)
class Holder:
    """Whose a token is."""

    member: str | None = None
    is_organiser: bool = False


@dataclass(frozen=True, slots=True)
class Club:
    id: str
    name: str
    created_at: float
    token_key: str = field(repr=False)  # from which a retried join gets its token again
    tokens: Mapping[str, Holder]  # by hash, the oldest first
    members: Mapping[str, Member] = field(default_factory=dict)
    is_open: bool = True
    counts_marked: bool = True
    struck: frozenset[str] = frozenset()
    recounts: int = 0  # rises whenever the same results would give other standings
    evening: Evening | None = None  # the latest
    evening_times: tuple[float, ...] = ()  # when each began

    @property
    def roll(self) -> dict[str, str]:
        """The present members' names, by id."""
        return {
            id_: each.name for id_, each in self.members.items() if not (each.is_removed or each.merged_into)
        }

    @property
    def running_evening(self) -> Evening | None:
        return None if self.evening is None or self.evening.is_over else self.evening

    @property
    def with_devices(self) -> set[str | None]:
        return {holder.member for holder in self.tokens.values()}

    def now_known_as(self, member: str) -> str:
        return self.members[member].merged_into or member

    def known(self, member: str | None) -> str | None:
        """The member in a game's seat, as they are now known, or None for a guest.

        Release 1 could give a deleted club's id to a new one, whose games may then name strangers.
        """
        return self.now_known_as(member) if member and member in self.members else None

    def name_of(self, member: str) -> str:
        return self.members[self.now_known_as(member)].name

    def ids_of(self, member: str) -> list[str]:
        """Their own, and those of whoever was merged into them."""
        return [each for each in self.members if self.now_known_as(each) == member]

    def checked_member(self, member: str) -> str:
        """The id of a present member. That of one who was merged leads to the one who stayed."""
        if member not in self.members or self.members[self.now_known_as(member)].is_removed:
            raise ClubRefusalError("no_such_member")
        return self.now_known_as(member)

    def holder(self, by: str) -> Holder:
        if by not in self.tokens:
            raise ClubRefusalError("club_token_unknown")
        return self.tokens[by]

    def check_organiser(self, by: str) -> None:
        if not self.holder(by).is_organiser:
            raise ClubRefusalError("only_organiser")

    def checked_own(self, by: str, member: str) -> str:
        """A member for whom the token may act: its own, or for the organiser any."""
        own = self.holder(by).member
        if self.checked_member(member) != own:
            self.check_organiser(by)
        return self.now_known_as(member)
