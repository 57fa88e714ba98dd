"""A club and its members. Nothing in it is ever changed: each action makes the next club.

It is stored field for field, and must always load: a new field needs a default, and none is ever renamed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ludo.clubs.evening import Evening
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


@dataclass(frozen=True, slots=True)
class Invitation:
    """What the club's link carries, once it has been replaced. It is sent as a token is."""

    code: str
    digest: str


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
        return Club(self.id, "", 0, "", working, self.organisers, is_deleted=True)

    def is_member(self, member: str | None) -> bool:
        each = self.members.get(member or "")
        return each is not None and not (each.is_removed or each.merged_into)

    def is_admitted(self, person: str | None) -> bool:
        return person in self.organisers or (
            self.is_member(person) and self.members[person or ""].is_admitted
        )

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
        """Whether the sender may see the club, and ask to join it."""
        device = self.devices.get(by or "", Device())
        if self.invitation and by != self.invitation.digest and not (device.speaks_for or device.request):
            raise ClubRefusalError("club_link_replaced", loss=device.loss)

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
