import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Game, IllegalMoveError, LudoError, bots, envs
from ludo.core.drawing import PALETTE
from ludo.envs import LudoEnv, LudoVectorEnv, PolicyBot
from tests.strategies import tables

RIVALS = ["medium", "easy", "random", "medium", "random"]
OTHER_BOARDS = [(5, "quick,teams=true"), (4, "classic"), (2, "german"), (3, "danish")]
MORE_RULES = [(3, "nigerian,teams=true,roll_for_partner=true"), (1, "master,bank_sixes=true,pawns=2")]


def any_legal(masks, generator):
    return (generator.random(masks.shape) * masks).argmax(axis=-1)


def assert_batch_plays_as_single_environments(opponents, rules, seed, steps):
    batch = LudoVectorEnv(2, opponents, rules)
    singles = gymnasium.vector.SyncVectorEnv([lambda: LudoEnv(opponents, rules)] * 2)
    assert data_equivalence(batch.reset(seed=seed), singles.reset(seed=seed), exact=True)
    generator = np.random.default_rng(seed)
    for step in range(steps):
        # Now and then the mask is ignored.
        actions = any_legal(batch.action_masks() | (step % 7 == 0), generator)
        assert data_equivalence(batch.step(actions), singles.step(actions), exact=True)


@pytest.mark.parametrize(
    ("rivals", "rules"),
    [(3, "classic"), (3, "quick,may_pass=true"), (3, "teams"), *OTHER_BOARDS, *MORE_RULES],
)
def test_gymnasium_accepts_it(rivals, rules):
    check_env(gymnasium.make("FairLudo-v1", opponents=RIVALS[:rivals], rules=rules).unwrapped)


@settings(max_examples=60)
@given(tables(), st.integers(0, 2**63), st.permutations(RIVALS))
def test_the_compiled_batch_agrees_with_plain_play_at_every_decision(table, seed, opponents):
    players, rules = table
    assert_batch_plays_as_single_environments(opponents[: len(players) - 1], rules, seed, steps=60)


@pytest.mark.parametrize(("rivals", "rules"), OTHER_BOARDS + MORE_RULES)
def test_the_batch_agrees_with_plain_play_through_whole_games_of_other_kinds(rivals, rules):
    assert_batch_plays_as_single_environments(RIVALS[:rivals], rules, seed=1, steps=200)


def both_kinds_of_batch(**options):
    modes = ("vector_entry_point", "sync")
    return [
        gymnasium.make_vec("FairLudo-v1", 3, mode, rules="pawns=2,start_out=2,pawns_to_win=1", **options)
        for mode in modes
    ]


def test_a_game_with_none_for_its_seed_goes_on_to_its_next_episode():
    batch, singles = both_kinds_of_batch()
    for seed in (5, [1, None, 2], [None, 7, None], [None] * 3):
        assert data_equivalence(batch.reset(seed=seed), singles.reset(seed=seed), exact=True)


def test_a_batch_cuts_episodes_short_as_gymnasiums_time_limit_does():
    batch, singles = both_kinds_of_batch(max_episode_steps=18)
    ends = np.zeros(2, int)
    for seed in (1, 2):
        assert data_equivalence(batch.reset(seed=seed), singles.reset(seed=seed), exact=True)
        for _ in range(70):
            actions = batch.action_masks().argmax(axis=1)
            result = batch.step(actions)
            assert data_equivalence(result, singles.step(actions), exact=True)
            ends += np.sum(result[2:4], axis=1)
    assert ends.all(), "some episodes should end by themselves, and some be cut short"


def test_the_batch_agrees_with_plain_play_against_the_strong_bots():
    assert_batch_plays_as_single_environments(["hard", "expert"], "quick,may_pass=true", seed=1, steps=80)


