"""Plain facts about a move. They come from the rules, not from the network, so they are always true."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludo.bots.search import contest_of
from ludo.core.boards.cross import FINISH, LAP_END, SEATS, YARD, squares_of
from ludo.core.color import COLORS
from ludo.core.engine.moves import PASS, are_rivals, destination, legal_choices, victims_at
from ludo.core.engine.state import (
    DIE,
    FACES,
    ON_SIX,
    PLACED,
    RACING,
    SHIELD,
    SLOTS,
    TURN,
    WINNER,
    State,
    Switches,
)
from ludo.core.engine.turns import SIX, apply_choice
from ludo.core.explain import blockades_of, captured_pawns, move_of
from ludo.core.move import Move

_WORDS = {
    "wins": "wins the game",
    "takes_place": "takes place {place}",
    "captures": "captures {color}'s pawn on its step {step}",
    "finishes": "brings a pawn to the finish",
    "enters": "brings a pawn out",
    "escapes": "escapes a {risk:.0%} risk of capture",
    "lowers_risk": "cuts its risk of capture from {risk:.0%} to {left:.0%}",
    "reaches_ramp": "reaches the ramp, where nobody can capture it",
    "makes_blockade": "makes a {pair}",
    "reaches_safe_square": "reaches a safe square",
    "extra_roll": "earns another roll",
    "chases": "comes within a roll of capturing {color}",
    "advances": "moves a pawn on to step {step}",
    "bounces": "bounces back from the finish to step {step}",
    "waits": "leaves every pawn where it is",
    "breaks_blockade": "breaks up a {pair}",
    "exposes": "leaves the pawn behind at a {risk:.0%} risk of capture",
    "risks": "runs a {risk:.0%} risk of capture",
}


@dataclass(frozen=True)
class Reason:
    """One fact about a move. `str()` puts it in English; `kind` and `values` are for other wordings."""

    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # What the rules call two pawns on a square. Only the English depends on it.
    _pair: str = field(default="blockade", compare=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        return _WORDS[self.kind].format_map({**self.values, "pair": self._pair})

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.values}


def reasons_for(state: State, switches: Switches, choice: int) -> list[Reason]:
    """What a legal choice gains (never nothing), and then what it costs."""
    if choice == PASS:
        return [Reason("waits")]
    move, after = move_of(state, switches, choice), list(state)
    apply_choice(after, switches, choice)
    if after[WINNER] != state[WINNER]:
        return [Reason("wins")]
    if contest_of(after) != contest_of(state):
        return [Reason("takes_place", {"place": state[PLACED] + 1})]
    seat = state[TURN]
    risk, left = risk_to(state, switches, seat, move.start), risk_to(after, switches, seat, move.end)
    reasons = list(_gains(state, after, switches, move, risk, left))
    if not reasons:
        reasons.append(Reason("advances" if move.end > move.start else "bounces", {"step": move.end}))
    if _has_blockade(state, switches, seat, move.start) and not _has_blockade(
        after, switches, seat, move.start
    ):
        reasons.append(Reason("breaks_blockade", _pair=_pair_under(switches)))
        if exposed := risk_to(after, switches, seat, move.start):
            reasons.append(Reason("exposes", {"risk": exposed}))
    if left and left >= risk:
        reasons.append(Reason("risks", {"risk": left}))
    return reasons


def risk_to(state: State, switches: Switches, seat: int, step: int) -> float:
    """The chance that, if each rival rolled once now, at least one could capture the pawn on `step`."""
    square = squares_of(seat, 1 << step)
    spared = 1.0
    for rival in range(SEATS):
        if square and state[RACING] >> rival & 1 and are_rivals(switches, seat, rival):
            faces = {
                die
                for die, _, end in _landings(state, switches, rival)
                if squares_of(rival, 1 << end) == square
                and victims_at(state, switches, rival, end) >> seat & 1
            }
            spared *= 1 - len(faces) / FACES
    return round(1 - spared, 6)


def _gains(
    state: State, after: State, switches: Switches, move: Move, risk: float, left: float
) -> Iterator[Reason]:
    seat = state[TURN]
    for pawn in captured_pawns(state, switches, move.end):
        yield Reason("captures", {"color": pawn.color, "step": pawn.step})
    if move.end == FINISH:
        yield Reason("finishes")
    if move.start == YARD:
        yield Reason("enters")
    if left < risk:
        yield (
            Reason("lowers_risk", {"risk": risk, "left": left}) if left else Reason("escapes", {"risk": risk})
        )
    if move.start <= LAP_END < move.end < FINISH:
        yield Reason("reaches_ramp")
    if _has_blockade(after, switches, seat, move.end) and not _has_blockade(state, switches, seat, move.end):
        yield Reason("makes_blockade", _pair=_pair_under(switches))
    if squares_of(seat, 1 << move.end) & switches.safe_squares:
        yield Reason("reaches_safe_square")
    # A roll that the six itself earns comes whichever pawn moves, so it is no reason to prefer one.
    if after[TURN] == seat and not (state[DIE] == SIX and switches.extra_roll_on & ON_SIX):
        yield Reason("extra_roll")
    prey = _prey(after, switches, seat, move.end) & ~_prey(state, switches, seat, move.start)
    for other, color in enumerate(COLORS):
        if prey >> other & 1:
            yield Reason("chases", {"color": color})


def _pair_under(switches: Switches) -> str:
    return "shield" if switches.blockades == SHIELD else "blockade"


def _has_blockade(state: State, switches: Switches, seat: int, step: int) -> bool:
    return (COLORS[seat], step) in blockades_of(state, switches)


def _prey(state: State, switches: Switches, seat: int, step: int) -> int:
    """A mask of the seats from which the pawn on `step` could capture with one roll."""
    prey = 0
    for _, start, end in _landings(state, switches, seat):
        if start == step:
            prey |= victims_at(state, switches, seat, end)
    return prey


def _landings(state: State, switches: Switches, seat: int) -> Iterator[tuple[int, int, int]]:
    """(die, start, end) of every move that a seat would have, were it to roll now."""
    turned = list(state)
    turned[TURN] = seat
    for die in range(1, FACES + 1):
        choices = legal_choices(turned, switches, die)
        for pawn in range(SLOTS):
            if choices >> pawn & 1:
                start = state[SLOTS * seat + pawn]
                yield die, start, destination(switches, start, die, 0)
