"""Writes the page's types from those of the server. A test fails while the two differ."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from ludo.clubs import protocol as club_protocol
from ludo.core.color import COLORS, Color
from ludo.service.routes import club_bodies
from ludo.tables import protocol

FOLDER = Path(__file__).parent.parent / "src/ludo/page/static/js"

_PLAIN = {bool: "boolean", int: "number", float: "number", str: "string", NoneType: "null", Color: "Color"}
_HEAD = """\
// What the server sends. Made by scripts/protocol_types.py from tables/protocol.py: do not edit.

type Color = {colors};
type ByColor<T> = Partial<Record<Color, T>>;
"""
_CLUB_HEAD = """\
// What a club's routes send and take. Made by scripts/protocol_types.py from clubs/protocol.py and
// service/routes/club_bodies.py: do not edit.
"""


def files() -> dict[Path, str]:
    return {FOLDER / "protocol.d.ts": game_types(), FOLDER / "club-protocol.d.ts": club_types()}


def club_types() -> str:
    views = [interface(shape) for shape in vars(club_protocol).values() if is_typeddict(shape)]
    bodies = [interface(body) for body in vars(club_bodies).values() if is_dataclass(body)]
    return "\n".join([_CLUB_HEAD, *views, *bodies])


def game_types() -> str:
    shapes = [interface(shape) for shape in vars(protocol).values() if is_typeddict(shape)]
    head = _HEAD.format(colors=spelt(Literal[COLORS]))
    return "\n".join([head, *shapes, f"type GameEvent = {spelt(protocol.GameEvent)};\n"])


def interface(shape: type) -> str:
    has_doc = shape.__doc__ and not shape.__doc__.startswith(f"{shape.__name__}(")  # as a dataclass makes up
    lines = [f"/** {shape.__doc__} */"] if has_doc else []
    lines.append(f"interface {shape.__name__} {{")
    for name, kind in shape.__annotations__.items():
        lines.append(f"  {name}{'?' if is_optional(shape, name) else ''}: {spelt(kind)};")
    return "\n".join([*lines, "}\n"])


def is_optional(shape: type, name: str) -> bool:
    if is_typeddict(shape):
        return name in shape.__optional_keys__
    field = shape.__dataclass_fields__[name]
    return (field.default, field.default_factory) != (MISSING, MISSING)


def spelt(kind: object) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is NotRequired:
        return spelt(arguments[0])
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(spelt, arguments))
    if origin in (list, Sequence):
        item = spelt(arguments[0])
        return f"({item})[]" if "|" in item else f"{item}[]"
    if origin is tuple:
        return f"[{', '.join(map(spelt, arguments))}]"
    if origin in (dict, Mapping):
        key, value = map(spelt, arguments)
        return f"ByColor<{value}>" if key == "Color" else f"Record<{key}, {value}>"
    return kind.__name__ if is_typeddict(kind) or is_dataclass(kind) else _PLAIN[kind]


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