def test_a_random_agent_wins_a_quarter_of_its_games_against_three_like_it():
    batch = RecordEpisodeStatistics(gymnasium.make_vec("FairLudo-v1", 4000))
    _, infos = batch.reset(seed=1)
    generator, returns = np.random.default_rng(1), np.zeros(4000)
    while not returns.all():
        _, _, ended, _, infos = batch.step(any_legal(infos["action_mask"], generator))
        if ended.any():
            returns = np.where(ended & (returns == 0), infos["episode"]["r"], returns)
    assert set(returns) == {1, -1}
    assert np.mean(returns == 1) == pytest.approx(0.25, abs=0.025)


def test_the_agent_takes_every_colour_and_is_rewarded_for_its_own_result():
    env, generator, seen = LudoEnv(["random"] * 3, "quick"), np.random.default_rng(1), set()
    for seed in range(40):
        env.reset(seed=seed)
        terminated = False
        while not terminated:
            assert env.game.turn == env.color
            _, reward, terminated, _, _ = env.step(any_legal(env.action_masks(), generator))
            assert reward == (0 if not terminated else 1 if env.game.winner == env.color else -1)
        seen |= {env.color, reward}
    assert seen == {"red", "green", "yellow", "blue", 1, -1}
    with pytest.raises(IllegalMoveError, match="call reset"):
        env.step(5)


def test_an_opponent_can_be_any_bot():
    named, given = LudoEnv(["medium"]), LudoEnv([bots.get("medium")])
    assert data_equivalence(named.reset(seed=1), given.reset(seed=1))
    for _ in range(10):
        assert data_equivalence(named.step(0), given.step(0))


def test_an_episode_ends_when_an_opponent_fails():
    class Tiring:
        is_tired = False

        def choose(self, game):
            return "0-57" if self.is_tired else game.legal_moves[0]

    env = LudoEnv([opponent := Tiring()])
    env.reset(seed=1)
    opponent.is_tired = True
    with pytest.raises(IllegalMoveError, match="cannot play 0-57"):
        [env.step(0) for _ in range(50)]
    with pytest.raises(IllegalMoveError, match="call reset"):
        env.step(0)


def test_a_masked_action_is_flagged_and_the_first_legal_one_is_played():
    env = LudoEnv()
    env.reset(seed=1)
    observation, *_, info = copy.deepcopy(env).step(5)
    expected, *_, expected_info = env.step(env.action_masks().argmax())
    assert observation.tolist() == expected.tolist()
    assert (info["illegal_action"], expected_info["illegal_action"]) == (True, False)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [LudoEnv, lambda **options: LudoVectorEnv(3, **options), envs.env])
def test_a_copy_made_in_mid_game_plays_on_alike_and_apart(make, duplicate):
    def play(env):
        frames = []
        for _ in range(12):
            masks = env.action_masks() if hasattr(env, "action_masks") else env.last()[0]["action_mask"]
            env.step(masks.argmax(axis=-1))
            frames.append(env.render())
        env.reset()
        return [*frames, env.render()]

    env = make(render_mode="ansi")
    env.reset(seed=1)
    env.step(np.zeros(3, int) if isinstance(env, LudoVectorEnv) else 0)
    twin = duplicate(env)
    frames = play(env)
    assert len(set(frames)) == len(frames)
    assert play(twin) == frames


def test_a_picture_shows_each_pawn_in_its_colour():
    env = envs.env(2, render_mode="rgb_array")
    env.reset(options={"position": "red:0,0,1,9 yellow:0,0,0,0 turn:red die:2"})
    picture = env.render()
    assert picture.shape == (480, 480, 3)
    assert picture[6 * 32 + 16, 1 * 32 + 16].tolist() == [0xD6, 0x3C, 0x3C]
    assert picture[6 * 32 + 16, 2 * 32 + 16].tolist() == [255, 255, 255]


@pytest.mark.parametrize(("rivals", "rules"), OTHER_BOARDS + MORE_RULES)
def test_a_batch_draws_the_board_that_it_plays_on(rivals, rules):
    for mode in ("ansi", "rgb_array"):
        batch, single = LudoVectorEnv(1, RIVALS[:rivals], rules, mode), LudoEnv(RIVALS[:rivals], rules, mode)
        batch.reset(seed=1)
        single.reset(seed=1)
        assert data_equivalence(batch.render()[0], single.render())
    pixels = {f"#{bytes(pixel).hex()}" for pixel in single.render()[::4, ::4].reshape(-1, 3)}
    assert {color for color, shade in PALETTE.items() if shade in pixels} == set(single.game.players)


