"""The statements of a group commit. Each covers many rows in one step.

The driver gives up the interpreter's lock for each row that it reads or is handed, and on a busy server
getting that lock back costs more than the row.
"""

from collections.abc import Sequence
from itertools import chain

import sqlalchemy as sa

from ludo.server.storage.schema import clubs, games, people

# Both keep below the oldest SQLite's limit of 999 parameters.
_IDS_AT_ONCE = 900
_ROWS_AT_ONCE = 200

_ADD_EVENTS = "INSERT INTO events (game_id, seq, body) VALUES {}"
_ADVANCE_GAMES = """
    WITH latest (id, seq, updated, awaits_bot) AS (VALUES {})
    UPDATE games
    SET (seq, updated, awaits_bot) = (SELECT seq, updated, awaits_bot FROM latest WHERE latest.id = games.id)
    WHERE id IN (SELECT id FROM latest)
"""


def _numbers_by(key: sa.Column[str], number: sa.Column[int], *, lock: bool = False) -> sa.Executable:
    wanted = sa.select(key, number).where(key.in_(sa.bindparam("ids", expanding=True)))
    # Never waiting for a row means that one locked game holds up no other, and that there is no deadlock.
    keys, values = (wanted.with_for_update(skip_locked=True) if lock else wanted).subquery().c
    return sa.select(sa.func.aggregate_strings(keys + " " + sa.cast(values, sa.String), " "))


# Each is of the rows that exist. Those that lock are of the rows that could be locked at once.
SEQS = _numbers_by(games.c.id, games.c.seq)
SEQS_LOCKED = _numbers_by(games.c.id, games.c.seq, lock=True)
PEOPLE_REVISIONS = _numbers_by(people.c.series, people.c.revision)
PEOPLE_LOCKED = _numbers_by(people.c.series, people.c.revision, lock=True)
CLUB_REVISIONS = _numbers_by(clubs.c.id, clubs.c.revision)


def numbers(db: sa.Connection, query: sa.Executable, keys: Sequence[str]) -> dict[str, int]:
    words: list[str] = []
    for start in range(0, len(keys), _IDS_AT_ONCE):
        words += (db.scalar(query, {"ids": keys[start : start + _IDS_AT_ONCE]}) or "").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def add_events(db: sa.Connection, rows: Sequence[tuple[str, int, str]]) -> None:
    """Each row is a game's id, a seq and a body."""
    _execute(db, _ADD_EVENTS, rows)


def advance_games(db: sa.Connection, rows: Sequence[tuple[str, int, float, bool]]) -> None:
    """Each row is a game's id, and its new `seq`, `updated` and `awaits_bot`."""
    _execute(db, _ADVANCE_GAMES, rows)


def _execute(db: sa.Connection, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    mark = "?" if db.dialect.paramstyle == "qmark" else "%s"
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        places = ", ".join([f"({', '.join([mark] * len(some[0]))})"] * len(some))
        db.exec_driver_sql(statement.format(places), tuple(chain.from_iterable(some)))
