"""What one move does worse than another. Drawbacks come from the rules, so they are always true.

Each finder yields its drawbacks with a weight: roughly the steps that are at stake. Weights only choose
which drawbacks to tell, and in what order.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ludo.bots.search.lookahead import contest_of
from ludo.coach.outcomes import CHASE, Outcome
from ludo.coach.reasons import has_pair, in_english, ordinal
from ludo.core.boards.board import START, YARD, route_of
from ludo.core.color import COLORS
from ludo.core.engine.landings import shelter_of
from ludo.core.engine.state import DIE, FACES, SHIELD, SIX, TURN, WINNER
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
_WORDED_AS_REASONS = ("misses_win", "misses_place", "sent_back", "bounces")


@dataclass(frozen=True)
class Drawback:
    """One way in which a move is worse than another. `str()` puts it in English."""

    kind: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        places = {
            name: f"{value:.0%}" if isinstance(value, float) else value for name, value in self.values.items()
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
    if move.move == better.move or _decides(move):
        return []
    if _decides(better):
        place = contest_of(move.before) + 1
        return [(1, Drawback("misses_win") if place == 1 else Drawback("misses_place", {"place": place}))]
    if move.is_last or better.is_last:  # The partner races on, and the mover has no next roll to compare.
        return [] if move.move.end == move.board.finish else [(1, Drawback("misses_finish"))]
    found = [each for find in _FINDERS for each in find(move, better)]
    by_kind: dict[str, tuple[float, Drawback]] = {}
    for weighed in sorted(found, key=lambda each: -each[0]):
        by_kind.setdefault(weighed[1].kind, weighed)
    return list(by_kind.values())


def _decides(move: Outcome) -> bool:
    """Whether it wins the game or, under `play_on`, the next place."""
    return move.after[WINNER] != move.before[WINNER] or contest_of(move.after) != contest_of(move.before)


def _worth(step: int) -> int:
    return step + _ENTRY if step else 0


def _rival_share(move: Outcome) -> float:
    """What a rival's loss is worth to the mover: among many, the others gain from it too."""
    return min(1, (2 if move.switches.teams else 1) / len(move.rivals))


def _rank(move: Outcome, slot: int) -> str:
    """Which pawn it is as the board stands before the move, in the words that name moves."""
    start, in_play = move.starts[slot], {step for step in move.starts if YARD < step < move.board.goal}
    if start == YARD:
        return "new"
    if len(in_play) == 1:
        return "only"
    return "front" if start == max(in_play) else "rear" if start == min(in_play) else "middle"


def _captures(move: Outcome, better: Outcome) -> Found:
    if not better.captured:
        return
    taken, missed = (sum(pawn.step for pawn in each.captured) for each in (move, better))
    color, step = max(better.captured, key=lambda pawn: pawn.step)
    if not move.captured:
        yield _worth(missed) * _rival_share(move), Drawback("misses_capture", {"color": color, "step": step})
        return
    if taken < missed:
        values = {"steps": taken, "against": missed}
        yield (missed - taken) * _rival_share(move), Drawback("smaller_capture", values)
    progress = {COLORS[rival]: sum(move.steps_in(move.before, rival)) for rival in move.rivals}
    is_leader = all(steps < progress[color] for other, steps in progress.items() if other != color)
    if is_leader and color not in move.move.captures:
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
        if color not in better.yards_behind(other) and color not in move.move.captures:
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
        if color in move.move.captures:  # A shot that is taken is not given up.
            continue
        chance, against = move.shot_at(rival), better.shot_at(rival)
        chased, kept = ([pawn.step for pawn in each.prey if pawn.color == color] for each in (move, better))
        stake = _worth(max(kept, default=1)) * _rival_share(move)
        if chance < against:
            values = {"color": color, "chance": chance, "against": against}
            yield (against - chance) * stake, Drawback("gives_up_shot", values)
        elif chance == against and set(chased) < set(kept):
            step = max(set(kept) - set(chased))
            stake = _worth(step) * _rival_share(move)
            yield stake / CHASE, Drawback("gives_up_chase", {"color": color, "step": step})


