"""The mix of rules and seatings on which each network practises."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from numpy.random import Generator

from ludo.core.boards import BOARDS
from ludo.core.rules import JOINED_SWITCHES, PRESETS, VALUES, Rules

T = TypeVar("T")

# Masks of seats. The network counts seats from the mover, so these cover every way to sit.
_OPPOSITE, _ADJACENT, _THREE, _FOUR = 0b0101, 0b0011, 0b0111, 0b1111
_ANY_SEATING = (_OPPOSITE, _OPPOSITE, _ADJACENT, _THREE, _FOUR, _FOUR, _FOUR)
_FIVE, _SIX = 0b011111, 0b111111
# A game on six arms has orange or purple in it.
_ANY_ON_SIX_ARMS = (*[_SIX] * 32, *[_FIVE] * 16, *(seats for seats in range(16, 64) if seats.bit_count() > 1))
_CHANCE_OF_CHANGE = 0.22  # for each switch of random house rules
# These have networks and mixes of their own, or are left to the network of the rules without them.
_NOT_DRAWN = dict.fromkeys(
    ("dice", "bank_sixes", "captor", "ramp", "must_capture", "roll_for_partner", "goal_jumps"), ()
) | {"blockades": ("wall", "shield", "off")}


class GameKind(NamedTuple):
    share: int  # of a round's examples, in hundredths
    draw_rules: Callable[[Generator], Rules]
    seatings: tuple[int, ...]

    def draw(self, random: Generator) -> tuple[Rules, int]:
        """Rules, and a mask of seats."""
        rules = self.draw_rules(random)
        return rules, max(self.seatings) if rules.switches["teams"] == "true" else _pick(
            random, self.seatings
        )


def _pick(random: Generator, options: Sequence[T]) -> T:
    return options[int(random.integers(len(options)))]


def _preset(name: str) -> Callable[[Generator], Rules]:
    rules = Rules(name)
    return lambda _: rules


def _one_of(*texts: str) -> Callable[[Generator], Rules]:
    return lambda random: Rules(_pick(random, texts))


def _other_starts(preset: str) -> Callable[[Generator], Rules]:
    def draw(random: Generator) -> Rules:
        pawns = _pick(random, (1, 2, 2, 2, 3, 3, 4))
        return Rules(f"{preset},pawns={pawns},start_out={_pick(random, (0, 0, 0, 1, pawns))}")

    return draw


def _house_rules(*presets: str) -> Callable[[Generator], Rules]:
    def draw(random: Generator) -> Rules:
        values = dict(PRESETS[_pick(random, presets)])
        allowed = {"board": (), **_NOT_DRAWN, **BOARDS[values["board"]].allowed}
        for switch, known in VALUES.items():
            others = [value for value in allowed.get(switch, known) if value != values[switch]]
            if others and random.random() < _CHANCE_OF_CHANGE:
                values[switch] = _pick(random, others)
                if switch in JOINED_SWITCHES and values[switch] != "none" and random.random() < 2 / 3:
                    more = [value for value in list(known)[1:] if value != "none" and random.random() < 1 / 4]
                    values[switch] = "+".join([next(iter(known)), values[switch], *more])
        for switch in ("start_out", "pawns_to_win"):
            if VALUES[switch][values[switch]] > int(values["pawns"]):
                values[switch] = values["pawns"]
        return Rules(",".join(f"{switch}={value}" for switch, value in values.items()))

    return draw


GAME_MIXES = {
    "crowd": (
        GameKind(70, _preset("classic"), (_FOUR,)),
        GameKind(25, _preset("classic"), (_THREE,)),
        GameKind(5, _other_starts("classic"), (_THREE, _FOUR)),
    ),
    "duel": (
        GameKind(68, _preset("classic"), (_OPPOSITE,)),
        GameKind(14, _preset("classic"), (_ADJACENT,)),
        GameKind(18, _other_starts("classic"), (_OPPOSITE, _OPPOSITE, _OPPOSITE, _ADJACENT)),
    ),
    "stars": (
        GameKind(55, _preset("stars"), (*[_OPPOSITE] * 5, _ADJACENT)),
        GameKind(45, _preset("stars"), (_THREE, _FOUR, _FOUR, _FOUR)),
    ),
    "quick": (GameKind(100, _preset("quick"), (*_ANY_SEATING, _FOUR, _FOUR)),),
    "teams": (GameKind(97, _preset("teams"), (_FOUR,)), GameKind(3, _other_starts("teams"), (_FOUR,))),
    "nigerian": (
        GameKind(82, _preset("nigerian"), (*_ANY_SEATING, _FOUR, _FOUR)),
        GameKind(
            18,
            _one_of(
                *("dice=2", "dice=2,blockades=loose", "stars,third_six=plays,dice=2"),
                *("captor=finishes", "blockades=loose", "stars,captor=finishes", "nigerian,dice=1"),
                *("nigerian,teams=true", "nigerian,teams=true,roll_for_partner=true"),
                *("nigerian,must_capture=true", "nigerian,pawns=2"),
            ),
            _ANY_SEATING,
        ),
    ),
    "master": (
        GameKind(75, _preset("master"), (*_ANY_SEATING, _FOUR, _FOUR)),
        GameKind(10, _preset("master,bank_sixes=true"), _ANY_SEATING),
        GameKind(
            15,
            _one_of(
                *(
                    "ramp=after_capture",
                    "quick,ramp=after_capture",
                    "master,pawns=2",
                    "master,blockades=wall",
                ),
                *("master,teams=true", "master,teams=true,roll_for_partner=true,bank_sixes=true"),
                *("master,must_capture=true", "nigerian,ramp=after_capture"),
            ),
            _ANY_SEATING,
        ),
    ),
    "house": (
        GameKind(30, _preset("stars"), _ANY_SEATING),
        GameKind(15, _preset("quick"), _ANY_SEATING),
        GameKind(25, _preset("teams"), (_FOUR,)),
        GameKind(30, _house_rules("classic", "stars"), _ANY_SEATING),
    ),
    "six_arms": (
        GameKind(45, _preset("classic"), _ANY_ON_SIX_ARMS),
        GameKind(20, _preset("stars"), _ANY_ON_SIX_ARMS),
        GameKind(10, _preset("quick"), _ANY_ON_SIX_ARMS),
        GameKind(10, _preset("teams"), (_SIX,)),
        GameKind(15, _house_rules("classic", "stars"), _ANY_ON_SIX_ARMS),
    ),
    # Full tables are the hardest to judge.
    "six_players": (
        GameKind(60, _preset("classic"), (_SIX,)),
        GameKind(12, _preset("classic"), _ANY_ON_SIX_ARMS),
        GameKind(9, _preset("stars"), _ANY_ON_SIX_ARMS),
        GameKind(7, _preset("quick"), _ANY_ON_SIX_ARMS),
        GameKind(6, _preset("teams"), (_SIX,)),
        GameKind(6, _house_rules("classic", "stars"), _ANY_ON_SIX_ARMS),
    ),
    **{
        name: (GameKind(85, _preset(name), _ANY_SEATING), GameKind(15, _house_rules(name), _ANY_SEATING))
        for name in ("german", "danish")
    },
}
