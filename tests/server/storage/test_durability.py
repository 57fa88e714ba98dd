"""Nothing acknowledged is lost, and nothing is applied twice."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx2
import pytest
import sqlalchemy as sa

from ludo.server.storage.database import open_database
from ludo.server.storage.games import SqlGames
from tests.support.client import RemoteGame, client_for, ok, record_from, refusal
from tests.support.server import ServerProcess, wait_until

# The full trial: LUDO_TEST_KILLS=50 pytest tests/server/storage/test_durability.py -k sigkill -s --timeout 0
KILLS = int(os.environ.get("LUDO_TEST_KILLS", "3"))
FOUR_HUMANS = dict.fromkeys(["red", "green", "yellow", "blue"], "human")
ROOMY = [f"--limit={name}=10000000" for name in ("requests_per_minute", "games_per_hour")]


@contextmanager
def sql_on(database):
    engine = open_database(database)

    def run(statement):
        with engine.begin() as connection:
            connection.execute(sa.text(statement))

    yield run
    engine.dispose()


def play_until_cut_off(game, acknowledged):
    with suppress(httpx2.TransportError):
        state = game.state()
        while state["status"] != "over":
            state = ok(game.act(state))
            acknowledged[state["seq"]] = state["position"]


def test_every_acknowledged_command_survives_sigkill_under_load(tmp_path, database):
    moments, acknowledged = random.Random(4), {}
    with ServerProcess(tmp_path, *ROOMY, database=database) as server, client_for(server) as client:

        def total():
            return sum(map(len, list(acknowledged.values())))

        games = []
        for _ in range(KILLS):
            games = [game for game in games if game.state()["status"] != "over"]
            games += [RemoteGame.create(client, FOUR_HUMANS) for _ in range(12 - len(games))]
            with ThreadPoolExecutor(len(games)) as pool:
                enough = total() + moments.randrange(30, 150)
                playing = [pool.submit(play_until_cut_off, g, acknowledged.setdefault(g, {})) for g in games]
                try:
                    wait_until(lambda enough=enough: total() >= enough, "load")
                finally:
                    server.kill()
            for future in playing:
                future.result()
            server.start()
            assert all(game.state()["seq"] >= max(acknowledged[game], default=0) for game in games)
        for game, positions in acknowledged.items():
            stored = {event["seq"]: event["page"]["board"]["position"] for event in game.events()}
            assert stored.items() >= positions.items()
        print(f"{KILLS} kills, {total()} acknowledged commands, all stored")


@pytest.fixture
def two_servers(tmp_path, database):
    """Clients of two servers that start at the same moment on one empty database."""
    with ExitStack() as stack:
        servers = [ServerProcess(tmp_path, database=database) for _ in range(2)]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(stack.enter_context, servers))
        yield [stack.enter_context(client_for(server)) for server in servers]
    assert not any("Traceback" in server.output for server in servers)


def test_two_servers_share_their_games(two_servers):
    """One test, since starting servers is most of its cost."""
    check_that_one_of_twenty_copies_takes_effect(*two_servers)
    check_that_no_session_needs_to_stick(*two_servers)
    check_that_a_rematch_is_one_game_and_its_id_is_never_used_again(*two_servers)


def check_that_one_of_twenty_copies_takes_effect(first, second):
    game = RemoteGame.create(first, rules="quick")
    together = threading.Barrier(20)

    def send(copy, state):
        together.wait()
        return copy.act(state).status_code

    with ThreadPoolExecutor(20) as pool:
        for copies in [[game] * 20, *[[game, game.via(second)] * 10] * 5]:
            state = game.state()
            assert sorted(pool.map(send, copies, [state] * 20)) == [200] + [409] * 19
            assert game.via(second).state()["seq"] == state["seq"] + 1


def check_that_no_session_needs_to_stick(first, second):
    game = RemoteGame.create(first, {"red": "human", "yellow": "open"})
    elsewhere = game.via(second)
    with elsewhere.follow() as feed:
        game.join("Asha")
        assert elsewhere.view(game.tokens["yellow"])["you"]["colors"] == ["yellow"]
        state = ok(elsewhere.post("start"))
        for side in [game, elsewhere] * 10:
            state = ok(side.act(state))
        state = ok(game.act(state))
        assert [feed.event()["seq"] for _ in range(state["seq"])] == list(range(1, state["seq"] + 1))
        ok(game.delete())
        feed.until("deleted")


def check_that_a_rematch_is_one_game_and_its_id_is_never_used_again(first, second):
    game = RemoteGame.started_room(first)
    ok(game.internal("end"))
    seen = set()
    for _ in range(3):
        with ThreadPoolExecutor(4) as pool:
            sides = [game, game.via(second)] * 2
            (rematch_id,) = set(pool.map(lambda side: ok(side.internal("rematch"))["id"], sides))
        assert rematch_id not in seen
        seen.add(rematch_id)
        rematch = RemoteGame(second, rematch_id, game.token)
        assert rematch.state()["status"] == "waiting"
        ok(rematch.via(first).delete())


def test_a_game_whose_start_cannot_be_stored_is_not_created_either(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client, sql_on(server.database) as run:
        run("CREATE TRIGGER no BEFORE INSERT ON events WHEN new.seq = 2 BEGIN SELECT RAISE(FAIL, ''); END")
        assert refusal(client.post("/api/games", json={"seats": FOUR_HUMANS})) == (503, "storage")
        waiting = RemoteGame.create(client, start=False)
        engine = open_database(server.database)
        assert SqlGames(engine).newest_ids() == [waiting.id]
        engine.dispose()


def test_a_server_that_nobody_is_connected_to_knows_who_is_away(tmp_path, postgres):
    database = postgres.new_database()
    with ExitStack() as stack:
        servers = [ServerProcess(tmp_path, "--limit=away_seconds=1", database=database) for _ in range(2)]
        first, second = (stack.enter_context(client_for(stack.enter_context(each))) for each in servers)
        game = RemoteGame.started_room(first, record=record_from("red:0,0,0,0 yellow:0,0,0,9 turn:red"))
        guest, elsewhere = game.tokens["yellow"], game.via(second)
        with game.follow(token=game.token) as host:
            host.until("presence", colors=["red"])
            elsewhere.state()
            time.sleep(1.2)
            assert refusal(elsewhere.internal("stand-in", guest, color="red")) == (409, "conflict")
            assert refusal(elsewhere.internal("end", guest)) == (403, "forbidden")
        wait_until(lambda: elsewhere.internal("stand-in", guest, color="red").is_success)
        assert refusal(elsewhere.delete(guest)) == (403, "forbidden")
        assert ok(elsewhere.internal("end", guest))["status"] == "over"


def test_a_restart_brings_back_the_same_die_and_bots_and_timers_go_on(tmp_path, database):
    with ServerProcess(tmp_path, database=database) as server, client_for(server) as client:
        rolled = RemoteGame.create(client, rules="quick")
        before = rolled.play()
        timed = RemoteGame.started_room(client, turn_seconds=1)
        bots = RemoteGame.create(client, dict.fromkeys(FOUR_HUMANS, "bot:random"))
        server.kill()
        engine = open_database(database)
        log = SqlGames(engine)
        assert bots.id in log.awaiting_bots()
        server.start()
        wait_until(lambda: not log.awaiting_bots(), "the bots to finish, with nobody asking")
        engine.dispose()
        assert bots.state()["status"] == "over"
        assert before["legal_moves"]
        assert rolled.state() == before
        with timed.follow(after=3, token=timed.tokens.get(timed.state()["turn"], timed.token)) as feed:
            feed.send(type="shown", seq=3)  # or the timer would allow for the opening's animation
            assert [feed.event()["type"] for _ in range(2)] == ["timeout", "roll"]


def test_a_failed_write_or_a_restored_backup_is_reported_and_spoils_nothing(tmp_path, database):
    with ServerProcess(tmp_path, database=database) as server, client_for(server) as client:
        game = RemoteGame.create(client, record=record_from("red:0,0,5,12 yellow:0,0,0,0 turn:red die:3"))
        before = game.state()
        with game.follow(after=2) as feed, sql_on(database) as run:
            run("ALTER TABLE games RENAME COLUMN updated TO misplaced")
            assert refusal(game.post("move", seq=2, move="5-8")) == (503, "storage")
            assert game.state() == before
            run("ALTER TABLE games RENAME COLUMN misplaced TO updated")
            ok(game.post("move", seq=2, move="12-15"))
            assert feed.event().items() >= {"seq": 3, "move": "12-15"}.items()
            run("DELETE FROM events WHERE seq = 3")
            run("UPDATE games SET seq = 2")
            assert refusal(game.post("roll", seq=3)) == (503, "storage")
            assert game.state() == before


def test_live_play_crosses_servers_and_recovers_from_a_postgresql_restart(tmp_path, postgres):
    database = postgres.new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(ServerProcess(tmp_path, database=database)) for _ in range(2)]
        first, second = (stack.enter_context(client_for(server)) for server in servers)
        game = RemoteGame.started_room(first)
        host = stack.enter_context(game.follow(after=3, token=game.token))
        guest = stack.enter_context(game.via(second).follow(after=3, token=game.tokens["yellow"]))
        for feed in (host, guest):
            feed.until("presence", colors=["red", "yellow"])
        before = game.play()
        postgres.stop()
        try:
            assert refusal(game.act(before)) == (503, "storage")
            assert first.get("/api/health").status_code == 503
        finally:
            postgres.start()
        state = ok(game.via(second).act(ok(game.act(before))))
        for feed in (host, guest):
            assert [feed.event()["seq"] for _ in range(3)] == [4, 5, state["seq"]]
        # A reaction is never stored, so only a notice can bring it from the other server.
        with ThreadPoolExecutor(1) as pool:
            heard = pool.submit(host.until, "reaction", color="yellow")
            wait_until(lambda: guest.send(type="reaction", reaction="wow") or time.sleep(0.3) or heard.done())
            heard.result()
        # Both servers have a player, so both keep the time, and one of them may act on it.
        seq = ok(game.internal("settings", turn_seconds=1))["seq"]
        for feed in (host, guest):
            assert feed.until("timeout")["seq"] == seq + 1
            assert feed.event()["type"] in ("roll", "move")
    assert not any("Traceback" in server.output for server in servers)
