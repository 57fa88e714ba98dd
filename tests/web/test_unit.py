"""Runs the tests in unit/, of scripts that need no browser, with `node --test`."""

import hashlib
import hmac
import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from ludo.core.records.proof import proven_die
from ludo.page.wording import languages, sections_of
from tests.support.client import SHORT_RULES, RemoteGame, client_for, ok
from tests.web.move_choices import move_choices
from tests.web.servers import ThreadServer

HISTORY_RULES = ("may_pass=true", "nigerian", "bank_sixes=true,third_six=forfeit")
FILES = sorted(Path(__file__).with_name("unit").glob("*.test.js"))
CONTRIBUTION = "ab" * 16


def hashes_and_dice():
    chance = random.Random(1)
    messages = [chance.randbytes(size) for size in (*range(131), 1000, 2200)]
    pairs = [(key, chance.randbytes(chance.randrange(200))) for key in messages]
    # Roll 17 of the documented vector skips its first byte.
    documented = ["00112233445566778899aabbccddeeff", "ffeeddccbbaa99887766554433221100"]
    rolls = [[bytes(range(32)).hex(), given, n] for given in (documented, []) for n in range(1, 301)]
    return {
        "digests": [[message.hex(), hashlib.sha256(message).hexdigest()] for message in messages],
        "codes": [[key.hex(), text.hex(), hmac.digest(key, text, "sha256").hex()] for key, text in pairs],
        "rolls": [[*roll, proven_die(*roll)] for roll in rolls],
    }


def history_under(client, rules):
    """Some turns with seeded dice: their events, and the history that the server makes of them."""
    game = RemoteGame.create(client, rules=f"{rules},start_out=2", own_dice=True)
    start = game.view()
    game.play(60)
    return {"start": start["board"], "events": game.events(start["seq"]), "history": game.view()["history"]}


@pytest.fixture(scope="module")
def from_python(tmp_path_factory):
    with ThreadServer() as server, client_for(server) as client:
        game = RemoteGame.create(client, start=False, rules=SHORT_RULES)
        ok(game.post("start", contribution=CONTRIBUTION))
        game.play_out()
        values = {**hashes_and_dice(), "view": game.view(), "contribution": CONTRIBUTION}
        values["histories"] = [history_under(client, rules) for rules in HISTORY_RULES]
    wording = {
        language: {name: sections_of(language)[name].decode() for name in ("common", "move", "table")}
        for language in languages()
    }
    values |= {**move_choices(), "wording": wording}
    file = tmp_path_factory.mktemp("unit") / "from-python.json"
    file.write_text(json.dumps(values), encoding="utf-8")
    return file


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_under_node(file, from_python):
    node = shutil.which("node") or pytest.skip("Node.js is not installed: apt-get install nodejs")
    result = subprocess.run(
        [node, "--test", "--test-reporter=spec", file],
        env=os.environ | {"LUDO_FROM_PYTHON": str(from_python)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if result.returncode:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
