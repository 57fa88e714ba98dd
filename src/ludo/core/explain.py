"""What the integer rules decide, put in terms that people can be shown: moves, paths and reasons."""

from functools import cache
from itertools import groupby
from typing import Literal, NamedTuple

from ludo.core.boards.board import LAST_STEP, START, YARD, route_of, steps_of
from ludo.core.color import COLORS, Color
from ludo.core.engine.landings import guarded_against, lost_squares, resting_step, struck_squares
from ludo.core.engine.moves import (
    BLOCKED,
    NEEDS_ENTRY_ROLL,
    OVERSHOOTS,
    PASS,
    WRONG_RUNG,
    destination,
    legal_choices,
    open_destinations,
    possible_choices,
    walls_for,
)
from ludo.core.engine.sides import are_rivals, rival_squares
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

Reason = Literal[
    "needs_entry_roll", "blocked", "overshoots", "wrong_rung", "third_six", "own_pawn", "past_goal"
]
Duty = Literal["clear_start", "enter"]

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
            case "past_goal":
                sentence = f"the pawn on {step} would run past the end of the goal row"
                return IllegalMoveError(sentence, reason="past_goal", step=step)
            case "own_pawn":
                sentence = f"the pawn on {step} would land on its own colour"
                if step == YARD:
                    sentence = "a pawn of its own colour is on the start"
                return IllegalMoveError(sentence, reason="own_pawn", step=step)


class Path(NamedTuple):
    """How a pawn gets to where it rests."""

    hops: list[int]  # each step that the die takes it to
    jump: int | None = None  # where it jumps from the star that it landed on
    guard: Pawn | None = None  # the rival that then sends it back


# Moves are immutable and few, so each is built once.
_shared_move = cache(Move)


def move_of(state: State, switches: Switches, choice: int) -> Move:
    """A legal choice for the roll that awaits its move, as a Move."""
    return moves_of(state, switches, [choice])[0]


def moves_of(state: State, switches: Switches, choices: list[int]) -> list[Move]:
    """The same for several choices at once, which is quicker."""
    seat = state[TURN]
    landings = open_destinations(switches, state[DIE])
    route, rivals = route_of(switches.board, seat), rival_squares(state, switches, seat, OCCUPIED)
    moves = []
    for choice in choices:
        if choice == PASS:
            moves.append(PASS_MOVE)
            continue
        start = state[SLOTS * seat + choice]
        landing = landings[start]
        if switches.board.stars or route[landing] & rivals:
            captures = tuple(pawn.color for pawn in captured_pawns(state, switches, start))
            moves.append(_shared_move(start, resting_step(state, switches, seat, landing), captures))
        else:
            moves.append(_shared_move(start, landing))
    return moves


def captured_pawns(state: State, switches: Switches, start: int) -> list[Pawn]:
    """The pawns that the mover's pawn on `start` takes with the roll that awaits its move."""
    seat = state[TURN]
    struck = struck_squares(state, switches, seat, open_destinations(switches, state[DIE])[start])
    if not struck & rival_squares(state, switches, seat, OCCUPIED):
        return []
    return [
        pawn
        for other in range(switches.board.seats)
        for pawn in _pawns_on(state, switches, other, lost_squares(state, switches, seat, other, struck))
    ]


def path_of(state: State, switches: Switches, move: Move) -> Path:
    """Of a move that is legal in `state`."""
    board, seat, die = switches.board, state[TURN], state[DIE]
    if move.is_pass:
        return Path([])
    landing = open_destinations(switches, die)[move.start]
    if move.start == YARD or (switches.finish == LADDER and move.start >= board.lap_end):
        return Path([landing])
    # A bounce that has reached the foot of the ramp goes no further.
    hops = [step for step, _ in groupby(destination(switches, move.start, n, 0) for n in range(1, die + 1))]
    jump = board.jumps[landing] if board.stars >> landing & 1 else None
    if move.end != YARD:
        return Path(hops, jump)
    route = route_of(board, seat)
    if route[landing] & guarded_against(state, switches, seat):
        jump = None
    rivals = (other for other in range(board.seats) if other != seat)
    guard = next(
        pawn for rival in rivals for pawn in _pawns_on(state, switches, rival, route[jump or landing])
    )
    return Path(hops, jump, guard)


