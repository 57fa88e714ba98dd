"""Terminal output that shows users' text as it is."""

import json
from collections.abc import Iterable
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.text import Text

from ludo.core.color import Color
from ludo.core.drawing import PALETTE

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def console(*, stderr: bool = False) -> Console:
    """With markup off, so that a name such as `[red]x` stays text. Style with `rich.text.Text`."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def colored(color: Color, text: str | None = None) -> Text:
    return Text(text or color, style=f"bold {PALETTE[color]}")


def wrapped(lines: Iterable[Text], width: int) -> list[Text]:
    """A line that begins with spaces keeps that indent as it runs on."""
    out, rows = console(), []
    for line in lines:
        indent = len(line) - len(line.plain.lstrip(" "))
        for row in line[indent:].wrap(out, max(width - indent, 2)):
            row.rstrip()
            rows.append(Text(" " * indent) + row)
    return rows


def print_wrapped(lines: Iterable[Text]) -> None:
    out = console()
    out.print(Text("\n").join(wrapped(lines, out.width)), soft_wrap=True)


def printable(text: str) -> str:
    """On one line, and with nothing that could steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))
