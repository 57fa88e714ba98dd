"""Plain facts about a move. They come from the rules, not from the network, so they are always true.

In a hand of several dice, what a pawn is left with (its risk, shelter and threats) is taken after the whole
hand, and told with that pawn's last move.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ludo.bots.search.lookahead import contest_of
from ludo.coach.outcomes import Leg, Outcome, Trip, steps_made
from ludo.coach.prospects import Prospects
from ludo.core.boards.board import YARD, is_home, lap_steps_of, route_of
from ludo.core.color import COLORS
from ludo.core.engine.landings import guarded_by, shelter_of, victims_at
from ludo.core.engine.moves import GO_ROUND, way_home
from ludo.core.engine.sides import rival_squares
from ludo.core.engine.state import (
    AGAIN,
    BANKED_SIXES,
    DIE,
    OCCUPIED,
    ON_SIX,
    PLACED,
    SHIELD,
    SIX,
    SIXES,
    TURN,
    TWO_DICE,
    WINNER,
    State,
    Switches,
)
from ludo.core.explain import blockades_of, duty_of, spares_rival
from ludo.core.questions import risk_to
from ludo.english import english

# By the kind of hand, the most squares that one can take a pawn.
_REACH = {TWO_DICE: 12, BANKED_SIXES: 17}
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
    move: int = field(default=0, repr=False, kw_only=True)  # which of the hand's moves it is about
    # What the rules call two pawns on a square. Only the English depends on it.
    _pair: str = field(default="blockade", compare=False, repr=False, kw_only=True)

    def __str__(self) -> str:
        if self.kind in _WITH_STEP:
            return _WITH_STEP[self.kind].format_map(self.values)
        places = {name: whole_percent(self.values.get(name, 0)) for name in ("risk", "left")}
        places["place"] = ordinal(self.values.get("place", 1))
        key = f"coach.reason.{self.kind.replace('blockade', self._pair)}"
        return in_english(key, colors=self.values.get("color"), **places)

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.values, **({"move": self.move} if self.move else {})}


def in_english(key: str, **places: object) -> str:
    """A sentence of the catalogue as a clause, to be joined with others."""
    sentence = english(key, **places)
    return sentence[0].lower() + sentence[1:].removesuffix(".")


def whole_percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def ordinal(number: int) -> str:
    form = {1: "one", 2: "two", 3: "few"}.get(number, "other")
    return english(f"common.ordinal.{form}", number=number)


def reasons_for(outcome: Outcome, can_decide: bool) -> list[Reason]:
    """Move by move, what it gains and then what it costs. There is always at least one reason.

    `can_decide` says whether some way to play the hand wins at once: the game, or the next place.
    """
    state, last = outcome.before, len(outcome.legs) - 1
    if outcome.after[WINNER] != state[WINNER]:
        return [Reason("wins", move=last)]
    if outcome.decides:
        return [Reason("takes_place", {"place": state[PLACED] + 1}, move=last)]
    reasons = [replace(each, move=index) for index in range(last + 1) for each in _of_move(outcome, index)]
    if outcome.lost_dice:
        reasons.append(Reason("wastes_die", {"dice": outcome.lost_dice}, move=last))
    if can_decide and (place := contest_of(state) + 1) > 1:
        reasons.append(Reason("misses_place", {"place": place}, move=last))
    elif can_decide:
        reasons.append(Reason("misses_win", move=last))
    return reasons


def wins_at_once(reasons: list[Reason]) -> bool:
    """The game or, under `play_on`, the next place."""
    return reasons[0].kind in ("wins", "takes_place")


def _of_move(outcome: Outcome, index: int) -> list[Reason]:
    leg = outcome.legs[index]
    if leg.slot is None:
        return [Reason("waits")]
    gains = [Reason("captures", {"color": pawn.color, "step": pawn.step}) for pawn in leg.captured]
    if guard := leg.path.guard:
        return [*gains, Reason("sent_back", {"color": guard.color})]
    gains += _progress(outcome, leg)
    trip, later = outcome.trip_by_slot[leg.slot], outcome.legs[index + 1 :]
    comes_to_rest = all(each.slot != leg.slot for each in later)
    if comes_to_rest:
        gains += _cover(outcome, trip, later)
    if _earns_roll(outcome, index):
        gains.append(Reason("extra_roll"))
    if comes_to_rest:
        gains += _threats(outcome, trip)
    if not gains:
        gains.append(Reason("advances" if leg.gain > 0 else "bounces", {"step": leg.move.end}))
    return [*gains, *_spared(outcome, leg), *(_costs(outcome, trip, later) if comes_to_rest else ())]


def _spared(outcome: Outcome, leg: Leg) -> list[Reason]:
    if not spares_rival(leg.before, outcome.switches, leg.choice):
        return []
    spared = victims_at(leg.before, outcome.switches, outcome.seat, leg.move.end)
    return [Reason("spares", {"color": COLORS[rival]}) for rival in outcome.rivals if spared >> rival & 1]


def _progress(outcome: Outcome, leg: Leg) -> Iterator[Reason]:
    board, move = outcome.board, leg.move
    if leg.captured and way_home(leg.before, outcome.switches, outcome.seat) == GO_ROUND:
        yield Reason("opens_ramp")
    if leg.path.is_carried:
        yield Reason("captor_finishes")
    elif is_home(board, move.end) and board.goal == board.finish:
        yield Reason("finishes")
    elif is_home(board, move.end):
        yield Reason("reaches_goal" if move.start < board.goal else "packs_goal")
    elif leg.path.jump:
        yield Reason("jumps", {"step": move.end})
    elif leg.goes_round:
        yield Reason("goes_round")
    if move.start == YARD:
        yield Reason("enters")
    if duty_of(leg.before, outcome.switches) == "clear_start":
        yield Reason("clears_start")


def _risks(outcome: Outcome, trip: Trip) -> tuple[float, float]:
    """A pawn's, before the hand and after it."""
    before = risk_to(outcome.before, outcome.switches, outcome.seat, trip.start)
    return before, outcome.risk(outcome.seat, trip.end)


