"""Every query of games. A game is its log, and the key (game, seq) lets exactly one writer extend it."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import compress
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from ludo.clubs.results import Report, reports_of
from ludo.server.storage import batches, outcomes, people
from ludo.server.storage.database import cause_of
from ludo.server.storage.schema import club_games, events, games
from ludo.service.codec import to_json
from ludo.service.log import (
    Basis,
    DamagedGameError,
    DatabaseError,
    LockedError,
    RewoundError,
    UnconfirmedError,
)
from ludo.tables.apply import Step
from ludo.tables.table import Keys

T = TypeVar("T")

# A commit this recent shows that the disk has room, so polls for health need not write.
_PROOF_SECONDS = 5
_ADD_GAME = games.insert()
_SERIES = sa.select(games.c.id, games.c.series)
_KEYS = sa.select(games.c.secret, games.c.token_key, games.c.series, games.c.generation).where(
    games.c.id == sa.bindparam("game_id")
)
# One row with no event still tells a game with nothing new from a deleted one.
_EVENTS_AFTER = (
    sa.select(games.c.seq, events.c.seq, events.c.body)
    .outerjoin(events, (events.c.game_id == games.c.id) & (events.c.seq > sa.bindparam("after")))
    .where(games.c.id == sa.bindparam("game_id"))
    .order_by(events.c.seq)
)


@dataclass(frozen=True)
class Append:
    """One event to store. The first of a game brings its keys."""

    game_id: str
    seq: int
    body: str
    at: float
    awaits_bot: bool
    keys: Keys | None = None
    report: Report | None = None  # if the game's club must hear of it


class Write(NamedTuple):
    """What is stored all or none. The events of one game are in order."""

    appends: Sequence[Append]
    basis: Basis


def appends_of(steps: Sequence[Step]) -> list[Append]:
    reports, last = reports_of(steps), {table.id: table.seq for _, table in steps}
    return [
        Append(
            table.id,
            table.seq,
            to_json(event),
            event.at,
            table.acting_bot is not None,
            table.keys if table.seq == 1 else None,
            reports.get(table.id) if table.seq == last[table.id] else None,
        )
        for event, table in steps
    ]


class SqlGames:
    """Blocking access to the stored games. Any failure is a DatabaseError."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self._is_sqlite = engine.name == "sqlite"
        # A read needs no transaction, and SQLite's driver opens none for one anyway.
        self._reader = engine if self._is_sqlite else engine.execution_options(isolation_level="AUTOCOMMIT")
        self._committed_at = -math.inf

    def append(self, batch: Sequence[Write], may_commit: Callable[[], bool] = lambda: True) -> list[bool]:
        """Store writes in one commit.

        False marks one that was passed over: its place is taken, or its game is gone, its basis is old,
        or a row is locked.
        """

        def store(db: sa.Connection) -> list[bool]:
            if self._is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            game_ids = list({one.game_id for write in batch for one in write.appends})
            seqs = batches.numbers(db, batches.SEQS_LOCKED, game_ids)
            held = outcomes.lock_clubs(db, _clubs_of(*batch))
            revisions = people.revisions_under(db, [write.basis for write in batch])
            fits = [
                not (held and held & _clubs_of(each)) and _take_places(each, seqs, revisions)
                for each in batch
            ]
            # If a damaged log refuses its event, all are passed over, and its game's next read tells why.
            with suppress(IntegrityError):
                if writes := list(compress(batch, fits)):
                    insert(db, [one for write in writes for one in write.appends])
                    for write in writes:
                        if write.basis.people:
                            people.store(db, write.basis)
                    if may_commit():
                        self._commit(db, writes[0])
                        return fits
            return [False] * len(batch)

        return self.write(store)

    def keys(self, game_id: str) -> Keys | None:
        rows = self.read(lambda db: db.execute(_KEYS, {"game_id": game_id}).all())
        return Keys(*rows[0]) if rows else None

    def events(self, game_id: str, after: int = 0) -> list[str] | None:
        """The bodies of a game's events after a seq, or None if there is no such game."""
        values = {"game_id": game_id, "after": after}
        rows = self.read(lambda db: db.execute(_EVENTS_AFTER, values).all())
        if not rows:
            return None
        last = rows[0][0]
        if isinstance(last, int) and last < after:  # in SQLite, a damaged cell can be of any type
            raise RewoundError(f"the database has gone back to an earlier state of the game {game_id}")
        found = [row for row in rows if row[1] is not None]
        if last != after + len(found) or [row[1] for row in found] != list(range(after + 1, last + 1)):
            raise DamagedGameError(game_id)
        return [row[2] for row in found]

    def game(self, game_id: str) -> tuple[Keys, list[str]] | None:
        """A game's keys and the bodies of all its events."""
        keys, bodies = self.keys(game_id), self.events(game_id)
        return None if keys is None or bodies is None else (keys, bodies)

    def seqs(self, game_ids: Sequence[str]) -> dict[str, int]:
        """The last seq of each of these games that exists."""
        return self.read(lambda db: batches.numbers(db, batches.SEQS, game_ids))

    def series(self, series: str, from_generation: int = 0) -> list[str]:
        """The ids of a series' games, oldest first."""
        is_wanted = (games.c.series == series) & (games.c.generation >= from_generation)
        query = sa.select(games.c.id).where(is_wanted).order_by(games.c.generation)
        return self.read(lambda db: list(db.scalars(query)))

    def people(self, series: str) -> tuple[int, str]:
        return self.read(lambda db: people.load(db, series))

    def revisions(self, series: Sequence[str], club_ids: Sequence[str]) -> dict[str, int]:
        return self.read(lambda db: people.revisions(db, series, club_ids))

    def series_of_deleted(self, game_id: str) -> str | None:
        return self.read(lambda db: people.series_of_deleted(db, game_id))

    def awaiting_bots(self) -> dict[str, int]:
        query = sa.select(games.c.id, games.c.seq).where(games.c.awaits_bot == sa.true())
        return self.read(lambda db: {row[0]: row[1] for row in db.execute(query).all()})

    def newest_ids(self, prefix: str = "") -> list[str]:
        starts_so = sa.func.substr(games.c.id, 1, len(prefix)) == prefix
        query = sa.select(games.c.id).where(starts_so).order_by(games.c.updated.desc())
        return self.read(lambda db: list(db.scalars(query)))

    def delete(self, game_id: str) -> None:
        """It raises LockedError if someone else holds the game or its club."""

        def lock(db: sa.Connection) -> dict[str, str]:
            found = _locked_series(db, _SERIES.where(games.c.id == game_id))
            if not found and batches.numbers(db, batches.SEQS, [game_id]):
                raise LockedError(game_id)
            return found

        self._delete(lock)

    def delete_untouched_since(self, moment: float, limit: int) -> int:
        """Delete up to `limit` old games, so that live ones never wait long for the lock.

        Any that is locked, or whose club is, stays until the next time.
        """

        def lock(db: sa.Connection) -> dict[str, str]:
            old = _SERIES.where(games.c.updated < moment).limit(limit)
            while held := outcomes.lock_clubs(db, outcomes.clubs_of(db, found := _locked_series(db, old))):
                is_theirs = (club_games.c.game_id == games.c.id) & club_games.c.club_id.in_(held)
                old = old.where(~sa.exists().where(is_theirs))
            return found

        return self._delete(lock)

    def check(self) -> None:
        """Take the locks that a command takes, and write as much as one unless one was just stored."""

        def rehearse(db: sa.Connection) -> None:
            for table in (games, events):
                db.execute(table.delete().where(sa.false()))
            if time.monotonic() - self._committed_at > _PROOF_SECONDS:
                name = f"check-{secrets.token_hex(8)}"
                insert(db, [Append(name, 1, "", 0, False, Keys("", "", name))])
                db.execute(games.delete().where(games.c.id == name))
                db.commit()
                self._committed_at = time.monotonic()

        self.write(rehearse)

    def notify(self, channel: str, payloads: Sequence[str]) -> None:
        """Pass messages to the other servers. PostgreSQL only."""
        query = sa.text("SELECT pg_notify(:channel, each) FROM unnest(CAST(:all AS text[])) AS each")
        self.read(lambda db: db.execute(query, {"channel": channel, "all": list(payloads)}).all())

    def _delete(self, lock: Callable[[sa.Connection], dict[str, str]]) -> int:
        def delete(db: sa.Connection) -> int:
            if self._is_sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            deleted = lock(db)
            game_ids = list(deleted)
            db.execute(games.delete().where(games.c.id.in_(game_ids)))
            people.outlive(db, deleted)
            outcomes.forget(db, game_ids)
            db.commit()
            return len(game_ids)

        return self.write(delete)

    def _commit(self, db: sa.Connection, witness: Write) -> None:
        try:
            db.commit()
        except DBAPIError as error:
            if not error.connection_invalidated:
                raise
            if not self._is_known_to_hold(witness):  # it may have landed just before its connection broke
                raise UnconfirmedError from None
        self._committed_at = time.monotonic()

    def _is_known_to_hold(self, write: Write) -> bool:
        with suppress(DatabaseError):
            if not write.appends:
                return self.people(write.basis.series)[1] == write.basis.people
            one = write.appends[0]
            return (self.events(one.game_id, one.seq - 1) or [])[:1] == [one.body]
        return False

    def write(self, work: Callable[[sa.Connection], T]) -> T:
        try:
            return _attempt(self.engine, work)
        except DatabaseError:
            self._committed_at = -math.inf
            raise

    def read(self, work: Callable[[sa.Connection], T]) -> T:
        return _attempt(self._reader, work)


