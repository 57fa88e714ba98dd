"""`ludo restore`, and `ludo backup` from PostgreSQL."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from itertools import count

import pytest
import sqlalchemy as sa

from ludo import Color
from ludo.core.records.proof import proven_die
from ludo.core.records.reading import read_record
from ludo.server.administration import SavedGames
from ludo.server.storage import schema
from ludo.server.storage.database import open_database, read_database
from ludo.server.storage.log import SqlLog
from tests.cases import FIXTURES
from tests.cli.running import assert_refused, command_line, ludo
from tests.server.storage.kept import fill
from tests.support.client import HOST_AND_GUEST, RemoteGame, client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.host import Host
from tests.support.server import ServerProcess

_NAMES = (f"restore_{number}" for number in count())


@pytest.fixture
def new_postgres(postgres):
    """Each is its own, since a restore minds every connection that another test has left open."""
    return lambda: postgres.new_database(next(_NAMES))


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("new_postgres")
    return lambda: f"sqlite:///{tmp_path / next(_NAMES) / 'games.db'}"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current one, with an earlier release's backup, and the database games.db yet to be made."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDO_DATABASE", "sqlite:///games.db")
    shutil.copyfile(FIXTURES / "people-r0004.db", "backup.db")
    return tmp_path


def succeeds(*arguments):
    result = ludo(*arguments)
    assert result.returncode == 0, result.stderr
    return result


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def rows_in(database):
    """Of every table, as today's version reads them."""
    engine = read_database(database)
    with engine.connect() as connection:
        rows = {
            name: set(connection.execute(table.select())) for name, table in schema.metadata.tables.items()
        }
    engine.dispose()
    return rows


def statuses_in(database):
    with closing(SavedGames(database, to_change=False)) as games:
        return {game: games.table(game).status for game in games.ids()}


