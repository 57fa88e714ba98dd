import math
from statistics import fmean, stdev

import numpy as np
import pytest

from ludo import Game, IllegalMoveError, SetupError, coach
from ludo.bots.network.layout import NETWORK_NAMES, WEIGHT_ROWS
from ludo.bots.network.vectors import aligned_zeros
from ludo.bots.search import compiled
from ludo.coach.rollouts import estimate_from
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import TURN
from ludo.core.game import state_of, switches_in
from tests.core.playing import played_out

MIDDLE = "red:0,0,12,30 yellow:0,0,1,35 turn:red die:6"
LATE = "red:40,50,57,57 green:45,56,57,57 yellow:30,55,57,57 turn:red die:4"
SOLVED = "red:20,40,57,57 yellow:49,57,57,57 turn:red"


def outcomes_without_table(game, games, seed, workspace=None):
    """The roller's, with the network alone to choose the moves and weigh the luck."""
    state, workspace = state_of(game), workspace or compiled.thread_workspace()
    rows = compiled.play_out(state, switches_in(game), PASS, 0, workspace, False, seed, range(games))
    return rows[:, state[TURN]].tolist()


def coverage(position, games, trials):
    """How often the interval holds the solver's chance, which these rollouts never see.

    Where there are choices, the network's slips can shift the chance by as much as the interval is wide.
    """
    game = Game.from_position(position)
    exact = coach.win_chances(game)[game.turn]
    intervals = [estimate_from(outcomes_without_table(game, games, seed)).ci95 for seed in range(trials)]
    return fmean(low <= exact <= high for low, high in intervals)


def test_the_intervals_cover_the_exact_chance():
    assert 0.9 <= coverage("red:30,57,57,57 yellow:8,57,57,57 turn:red", 100, 200) <= 0.99


def test_a_bad_network_adds_no_bias():
    """With one pawn each there is no choice, so the network only weighs the luck."""
    game = Game.from_position("red:44,57,57,57 yellow:53,57,57,57 turn:red")
    noise = aligned_zeros(len(NETWORK_NAMES), WEIGHT_ROWS)
    noise[:] = np.random.default_rng(1).normal(0, 0.25, noise.shape)
    outcomes = outcomes_without_table(game, 40_000, 1, compiled.new_workspace(noise))
    assert stdev(outcomes) > 0.4
    assert fmean(outcomes) == pytest.approx(coach.win_chances(game)["red"], abs=3 * stdev(outcomes) / 200)


def test_solved_moves_have_their_exact_chances():
    game = Game.from_position(f"{SOLVED} die:3")
    for rolled, exact in zip(coach.rollout(game, 20).moves, coach.hint(game).moves, strict=True):
        assert rolled.move == exact.move
        assert rolled.ci95[0] < exact.chance < rolled.ci95[1] < rolled.ci95[0] + 0.0001


def test_moves_are_ranked_with_far_less_spread_than_counting_wins():
    game = Game.from_position(MIDDLE)
    before, result = game.record(), coach.rollout(game, 205)
    assert [str(option.move) for option in result.moves] == ["0-1", "12-18", "30-36"]
    assert (result.games, result.place, result.approximate, game.record()) == (205, 1, False, before)
    for option in result.moves:
        assert option.ci95[0] < option.chance < option.ci95[1] < option.ci95[0] + 1 / math.sqrt(205) / 2
        assert option.loss == pytest.approx(result.moves[0].chance - option.chance)
    assert result.moves[0].loss_ci95 == (0, 0)
    assert result.moves[1].loss_ci95[0] > 0


def test_common_dice_narrow_the_difference():
    game = Game.from_position("red:2,3,50,57 green:53,54,57,57 yellow:53,55,57,57 turn:green die:1")
    first, second = coach.rollout(game, 500).moves
    apart = math.hypot(*(high - low for low, high in (first.ci95, second.ci95)))
    assert second.loss_ci95[1] - second.loss_ci95[0] < 0.9 * apart


def test_a_seed_repeats_the_result():
    game = Game.from_position(LATE)
    assert coach.rollout(game, 30, seed=-5) == coach.rollout(game.position, 30, seed=-5)
    assert coach.rollout(game, 30).moves != coach.rollout(game, 30, seed=2).moves
    fresh = coach.rollout(game, 30, seed=None)
    assert fresh == coach.rollout(game, 30, fresh.seed)


