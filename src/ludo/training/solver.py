"""Solves the endgames of `ludo.bots.endgame` by value iteration."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ludo.bots.search.compiled import EndgameTable  # It also lets compiled code call `pair_index`.
from ludo.bots.search.endgame import CERTAIN, PAIRS, pair_index
from ludo.compiled.jit import compiled, jitable
from ludo.core.boards import CROSS, Board
from ludo.core.boards.board import LAST_STEP, YARD
from ludo.core.engine.sides import partner_of
from ludo.core.engine.state import (
    FACES,
    SLOTS,
    STATE_SIZE,
    TURN,
    State,
    Switches,
    copy_state,
    set_up,
    sort_pawns,
)
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.rules import Rules, switches_of

Links = NDArray[np.int32]

_ROLLER = 0
_RIVAL = partner_of(CROSS, _ROLLER)
_PAWNS = 2
_SETTLED = 1e-9  # Sweeps end once none changes a chance by more.


def solve_endgames(report: Callable[[str], None], hindmost: int = YARD) -> EndgameTable:
    """`hindmost` leaves out the steps before it, which is sound only if no capture is possible beyond."""
    pairs = np.array([(behind, ahead) for ahead in range(LAST_STEP + 1) for behind in range(ahead + 1)])
    unfinished = np.flatnonzero((pairs[:, 0] >= hindmost) & (pairs[:, 0] < LAST_STEP))
    # Most moves lead toward the finish, so working back from it settles most in one sweep.
    order = unfinished[np.argsort(-pairs[unfinished].sum(axis=1), kind="stable")]
    links = np.zeros((len(order), len(order), FACES, _PAWNS), np.int32)
    states = np.zeros((3, STATE_SIZE), np.int64)
    _link(switches_of(Rules(f"pawns={_PAWNS}"), ()), pairs, order, states, links)
    chances = np.full((PAIRS, PAIRS), 0.5)
    chances[:, -1], chances[-1] = 0, 1
    sweeps = 1
    while (change := _sweep(order, links, chances.reshape(-1))) > _SETTLED:
        if sweeps % 10 == 0:
            report(f"endgames: sweep {sweeps} changed a chance by {change:.1e}")
        sweeps += 1
    table: EndgameTable = np.rint(chances * CERTAIN).astype(np.uint16)
    return table


@compiled()
def _link(
    switches: Switches,
    pairs: NDArray[np.int64],
    order: NDArray[np.int64],
    states: NDArray[np.int64],
    links: Links,
) -> None:
    """Note where each roll and pawn lead. A pawn that cannot move is noted as one that can."""
    start, rolled, moved = states[0], states[1], states[2]
    set_up(start, switches, 1 << _ROLLER | 1 << _RIVAL, _ROLLER)
    for row in range(len(order)):
        _place(start, switches.board, _ROLLER, pairs[order[row]])
        for column in range(len(order)):
            _place(start, switches.board, _RIVAL, pairs[order[column]])
            for face in range(FACES):
                copy_state(start, rolled)
                choices = apply_roll(rolled, switches, face + 1)
                for pawn in range(_PAWNS):
                    copy_state(rolled, moved)
                    if choices:
                        apply_choice(moved, switches, pawn if choices >> pawn & 1 else 1 - pawn)
                    links[row, column, face, pawn] = _link_to(moved)


@jitable
def _place(state: State, board: Board, seat: int, pair: NDArray[np.int64]) -> None:
    for pawn in range(_PAWNS):
        state[SLOTS * seat + pawn] = pair[pawn]
    sort_pawns(state, board, seat)


@jitable
def _link_to(state: State) -> int:
    """The position's place in the flattened table; its complement if the turn has passed to the rival."""
    seat = state[TURN]
    place = PAIRS * pair_index(state, seat) + pair_index(state, _ROLLER + _RIVAL - seat)
    return place if seat == _ROLLER else ~place


@compiled()
def _sweep(order: NDArray[np.int64], links: Links, chances: NDArray[np.float64]) -> float:
    """Bring every chance up to date with those that it leads to. Returns the largest change."""
    change = 0.0
    for row in range(len(order)):
        for column in range(len(order)):
            mean = 0.0
            for face in range(FACES):
                best = 0.0
                for pawn in range(_PAWNS):
                    link = links[row, column, face, pawn]
                    best = max(best, chances[link] if link >= 0 else 1 - chances[~link])
                mean += best / FACES
            place = PAIRS * order[row] + order[column]
            change = max(change, abs(mean - chances[place]))
            chances[place] = mean
    return change
