"""Between tables and the rows that they are stored as."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from ludo.core.errors import LudoError
from ludo.server.storage.database import DamagedGameError
from ludo.server.storage.log import Append, GameLog
from ludo.tables.table import Event, Table


def to_append(table: Table, event: Event) -> Append:
    """The row for the event that left `table` as it is."""
    body = json.dumps(event, separators=(",", ":"))
    keys = table.keys if table.seq == 1 else None
    return Append(table.id, table.seq, body, event["at"], table.acting_bot is not None, keys)


@contextmanager
def reading(game_id: str) -> Iterator[None]:
    """Only sound events are stored, so one that does not apply has been damaged since."""
    try:
        yield
    except (LudoError, ValueError, LookupError, TypeError, AttributeError, AssertionError):
        raise DamagedGameError(game_id) from None


def load_table(log: GameLog, game_id: str) -> Table | None:
    keys, bodies = log.keys(game_id), log.events(game_id)
    if keys is None or bodies is None:
        return None
    with reading(game_id):
        table = Table(game_id, keys, json.loads(bodies[0]))
        for body in bodies[1:]:
            table.apply(json.loads(body))
    return table
