"""What a real server shows, logs and stores of secrets and tokens."""

import hashlib
import json

from tests.service.test_dice import contributed_room, verdict
from tests.support.client import ok


def test_no_secret_or_token_shows_anywhere_before_the_host_ends_the_game(server, client):
    game = contributed_room(client)
    game.play(4)
    link = ok(game.internal("link", color="yellow"))["token"]
    shown = [game.state(), game.view(), game.events(), game.record(), ok(game.get("replay"))]
    shown.append(ok(client.post("/api/internal/games/summaries", json={"ids": [game.id]})))
    shown.append(game.post("roll", seq=0).json())
    assert ok(game.internal("end"))["status"] == "over"
    secret = game.view()["room"]["dice"]["secret"]
    assert verdict(game).is_proven
    seen = json.dumps([*shown, game.events()[:-1]]) + server.output
    stored = b"".join(path.read_bytes() for path in server.folder.glob("games.db*"))
    assert secret not in seen
    for token in (game.token, game.tokens["yellow"], link):
        token_hash = hashlib.sha256(token.encode()).hexdigest()
        assert token not in seen
        assert token_hash not in seen
        assert token.encode() not in stored
        assert token_hash.encode() in stored
