"""Between a Position and the integer state, refusing positions that the rules make impossible."""

from dataclasses import replace

from ludo.core.boards.board import YARD, Board, is_on_track, square_at, squares_in
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.sides import rival_squares
from ludo.core.engine.state import (
    AGAIN,
    BANKED_SIXES,
    DIE,
    EXTRA,
    HELD,
    LOOSE,
    OCCUPIED,
    ON_CAPTURE,
    ON_FINISH,
    ON_SIX,
    PAIRED,
    RACING,
    SHIELD,
    SHUT,
    SIX,
    SIXES,
    STATE_SIZE,
    TRIES,
    TURN,
    TWO_DICE,
    WINNER,
    State,
    Switches,
    set_up,
)
from ludo.core.engine.turns import (
    FORFEIT_SIXES,
    apply_roll,
    give_turn,
    has_won,
    must_enter_to_move,
    rolling_seats,
    take_place,
)
from ludo.core.errors import PositionError, excerpt
from ludo.core.explain import causes_of, obstacles_in_hand, obstacles_to, reason_of
from ludo.core.hands import packed
from ludo.core.position import (
    Position,
    finishers,
    has_pawns_out,
    last_step,
    parse_position,
    pawns_placed,
    switches_at,
)
from ludo.core.rules import Rules, check_players, switches_of


def starting_state(players: tuple[Color, ...], rules: Rules, first: Color) -> list[int]:
    check_players(rules, players)
    state = [0] * STATE_SIZE
    set_up(state, switches_of(rules, players), sum(1 << SEAT[color] for color in players), SEAT[first])
    return state


def before_roll(position: Position) -> Position:
    """Where a hand is one die, the position from which the roll that awaits its move was made."""
    if position.die is None:
        return position
    return replace(position, die=None, sixes=max(position.sixes - 1, 0))


def recorded_start(position: Position, rules: Rules) -> tuple[Position, int | None]:
    """Where a record of play from a position begins, and the die that is then its first roll.

    A hand of several dice stays in the position, since what is left of one cannot be rolled again.
    """
    if switches_of(rules, position.pawns).hand:
        return position, None
    return before_roll(position), position.die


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
        if steps[-1] > last_step(switches):
            raise PositionError(
                f"{color} has a pawn on step {steps[-1]}, but steps run from 0 to {last_step(switches)}",
                reason="step_out_of_range",
                color=color,
                step=steps[-1],
                limit=last_step(switches),
            )
    if switches.board.one_to_a_square:
        _check_one_to_a_square(position, switches.board)
    state = pawns_placed(position, switches)
    _check_ramps(state, switches, position)
    _check_blockades(state, switches)
    _award_places(state, switches, position)
    _check_counters(state, switches, position)
    check_hand(switches, position)
    state[SIXES] = before_roll(position).sixes
    state[TRIES] = position.tries
    state[EXTRA] = int(position.extra)
    if switches.hand:
        state[DIE], state[HELD] = position.die or 0, packed(position.held or position.other_dice)
        state[AGAIN] = int(position.again or _is_double_six(switches, position))
    if position.die and not (
        legal_choices(state, switches) if switches.hand else apply_roll(state, switches, position.die)
    ):
        if switches.hand:
            obstacles = obstacles_in_hand(state, switches, position.hand)
        else:
            obstacles = obstacles_to(_checked_state(before_roll(position), switches), switches, position.die)
        raise PositionError(
            f"die:{_joined(position.hand)} cannot await a move, as {position.turn} has none: "
            f"{reason_of(obstacles)}",
            reason="die_has_no_move",
            die=_joined(position.hand) if position.other_dice else position.die,
            color=position.turn,
            causes=causes_of(obstacles),
        )
    return state


def _joined(dice: tuple[int, ...]) -> str:
    return ",".join(map(str, dice))


