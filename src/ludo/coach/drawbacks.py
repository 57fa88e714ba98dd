"""What one move, or one whole hand, does worse than another. Drawbacks come from the rules, so they are true.

Each finder yields its drawbacks with a weight: roughly the steps that are at stake. Weights only choose
which drawbacks to tell, and in what order.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludo.bots.search.lookahead import contest_of
from ludo.coach.outcomes import CHASE, Outcome, Trip, steps_made
from ludo.coach.reasons import has_pair, in_english, ordinal, whole_percent
from ludo.core.boards.board import START, YARD, is_home, progress_of, route_of
from ludo.core.color import COLORS
from ludo.core.engine.landings import shelter_of
from ludo.core.engine.state import FACES, SHIELD, SIX, TURN
from ludo.core.questions import risk_to
from ludo.core.text import listed

_MOST = 3
# A drawback that weighs less than this share of the first would only distract from it.
_LEAST_SHARE = 0.3
# A smaller difference between two risks is not worth a sentence.
_LEAST_RISK = 0.05
# What a pawn is worth beyond its steps, for being out of the yard.
_ENTRY = 15
_ROLL = 4
# The values that `against` can be set against.
_FIGURES = ("risk", "chance", "steps", "pursuers", "lead")
_WORDED_AS_REASONS = ("misses_win", "misses_place", "sent_back", "bounces", "goes_round", "wastes_die")


@dataclass(frozen=True)
class Drawback:
    """One way in which a move is worse than another. `str()` puts it in English."""

    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        places = {
            name: whole_percent(value) if isinstance(value, float) else value
            for name, value in self.values.items()
        }
        places["colors"] = listed(self.values.get("colors", [self.values.get("color")]), "and")
        places["figure"] = next((places[name] for name in _FIGURES if name in places), None)
        places["place"] = ordinal(self.values.get("place", 1))
        if self.kind in _WORDED_AS_REASONS:
            return in_english(f"coach.reason.{self.kind}", **places)
        variant = self.values.get("pawn") or self.values.get("pair")
        return in_english(".".join(filter(None, ["coach.drawback", self.kind, variant])), **places)

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.values}


Found = Iterator[tuple[float, Drawback]]


def drawbacks_of(move: Outcome, better: Outcome) -> list[Drawback]:
    """The few most telling, the first of them first."""
    found = all_drawbacks(move, better)
    return [drawback for weight, drawback in found[:_MOST] if weight >= _LEAST_SHARE * found[0][0]]


def all_drawbacks(move: Outcome, better: Outcome) -> list[tuple[float, Drawback]]:
    """The heaviest of each kind, heaviest first."""
    if move.moves == better.moves or move.decides or (move.switches.hand and move.after == better.after):
        return []
    if better.decides:
        place = contest_of(move.before) + 1
        return [(1, Drawback("misses_win") if place == 1 else Drawback("misses_place", {"place": place}))]
    if move.is_last or better.is_last:  # The partner races on, and the mover has no next roll to compare.
        finishes_fewer = len(move.crossing(move.board.goal)) < len(better.crossing(move.board.goal))
        return [(1, Drawback("misses_finish"))] if finishes_fewer else []
    found = [each for find in _FINDERS for each in find(move, better) if _shows(each[1])]
    by_kind: dict[str, tuple[float, Drawback]] = {}
    for weighed in sorted(found, key=lambda each: -each[0]):
        by_kind.setdefault(weighed[1].kind, weighed)
    return list(by_kind.values())


def _shows(drawback: Drawback) -> bool:
    """The chances of two hands can differ by less than their sentence would show."""
    values = drawback.values
    return "chance" not in values or whole_percent(values["chance"]) != whole_percent(values["against"])


def _worth(step: int) -> int:
    return steps_made(step) + _ENTRY if step else 0


def _rival_share(move: Outcome) -> float:
    """What a rival's loss is worth to the mover: among many, the others gain from it too."""
    return min(1, (2 if move.switches.teams else 1) / len(move.rivals))


