"""Rooms stored by version 1.0, which hold every kind of event between them. Never regenerate them.

The JSON file beside the database has each game's tokens, and the public fields that its socket sent.
"""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from ludo.server.storage.serializing import body_of, event_of
from tests.cases import FIXTURES
from tests.support.client import RemoteGame, client_for
from tests.support.server import ServerProcess

KEPT = json.loads((FIXTURES / "rooms-1.0.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    shutil.copyfile(FIXTURES / "rooms-1.0.db", folder / "games.db")
    with ServerProcess(folder) as server, client_for(server) as client:
        yield client


def kept_game(client, name):
    game = RemoteGame(client, KEPT[name]["id"], KEPT[name]["token"])
    game.tokens = KEPT[name]["tokens"]
    return game


@pytest.mark.parametrize("name", KEPT)
def test_the_socket_sends_the_public_fields_that_it_sent_then(client, name):
    sent = [{key: event[key] for key in event if key != "page"} for event in kept_game(client, name).events()]
    assert sent == KEPT[name]["events"]


def test_each_kind_of_event_is_stored_as_it_was_then():
    with closing(
        sqlite3.connect(f"{(FIXTURES / 'rooms-1.0.db').as_uri()}?immutable=1", uri=True)
    ) as database:
        bodies = [body for (body,) in database.execute("SELECT body FROM events")]
    assert len({json.loads(body)["type"] for body in bodies}) == 13
    for body in bodies:
        assert json.loads(body_of(event_of(body))) == json.loads(body)