def _is_double_six(switches: Switches, position: Position) -> bool:
    """And so earns an extra roll, whether or not the position says so."""
    return switches.hand == TWO_DICE and position.hand == (SIX, SIX) and switches.extra_roll_on & ON_SIX != 0


def check_hand(switches: Switches, position: Position) -> None:
    hand, held = position.hand, position.held
    if switches.hand == TWO_DICE:
        rule = "a throw is two dice"
        is_possible = len(hand) <= 2 and len(held) <= 1
    elif switches.hand == BANKED_SIXES:
        rule = "a hand is at most two sixes and one other die"
        is_possible = all(set(sixes) <= {SIX} and len(sixes) <= 2 for sixes in (hand[:-1], held))
        is_possible = is_possible and hand.count(SIX) <= 2
    else:
        rule = "a hand is one die, unless dice=2 or bank_sixes=true"
        is_possible = len(hand) <= 1 and not held
    if hand and held:
        rule, is_possible = "dice are held only until the hand is complete", False
    if is_possible and position.again and not _may_be_due_again(switches, hand):
        rule, is_possible = "nothing can have earned that extra roll", False
    if not is_possible:
        fields = {"held": _joined(held), "die": _joined(hand), "again": "1" * position.again}
        text = excerpt(" ".join(f"{name}:{value}" for name, value in fields.items() if value))
        raise PositionError(f"these rules cannot give {text}: {rule}", reason="impossible_hand", text=text)


def _may_be_due_again(switches: Switches, hand: tuple[int, ...]) -> bool:
    """Either a double six earned it, or the move of a die that is spent."""
    if switches.hand == TWO_DICE and switches.extra_roll_on & ON_SIX and set(hand) == {SIX}:
        return True
    most_left = {TWO_DICE: 1, BANKED_SIXES: 2}.get(switches.hand, 0)
    return 0 < len(hand) <= most_left and switches.extra_roll_on & (ON_CAPTURE | ON_FINISH) != 0


def _check_ramps(state: State, switches: Switches, position: Position) -> None:
    if position.opened and not switches.shut_ramps:
        raise PositionError("open: needs ramp=after_capture", reason="open_needs_shut_ramps")
    for color, steps in position.pawns.items():
        for step in steps if state[SHUT] >> SEAT[color] & 1 else ():
            if step != YARD and not is_on_track(switches.board, step):
                raise PositionError(
                    f"{color} has a pawn on step {step}, but its ramp is shut: if it has captured, "
                    f"add open:{color}",
                    reason="pawn_on_shut_ramp",
                    color=color,
                    step=step,
                )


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
    if switches.blockades in (SHIELD, LOOSE) or (switches.captor_finishes and switches.hand):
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
        if state[RACING] and has_pawns_out(position, switches, SEAT[color]):
            raise PositionError(
                f"{color} has finished, so its other pawns belong in the yard",
                reason="finished_with_pawns_out",
                color=color,
            )
    if state[RACING] and not rolling_seats(state, switches) >> state[TURN] & 1:
        raise PositionError(
            f"{position.turn} has finished, so it cannot be {position.turn}'s turn",
            reason="turn_has_finished",
            color=position.turn,
        )
    if state[RACING]:
        give_turn(state, switches, state[TURN])
    elif switches.roll_for_partner and has_won(state, switches, state[TURN]):
        state[WINNER] = state[TURN]  # whose roll it was


def _check_counters(state: State, switches: Switches, position: Position) -> None:
    die, sixes, tries, extra = position.die, position.sixes, position.tries, position.extra
    if not state[RACING] and (die or position.held or sixes or tries or extra):
        raise PositionError("the game is over, so no roll can be due", reason="roll_due_after_end")
    if sixes and switches.hand == BANKED_SIXES:
        raise PositionError(
            f"these rules cannot give sixes:{sixes}: banked sixes are written as in held:6",
            reason="impossible_hand",
            text=f"sixes:{sixes}",
        )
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
