"""Writes the page's protocol.d.ts from ludo/tables/protocol.py. A test fails while the two differ."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from ludo.core.color import COLORS, Color
from ludo.tables import protocol

TARGET = Path(__file__).parent.parent / "src/ludo/web/js/protocol.d.ts"

_PLAIN = {bool: "boolean", int: "number", float: "number", str: "string", NoneType: "null", Color: "Color"}
_HEAD = """\
// What the server sends. Made by scripts/protocol_types.py from tables/protocol.py: do not edit.

type Color = {colors};
type ByColor<T> = Partial<Record<Color, T>>;
"""


def typescript() -> str:
    shapes = [interface(shape) for shape in vars(protocol).values() if is_typeddict(shape)]
    head = _HEAD.format(colors=spelt(Literal[COLORS]))
    return "\n".join([head, *shapes, f"type GameEvent = {spelt(protocol.GameEvent)};\n"])


def interface(shape: type) -> str:
    lines = [f"/** {shape.__doc__} */"] if shape.__doc__ else []
    lines.append(f"interface {shape.__name__} {{")
    for name, kind in shape.__annotations__.items():
        lines.append(f"  {name}{'?' if name in shape.__optional_keys__ else ''}: {spelt(kind)};")
    return "\n".join([*lines, "}\n"])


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
    if origin is Mapping:
        key, value = map(spelt, arguments)
        return f"ByColor<{value}>" if key == "Color" else f"Record<{key}, {value}>"
    return kind.__name__ if is_typeddict(kind) else _PLAIN[kind]


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
