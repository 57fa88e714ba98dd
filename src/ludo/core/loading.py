"""Between a Position and the integer state, refusing positions that the rules make impossible."""

from dataclasses import replace

from ludo.core.boards.board import YARD, Board, square_at, squares_in
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.sides import rival_squares
from ludo.core.engine.state import (
    EXTRA,
    OCCUPIED,
    PAIRED,
    RACING,
    SHIELD,
    SIXES,
    STATE_SIZE,
    TRIES,
    TURN,
    State,
    Switches,
    set_up,
)
from ludo.core.engine.turns import FORFEIT_SIXES, SIX, apply_roll, must_enter_to_move, take_place
from ludo.core.errors import PositionError
from ludo.core.explain import lost_move_causes, lost_move_reason
from ludo.core.position import Position, finishers, parse_position, pawns_placed, switches_at
from ludo.core.rules import Rules, check_players, switches_of


def starting_state(players: tuple[Color, ...], rules: Rules, first: Color) -> list[int]:
    check_players(rules, players)
    state = [0] * STATE_SIZE
    set_up(state, switches_of(rules, players), sum(1 << SEAT[color] for color in players), SEAT[first])
    return state


def before_roll(position: Position) -> Position:
    """The position from which the roll that awaits its move was made."""
    if position.die is None:
        return position
    return replace(position, die=None, sixes=max(position.sixes - 1, 0))


def load_position(position: Position, rules: Rules) -> list[int]:
    """The state of a position, once the rules are seen to allow it."""
    check_players(rules, position.pawns)
    return _checked_state(position, switches_of(rules, position.pawns))


def state_at(position: Position) -> list[int]:
    """Under its own game's rules. It is read again, as `dataclasses.replace` can put anything in one."""
    parse_position(str(position))
    return _checked_state(position, switches_at(position))


def _checked_state(position: Position, switches: Switches) -> list[int]:
    for color, steps in position.pawns.items():
        if len(steps) != switches.pawns:
            raise PositionError(
                f"{color} has {len(steps)} pawns, but these rules give each {switches.pawns}",
                reason="pawn_count",
                color=color,
                count=len(steps),
                pawns=switches.pawns,
            )
        if steps[-1] > switches.board.finish:
            raise PositionError(
                f"{color} has a pawn on step {steps[-1]}, but steps run from 0 to {switches.board.finish}",
                reason="step_out_of_range",
                color=color,
                step=steps[-1],
                limit=switches.board.finish,
            )
    if switches.board.one_to_a_square:
        _check_one_to_a_square(position, switches.board)
    state = pawns_placed(position, switches)
    _check_blockades(state, switches)
    _award_places(state, switches, position)
    _check_counters(state, switches, position)
    state[SIXES] = before_roll(position).sixes
    state[TRIES] = position.tries
    state[EXTRA] = int(position.extra)
    if position.die and not apply_roll(state, switches, position.die):
        before = _checked_state(before_roll(position), switches)
        why = lost_move_reason(before, switches, position.die)
        raise PositionError(
            f"die:{position.die} cannot await a move, as {position.turn} has none: {why}",
            reason="die_has_no_move",
            die=position.die,
            color=position.turn,
            causes=lost_move_causes(before, switches, position.die),
        )
    return state


def _check_one_to_a_square(position: Position, board: Board) -> None:
    holders: dict[object, tuple[Color, int]] = {}
    for color, steps in position.pawns.items():
        for step in (step for step in steps if step != YARD):
            place = square_at(board, SEAT[color], step) if step <= board.lap_end else (color, step)
            if place in holders:
                other_color, other_step = holders[place]
                raise PositionError(
                    f"a square of {board.title} holds one pawn, but {color}'s on step {step} shares one with "
                    f"{other_color}'s on step {other_step}",
                    reason="square_shared",
                    color=color,
                    step=step,
                    other_color=other_color,
                    other_step=other_step,
                )
            holders[place] = color, step


def _check_blockades(state: State, switches: Switches) -> None:
    # Lone rivals on one square are let through: the rules play on from there without doubt.
    if switches.blockades == SHIELD:
        return
    for seat, color in enumerate(COLORS[: switches.board.seats]):
        shared = state[PAIRED + seat] & rival_squares(state, switches, seat, OCCUPIED)
        if squares := squares_in(shared & ~switches.safe_squares):
            raise PositionError(
                f"a rival cannot share track square {squares[0]} with two {color} pawns",
                reason="rival_on_blockade",
                square=squares[0],
                color=color,
            )


def _award_places(state: State, switches: Switches, position: Position) -> None:
    for color in finishers(position, state, switches):
        if not state[RACING]:
            raise PositionError(
                f"too many have finished: the game would have ended before {color} did",
                reason="too_many_finished",
                color=color,
            )
        take_place(state, switches, SEAT[color])
        if state[RACING] and any(YARD < step < switches.board.goal for step in position.pawns[color]):
            raise PositionError(
                f"{color} has finished, so its other pawns belong in the yard",
                reason="finished_with_pawns_out",
                color=color,
            )
    if state[RACING] and not state[RACING] >> state[TURN] & 1:
        raise PositionError(
            f"{position.turn} has finished, so it cannot be {position.turn}'s turn",
            reason="turn_has_finished",
            color=position.turn,
        )


def _check_counters(state: State, switches: Switches, position: Position) -> None:
    die, sixes, tries, extra = position.die, position.sixes, position.tries, position.extra
    if not state[RACING] and (die or sixes or tries or extra):
        raise PositionError("the game is over, so no roll can be due", reason="roll_due_after_end")
    if sixes and not switches.third_six:
        raise PositionError("sixes are counted only under third_six=forfeit", reason="sixes_not_counted")
    if sixes >= FORFEIT_SIXES:
        raise PositionError(
            f"sixes:{sixes} is impossible: a third six ends the turn", reason="too_many_sixes", sixes=sixes
        )
    if sixes and die not in (None, SIX):
        raise PositionError(f"die:{die} ends a run of sixes", reason="die_ends_sixes", die=die)
    if tries >= switches.entry_tries:
        raise PositionError(
            f"tries:{tries} leaves none under entry_tries={switches.entry_tries}",
            reason="too_many_tries",
            tries=tries,
            limit=switches.entry_tries,
        )
    if tries and not must_enter_to_move(state, switches.board, state[TURN]):
        raise PositionError("tries are counted only with no pawn out", reason="tries_with_pawn_out")
    if extra and not switches.may_pass:
        raise PositionError("extra:1 needs may_pass=true", reason="extra_needs_may_pass")
    if extra and (die or tries):
        raise PositionError("extra:1 stands only before the extra roll is taken", reason="extra_after_roll")
