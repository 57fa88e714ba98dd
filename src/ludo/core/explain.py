"""What the integer rules decide, put in terms that people can be shown: moves, paths and reasons."""

from functools import cache
from typing import Literal, NamedTuple

from ludo.core.boards.cross import FINISH, LAP_END, SEATS, YARD, route_of, squares_of, steps_of
from ludo.core.color import COLORS, Color
from ludo.core.engine.moves import (
    BLOCKED,
    NEEDS_ENTRY_ROLL,
    OVERSHOOTS,
    PASS,
    WRONG_RUNG,
    are_rivals,
    destination,
    open_destinations,
    rival_squares,
    victims_at,
    walls_for,
)
from ludo.core.engine.state import (
    DIE,
    FACES,
    LADDER,
    NO_BLOCKADES,
    OCCUPIED,
    PAIRED,
    SLOTS,
    TURN,
    State,
    Switches,
)
from ludo.core.engine.turns import SIX, is_void
from ludo.core.errors import IllegalMoveError, nested
from ludo.core.move import PASS_MOVE, Move
from ludo.core.text import listed

Reason = Literal["needs_entry_roll", "blocked", "overshoots", "wrong_rung", "third_six"]

_REASONS: dict[int, Reason] = {
    NEEDS_ENTRY_ROLL: "needs_entry_roll",
    BLOCKED: "blocked",
    OVERSHOOTS: "overshoots",
    WRONG_RUNG: "wrong_rung",
}


class Pawn(NamedTuple):
    color: Color
    step: int


class Obstacle(NamedTuple):
    """Why the mover's pawn on `step` cannot move."""

    step: int
    reason: Reason
    color: Color | None = None  # whose blockade is in the way
    needs: tuple[int, ...] = ()  # the faces that bring it out, or the one exact roll that it waits for

    def as_error(self) -> IllegalMoveError:
        step, color, needs = self.step, self.color, list(self.needs)
        faces = listed("six" if face == SIX else face for face in needs)
        match self.reason:
            case "needs_entry_roll":
                sentence = f"only a {faces} brings a pawn out of the yard"
                return IllegalMoveError(sentence, reason="needs_entry_roll", needs=needs)
            case "blocked":
                return IllegalMoveError(f"{color}'s blockade is in the way", reason="blocked", color=color)
            case "overshoots":
                sentence = f"the pawn on {step} would overshoot: it needs exactly {listed(needs)}"
                return IllegalMoveError(sentence, reason="overshoots", step=step, needs=needs)
            case "wrong_rung":
                sentence = f"the pawn on {step} needs a {faces} to climb the ladder"
                return IllegalMoveError(sentence, reason="wrong_rung", step=step, needs=needs)
            case "third_six":
                return IllegalMoveError("a third six in a row is void", reason="third_six")


# Moves are immutable and few, so each is built once.
_shared_move = cache(Move)


def move_of(state: State, switches: Switches, choice: int) -> Move:
    """A legal choice for the roll that awaits its move, as a Move."""
    return moves_of(state, switches, [choice])[0]


def moves_of(state: State, switches: Switches, choices: list[int]) -> list[Move]:
    """The same for several choices at once, which is quicker."""
    seat = state[TURN]
    ends = open_destinations(switches, state[DIE])
    route, rivals = route_of(seat), rival_squares(state, switches, seat, OCCUPIED)
    moves = []
    for choice in choices:
        if choice == PASS:
            moves.append(PASS_MOVE)
            continue
        start = state[SLOTS * seat + choice]
        end = ends[start]
        if route[end] & rivals:
            captures = tuple(pawn.color for pawn in captured_pawns(state, switches, end))
            moves.append(_shared_move(start, end, captures))
        else:
            moves.append(_shared_move(start, end))
    return moves


def captured_pawns(state: State, switches: Switches, end: int) -> list[Pawn]:
    """The pawns that the mover takes by landing on its step `end`."""
    victims = victims_at(state, switches, state[TURN], end)
    square = squares_of(state[TURN], 1 << end)
    return [
        Pawn(COLORS[seat], step)
        for seat in range(SEATS)
        if victims >> seat & 1
        for step in _steps(state, seat)
        if squares_of(seat, 1 << step) == square
    ]


