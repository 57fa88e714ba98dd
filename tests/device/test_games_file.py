import asyncio
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from ludo.device.games_file import summarise
from ludo.page.files import static_files

FILE = Path(__file__).parents[1] / "fixtures" / "site-games-file-1.json"
GAMES = json.loads(FILE.read_text(encoding="utf-8"))["games"]
GAME = GAMES[0]


def summary_of(game):
    return json.loads(asyncio.run(summarise(json.dumps(game))))["answer"]


def test_each_game_of_format_1_replays():
    assert [summary_of(game)["room"]["status"] for game in GAMES] == ["playing", "over"]


def test_the_page_brings_a_summary_of_an_earlier_version_up_to_todays():
    node = shutil.which("node") or pytest.skip("Node.js is not installed: apt-get install nodejs")
    earlier = json.loads(FILE.with_name("site-games-1.json").read_text(encoding="utf-8"))["games"]
    program = f"""
        import {{ upgraded }} from "{static_files()["js/device/old-summaries.js"].as_uri()}";
        console.log(JSON.stringify({json.dumps([game["summary"] for game in earlier])}.map(upgraded)));
    """
    printed = subprocess.check_output([node, "--input-type=module"], input=program, encoding="utf-8")
    assert json.loads(printed) == list(map(summary_of, GAMES))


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
        {"keys": {**GAME["keys"], "secret": "not hex"}},
        {"keys": {"series": "alone"}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_game_that_a_device_could_not_play_has_no_summary(change):
    assert summary_of(GAME | change) is None
