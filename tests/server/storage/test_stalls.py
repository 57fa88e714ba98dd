"""A database that is locked, frozen or full gets its refusal, and spoils nothing.

Each stall lasts until its answers have come, so a request that waited it out would fail its test.
"""

import asyncio
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import InvalidStatus

from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from ludo.server.storage.writer import Writer
from ludo.service.log import PATIENCE_SECONDS, LockedError
from tests.support.client import RemoteGame, client_for, ok, record_from, refusal
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess, wait_until

NOTHING_CHANGED = (503, "database_failed")
IN_DOUBT = (503, "database_silent")
# The coach's part is played by the test, and every page would store its tally.
EAGER_TALLIES = """
from ludo.service.clubs import pages, reviewer
pages.MOST_UNTALLIED, reviewer.Reviewer.wake = 0, lambda _: None
"""


def reason(response):
    return response.status_code, response.json().get("reason")


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def roll(game):
    return lambda: game.post("roll", seq=2)


@contextmanager
def served_by(postgres, folder, prelude=None):
    """A server, its client, and a connection of the test's own to its database."""
    import psycopg

    url = postgres.new_database()
    server = ServerProcess(folder, database=url, prelude=prelude)
    with server, client_for(server) as client, psycopg.connect(url, autocommit=True) as sql:
        yield server, client, sql
    assert "Traceback" not in server.output


def test_a_locked_row_stops_its_own_game_and_no_other(tmp_path, postgres):
    with served_by(postgres, tmp_path) as (_, client, sql):
        locked, *others = (RemoteGame.create(client) for _ in range(9))
        with sql.transaction():
            sql.execute("SELECT 1 FROM games WHERE id = %s FOR UPDATE", [locked.id])
            refused, *states = together(roll(locked), *(lambda game=game: game.play(10) for game in others))
            assert reason(refused) == reason(locked.delete()) == NOTHING_CHANGED
            assert [state["seq"] for state in states] == [12] * 8
            assert client.get("/api/health").status_code == 200
        assert ok(roll(locked)())["seq"] == 3


def lock_row_of(club, sql):
    sql.execute("SELECT 1 FROM clubs WHERE id = %s FOR UPDATE", [club.id])


def test_a_locked_club_refuses_its_own_writes_in_time_and_holds_up_nothing_else(tmp_path, postgres):
    with served_by(postgres, tmp_path, EAGER_TALLIES) as (_, client, sql), ThreadPoolExecutor(40) as pool:
        locked, other = (RemoteClub.create(client, "Asha", "Ben") for _ in range(2))
        position = record_from("red:5,0,0,0 green:1,0,0,0 turn:red die:6")
        hinted = [locked.new_game("Asha", "Ben", record=position) for _ in range(4)]
        past = [locked.won_by("Asha", "Ben") for _ in range(4)]
        ending, last_move = locked.nearly_won("Ben", "Asha")
        ok(other.new_game("Asha", "Ben", record=position).internal("hint"))  # which starts the coach
        ok(locked.post(f"games/{past[0].id}/strike", struck=True))
        sql.execute("DELETE FROM club_tallies")
        sql.execute("UPDATE clubs SET version = version + 1")
        writes = [
            *(partial(locked.post, "members", name=f"Member {number}") for number in range(20)),
            *(partial(game.internal, "hint") for game in hinted),
            *(game.delete for game in past),
            partial(ending.post, "move", **last_move),
            partial(locked.ask_for_game, ["Asha", "Ben"]),
            *[partial(locked.request, "DELETE", "")] * 3,
        ]
        with sql.transaction():
            lock_row_of(locked, sql)
            began, waiting = time.monotonic(), [pool.submit(write) for write in writes]
            while not all(each.done() for each in waiting):
                assert client.get("/api/health").status_code == 200
                assert locked.view()["counted_games"] == 3
                ok(other.post("settings", name=str(time.monotonic())))
                ok(other.won_by("Asha", "Ben").delete())
                RemoteGame.create(client).play(2)
                assert not sql.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall()
            # Had each waited out the one ahead of it, the new members alone would take twenty times as long.
            assert time.monotonic() - began < 5 * PATIENCE_SECONDS
            assert {reason(each.result()) for each in waiting} == {NOTHING_CHANGED}
        assert locked.scores() == {"Asha": (3, 3), "Ben": (3, 0)}
        for write in writes[:-2]:
            ok(write())


def test_writes_that_wait_for_a_locked_club_land_once_it_is_free_and_expiry_passes_it_by(tmp_path, postgres):
    with served_by(postgres, tmp_path, EAGER_TALLIES) as (server, client, sql):
        locked, other = (RemoteClub.create(client, "Asha", "Ben") for _ in range(2))
        past = [locked.won_by("Asha", "Ben").id for _ in range(6)]
        other.won_by("Asha", "Ben")
        log = SqlLog(open_database(server.database))

        async def review_and_expire():
            reviews = [log.change(log.clubs.add_review, locked.id, game, {}) for game in past]
            with sql.transaction():
                lock_row_of(locked, sql)
                with pytest.raises(LockedError):
                    log.clubs.add_review(locked.id, past[0], {})
                waiting = asyncio.gather(*reviews)
                assert [await log.delete_untouched_since(time.time(), 2) for _ in range(2)] == [1, 0]
                await log.change(log.clubs.delete, other.id)  # which is behind each review's first try
                assert not waiting.done()
            await waiting
            assert await log.read(log.clubs.awaiting_review) == []
            assert await log.delete_untouched_since(time.time(), 10) == len(past)
            await log.close()

        asyncio.run(review_and_expire())


def test_games_and_health_need_no_thread_that_clubs_use(tmp_path):
    async def ask_while_clubs_are_stuck():
        log, freed = SqlLog(open_database(f"sqlite:///{tmp_path / 'games.db'}")), threading.Event()
        stuck = asyncio.gather(*(call(freed.wait) for call in (log.read, log.change) * 10))
        await asyncio.sleep(0)
        try:
            await log.check()
            assert await log.game("none") is None
            assert await log.delete_untouched_since(0, 1) == 0
        finally:
            freed.set()
        await stuck
        await log.close()

    asyncio.run(ask_while_clubs_are_stuck())


def test_readers_give_way_to_a_commit_but_not_to_one_that_is_stuck(monkeypatch):
    monkeypatch.setattr("ludo.server.storage.writer.time", SimpleNamespace(monotonic=lambda: 0))

    async def give_way():
        freed = threading.Event()
        writer = Writer(SimpleNamespace(append=lambda *_: [freed.wait()]))
        stored = writer.append(None, deadline=1)
        await asyncio.sleep(0)
        waiting = asyncio.create_task(writer.give_way())
        await asyncio.sleep(0)
        assert not waiting.done()
        await waiting
        assert not stored.done()
        freed.set()
        assert await stored
        await writer.close()

    asyncio.run(give_way())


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
