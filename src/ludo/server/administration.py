"""The stored games and clubs, for whoever has the database. A server may be running on it meanwhile."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from ludo.clubs import members
from ludo.clubs.club import Club
from ludo.core.color import Color
from ludo.core.errors import LudoError, quoted
from ludo.core.records.record import write_record
from ludo.server.storage.clubs import SqlClubs
from ludo.server.storage.database import open_database, read_database
from ludo.server.storage.games import SqlGames, write_of
from ludo.service import ids
from ludo.service.codec import table_from
from ludo.service.log import DamagedGameError, DatabaseError, new_deadline
from ludo.tables.series import issue_link, steps_across
from ludo.tables.table import Table

_SHORTEST_PREFIX = 4
_RETRY_SECONDS = 0.02


class _Saved:
    def __init__(self, database: str | None, *, to_change: bool) -> None:
        engine = (
            open_database(database, may_create=database is None) if to_change else read_database(database)
        )
        self._log = SqlGames(engine)

    def close(self) -> None:
        self._log.engine.dispose()


class SavedGames(_Saved):
    def ids(self) -> list[str]:
        """The last played first."""
        return self._log.newest_ids()

    def find(self, prefix: str) -> str:
        return _one_id(prefix, "game", "saved game", self._log.newest_ids)

    def table(self, game_id: str) -> Table:
        if (stored := self._log.game(game_id)) is None:
            raise LudoError(f"the game {game_id} has just been deleted")
        return table_from(game_id, *stored)

    def record(self, game_id: str) -> str:
        table = self.table(game_id)
        if table.game is None:
            raise LudoError("this game has not started, so it has no record")
        return write_record(table.record())

    def new_token(self, game_id: str, color: Color | None, *, shuts_out: bool) -> str:
        """One more token for a seat, or for the host."""
        token = ids.new_token()
        deadline = new_deadline()
        while time.monotonic() < deadline:  # until no server has stored an event or a rematch in between
            table = self.table(game_id)
            events = issue_link(table, ids.digest(token), color, time.time(), shuts_out=shuts_out)
            game_ids = self._log.series(table.keys.series)
            write = write_of(steps_across(list(self._readable(game_ids)), table, events))
            if {*self._log.series(table.keys.series)} == {*game_ids} and self._log.append([write])[0]:
                return token
            time.sleep(_RETRY_SECONDS)
        raise DatabaseError("the game is locked or keeps changing, so no link was made: try again")

    def delete(self, game_id: str) -> None:
        self._log.delete(game_id)

    def _readable(self, game_ids: list[str]) -> Iterator[Table]:
        for game_id in game_ids:
            with suppress(DamagedGameError):
                if stored := self._log.game(game_id):
                    yield table_from(game_id, *stored)


class SavedClubs(_Saved):
    @property
    def _store(self) -> SqlClubs:
        return SqlClubs(self._log)

    def listed(self) -> tuple[list[tuple[Club, int]], dict[str, DatabaseError]]:
        """The clubs, oldest first, each with its number of games; and by id, the unreadable ones."""
        clubs, unreadable = [], {}
        for club_id in self._store.ids():
            try:
                if stored := self._store.load(club_id):
                    clubs.append((stored.club, self._store.game_count(club_id)))
            except DatabaseError as error:
                unreadable[club_id] = error
        return sorted(clubs, key=lambda pair: pair[0].created_at), unreadable

    def find(self, prefix: str) -> str:
        return _one_id(
            prefix, "club", "club", lambda start: [id_ for id_ in self._store.ids() if id_.startswith(start)]
        )

    def new_token(self, club_id: str, *, shuts_out: bool) -> str:
        """One more token for the organiser."""
        token = ids.new_token()
        while stored := self._store.load(club_id):  # until no server has changed it in between
            club = members.issue_organiser(stored.club, ids.digest(token), shuts_out=shuts_out)
            if self._store.replace(stored, club):
                return token
        raise LudoError(f"the club {club_id} has just been deleted")

    def delete(self, club_id: str) -> None:
        self._store.delete(club_id)


def _one_id(prefix: str, kind: str, called: str, ids_from: Callable[[str], list[str]]) -> str:
    wanted = prefix.strip().lower()
    if len(wanted) < _SHORTEST_PREFIX:
        raise LudoError(f"give at least {_SHORTEST_PREFIX} characters of the {kind}'s id")
    found = ids_from(wanted) if wanted.isascii() and wanted.isalnum() else []
    if len(found) > 1:
        raise LudoError(f"{len(found)} {kind}s begin with {quoted(prefix)}: give more of the id")
    if not found:
        raise LudoError(f"no {called} has the id {quoted(prefix)}: 'ludo {kind}s' lists them")
    return found[0]
