"""Rooms stored by version 1.0, which hold every kind of event between them. Never regenerate them.

The JSON file beside the database has each game's tokens, and the public fields that its socket sent.
"""

import json

import pytest

from tests.cases import FIXTURES
from tests.server.storage.kept import fill, kept_rows
from tests.support.client import RemoteGame, client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess, wait_until

KEPT = json.loads((FIXTURES / "rooms-1.0.json").read_text(encoding="utf-8"))


@pytest.fixture
def client(tmp_path, database):
    """On a copy of the kept rows in a database of that version, which the server then migrates."""
    fill(database, "rooms-1.0")
    with (
        ServerProcess(tmp_path, "--limit=away_seconds=1", database=database) as server,
        client_for(server) as client,
    ):
        yield client


def kept_game(client, name):
    game = RemoteGame(client, KEPT[name]["id"], KEPT[name]["token"])
    game.tokens = KEPT[name]["tokens"]
    return game


def test_the_socket_sends_the_public_fields_that_it_sent_then(client):
    for name, kept in KEPT.items():
        events = kept_game(client, name).events()
        assert [{key: event[key] for key in event if key != "page"} for event in events] == kept["events"]


def test_the_rooms_go_on_under_todays_rules(client):
    stuck = kept_game(client, "the host to roll")
    wait_until(lambda: stuck.internal("stand-in", stuck.tokens["yellow"], color="red").is_success)
    wait_until(lambda: stuck.state()["turn"] == "yellow")

    finished, rematch = kept_game(client, "finished room"), kept_game(client, "its rematch")
    assert ok(finished.internal("rematch")) == {"id": rematch.id}
    earlier = [finished.tokens["green"], finished.tokens["green link"]]
    assert [rematch.view(token)["you"]["colors"] for token in earlier] == [["green"]] * 2
    new = rematch.open_link(ok(rematch.internal("link", color="green"))["token"])
    for game in (finished, rematch):
        assert [game.view(token)["you"]["colors"] for token in [*earlier, new]] == [[], [], ["green"]]
    statuses = [
        ok(rematch.internal("ready", token))["status"] for token in (None, new, rematch.tokens["yellow"])
    ]
    assert statuses == ["waiting", "waiting", "playing"]

    kept = client.post(
        f"/api/internal/clubs/keep/{finished.id}", json={"name": "Old"}, headers=finished.headers()
    )
    view = RemoteClub(client, ok(kept)["id"], None).view()
    listed = [[game["id"] for game in games] for games in (view["past"]["games"], view["in_play"])]
    assert (listed, len(view["standings"])) == ([[finished.id], [rematch.id]], 3)


def test_every_token_is_a_device_of_its_person_and_plays_what_it_played(client):
    assert len({json.loads(row["body"])["type"] for row in kept_rows("rooms-1.0", "events")}) == 13
    for name, kept in KEPT.items():
        game = kept_game(client, name)
        assert "host" in game.holds()
        for label, token in kept["tokens"].items():
            assert game.holds(token) == (["reopened"] if name == "lobby" else label.split()[:1])
