"""Between a table's events and the rows that they are stored as."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field, TypeAdapter

from ludo.core.errors import LudoError
from ludo.server.storage.database import DamagedGameError
from ludo.server.storage.log import Append, GameLog, Write
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.events import Event
from ludo.tables.table import Table

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def body_of(event: Event) -> str:
    return _EVENT.dump_json(event, ensure_ascii=True).decode("ascii")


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


def load_events(log: GameLog, game_id: str, after: int = 0) -> list[Event] | None:
    """None if there is no such game."""
    bodies = log.events(game_id, after)
    with _reading(game_id):
        return None if bodies is None else [event_of(body) for body in bodies]


def load_table(log: GameLog, game_id: str) -> Table | None:
    keys, events = log.keys(game_id), load_events(log, game_id)
    with _reading(game_id):
        return None if keys is None or events is None else table_of(game_id, keys, events)


def load_later_steps(log: GameLog, table: Table) -> list[Step] | None:
    """What has been stored since `table`, or None if its game is gone."""
    events = load_events(log, table.id, table.seq)
    with _reading(table.id):
        return None if events is None else steps_from(table, events)


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    """Only sound events are stored, so one that does not apply has been damaged since."""
    try:
        yield
    except (LudoError, ValueError, LookupError, AssertionError):
        raise DamagedGameError(game_id) from None
