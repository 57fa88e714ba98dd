"""A copy of a SQLite database as it stood at one moment, taken while servers go on writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from ludo.server.storage.database import DatabaseError, cause_of, sqlite_file, sqlite_uri


def back_up(database: str | None, target: Path, *, may_replace: bool) -> None:
    """The copy appears whole or not at all. An older version's database is not migrated."""
    source = sqlite_file(database)
    if source is None:
        raise DatabaseError(
            "this backs up SQLite; for PostgreSQL, run pg_dump --format=custom --file=FILE URL"
        )
    try:
        _check_target(source, target, may_replace)
        with tempfile.TemporaryDirectory(prefix=".ludo-backup-", dir=target.parent) as folder:
            copy = Path(folder, "copy.db").absolute()
            copy.touch(mode=0o600)  # it holds the dice secrets
            with closing(sqlite3.connect(sqlite_uri(source, "rw"), uri=True)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy)])
            with copy.open("r+b") as file:
                os.fsync(file.fileno())
            _check_target(source, target, may_replace)  # the copy may have taken minutes
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"cannot back up to {target}: {cause_of(error)}") from None
    _sync_folder(target.parent)


def _check_target(source: Path, target: Path, may_replace: bool) -> None:
    own_files = [Path(f"{source.resolve()}{ending}") for ending in ("", "-wal", "-shm")]
    if target.resolve() in own_files or (target.exists() and target.samefile(source)):
        raise DatabaseError(f"{target} is part of the database itself: name another file")
    if Path(f"{target}-wal").exists():  # SQLite would apply that journal to the copy
        raise DatabaseError(f"{target} has a -wal file, so it may be in use: name another file")
    if target.exists() and not target.is_file():
        raise DatabaseError(f"{target} is not a plain file: name one")
    if os.path.lexists(target) and not may_replace:
        raise DatabaseError(f"{target} exists already: name another file, or add --replace")


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