def _rank(move: Outcome, slot: int) -> str:
    """Which pawn it is as the board stands before the move, in the words that name moves."""
    start = progress_of(move.starts[slot])
    in_play = {step for step in map(progress_of, move.starts) if YARD < step < move.board.goal}
    if start == YARD:
        return "new"
    if len(in_play) == 1:
        return "only"
    return "front" if start == max(in_play) else "rear" if start == min(in_play) else "middle"


def _captures(move: Outcome, better: Outcome) -> Found:
    if not better.captured:
        return
    taken, missed = (sum(steps_made(pawn.step) for pawn in each.captured) for each in (move, better))
    color, step = max(better.captured, key=lambda pawn: progress_of(pawn.step))
    if not move.captured:
        stake = (missed + _ENTRY) * _rival_share(move) + sum(better.carried)
        yield stake, Drawback("misses_capture", {"color": color, "step": step})
        return
    if taken < missed:
        values = {"steps": taken, "against": missed}
        yield (missed - taken) * _rival_share(move), Drawback("smaller_capture", values)
    progress = {
        COLORS[rival]: sum(map(steps_made, move.steps_in(move.before, rival))) for rival in move.rivals
    }
    is_leader = all(steps < progress[color] for other, steps in progress.items() if other != color)
    if is_leader and color not in move.victims:
        yield _worth(step) / 4, Drawback("spares_leader", {"color": color})


def _dangers(move: Outcome, better: Outcome) -> Found:
    for slot, (step, risk, against) in enumerate(zip(move.steps, move.risks, better.risks, strict=True)):
        if better.steps[slot] == YARD != move.starts[slot]:  # It is no safer for being sent back.
            continue
        if risk - against >= _LEAST_RISK:
            values = {"pawn": _rank(move, slot), "step": step, "colors": move.attackers(step)}
            values |= {"risk": risk, "against": against}
            yield (risk - against) * _worth(step), Drawback("in_reach", values)
        elif risk >= against and move.starts[slot] != YARD:
            yield from _later_dangers(move, better, slot)


def _later_dangers(move: Outcome, better: Outcome, slot: int) -> Found:
    """Those that are two rolls away."""
    step, other = move.steps[slot], better.steps[slot]
    pursuers, fewer = move.pursuers(step), better.pursuers(other)
    if len(pursuers) > len(fewer):
        values = {"pawn": _rank(move, slot), "step": step, "pursuers": len(pursuers), "against": len(fewer)}
        yield (len(pursuers) - len(fewer)) * _worth(step) / CHASE, Drawback("pursued", values)
    elif pursuers and len(pursuers) == len(fewer):
        (lead, color), (against, same) = min(pursuers), min(fewer)
        if color == same and against > max(lead, FACES):
            values = {"step": step, "color": color, "lead": lead, "against": against}
            yield (against - lead) * _worth(step) / CHASE**2, Drawback("shorter_lead", values)
    for color in move.yards_behind(step):
        if color not in better.yards_behind(other) and color not in move.victims:
            yield _worth(step) / 20, Drawback("near_start", {"step": step, "color": color})


def _partner(move: Outcome, better: Outcome) -> Found:
    for seat in move.partners:
        for step in move.steps_in(move.before, seat):
            risk, against = move.risk(seat, step), better.risk(seat, step)
            if risk - against >= _LEAST_RISK:
                values = {"step": step, "risk": risk, "against": against}
                yield (risk - against) * _worth(step), Drawback("exposes_partner", values)


def _threats(move: Outcome, better: Outcome) -> Found:
    for rival in move.rivals:
        color = COLORS[rival]
        if color in move.victims:  # A shot that is taken is not given up.
            continue
        chance, against = move.shot_at(rival), better.shot_at(rival)
        chased, kept = ([pawn.step for pawn in each.prey if pawn.color == color] for each in (move, better))
        stake = _worth(max(kept, default=1, key=progress_of)) * _rival_share(move)
        if chance < against:
            values = {"color": color, "chance": chance, "against": against}
            yield (against - chance) * stake, Drawback("gives_up_shot", values)
        elif chance == against and set(chased) < set(kept):
            step = max(set(kept) - set(chased), key=progress_of)
            stake = _worth(step) * _rival_share(move)
            yield stake / CHASE, Drawback("gives_up_chase", {"color": color, "step": step})


