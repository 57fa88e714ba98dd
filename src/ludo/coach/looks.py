"""The searching behind a review: a quick look at every choice, and a deep one at the close or costly ones.

What is found for a turn depends on that turn alone, so it can be found in any order, or during play.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances
from ludo.coach.chances import as_chance, chances_after, chances_at, choices_at
from ludo.coach.hints import GRADES
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import FACES, NOBODY, TURN, WINNER, State, Switches
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.explain import move_of
from ludo.core.game import Game, record_of, resigned_seats, state_of, switches_in, walk
from ludo.core.hands import CHOICES_IN_MASK

# Stands beside PASS, where the choice was whether to take an extra roll.
ROLL = -1
# Luck weighs all six rolls, so it looks one roll less far than the grading does.
LUCK_DEPTH = EXPERT_DEPTH - 1
# By depth: how far a deeper look may move the gap between two moves, in an even game.
# `benchmarks/review.py` checks them against the full search.
_MARGINS = (0.01, 0.004)


class Turn(NamedTuple):
    """An entry of a record, with all that the search needs to know of the game before it."""

    state: tuple[int, ...]
    switches: Switches
    resigned: tuple[int, ...]
    die: int | None  # None where an extra roll was declined
    choice: int | None  # None where there is no decision to grade

    @property
    def mover(self) -> int:
        return self.state[TURN]

    @property
    def has_luck(self) -> bool:
        return self.die is not None and self.state[WINNER] == NOBODY

    @property
    def roll(self) -> "Turn":
        """The same, whatever move was made."""
        return self._replace(choice=None)

    def faced(self) -> list[int]:
        """The state in which the choice was made."""
        state = list(self.state)
        if self.die:
            apply_roll(state, self.switches, self.die)
        return state


def turns_of(game: Game) -> Iterator[Turn]:
    """One for each entry. Nothing is graded once there is a winner, nor a move made for a resigner."""
    switches = switches_in(game)
    for so_far, entry in walk(record_of(game)):
        state, resigned, choice = state_of(so_far), tuple(resigned_seats(so_far)), None
        before = tuple(state)
        if state[WINNER] == NOBODY and state[TURN] not in resigned:
            if entry.die is None:
                choice = PASS
            elif entry.move and len(choices := CHOICES_IN_MASK[apply_roll(state, switches, entry.die)]) > 1:
                choice = next(each for each in choices if move_of(state, switches, each) == entry.move)
        yield Turn(before, switches, resigned, entry.die, choice)


class Look(NamedTuple):
    """A search that is due."""

    choices: Sequence[int]
    depth: int


class Weighed(NamedTuple):
    """What the deepest look at a decision so far has found."""

    options: dict[int, Chances]  # by choice: the one played, and those that may be the best
    deeper: Look | None  # None once the grade is settled


class Roll(NamedTuple):
    before: Chances  # the mean over all six faces
    luck: Chances  # the chances with the face that came, less that mean


@dataclass
class Notes:
    """All that has been found so far. An error in a search leaves them whole."""

    decisions: dict[Turn, Weighed] = field(default_factory=dict)
    rolls: dict[Turn, Roll] = field(default_factory=dict)
    searches: int = 0  # how many have added to them

    def next_look(self, turn: Turn) -> Look | None:
        if turn.choice is None:
            return None
        if turn in self.decisions:
            return self.decisions[turn].deeper
        if turn.die is None:
            return Look((ROLL, PASS), EXPERT_DEPTH)
        return Look(CHOICES_IN_MASK[choices_at(turn.faced(), turn.switches, turn.resigned)], 0)

    def take(self, turn: Turn, look: Look) -> None:
        options = {choice: _chances_after(turn, choice, look.depth) for choice in look.choices}
        self.decisions[turn] = Weighed(options, _deeper(turn, options, look.depth))
        self.searches += 1

    def settled(self, turn: Turn) -> dict[int, Chances]:
        while look := self.next_look(turn):
            self.take(turn, look)
        return self.decisions[turn].options

    def loss_so_far(self, turn: Turn) -> float:
        own = _own_chances(turn, self.decisions[turn].options)
        return max(own.values()) - own[turn.choice]

    def roll(self, turn: Turn) -> Roll:
        if not (turn.has_luck and turn.die):
            before = chances_at(list(turn.state), turn.switches, EXPERT_DEPTH, turn.resigned)
            return Roll(before, [0.0] * len(before))
        if turn.roll not in self.rolls:
            self.rolls[turn.roll] = roll_of(list(turn.state), turn.switches, turn.die, turn.resigned)
            self.searches += 1
        return self.rolls[turn.roll]


def roll_of(state: State, switches: Switches, die: int, resigned: Sequence[int] = ()) -> Roll:
    outcomes = []
    for face in range(1, FACES + 1):
        rolled = list(state)
        apply_roll(rolled, switches, face)
        outcomes.append(chances_at(rolled, switches, LUCK_DEPTH, resigned))
    before = [sum(by_face) / FACES for by_face in zip(*outcomes, strict=True)]
    return Roll(before, [came - mean for came, mean in zip(outcomes[die - 1], before, strict=True)])


def _chances_after(turn: Turn, choice: int, depth: int) -> Chances:
    state = turn.faced()
    if turn.die:
        return chances_after(state, turn.switches, 1 << choice, depth, turn.resigned)[choice]
    if choice == PASS:
        apply_choice(state, turn.switches, PASS)
    return chances_at(state, turn.switches, depth, turn.resigned)


def _own_chances(turn: Turn, options: dict[int, Chances]) -> dict[int | None, float]:
    return {choice: as_chance(chances[turn.mover]) for choice, chances in options.items()}


def _deeper(turn: Turn, options: dict[int, Chances], depth: int) -> Look | None:
    """None if the move played is clearly the best. Any other is searched in full, beside its rivals."""
    if depth == EXPERT_DEPTH:
        return None
    own = _own_chances(turn, options)
    rival = max((chance for choice, chance in own.items() if choice != turn.choice), default=-math.inf)
    top = max(own.values())
    # Estimates move less in a game that is nearly decided.
    margin = _MARGINS[depth] * 2 * math.sqrt(top * (1 - top))
    if rival + margin - own[turn.choice] < GRADES["good"]:
        return None
    return Look([each for each in options if each == turn.choice or own[each] >= rival - margin], depth + 1)
