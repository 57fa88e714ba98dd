"""Checks a game from a file of all games. The page's `js/device/games-file.js` reads the file itself."""

import json
from typing import Any, cast

from ludo.core.records.proof import hash_of
from ludo.device.browser import Browser
from ludo.device.routes import Device
from ludo.service.codec import decoded, to_json
from ludo.tables.table import Keys


class _OneGame:
    """As much of a `Browser` as it takes to read a game."""

    def __init__(self, game: dict[str, Any]) -> None:
        self._game = game

    async def read(self, game_id: str, after: int) -> str:
        return to_json({"keys": self._game["keys"], "events": self._game["events"][after:]})


async def summarise(text: str) -> str:
    """As JSON, the `answer`: the game's summary, or null unless a device could open and play it."""
    game = json.loads(text)
    device, body = Device(cast(Browser, _OneGame(game))), to_json({"ids": [game["id"]]}).encode()
    try:
        hash_of(decoded(Keys, game["keys"]).secret)  # With the players' own die, a replay does not read it.
        (summary,) = json.loads(await device.answer("POST", "internal/games/summaries", body))["answer"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return to_json({"answer": None})
    return to_json({"answer": None if summary["room"]["is_room"] else summary})
