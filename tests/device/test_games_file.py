import json
from pathlib import Path

import pytest

from ludo.device.games_file import summarise

FILE = Path(__file__).parents[1] / "fixtures" / "site-games-file-1.json"
GAMES = json.loads(FILE.read_text(encoding="utf-8"))["games"]
GAME = GAMES[0]


def summary_of(game):
    return json.loads(summarise(json.dumps(game)))["answer"]


def test_each_game_of_format_1_replays():
    assert [summary_of(game)["room"]["status"] for game in GAMES] == ["playing", "over"]


@pytest.mark.parametrize(
    "change",
    [
        {"id": "../other"},
        {"events": []},
        {"events": GAME["events"][1:]},
        {"events": [*GAME["events"], '{"at":1,"type":"from a later version"}']},
        {"events": [*GAME["events"], '{"at":1,"type":"move","color":"red","move":"50-55"}']},
        {"events": ["[" * 100_000]},
        {"events": [GAME["events"][0].replace('"is_room":false', '"is_room":true')]},
        {"events": [GAME["events"][0].replace('"device"', '"another"')]},
        {"keys": {**GAME["keys"], "secret": "not hex"}},
        {"keys": {"series": "alone"}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_game_that_a_device_could_not_play_has_no_summary(change):
    assert summary_of(GAME | change) is None
