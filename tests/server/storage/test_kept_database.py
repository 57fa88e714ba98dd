"""A database written by version 1.0, which every later version must open. Never regenerate it.

The JSON file beside it has each game's tokens, and what that version answered about it.
"""

import json
import shutil

import pytest

from ludo.core.records.reading import read_record
from ludo.core.records.verification import verify_dice
from tests.cases import FIXTURES
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess

KEPT = json.loads((FIXTURES / "games-1.0.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    shutil.copyfile(FIXTURES / "games-1.0.db", folder / "games.db")
    with ServerProcess(folder) as server, client_for(server) as client:
        yield client


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_game_opens_whole_plays_on_and_its_dice_verify(client, name):
    kept = KEPT[name]
    game = RemoteGame(client, kept["state"]["id"], kept["token"])
    game.tokens = kept["tokens"]
    assert game.state().items() >= kept["state"].items()
    assert [event["seq"] for event in game.events()] == list(range(1, kept["state"]["seq"] + 1))
    if kept["record"] is None:
        ok(game.post("start"))
    else:
        assert read_record(game.record()) == read_record(kept["record"])

    if name == "own dice":
        assert ok(game.post("roll", seq=kept["state"]["seq"], die=6))["legal_moves"] == ["0-1"]
        return
    game.play_until(lambda state: state["status"] == "over" or state["seq"] > kept["state"]["seq"] + 10)
    ok(game.internal("end"))
    record = read_record(game.record())
    assert record.proofs[-1].hash == kept["state"]["dice_hash"]
    assert verify_dice(record).is_proven
