"""Plays games in plain Python, on the integer state. A `Game` is made only to be shown to a user's bot."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from ludo.arena.entrants import BotError, Maker, described, load, noted
from ludo.arena.importing import homes
from ludo.arena.match import LOADING, FaultError, Match, Played, Seated, Stopwatch
from ludo.arena.saving import record_names
from ludo.bots.generators import SEED_BITS, Generators
from ludo.compiled.schedule import (
    CAPTURES,
    FIRST_WON,
    ROLLS,
    WON,
    bot_seed,
    dice_seed,
    scheduled_game,
    seatings,
)
from ludo.core.boards.board import LAST_STEP
from ludo.core.color import SEAT, Color
from ludo.core.engine.dice import seeded_die
from ludo.core.engine.hand import PASS
from ludo.core.engine.moves import legal_choices, open_destinations
from ludo.core.engine.sides import roller_of
from ludo.core.engine.state import DIE, FACES, OCCUPIED, RACING, SEATED, SLOTS, TURN, Switches
from ludo.core.engine.turns import apply_choice, apply_roll, has_won
from ludo.core.errors import LudoError
from ludo.core.explain import move_of, moves_of
from ludo.core.game import Game, Log, continued, state_of, switches_in
from ludo.core.hands import CHOICES_IN_MASK
from ludo.core.move import PASS_MOVE, Move

_DICE_AT_ONCE = 320
_PASSING = PASS_MOVE, 0


class Seat(NamedTuple):
    """What is worked out once for each seat. Most moves meet nobody, and so can be looked up."""

    first_slot: int
    others: list[int]  # where the state has the squares that each other player occupies
    # By die and by step: the move, and the squares that must be empty for it to be just that.
    quiet_moves: list[list[tuple[Move, int]]]


@lru_cache(maxsize=64)
def seat_of(switches: Switches, seated: int, seat: int) -> Seat:
    board, route = switches.board, switches.board.routes[seat]

    def quiet(step: int, die: int) -> tuple[Move, int]:
        landing = open_destinations(switches, switches.finish, die)[step]
        return Move(step, board.jumps[landing], die=die), route[landing] | route[board.jumps[landing]]

    return Seat(
        SLOTS * seat,
        [OCCUPIED + other for other in range(board.seats) if seated >> other & 1 and other != seat],
        [[quiet(step, die) for step in range(LAST_STEP + 1)] for die in range(FACES + 1)],
    )


class PlainPlay:
    """For a user's bot it takes over the imports and the generators, so it needs a process of its own."""

    def __init__(self, match: Match, stopwatch: Stopwatch | None = None) -> None:
        self._match = match
        self._stopwatch = stopwatch or Stopwatch()
        self._makers: dict[int, Maker] = {}
        self._generators: dict[int, Generators] = defaultdict(Generators)
        self._names = record_names(match.entrants)
        self._start = lru_cache(maxsize=1024)(self._new_start)

    def __call__(self, table: Seated, numbers: range) -> Played:
        for entrant in table:
            if entrant not in self._makers:
                self._makers[entrant] = self._load(entrant)
        outcomes = np.zeros((len(numbers), WON + len(table)), np.int64)
        records, loser = {}, self._match.lost_by
        for outcome, number in zip(outcomes, numbers, strict=True):
            game = self._play(table, number, outcome)
            is_wanted = loser is None or (loser in table and not outcome[WON + table.index(loser)])
            if self._match.keeps_records and is_wanted:
                records[number] = game.record()
        return Played(outcomes, records)

    def _load(self, entrant: int) -> Maker:
        if not self._match.entrants[entrant].is_built_in:
            self._generators[entrant].restart(self._unrelated_seed("shared", "loading"))
        self._stopwatch.start(entrant, LOADING)
        try:
            return load(self._match.entrants[entrant])
        except LudoError as error:
            raise FaultError(entrant, error, is_fatal=True) from None
        finally:
            self._stopwatch.stop()

    def _new_start(self, table: Seated, number: int) -> tuple[Game, dict[Color, int]]:
        entrants = [self._match.entrants[entrant] for entrant in table]
        built_in = {player: each.attribute for player, each in enumerate(entrants) if each.is_built_in}
        names = {player: name for player, entrant in enumerate(table) if (name := self._names[entrant])}
        return scheduled_game(self._match.rules, len(table), 0, number, names, built_in)

    def _play(self, table: Seated, number: int, outcome: Any) -> Game:
        match = self._match
        start, players = self._start(table, number % len(seatings(len(table), match.rules)))
        built_in = [match.entrants[entrant].is_built_in for entrant in table]
        bots = [self._new_bot(entrant, player, number) for player, entrant in enumerate(table)]
        state, switches = state_of(start), switches_in(start)
        seated = {
            SEAT[color]: (bots[n], table[n], built_in[n], *seat_of(switches, state[SEATED], SEAT[color]))
            for color, n in players.items()
        }
        false_dice = self._unrelated_seed("dice", number)
        log: Log = []
        # Under these rules, a move depends on more than its pawn's step and the die.
        is_looked_up = not (switches.hand or switches.shut_ramps or switches.roll_for_partner)
        rolls = captures = 0

        def show() -> Game:
            return continued(start, state, log, choices, moves, false_dice + len(log))

        for rolls, die in enumerate(_dice(dice_seed(match.seed, number, len(table))), 1):  # noqa: B007
            seat = state[TURN] if is_looked_up else roller_of(state, switches)
            log.append((seat, die, None))
            mask = apply_roll(state, switches, die)
            while mask:
                bot, entrant, is_built_in, first_slot, others, quiet_moves = seated[seat]
                choices = CHOICES_IN_MASK[1 << bot.decide(state, switches, mask) if is_built_in else mask]
                if is_looked_up:
                    moves, occupied = [], 0
                    for other in others:
                        occupied |= state[other]
                    for choice in choices:
                        move, squares = (
                            quiet_moves[die][state[first_slot + choice]] if choice != PASS else _PASSING
                        )
                        moves.append(move_of(state, switches, choice) if squares & occupied else move)
                else:
                    moves = moves_of(state, switches, choices)
                index = 0 if is_built_in else self._ask(bot, show, moves, entrant, number)
                if log[-1][2]:
                    log.append((seat, None, moves[index]))
                else:
                    log[-1] = (seat, die, moves[index])
                captures += apply_choice(state, switches, choices[index])
                mask = state[DIE] and legal_choices(state, switches)
            if not state[RACING]:
                break
        outcome[ROLLS], outcome[CAPTURES] = rolls, captures
        outcome[FIRST_WON] = has_won(state, switches, SEAT[start.turn])
        for color, player in players.items():
            outcome[WON + player] = has_won(state, switches, SEAT[color])
        return continued(start, state, log, [], [], false_dice)

    def _new_bot(self, entrant: int, player: int, number: int) -> Any:
        make, match = self._makers[entrant], self._match
        if match.entrants[entrant].is_built_in:
            return make(bot_seed(match.seed, number, player))
        homes.enter(match.entrants[entrant].folder)
        self._generators[entrant].restart(self._unrelated_seed("shared", player, number))
        self._stopwatch.start(entrant, number)
        try:
            return make(self._unrelated_seed(player, number) % 2**SEED_BITS)
        except BaseException as error:
            message = f"{match.entrants[entrant].name} could not be made: {described(error)}"
            raise FaultError(entrant, noted(BotError(message), error)) from None
        finally:
            self._stopwatch.stop()

    def _ask(self, bot: Any, show: Callable[[], Game], moves: list[Move], entrant: int, number: int) -> int:
        """Which of the moves a user's bot chooses. `show` makes a copy of the game, which it may spoil."""
        homes.enter(self._match.entrants[entrant].folder)
        self._generators[entrant].enter()
        self._stopwatch.start(entrant, number)
        try:
            chosen = bot.choose(show())
        except BaseException as error:
            fault = self._fault(show(), entrant, number, f"raised {described(error)}")
            raise FaultError(entrant, noted(fault, error)) from None
        finally:
            since = self._stopwatch.stop()
        if (limit := self._match.time_limit) and time.monotonic() - since > limit:
            raise FaultError(entrant, self._fault(show(), entrant, number, f"took over {limit:g} s"), True)
        for index, move in enumerate(moves):
            if move is chosen:
                return index
        try:
            return moves.index(show().play(chosen))
        except Exception as error:  # What it returned may not even be fit to compare.
            fault = self._fault(show(), entrant, number, f"chose an illegal move ({error})")
            raise FaultError(entrant, fault) from None

    def _fault(self, game: Game, entrant: int, number: int, what: str) -> LudoError:
        position, rules = str(game.position), str(game.rules)
        return BotError(
            f"{self._match.entrants[entrant].name} {what} {self._match.when(number)}. "
            f'It faced ludo.Game.from_position("{position}", rules="{rules}")',
            position,
            rules,
            game.record(),
        )

    def _unrelated_seed(self, *purpose: object) -> int:
        """For a user's bot. SplitMix64 can be run backwards to the real dice, and a hash cannot."""
        return int.from_bytes(hashlib.sha256(repr((self._match.seed, purpose)).encode()).digest()[:8])


def _dice(seed: int) -> Iterator[int]:
    return chain.from_iterable(_dice_from(seed, first) for first in count(0, _DICE_AT_ONCE))


@lru_cache(maxsize=16)
def _dice_from(seed: int, first: int) -> list[int]:
    """The generator is plain arithmetic, so NumPy can run it on many indices at once."""
    indices: Any = np.arange(first, first + _DICE_AT_ONCE, dtype=np.uint64)
    return list(np.asarray(seeded_die(seed, indices)).tolist())