def _attempt(engine: sa.Engine, work: Callable[[sa.Connection], T], *, may_retry: bool = True) -> T:
    try:
        with engine.connect() as db:
            return work(db)
    except DBAPIError as error:
        # After the database restarts, each pooled connection is dead and does not know it.
        if error.connection_invalidated and may_retry:
            return _attempt(engine, work, may_retry=False)
        raise DatabaseError(f"the database failed: {cause_of(error)}") from None


def _locked_series(db: sa.Connection, which: sa.Select[Any]) -> dict[str, str]:
    """By game, for those that could be locked at once."""
    return {row.id: row.series for row in db.execute(which.with_for_update(skip_locked=True))}


def _clubs_of(*writes: Write) -> set[str]:
    return {one.report.club_id for write in writes for one in write.appends if one.report}


def _take_places(write: Write, seqs: dict[str, int], revisions: dict[str, int]) -> bool:
    """Whether the basis holds, and each event follows its game's last. If so, the numbers move past it."""
    if not people.is_current(write.basis, revisions):
        return False
    taken: dict[str, int] = {}
    for one in write.appends:
        if one.seq != taken.get(one.game_id, seqs.get(one.game_id, 0)) + 1:
            return False
        taken[one.game_id] = one.seq
    seqs.update(taken)
    if write.basis.people:
        revisions[write.basis.series] = write.basis.revision + 1
    return True


def insert(db: sa.Connection, appends: Sequence[Append]) -> None:
    for one in appends:
        if one.keys:
            summary = {"seq": one.seq, "updated": one.at, "awaits_bot": one.awaits_bot}
            db.execute(_ADD_GAME, {"id": one.game_id, **asdict(one.keys), **summary})
    latest = {one.game_id: one for one in appends}.values()
    batches.advance_games(db, [(one.game_id, one.seq, one.at, one.awaits_bot) for one in latest])
    batches.add_events(db, [(one.game_id, one.seq, one.body) for one in appends])
    for one in appends:
        if one.report:
            outcomes.note(db, one.game_id, one.report)
