"""A game while it is in memory, and those who follow it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import reduce
from typing import TYPE_CHECKING

from ludo.service.directory import Copy, Directory
from ludo.service.log import Basis
from ludo.service.scheduling import Clock
from ludo.tables.people import Access, Rights
from ludo.tables.table import Table
from ludo.tables.waiting import Context, Policy, Presence

if TYPE_CHECKING:
    from ludo.clubs.club import Club

# Servers repeat their presence every 20 s. One that has missed two turns is taken for dead.
_REPORT_LIFE_SECONDS = 50


class Follower(ABC):
    """A socket or a browser tab that is sent a game's events after a seq."""

    def __init__(self, after: int = 0) -> None:
        self.after = after
        self.token_hash: str | None = None
        self.passes: list[str] = []  # the hashes of its other tokens, for a private club's game
        self.is_invited = False  # it came to such a game while a guest's seat was free
        self.told = ""  # the last frame about its own rights

    @abstractmethod
    def push(self, frame: str) -> None:
        """It never waits, so a slow reader holds up nobody."""

    @abstractmethod
    def close(self, code: int) -> None:
        """With a WebSocket's close code."""

    def ping(self) -> None:
        self.push('{"type":"ping"}')


class LiveGame:
    """`table` is only ever replaced, under `lock`, by a later one whose events are all stored."""

    def __init__(self, table: Table, policy: Policy, clock: Clock, directory: Directory) -> None:
        self._directory = directory
        self.people = directory.people(table.keys.series)
        self.people.games.add(self)
        self.club: Copy[Club | None] | None = None
        self.move_to(table)
        self.lock = asyncio.Lock()
        self.followers: set[Follower] = set()
        self.used_at = clock.monotonic()
        self.here = Presence(watched_from=clock.time())  # at this server
        self._elsewhere: dict[str, tuple[Presence, float]] = {}
        self._policy, self._clock = policy, clock

    def move_to(self, table: Table) -> None:
        self.table = table
        if table.club and (self.club is None or self.club.key != table.club.id):
            self.club = self._directory.club(table.club.id)
            self.club.games.add(self)

    @property
    def access(self) -> Access:
        return Access(self.people.value, self.club.value if self.club else None)

    def rights(self, by: str | None) -> Rights:
        return self.access.rights(self.table, by)

    @property
    def is_private(self) -> bool:
        return bool(self.club and self.club.value and self.club.value.is_private)

    @property
    def awaits_guest(self) -> bool:
        free = {*self.table.open_seats} - {*self.access.kept_seats(self.table)}
        return bool(free) and self.table.status != "over"

    def is_visible_to(self, token_hashes: Collection[str | None]) -> bool:
        """A private club's game is for its admitted members, its own players, and a guest who is awaited."""
        club = self.club.value if self.club else None
        if club is None or not club.is_private or self.awaits_guest:
            return True
        seated = self.access.members_at(self.table).values()
        return any(
            club.may_see(by)
            or club.member_of(by) in seated
            or (device := self.access.device(by)).people
            or device.invites_to
            or club.may_see(device.via)
            for by in token_hashes
        )

    def basis(self, people: str | None = None) -> Basis:
        club = (self.club.key, self.club.revision) if self.club else (None, 0)
        return Basis(self.people.key, self.people.revision, people, *club)

    @property
    def everywhere(self) -> Presence:
        return reduce(Presence.joined_with, (presence for presence, _ in self._elsewhere.values()), self.here)

    def context(self) -> Context:
        return Context(self._clock.time(), self._policy, self.everywhere, self.access)

    def touch(self) -> None:
        self.used_at = self._clock.monotonic()

    def push(self, frame: str, seq: int | None = None) -> None:
        for follower in self.followers:
            if seq is None or seq > follower.after:
                follower.push(frame)

    def push_to_players(self, frame: str) -> None:
        for follower in self.followers:
            if self.rights(follower.token_hash).takes_part:
                follower.push(frame)

    def hear(self, server: str, presence: Presence) -> None:
        """Note who is connected to another server."""
        self._elsewhere[server] = (presence, self._clock.time())

    def forget_silent_servers(self) -> bool:
        """Those who were connected to one count as having left when it was last heard."""
        oldest = self._clock.time() - _REPORT_LIFE_SECONDS
        silent = {
            server: (presence.recounted((), heard), heard)
            for server, (presence, heard) in self._elsewhere.items()
            if heard < oldest and (presence.here or presence.watchers)
        }
        self._elsewhere |= silent
        return bool(silent)
