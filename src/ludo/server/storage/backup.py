"""A database as it stood at one moment, copied to a SQLite file while servers go on writing to it."""

import os
import sqlite3
from functools import partial
from pathlib import Path

from ludo.server.storage.database import cause_of, copy_postgres, sqlite_file
from ludo.server.storage.sqlite_files import copy_database, driver_of, save_copy
from ludo.service.log import DatabaseError


def back_up(database: str | None, target: Path, *, may_replace: bool) -> None:
    """The copy appears whole or not at all. An older version's database is not migrated."""
    source = sqlite_file(database)
    check = partial(_check_target, source, target, may_replace)
    try:
        check()
        if source is not None:
            copy_database(source, target, last_check=check)  # again, since the copy may take minutes
        else:
            scratch = copy_postgres(database)
            with driver_of(scratch) as connection:
                save_copy(connection, target, last_check=check)
            scratch.dispose()
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"cannot back up to {target}: {cause_of(error)}") from None


def is_part_of(database: Path, file: Path) -> bool:
    own_files = [Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm")]
    return file.resolve() in own_files or (file.exists() and database.exists() and file.samefile(database))


def _check_target(source: Path | None, target: Path, may_replace: bool) -> None:
    if source is not None and is_part_of(source, target):
        raise DatabaseError(f"{target} is part of the database itself: name another file")
    if Path(f"{target}-wal").exists():  # SQLite would apply that journal to the copy
        raise DatabaseError(f"{target} has a -wal file, so it may be in use: name another file")
    if target.exists() and not target.is_file():
        raise DatabaseError(f"{target} is not a plain file: name one")
    if os.path.lexists(target) and not may_replace:
        raise DatabaseError(f"{target} exists already: name another file, or add --replace")