def duty_of(state: State, switches: Switches) -> Duty | None:
    """The duty that leaves the mover one move, where the roll that awaits it would allow others."""
    if not (state[DIE] and switches.board.has_duties):
        return None
    bound = legal_choices(state, switches, state[DIE])
    if bound == possible_choices(state, switches, state[DIE]):
        return None
    return "clear_start" if _steps(state, state[TURN])[bound.bit_length() - 1] == START else "enter"


def blockades_of(state: State, switches: Switches) -> list[Pawn]:
    """The colour and step of each wall or shield on the track."""
    if switches.blockades == NO_BLOCKADES:
        return []
    return [
        pawn
        for seat in range(switches.board.seats)
        if state[PAIRED + seat]
        for pawn in dict.fromkeys(_pawns_on(state, switches, seat, state[PAIRED + seat]))
    ]


def obstacles_to(state: State, switches: Switches, die: int) -> list[Obstacle]:
    """What stops each of the mover's pawns that has further to go if `die` is rolled next, furthest first."""
    if is_void(state, die):
        return [Obstacle(YARD, "third_six")]
    steps = sorted(set(_steps(state, state[TURN])) - {LAST_STEP}, reverse=True)
    # Those packed at the far end of a goal row are as far on as they can be.
    packed = sum(
        step == switches.board.finish - ahead
        for ahead, step in enumerate(steps)
        if step >= switches.board.goal
    )
    return [obstacle for step in steps[packed:] if (obstacle := _obstacle(state, switches, step, die))]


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
    if step == switches.board.finish:
        return IllegalMoveError("a pawn in the finish stays there", reason="pawn_has_finished")
    if obstacle := _obstacle(state, switches, step, die):
        return obstacle.as_error()
    duty = duty_of(state, switches)
    if duty == "clear_start" and step != START:
        sentence = "while a pawn waits in the yard, the one on the start must move"
        return IllegalMoveError(sentence, reason="must_clear_start")
    if duty == "enter" and step != YARD:
        return IllegalMoveError("a roll that can bring a pawn out must do so", reason="must_enter")
    end = resting_step(state, switches, state[TURN], destination(switches, step, die, 0))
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


def _pawns_on(state: State, switches: Switches, seat: int, squares: int) -> list[Pawn]:
    route = route_of(switches.board, seat)
    return [Pawn(COLORS[seat], step) for step in _steps(state, seat) if route[step] & squares]


def _obstacle(state: State, switches: Switches, step: int, die: int) -> Obstacle | None:
    seat = state[TURN]
    landing = destination(switches, step, die, walls_for(state, switches, seat))
    if switches.board.one_to_a_square and landing in _steps(state, seat):
        return Obstacle(step, "own_pawn")
    reason = _REASONS.get(landing)
    if reason is None:
        return None
    if reason == "overshoots" and switches.board.goal < switches.board.finish:
        return Obstacle(step, "past_goal")  # for which no one roll is needed
    if reason == "blocked":
        return Obstacle(step, reason, _nearest_blocker(state, switches, step))
    faces = tuple(face for face in range(1, FACES + 1) if destination(switches, step, face, 0) > 0)
    return Obstacle(step, reason, needs=faces[-1:] if reason == "overshoots" else faces)


def _nearest_blocker(state: State, switches: Switches, step: int) -> Color:
    board, seat = switches.board, state[TURN]
    return next(
        COLORS[other]
        for ahead in range(step + 1, board.finish)
        for other in range(board.seats)
        if are_rivals(switches, seat, other) and steps_of(board, seat, state[PAIRED + other]) >> ahead & 1
    )
