"""Opening a database: look first, and write only to one that is whole and of a known version."""

import importlib.util
import logging
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError

from ludo.folders import data_folder
from ludo.server.storage import schema
from ludo.server.storage.sqlite_files import LOCK_SECONDS, connect_to_read, copy_database, driver_of
from ludo.service.log import DatabaseError

_URL_FORMS = "a database is named as sqlite:///FILE or postgresql://USER@HOST/NAME"
_DATA_FOLDER_ADVICE = "; set LUDO_DATA_DIR to a folder that you can write to"
_LOCKED_ADVICE = "; another program holds it, so close that one or try again when it has finished"
_MIGRATIONS = str(Path(__file__).parent / "migrations")
_SQLITE_MARK = b"SQLite format 3\0"
# A server that froze in the middle of a write must not keep its games locked against the others.
_ABANDONED_SECONDS = 10
# Another server may be migrating a large database.
_MIGRATION_SECONDS = 120
# One for each of a server's database threads, so that none waits for a connection.
_CONNECTIONS = 13
_ROWS_AT_ONCE = 10_000
_MIGRATION_LOCK = 0x4C55444F  # "LUDO"
# Every connection that may write shares it, so a restore can tell that a server is running.
_IN_USE_LOCK = _MIGRATION_LOCK + 1
# The connections of a server that has just stopped take a moment to go.
_IN_USE_TRIES, _IN_USE_PAUSE_SECONDS = 20, 0.05
# A database that goes silent must become an error that players see, not a game that hangs.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_logger = logging.getLogger(__name__)


def cause_of(error: Exception) -> str:
    """The driver's own first line, which holds no statement and so no secret."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).strip().partition("\n")[0]


def open_database(url_text: str | None, *, may_create: bool = True) -> sa.Engine:
    """An engine on an up-to-date database; by default, the file in the user's data folder."""
    url = _parse(url_text)
    with _opening(url, is_default=url_text is None):
        is_sqlite = url.drivername == "sqlite"
        engine = _sqlite_engine(_path_of(url), may_create) if is_sqlite else _postgres_engine(url)
        try:
            _migrate(engine)
        except Exception:
            engine.dispose()
            raise
    return engine


def read_database(url_text: str | None) -> sa.Engine:
    """An engine that cannot write. An older version's database is read through a migrated scratch copy."""
    url = _parse(url_text)
    with _opening(url, is_default=url_text is None):
        if url.drivername != "sqlite":
            engine = _postgres_engine(url, is_read_only=True)
        elif url_text is None and not _path_of(url).exists():
            engine = _scratch_engine()  # nothing has been saved yet
        else:
            _examine(_path_of(url))
            engine = _sqlite_reader(_path_of(url))
        is_current = False
        try:
            with engine.connect() as connection:
                is_current = _revision(connection) == schema.REVISION
            return engine if is_current else _migrated_copy(engine)
        finally:
            if not is_current:
                engine.dispose()


def sqlite_file(url_text: str | None) -> Path | None:
    """The file of a sound SQLite database, which is not migrated. None for PostgreSQL."""
    url = _parse(url_text)
    if url.drivername != "sqlite":
        return None
    with _opening(url, is_default=url_text is None):
        _examine(_path_of(url))
    return _path_of(url)


def sqlite_path(url_text: str | None) -> Path | None:
    """Where a SQLite database is, or would be. None for PostgreSQL."""
    url = _parse(url_text)
    return _path_of(url) if url.drivername == "sqlite" else None


def copy_postgres(url_text: str | None) -> sa.Engine:
    """A scratch SQLite copy as of one moment, which is not migrated."""
    url, scratch = _parse(url_text), _scratch_engine()
    with _opening(url, is_default=False):
        engine = _postgres_engine(url, is_read_only=True)
        try:
            if _copy_revision(engine, scratch) is None:
                raise DatabaseError("Fair Ludo has stored nothing in it")
        finally:
            engine.dispose()
    return scratch


def check_backup(path: Path) -> None:
    """More thoroughly than a database that is opened. Its errors do not name the file."""
    _examine(path, "integrity_check")
    engine = _sqlite_reader(path)
    try:
        with engine.connect() as connection:
            if _revision(connection) is None:
                raise DatabaseError("it is empty")
    finally:
        engine.dispose()


def working_copy(path: Path) -> sa.Engine:
    """A migrated scratch copy of a SQLite file, with what its -wal file holds."""
    engine = _sqlite_reader(path)
    try:
        return _migrated_copy(engine, is_read_only=False)
    finally:
        engine.dispose()


