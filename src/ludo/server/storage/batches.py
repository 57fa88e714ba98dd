"""The statements of a group commit. Each covers many rows in one step.

The driver gives up the interpreter's lock for each row that it reads or is handed, and on a busy server
getting that lock back costs more than the row.
"""

from collections.abc import Sequence
from itertools import chain

import sqlalchemy as sa

from ludo.server.storage.schema import games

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


def _as_one_text(rows: sa.Subquery) -> sa.Executable:
    return sa.select(sa.func.aggregate_strings(rows.c.id + " " + sa.cast(rows.c.seq, sa.String), " "))


_WANTED = sa.select(games.c.id, games.c.seq).where(games.c.id.in_(sa.bindparam("ids", expanding=True)))
_SEQS = _as_one_text(_WANTED.subquery())
# Never waiting for a row means that one locked game holds up no other, and that there is no deadlock.
_SEQS_AND_LOCKS = _as_one_text(_WANTED.with_for_update(skip_locked=True).subquery())


def last_seqs(db: sa.Connection, game_ids: Sequence[str], *, lock: bool = False) -> dict[str, int]:
    """Of those games that exist. With `lock`, of those whose rows could be locked at once."""
    words: list[str] = []
    for start in range(0, len(game_ids), _IDS_AT_ONCE):
        ids = game_ids[start : start + _IDS_AT_ONCE]
        words += (db.scalar(_SEQS_AND_LOCKS if lock else _SEQS, {"ids": ids}) or "").split()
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
