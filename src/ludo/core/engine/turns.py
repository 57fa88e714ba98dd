"""Whose turn it is: extra rolls, tries, passing, places and the end of the game.

Like `moves`, this is compiled as it stands. The die is always passed in.

Choices made where the rulebook is silent:
- A six with no legal move still earns its extra roll.
- A player who finishes takes no extra roll.
- With `play_on` the game ends when one player is left, who takes the last place.
"""

from ludo.core.boards.board import YARD, Board, route_of
from ludo.core.engine.landings import capture, resting_step
from ludo.core.engine.moves import PASS, legal_choices, open_destinations
from ludo.core.engine.sides import partner_of, rival_squares
from ludo.core.engine.state import (
    DIE,
    EXTRA,
    NOBODY,
    OCCUPIED,
    ON_CAPTURE,
    ON_FINISH,
    ON_SIX,
    PLACED,
    PLACES,
    RACING,
    SIXES,
    SLOTS,
    TRIES,
    TURN,
    WINNER,
    State,
    Switches,
    sort_pawns,
)

SIX = 6
FORFEIT_SIXES = 3


def apply_roll(state: State, switches: Switches, die: int) -> int:
    """Take a roll. Returns the mask of choices; with none, the roll is already settled."""
    state[EXTRA] = 0
    if switches.third_six:
        if is_void(state, die):
            end_turn(state, switches.board)
            return 0
        state[SIXES] = state[SIXES] + 1 if die == SIX else 0
    choices = legal_choices(state, switches, die)
    if choices:
        state[DIE] = die
    elif die == SIX and switches.extra_roll_on & ON_SIX:
        grant_extra_roll(state, switches)
    elif state[TRIES] + 1 < switches.entry_tries and must_enter_to_move(state, switches.board, state[TURN]):
        state[TRIES] += 1
    else:
        end_turn(state, switches.board)
    return choices


def apply_choice(state: State, switches: Switches, choice: int) -> int:
    """Play a legal choice, or decline an extra roll with PASS. Returns how many pawns it captures."""
    seat = state[TURN]
    die = state[DIE]
    state[DIE] = 0
    if choice == PASS:
        end_turn(state, switches.board)
        return 0
    board, start = switches.board, state[SLOTS * seat + choice]
    # The choice is legal, so no wall is in its way.
    landing = open_destinations(switches, die)[start]
    end = resting_step(state, switches, seat, landing)
    state[SLOTS * seat + choice] = end
    sort_pawns(state, board, seat)
    route = route_of(board, seat)
    meets_rival = (route[landing] | route[end]) & rival_squares(state, switches, seat, OCCUPIED)
    captured = capture(state, switches, seat, landing) if meets_rival else 0
    earned = (ON_SIX if die == SIX else 0) | (ON_CAPTURE if captured else 0)
    if end >= board.goal > start:
        earned |= ON_FINISH
        if has_finished(state, switches, seat):
            take_place(state, switches, seat)
            end_turn(state, switches.board)
            return captured
    if earned & switches.extra_roll_on:
        grant_extra_roll(state, switches)
    else:
        end_turn(state, switches.board)
    return captured


def is_void(state: State, die: int) -> bool:
    """Whether `die` would be a forfeited third six."""
    return die == SIX and state[SIXES] + 1 == FORFEIT_SIXES


def must_enter_to_move(state: State, board: Board, seat: int) -> bool:
    """Whether each of a seat's pawns is in its yard, or as far on as it can ever go."""
    furthest = board.finish
    movable = 0
    for ahead in range(SLOTS):
        step = state[SLOTS * seat + SLOTS - 1 - ahead]
        movable += YARD < step < furthest
        furthest -= board.one_to_a_square and step == furthest
    return movable == 0


def has_finished(state: State, switches: Switches, seat: int) -> bool:
    # Slots rise by step, so this one has finished only when enough pawns have.
    return state[SLOTS * seat + switches.pawns - switches.pawns_to_win] >= switches.board.goal


def has_won(state: State, switches: Switches, seat: int) -> bool:
    """Whether a seat is the winner or, in teams, the winner's partner."""
    winner = state[WINNER]
    return seat == winner or (switches.teams != 0 and partner_of(switches.board, seat) == winner)


def grant_extra_roll(state: State, switches: Switches) -> None:
    state[TRIES] = 0
    state[EXTRA] = switches.may_pass


def end_turn(state: State, board: Board) -> None:
    """Pass the turn clockwise. Once the game is over it stays with whoever moved last."""
    state[SIXES] = 0
    state[TRIES] = 0
    state[EXTRA] = 0
    if state[RACING]:
        seat = (state[TURN] + 1) % board.seats
        while not state[RACING] >> seat & 1:
            seat = (seat + 1) % board.seats
        state[TURN] = seat


def take_place(state: State, switches: Switches, seat: int) -> None:
    """Give a seat that has finished its place, and end the game if that decides it."""
    add_place(state, seat)
    partner_is_racing = switches.teams != 0 and state[RACING] >> partner_of(switches.board, seat) & 1 != 0
    if state[WINNER] == NOBODY and not partner_is_racing:
        state[WINNER] = seat
    if state[WINNER] != NOBODY and not switches.play_on:
        state[RACING] = 0
    for other in range(switches.board.seats):
        if state[RACING] == 1 << other:
            add_place(state, other)
    if state[RACING]:
        for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
            if state[slot] < switches.board.goal:
                state[slot] = YARD
        sort_pawns(state, switches.board, seat)


def add_place(state: State, seat: int) -> None:
    state[PLACES + state[PLACED]] = seat
    state[PLACED] += 1
    state[RACING] &= ~(1 << seat)
