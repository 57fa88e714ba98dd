"""Between a table's events and the rows that they are stored as."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

from pydantic import Field, TypeAdapter

from ludo.clubs.results import Outcome, is_news, outcome_of
from ludo.core.errors import LudoError
from ludo.core.records.record import write_record
from ludo.server.storage.database import DamagedGameError
from ludo.server.storage.games import Append, GameLog, Write
from ludo.server.storage.outcomes import OutcomeRow
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.events import Event
from ludo.tables.table import Keys, Table

T = TypeVar("T")

OUTCOME = TypeAdapter(Outcome)
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def ascii_json(kind: TypeAdapter[T], value: T) -> str:
    """As ASCII, which a database of any encoding can hold."""
    body = kind.dump_json(value).decode()
    return body if body.isascii() else json.dumps(json.loads(body), separators=(",", ":"))


def body_of(event: Event) -> str:
    return ascii_json(_EVENT, event)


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
            _outcome_row(table) if table.club and is_news(Step(event, table)) else None,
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


def _outcome_row(table: Table) -> OutcomeRow:
    assert table.club is not None
    is_over = table.status == "over"
    record = json.dumps(write_record(table.record())) if is_over and table.game else None
    return OutcomeRow(table.club.id, ascii_json(OUTCOME, outcome_of(table)), is_over, record)


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    """Only sound events are stored, so one that does not apply has been damaged since."""
    try:
        yield
    except (LudoError, ValueError, LookupError, AssertionError):
        raise DamagedGameError(game_id) from None
