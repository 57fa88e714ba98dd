"""The stored games and clubs, for whoever has the database. A server may be running on it meanwhile."""

import sys
import time
from collections.abc import Callable, Iterator

from ludo.clubs import links
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.standings import count_up_to
from ludo.core.color import Color
from ludo.core.errors import LudoError, quoted
from ludo.core.records.record import write_record
from ludo.server.storage.clubs import SqlClubs
from ludo.server.storage.database import open_database, read_database
from ludo.server.storage.games import SqlGames, Write, appends_of
from ludo.service import ids
from ludo.service.clubs.exporting import export_pieces
from ludo.service.clubs.store import StoredClub
from ludo.service.codec import people_from, table_from, to_json
from ludo.service.log import Basis, DatabaseError, new_deadline
from ludo.tables.apply import steps_from
from ludo.tables.links import issue_key
from ludo.tables.people import HOST, Access
from ludo.tables.table import Table
from ludo.tables.waiting import Context, Policy

_SHORTEST_PREFIX = 4
_RETRY_SECONDS = 0.02
_NO_LIMITS = Policy((), sys.maxsize, 0, 0)


class _Saved:
    def __init__(self, database: str | None, *, to_change: bool) -> None:
        engine = (
            open_database(database, may_create=database is None) if to_change else read_database(database)
        )
        self._log = SqlGames(engine)
        self._clubs = SqlClubs(self._log)

    def close(self) -> None:
        self._log.engine.dispose()

    def _issue_key(self, club_id: str, key: str, person: str | None, *, shuts_out: bool) -> None:
        """By default, for the first organiser."""
        while True:  # until no server has changed it in between
            revision, club = self._clubs.load(club_id)
            if club is None or club.is_deleted:
                raise LudoError(f"the club {club_id} has just been deleted")
            changed = links.issue_key(club, key, person or club.organisers[0], shuts_out=shuts_out)
            if self._clubs.replace(StoredClub(club, 0, revision), changed):
                return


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
        """One more token for a seat, or for the host. A club's person gets it as a key to the club too."""
        token = ids.new_token()
        key, deadline = ids.digest(token), new_deadline()
        while time.monotonic() < deadline:  # until no server has stored anything in between
            table = self.table(game_id)
            series, tie = table.keys.series, table.club
            revision, body = self._log.people(series)
            club_revision, club = self._clubs.load(tie.id) if tie else (0, None)
            access = Access(people_from(series, body), club)
            person = _clubs_person(table, color, access, club)
            if club and person and key not in club.devices:
                self._issue_key(club.id, key, person, shuts_out=shuts_out)
                continue
            context = Context(time.time(), _NO_LIMITS, access=access)
            events, people = issue_key(table, key, color, context, shuts_out=shuts_out, via=person and key)
            basis = Basis(series, revision, to_json(people), tie.id if tie else None, club_revision)
            if self._log.append([Write(appends_of(steps_from(table, events)), basis)])[0]:
                return token
            time.sleep(_RETRY_SECONDS)
        raise DatabaseError("the game is locked or keeps changing, so no link was made: try again")

    def delete(self, game_id: str) -> None:
        self._log.delete(game_id)


def _clubs_person(table: Table, color: Color | None, access: Access, club: Club | None) -> str | None:
    if club is None or club.is_deleted:
        return None
    if color is None:
        host = club.known(access.people.host) or access.people.host
        if club.is_member(host) or host in club.organisers:
            return host
        return None if host == HOST else club.organisers[0]
    member = access.members_at(table).get(color)
    return member and club.checked_member(member)


class SavedClubs(_Saved):
    def listed(self) -> tuple[list[tuple[Club, int]], dict[str, DatabaseError]]:
        """The clubs, oldest first, each with its number of games; and by id, the unreadable ones."""
        clubs, unreadable = [], {}
        for club_id in self._clubs.ids():
            try:
                if club := self._clubs.load(club_id)[1]:
                    clubs.append((club, self._clubs.game_count(club_id)))
            except DatabaseError as error:
                unreadable[club_id] = error
        return sorted(clubs, key=lambda pair: pair[0].created_at), unreadable

    def find(self, prefix: str) -> str:
        return _one_id(
            prefix, "club", "club", lambda start: [id_ for id_ in self._clubs.ids() if id_.startswith(start)]
        )

    def new_token(self, club_id: str, *, shuts_out: bool) -> str:
        """One more token for the organiser."""
        token = ids.new_token()
        self._issue_key(club_id, ids.digest(token), None, shuts_out=shuts_out)
        return token

    def delete(self, club_id: str) -> None:
        self._clubs.delete(club_id)

    def export(self, club_id: str) -> Iterator[bytes]:
        head, (revision, club) = self._clubs.head(club_id), self._clubs.load(club_id)
        if head is None or club is None or club.is_deleted:
            raise LudoError(f"the club {club_id} has just been deleted")
        tally, _, results = self._clubs.kept_tally(club, with_histories=False).parse(())
        count_up_to(head[0], club, results, tally, {})
        return export_pieces(self._clubs, StoredClub(club, head[0], revision), tally, club.organisers[0])

    def games_in_play(self, club_id: str) -> int:
        return len(self._clubs.in_play(club_id))


def import_club(database: str | None, content: bytes, policy: ClubPolicy) -> tuple[str, str]:
    """The club's id, and a key for its organiser. A bad file leaves no new database behind."""
    from ludo.server.club_import import preparing, storing

    token = ids.new_token()
    new = preparing.prepare(content, ids.digest(token), "key", policy, time.time())
    engine = open_database(database)
    try:
        storing.store(SqlGames(engine), new, may_revive=True)
    finally:
        engine.dispose()
    return new.club.id, token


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