def change(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@contextmanager
def serving(database):
    """A client of the service in this process, of which no query or connection outlasts the block."""
    others, engine = set(threading.enumerate()), open_database(database)
    host, pool = Host(lambda: SqlLog(engine), None), engine.pool
    try:
        yield host.start()
    finally:
        host.stop()
        for thread in set(threading.enumerate()) - others:
            if thread.name.startswith("ludo-"):
                thread.join()
        pool.dispose()


def play_to(game, rolls):
    while len(read_record(game.record()).dice) < rolls:
        game.play(10)


def test_a_game_that_went_on_after_a_backup_under_load_comes_back_with_new_dice(tmp_path, new_database):
    backup, first, second = tmp_path / "backup.db", new_database(), new_database()
    with ServerProcess(tmp_path, database=first) as server, client_for(server) as client:
        game = RemoteGame.create(client)
        state, before = game.play(30), read_record(game.record())
        bots = [RemoteGame.create(client, dict.fromkeys(Color, "bot:random")) for _ in range(4)]
        with subprocess.Popen(command_line("backup", backup, "--database", first)) as backing_up:
            while backing_up.poll() is None:
                RemoteGame.create(client).play(20)
        assert backing_up.returncode == 0
        play_to(game, len(before.dice) + 30)
        ok(game.internal("end"))
        lost = read_record(game.record())
        assert_refused(ludo("restore", backup, "--database", first, "--replace"), "a server is running")
        assert game.state()["status"] == "over"
    target = first if first.startswith("sqlite") else second
    succeeds("restore", backup, "--database", target, "--replace")

    with ServerProcess(tmp_path, database=target) as server, client_for(server) as client:
        again = game.via(client)
        now = again.state()
        assert now == state | {"seq": state["seq"] + 1, "dice_hash": now["dice_hash"]}
        with again.follow(after=state["seq"] + 40) as feed:
            assert (feed.event()["type"], now["dice_hash"] != game.dice_hash) == ("restored", True)
        play_to(again, len(before.dice) + 30)
        ok(again.internal("end"))
        text = again.record()
        for each in bots:
            each.via(client).wait_until_over()
            assert ludo("verify", "-", stdin=each.via(client).record()).returncode == 0
    record, cut = read_record(text), len(before.dice)
    assert record.dice[:cut] == before.dice
    assert record.entries[: len(before.entries) - 1] == before.entries[:-1]
    old, new = record.proofs
    assert old.secret == lost.proofs[0].secret != new.secret
    assert record.dice[cut : cut + 30] == [proven_die(new.secret, (), cut + n) for n in range(1, 31)]
    assert record.dice[cut : cut + 30] != lost.dice[cut : cut + 30]
    verdict = ludo("verify", "-", "--hash", game.dice_hash, "--hash", now["dice_hash"], stdin=text)
    assert verdict.returncode == 0
    assert f"drew a new secret for the rolls from {cut + 1} on" in verdict.stdout
    assert ludo("verify", "-", "--hash", game.dice_hash, stdin=text).returncode == 3


def test_sqlite_to_postgresql_and_back_keeps_every_game_token_and_standing(folder, new_postgres):
    def as_seen(client):
        club.client = client
        seats = [game.via(client).holds(each) for game in games for each in (None, *game.tokens.values())]
        positions = [game.via(client).state()["position"] for game in games]
        finished = [game.via(client).record() for game in games[:2]]
        return seats, positions, finished, club.scores(), [club.view(name)["you"] for name in club.ids]

    with serving(start := "sqlite:///backup.db") as client:
        club = RemoteClub.create(client, "Asha", "Zoë", "Ravi")
        games = [club.won_by("Asha", "Zoë"), club.won_by("Ravi", "Asha"), club.new_game("Zoë", "Ravi")]
        games += [RemoteGame.started_room(client), RemoteGame.create(client, HOST_AND_GUEST)]
        seen = as_seen(client)
    middle, end = new_postgres(), "sqlite:///games.db"
    for source, target in ((start, middle), (middle, end)):
        before, statuses = rows_in(source), statuses_in(source)
        succeeds("backup", "moving.db", "--database", source, "--replace")
        succeeds("restore", "moving.db", "--database", target)
        after = rows_in(target)
        added = after["events"] - before["events"]
        assert {json.loads(event.body)["type"] for event in added} == {"restored"}
        assert sorted(event.game_id for event in added) == sorted(
            game for game, status in statuses.items() if status != "over"
        )
        after["events"] -= added
        for rows in (before, after):
            for table, counter in (("games", "seq"), ("clubs", "version")):
                rows[table] = {tuple({**row._mapping, counter: 0}.values()) for row in rows[table]}
        assert after == before
        with serving(target) as client:
            assert as_seen(client) == seen


def test_a_clubs_page_that_slept_through_a_restore_is_not_taken_to_be_up_to_date(folder):
    with serving("sqlite:///games.db") as client:
        club = RemoteClub.create(client, "Asha")
        succeeds("backup", "backup.db", "--replace")
        ok(club.post("members", name="Lost"))
        asleep = club.view()["version"]
    assert "works again" in succeeds("restore", "backup.db", "--replace").stdout
    with serving("sqlite:///games.db") as club.client:
        ok(club.post("members", name="Ben"))
        woken = ok(club.request("GET", "", params={"version": asleep}))
    assert [row["name"] for row in woken["standings"]] == ["Asha", "Ben"]


@pytest.mark.parametrize("stem", ["games-1.0", "rooms-1.0", "games-r0002", "club-r0004"])
def test_an_earlier_releases_backup_is_migrated_and_left_as_it_is(tmp_path, new_database, stem):
    backup, database = shutil.copyfile(FIXTURES / f"{stem}.db", tmp_path / "backup.db"), new_database()
    statuses = statuses_in(f"sqlite:///{backup}")
    assert f"Restored {len(statuses)} game" in succeeds("restore", backup, "--database", database).stdout
    assert statuses_in(database) == statuses
    assert backup.read_bytes() == (FIXTURES / f"{stem}.db").read_bytes()


def test_an_earlier_releases_postgresql_is_backed_up_without_being_migrated(folder, new_postgres):
    fill(database := new_postgres(), "people-r0004")
    succeeds("backup", "copy.db", "--database", database)
    assert os.name == "nt" or (folder / "copy.db").stat().st_mode & 0o777 == 0o600
    assert statuses_in("sqlite:///copy.db") == statuses_in("sqlite:///backup.db")
    for url in ("sqlite:///copy.db", database.replace("postgresql:", "postgresql+psycopg:")):
        with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
            assert connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == "0004"


def test_postgresql_must_be_empty_to_restore_into_and_not_to_back_up(folder, new_postgres):
    database = new_postgres()
    assert_refused(ludo("backup", "copy.db", "--database", database), "has stored nothing in it")
    with serving(database):
        assert_refused(ludo("restore", "backup.db", "--database", database), "a server is running")
    succeeds("restore", "backup.db", "--database", database)
    rows = rows_in(database)
    assert_refused(ludo("restore", "backup.db", "--database", database, "--replace"), "new, empty PostgreSQL")
    assert rows_in(database) == rows
    assert list(files_in(folder)) == ["backup.db"]


def test_a_restore_into_postgresql_that_fails_half_way_leaves_it_empty(folder, new_postgres):
    database = new_postgres()
    open_database("sqlite:///backup.db").dispose()
    change("backup.db", "INSERT INTO events VALUES ('no such game', 1, '{}')")
    assert_refused(ludo("restore", "backup.db", "--database", database), "foreign key")
    engine = sa.create_engine(database.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    assert sa.inspect(engine).get_table_names() == []


def spoil(file, at):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "it is empty"),
        (lambda file: file.write_text("ludo: 1\n"), "is no backup"),
        (lambda file: file.write_bytes(b"PGDMP\x01\x0e"), "pg_dump made it"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "it is damaged"),
        (lambda file: spoil(file, 8192), "it is damaged"),
        (lambda file: change(file, "DROP TABLE alembic_version"), "another program's tables"),
        (lambda file: change(file, "DROP TABLE events"), "no such table"),
        (lambda file: change(file, "UPDATE alembic_version SET version_num = '9999'"), "a newer version"),
    ],
    ids=["missing", "empty", "text", "pg_dump", "cut", "spoilt", "foreign", "incomplete", "newer"],
)
def test_a_bad_backup_is_refused_and_changes_nothing(folder, make, cause):
    shutil.copyfile(FIXTURES / "games-1.0.db", "games.db")
    make(folder / "backup.db")
    before = files_in(folder)
    result = ludo("restore", "backup.db", "--replace")
    assert_refused(result, cause)
    assert result.stderr.startswith("ludo: cannot restore backup.db: ")
    assert files_in(folder) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backup.db"], "add --replace"),
        (["games.db", "--replace"], "the database itself"),
        (["-"], "standard input"),
        (["."], "not a plain file"),
        (["backup.db", "--replace", "--database", "sqlite:///."], "not a plain file"),
        (["backup.db", "--replace", "--database", "sqlite:///other.db"], "another program's tables"),
        (["backup.db", "--database", "games.db"], "sqlite:///FILE"),
    ],
)
def test_what_must_not_be_replaced_is_not(folder, arguments, cause):
    shutil.copyfile(FIXTURES / "games-1.0.db", "games.db")
    change("other.db", "CREATE TABLE recipes (name)")
    before = files_in(folder)
    assert_refused(ludo("restore", *arguments), cause)
    assert files_in(folder) == before


