"""A position and its one-line notation."""

import re
from dataclasses import dataclass

from ludo.core import drawing
from ludo.core.boards.cross import FINISH
from ludo.core.color import Color, parse_color, seat_players
from ludo.core.engine.dice import checked_die
from ludo.core.errors import LudoError, PositionError, excerpt, quoted
from ludo.core.text import tidy, whole_number

_COUNTERS = ("die", "sixes", "tries", "extra")
_EXAMPLE = "red:0,0,12,57 yellow:0,0,0,40 turn:red"


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Where every pawn stands and whose turn it is. `str()` gives the notation; `board()` draws it."""

    _steps: tuple[tuple[Color, tuple[int, ...]], ...]
    turn: Color
    die: int | None = None
    sixes: int = 0
    tries: int = 0
    extra: bool = False

    @property
    def pawns(self) -> dict[Color, tuple[int, ...]]:
        """The colours in play, clockwise, each with its steps in rising order."""
        return dict(self._steps)

    def board(self) -> str:
        """The board as plain text."""
        return drawing.as_text(self.pawns)

    def __str__(self) -> str:
        parts = [f"{color}:{','.join(map(str, steps))}" for color, steps in self._steps]
        counters = [f"{name}:{int(getattr(self, name))}" for name in _COUNTERS if getattr(self, name)]
        return " ".join([*parts, f"turn:{self.turn}", *counters])

    def __repr__(self) -> str:
        return f"{self.board()}\n{self}"

    def _repr_svg_(self) -> str:
        return drawing.as_svg(self.pawns, str(self))


def parse_position(text: object) -> Position:
    """Read the notation. Whether the rules allow the position is for `loading` to say."""
    if not isinstance(text, str):
        raise PositionError(f"a position is text such as {_EXAMPLE!r}, not {quoted(text)}")
    try:
        return _position_of(_fields_of(text))
    except LudoError as error:
        raise PositionError(str(error), reason=error.reason, **error.values) from None


def _fields_of(text: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    # A comma before a letter parts two fields; between digits it parts two steps.
    for part in filter(None, re.split(r"[ ;]|,(?=[a-z]|$)", tidy(text, tight=":,"))):
        name, colon, value = part.partition(":")
        if not colon:
            raise PositionError(
                f"cannot read {quoted(part)}: a position is written as {_EXAMPLE}",
                reason="unreadable_position",
                text=excerpt(part),
                example=_EXAMPLE,
            )
        if name not in ("turn", *_COUNTERS):
            name = parse_color(name)
        if name in fields:
            raise PositionError(f"{name} is given twice", reason="position_field_twice", field=name)
        fields[name] = value
    return fields


def _position_of(fields: dict[str, str]) -> Position:
    if "turn" not in fields:
        raise PositionError(
            f"the position does not say whose turn it is, as in {_EXAMPLE}",
            reason="position_lacks_turn",
            example=_EXAMPLE,
        )
    turn = parse_color(fields.pop("turn"))
    counters = {name: _counter(name, fields.pop(name)) for name in _COUNTERS if name in fields}
    players = seat_players(fields)
    if turn not in players:
        raise PositionError(
            f"it is {turn}'s turn, but {turn} is not playing", reason="turn_not_playing", color=turn
        )
    if counters.get("extra", 0) > 1:
        raise PositionError(
            f"extra is 0 or 1, not {counters['extra']}", reason="extra_out_of_range", extra=counters["extra"]
        )
    return Position(
        tuple((color, _steps_of(color, fields[color])) for color in players),
        turn,
        checked_die(counters["die"]) if "die" in counters else None,
        counters.get("sixes", 0),
        counters.get("tries", 0),
        bool(counters.get("extra")),
    )


def _steps_of(color: Color, text: str) -> tuple[int, ...]:
    steps = sorted(_step(color, step) for step in text.split(","))
    if steps[-1] > FINISH:
        raise PositionError(
            f"{color} has a pawn on step {steps[-1]}, but steps run from 0 to {FINISH}",
            reason="step_out_of_range",
            color=color,
            step=steps[-1],
            limit=FINISH,
        )
    return tuple(steps)


def _step(color: Color, text: str) -> int:
    step = whole_number(text)
    if step is None:
        raise PositionError(
            f"{color}'s step must be a whole number from 0 up, not {quoted(text)}",
            reason="step_not_a_number",
            color=color,
            text=excerpt(text),
        )
    return step


def _counter(name: str, text: str) -> int:
    number = whole_number(text)
    if number is None:
        raise PositionError(
            f"{name} must be a whole number from 0 up, not {quoted(text)}",
            reason="counter_not_a_number",
            field=name,
            text=excerpt(text),
        )
    return number
