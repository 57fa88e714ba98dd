"""The searching behind a review: a quick look at every choice, and a deep one at the close or costly ones.

What is found for a turn depends on that turn alone, so it can be found in any order, or during play.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances
from ludo.coach.chances import as_chance, chances_after, chances_at, full_depth, margin_at
from ludo.coach.hints import GRADES
from ludo.coach.ways import Way, Ways, after_way, beginning_with, ways_to_play
from ludo.core.engine.hand import PASS
from ludo.core.engine.sides import roller_of
from ludo.core.engine.state import DIE, FACES, NOBODY, WINNER, State, Switches
from ludo.core.engine.turns import apply_roll
from ludo.core.explain import choice_of
from ludo.core.game import Game, record_of, resigned_seats, state_of, switches_in, walk

# The two ways on from an extra roll that may be declined.
ROLL: Way = ()
DECLINE: Way = (PASS,)


class Turn(NamedTuple):
    """An entry of a record, with all that the search needs to know of the game before it."""

    state: tuple[int, ...]
    switches: Switches
    resigned: tuple[int, ...]
    die: int | None  # None where an extra roll was declined, or the dice were already in hand
    made: Way | None  # on a hand's first move, all that were made with it; None if there is nothing to grade

    @property
    def roller(self) -> int:
        return roller_of(list(self.state), self.switches)

    @property
    def has_luck(self) -> bool:
        return self.die is not None and self.state[WINNER] == NOBODY

    @property
    def is_declined(self) -> bool:
        return self.die is None and not self.state[DIE]

    @property
    def roll(self) -> "Turn":
        """The same, whatever move was made."""
        return self._replace(made=None)

    def faced(self) -> list[int]:
        """The state in which the choice was made."""
        state = list(self.state)
        if self.die:
            apply_roll(state, self.switches, self.die)
        return state

    def ways(self) -> Ways:
        """What there was to choose from. Of a hand's ways to one end it has one: if it can, the one made."""
        if self.is_declined:
            return {way: tuple(after_way(self.state, self.switches, way)) for way in (ROLL, DECLINE)}
        ways = ways_to_play(self.faced(), self.switches, self.resigned)
        if not self.switches.hand:
            return ways
        others = {end: way for way, end in sorted(ways.items(), reverse=True)}
        own = {end: way for way, end in beginning_with(ways, self.made or ()).items()}
        return {way: end for end, way in sorted((others | own).items())}

    def agrees_with(self, way: Way) -> bool:
        """Whether it is the way made or, where the game stops in mid-hand, one that goes on from it."""
        return self.made is not None and way[: len(self.made)] == self.made


def turns_of(game: Game) -> Iterator[Turn]:
    """One for each entry. Nothing is graded once there is a winner, nor a move made for a resigner."""
    switches = switches_in(game)
    hand: list[Turn] = []  # the entries of one hand's moves, each with just its own
    for so_far, entry in walk(record_of(game)):
        turn = Turn(tuple(state_of(so_far)), switches, tuple(resigned_seats(so_far)), entry.die, None)
        if entry.move and turn.state[WINNER] == NOBODY and turn.roller not in turn.resigned:
            turn = turn._replace(made=(choice_of(turn.faced(), entry.move),))
        if not turn.state[DIE]:
            yield from _as_one_decision(hand)
            hand = []
        hand.append(turn)
    yield from _as_one_decision(hand)


def _as_one_decision(hand: list[Turn]) -> Iterator[Turn]:
    if hand:
        first = hand[0]._replace(made=tuple(choice for turn in hand for choice in turn.made or ()))
        yield first if first.made and len(first.ways()) > 1 else first.roll
        yield from (turn.roll for turn in hand[1:])


def luck_depth(switches: Switches) -> int:
    """Luck weighs every roll that could have come, so it looks that much less far than the grading does."""
    return 0 if switches.hand else EXPERT_DEPTH - 1


class Look(NamedTuple):
    """A search that is due."""

    ways: Ways
    depth: int


class Weighed(NamedTuple):
    """What the deepest look at a decision so far has found."""

    options: dict[Way, Chances]  # the way made, and those that may be the best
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
        if turn.made is None:
            return None
        if turn in self.decisions:
            return self.decisions[turn].deeper
        return Look(turn.ways(), EXPERT_DEPTH if turn.is_declined else 0)

    def take(self, turn: Turn, look: Look) -> None:
        self.keep(turn, look, {way: weigh(turn, end, look.depth) for way, end in look.ways.items()})

    def keep(self, turn: Turn, look: Look, options: dict[Way, Chances]) -> None:
        self.decisions[turn] = Weighed(options, _deeper(turn, look, options))
        self.searches += 1

    def settled(self, turn: Turn) -> dict[Way, Chances]:
        while look := self.next_look(turn):
            self.take(turn, look)
        return self.decisions[turn].options

    def loss_so_far(self, turn: Turn) -> float:
        own = own_chances(turn, self.decisions[turn].options)
        return max(own.values()) - own[way_made(turn, own)]

    def roll(self, turn: Turn) -> Roll:
        if not (turn.has_luck and turn.die):
            depth = luck_depth(turn.switches) if turn.state[DIE] else full_depth(turn.switches)
            before = chances_at(list(turn.state), turn.switches, depth, turn.resigned)
            return Roll(before, [0.0] * len(before))
        if turn.roll not in self.rolls:
            self.rolls[turn.roll] = roll_of(list(turn.state), turn.switches, turn.die, turn.resigned)
            self.searches += 1
        return self.rolls[turn.roll]


def roll_of(state: State, switches: Switches, die: int, resigned: Sequence[int] = ()) -> Roll:
    """With a die held, the chances are the mean over those to come, so a hand's dice add up to its luck."""
    outcomes = []
    for face in range(1, FACES + 1):
        rolled = list(state)
        apply_roll(rolled, switches, face)
        outcomes.append(chances_at(rolled, switches, luck_depth(switches), resigned))
    before = [sum(by_face) / FACES for by_face in zip(*outcomes, strict=True)]
    return Roll(before, [came - mean for came, mean in zip(outcomes[die - 1], before, strict=True)])


def weigh(turn: Turn, end: Sequence[int], depth: int) -> Chances:
    return chances_after(list(turn.state), turn.switches, end, depth, turn.resigned)


def own_chances(turn: Turn, options: dict[Way, Chances]) -> dict[Way, float]:
    roller = turn.roller
    return {way: as_chance(chances[roller]) for way, chances in options.items()}


def way_made(turn: Turn, own: dict[Way, float]) -> Way:
    """A hand that the game leaves unfinished gets the best way to finish it."""
    return max(filter(turn.agrees_with, own), key=own.__getitem__)


def _deeper(turn: Turn, look: Look, options: dict[Way, Chances]) -> Look | None:
    """None if the way made is clearly the best. Any other is searched in full, beside its rivals."""
    deepest = full_depth(turn.switches)
    if look.depth == deepest:
        return None
    own = own_chances(turn, options)
    rival = max((chance for way, chance in own.items() if not turn.agrees_with(way)), default=-math.inf)
    margin, made = margin_at(look.depth, max(own.values())), own[way_made(turn, own)]
    if rival + margin - made < GRADES["good"]:
        return None
    close = {
        way: end
        for way, end in look.ways.items()
        if own[way] >= (made if turn.agrees_with(way) else rival) - margin
    }
    return Look(close, deepest if turn.switches.hand else look.depth + 1)