def test_a_batch_can_begin_some_games_again_and_never_changes_what_it_handed_out():
    batch = LudoVectorEnv(3)
    start, _ = batch.reset(seed=[5, 6, 7])
    kept = start.copy()
    moved, *_ = batch.step(np.zeros(3, np.uint8))
    again, _ = batch.reset(seed=5, options={"reset_mask": np.array([False, True, False])})
    assert again.tolist() == [moved[0].tolist(), kept[1].tolist(), moved[2].tolist()]
    assert start.tolist() == kept.tolist() != moved.tolist()


@pytest.mark.parametrize("actions", [[0, 0], [0, 0, 6], [0, -1, 0], [0.0, 1.0, 2.0], [[0, 0, 0]], None])
def test_a_batch_refuses_malformed_actions(actions):
    batch = LudoVectorEnv(3)
    batch.reset()
    with pytest.raises(IllegalMoveError, match="3 whole numbers from 0 to 5"):
        batch.step(actions)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: LudoEnv(["My_Bot.py:Clever"]), "unknown bot 'My_Bot.py:Clever'"),
        (lambda: LudoEnv("medium"), "a list such as"),
        (lambda: LudoEnv([]), "two to six play, not 1"),
        (lambda: LudoEnv(["easy"], "teams"), "needs four players"),
        (lambda: LudoEnv(render_mode="3d"), "unknown render_mode"),
        (lambda: LudoEnv().step(0), "call reset"),
        (lambda: envs.env().step(0), "call reset"),
        (lambda: LudoVectorEnv(1).step([0]), "call reset"),
        (lambda: LudoEnv(["easy"] * 4, "german"), "the German board seats four"),
        (lambda: LudoVectorEnv(1, max_episode_steps=0), "max_episode_steps must be"),
        (lambda: LudoVectorEnv(0), "num_envs must be"),
        (lambda: LudoVectorEnv(1, [bots.get("easy")]), "use LudoEnv"),
        (lambda: LudoVectorEnv(2).reset(seed=[1]), "one for each"),
    ],
)
def test_misuse_is_named(attempt, cause):
    with pytest.raises(LudoError, match=cause):
        attempt()


def test_a_policy_becomes_a_bot():
    game = Game.from_position("red:0,3,3,20 yellow:0,0,0,0 turn:red die:2")
    assert str(PolicyBot(lambda _, mask: mask.nonzero()[0][-1]).choose(game)) == "20-22"
    with pytest.raises(IllegalMoveError, match=r"action 2 is masked: red may take \[1, 3\]"):
        PolicyBot(lambda *_: 2).choose(game)


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)


def test_a_missing_extra_says_how_to_add_it():
    run = python("import sys; sys.modules['pettingzoo'] = None; import ludo.envs")
    assert 'pip install ".[envs]"' in run.stderr.splitlines()[-1]


def test_the_plain_environments_load_no_compiler():
    run = python(
        "import sys, ludo.envs, ludo.arena; ludo.envs.LudoEnv().reset(); print('numba' in sys.modules)"
    )
    assert run.stdout.split() == ["False"]


def test_with_numba_switched_off_the_plain_environments_play_and_the_batch_says_what_to_use(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    run = python(
        "import gymnasium, ludo.envs\n"
        "singles = gymnasium.make_vec('FairLudo-v1', 2, 'sync', opponents=['hard'])\n"
        "singles.reset(seed=1); print(singles.step([0, 0])[0].shape)\n"
        "gymnasium.make_vec('FairLudo-v1', 2)"
    )
    assert run.stdout == "(2, 292)\n"
    assert "SetupError: a batch is compiled" in run.stderr.splitlines()[-1]
