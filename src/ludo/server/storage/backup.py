"""A copy of a SQLite database as it stood at one moment, taken while servers go on writing to it."""

import os
import sqlite3
from functools import partial
from pathlib import Path

from ludo.server.storage.database import cause_of, sqlite_file
from ludo.server.storage.sqlite_files import copy_database
from ludo.service.log import DatabaseError


def back_up(database: str | None, target: Path, *, may_replace: bool) -> None:
    """The copy appears whole or not at all. An older version's database is not migrated."""
    source = sqlite_file(database)
    if source is None:
        raise DatabaseError(
            "this backs up SQLite; for PostgreSQL, run pg_dump --format=custom --file=FILE URL"
        )
    check = partial(_check_target, source, target, may_replace)
    try:
        check()
        copy_database(source, target, last_check=check)  # again, since the copy may take minutes
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"cannot back up to {target}: {cause_of(error)}") from None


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
