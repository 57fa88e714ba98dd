"""Opening databases, and the log, on both kinds."""

import asyncio
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ludo.server.storage import database as opening
from ludo.server.storage import schema
from ludo.server.storage.database import open_database
from ludo.server.storage.games import Append, SqlGames, Write
from ludo.server.storage.log import SqlLog
from ludo.service.log import Basis, DamagedGameError, DatabaseError
from ludo.tables.table import Keys
from tests.support.server import free_port

KEYS = Keys("5" * 64, "7" * 64, "series")


def event(game_id, seq, body="{}", at=100.0, awaits_bot=False):
    """A write of one event."""
    return Write([Append(game_id, seq, body, at, awaits_bot, KEYS if seq == 1 else None)], Basis("series", 0))


def both(first, second):
    return first._replace(appends=[*first.appends, *second.appends])


def run(engine, statement):
    with engine.begin() as connection:
        return connection.execute(sa.text(statement))


@pytest.fixture
def log(database):
    log = SqlGames(open_database(database))
    yield log
    log.engine.dispose()


def test_the_migrations_build_the_tables_that_the_code_expects(log):
    with log.engine.connect() as connection:
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


def test_a_read_that_is_cancelled_as_its_answer_comes_ends_cancelled(log):
    """Or a periodic round would outlive its cancellation, and the server would never stop."""

    async def is_cancelled():
        reading = asyncio.create_task(SqlLog(log.engine).read(time.sleep, 0.01))
        await asyncio.sleep(0)
        time.sleep(0.1)  # a busy loop, which finds the answer waiting
        asyncio.get_running_loop().call_soon(reading.cancel)
        await asyncio.wait([reading])
        return reading.cancelled()

    assert asyncio.run(is_cancelled())


def test_a_taken_place_fails_alone_and_the_rest_of_its_batch_is_stored(log):
    assert log.append([event("a", 1), event("b", 1)]) == [True, True]
    batch = [event("a", 2, "first"), event("a", 2, "second"), event("b", 2), event("gone", 2), event("b", 1)]
    assert log.append(batch) == [True, False, True, False, False]
    assert log.events("a", after=1) == ["first"]
    assert log.events("a", after=2) == []
    assert log.events("gone") is None
    assert log.seqs(["a", "b", "gone"]) == {"a": 2, "b": 2}
    assert log.keys("a") == KEYS


def test_a_write_of_several_events_is_stored_whole_or_not_at_all(log):
    assert log.append([both(event("a", 1), event("a", 2, awaits_bot=True))]) == [True]
    assert log.append([both(event("b", 1), event("a", 2)), both(event("c", 1), event("a", 3))]) == [
        False,
        True,
    ]
    assert log.seqs(["a", "b", "c"]) == {"a": 3, "c": 1}


def test_a_write_that_was_decided_on_earlier_people_is_passed_over_even_in_the_same_batch(log):
    def on(revision, write, people=None):
        return write._replace(basis=Basis("series", revision, people))

    assert log.append([on(0, event("a", 1), "first")]) == [True]
    batch = [on(1, Write([], None), "second"), on(1, event("a", 2)), on(2, event("a", 2, "kept"))]
    assert log.append(batch) == [True, False, True]
    assert (log.people("series"), log.events("a", after=1)) == ((2, "second"), ["kept"])


def test_people_and_the_way_to_them_last_as_long_as_any_game_of_their_series(log):
    log.append([both(event("a", 1), event("b", 1))._replace(basis=Basis("series", 0, "people"))])
    log.delete("a")
    assert (log.people("series"), log.series_of_deleted("a")) == ((1, "people"), "series")
    log.delete("b")
    assert (log.people("series"), log.series_of_deleted("a")) == ((0, "{}"), None)


def test_a_batch_larger_than_one_statement_holds_is_stored_whole(log):
    names = [f"game{number}" for number in range(1000)]
    for seq in (1, 2):
        assert all(log.append([event(name, seq, f"100% {name}?", awaits_bot=seq == 2) for name in names]))
    assert log.seqs(names) == log.awaiting_bots() == dict.fromkeys(names, 2)
    assert log.events("game999") == ["100% game999?"] * 2


def test_an_event_that_would_leave_a_gap_is_not_stored(log):
    log.append([event("a", 1), event("b", 1)])
    assert log.append([event("a", 3), event("b", 2)]) == [False, True]
    assert log.events("a") == ["{}"]


def test_of_many_writers_for_one_place_exactly_one_succeeds(log):
    log.append([event("a", 1)])
    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(lambda n: log.append([event("a", 2, str(n))])[0], range(20)))
    assert results.count(True) == 1
    assert log.events("a", after=1) == [str(results.index(True))]


