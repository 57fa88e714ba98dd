"""Reading and copying a SQLite file without changing it, while servers may be writing to it."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

import sqlalchemy as sa

# Far longer than any of our own writes, and just short of a command's deadline, so the cause is known.
LOCK_SECONDS = 4


def sqlite_uri(path: PurePath, mode: str) -> str:
    """Not `as_uri`, which makes a Windows share's server the URI's host, and SQLite refuses a host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


def connect_to_read(path: Path) -> sqlite3.Connection:
    path = path.resolve()  # the journal is beside the file itself, not beside a link to it
    if Path(f"{path}-wal").exists():
        mode = "ro"  # read-write would fold the journal into the file
    elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        mode = "rw"  # read-only would leave a new journal behind
    else:
        mode = "ro&immutable=1"  # no journal could be made, or removed again
    return sqlite3.connect(sqlite_uri(path, mode), LOCK_SECONDS, uri=True)


def copy_database(source: Path, target: Path, last_check: Callable[[], None] = lambda: None) -> None:
    """The database as it stood at one moment."""
    with closing(connect_to_read(source)) as connection:
        save_copy(connection, target, last_check)


def save_copy(
    source: sqlite3.Connection, target: Path, last_check: Callable[[], None] = lambda: None
) -> None:
    """The copy appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=".ludo-backup-", dir=target.parent) as folder:
        copy = Path(folder, "copy.db").absolute()
        copy.touch(mode=0o600)  # it holds the dice secrets
        source.execute("VACUUM INTO ?", [str(copy)])
        with copy.open("r+b") as file:
            os.fsync(file.fileno())
        last_check()
        copy.replace(target)
    _sync_folder(target.parent)


@contextmanager
def driver_of(scratch: sa.Engine) -> Iterator[sqlite3.Connection]:
    with closing(scratch.raw_connection()) as pooled:
        yield cast(sqlite3.Connection, pooled.driver_connection)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