@contextmanager
def filling_postgres(url_text: str | None) -> Iterator[sa.Connection]:
    """One transaction on a database with today's tables and no rows, which no server can use meanwhile."""
    url = _parse(url_text)
    with _opening(url, is_default=False):
        engine = _postgres_engine(url)
        try:
            with engine.begin() as connection:
                _lock_out_servers(connection)
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
                if _revision(connection) is not None and _has_rows(connection):
                    raise DatabaseError(
                        "it holds games or clubs, and was left untouched; "
                        "restore into a new, empty PostgreSQL database"
                    )
                _upgrade(connection)
                yield connection
        finally:
            engine.dispose()


def _lock_out_servers(connection: sa.Connection) -> None:
    for _ in range(_IN_USE_TRIES):
        if connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_IN_USE_LOCK))):
            return
        time.sleep(_IN_USE_PAUSE_SECONDS)
    raise DatabaseError("a server is running on it; stop every server first")


def _has_rows(connection: sa.Connection) -> bool:
    return any(connection.scalar(sa.exists(table.select()).select()) for table in _tables_in(connection))


def _tables_in(connection: sa.Connection) -> list[sa.Table]:
    """Of any revision, each after those that it refers to."""
    found = sa.MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def copy_rows(source: sa.Connection, target: sa.Connection, tables: Iterable[sa.Table]) -> None:
    for table in tables:
        rows = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])


@contextmanager
def _opening(url: sa.URL, *, is_default: bool) -> Iterator[None]:
    """Turns a failure into one line that names the database, and says what to do."""
    try:
        yield
    except (DatabaseError, DBAPIError, sqlite3.Error, OSError) as error:
        name = url.database if url.drivername == "sqlite" else url.set(drivername="postgresql", query={})
        if sqlite_code(error) == sqlite3.SQLITE_BUSY:
            advice = _LOCKED_ADVICE
        else:
            advice = _DATA_FOLDER_ADVICE if is_default and not isinstance(error, DatabaseError) else ""
        raise DatabaseError(f"cannot use the database {name}: {cause_of(error)}{advice}") from None


def sqlite_code(error: Exception) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def _path_of(url: sa.URL) -> Path:
    return Path(str(url.database)).expanduser().absolute()


def _parse(text: str | None) -> sa.URL:
    if text is None:
        return sa.URL.create("sqlite", database=str(data_folder() / "games.db"))
    try:
        url = sa.make_url(text)
    except (ArgumentError, ValueError):
        raise DatabaseError(_URL_FORMS) from None
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:") and not url.host:
        return url
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        url = url.set(drivername="postgresql+psycopg")
        return url.update_query_dict({**_POSTGRES_TIMEOUTS, **url.query})
    raise DatabaseError(_URL_FORMS)


def _postgres_engine(url: sa.URL, *, is_read_only: bool = False) -> sa.Engine:
    if importlib.util.find_spec("psycopg") is None:
        raise DatabaseError('PostgreSQL needs an extra: in a clone, run pip install ".[postgres]"')
    engine = sa.create_engine(url, hide_parameters=True, client_encoding="utf8", pool_size=_CONNECTIONS)

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
        connection.execute(f"SET idle_in_transaction_session_timeout = '{_ABANDONED_SECONDS}s'")
        if is_read_only:
            connection.execute("SET default_transaction_read_only = on")
        else:
            connection.execute(f"SELECT pg_advisory_lock_shared({_IN_USE_LOCK})")
        connection.commit()

    return engine


def _sqlite_engine(path: Path, may_create: bool) -> sa.Engine:
    if path.exists() or not may_create:
        _examine(path)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds the dice secrets
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        hide_parameters=True,
        connect_args={"timeout": LOCK_SECONDS},
        pool_size=_CONNECTIONS,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA synchronous=FULL")  # a move outlives a power cut, not only a crash
        connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync stops at the drive's cache
        connection.execute("PRAGMA foreign_keys=ON")

    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This one statement does not wait for a lock, which matters when servers start together.
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _sqlite_reader(path: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = connect_to_read(path)
        connection.execute("PRAGMA query_only=ON")
        return connection

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.StaticPool, hide_parameters=True)


def _scratch_engine() -> sa.Engine:
    """SQLite keeps a database with no name in a private file, which goes when its connection closes."""
    return sa.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(""), poolclass=sa.StaticPool, hide_parameters=True
    )