def _running_past(move: Outcome, better: Outcome) -> Found:
    """A pawn is the hunter while it is behind a rival, and the prey once it is ahead."""
    start, end = move.move.start, move.move.end
    if not move.is_on_track(start) or end == YARD:
        return
    for rival in move.rivals:
        color, steps = COLORS[rival], move.steps_in(move.after, rival)
        if move.is_on_track(end):
            waits = YARD in move.steps_in(move.before, rival)
            if waits and move.passes(rival, [START]) and not better.passes(rival, [START]):
                yield _worth(end) / 20, Drawback("passes_start", {"color": color})
            if move.passes(rival, steps) and not better.passes(rival, steps):
                yield _worth(end) / 20, Drawback("overtakes", {"color": color})
        elif better.move.end <= move.board.lap_end and min(steps) < move.step_for(rival, move.seat, start):
            yield 1.5, Drawback("leaves_ambush", {"color": color})


def _next_roll(move: Outcome, better: Outcome) -> Found:
    if move.mobility < better.mobility:
        values = {"chance": move.mobility, "against": better.mobility}
        yield (better.mobility - move.mobility) * 2 * _ROLL, Drawback("fewer_moves", values)
    elif move.freedom < better.freedom:
        values = {"chance": move.freedom, "against": better.freedom}
        yield (better.freedom - move.freedom) * 2, Drawback("no_spare_move", values)
    if move.jumping_chance < better.jumping_chance:
        values = {"chance": move.jumping_chance, "against": better.jumping_chance}
        yield (better.jumping_chance - move.jumping_chance) * 6, Drawback("fewer_jumps", values)


def _spreading(move: Outcome, better: Outcome) -> Found:
    stacked = move.starts.count(better.move.start)
    if stacked > 1 and move.is_on_track(better.move.start) and move.starts.count(move.move.start) == 1:
        yield stacked / 2, Drawback("stays_bunched", {"step": better.move.start})


def _entering(move: Outcome, better: Outcome) -> Found:
    if not better.move.start == YARD < better.move.end:
        return
    start = move.move.start
    was_safe = start and not risk_to(move.before, move.switches, move.seat, start)
    if move.before[DIE] == SIX and was_safe and not move.captured:
        yield _ENTRY / 2, Drawback("wastes_six")
    else:
        yield _ENTRY / 2, Drawback("stays_in_yard")


def _progress(move: Outcome, better: Outcome) -> Found:
    gain, against = (each.move.end - each.move.start for each in (move, better))
    if guard := move.path.guard:
        if gain < against:
            yield _worth(move.move.start) or 1, Drawback("sent_back", {"color": guard.color})
    elif gain < against and better.move.end:
        values = {"steps": gain, "against": against}
        if gain <= 0 and not move.move.is_pass:
            yield against - gain, Drawback("bounces")
        elif better.path.jump and not move.path.jump:
            yield against - gain, Drawback("misses_jump", values)
        elif move.move.start == YARD < move.move.end:
            yield 1, Drawback("enters_early", values)
        else:
            yield against - gain, Drawback("fewer_steps", values)
    elif move.switches.pawns_to_win < move.switches.pawns and move.steps_to_win > better.steps_to_win:
        values = {"steps": move.steps_to_win, "against": better.steps_to_win}
        yield (move.steps_to_win - better.steps_to_win) * 0.7, Drawback("spare_pawn", values)
    if better.after[TURN] == move.seat != move.after[TURN]:
        yield _ROLL, Drawback("misses_extra_roll")


def _home_stretch(move: Outcome, better: Outcome) -> Found:
    board = move.board

    def crosses(each: Outcome, step: int) -> bool:
        return each.move.start < step <= each.move.end

    if crosses(better, board.goal) and not crosses(move, board.goal):
        weight = 2 * _ROLL if better.is_on_track(better.move.start) else _ROLL
        yield weight, Drawback("misses_finish" if board.goal == board.finish else "misses_goal")
    elif better.move.start <= board.lap_end < better.move.end < board.goal and not crosses(
        move, board.lap_end + 1
    ):
        yield _ROLL, Drawback("misses_ramp")
    elif move.move.start > board.lap_end and better.is_on_track(better.move.start):
        yield _ROLL, Drawback("moves_safe_pawn")
    if sum(step >= board.goal for step in move.steps) == sum(step >= board.goal for step in better.steps):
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
    for slot, (step, other) in enumerate(zip(move.steps, better.steps, strict=True)):
        if route[other] & shelter and route[step] & ~shelter and step not in pairs:
            if other == move.starts[slot]:
                yield _worth(other) / 15, Drawback("leaves_shelter", {"step": other})
            elif not route[move.move.end] & shelter:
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
    _progress,
    _home_stretch,
    _cover,
)
