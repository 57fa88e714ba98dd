"""Who may do what at a table. It is worked out from the person at each command, and never kept in a token."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ludo.core.color import Color
from ludo.tables.devices import Device, Devices, Loss
from ludo.tables.table import Table

HOST = "host"  # the person who makes a game and takes no seat in it


class Joining(NamedTuple):
    """What came of a join, which may be sent again."""

    person: str
    device: str
    fingerprint: str


@dataclass(frozen=True, slots=True)
class People:
    """Those of a game and all its rematches. It is stored once for them all, field for field."""

    devices: Devices = field(default_factory=dict)
    host: str | None = None
    joins: Mapping[str, Joining] = field(default_factory=dict)  # by the hash of its Idempotency-Key's token


class Membership(Protocol):
    """What a table needs to know of its club."""

    @property
    def is_deleted(self) -> bool: ...

    @property
    def allows_talk(self) -> bool: ...

    @property
    def organisers(self) -> tuple[str, ...]: ...

    @property
    def devices(self) -> Devices: ...

    @property
    def with_devices(self) -> set[str]: ...

    def person_of(self, by: str | None) -> str | None: ...

    def known(self, member: str | None) -> str | None: ...

    def is_member(self, member: str | None) -> bool: ...

    def may_play_for(self, person: str, member: str, *, has_started_it: bool, is_at_table: bool) -> bool: ...

    def check_may_seat(self, person: str | None, members: list[str]) -> None: ...


class Rights(NamedTuple):
    colors: tuple[Color, ...] = ()
    is_host: bool = False
    is_organiser: bool = False
    in_club: str | None = None  # who it is there

    @property
    def takes_part(self) -> bool:
        return self.is_host or bool(self.colors)


class Access(NamedTuple):
    people: People = People()
    club: Membership | None = None

    def device(self, by: str | None) -> Device:
        """As it stands: one that came by a club's device is shut out together with that."""
        device = self.people.devices.get(by or "", Device())
        if device.via is None or (self.club and self.club.person_of(device.via)):
            return device
        return Device(loss=self.club.devices.get(device.via, Device()).loss if self.club else None)

    def rights(self, table: Table, by: str | None) -> Rights:
        device, host, club = self.device(by), self.people.host, self.club
        people = device.speaks_for
        colors = tuple(color for color, seat in table.seats.items() if seat.person in people)
        if club is None:
            return Rights(colors, host in people)
        person, members = club.person_of(device.via), self.members_at(table)
        has_started_it = host in people and (club.is_deleted or club.known(host) in (None, person))
        is_at_table = person in members.values()

        def may_play(member: str) -> bool:
            return person is not None and club.may_play_for(
                person, member, has_started_it=has_started_it, is_at_table=is_at_table
            )

        held = tuple(color for color in colors if color not in members or may_play(members[color]))
        is_organiser = person in club.organisers
        return Rights(held, has_started_it or is_organiser, is_organiser, person)

    def members_at(self, table: Table) -> dict[Color, str]:
        """Those for whom the game counts, as they are now known."""
        if table.club is None or self.club is None or self.club.is_deleted:
            return {}
        return {
            color: known for color, each in table.club.members.items() if (known := self.club.known(each))
        }

    def kept_seats(self, table: Table) -> list[Color]:
        members = self.members_at(table)
        return [color for color in table.open_seats if self.club and self.club.is_member(members.get(color))]

    def has_stakes(self, table: Table) -> bool:
        """Whether members stand to win or lose by it, so that no one of them may change or stop it."""
        return table.game is not None and bool(self.members_at(table))

    def voters(self, table: Table) -> dict[Color, str]:
        """The members who can agree to end it with no result.

        It takes two, so that nobody erases a loss alone, and each needs a device to agree on.
        """
        club = self.club
        if club is None or table.is_drawn or not self.has_stakes(table):
            return {}
        staying = {color: each for color, each in self.members_at(table).items() if club.is_member(each)}
        members = {*staying.values()}
        return staying if len(members) > 1 and members <= club.with_devices else {}

    def host_colors(self, table: Table) -> list[Color]:
        host, members = self.people.host, self.members_at(table)
        return [c for c, seat in table.seats.items() if host and host in (seat.person, members.get(c))]

    def loss_of(self, table: Table, by: str | None) -> Loss | None:
        device = self.device(by)
        benched = (table.benched[person].loss for person in device.speaks_for if person in table.benched)
        return device.loss or next(benched, None)

    @property
    def allows_talk(self) -> bool:
        return self.club is None or self.club.is_deleted or self.club.allows_talk
