"""Databases written by earlier versions, which every later version must open. Never regenerate them.

The JSON file beside each has each game's tokens, and what that version answered about it.
"""

import json
import shutil

import pytest

from ludo.core.records.reading import read_record
from ludo.core.records.verification import verify_dice
from tests.cases import FIXTURES
from tests.support.client import RemoteGame, client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess


@pytest.mark.parametrize("stem", ["games-1.0", "games-r0002"])
def test_each_kept_game_opens_whole_plays_on_and_its_dice_verify(tmp_path, stem):
    shutil.copyfile(FIXTURES / f"{stem}.db", tmp_path / "games.db")
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        for name, kept in json.loads((FIXTURES / f"{stem}.json").read_text(encoding="utf-8")).items():
            check_game(client, name, kept)


def test_a_kept_club_opens_whole_and_its_evening_goes_on(tmp_path):
    shutil.copyfile(FIXTURES / "club-r0004.db", tmp_path / "games.db")
    kept = json.loads((FIXTURES / "club-r0004.json").read_text(encoding="utf-8"))
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        club = RemoteClub(client, kept["view"]["id"], kept["token"])
        # The ratings that it had stored are worked out again, by today's method.
        rows = {row["name"]: row for row in kept["view"]["standings"]}
        ratings = dict(zip(["Asha", "Ben", *list(rows)[2:]], [1023, 1021, 983, 982], strict=True))
        standings = [{**rows[name], "rating": rating} for name, rating in ratings.items()]
        assert holds(club.view("organiser"), {**kept["view"], "standings": standings})
        assert holds(ok(club.request("GET", "evenings/1")), kept["first evening"])
        assert len(ok(club.post("evening/next", after=1, call=True))["evening"]["rounds"]) == 2


def holds(answer, kept):
    """Later versions may add fields."""
    if isinstance(kept, dict):
        return all(holds(answer[key], value) for key, value in kept.items())
    if isinstance(kept, list):
        return all(holds(*pair) for pair in zip(answer, kept, strict=True))
    return answer == kept


def check_game(client, name, kept):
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