def path_of(switches: Switches, move: Move, die: int) -> list[int]:
    """Each step that a legal move hops on, ending with its last."""
    if move.is_pass:
        return []
    if move.start == YARD or (switches.finish == LADDER and move.start >= LAP_END):
        return [move.end]
    return [destination(switches, move.start, hops, 0) for hops in range(1, die + 1)]


def blockades_of(state: State, switches: Switches) -> list[Pawn]:
    """The colour and step of each wall or shield on the track."""
    if switches.blockades == NO_BLOCKADES:
        return []
    return [
        Pawn(COLORS[seat], step)
        for seat in range(SEATS)
        if state[PAIRED + seat]
        for step in sorted(set(_steps(state, seat)))
        if squares_of(seat, 1 << step) & state[PAIRED + seat]
    ]


def obstacles_to(state: State, switches: Switches, die: int) -> list[Obstacle]:
    """What stops each of the mover's unfinished pawns if `die` is rolled next, furthest pawn first."""
    if is_void(state, die):
        return [Obstacle(YARD, "third_six")]
    steps = sorted(set(_steps(state, state[TURN])), reverse=True)
    return [obstacle for step in steps if (obstacle := _obstacle(state, switches, step, die))]


def lost_move_reason(state: State, switches: Switches, die: int) -> str:
    """In words, why `die`, if it is rolled next, has no legal move."""
    return "; ".join(_distinct_obstacles(state, switches, die))


def lost_move_causes(state: State, switches: Switches, die: int) -> list[dict[str, object]]:
    """The same for an error's values."""
    return [nested(error) for error in _distinct_obstacles(state, switches, die).values()]


def illegal_move_cause(state: State, switches: Switches, move: Move) -> IllegalMoveError:
    """The rule that stops an illegal move in a game that is not over."""
    color, die, step = COLORS[state[TURN]], state[DIE], move.start
    if move.is_pass:
        return _illegal_pass_cause(state, switches)
    if not die:
        return IllegalMoveError("the die must be rolled first", reason="must_roll_first")
    if step not in _steps(state, state[TURN])[: switches.pawns]:
        sentence = f"{color} has no pawn on step {step}"
        return IllegalMoveError(sentence, reason="no_pawn_on_step", color=color, step=step)
    if step == FINISH:
        return IllegalMoveError("a pawn in the finish stays there", reason="pawn_has_finished")
    if obstacle := _obstacle(state, switches, step, die):
        return obstacle.as_error()
    end = destination(switches, step, die, 0)
    sentence = f"a {die} takes the pawn on step {step} to step {end}"
    return IllegalMoveError(sentence, reason="wrong_destination", die=die, step=step, end=end)


def _illegal_pass_cause(state: State, switches: Switches) -> IllegalMoveError:
    if not state[DIE]:
        sentence = "only an extra roll can be declined, and only under may_pass=true"
        return IllegalMoveError(sentence, reason="nothing_to_decline")
    if switches.may_pass:
        sentence = "a pass needs a pawn that a blockade or an overshoot stops"
        return IllegalMoveError(sentence, reason="pass_needs_stopped_pawn")
    return IllegalMoveError("a player who can move must", reason="pass_not_allowed")


def _distinct_obstacles(state: State, switches: Switches, die: int) -> dict[str, IllegalMoveError]:
    """By sentence, so that a blockade which stops several pawns is told once."""
    errors = (obstacle.as_error() for obstacle in obstacles_to(state, switches, die))
    return {str(error): error for error in errors}


def _steps(state: State, seat: int) -> list[int]:
    return list(state[SLOTS * seat : SLOTS * seat + SLOTS])


def _obstacle(state: State, switches: Switches, step: int, die: int) -> Obstacle | None:
    seat = state[TURN]
    reason = _REASONS.get(destination(switches, step, die, walls_for(state, switches, seat)))
    if reason is None:
        return None
    if reason == "blocked":
        return Obstacle(step, reason, _nearest_blocker(state, switches, step))
    faces = tuple(face for face in range(1, FACES + 1) if destination(switches, step, face, 0) > 0)
    return Obstacle(step, reason, needs=faces[-1:] if reason == "overshoots" else faces)


def _nearest_blocker(state: State, switches: Switches, step: int) -> Color:
    seat = state[TURN]
    return next(
        COLORS[other]
        for ahead in range(step + 1, FINISH)
        for other in range(SEATS)
        if are_rivals(switches, seat, other) and steps_of(seat, state[PAIRED + other]) >> ahead & 1
    )