def test_a_database_with_nothing_in_it_needs_no_replace_but_no_server_either(folder):
    with ServerProcess(folder):
        assert_refused(ludo("restore", "backup.db"), "a server is running")
    assert "kept" not in succeeds("restore", "backup.db").stdout
    assert statuses_in("sqlite:///games.db") == statuses_in("sqlite:///backup.db")


def test_the_wal_file_of_a_crash_counts_in_a_backup_and_in_what_is_replaced(folder):
    with ServerProcess(folder) as server, client_for(server) as client:
        game = RemoteGame.create(client)
        server.kill()
    assert (folder / "games.db-wal").stat().st_size
    for ending in ("", "-wal"):
        shutil.copyfile(f"games.db{ending}", f"crashed.db{ending}")
    for number, backup in enumerate(["backup.db", "crashed.db"]):
        kept = re.search(r"kept in (.*)", succeeds("restore", backup, "--replace").stdout)[1]
        assert kept.endswith(["games.db.replaced.bak", "games.db.replaced-2.bak"][number])
        assert not list(folder.glob("games.db-*"))
        assert (game.id in statuses_in(f"sqlite:///{kept}")) == (number == 0)
        assert (game.id in statuses_in("sqlite:///games.db")) == (number == 1)


def test_a_wal_file_that_has_lost_its_database_is_moved_aside(folder):
    with ServerProcess(folder) as server, client_for(server) as client:
        RemoteGame.create(client)
        server.kill()
    journal = (folder / "games.db-wal").read_bytes()
    (folder / "games.db").unlink()
    succeeds("restore", "backup.db")
    assert statuses_in("sqlite:///games.db") == statuses_in("sqlite:///backup.db")
    assert (folder / "games.db.replaced.bak-wal").read_bytes() == journal
    assert os.name == "nt" or (folder / "games.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("at", [0, 8192])
def test_a_damaged_database_is_replaced_and_kept_as_it_was(folder, at):
    spoil(shutil.copyfile(FIXTURES / "games-1.0.db", folder / "games.db"), at)
    damaged = (folder / "games.db").read_bytes()
    assert_refused(ludo("restore", "backup.db"), "add --replace")
    succeeds("restore", "backup.db", "--replace")
    assert statuses_in("sqlite:///games.db") == statuses_in("sqlite:///backup.db")
    assert (folder / "games.db.replaced.bak").read_bytes() == damaged


def test_a_database_that_was_damaged_under_its_server_is_not_replaced(folder):
    with ServerProcess(folder):
        spoil(folder / "games.db", 0)
        assert_refused(ludo("restore", "backup.db", "--replace"), "a server is running")


def test_one_damaged_game_does_not_keep_the_others_from_being_restored(folder):
    open_database("sqlite:///backup.db").dispose()
    game, *others = statuses_in("sqlite:///backup.db")
    change("backup.db", f"UPDATE events SET body = '?' WHERE game_id = '{game}' AND seq = 1")
    assert f"1 damaged game, which cannot be opened: {game}" in succeeds("restore", "backup.db").stderr
    with closing(SavedGames("sqlite:///games.db", to_change=False)) as games:
        assert [games.table(each).id for each in others] == others


@pytest.mark.parametrize(("share", "cause"), [(0.5, "temporary files"), (1.05, "cannot restore into")])
def test_a_restore_that_runs_out_of_room_leaves_the_database_as_it_was(folder, share, cause):
    resource = pytest.importorskip("resource")
    shutil.copyfile(FIXTURES / "games-1.0.db", "games.db")
    before, room = rows_in("sqlite:///games.db"), int((folder / "games.db").stat().st_size * share)
    result = subprocess.run(
        [sys.executable, "-B", "-m", "ludo", "restore", "backup.db", "--replace"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert_refused(result, cause)
    assert rows_in("sqlite:///games.db") == before
    assert sorted(files_in(folder)) == ["backup.db", "games.db"]
