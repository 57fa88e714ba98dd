"""Plain facts about a move. They come from the rules, not from the network, so they are always true."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludo.bots.search.lookahead import contest_of
from ludo.core.boards.board import YARD, route_of
from ludo.core.color import COLORS
from ludo.core.engine.hand import PASS
from ludo.core.engine.landings import guarded_by, shelter_of, victims_at
from ludo.core.engine.state import (
    DIE,
    ON_SIX,
    PLACED,
    SHIELD,
    SIX,
    TURN,
    WINNER,
    State,
    Switches,
)
from ludo.core.engine.turns import apply_choice
from ludo.core.explain import blockades_of, captured_pawns, choice_of, duty_of, move_of, path_of
from ludo.core.move import Move
from ludo.core.questions import landings_of, risk_to
from ludo.english import english

# The page points at a square on the board. Text has to name its step, so these differ from the catalogue.
_WITH_STEP = {
    "captures": "captures {color}'s pawn on its step {step}",
    "jumps": "jumps from a star to step {step}",
    "advances": "moves a pawn on to step {step}",
    "bounces": "bounces back from the finish to step {step}",
}


@dataclass(frozen=True)
class Reason:
    """One fact about a move. `str()` puts it in English; `kind` and `values` are for other wordings."""

    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)
    # What the rules call two pawns on a square. Only the English depends on it.
    _pair: str = field(default="blockade", compare=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        if self.kind in _WITH_STEP:
            return _WITH_STEP[self.kind].format_map(self.values)
        places = {name: f"{self.values.get(name, 0):.0%}" for name in ("risk", "left")}
        places["place"] = ordinal(self.values.get("place", 1))
        key = f"coach.reason.{self.kind.replace('blockade', self._pair)}"
        return in_english(key, colors=self.values.get("color"), **places)

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.values}


def in_english(key: str, **places: object) -> str:
    """A sentence of the catalogue as a clause, to be joined with others."""
    sentence = english(key, **places)
    return sentence[0].lower() + sentence[1:].removesuffix(".")


def ordinal(number: int) -> str:
    form = {1: "one", 2: "two", 3: "few"}.get(number, "other")
    return english(f"common.ordinal.{form}", number=number)


def reasons_by_choice(state: State, switches: Switches, choices: Iterable[int]) -> dict[int, list[Reason]]:
    """What each of the legal choices gains, and then what it costs. There is always at least one reason."""
    own = {choice: _reasons_for(state, switches, choice) for choice in choices}
    if not any(map(wins_at_once, own.values())):
        return own
    place = contest_of(state) + 1
    missed = Reason("misses_win") if place == 1 else Reason("misses_place", {"place": place})
    return {choice: each if wins_at_once(each) else [*each, missed] for choice, each in own.items()}


def wins_at_once(reasons: list[Reason]) -> bool:
    """The game or, under `play_on`, the next place."""
    return reasons[0].kind in ("wins", "takes_place")


def _reasons_for(state: State, switches: Switches, choice: int) -> list[Reason]:
    if choice == PASS:
        return [Reason("waits")]
    move, after = move_of(state, switches, choice), list(state)
    apply_choice(after, switches, choice)
    if after[WINNER] != state[WINNER]:
        return [Reason("wins")]
    if contest_of(after) != contest_of(state):
        return [Reason("takes_place", {"place": state[PLACED] + 1})]
    seat = state[TURN]
    if guard := path_of(state, switches, move).guard:
        return [*_captures(state, switches, move), Reason("sent_back", {"color": guard.color})]
    risk, left = risk_to(state, switches, seat, move.start), risk_to(after, switches, seat, move.end)
    reasons = [*_captures(state, switches, move), *_gains(state, after, switches, move, risk, left)]
    if not reasons:
        reasons.append(Reason("advances" if move.end > move.start else "bounces", {"step": move.end}))
    if has_pair(state, switches, seat, move.start) and not has_pair(after, switches, seat, move.start):
        pair = _pair_under(switches)
        reasons.append(Reason("breaks_pair" if switches.board.globes else "breaks_blockade", _pair=pair))
        if exposed := risk_to(after, switches, seat, move.start):
            reasons.append(Reason("exposes", {"risk": exposed}))
    if left and left >= risk:
        reasons.append(Reason("risks", {"risk": left}))
    return reasons


def _captures(state: State, switches: Switches, move: Move) -> Iterator[Reason]:
    for pawn in captured_pawns(state, switches, choice_of(state, move)):
        yield Reason("captures", {"color": pawn.color, "step": pawn.step})


def _progress(state: State, switches: Switches, move: Move) -> Iterator[Reason]:
    board = switches.board
    if move.end >= board.goal == board.finish:
        yield Reason("finishes")
    elif move.end >= board.goal:
        yield Reason("reaches_goal" if move.start < board.goal else "packs_goal")
    elif path_of(state, switches, move).jump:
        yield Reason("jumps", {"step": move.end})
    if move.start == YARD:
        yield Reason("enters")
    if duty_of(state, switches) == "clear_start":
        yield Reason("clears_start")


def _gains(
    state: State, after: State, switches: Switches, move: Move, risk: float, left: float
) -> Iterator[Reason]:
    board, seat = switches.board, state[TURN]
    yield from _progress(state, switches, move)
    if left < risk:
        yield (
            Reason("lowers_risk", {"risk": risk, "left": left}) if left else Reason("escapes", {"risk": risk})
        )
    if move.start <= board.lap_end < move.end < board.goal:
        yield Reason("reaches_ramp")
    if has_pair(after, switches, seat, move.end) and not has_pair(state, switches, seat, move.end):
        yield Reason("makes_pair" if board.globes else "makes_blockade", _pair=_pair_under(switches))
    if route_of(board, seat)[move.end] & shelter_of(switches, seat):
        yield Reason("reaches_globe" if board.globes else "reaches_safe_square")
    # A roll that the six itself earns comes whichever pawn moves, so it is no reason to prefer one.
    if after[TURN] == seat and not (state[DIE] == SIX and switches.extra_roll_on & ON_SIX):
        yield Reason("extra_roll")
    prey = _prey(after, switches, seat, move.end) & ~_prey(state, switches, seat, move.start)
    for other, color in enumerate(COLORS):
        if prey >> other & 1:
            yield Reason("chases", {"color": color})


def _pair_under(switches: Switches) -> str:
    return "shield" if switches.blockades == SHIELD else "blockade"


def has_pair(state: State, switches: Switches, seat: int, step: int) -> bool:
    """Whether the pawns on a step are safe for being two."""
    if switches.board.globes:
        by_numbers = guarded_by(state, switches, seat) & ~shelter_of(switches, seat)
        return route_of(switches.board, seat)[step] & by_numbers != 0
    return (COLORS[seat], step) in blockades_of(state, switches)


def _prey(state: State, switches: Switches, seat: int, step: int) -> int:
    """A mask of the seats from which the pawn on `step` could capture with one roll."""
    prey = 0
    for start, _, landing in landings_of(state, switches, seat):
        if start == step:
            prey |= victims_at(state, switches, seat, landing)
    return prey