def _running_past(move: Outcome, better: Outcome) -> Found:
    """A pawn is the hunter while it is behind a rival, and the prey once it is ahead."""
    for trip in move.trips:
        if move.is_on_track(trip.start) and trip.end != YARD:
            for rival in move.rivals:
                yield from _past_rival(move, better, trip, rival)


def _past_rival(move: Outcome, better: Outcome, trip: Trip, rival: int) -> Found:
    color, steps = COLORS[rival], move.steps_in(move.after, rival)
    stays_on = all(progress_of(each.end) <= move.board.lap_end for each in better.trips)

    def alone_passes(steps: list[int]) -> bool:
        return move.passes(rival, steps, [trip]) and not better.passes(rival, steps, better.trips)

    if move.is_on_track(trip.end):
        if YARD in move.steps_in(move.before, rival) and alone_passes([START]):
            yield _worth(trip.end) / 20, Drawback("passes_start", {"color": color})
        if alone_passes(steps):
            yield _worth(trip.end) / 20, Drawback("overtakes", {"color": color})
    elif stays_on and min(map(progress_of, steps)) < progress_of(move.step_for(rival, move.seat, trip.start)):
        yield 1.5, Drawback("leaves_ambush", {"color": color})


def _next_roll(move: Outcome, better: Outcome) -> Found:
    if move.mobility < better.mobility:
        values = {"chance": move.mobility, "against": better.mobility}
        yield (better.mobility - move.mobility) * 2 * _ROLL, Drawback("fewer_moves", values)
    elif move.prospects.freedom < better.prospects.freedom:
        values = {"chance": move.prospects.freedom, "against": better.prospects.freedom}
        yield (better.prospects.freedom - move.prospects.freedom) * 2, Drawback("no_spare_move", values)
    if move.jumping_chance < better.jumping_chance:
        values = {"chance": move.jumping_chance, "against": better.jumping_chance}
        yield (better.jumping_chance - move.jumping_chance) * 6, Drawback("fewer_jumps", values)


def _spreading(move: Outcome, better: Outcome) -> Found:
    if all(move.starts.count(trip.start) == 1 for trip in move.trips):
        for step in (trip.start for trip in better.trips):
            if (stacked := move.starts.count(step)) > max(better.steps.count(step), 1) and move.is_on_track(
                step
            ):
                yield stacked / 2, Drawback("stays_bunched", {"step": step})


def _entering(move: Outcome, better: Outcome) -> Found:
    if move.entered >= better.entered:
        return
    on_six = (move.starts[leg.slot] for leg in move.legs if leg.slot is not None and leg.move.die == SIX)
    was_safe = any(not risk_to(move.before, move.switches, move.seat, start) for start in on_six)
    if was_safe and not move.captured and not move.entered:
        yield _ENTRY / 2, Drawback("wastes_six")
    else:
        yield _ENTRY / 2, Drawback("stays_in_yard")


def _shut_ramp(move: Outcome, better: Outcome) -> Found:
    if move.is_shut(move.seat) and not better.is_shut(move.seat):
        yield 2 * _ENTRY, Drawback("leaves_ramp_shut")
    if sum(trip.goes_round for trip in move.trips) > sum(trip.goes_round for trip in better.trips):
        yield _ENTRY, Drawback("goes_round")


