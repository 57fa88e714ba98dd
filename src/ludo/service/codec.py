"""Events as the very JSON that the server stores, without pydantic, which Pyodide's package lacks."""

import json
from collections.abc import Mapping
from dataclasses import asdict, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ludo.tables.events import Event

_EVENT_TYPES = {kind.__dataclass_fields__["type"].default: kind for kind in get_args(Event)}
_fields_of = cache(get_type_hints)


def body_of(event: Event) -> str:
    return json.dumps(asdict(event), separators=(",", ":"))


def event_of(body: str) -> Event:
    fields = json.loads(body)
    event: Event = _built(_EVENT_TYPES[fields["type"]], fields)
    return event


def _built(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if value is None or origin is Literal:
        return value
    if origin in (Union, UnionType):
        (present,) = (part for part in parts if part is not NoneType)
        return _built(present, value)
    if origin in (dict, Mapping):
        return {_built(parts[0], key): _built(parts[1], item) for key, item in value.items()}
    if origin is tuple:
        return tuple(_built(parts[0], item) for item in value)
    if is_dataclass(kind) and isinstance(kind, type):
        return kind(**{name: _built(_fields_of(kind)[name], item) for name, item in value.items()})
    if issubclass(kind, tuple):
        return kind(*map(_built, _fields_of(kind).values(), value))
    return kind(value)
