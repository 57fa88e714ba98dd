import hashlib
from functools import reduce
from itertools import combinations
from operator import or_

import numpy as np
import pytest

from ludo import Game, Rules
from ludo.bots.network import features
from ludo.bots.network.features import INPUTS_VERSION, encode, rule_flags
from ludo.core.game import state_of, switches_in
from ludo.core.rules import VALUES, switches_of

# When the inputs change, raise INPUTS_VERSION, add a line here and train again. Never change a line.
DIGESTS = {1: "823db948d22ff318", 2: "afb549d7672ffb34", 3: "391475b742a697df"}
SAMPLED_RULES = (
    "classic",
    "stars",
    "quick",
    "teams,play_on=true",
    "german",
    "danish",
    "blockades=off,finish=bounce,entry_tries=3,may_pass=true,pawns_to_win=1",
    "finish=ladder,safe_squares=starts,entry_rolls=1+2+3,entry_tries=2,extra_roll_on=none,pawns_to_win=3",
    "nigerian",
    "master,bank_sixes=true",
)
# The network judges who finishes next. The first two of these only set the pawns out, which the position
# shows, and `play_on` changes nothing until someone has finished. Each board has its own network.
NEED_NO_FLAG = ("pawns", "start_out", "play_on", "board")
NEEDED = {"bank_sixes": "third_six=forfeit", "roll_for_partner": "teams", "goal_jumps": "german"}
FLAGGED = [switch for switch in VALUES if switch not in NEED_NO_FLAG]


def inputs_of(game):
    """What the network reads of them: the lines and columns that are in use."""
    lines = np.zeros(features.INPUTS_SHAPE, int).tolist()
    encode(state_of(game), switches_in(game), lines)
    inputs = np.array(lines)
    counts = inputs[features.COUNT_LINE].tolist()
    stacks, facts = counts[features.STACK_COUNT], counts[features.FACT_COUNT]
    return (
        [counts[features.RACERS], counts[features.CONTENDERS]],
        inputs[features.FACT_LINE, :facts].tolist(),
        inputs[:stacks, [features.STACK_SEAT, features.STACK_GATE]].tolist(),
        inputs[:stacks, features.STACK_TRAITS :][:, : features.OWN_TRAITS + stacks].tolist(),
    )


def flags_by_value(switch):
    """For each value but the default, the flags that it changes."""
    base = Rules(NEEDED.get(switch, "classic"))
    rules = {value: Rules(f"{base},{switch}={value}") for value in VALUES[switch]}
    flags = {value: rule_flags(switches_of(each, ())) for value, each in rules.items() if each != base}
    return {value: each ^ rule_flags(switches_of(base, ())) for value, each in flags.items()}


def test_the_inputs_are_those_of_their_version():
    digest = hashlib.sha256(repr((features.FACTS, features.TRAITS, features.GATES)).encode())
    for seed, rules in enumerate(SAMPLED_RULES):
        for players in (4, 6) if "teams" in rules else (2, 3, 4):
            game = Game(players, rules, seed)
            while not game.is_over:
                if not game.held:
                    digest.update(repr(inputs_of(game)).encode())
                game.roll()
                while moves := [move for move in game.legal_moves if not move.is_pass]:
                    game.play(moves[len(game.history) % len(moves)])
    assert digest.hexdigest()[:16] == DIGESTS[INPUTS_VERSION]


def test_classic_has_no_flag():
    assert rule_flags(switches_of(Rules(), ())) == 0


@pytest.mark.parametrize("switch", FLAGGED)
def test_every_value_of_a_switch_has_a_flag_that_the_network_is_shown(switch):
    flags = flags_by_value(switch)
    assert flags
    assert all(0 < each < 1 << features._RULE_FLAGS for each in flags.values()), flags


# Of `entry_rolls`, the network is told only how many faces enter, and whether six is one.
@pytest.mark.parametrize("switch", [switch for switch in FLAGGED if switch != "entry_rolls"])
def test_the_values_of_a_switch_are_told_apart(switch):
    flags = flags_by_value(switch)
    assert len(set(flags.values())) == len(flags), flags


def test_no_two_switches_share_a_flag():
    bits = {switch: reduce(or_, flags_by_value(switch).values()) for switch in FLAGGED}
    assert [(one, other) for one, other in combinations(bits, 2) if bits[one] & bits[other]] == []
