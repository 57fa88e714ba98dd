import random

import pytest
from pettingzoo.test import api_test, render_test, seed_test

from ludo import IllegalMoveError, LudoError, envs

# Its advice on names, and on observations that carry a mask, from which its own board games are exempt.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")

PASS, GO_ON = 4, 5


def at(position, rules="classic", seed=1):
    env = envs.env([part.split(":")[0] for part in position.split() if "," in part], rules)
    env.reset(seed=seed, options={"position": position})
    return env


def legal(env):
    return env.last()[0]["action_mask"].nonzero()[0].tolist()


def final_rewards(env):
    picker, totals = random.Random(1), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        totals[agent] += reward
        env.step(None if terminated else picker.choice(legal(env)))
    return totals


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (4, "classic"),
        (2, "quick,may_pass=true"),
        (3, "stars,play_on=true"),
        (4, "teams"),
        (2, "pawns=1"),
        (6, "quick,teams=true"),
        (["green", "purple"], "classic"),
        (3, "german"),
        (4, "danish"),
    ],
)
def test_pettingzoo_accepts_it(players, rules):
    api_test(envs.env(players, rules), num_cycles=200)
    seed_test(lambda: envs.env(players, rules), num_cycles=50)


@pytest.mark.parametrize(("players", "rules"), [(2, "classic"), (6, "stars"), (2, "german"), (2, "danish")])
def test_pettingzoo_accepts_its_rendering(players, rules):
    render_test(lambda render_mode: envs.env(players, rules, render_mode))


def test_an_agent_is_asked_only_when_it_has_a_choice():
    env = envs.env()
    env.reset(seed=1)
    while not env.terminations["red"]:
        assert env.agent_selection == env.game.turn
        assert len(legal(env)) == len(env.game.legal_moves) > 1
        env.step(legal(env)[0])


def test_a_six_keeps_the_turn():
    env = at("red:0,0,5,20 yellow:3,9,15,30 turn:red die:6")
    env.step(0)
    assert env.agent_selection == "red"
    assert env.game.position.pawns["red"] == (0, 1, 5, 20)


@pytest.mark.parametrize(("action", "mover"), [(GO_ON, "red"), (PASS, "yellow")])
def test_under_may_pass_an_extra_roll_is_a_decision(action, mover):
    env = at("red:0,0,5,20 yellow:3,9,15,30 turn:red die:6", "may_pass=true")
    env.step(0)
    assert (env.agent_selection, env.game.die, legal(env)) == ("red", None, [PASS, GO_ON])
    env.step(action)
    assert env.agent_selection == mover


@pytest.mark.parametrize(
    ("rules", "rewards"),
    [
        ("quick", [1, -1, -1, -1]),
        ("quick,play_on=true", [1, 1 / 3, -1 / 3, -1]),
        ("quick,teams=true", [1, 1, -1, -1]),
        ("quick,teams=true,play_on=true", [1, 1, -1, -1]),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_every_seat_gets_its_final_reward(rules, rewards, seed):
    env = envs.env(4, rules)
    env.reset(seed=seed)
    totals, game = final_rewards(env), env.game
    order = game.places
    if "teams" in rules:
        order = [game.winner, game.players[game.players.index(game.winner) - 2]]
    order += [color for color in game.players if color not in order]
    assert [totals[color] for color in order] == pytest.approx(rewards)


def test_of_three_teams_one_wins():
    env = envs.env(6, "quick,teams=true")
    env.reset(seed=1)
    totals, colors = final_rewards(env), env.game.players
    winners = {env.game.winner, colors[colors.index(env.game.winner) - 3]}
    assert totals == {color: 1 if color in winners else -1 for color in colors}


def test_a_game_without_any_choice_still_has_one_step_and_its_rewards():
    env = envs.env(2, "pawns=1")
    env.reset(seed=1)
    assert legal(env) == [GO_ON]
    assert final_rewards(env)[env.game.winner] == 1


@pytest.mark.parametrize(("action", "cause"), [(0, "masked: red may take"), (6, "0 to 5"), (None, "0 to 5")])
def test_an_illegal_action_is_refused_and_changes_nothing(action, cause):
    env = at("red:0,0,5,20 yellow:3,9,15,30 turn:red die:2")
    with pytest.raises(IllegalMoveError, match=cause):
        env.step(action)
    assert str(env.game.position) == "red:0,0,5,20 yellow:3,9,15,30 turn:red die:2"


def test_a_position_must_hold_the_agents():
    with pytest.raises(LudoError, match="just these colours: red green yellow"):
        envs.env(3).reset(options={"position": "red:0,0,0,0 blue:0,0,0,0 turn:red"})


def test_an_observation_is_as_documented():
    env = at("red:0,0,0,22 green:0,3,7,53 blue:0,0,0,32 turn:green die:4")
    seen = env.observe("green")
    part = {name: seen["observation"][place] for name, place in envs.FIELDS.items()}
    assert seen["observation"].shape == (292,)
    assert seen["action_mask"].tolist() == [0, 1, 1, 1, 0, 0]
    assert part["pawns"] * 57 == pytest.approx([0, 3, 7, 53, 0, 0, 0, 0, 0, 0, 0, 32, 0, 0, 0, 22])
    board = part["board"].reshape(4, 58) * 4
    assert {(side, step): board[side, step] for side, step in zip(*board.nonzero(), strict=True)} == {
        **{(0, step): 1 for step in (0, 3, 7, 53)},
        (2, 0): 3,
        (2, 32): 1,
        (3, 0): 3,
        (3, 22): 1,
    }
    assert part["racing"].tolist() == [1, 0, 1, 1]
    assert part["turn"].tolist() == [1, 0, 0, 0]
    assert part["die"].tolist() == [0, 0, 0, 1, 0, 0]
    # On green's route, blue stands on step 6 and red on step 9.
    assert part["moves"].reshape(4, 7).tolist() == [
        [0] * 7,
        pytest.approx([7 / 57, 0, 0, 1, 0, 0, 0]),
        pytest.approx([11 / 57, 0, 0, 0, 0, 1 / 3, 2 / 3]),
        [1, 0, 0, 0, 1, 0, 0],
    ]
    waiting = env.observe("blue")
    assert not waiting["action_mask"].any()
    assert waiting["observation"][envs.FIELDS["turn"]].tolist() == [0, 0, 1, 0]


def test_an_observation_shows_an_entry_that_captures_and_the_sixes_so_far():
    env = at("red:0,0,0,9 yellow:0,0,0,27 turn:red die:6 sixes:2", "third_six=forfeit")
    observation = env.observe("red")["observation"]
    assert observation[envs.FIELDS["moves"]][:3] == pytest.approx([1 / 57, 1, 1])
    assert observation[envs.FIELDS["counters"]].tolist() == [1, 0]


def test_every_colour_sees_the_same_position_alike():
    red = at("red:0,3,7,53 green:0,0,0,22 turn:red die:4").last()[0]
    blue = at("red:0,0,0,22 blue:0,3,7,53 turn:blue die:4").last()[0]
    assert red["observation"].tolist() == blue["observation"].tolist()
