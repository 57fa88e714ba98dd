"""The stored clubs, for whoever has the database itself. A server may be running on it meanwhile."""

from ludo.clubs import members
from ludo.clubs.club import Club
from ludo.core.errors import LudoError, quoted
from ludo.server.storage.clubs import ClubStore
from ludo.server.storage.database import DatabaseError, open_database, read_database
from ludo.server.storage.games import GameLog
from ludo.service import ids

_SHORTEST_PREFIX = 4


class SavedClubs:
    def __init__(self, database: str | None, *, to_change: bool) -> None:
        self._engine = (
            open_database(database, may_create=database is None) if to_change else read_database(database)
        )
        self._store = ClubStore(GameLog(self._engine))

    def close(self) -> None:
        self._engine.dispose()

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
        """The one id that begins so."""
        wanted = prefix.strip().lower()
        if len(wanted) < _SHORTEST_PREFIX:
            raise LudoError(f"give at least {_SHORTEST_PREFIX} characters of the club's id")
        found = [club_id for club_id in self._store.ids() if club_id.startswith(wanted)]
        if len(found) > 1:
            raise LudoError(f"{len(found)} clubs begin with {quoted(prefix)}: give more of the id")
        if not found:
            raise LudoError(f"no club has the id {quoted(prefix)}: 'ludo clubs' lists them")
        return found[0]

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
