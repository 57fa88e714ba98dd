"""What the service needs of storage. A game is its log, and each place in it can be written only once."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from ludo.core.errors import LudoError
from ludo.service.refusals import ServiceRefusalError
from ludo.tables.apply import Step
from ludo.tables.table import Keys
from ludo.tables.waiting import Presence

if TYPE_CHECKING:
    from ludo.service.clubs.store import ClubStore

# A refusal is promised within 5 s, which is about as long as a player waits before trying again.
PATIENCE_SECONDS = 4.5

T = TypeVar("T")

_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Notice:
    """News of a game for the other servers: its new seq, a frame to pass on, or who is here."""

    game: str
    seq: int | None = None
    frame: str | None = None
    is_for_players: bool = False  # the frame, which watchers are then not sent
    presence: Presence | None = None
    asks: bool = False  # for their presence in return


@dataclass(frozen=True, slots=True)
class Basis:
    """The revisions on which a write was decided. It is passed over if either has moved on."""

    series: str
    revision: int  # of its people, and 0 if none are stored
    people: str | None = None  # their next revision, if the write changes them
    club: str | None = None
    club_revision: int = 0


def new_deadline() -> float:
    """In real time, whatever the service's clock says, since it limits a wait for real storage."""
    return time.monotonic() + PATIENCE_SECONDS


class DatabaseError(LudoError):
    """The database cannot be opened, read or written."""


class DamagedError(DatabaseError):
    """One game or club cannot be read, while the others can."""


class DamagedGameError(DamagedError):
    def __init__(self, game_id: str) -> None:
        super().__init__(f"the saved game {game_id} is damaged, and was left untouched")


class TooSlowError(DatabaseError):
    def __init__(self) -> None:
        super().__init__("the database did not answer in time")


class LockedError(DatabaseError):
    """Someone else holds the row of this game or club, and nothing was changed."""

    def __init__(self, key: str) -> None:
        super().__init__("a row in the database is locked")
        self.key = key


class UnconfirmedError(DatabaseError):
    """Unlike after any other failure, the write may have been stored, or may yet be."""

    def __init__(self) -> None:
        super().__init__("the database did not say whether it stored a change")


class RewoundError(DatabaseError):
    """The database holds less of a game than it once did: it was restored, or failed over."""


def refusal_for(error: LudoError) -> LudoError:
    """What the sender of a request is told. A failure of storage is logged, and told without its details."""
    match error:
        case DamagedGameError():
            return ServiceRefusalError("game_damaged")
        case UnconfirmedError():
            _logger.warning("Left a request in doubt: %s", error)
            return ServiceRefusalError("database_silent", retry_after=1)
        case DatabaseError():
            _logger.warning("Refused a request: %s", error)
            return ServiceRefusalError("database_failed", retry_after=1)
    return error


class Log(ABC):
    """Any failure is a DatabaseError. A call answers by its deadline, or else by a new one."""

    @abstractmethod
    async def game(self, game_id: str) -> tuple[Keys, list[str]] | None:
        """A game's keys and the bodies of all its events."""

    @abstractmethod
    async def events(self, game_id: str, after: int = 0, deadline: float | None = None) -> list[str] | None:
        """The bodies of a game's events after a seq, or None if there is no such game."""

    @abstractmethod
    async def series(self, series: str, from_generation: int = 0) -> list[str]:
        """The ids of a series' games, oldest first."""

    @abstractmethod
    async def people(self, series: str, deadline: float | None = None) -> tuple[int, str]:
        """The revision and the body of a series' people: 0 and an empty object if none are stored."""

    @abstractmethod
    async def revisions(
        self, series: Sequence[str], clubs: Sequence[str], deadline: float | None = None
    ) -> dict[str, int]:
        """Of those series' people, and those clubs, that are stored."""

    @abstractmethod
    def append(self, steps: Sequence[Step], basis: Basis, deadline: float) -> Awaitable[bool]:
        """Store all or none. False if a place is taken, a game gone, the basis old, or a row locked."""

    @abstractmethod
    async def delete(self, game_id: str, deadline: float) -> None: ...

    # The rest is for a host. A device's own log needs none of it.

    is_shared = False  # with other servers

    @property
    def clubs(self) -> "ClubStore":
        raise ServiceRefusalError("no_such_address")

    async def read(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        """Run one of the blocking queries of `clubs`, on a thread that no game needs."""
        return query(*arguments)

    async def change(self, query: Callable[..., T], *arguments: object, deadline: float | None = None) -> T:
        """The same for one that writes, which is tried again while its club is locked.

        If it is late, it may still take effect.
        """
        return query(*arguments)

    async def series_of_deleted(self, game_id: str) -> str | None:
        """While any other game of that series is left."""
        return None

    async def seqs(self, game_ids: Sequence[str]) -> dict[str, int]:
        """The last seq of each of these games that exists."""
        raise NotImplementedError

    async def awaiting_bots(self) -> dict[str, int]:
        """The last seq of each game in which a bot is to act."""
        raise NotImplementedError

    async def delete_untouched_since(self, moment: float, limit: int) -> int:
        """Delete up to `limit` old games, and count them."""
        raise NotImplementedError

    async def give_way(self) -> None:  # noqa: B027
        """For work that can wait: let the commands that are being stored finish first."""

    async def check(self) -> None:  # noqa: B027
        """Raise unless a command could be stored now."""

    def listen(self, receive: Callable[[str, Notice], None]) -> None:  # noqa: B027
        """Pass on each notice from another server, with that server's name."""

    def notify(self, notice: Notice) -> None:  # noqa: B027
        """Tell the other servers. A notice may be lost, so nothing lasting depends on it."""

    async def close(self) -> None:  # noqa: B027
        """Finish the writes that have begun."""
