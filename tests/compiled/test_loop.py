import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Game, Rules, arena, bots
from ludo.compiled.loop import FIXED_KINDS, ROW_SIZE, lineup_of, play_fixed_games
from ludo.compiled.schedule import CAPTURES, ROLLS, WON, bot_seed, scheduled_game
from ludo.core.engine.moves import (
    GO_ROUND,
    choices_pawn_by_pawn,
    destination,
    open_destinations,
    possible_choices,
    walls_for,
)
from ludo.core.engine.state import STATE_SIZE, TURN
from ludo.core.game import state_of, switches_in
from ludo.core.rules import switches_of
from tests.cases import CASES
from tests.strategies import seeds, tables


@settings(max_examples=150)
@given(tables(), seeds, st.integers(0, 10**12), st.permutations([*FIXED_KINDS] * 2))
def test_compiled_and_plain_play_end_alike(table, seed, number, names):
    """Each roll depends on all before it. tests/envs compares the states along the way as well."""
    # A line-up has no colours, so only five or six of them play on six arms.
    count = max(len(table[0]), 5 if {"orange", "purple"} & set(table[0]) else 2)
    rules, names = Rules(table[1]), names[:count]
    game, players = scheduled_game(rules, len(names), seed, number)
    seated = {
        color: bots.get(names[player], bot_seed(seed, number, player)) for color, player in players.items()
    }
    captures = 0
    while not game.is_over:
        game.roll()
        while game.legal_moves:
            captures += len(game.play(seated[game.turn].choose(game)).captures)

    row, outcomes = np.zeros(ROW_SIZE, np.int64), np.zeros((1, WON + len(names)), np.int64)
    play_fixed_games(row, lineup_of(names, rules, bots.get), np.uint64(seed), number, outcomes)

    assert row[:STATE_SIZE].tolist() == state_of(game)
    assert (outcomes[0, ROLLS], outcomes[0, CAPTURES]) == (
        sum(entry.die is not None for entry in game.history),
        captures,
    )
    assert outcomes[0, WON + players[game.winner]] == 1


@pytest.mark.parametrize("case", CASES["whole_games"], ids=lambda case: " ".join(case["bots"]))
def test_whole_games_match_the_reference_within_sampling_error(case):
    games = 60_000
    result = arena.run(case["bots"], games, seed=1)
    # Games on shared dice count as one. Captures spread by less than 0.6 of their mean.
    errors = 4 / math.sqrt(games / len(case["bots"]))
    if "medium_wins" in case:
        assert result.players[0].win_rate == pytest.approx(case["medium_wins"], abs=errors / 2)
    else:
        assert result.rolls / games == pytest.approx(case["mean_rolls"], abs=errors * case["sd_rolls"])
        assert result.captures / games == pytest.approx(case["mean_captures"], rel=errors * 0.6)
        assert result.going_first.win_rate == pytest.approx(case["first_player_wins"], abs=errors / 2)


@settings(max_examples=40)
@given(tables(["cross", "six_arms", "danish"]), seeds)
def test_the_short_cut_to_the_possible_choices_agrees_with_asking_about_each_pawn(table, seed):
    game, bot = Game(*table, seed), bots.get("random", seed)
    switches = switches_in(game)
    while not game.is_over:
        state = state_of(game)
        walls = walls_for(state, switches, state[TURN])
        for die in range(1, 7):
            assert possible_choices(state, switches, die) == choices_pawn_by_pawn(state, switches, die, walls)
        game.roll()
        while game.legal_moves:
            game.play(bot.choose(game))


@given(tables())
def test_the_table_of_destinations_holds_under_every_switch(table):
    switches = switches_of(Rules(table[1]), table[0])
    for way, die in product((switches.finish, GO_ROUND), range(1, 7)):
        expected = [destination(switches, way, step, die, 0) for step in range(59)]
        assert list(open_destinations(switches, way, die))[:59] == expected
