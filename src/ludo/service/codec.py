"""Events and other dataclasses to and from JSON. Not pydantic, which the static site's Python lacks."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from ludo.core.errors import LudoError
from ludo.service.log import DamagedGameError
from ludo.tables.apply import Step, steps_from, table_of
from ludo.tables.events import Event
from ludo.tables.people import People
from ludo.tables.table import Keys, Table

T = TypeVar("T")

_EVENT_TYPES = {kind.__dataclass_fields__["type"].default: kind for kind in get_args(Event)}


def _as_dict(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


# Compact and ASCII, which a database of any encoding can hold.
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_dict).encode


def decoded(kind: type[T], value: object) -> T:
    """Build a typed value from parsed JSON. It raises TypeError or ValueError if that does not fit."""
    result: T = _decoder(kind)(value)  # type: ignore[arg-type]
    return result


def event_of(body: str) -> Event:
    parsed = json.loads(body)
    event: Event = decoded(_EVENT_TYPES[parsed["type"]], parsed)
    return event


def events_of(game_id: str, bodies: list[str]) -> list[Event]:
    with _reading(game_id):
        return [event_of(body) for body in bodies]


def table_from(game_id: str, keys: Keys, bodies: list[str]) -> Table:
    with _reading(game_id):
        return table_of(game_id, keys, events_of(game_id, bodies))


def people_from(series: str, body: str) -> People:
    with _reading(series):
        return decoded(People, json.loads(body))


def steps_after(table: Table, bodies: list[str]) -> list[Step]:
    with _reading(table.id):
        return steps_from(table, events_of(table.id, bodies))


@contextmanager
def _reading(game_id: str) -> Iterator[None]:
    """Only sound events are stored, so one that does not apply has been damaged since."""
    try:
        yield
    except (LudoError, ValueError, LookupError, TypeError, AttributeError, AssertionError):
        raise DamagedGameError(game_id) from None


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return lambda value: parts[parts.index(value)]
    if origin in (Union, UnionType):
        (present,) = (_decoder(part) for part in parts if part is not NoneType)
        return lambda value: None if value is None else present(value)
    if origin in (dict, Mapping):
        key, item = map(_decoder, parts)
        return lambda value: {key(name): item(each) for name, each in value.items()}
    if origin in (tuple, list):
        item = _decoder(parts[0])
        return lambda value: origin(map(item, value))
    if kind in (bool, int, float, str):
        return lambda value: _checked(kind, value)
    if issubclass(kind, Enum):
        return kind  # type: ignore[no-any-return]
    named = {name: _decoder(hint) for name, hint in get_type_hints(kind).items()}
    if not issubclass(kind, tuple):  # a dataclass, where a named tuple is stored as a list
        return lambda value: kind(
            **{name: named[name](each) for name, each in value.items() if name in named}
        )
    return lambda value: kind(*(decode(each) for decode, each in zip(named.values(), value, strict=False)))


def _checked(kind: type, value: object) -> object:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return value
