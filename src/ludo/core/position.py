"""A position and its one-line notation."""

import operator
import re
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from typing import NamedTuple

from ludo.core import drawing, questions, svg
from ludo.core.boards.board import LAST_STEP, square_at
from ludo.core.color import COLORS, SEAT, Color, parse_color, seat_players
from ludo.core.engine import state as row
from ludo.core.engine.dice import checked_die
from ludo.core.engine.state import SLOTS, State, Switches
from ludo.core.engine.turns import has_finished, take_place
from ludo.core.errors import LudoError, PositionError, excerpt, quoted
from ludo.core.old_pickles import opens_old_pickles
from ludo.core.rules import Rules, switches_of
from ludo.core.text import tidy, whole_number

_COUNTERS = ("die", "sixes", "tries", "extra")
_EXAMPLE = "red:0,0,12,57 yellow:0,0,0,40 turn:red"
_CLASSIC = Rules()


class Origin(NamedTuple):
    """What a position knows of its game, beyond what the notation holds."""

    switches: Switches
    places: Sequence[int] = ()  # seats, in finishing order


@opens_old_pickles
@dataclass(frozen=True, repr=False)
class Position:
    """Where every pawn stands and whose turn it is. `str()` gives the notation; `board()` draws it.

    It answers questions under the rules of the game that it came from. Those take the colour's pawn to stand
    on `step`, whether or not one does.
    """

    _steps: tuple[tuple[Color, tuple[int, ...]], ...]
    turn: Color
    die: int | None = None
    sixes: int = 0
    tries: int = 0
    extra: bool = False
    # No field, so that `asdict`, `astuple` and equality leave it out, while `replace` hands it on.
    _origin: InitVar[Origin | None] = None

    def __post_init__(self, _origin: Origin | None) -> None:
        vars(self)["_origin"] = _origin

    @property
    def pawns(self) -> dict[Color, tuple[int, ...]]:
        """The colours in play, clockwise, each with its steps in rising order."""
        return dict(self._steps)

    def board(self) -> str:
        """The board as plain text."""
        return drawing.as_text(self.pawns, switches_at(self))

    def square(self, color: str, step: int) -> int | None:
        """The track square, counted from red's start, or None off the track."""
        return square_at(switches_at(self).board, *self._place(color, step))

    def is_safe(self, color: str, step: int) -> bool:
        """Whether no landing can capture it there, as the pawns stand."""
        return questions.is_safe(_unchecked_state(self), switches_at(self), *self._place(color, step))

    def attackers(self, color: str, step: int) -> tuple[questions.Attacker, ...]:
        """(color, step, die) of each legal move with which a rival would capture it, were they to roll."""
        return questions.attackers_of(_unchecked_state(self), switches_at(self), *self._place(color, step))

    def risk(self, color: str, step: int) -> float:
        """The chance that, if each rival rolled now, with all its tries to enter, one could capture it."""
        return questions.risk_to(_unchecked_state(self), switches_at(self), *self._place(color, step))

    def __str__(self) -> str:
        parts = [f"{color}:{','.join(map(str, steps))}" for color, steps in self._steps]
        counters = [f"{name}:{int(getattr(self, name))}" for name in _COUNTERS if getattr(self, name)]
        return " ".join([*parts, f"turn:{self.turn}", *counters])

    def __repr__(self) -> str:
        return f"{self.board()}\n{self}"

    def _repr_svg_(self) -> str:
        return svg.as_svg(self.pawns, switches_at(self), str(self))

    def _place(self, color: str, step: int) -> tuple[int, int]:
        """The seat and the step of a question."""
        player, finish = parse_color(color), switches_at(self).board.finish
        if player not in self.pawns:
            raise PositionError(f"{player} is not playing", reason="not_playing", color=player)
        if isinstance(step, bool) or not hasattr(step, "__index__") or not 0 <= step <= finish:
            raise PositionError(f"a step is a whole number from 0 to {finish}, not {quoted(step)}")
        return SEAT[player], operator.index(step)


def origin_of(position: Position) -> Origin:
    """One that was only read from text is taken as classic."""
    return vars(position).get("_origin") or Origin(switches_of(_CLASSIC, position.pawns))


def switches_at(position: Position) -> Switches:
    return origin_of(position).switches


def position_of(state: State, switches: Switches) -> Position:
    steps = tuple(
        (COLORS[seat], tuple(state[SLOTS * seat : SLOTS * seat + switches.pawns]))
        for seat in range(switches.board.seats)
        if state[row.SEATED] >> seat & 1
    )
    turn, die = COLORS[state[row.TURN]], state[row.DIE] or None
    origin = Origin(switches, state[row.PLACES : row.PLACES + state[row.PLACED]])
    return Position(steps, turn, die, state[row.SIXES], state[row.TRIES], bool(state[row.EXTRA]), origin)


def pawns_placed(position: Position, switches: Switches) -> list[int]:
    """A state with the position's pawns and turn, in which nobody has a place yet."""
    state = [0] * row.STATE_SIZE
    row.set_up(state, switches, sum(1 << SEAT[color] for color in position.pawns), SEAT[position.turn])
    for color, steps in position._steps:
        state[SLOTS * SEAT[color] : SLOTS * SEAT[color] + SLOTS] = (*steps, *[LAST_STEP] * SLOTS)[:SLOTS]
        row.sort_pawns(state, switches.board, SEAT[color])
    return state


def finishers(position: Position, state: State, switches: Switches) -> list[Color]:
    """In the order that its game gave. The notation holds none: then clockwise, ending with the mover."""
    after_mover = SEAT[position.turn] + 1
    placed = (COLORS[seat] for seat in origin_of(position).places)
    order = dict.fromkeys([*placed, *COLORS[after_mover:], *COLORS[:after_mover]])
    return [each for each in order if each in position.pawns and has_finished(state, switches, SEAT[each])]


def _unchecked_state(position: Position) -> list[int]:
    """Enough to answer questions about captures. `loading` makes a whole state, and asks the rules first."""
    switches = switches_at(position)
    state = pawns_placed(position, switches)
    for color in finishers(position, state, switches):
        take_place(state, switches, SEAT[color])
    state[row.DIE], state[row.TRIES] = position.die or 0, position.tries
    return state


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
    return tuple(sorted(_step(color, step) for step in text.split(",")))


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
