"""Learns Ludo from wins and losses alone, in NumPy. Run: python examples/learner.py [STEPS]

The policy scores each legal move by a weighted sum of what the observation says about it, and learns the
weights by REINFORCE: make the moves of a game that went well more likely. It needs the `envs` extra.
"""

import sys

import numpy as np

from ludo import arena
from ludo.envs import FIELDS, LudoVectorEnv, PolicyBot

GAMES_AT_ONCE = 4096
STEPS_PER_UPDATE = 10
PAWNS = 4
OPPONENTS = ["random"] * 3


def move_features(observations):
    """A row for each pawn: its move's features, and each again times how far on the move ends."""
    moves = observations[..., FIELDS["moves"]].reshape(*observations.shape[:-1], PAWNS, -1)
    return np.concatenate([moves, moves * moves[..., :1]], axis=-1)


def scores(weights, features, masks):
    return np.where(masks[..., :PAWNS], features @ weights, -1e9)


def train(steps):
    envs = LudoVectorEnv(GAMES_AT_ONCE, OPPONENTS)
    observations, _ = envs.reset(seed=0)
    generator = np.random.default_rng(0)
    weights = np.zeros(move_features(observations).shape[-1], np.float32)
    # For each game in play: the change of weights that would make its moves so far more likely.
    traces = np.zeros((GAMES_AT_ONCE, len(weights)), np.float32)
    gradient, mean_reward, wins, games = np.zeros_like(weights), 0.0, 0, 0

    for step in range(1, steps + 1):
        features = move_features(observations)
        logits = scores(weights, features, envs.action_masks())
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        actions = (logits + generator.gumbel(size=logits.shape)).argmax(axis=1)
        traces += np.einsum("gp,gpf->gf", np.eye(PAWNS, dtype=np.float32)[actions] - chances, features)

        observations, rewards, ended, _, _ = envs.step(actions)
        if ended.any():
            mean_reward += 0.1 * (rewards[ended].mean() - mean_reward)
            gradient += (rewards[ended] - mean_reward) @ traces[ended]
            traces[ended] = 0
            wins, games = wins + (rewards > 0).sum(), games + ended.sum()
        if step % STEPS_PER_UPDATE == 0 and gradient.any():
            weights += 0.3 * gradient / np.linalg.norm(gradient)
            gradient[:] = 0
        if games >= 100_000:
            print(f"step {step:6,}: won {wins / games:.1%} of the last {games:,} games")
            wins = games = 0
    return weights


if __name__ == "__main__":
    learned = train(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
    bot = PolicyBot(lambda observation, mask: scores(learned, move_features(observation), mask).argmax())
    print(arena.run([bot, *OPPONENTS], games=400, seed=1))