def test_games_that_await_a_bot_are_found_without_a_replay(log):
    log.append([event("a", 1, awaits_bot=True), event("b", 1)])
    log.append([event("a", 2), event("b", 2, awaits_bot=True)])
    assert log.awaiting_bots() == {"b": 2}


def test_expiry_takes_only_games_untouched_since_then_and_all_their_events(log):
    log.append([event("old", 1, at=10), event("resumed", 1, at=10)])
    log.append([event("old", 2, at=20), event("resumed", 2, at=60)])
    assert log.delete_untouched_since(50, limit=10) == 1
    assert log.newest_ids() == ["resumed"]
    with log.engine.connect() as connection:
        assert set(connection.scalars(sa.select(schema.events.c.game_id))) == {"resumed"}


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_a_log_with_an_event_missing_is_called_damaged(log, lost):
    for seq in (1, 2, 3):
        log.append([event("a", seq)])
    run(log.engine, f"DELETE FROM events WHERE seq = {lost}")
    with pytest.raises(DamagedGameError):
        log.events("a")


def test_a_failed_write_leaves_nothing_and_its_message_holds_no_secret(log):
    run(log.engine, "ALTER TABLE events RENAME TO elsewhere")
    with pytest.raises(DatabaseError) as failure:
        log.append([event("a", 1)])
    assert KEYS.secret not in str(failure.value) + repr(KEYS)
    assert log.newest_ids() == []


def test_a_commit_whose_answer_is_lost_still_counts_as_stored(postgres, monkeypatch):
    log = SqlGames(open_database(postgres.new_database()))
    commit = log.engine.dialect.do_commit

    def commit_and_lose_the_connection(connection):
        monkeypatch.undo()
        commit(connection)
        connection.execute("SELECT pg_terminate_backend(pg_backend_pid())")

    monkeypatch.setattr(log.engine.dialect, "do_commit", commit_and_lose_the_connection)
    assert log.append([event("a", 1, "mine")]) == [True]
    assert log.events("a") == ["mine"]
    log.engine.dispose()


def test_a_database_from_a_newer_version_is_refused(log, database):
    run(log.engine, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="newer version"):
        open_database(database)


def test_a_new_file_that_another_server_is_setting_up_is_waited_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db", check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        done = threading.Timer(0.5, other.rollback)
        done.start()
        engine = open_database(f"sqlite:///{tmp_path / 'games.db'}")
        done.join()
    assert SqlGames(engine).newest_ids() == []
    engine.dispose()


def with_sql(script):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)

    return change


def with_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (with_sql("UPDATE alembic_version SET version_num = '9999'"), "newer version"),
        (with_sql("DELETE FROM alembic_version"), "is damaged"),
        (with_sql("DROP TABLE events"), "is damaged"),
        (with_sql("DROP TABLE alembic_version; PRAGMA journal_mode=DELETE"), "another program"),
        (with_bytes(lambda data: b"Shopping list\n" * 50), "is damaged"),
        (with_bytes(lambda data: b"x"), "is damaged"),
        (with_bytes(lambda data: data[: len(data) // 2]), "is damaged"),
        (with_bytes(lambda data: data[:-4096] + b"\xff" * 4096), "is damaged"),
    ],
)
def test_a_newer_damaged_or_foreign_file_is_refused_and_left_untouched(tmp_path, harm, cause):
    path = tmp_path / "games 100% ü#.db"
    url = sa.URL.create("sqlite", database=str(path)).render_as_string()
    open_database(url).dispose()
    harm(path)
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match=cause):
        open_database(url)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("url", ["games.db", "sqlite://", "sqlite:///:memory:", "mysql://localhost/ludo"])
def test_an_unusable_url_is_told_the_two_forms(url):
    with pytest.raises(DatabaseError, match="sqlite:///FILE or postgresql://"):
        open_database(url)


def test_an_unreachable_database_is_named_without_its_password():
    with pytest.raises(DatabaseError, match=r"127\.0\.0\.1") as failure:
        open_database(f"postgresql://ludo:hunter2@127.0.0.1:{free_port()}/ludo?password=hunter2")
    assert "hunter2" not in str(failure.value)


def test_a_missing_driver_is_told_which_extra_to_add(monkeypatch):
    monkeypatch.setattr(opening.importlib.util, "find_spec", lambda name: None)
    with pytest.raises(DatabaseError, match=r"pip install .*\[postgres\]"):
        open_database("postgresql://localhost/ludo")