def _examine(path: Path, check: str = "quick_check") -> None:
    if not path.exists():
        raise DatabaseError("there is no such file")
    with path.open("rb") as file:
        # SQLite itself takes a very short file for an empty one, and would write over it.
        if file.read(len(_SQLITE_MARK)) not in (b"", _SQLITE_MARK):
            raise DamagedFileError("it does not begin as a database does")
    engine = _sqlite_reader(path)
    try:
        with engine.connect() as connection:
            if connection.exec_driver_sql(f"PRAGMA {check}(1)").scalar() != "ok":
                raise DamagedFileError("its pages do not fit together")
            _revision(connection)
    except DBAPIError as error:
        if sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedFileError(cause_of(error)) from None
        raise
    finally:
        engine.dispose()


class DamagedFileError(DatabaseError):
    def __init__(self, why: str) -> None:
        super().__init__(f"it is damaged ({why}) and was left untouched; restore a backup, or move it aside")
        self.why = why


def _revision(connection: sa.Connection) -> str | None:
    """The revision of a database that this version may use, or None for an empty one."""
    inspector = sa.inspect(connection)
    tables = set(inspector.get_table_names())
    if not tables:
        return None
    if "alembic_version" not in tables:
        raise DatabaseError("it holds another program's tables, and was left untouched")
    revision = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if revision is None:
        raise DamagedFileError("its version is missing")
    if revision != schema.REVISION and revision not in _known_revisions():
        raise DatabaseError(
            "it was made by a newer version of Fair Ludo and was left untouched; upgrade to open it"
        )
    if revision == schema.REVISION:
        for name, table in schema.metadata.tables.items():
            found = {c["name"] for c in inspector.get_columns(name)} if name in tables else set()
            if not found.issuperset(table.columns.keys()):
                raise DamagedFileError(f"its table of {name} is missing or incomplete")
    return str(revision)


def _known_revisions() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()}


def _is_current(connection: sa.Connection) -> bool:
    try:
        return _revision(connection) == schema.REVISION
    except DatabaseError:  # another server's migration may have landed in mid-look; the lock will tell
        return False


def _migrate(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        if _is_current(connection):  # as it usually is, and then there is no lock to wait for
            return
    with engine.begin() as connection:
        # Servers that start together take turns, and a migration is all or nothing.
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            for limit in ("lock_timeout", "idle_in_transaction_session_timeout"):
                connection.exec_driver_sql(f"SET LOCAL {limit} = '{_MIGRATION_SECONDS}s'")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        revision = _revision(connection)
        if revision == schema.REVISION:
            return
        if engine.name == "sqlite" and revision is not None:
            with _keeping_a_copy(_path_of(engine.url), revision):
                _upgrade(connection)
                connection.commit()
        else:
            _upgrade(connection)


@contextmanager
def _keeping_a_copy(path: Path, revision: str) -> Iterator[None]:
    """For going back to the older version, which refuses a migrated database."""
    names = (Path(f"{path}.r{revision}{f'-{number}' if number > 1 else ''}.bak") for number in count(1))
    copy = next(name for name in names if not name.exists())
    try:
        copy_database(path, copy)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(
            f"it must be copied before it is upgraded, and {copy} cannot be written ({cause_of(error)})"
        ) from None
    try:
        yield
    except Exception:
        copy.unlink()  # nothing has changed, and a service that keeps restarting would fill the disk
        raise
    _logger.warning("Upgraded the database. A copy from before the upgrade is in %s", copy)


def _migrated_copy(engine: sa.Engine, *, is_read_only: bool = True) -> sa.Engine:
    scratch = _scratch_engine()
    if engine.name == "sqlite":
        with driver_of(engine) as source, driver_of(scratch) as target:
            source.backup(target)
    else:
        _copy_revision(engine, scratch)
    with scratch.begin() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        _upgrade(connection)
        if is_read_only:
            connection.exec_driver_sql("PRAGMA query_only=ON")
    return scratch


def _copy_revision(engine: sa.Engine, scratch: sa.Engine) -> str | None:
    """PostgreSQL's tables and rows as of one moment. It gives their revision."""
    snapshot = engine.execution_options(isolation_level="REPEATABLE READ")
    with snapshot.connect() as source, scratch.begin() as target:
        source.exec_driver_sql(f"SET LOCAL idle_in_transaction_session_timeout = '{_MIGRATION_SECONDS}s'")
        if (revision := _revision(source)) is not None:
            _upgrade(target, revision)
            copy_rows(source, target, _tables_in(target))
        return revision


def _upgrade(connection: sa.Connection, revision: str = "head") -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", _MIGRATIONS.replace("%", "%%"))
    command.upgrade(settings, revision)
