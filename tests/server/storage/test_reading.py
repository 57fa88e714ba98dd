"""Commands that only read change nothing, whichever version made the database. A migration keeps a copy."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from ludo.cli.app import app
from ludo.server.storage import database as opening
from ludo.server.storage import schema
from ludo.server.storage.database import open_database, read_database
from ludo.server.storage.games import SqlGames
from ludo.service.log import DatabaseError
from tests.cases import FIXTURES
from tests.cli.running import assert_refused, ludo
from tests.support.client import RemoteGame, client_for
from tests.support.server import ServerProcess

KEPT = sorted(path.name for path in FIXTURES.glob("*.db"))


@pytest.fixture(autouse=True)
def no_terminal_games(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr("signal.signal", lambda *_: None)  # this process's signals are pytest's


def run(database, *arguments):
    result = CliRunner().invoke(app, [*arguments, "--database", database], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def read_everything(database):
    games = json.loads(run(database, "games", "--json"))
    assert games
    assert not any(game["error"] for game in games)
    records = {game["id"]: run(database, "games", "export", game["id"]) for game in games if game["turn"]}
    return sorted(games, key=lambda game: game["id"]), records, run(database, "clubs")


def kept(name, folder):
    folder.mkdir(exist_ok=True)
    return f"sqlite:///{shutil.copyfile(FIXTURES / name, folder / 'games.db')}"


def files_in(folder):
    """SQLite's readers take their locks in the -shm file, which holds no data."""
    return {path.name: path.name.endswith("-shm") or path.read_bytes() for path in folder.iterdir()}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return sorted(connection.iterdump())


def rows_in(engine):
    tables = sa.MetaData()
    tables.reflect(engine)
    with engine.connect() as connection:
        return {
            table.name: connection.execute(table.select().order_by(*table.primary_key)).mappings().all()
            for table in tables.sorted_tables
        }


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
@pytest.mark.parametrize("name", KEPT)
def test_a_file_reads_the_same_before_and_after_its_migration_and_is_untouched(tmp_path, name, journal):
    database = kept(name, tmp_path)
    answers = []
    for _ in range(2):
        with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
            connection.execute(f"PRAGMA journal_mode={journal}")
        before = files_in(tmp_path)
        answers.append(read_everything(database))
        assert files_in(tmp_path) == before
        open_database(database).dispose()
    assert answers[0] == answers[1]


@pytest.mark.parametrize("name", KEPT)
def test_postgresql_reads_the_same_before_and_after_its_migration_and_is_untouched(tmp_path, postgres, name):
    source, database = sa.create_engine(kept(name, tmp_path)), postgres.new_database()
    engine = sa.create_engine(sa.make_url(database).set(drivername="postgresql+psycopg"))
    rows = rows_in(source)
    with engine.begin() as connection:
        opening._upgrade(connection, rows.pop("alembic_version")[0]["version_num"])
        for table, values in rows.items():
            if values:
                connection.execute(sa.Table(table, sa.MetaData(), autoload_with=connection).insert(), values)
    before = rows_in(engine)
    with engine.begin() as old_server:
        old_server.execute(sa.text("UPDATE games SET seq = seq"))  # a migration would wait for its locks
        answer = read_everything(database)
    assert rows_in(engine) == before
    open_database(database).dispose()
    assert read_everything(database) == answer == read_everything(str(source.url))
    source.dispose()
    engine.dispose()


def test_the_journal_of_a_killed_server_is_read_and_not_folded_in(tmp_path):
    with ServerProcess(tmp_path / "server") as server, client_for(server) as client:
        game = RemoteGame.create(client)
        server.kill()
    before = files_in(server.folder)
    assert before["games.db-wal"]
    run(server.database, "backup", str(tmp_path / "copy.db"))
    for database in (server.database, f"sqlite:///{tmp_path / 'copy.db'}"):
        assert game.id in read_everything(database)[1]
    assert files_in(server.folder) == before


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX permissions")
@pytest.mark.parametrize("protected", [".", "games.db"])
def test_a_write_protected_database_is_read(tmp_path, protected):
    database = kept("games-1.0.db", tmp_path)
    open_database(database).dispose()
    before = files_in(tmp_path)
    (tmp_path / protected).chmod(0o500)
    # Permissions bind root only once it has given up its capabilities.
    limited = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    command = [*limited, sys.executable, "-m", "ludo", "games", "--json", "--database", database]
    listed = subprocess.run(command, capture_output=True, check=True).stdout
    (tmp_path / protected).chmod(0o700)
    assert files_in(tmp_path) == before
    assert json.loads(listed) == json.loads(run(database, "games", "--json"))


def test_reading_creates_no_database(tmp_path):
    assert "no saved games" in ludo("games").stdout
    assert "no clubs" in ludo("clubs").stdout
    assert files_in(tmp_path) == {}


def test_reading_creates_no_tables_and_cannot_write(database, tmp_path):
    (tmp_path / "games.db").touch()
    assert "no saved games" in run(database, "games")
    plain = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    assert rows_in(plain) == {}
    for _ in range(2):
        reader = read_database(database)
        with pytest.raises(DatabaseError, match=r"read-?only"):
            SqlGames(reader).check()
        reader.dispose()
        open_database(database).dispose()


def test_a_newer_database_is_not_read(database):
    engine = open_database(database)
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    engine.dispose()
    with pytest.raises(DatabaseError, match="newer version"):
        read_database(database)


def test_a_migration_keeps_one_private_copy_and_writes_over_no_earlier_one(tmp_path):
    database = kept("games-1.0.db", tmp_path)
    before = dump(tmp_path / "games.db")
    with ThreadPoolExecutor(3) as servers:
        for engine in list(servers.map(open_database, [database] * 3)):
            engine.dispose()
    copy = tmp_path / "games.db.r0001.bak"
    assert files_in(tmp_path).keys() == {"games.db", copy.name}
    assert dump(copy) == before
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600

    shutil.copyfile(copy, tmp_path / "games.db")
    with ServerProcess(tmp_path) as server:
        assert str(tmp_path / "games.db.r0001-2.bak") in server.output
    assert dump(tmp_path / "games.db.r0001-2.bak") == dump(copy) == before


def test_a_new_database_needs_no_copy(tmp_path):
    open_database(f"sqlite:///{tmp_path / 'games.db'}").dispose()
    assert files_in(tmp_path).keys() == {"games.db"}


def test_a_migration_that_fails_leaves_no_copy(tmp_path):
    database = kept("games-1.0.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.execute(f"CREATE TABLE {schema.clubs.name} (in_the_way)")
    before = dump(tmp_path / "games.db")
    with pytest.raises(DatabaseError, match="already exists"):
        open_database(database)
    assert files_in(tmp_path).keys() == {"games.db"}
    assert dump(tmp_path / "games.db") == before


def test_with_no_room_for_the_copy_nothing_is_migrated(tmp_path):
    resource = pytest.importorskip("resource")
    database = kept("games-1.0.db", tmp_path)
    before, room = dump(tmp_path / "games.db"), (tmp_path / "games.db").stat().st_size // 2
    result = subprocess.run(
        [sys.executable, "-B", "-m", "ludo", "serve", "--port=0", "--database", database],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert_refused(result, "must be copied before it is upgraded")
    assert files_in(tmp_path).keys() == {"games.db"}
    assert dump(tmp_path / "games.db") == before
