"""Each game counts once, whatever happens to the servers or to the game."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import httpx2
import sqlalchemy as sa

from ludo.server.storage.database import open_database
from ludo.server.storage.games import SqlGames
from tests.server.storage.test_durability import ROOMY
from tests.support.client import RemoteGame, client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess, wait_until

# The full trial: LUDO_TEST_KILLS=50 pytest tests/server/storage/test_club_results.py -k killed --timeout 0
KILLS = int(os.environ.get("LUDO_TEST_KILLS", "2"))
GAMES_PER_KILL = 12
NAMES = ("Asha", "Ben", "Chen", "Dara")
# So that the stored tally is carried on many times. The coach has no part in these tests.
PRELUDE = """
from ludo.service.clubs import pages, reviewer
pages.MOST_UNTALLIED, reviewer.Reviewer.wake = 3, lambda _: None
"""


def test_a_server_killed_as_games_end_neither_drops_nor_doubles_one(tmp_path, database):
    chance, games = random.Random(1), []

    def finish(game, last_move):
        with suppress(httpx2.TransportError):
            return game.post("move", **last_move).status_code

    with (
        ServerProcess(tmp_path, *ROOMY, database=database, prelude=PRELUDE) as server,
        client_for(server) as client,
    ):
        club = RemoteClub.create(client, *NAMES)
        for _ in range(KILLS):
            ending = [club.nearly_won(*chance.sample(NAMES, 2)) for _ in range(GAMES_PER_KILL)]
            with ThreadPoolExecutor(4) as pool:
                answers = [pool.submit(finish, *each) for each in ending]
                wait(answers[: chance.randrange(1, GAMES_PER_KILL - 3)])
                server.kill()
            server.start()
            over = [game.state()["status"] == "over" for game, _ in ending]
            assert all(
                is_over for is_over, answer in zip(over, answers, strict=True) if answer.result() == 200
            )
            assert club.view()["counted_games"] == len(games) + sum(over)
            assert [finish(*each) for each in ending] == [409 if is_over else 200 for is_over in over]
            games += [game for game, _ in ending]
        winners = [game.view()["room"]["seats"]["red"]["name"] for game in games]
        assert {name: wins for name, (_, wins) in club.scores().items()} == {
            n: winners.count(n) for n in NAMES
        }

        # Nor do the standings depend on the games, or on the stored tally.
        def shown():
            return club.standings(), [
                ok(club.request("GET", f"members/{m}"))["history"] for m in club.ids.values()
            ]

        before = shown()
        ok(games[0].delete())
        engine = open_database(database)
        assert SqlGames(engine).delete_untouched_since(time.time() + 1, limit=900) == len(games) - 1
        assert shown() == before
        with engine.begin() as db:
            assert db.execute(sa.text("DELETE FROM club_tallies")).rowcount == 1
        engine.dispose()
        ok(club.post("settings", name="Mondays"))
        assert shown() == before


def test_two_servers_that_race_make_one_result_one_round_and_every_member(tmp_path, postgres):
    database = postgres.new_database()
    with (
        ServerProcess(tmp_path, database=database, prelude=PRELUDE) as first,
        ServerProcess(tmp_path, database=database, prelude=PRELUDE) as second,
        client_for(first) as client,
        client_for(second) as other_client,
        ThreadPoolExecutor(8) as pool,
    ):
        club = RemoteClub.create(client)
        twin = RemoteClub(other_client, club.id, None)
        twin.ids, twin.tokens = club.ids, club.tokens
        list(pool.map(RemoteClub.join, [club, twin] * 2, NAMES))
        ending = [club.nearly_won("Asha", "Ben") for _ in range(8)]
        both = [(each, move) for game, move in ending for each in (game, game.via(other_client))]
        answers = pool.map(lambda pair: pair[0].post("move", **pair[1]).status_code, both)
        assert sorted(answers) == [200] * 8 + [409] * 8
        assert club.scores() == {"Asha": (8, 8), "Ben": (8, 0), "Chen": (0, 0), "Dara": (0, 0)}
        assert twin.standings() == club.standings()
        ok(club.post("evenings", members=list(club.ids.values()), rounds=3))
        list(pool.map(lambda each: ok(each.post("evening/next", after=1, call=True)), [club, twin]))
        assert (len(twin.view()["evening"]["rounds"]), len(twin.view()["in_play"])) == (2, 1)

        # A club's locked row holds up the ends of its own games, and nothing else.
        (game, last_move), outside = club.nearly_won("Ben", "Asha"), RemoteGame.create(client)
        engine = open_database(database)
        with engine.begin() as db:
            db.execute(sa.text("SELECT id FROM clubs FOR UPDATE"))
            held_up = pool.submit(game.post, "move", **last_move)
            outside.play(3)
            assert held_up.result().status_code == 503
        engine.dispose()
        ok(game.post("move", **last_move))
        assert twin.scores()["Ben"] == (9, 1)


def test_a_review_that_a_crash_cut_short_is_made_after_the_restart(tmp_path):
    with ServerProcess(tmp_path, prelude=PRELUDE) as server, client_for(server) as client:
        club = RemoteClub.create(client, "Asha", "Ben")
        ok(club.won_by("Asha", "Ben").delete())
        server.kill()
    with ServerProcess(tmp_path) as server, client_for(server) as club.client:
        wait_until(lambda: [row["reviewed"] for row in club.standings()] == [1, 1], "the review", seconds=200)
    engine = open_database(server.database)
    with engine.connect() as db:
        assert db.scalar(sa.text("SELECT count(*) FROM club_records")) == 0
    engine.dispose()
