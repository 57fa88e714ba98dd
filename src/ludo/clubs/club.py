"""A club and its members. Nothing in it is ever changed: each action makes the next club.

It is stored field for field, and must always load: a new field needs a default, and none is ever renamed.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ludo.clubs.evening import Evening
from ludo.clubs.protocol import Projected
from ludo.clubs.refusals import ClubRefusalError
from ludo.tables.devices import Device, Devices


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
    is_admitted: bool = True  # until then, one who joined by the link plays only their own seat
    removed_in: int = 1  # the season; they stay in the tables of earlier ones


@dataclass(frozen=True, slots=True)
class Invitation:
    """The code in the projector's link, or in the club's once that is replaced. It is sent as a token."""

    code: str
    digest: str


@dataclass(frozen=True, slots=True)
class Season:
    """It has the games that began from its time until the next season's."""

    name: str | None = None
    at: float = 0


@dataclass(frozen=True, slots=True)
class Signature:
    """Which organiser did something, and when."""

    person: str
    at: float


@dataclass(frozen=True, slots=True)
class Correction:
    """Points that are added to a member's in one tournament, or taken off."""

    evening: int
    member: str
    points: float
    reason: str | None
    made: Signature


@dataclass(frozen=True)
class Club:
    """Its people are its members, and any organisers who do not play. Each device speaks for one."""

    id: str
    name: str
    created_at: float
    token_key: str = field(repr=False)  # from which a retried join gets its token again
    devices: Devices
    organisers: tuple[str, ...]
    members: Mapping[str, Member] = field(default_factory=dict)
    is_open: bool = True
    counts_marked: bool = True
    members_seat_others: bool = True
    allows_talk: bool = True
    invitation: Invitation | None = field(default=None, repr=False)  # until there is one, the id will do
    is_deleted: bool = False
    struck: frozenset[str] = frozenset()
    recounts: int = 0  # rises whenever the same results would give other standings
    evening: Evening | None = None  # the latest
    evening_times: tuple[float, ...] = ()  # when each began
    corrections: tuple[Correction, ...] = ()
    seasons: tuple[Season, ...] = (Season(),)  # numbered from 1, and the last is the present one
    is_private: bool = False
    projector: Invitation | None = field(default=None, repr=False)
    projected: Projected = "tournament"

    @property
    def roll(self) -> dict[str, str]:
        """The present members' names, by id."""
        return {
            id_: each.name for id_, each in self.members.items() if not (each.is_removed or each.merged_into)
        }

    @property
    def running_evening(self) -> Evening | None:
        return None if self.evening is None or self.evening.is_over else self.evening

    @cached_property
    def with_devices(self) -> set[str]:
        return {person for each in self.devices.values() if each.kind == "device" for person in each.people}

    def emptied(self) -> "Club":
        """What stays of a deleted club, so that its games still know which devices were shut out."""
        working = {key: Device(each.people) for key, each in self.devices.items() if each.speaks_for}
        return Club(self.id, "", 0, "", working, self.organisers, is_private=self.is_private, is_deleted=True)

    def is_member(self, member: str | None) -> bool:
        each = self.members.get(member or "")
        return each is not None and not (each.is_removed or each.merged_into)

    def is_admitted(self, person: str | None) -> bool:
        return person in self.organisers or (
            self.is_member(person) and self.members[person or ""].is_admitted
        )

    def may_see(self, by: str | None) -> bool:
        """Anyone can join by the link, so a newcomer sees no more of a private club than a stranger."""
        return not self.is_private or self.is_admitted(self.person_of(by))

    def season_at(self, moment: float) -> int:
        return bisect_right(self.seasons, moment, lo=1, key=lambda season: season.at)

    def may_step_down(self, person: str) -> bool:
        return any(other in self.with_devices for other in self.organisers if other != person)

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

    def person_of(self, by: str | None) -> str | None:
        return next(iter(self.devices.get(by or "", Device()).speaks_for), None)

    def member_of(self, by: str | None) -> str | None:
        return person if self.is_member(person := self.person_of(by)) else None

    def checked_person(self, by: str) -> str:
        if (person := self.person_of(by)) is None:
            if self.devices.get(by, Device()).loss:
                raise ClubRefusalError("club_token_withdrawn")
            raise ClubRefusalError("club_token_unknown")
        return person

    def check_invited(self, by: str | None) -> None:
        """Whether the sender has the club's link, and so may ask to join it."""
        device = self.devices.get(by or "", Device())
        if self.invitation and by != self.invitation.digest and not (device.speaks_for or device.request):
            raise ClubRefusalError("club_link_replaced", loss=device.loss)

    def check_may_see(self, by: str | None) -> None:
        self.check_invited(by)
        if not self.may_see(by):
            raise ClubRefusalError("club_is_private")

    def check_projector(self, by: str | None) -> None:
        if self.projector is None or by != self.projector.digest:
            raise ClubRefusalError("projector_link_void")

    def signature(self, by: str, now: float) -> Signature:
        self.check_organiser(by)
        return Signature(self.checked_person(by), now)

    def check_organiser(self, by: str) -> None:
        if self.checked_person(by) not in self.organisers:
            raise ClubRefusalError("only_organiser")

    def checked_own(self, by: str, member: str) -> str:
        """A member for whom the sender may act: themselves, or for an organiser any."""
        own = self.checked_person(by)
        if self.checked_member(member) != own:
            self.check_organiser(by)
        return self.now_known_as(member)

    def check_may_seat(self, person: str | None, members: list[str]) -> None:
        if {*members} <= {person} or person in self.organisers:
            return
        if not self.is_admitted(person):
            raise ClubRefusalError("not_admitted")
        if not self.members_seat_others:
            raise ClubRefusalError("only_organiser_seats")

    def may_play_for(self, person: str, member: str, *, has_started_it: bool, is_at_table: bool) -> bool:
        if not self.is_member(member):
            return False
        if person == member or person in self.organisers:
            return True
        return self.is_admitted(person) and (
            has_started_it or (is_at_table and member not in self.with_devices)
        )