def _pairs(outcome: Outcome, step: int) -> tuple[bool, bool]:
    """Whether the mover has a pair on a step, before the hand and after it."""
    where = outcome.switches, outcome.seat, step
    return has_pair(outcome.before, *where), has_pair(outcome.after, *where)


def _cover(outcome: Outcome, trip: Trip, later: list[Leg]) -> Iterator[Reason]:
    board, switches, (risk, left) = outcome.board, outcome.switches, _risks(outcome, trip)
    if left < risk and whole_percent(left) != whole_percent(risk):
        yield (
            Reason("lowers_risk", {"risk": risk, "left": left}) if left else Reason("escapes", {"risk": risk})
        )
    if trip.start <= board.lap_end < trip.end < board.goal:
        yield Reason("reaches_ramp")
    if _pairs(outcome, trip.end) == (False, True) and all(leg.move.end != trip.end for leg in later):
        yield Reason("makes_pair" if board.globes else "makes_blockade", _pair=_pair_under(switches))
    if route_of(board, outcome.seat)[trip.end] & shelter_of(switches, outcome.seat):
        yield Reason("reaches_globe" if board.globes else "reaches_safe_square")


def _earns_roll(outcome: Outcome, index: int) -> bool:
    """A roll that the dice themselves earn comes whichever pawn moves, so it is no reason to prefer one."""
    before, later = outcome.legs[index].before, outcome.legs[index + 1 :]
    if outcome.after[TURN] != outcome.seat:
        return False
    if outcome.switches.hand:
        return not before[AGAIN] and (not later or later[0].before[AGAIN] != 0)
    return not (before[DIE] == SIX and outcome.switches.extra_roll_on & ON_SIX)


def _threats(outcome: Outcome, trip: Trip) -> Iterator[Reason]:
    if prey := _prey(outcome.after, outcome.switches, outcome.seat, trip.end):
        prey &= ~_prey(outcome.before, outcome.switches, outcome.seat, trip.start)
    yield from (Reason("chases", {"color": color}) for seat, color in enumerate(COLORS) if prey >> seat & 1)


def _costs(outcome: Outcome, trip: Trip, later: list[Leg]) -> Iterator[Reason]:
    switches, seat = outcome.switches, outcome.seat
    twins = [end for start, end in zip(outcome.starts, outcome.steps, strict=True) if start == trip.start]
    is_told_later = any(each.slot is not None and outcome.starts[each.slot] == trip.start for each in later)
    # A pair that moves on together is not broken.
    if _pairs(outcome, trip.start) == (True, False) and len(set(twins)) > 1 and not is_told_later:
        yield Reason(
            "breaks_pair" if switches.board.globes else "breaks_blockade", _pair=_pair_under(switches)
        )
        if trip.start in twins and (exposed := outcome.risk(seat, trip.start)):
            yield Reason("exposes", {"risk": exposed})
    risk, left = _risks(outcome, trip)
    if left and (left >= risk or whole_percent(left) == whole_percent(risk)):
        yield Reason("risks", {"risk": left})


def _pair_under(switches: Switches) -> str:
    return "shield" if switches.blockades == SHIELD else "blockade"


def has_pair(state: State, switches: Switches, seat: int, step: int) -> bool:
    """Whether the pawns on a step are safe for being two."""
    if switches.board.globes:
        by_numbers = guarded_by(state, switches, seat) & ~shelter_of(switches, seat)
        return route_of(switches.board, seat)[step] & by_numbers != 0
    return (COLORS[seat], step) in blockades_of(state, switches)


def _prey(state: State, switches: Switches, seat: int, step: int) -> int:
    """A mask of the seats from which the pawn on `step` could capture with one hand."""
    if switches.hand and not _has_rival_ahead(state, switches, seat, step):
        return 0
    fresh = list(state)
    fresh[SIXES] = 0  # A threat outlasts this turn's run of sixes.
    return Prospects(fresh, switches, seat).prey_of(step)


def _has_rival_ahead(state: State, switches: Switches, seat: int, step: int) -> bool:
    """A quick test that spares most searches: whether any stands within a whole hand's reach."""
    board = switches.board
    met = lap_steps_of(board, seat, rival_squares(state, switches, seat, OCCUPIED))
    gaps = (steps_made(each) - steps_made(step) for each in range(met.bit_length()) if met >> each & 1)
    return any(gap % board.track_length <= _REACH[switches.hand] for gap in gaps)
