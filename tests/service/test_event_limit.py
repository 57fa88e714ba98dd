"""A game of bots at `events_per_game`."""

import sqlite3
import time
from contextlib import closing

from ludo import Color, Game
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess, wait_until

BOTS = dict.fromkeys(Color, "bot:random")


def test_bots_stop_at_the_limit_and_go_on_if_it_is_raised_and_the_game_can_be_ended(tmp_path):
    server = ServerProcess(tmp_path, "--limit=events_per_game=40", "--limit=idle_seconds=2")
    with server, client_for(server) as client, closing(sqlite3.connect(tmp_path / "games.db")) as sql:
        ended, kept = (RemoteGame.create(client, BOTS) for _ in range(2))
        wait_until(lambda: min(game.state()["seq"] for game in (ended, kept)) >= 40)
        assert (ended.state()["seq"], ended.view()["at_limit"]) == (40, True)
        assert Game.from_record(ended.record()).history
        assert ok(ended.internal("end"))["status"] == "over"

        def rename_first_event(old, new):
            with sql:
                sql.execute("UPDATE events SET body = replace(body, ?, ?) WHERE seq = 1", [old, new])

        # Damage shows only once a game has left memory, which it never would if it were adopted each second.
        rename_first_event('"created"', '"spoilt"')
        wait_until(lambda: time.sleep(4) or kept.get().status_code == 503, "the game to leave memory", 30)
        rename_first_event('"spoilt"', '"created"')
        assert kept.state()["seq"] == 40
        server.arguments = ["--limit=events_per_game=50"]
        server.restart()
        wait_until(lambda: kept.state()["seq"] == 50, "the bots to go on")
