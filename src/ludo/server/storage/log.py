"""Every query. A game is its log, and the key (game, seq) lets exactly one writer extend it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, IntegrityError

from ludo.server.storage.database import DamagedGameError, DatabaseError, RewoundError, cause_of
from ludo.server.storage.schema import events, games
from ludo.tables.table import Keys

T = TypeVar("T")

_IDS_PER_QUERY = 900  # below the oldest SQLite's limit on parameters
_ADD_GAME = games.insert()
_ADD_EVENT = events.insert()
_ADVANCE_GAME = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.seq == sa.bindparam("last")
)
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


# Events that are stored all or none. Those of one game stand together, in order.
Write = Sequence[Append]


class GameLog:
    """Blocking access to the stored games. Any failure is a DatabaseError."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        # A read needs no transaction, and SQLite's driver opens none for one anyway.
        is_sqlite = engine.name == "sqlite"
        self._reader = engine if is_sqlite else engine.execution_options(isolation_level="AUTOCOMMIT")

    def append(self, batch: Sequence[Write]) -> list[bool]:
        """Commit writes together. False marks one whose place was taken, or whose game is gone."""
        in_doubt = False
        try:
            try:
                if self._insert(batch):
                    return [True] * len(batch)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                in_doubt = True  # the commit may have landed just before its connection broke
            return [self._insert([one]) or (in_doubt and self._holds(one[0])) for one in batch]
        except DBAPIError as error:
            raise DatabaseError(f"the database failed: {cause_of(error)}") from None

    def keys(self, game_id: str) -> Keys | None:
        rows = self._run(lambda db: db.execute(_KEYS, {"game_id": game_id}).all())
        return Keys(*rows[0]) if rows else None

    def events(self, game_id: str, after: int = 0) -> list[str] | None:
        """The bodies of a game's events after a seq, or None if there is no such game."""
        values = {"game_id": game_id, "after": after}
        rows = self._run(lambda db: db.execute(_EVENTS_AFTER, values).all())
        if not rows:
            return None
        if rows[0][0] < after:
            raise RewoundError(f"the database has gone back to an earlier state of the game {game_id}")
        found = [row for row in rows if row[1] is not None]
        if [row[1] for row in found] != list(range(after + 1, rows[0][0] + 1)):
            raise DamagedGameError(game_id)
        return [row[2] for row in found]

    def seqs(self, game_ids: Sequence[str]) -> dict[str, int]:
        """The last seq of each of these games that exists."""
        found: dict[str, int] = {}
        for start in range(0, len(game_ids), _IDS_PER_QUERY):
            wanted = games.c.id.in_(game_ids[start : start + _IDS_PER_QUERY])
            found.update(self._id_and_seq(wanted))
        return found

    def series(self, series: str, from_generation: int = 0) -> list[str]:
        """The ids of a series' games, oldest first."""
        is_wanted = (games.c.series == series) & (games.c.generation >= from_generation)
        query = sa.select(games.c.id).where(is_wanted).order_by(games.c.generation, games.c.updated)
        return self._run(lambda db: list(db.scalars(query)))

    def awaiting_bots(self) -> dict[str, int]:
        return self._id_and_seq(games.c.awaits_bot == sa.true())

    def newest_ids(self, prefix: str = "") -> list[str]:
        starts_so = sa.func.substr(games.c.id, 1, len(prefix)) == prefix
        query = sa.select(games.c.id).where(starts_so).order_by(games.c.updated.desc())
        return self._run(lambda db: list(db.scalars(query)))

    def delete(self, game_id: str) -> None:
        self._delete(games.c.id == game_id)

    def delete_untouched_since(self, moment: float, limit: int) -> int:
        """Delete up to `limit` old games, so that live ones never wait long for the lock."""
        is_old = games.c.updated < moment
        return self._delete(is_old & games.c.id.in_(sa.select(games.c.id).where(is_old).limit(limit)))

    def check(self) -> None:
        self._run(lambda db: db.scalar(sa.select(games.c.seq).limit(1)))

    def notify(self, channel: str, payloads: Sequence[str]) -> None:
        """Pass messages to the other servers. PostgreSQL only."""
        query = sa.text("SELECT pg_notify(:channel, each) FROM unnest(CAST(:all AS text[])) AS each")
        self._run(lambda db: db.execute(query, {"channel": channel, "all": list(payloads)}).all())

    def _id_and_seq(self, condition: sa.ColumnElement[bool]) -> dict[str, int]:
        query = sa.select(games.c.id, games.c.seq).where(condition)
        return self._run(lambda db: {row[0]: row[1] for row in db.execute(query).all()})

    def _delete(self, condition: sa.ColumnElement[bool]) -> int:
        def delete(db: sa.Connection) -> int:
            count = db.execute(games.delete().where(condition)).rowcount
            db.commit()
            return count

        return self._run(delete)

    def _insert(self, batch: Sequence[Write]) -> bool:
        """Store all of the events, or none if any does not follow its game's last."""
        runs = [list(run) for write in batch for _, run in groupby(write, lambda one: one.game_id)]
        new_games, advances, new_events = [], [], []
        # Every server locks rows in the same order, so none can deadlock another.
        for run in sorted(runs, key=lambda run: run[0].game_id):
            first, last = run[0], run[-1]
            summary = {"seq": last.seq, "updated": last.at, "awaits_bot": last.awaits_bot}
            if first.keys:
                new_games.append({"id": first.game_id, **asdict(first.keys), **summary})
            else:
                advances.append({"game_id": first.game_id, "last": first.seq - 1, **summary})
            new_events += [{"game_id": one.game_id, "seq": one.seq, "body": one.body} for one in run]
        with suppress(IntegrityError), self.engine.connect() as db:
            if advances and db.execute(_ADVANCE_GAME, advances).rowcount != len(advances):
                return False
            if new_games:
                db.execute(_ADD_GAME, new_games)
            db.execute(_ADD_EVENT, new_events)
            db.commit()
            return True
        return False

    def _holds(self, one: Append) -> bool:
        query = sa.select(events.c.body).where(events.c.game_id == one.game_id, events.c.seq == one.seq)
        return bool(self._run(lambda db: db.scalar(query)) == one.body)

    def _run(self, work: Callable[[sa.Connection], T], *, may_retry: bool = True) -> T:
        try:
            with self._reader.connect() as db:
                return work(db)
        except DBAPIError as error:
            # After the database restarts, each pooled connection is dead and does not know it.
            if error.connection_invalidated and may_retry:
                return self._run(work, may_retry=False)
            raise DatabaseError(f"the database failed: {cause_of(error)}") from None
