"""The bots that follow a rule of thumb. They run as plain Python, so they need no compiler."""

from abc import ABC, abstractmethod
from functools import cache, lru_cache, partial

from ludo.compiled.policies import (
    choose_easy,
    choose_medium,
    choose_random,
    medium_score,
    sheltering_pairs,
    threats_to,
    worth,
)
from ludo.core.boards.board import LAST_STEP, STEP_COUNT, route_of
from ludo.core.engine.dice import checked_seed
from ludo.core.engine.hand import PASS
from ludo.core.engine.landings import shelter_of
from ludo.core.engine.moves import open_destinations
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import (
    BOUNCE,
    DIE,
    FACES,
    OCCUPIED,
    SEATED,
    SLOTS,
    STATE_SIZE,
    TURN,
    State,
    Switches,
    sort_pawns,
)
from ludo.core.engine.turns import apply_choice
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game, choices_of, state_of, switches_in
from ludo.core.move import Move

_STEPS = range(LAST_STEP + 1)
_PAWNS_IN_MASK = [[pawn for pawn in range(SLOTS) if mask >> pawn & 1] for mask in range(2 << SLOTS)]


class BuiltInBot(ABC):
    """Joins a way of choosing over integers to a Game."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = checked_seed(seed)
        self._decisions = 0

    def choose(self, game: Game) -> Move:
        moves = choices_of(game)
        if not moves:
            cause = "the game is over" if game.is_over else "the die must be rolled first"
            raise IllegalMoveError(f"there is no move to choose: {cause}")
        if len(moves) == 1 and PASS in moves:  # all that is left to a side that has resigned
            return moves[PASS]
        return moves[self.decide(state_of(game), switches_in(game), sum(1 << choice for choice in moves))]

    def decide(self, state: State, switches: Switches, choices: int) -> int:
        """The same with no Game, for the arena. It is not public."""
        choice = self._pick(state, switches, choices)
        self._decisions += 1
        return choice

    @abstractmethod
    def _pick(self, state: State, switches: Switches, choices: int) -> int: ...


class RandomBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return choose_random(choices, self._seed, self._decisions)


class EasyBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return choose_easy(state, switches, choices, self._seed, self._decisions)


class MediumBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return medium_choice(state, switches, choices)


def medium_choice(state: State, switches: Switches, choices: int) -> int:
    """The same as `choose_medium`, but several times quicker in plain Python.

    The terms of its score are looked up, and a move that meets no rival changes only those of two steps.
    """
    if not choices & choices - 1:
        return choices.bit_length() - 1
    if switches.hand or switches.shut_ramps or switches.captor_finishes:
        return choose_medium(state, switches, choices, list(state))
    return _tables(switches, state[SEATED], state[TURN]).choose(state, choices)


class _Tables:
    def __init__(self, switches: Switches, seated: int, seat: int) -> None:
        self._switches, self._seat, self._own = switches, seat, _slots_of(seat)
        self._rivals = [
            (_slots_of(other), OCCUPIED + other, cache(partial(self._threats_from, other)))
            for other in range(switches.board.seats)
            if seated >> other & 1 and are_rivals(switches, seat, other)
        ]
        self._route, self._jumps = route_of(switches.board, seat), switches.board.jumps
        self._landings = [open_destinations(switches, switches.finish, die) for die in range(FACES + 1)]
        # Where finishing may come before any score, the definition says.
        is_plain_finish = switches.pawns_to_win == switches.pawns and switches.finish != BOUNCE
        self._special_end = None if is_plain_finish else switches.board.finish
        self._values = [medium_score(self._alone(seat, [step]), switches, seat) for step in _STEPS]
        rival = (seat + 1) % switches.board.seats
        self._rival_values = [medium_score(self._alone(rival, [step]), switches, seat) for step in _STEPS]
        # By step and by the pawns already there: what one more adds to the cost of each threat.
        self._stakes = [
            [self._stake(step, count + 1) - self._stake(step, count) for count in range(SLOTS)]
            for step in _STEPS
        ]

    def choose(self, state: State, choices: int) -> int:
        (threats, occupied), steps = self._threats(state), state[self._own]
        landings, route, values, stakes = self._landings[state[DIE]], self._route, self._values, self._stakes
        best, best_gain = 0, None
        for pawn in _PAWNS_IN_MASK[choices]:
            start = steps[pawn]
            end = self._jumps[landings[start]]
            if end == self._special_end:
                return choose_medium(state, self._switches, choices, list(state))
            if (route[landings[start]] | route[end]) & occupied:
                after = list(state)
                apply_choice(after, self._switches, pawn)
                gain = self._score(after, self._threats(after)[0]) - self._score(state, threats)
            else:
                gain = values[end] - values[start]
                if threats[start]:
                    gain += threats[start] * stakes[start][steps.count(start) - 1]
                if threats[end]:
                    gain -= threats[end] * stakes[end][steps.count(end) - (end == start)]
            if best_gain is None or gain >= best_gain:
                best, best_gain = pawn, gain
        return best

    def _score(self, state: State, threats: bytes) -> int:
        """`medium_score`, but for a constant."""
        steps, score = state[self._own], 0
        for pawn, step in enumerate(steps):
            score += self._values[step] - threats[step] * self._stakes[step][pawn - steps.index(step)]
        for slots, _, _ in self._rivals:
            for step in state[slots]:
                score += self._rival_values[step]
        return score

    def _threats(self, state: State) -> tuple[bytes, int]:
        """How many there are to each step, and the squares that rivals hold."""
        packed = occupied = 0
        for slots, mask, threats_from in self._rivals:
            a, b, c, d = state[slots]
            # A yard is one threat, however many pawns it holds.
            packed += threats_from(a) + (b and threats_from(b)) + (c and threats_from(c))
            packed += d and threats_from(d)
            occupied |= state[mask]
        return packed.to_bytes(STEP_COUNT), occupied

    def _threats_from(self, other: int, rival_step: int) -> int:
        """A byte for each step, so that one sum adds up the threats to them all."""
        state, route = self._alone(other, [rival_step]), route_of(self._switches.board, self._seat)
        return int.from_bytes(threats_to(state, self._switches, self._seat, square) for square in route)

    def _stake(self, step: int, count: int) -> int:
        switches, seat = self._switches, self._seat
        paired = sheltering_pairs(self._alone(seat, [step] * count), switches, seat)
        is_exposed = route_of(switches.board, seat)[step] & ~(shelter_of(switches, seat) | paired)
        return count * worth(step) if is_exposed else 0

    def _alone(self, seat: int, steps: list[int]) -> State:
        state = [0] * STATE_SIZE
        state[SEATED] = 1 << seat
        state[_slots_of(seat)] = [*steps, *[LAST_STEP] * SLOTS][:SLOTS]
        sort_pawns(state, self._switches.board, seat)
        return state


def _slots_of(seat: int) -> slice:
    return slice(SLOTS * seat, SLOTS * seat + SLOTS)


_tables = lru_cache(maxsize=128)(_Tables)
