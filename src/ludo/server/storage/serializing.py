"""Between a table's events and the rows that they are stored as."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field, TypeAdapter

from ludo.core.errors import LudoError
from ludo.server.storage.database import DamagedGameError
from ludo.server.storage.log import Append, GameLog, Write
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.events import Event
from ludo.tables.table import Keys, Table

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def body_of(event: Event) -> str:
    """As ASCII, which a database of any encoding can hold."""
    body = _EVENT.dump_json(event).decode()
    return body if body.isascii() else json.dumps(json.loads(body), separators=(",", ":"))


def event_of(body: str) -> Event:
    return _EVENT.validate_json(body)


def write_of(steps: Iterable[Step]) -> Write:
    return [
        Append(
            table.id,
            table.seq,
            body_of(event),
            event.at,
            table.acting_bot is not None,
            table.keys if table.seq == 1 else None,
        )
        for event, table in steps
    ]


def events_of(game_id: str, bodies: list[str]) -> list[Event]:
    with _reading(game_id):
        return [event_of(body) for body in bodies]


def table_from(game_id: str, keys: Keys, bodies: list[str]) -> Table:
    with _reading(game_id):
        return table_of(game_id, keys, events_of(game_id, bodies))


def steps_after(table: Table, bodies: list[str]) -> list[Step]:
    with _reading(table.id):
        return steps_from(table, events_of(table.id, bodies))


def load_table(log: GameLog, game_id: str) -> Table | None:
    stored = log.game(game_id)
    return stored and table_from(game_id, *stored)


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    """Only sound events are stored, so one that does not apply has been damaged since."""
    try:
        yield
    except (LudoError, ValueError, LookupError, AssertionError):
        raise DamagedGameError(game_id) from None
