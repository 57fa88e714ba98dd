"""Replacing a SQLite database whole: never under a running server, and never losing what was there."""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from ludo.server.storage.database import cause_of, sqlite_code
from ludo.server.storage.sqlite_files import connect_to_read, save_copy, sqlite_uri
from ludo.service.log import DatabaseError

# Takes the new database, and gives the file in which the old one is kept.
PutInPlace = Callable[[sqlite3.Connection], Path | None]

_ENDINGS = ("", "-wal", "-shm", "-journal")
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A server that has just been stopped takes a moment to go.
_IN_USE_SECONDS = 1
_IN_USE = "a server is running on it, or another program has it open; stop that first"


@contextmanager
def replacing(path: Path, *, may_replace: bool) -> Iterator[PutInPlace]:
    """No server can open the database until the block ends."""
    try:
        file = path.resolve()  # its journal is beside the file itself, not beside a link to it
        if file.exists() and not file.is_file():
            raise DatabaseError("it is not a plain file")
        is_blank = _is_blank(file)
        if not (is_blank or may_replace):
            raise DatabaseError("it exists already; stop any server that is running on it, and add --replace")
        connection = _locked(file) if file.exists() else None
    except (DatabaseError, sqlite3.Error, OSError) as error:
        raise _failure(path, error) from None
    try:
        yield partial(_write_over, connection, file, is_blank) if connection else partial(_move_in, file)
    except (sqlite3.Error, OSError) as error:
        raise _failure(path, error) from None
    finally:
        if connection:
            connection.close()


def _failure(path: Path, error: Exception) -> DatabaseError:
    return DatabaseError(f"cannot restore into {path}: {cause_of(error)}")


def _is_blank(file: Path) -> bool:
    """Whether it has nothing to lose, like the database that a server makes at its first start."""
    if not file.exists() or not file.stat().st_size:
        return True
    try:
        with closing(connect_to_read(file)) as connection:
            listed = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            names = {name for (name,) in listed}
            if names and "alembic_version" not in names:
                raise DatabaseError("it holds another program's tables, and was left untouched")
            quoted = [name.replace('"', '""') for name in names - {"alembic_version"}]
            has_rows = any(connection.execute(f'SELECT 1 FROM "{name}"').fetchone() for name in quoted)
            return bool(names) and not has_rows
    except sqlite3.DatabaseError as error:
        if sqlite_code(error) not in (*_DAMAGED, sqlite3.SQLITE_BUSY):
            raise
        return False


def _locked(file: Path) -> sqlite3.Connection | None:
    """A connection that shuts out every other. None if the file is damaged, which no server opens.

    A server of any version keeps its connections open, and under a write-ahead log each holds a shared lock.
    """
    connection = sqlite3.connect(sqlite_uri(file, "rw"), _IN_USE_SECONDS, isolation_level=None, uri=True)
    is_sound = False
    try:
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")
        connection.execute("BEGIN EXCLUSIVE")
        connection.execute("ROLLBACK")
        is_sound = connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    except sqlite3.DatabaseError as error:
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            raise DatabaseError(_IN_USE) from None
        if sqlite_code(error) not in _DAMAGED:
            raise
    finally:
        if not is_sound:
            connection.close()
    if is_sound:
        return connection
    _check_unlocked(file)
    return None


def _check_unlocked(file: Path) -> None:
    """SQLite may give up on a damaged file before it tries the lock. Windows refuses to move an open one."""
    if sys.platform != "win32":
        import fcntl

        with file.open("r+b") as stream:
            try:
                fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError:
                raise DatabaseError(_IN_USE) from None


def _write_over(old: sqlite3.Connection, file: Path, is_blank: bool, new: sqlite3.Connection) -> Path | None:
    """In one transaction, so that the file keeps its owner, and a crash leaves one or the other whole."""
    kept = None if is_blank else _name_to_keep(file)
    if kept:
        save_copy(old, kept)
    try:
        old.execute("PRAGMA journal_mode=DELETE")  # which empties the -wal file, and allows any page size
        Path(f"{file}-shm").unlink(missing_ok=True)
        new.backup(old)
    except sqlite3.Error:
        if kept:
            kept.unlink()
        raise
    return kept


def _move_in(file: Path, new: sqlite3.Connection) -> Path | None:
    """A damaged file goes aside with its journals. So do stray ones, which SQLite would apply to the new."""
    kept, moved = _name_to_keep(file), list[str]()

    def move_aside() -> None:
        for ending in _ENDINGS:
            if os.path.lexists(f"{file}{ending}"):
                Path(f"{file}{ending}").rename(f"{kept}{ending}")
                moved.append(ending)

    file.parent.mkdir(parents=True, exist_ok=True)
    owner = (file if file.exists() else file.parent).stat()
    try:
        save_copy(new, file, last_check=move_aside)
    except BaseException:
        for ending in moved:
            Path(f"{kept}{ending}").replace(f"{file}{ending}")
        raise
    if sys.platform != "win32":
        with suppress(OSError):  # Root may be restoring for a server that runs as a user of its own.
            os.chown(file, owner.st_uid, owner.st_gid)
    return Path(f"{kept}{moved[0]}") if moved else None


def _name_to_keep(file: Path) -> Path:
    names = (Path(f"{file}.replaced{f'-{number}' if number > 1 else ''}.bak") for number in count(1))
    return next(name for name in names if not any(os.path.lexists(f"{name}{end}") for end in _ENDINGS))
