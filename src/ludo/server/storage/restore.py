"""Puts a backup in place. It is checked, migrated and given new dice in a scratch copy, and then moved in."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from ludo.core.errors import LudoError
from ludo.core.records.proof import new_secret
from ludo.server.storage import schema
from ludo.server.storage.backup import is_part_of
from ludo.server.storage.database import (
    DamagedFileError,
    cause_of,
    check_backup,
    copy_rows,
    filling_postgres,
    sqlite_code,
    sqlite_path,
    working_copy,
)
from ludo.server.storage.games import Append, SqlGames, insert
from ludo.server.storage.replacing import replacing
from ludo.server.storage.sqlite_files import driver_of
from ludo.service.codec import table_from, to_json
from ludo.service.log import DamagedGameError, DatabaseError
from ludo.tables.events import Restored
from ludo.tables.table import Table

# It wraps the ids of the games, each of which has to be replayed.
Progress = Callable[[list[str]], Iterable[str]]

_PG_DUMP_MARKS = (b"PGDMP", b"--\n-- PostgreSQL")
_ROOM_ADVICE = "; the folder for temporary files needs room for a copy of it"
# Far more than a club changes between backups, and little enough for a thousand restores in a row.
_LEAST_VERSION_JUMP = 500_000


@dataclass
class Summary:
    games: int = 0
    clubs: int = 0
    unfinished: int = 0
    damaged: list[str] = field(default_factory=list)  # the ids of games that cannot be read
    kept: Path | None = None  # what was replaced


def restore(backup: Path, database: str | None, *, may_replace: bool, progress: Progress = iter) -> Summary:
    """All or nothing. The backup itself is only read."""
    target = sqlite_path(database)
    with _reading(backup):
        if target is not None and is_part_of(target, backup):
            raise DatabaseError("it is the database itself")
        _check_kind(backup)
        check_backup(backup)
    if target is None:
        with (
            filling_postgres(database) as postgres,
            _prepared(backup, progress) as (copy, summary),
            copy.connect() as source,
        ):
            copy_rows(source, postgres, schema.metadata.sorted_tables)
        return summary
    with (
        replacing(target, may_replace=may_replace) as put_in_place,
        _prepared(backup, progress) as (copy, summary),
        driver_of(copy) as connection,
    ):
        summary.kept = put_in_place(connection)
    return summary


@contextmanager
def _reading(backup: Path) -> Iterator[None]:
    try:
        yield
    except DamagedFileError as error:
        raise LudoError(f"cannot restore {backup}: it is damaged, or is no backup ({error.why})") from None
    except (DatabaseError, SQLAlchemyError, sqlite3.Error, OSError) as error:
        advice = _ROOM_ADVICE if sqlite_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) else ""
        raise LudoError(f"cannot restore {backup}: {cause_of(error)}{advice}") from None


def _check_kind(backup: Path) -> None:
    if backup.exists() and not backup.is_file():
        raise DatabaseError("it is not a plain file")
    with backup.open("rb") as file:
        start = file.read(max(map(len, _PG_DUMP_MARKS)))
    if start.startswith(_PG_DUMP_MARKS):
        raise DatabaseError(
            "pg_dump made it; load it into a spare database, and restore a 'ludo backup' of that one"
        )


@contextmanager
def _prepared(backup: Path, progress: Progress) -> Iterator[tuple[sa.Engine, Summary]]:
    with _reading(backup):
        copy = working_copy(backup)
    try:
        with _reading(backup):
            summary = _give_new_dice(copy, progress)
            _outdate_club_pages(copy)
        yield copy, summary
    finally:
        copy.dispose()


def _give_new_dice(copy: sa.Engine, progress: Progress) -> Summary:
    """A game that cannot be read is kept as it is, or one bad row would put all the others out of reach."""
    games, now = SqlGames(copy), time.time()
    ids, appends = games.newest_ids(), list[Append]()
    summary = Summary(games=len(ids))
    for game_id in progress(ids):
        table = _table(games, game_id)
        if table is None:
            summary.damaged.append(game_id)
        elif table.status != "over":
            body = to_json(Restored(at=now, secret=new_secret()))
            appends.append(Append(game_id, table.seq + 1, body, table.updated, table.acting_bot is not None))
    with copy.begin() as connection:
        if appends:
            insert(connection, appends)
        summary.clubs = connection.scalar(sa.select(sa.func.count()).select_from(schema.clubs)) or 0
    summary.unfinished = len(appends)
    return summary


def _outdate_club_pages(copy: sa.Engine) -> None:
    """A page asks whether its version still stands, so none from before this restore may come again."""
    jump = _LEAST_VERSION_JUMP + secrets.randbelow(_LEAST_VERSION_JUMP)
    with copy.begin() as connection:
        connection.execute(schema.clubs.update().values(version=schema.clubs.c.version + jump))


def _table(games: SqlGames, game_id: str) -> Table | None:
    try:
        stored = games.game(game_id)
        return stored and table_from(game_id, *stored)
    except DamagedGameError:
        return None