def test_plain_and_compiled_agree(monkeypatch):
    game = Game.from_position("red:53,57,57,57 green:55,57,57,57 blue:54,57,57,57 turn:red")
    game.resign("blue")
    fast = coach.rollout_chances(game, 12)
    monkeypatch.setattr("ludo.bots.strong.can_compile", lambda: False)
    for color, slow in coach.rollout_chances(game, 12).items():
        assert slow.ci95 == pytest.approx(fast[color].ci95, abs=1e-4)


def test_progress_counts_up_to_the_games():
    calls = []
    coach.rollout(Game.from_position(LATE), 25, progress=lambda *counts: calls.append(counts))
    assert calls == [(10, 25), (20, 25), (25, 25)]


def test_a_win_at_once_is_certain_and_first():
    best, other = coach.rollout(
        Game.from_position("red:20,54,56,57 yellow:0,0,1,1 turn:red die:1", "quick"), 20
    ).moves[:2]
    assert (str(best.move), best.chance, best.ci95) == ("56-57", 1, (1, 1))
    assert other.ci95[0] < 1


def test_one_game_says_nothing():
    assert coach.rollout(Game.from_position(LATE), 1).moves[0].ci95 == (0, 1)


@pytest.mark.parametrize(("rules", "total"), [("classic", 1), ("teams", 2), ("play_on=true", 1)])
def test_the_chances_of_a_position_share_out_the_win(rules, total):
    pawns = "red:50,57,57,57 green:45,57,57,57 yellow:48,57,57,57 blue:52,57,57,57"
    game = Game.from_position(f"{pawns} turn:red", rules)
    chances = {color: each.chance for color, each in coach.rollout_chances(game, 200).items()}
    assert sum(chances.values()) == pytest.approx(total)
    assert chances == pytest.approx(coach.win_chances(game), abs=0.05)


def test_a_pending_roll_gets_the_coachs_move():
    game = Game.from_position(MIDDLE)
    assert coach.rollout_chances(game, 50)["red"].chance == coach.rollout(game, 50).moves[0].chance


def test_once_there_is_a_winner_the_moves_are_for_the_next_place():
    game = Game.from_position(
        "red:40,50,57,57 green:57,57,57,57 blue:45,55,57,57 turn:red die:4", "play_on=true"
    )
    result = coach.rollout(game, 200)
    assert result.place == 2
    assert result.moves[0].chance == pytest.approx(coach.hint(game).moves[0].chance, abs=0.05)
    assert coach.rollout_chances(game)["green"] == coach.Estimate(1, (1, 1))


def test_a_side_that_resigned_never_wins_however_near_it_is():
    """Red and yellow each need a one, and red rolls first. With extra rolls it wins 5 games in 9."""
    game = Game.from_position("red:56,57,57,57 green:55,57,57,57 yellow:56,57,57,57 turn:red")
    game.resign("green")
    chances = coach.rollout_chances(game, 2000)
    assert chances["green"] == coach.Estimate(0, (0, 0))
    assert chances["red"].chance == pytest.approx(5 / 9, abs=0.01)
    game.roll(1)
    assert coach.rollout(game, 5).approximate


@pytest.mark.parametrize("roll_out", [coach.rollout, coach.rollout_chances])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"games": 0}, "games must be a whole number from 1 up"),
        ({"games": 2.5}, "games must be"),
        ({"games": True}, "games must be"),
        ({"seed": "x"}, "a seed is a whole number"),
        ({"progress": True}, "progress is a function"),
        ({"game": LATE}, "takes a Game or a Position"),
    ],
)
def test_bad_arguments_are_refused(roll_out, arguments, cause):
    with pytest.raises(SetupError, match=cause):
        roll_out(**{"game": Game.from_position(LATE)} | arguments)


def test_there_must_be_a_move_to_rank():
    with pytest.raises(IllegalMoveError, match="must be rolled first"):
        coach.rollout(Game(2))
    with pytest.raises(IllegalMoveError, match="the game is over"):
        coach.rollout(played_out(Game(2, "pawns=1", seed=1)))
