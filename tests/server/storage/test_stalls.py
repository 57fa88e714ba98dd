"""A database that is locked, frozen or full gets its refusal, and spoils nothing.

Each stall lasts until its answers have come, so a request that waited it out would fail its test.
"""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from ludo.service.log import PATIENCE_SECONDS
from tests.support.client import RemoteGame, client_for, ok, record_from, refusal
from tests.support.server import ServerProcess, wait_until

NOTHING_CHANGED = (503, "database_failed")
IN_DOUBT = (503, "database_silent")


def reason(response):
    return response.status_code, response.json().get("reason")


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def roll(game):
    return lambda: game.post("roll", seq=2)


@contextmanager
def served_by(postgres, folder):
    """A server, its client, and a connection of the test's own to its database."""
    import psycopg

    url = postgres.new_database()
    server = ServerProcess(folder, database=url)
    with server, client_for(server) as client, psycopg.connect(url, autocommit=True) as sql:
        yield server, client, sql
    assert "Traceback" not in server.output


def test_a_locked_row_stops_its_own_game_and_no_other(tmp_path, postgres):
    with served_by(postgres, tmp_path) as (_, client, sql):
        locked, *others = (RemoteGame.create(client) for _ in range(9))
        with sql.transaction():
            sql.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [locked.id])
            refused, *states = together(roll(locked), *(lambda game=game: game.play(10) for game in others))
            assert reason(refused) == NOTHING_CHANGED
            assert [state["seq"] for state in states] == [12] * 8
            assert client.get("/api/health").status_code == 200
        assert ok(roll(locked)())["seq"] == 3


def test_a_frozen_database_hangs_nothing_and_what_was_refused_is_never_stored(tmp_path, postgres):
    with served_by(postgres, tmp_path) as (server, client, _):
        game, *others = (RemoteGame.create(client) for _ in range(41))

        def open_socket():
            with pytest.raises(InvalidStatus) as refused, game.follow():
                pass
            return refused.value.response

        def create():
            return client.post("/api/games", json={"seats": {"red": "human", "blue": "human"}})

        with game.follow(after=2) as feed:
            with postgres.frozen():
                began = time.monotonic()
                socket, *answers = together(
                    open_socket,
                    create,
                    lambda: client.get("/api/health"),
                    *[roll(game)] * 20,
                    *(other.get for other in others),
                )
                # Had each waited out the one ahead of it, the copies alone would take twenty times as long.
                assert time.monotonic() - began < 5 * PATIENCE_SECONDS
                assert socket.status_code == 503
                assert set(map(reason, answers)) == {NOTHING_CHANGED}
                # This needs a thread, but no database.
                ok(
                    client.post(
                        "/api/internal/records", content=record_from("red:0,0,0,0 blue:0,0,0,0 turn:red")
                    )
                )
            state = ok(roll(game)())
            assert feed.event()["seq"] == state["seq"] == 3
        with postgres.frozen():
            time.sleep(1.5)  # a periodic round gets stuck
            server.stop()
        assert server.process.returncode == 0


def test_a_commit_that_lands_after_its_refusal_is_called_doubtful_and_reaches_everyone(tmp_path, postgres):
    with served_by(postgres, tmp_path) as (_, client, sql), ExitStack() as stack:
        followed, unwatched, other = (RemoteGame.create(client) for _ in range(3))
        # Holds these games' commits themselves, after all of their statements have been answered.
        sql.execute(f"""
            CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
                AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER hold AFTER INSERT ON events INITIALLY DEFERRED
                FOR EACH ROW WHEN (NEW.game_id <> '{other.id}') EXECUTE FUNCTION hold()
        """)
        feed = stack.enter_context(followed.follow(after=2))
        with sql.transaction():
            sql.execute("SELECT pg_advisory_xact_lock(1)")
            assert [reason(roll(game)()) for game in (followed, unwatched)] == [IN_DOUBT] * 2
            ok(roll(other)())
        assert feed.event().items() >= {"seq": 3, "type": "roll"}.items()
        for game in (followed, unwatched):
            again = roll(game)()
            assert (refusal(again), again.json()["seq"]) == ((409, "stale"), 3)
            assert game.play()["seq"] == 4


def test_a_locked_file_refuses_commands_and_fails_the_health_check_but_is_still_read(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        games = [RemoteGame.create(client) for _ in range(4)]
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert games[0].state()["seq"] == 2
            head, *answers = together(
                lambda: client.head("/api/health"), lambda: client.get("/api/health"), *map(roll, games * 5)
            )
        assert head.status_code == 503
        assert set(map(reason, answers)) == {NOTHING_CHANGED}
        assert client.head("/api/health").status_code == 200
        assert [ok(roll(game)())["seq"] for game in games] == [3] * 4


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs a limit on another process's files")
def test_health_notices_a_full_disk_by_itself_and_seldom_writes(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        game, journal = RemoteGame.create(client), tmp_path / "games.db-wal"

        def health():
            return client.get("/api/health").status_code

        sizes = {journal.stat().st_size for _ in range(50) if health() == 200}
        assert 1 <= len(sizes) < 10
        process = psutil.Process(server.process.pid)
        unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (journal.stat().st_size, unlimited[1]))
        wait_until(lambda: health() == 503, "health to fail", 30)
        assert reason(roll(game)()) == NOTHING_CHANGED
        assert health() == 503
        process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        assert health() == 200
        ok(roll(game)())
        with closing(sqlite3.connect(tmp_path / "games.db")) as other:
            assert other.execute("SELECT DISTINCT game_id FROM events").fetchall() == [(game.id,)]
