"""The mix of rules and seatings on which each network practises."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from numpy.random import Generator

from ludo.core.rules import JOINED_SWITCHES, PRESETS, VALUES, Rules

T = TypeVar("T")

# Masks of seats. The network counts seats from the mover, so these cover every way to sit.
_OPPOSITE, _ADJACENT, _THREE, _FOUR = 0b0101, 0b0011, 0b0111, 0b1111
_ANY_SEATING = (_OPPOSITE, _OPPOSITE, _ADJACENT, _THREE, _FOUR, _FOUR, _FOUR)
_CHANCE_OF_CHANGE = 0.22  # for each switch of random house rules


class GameKind(NamedTuple):
    share: int  # of a round's examples, in hundredths
    draw_rules: Callable[[Generator], Rules]
    seatings: tuple[int, ...]

    def draw(self, random: Generator) -> tuple[Rules, int]:
        """Rules, and a mask of seats."""
        rules = self.draw_rules(random)
        return rules, _FOUR if rules.switches["teams"] == "true" else _pick(random, self.seatings)


def _pick(random: Generator, options: Sequence[T]) -> T:
    return options[int(random.integers(len(options)))]


def _preset(name: str) -> Callable[[Generator], Rules]:
    rules = Rules(name)
    return lambda _: rules


def _other_starts(random: Generator) -> Rules:
    pawns = _pick(random, (1, 2, 2, 2, 3, 3, 4))
    return Rules(f"pawns={pawns},start_out={_pick(random, (0, 0, 0, 1, pawns))}")


def _house_rules(random: Generator) -> Rules:
    values = dict(PRESETS[_pick(random, ("classic", "stars"))])
    for switch, known in VALUES.items():
        if random.random() < _CHANCE_OF_CHANGE:
            values[switch] = _pick(random, [value for value in known if value != values[switch]])
            if switch in JOINED_SWITCHES and values[switch] != "none" and random.random() < 2 / 3:
                others = [value for value in list(known)[1:] if value != "none" and random.random() < 1 / 4]
                values[switch] = "+".join([next(iter(known)), values[switch], *others])
    for switch in ("start_out", "pawns_to_win"):
        if VALUES[switch][values[switch]] > int(values["pawns"]):
            values[switch] = values["pawns"]
    return Rules(",".join(f"{switch}={value}" for switch, value in values.items()))


GAME_MIXES = {
    "crowd": (
        GameKind(70, _preset("classic"), (_FOUR,)),
        GameKind(25, _preset("classic"), (_THREE,)),
        GameKind(5, _other_starts, (_THREE, _FOUR)),
    ),
    "duel": (
        GameKind(70, _preset("classic"), (_OPPOSITE,)),
        GameKind(22, _preset("classic"), (_ADJACENT,)),
        GameKind(8, _other_starts, (_OPPOSITE, _OPPOSITE, _ADJACENT)),
    ),
    "house": (
        GameKind(30, _preset("stars"), _ANY_SEATING),
        GameKind(15, _preset("quick"), _ANY_SEATING),
        GameKind(25, _preset("teams"), (_FOUR,)),
        GameKind(30, _house_rules, _ANY_SEATING),
    ),
}