def _progress(move: Outcome, better: Outcome) -> Found:
    gain, against = move.gain, better.gain
    first, best = move.legs[0], better.legs[0]
    if guard := first.path.guard:
        if gain < against:
            yield _worth(first.move.start) or 1, Drawback("sent_back", {"color": guard.color})
    elif len(move.lost_dice) > len(better.lost_dice):
        yield _ROLL + sum(move.lost_dice), Drawback("wastes_die", {"dice": move.lost_dice})
    elif gain < against and best.move.end:
        values = {"steps": gain, "against": against}
        if gain <= 0 and not first.move.is_pass:
            yield against - gain, Drawback("bounces")
        elif best.path.jump and not first.path.jump:
            yield against - gain, Drawback("misses_jump", values)
        elif move.entered and len(move.legs) == 1 and not move.carried:
            yield 1, Drawback("enters_early", values)
        elif len(move.carried) >= len(better.carried):  # or else the missed finish says it
            yield 1 if move.entered > better.entered else against - gain, Drawback("fewer_steps", values)
    elif move.switches.pawns_to_win < move.switches.pawns and move.steps_to_win > better.steps_to_win:
        values = {"steps": move.steps_to_win, "against": better.steps_to_win}
        if not (move.is_shut(move.seat) or better.is_shut(move.seat)):
            yield (move.steps_to_win - better.steps_to_win) * 0.7, Drawback("spare_pawn", values)
    if better.after[TURN] == move.seat != move.after[TURN]:
        yield _ROLL, Drawback("misses_extra_roll")


def _home_stretch(move: Outcome, better: Outcome) -> Found:
    board = move.board
    finished, off_track = better.crossing(board.goal), better.crossing(board.lap_end + 1)
    moves_on_track = any(better.is_on_track(trip.start) for trip in better.trips)

    def moves_safe_pawn(each: Outcome) -> bool:
        return any(progress_of(trip.start) > board.lap_end for trip in each.trips)

    if len(finished) > len(move.crossing(board.goal)):
        weight = 2 * _ROLL if any(better.is_on_track(trip.start) for trip in finished) else _ROLL
        missed = Drawback("misses_finish" if board.goal == board.finish else "misses_goal")
        yield max(weight, sum(better.carried) - sum(move.carried)), missed
    elif len(off_track) > len(move.crossing(board.lap_end + 1)) and set(off_track) - set(finished):
        yield _ROLL, Drawback("misses_ramp")
    elif moves_safe_pawn(move) and not moves_safe_pawn(better) and moves_on_track:
        yield _ROLL, Drawback("moves_safe_pawn")
    if sum(is_home(board, step) for step in move.steps) == sum(is_home(board, step) for step in better.steps):
        chance, against = move.finishing_chance, better.finishing_chance
        if chance < against:
            values = {"chance": chance, "against": against}
            yield (against - chance) * 2 * _ROLL, Drawback("harder_finish", values)


def _cover(move: Outcome, better: Outcome) -> Found:
    switches, seat = move.switches, move.seat
    route, shelter = route_of(move.board, seat), shelter_of(switches, seat)
    pair = {"pair": "pair" if move.board.globes else "shield" if switches.blockades == SHIELD else "blockade"}
    pairs, kept = (
        {
            step
            for step in each.steps
            if each.steps.count(step) > 1 and has_pair(each.after, switches, seat, step)
        }
        for each in (move, better)
    )
    if pairs < kept:
        for step in kept - pairs:
            if move.starts.count(step) > 1:
                yield _worth(step) / 10, Drawback("breaks_pair", pair | {"step": step})
            else:
                yield _worth(step) / 10, Drawback("misses_pair", pair | {"step": step})
    sheltered, against = (
        sum(route[trip.end] & shelter != 0 for trip in each.trips) for each in (move, better)
    )
    for slot, (step, other) in enumerate(zip(move.steps, better.steps, strict=True)):
        is_taken_over = move.steps.count(other) >= better.steps.count(other)  # by another of the hand's pawns
        if route[other] & shelter and route[step] & ~shelter and step not in pairs and not is_taken_over:
            if other == move.starts[slot]:
                yield _worth(other) / 15, Drawback("leaves_shelter", {"step": other})
            elif sheltered < against:
                yield _worth(other) / 15, Drawback("misses_shelter", {"step": other})


_FINDERS: tuple[Callable[[Outcome, Outcome], Found], ...] = (
    _captures,
    _dangers,
    _partner,
    _threats,
    _running_past,
    _next_roll,
    _spreading,
    _entering,
    _shut_ramp,
    _progress,
    _home_stretch,
    _cover,
)
