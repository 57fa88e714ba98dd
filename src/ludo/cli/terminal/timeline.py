"""A game that can be taken back. The nth roll stays what it was, so undoing changes no die."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo.core.color import Color
from ludo.core.engine.moves import legal_choices
from ludo.core.engine.state import HELD, State, Switches
from ludo.core.engine.turns import apply_roll
from ludo.core.game import Game, record_of, replay, state_of, switches_in, walk
from ludo.core.hands import plays_of
from ludo.core.move import Move
from ludo.core.records.record import Record, undone


class Undone(NamedTuple):
    color: Color
    move: Move
    rolls: int  # those that came after it


class Timeline:
    def __init__(self, record: Record, seed: int | None = None, undone_rolls: Sequence[int] = ()) -> None:
        self.game = replay(record, seed)
        self._seed = seed
        self._fallen = [*record.dice, *undone_rolls]

    @property
    def undone_rolls(self) -> list[int]:
        """Those that were taken back, and have yet to come again."""
        return self._fallen[len(record_of(self.game).dice) :]

    def roll(self) -> int:
        return self.game.roll(next(iter(self.undone_rolls), None))

    def undo(self) -> Undone | None:
        """Go back to the last choice that a person made, if there is one since the last resignation."""
        record = record_of(self.game)
        choices = _choices_by_people(record)
        if not choices:
            return None
        color, die, move = record.entries[choices[-1]]
        assert move is not None
        awaits_move = die is not None
        kept = undone(record, choices[-1] + awaits_move, awaits_move)
        self._fallen = [*record.dice, *self.undone_rolls]
        self.game = replay(kept, self._seed)
        return Undone(color, move, len(record.dice) - len(kept.dice))


def is_forced(state: State, switches: Switches) -> bool:
    """Whether there is only one move, or every way to play the hand comes to the same, as for a lone pawn."""
    if legal_choices(state, switches).bit_count() == 1:
        return True
    return state[HELD] != 0 and len({tuple(after) for _, after in plays_of(state, switches)}) == 1


def _had_choice(game: Game, die: int | None) -> bool:
    """Of an entry with a move, and the game before it."""
    state, switches = state_of(game), switches_in(game)
    if die:
        apply_roll(state, switches, die)
    return not (die or game.hand) or not is_forced(state, switches)


def _choices_by_people(record: Record) -> list[int]:
    """The entries in which a person picked among moves, or declined an extra roll.

    A resignation is final, so those before one are left out.
    """
    first = record.resignations[-1].after if record.resignations else 0
    return [
        index
        for index, (game, (color, die, move)) in enumerate(walk(record))
        if move
        and index >= first
        and color not in record.bots
        and color not in game.resigned
        and _had_choice(game, die)
    ]
