"""Whose turn it is: extra rolls, tries, passing, places and the end of the game.

Like `moves`, this is compiled as it stands. The die is always passed in.

Choices made where the rulebook is silent:
- A six with no legal move still earns its extra roll.
- A player who finishes takes no extra roll.
- With `play_on` the game ends when one player is left, who takes the last place.
"""

from ludo.core.boards.cross import FINISH, SEATS, YARD
from ludo.core.engine.moves import PASS, legal_choices, move_pawn, open_destinations, partner_of
from ludo.core.engine.state import (
    DIE,
    EXTRA,
    NOBODY,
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
            end_turn(state)
            return 0
        state[SIXES] = state[SIXES] + 1 if die == SIX else 0
    choices = legal_choices(state, switches, die)
    if choices:
        state[DIE] = die
    elif die == SIX and switches.extra_roll_on & ON_SIX:
        grant_extra_roll(state, switches)
    elif state[TRIES] + 1 < switches.entry_tries and is_all_in_yard(state, state[TURN]):
        state[TRIES] += 1
    else:
        end_turn(state)
    return choices


def apply_choice(state: State, switches: Switches, choice: int) -> int:
    """Play a legal choice, or decline an extra roll with PASS. Returns how many pawns it captures."""
    seat = state[TURN]
    die = state[DIE]
    state[DIE] = 0
    if choice == PASS:
        end_turn(state)
        return 0
    # The choice is legal, so no wall is in its way.
    end = open_destinations(switches, die)[state[SLOTS * seat + choice]]
    captured = move_pawn(state, switches, choice, end)
    earned = (ON_SIX if die == SIX else 0) | (ON_CAPTURE if captured else 0)
    if end == FINISH:
        earned |= ON_FINISH
        if has_finished(state, switches, seat):
            take_place(state, switches, seat)
            end_turn(state)
            return captured
    if earned & switches.extra_roll_on:
        grant_extra_roll(state, switches)
    else:
        end_turn(state)
    return captured


def is_void(state: State, die: int) -> bool:
    """Whether `die` would be a forfeited third six."""
    return die == SIX and state[SIXES] + 1 == FORFEIT_SIXES


def is_all_in_yard(state: State, seat: int) -> bool:
    """Whether all of a seat's unfinished pawns are in its yard."""
    out = 0
    for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
        out += YARD < state[slot] < FINISH
    return out == 0


def has_finished(state: State, switches: Switches, seat: int) -> bool:
    # Slots rise by step, so this one is in the finish only when enough pawns are.
    return state[SLOTS * seat + switches.pawns - switches.pawns_to_win] == FINISH


def has_won(state: State, switches: Switches, seat: int) -> bool:
    """Whether a seat is the winner or, in teams, the winner's partner."""
    winner = state[WINNER]
    return seat == winner or (switches.teams != 0 and partner_of(seat) == winner)


def grant_extra_roll(state: State, switches: Switches) -> None:
    state[TRIES] = 0
    state[EXTRA] = switches.may_pass


def end_turn(state: State) -> None:
    """Pass the turn clockwise. Once the game is over it stays with whoever moved last."""
    state[SIXES] = 0
    state[TRIES] = 0
    state[EXTRA] = 0
    if state[RACING]:
        seat = (state[TURN] + 1) % SEATS
        while not state[RACING] >> seat & 1:
            seat = (seat + 1) % SEATS
        state[TURN] = seat


def take_place(state: State, switches: Switches, seat: int) -> None:
    """Give a seat that has finished its place, and end the game if that decides it."""
    add_place(state, seat)
    partner_is_racing = switches.teams != 0 and state[RACING] >> partner_of(seat) & 1 != 0
    if state[WINNER] == NOBODY and not partner_is_racing:
        state[WINNER] = seat
    if state[WINNER] != NOBODY and not switches.play_on:
        state[RACING] = 0
    for other in range(SEATS):
        if state[RACING] == 1 << other:
            add_place(state, other)
    if state[RACING]:
        for slot in range(SLOTS * seat, SLOTS * seat + SLOTS):
            if state[slot] != FINISH:
                state[slot] = YARD
        sort_pawns(state, seat)


def add_place(state: State, seat: int) -> None:
    state[PLACES + state[PLACED]] = seat
    state[PLACED] += 1
    state[RACING] &= ~(1 << seat)
