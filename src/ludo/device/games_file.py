"""Checks a game from a file of all games. The page's `js/device/games-file.js` reads the file itself."""

import json

from ludo.core.errors import LudoError
from ludo.core.records.proof import hash_of
from ludo.device.browser import OWNER
from ludo.service import ids
from ludo.service.codec import decoded, table_from, to_json
from ludo.tables import views
from ludo.tables.table import Keys


def summarise(text: str) -> str:
    """As JSON, the `answer`: the game's summary, or null unless it replays and is one that a device plays."""
    try:
        game = json.loads(text)
        table = table_from(game["id"], decoded(Keys, game["keys"]), game["events"])
        hash_of(table.keys.secret)  # With the players' own die, the replay has not read it.
        is_playable = ids.is_id(table.id) and OWNER in table.grants and not (table.is_room or table.club)
        return to_json({"answer": views.summary(table, OWNER) if is_playable else None})
    except (LudoError, ValueError, LookupError, TypeError, RecursionError):
        return to_json({"answer": None})
