"""The Idempotency-Key of a join, kept so that the same command gets its seat back."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from ludo.core.errors import LudoError
from ludo.folders import data_folder


@contextmanager
def join_key(room: str, name: str) -> Iterator[str]:
    """The first that no running command holds, since a bot may take several seats of one room."""
    folder = data_folder() / "seats" / hashlib.sha256(f"{room} {name}".encode()).hexdigest()[:32]
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        key, lock = _first_free(folder)
    except (OSError, sqlite3.Error) as error:
        raise LudoError(f"cannot keep the seat's key in {folder.parent}: {error}") from None
    with closing(lock):
        yield key


def _first_free(folder: Path) -> tuple[str, sqlite3.Connection]:
    """A key is the name of an empty file. SQLite locks it on any system, until the process ends."""
    paths = sorted(folder.glob("*.key"))
    for number in count():
        path = paths[number] if number < len(paths) else folder / f"{number:03}-{secrets.token_hex(16)}.key"
        lock = sqlite3.connect(path, timeout=0.1)
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        else:
            break
    return path.stem, lock
