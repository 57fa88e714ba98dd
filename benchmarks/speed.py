"""Rolls a second with four random players, beside other Ludo engines. Run: python benchmarks/speed.py

It needs the `envs` extra. Rivals that are not installed are left out; see `rivals.py`.

The contenders take short turns on one core, timed by CPU time, so that a change in the machine's speed
touches all alike. Each figure is the median of its turns.
"""

import random
import statistics
import time
from collections.abc import Callable
from itertools import count

import numpy as np
import rivals

import ludo
from ludo import arena
from ludo.envs import LudoVectorEnv

ROUNDS = 15
TURN_SECONDS = 0.4
ARENA_GAMES = 40_000
BATCH_SIZE = 4096

RULES_DIFFER = """\
The rules differ, so games differ in length, and rolls are compared instead:
  Fair Ludo         the classic preset: blockades, no safe squares, an exact finish
  ludopy            stars that a pawn jumps between, safe globes, a bounce at the finish
  ludo-king-engine  safe squares, extra rolls for a capture or a finish, a third six forfeit
  OpenSpiel maedn   Mensch aergere Dich nicht: a track of 40 squares, no blockades"""


def compiled_loop() -> Callable[[], int]:
    """Through the arena, so that seating and statistics are paid for too."""
    return lambda: arena.run(["random"] * 4, ARENA_GAMES, jobs=1).rolls


def batch_environment() -> Callable[[], int]:
    """Python picks the agent's moves from the masks, and every observation is made."""
    envs, generator = LudoVectorEnv(BATCH_SIZE, ["random"] * 3), np.random.default_rng()
    _, infos = envs.reset()
    rolls_so_far = infos["rolls"]

    def step() -> int:
        nonlocal rolls_so_far
        masks = envs.action_masks()
        _, _, ended, _, infos = envs.step((generator.random(masks.shape) * masks).argmax(axis=1))
        rolls = int((infos["rolls"] - rolls_so_far).sum())
        rolls_so_far = np.where(ended, 0, infos["rolls"])
        return rolls

    return step


def plain_loop() -> Callable[[], int]:
    seeds = count()

    def play() -> int:
        game, rolls = ludo.Game(4, seed=next(seeds)), 0
        while not game.is_over:
            game.roll()
            if moves := game.legal_moves:
                game.play(random.choice(moves))
            rolls += 1
        return rolls

    return play


COMPILED, BATCH, PLAIN = "Fair Ludo, compiled loop", "Fair Ludo, batch environment", "Fair Ludo, plain Game"
LUDOPY, MAEDN = "ludopy", "OpenSpiel maedn, C++ loop"
CONTENDERS = {
    COMPILED: compiled_loop,
    BATCH: batch_environment,
    PLAIN: plain_loop,
    LUDOPY: rivals.ludopy_game,
    "ludo-king-engine": rivals.ludo_king_game,
    MAEDN: rivals.maedn_game,
}
TARGETS = [(COMPILED, LUDOPY, 1200), (COMPILED, MAEDN, 15), (BATCH, LUDOPY, 200), (PLAIN, LUDOPY, 5)]


def one_turn(play: Callable[[], int]) -> float:
    started, rolls = time.process_time(), 0
    while time.process_time() - started < TURN_SECONDS:
        rolls += play()
    return rolls / (time.process_time() - started)


def two_cores_over_one() -> float:
    """By the wall clock, so it needs two idle cores."""

    def seconds(jobs: int) -> float:
        return arena.run(["random"] * 4, 4 * ARENA_GAMES, seed=1, jobs=jobs).seconds

    return statistics.median(seconds(1) / seconds(2) for _ in range(7))


def main() -> None:
    print(RULES_DIFFER, end="\n\n")
    players = {}
    for name, make in CONTENDERS.items():
        try:
            players[name] = make()
        except ImportError as error:
            print(f"Left out: {name} ({error})")
    for play in players.values():
        one_turn(play)  # Compiles and warms up.
    rounds = [{name: one_turn(play) for name, play in players.items()} for _ in range(ROUNDS)]

    print(f"{'rolls a second, one core':30}{'median':>12}{'lowest':>12}{'highest':>12}")
    for name in players:
        rates = [turns[name] for turns in rounds]
        print(f"{name:30}{statistics.median(rates):12,.0f}{min(rates):12,.0f}{max(rates):12,.0f}")
    print()
    for ours, theirs, target in TARGETS:
        if theirs in players:
            ratio = statistics.median(turns[ours] / turns[theirs] for turns in rounds)
            print(f"{ours} / {theirs}: {ratio:,.1f}x (target {target:,}x)")
    print(f"Two cores / one: {two_cores_over_one():.2f}x (target 1.8x)")


if __name__ == "__main__":
    main()
