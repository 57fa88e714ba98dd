"""What the service does as time passes, and at its limits."""

from ludo import Color, Game
from tests.support.client import TWO_HUMANS, RemoteGame, ok, refusal
from tests.support.server import wait_until

BOTS = dict.fromkeys(Color, "bot:random")
DAY = 86_400


def test_bots_stop_at_the_limit_and_go_on_if_it_is_raised_and_the_game_can_be_ended(host):
    client = host.start(events_per_game=40, idle_seconds=2)
    ended, kept = (RemoteGame.create(client, BOTS) for _ in range(2))
    wait_until(lambda: min(game.state()["seq"] for game in (ended, kept)) >= 40)
    assert (ended.state()["seq"], ended.view()["at_limit"]) == (40, True)
    assert Game.from_record(ended.record()).history
    assert ok(ended.internal("end"))["status"] == "over"
    # It never would if it were adopted each second.
    wait_until(lambda: host.wait(1) or kept.id not in host.service.hub.games, "the game to leave memory", 10)
    assert kept.state()["seq"] == 40
    kept = kept.via(host.start(events_per_game=50))
    wait_until(lambda: kept.state()["seq"] == 50, "the bots to go on")


def test_idle_games_leave_memory_old_ones_expire_and_a_damaged_one_harms_no_other(host):
    client = host.start(keep_days=30)
    old = RemoteGame.create(client)
    host.wait(2 * DAY)
    damaged, kept = (RemoteGame.create(client) for _ in range(2))
    host.spoil(damaged.id, 2)
    assert damaged.get().status_code == 200
    # Only a game that has left memory is read again, and so found to be damaged.
    wait_until(lambda: host.wait(301) or damaged.get().status_code == 503)
    assert "damaged" in damaged.get().json()["error"]
    host.wait(29 * DAY)
    wait_until(lambda: old.get().status_code == 404)
    listed = ok(client.post("/api/internal/games/summaries", json={"ids": [damaged.id, kept.id]}))
    assert [each["id"] for each in listed] == [kept.id]


def test_an_allowance_refills(host):
    client = host.start(games_per_hour=2)

    def create():
        return client.post("/api/games", json={"seats": TWO_HUMANS})

    ok(create()), ok(create())
    assert (refusal(create()), create().headers["retry-after"]) == ((429, "rate_limited"), "1800")
    host.wait(1800)
    assert [create().status_code for _ in range(2)] == [200, 429]
