"""The stored games, for whoever has the database itself. A server may be running on it meanwhile."""

import time
from collections.abc import Iterator
from contextlib import suppress

from ludo.core.color import Color
from ludo.core.errors import LudoError, quoted
from ludo.core.records.record import write_record
from ludo.server.storage.database import DamagedGameError, DatabaseError, open_database, read_database
from ludo.server.storage.games import GameLog
from ludo.server.storage.serializing import load_table, write_of
from ludo.server.storage.store import new_deadline
from ludo.service import ids
from ludo.tables.series import issue_link, steps_across
from ludo.tables.table import Table

_SHORTEST_PREFIX = 4
_RETRY_SECONDS = 0.02


class SavedGames:
    def __init__(self, database: str | None, *, to_change: bool) -> None:
        engine = (
            open_database(database, may_create=database is None) if to_change else read_database(database)
        )
        self._log = GameLog(engine)

    def close(self) -> None:
        self._log.engine.dispose()

    def ids(self) -> list[str]:
        """The last played first."""
        return self._log.newest_ids()

    def find(self, prefix: str) -> str:
        """The one id that begins so."""
        wanted = prefix.strip().lower()
        if len(wanted) < _SHORTEST_PREFIX:
            raise LudoError(f"give at least {_SHORTEST_PREFIX} characters of the game's id")
        found = self._log.newest_ids(wanted) if wanted.isascii() and wanted.isalnum() else []
        if len(found) > 1:
            raise LudoError(f"{len(found)} games begin with {quoted(prefix)}: give more of the id")
        if not found:
            raise LudoError(f"no saved game has the id {quoted(prefix)}: 'ludo games' lists them")
        return found[0]

    def table(self, game_id: str) -> Table:
        table = load_table(self._log, game_id)
        if table is None:
            raise LudoError(f"the game {game_id} has just been deleted")
        return table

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
                if table := load_table(self._log, game_id):
                    yield table
