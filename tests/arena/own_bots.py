"""Bots as users write them, good and bad."""

import ctypes
import os
import random
import sys
import time

import numpy as np

from ludo import bots


class Medium:
    def choose(self, game):
        return bots.get("medium").choose(game)


class Vandal(Medium):
    """Plays as Medium does, and then wrecks all that it was handed."""

    def choose(self, game):
        move = super().choose(game)
        game.legal_moves.clear()
        game.play(game.legal_moves[-1])
        if not game.is_over:
            game.roll(6)
        return str(move)


class Seeded:
    def __init__(self, seed):
        self.generator = random.Random(seed)

    def choose(self, game):
        return self.generator.choice(game.legal_moves)


seeded_once = Seeded(1)


def shared_generators(game):
    return game.legal_moves[(random.randrange(9) + np.random.randint(9)) % len(game.legal_moves)]


def chatty(game):
    print("thinking")
    return game.legal_moves[0]


def fears_fives(game):
    return game.legal_moves[0] if game.die != 5 else 1 / 0


def jumps(game):
    return "0-57"


def forgets_to_return(game):
    game.legal_moves[0]


def quits(game):
    sys.exit(3)


def crashes(game):
    os._exit(7)


def hangs(game):
    print("stuck")
    while True:
        pass


def segfaults(game):
    ctypes.string_at(0)


def hangs_in_c(game):
    sum(range(10**18))


def shrugs_off_exceptions(game):
    while True:
        try:
            time.sleep(1)
        except BaseException:
            continue


def crashes_on_a_capture(game):
    return os._exit(7) if game.die == 1 and game.legal_moves[0].captures else game.legal_moves[0]


class Nth:
    def __init__(self, index=0, seed=None):
        self.index, self.seed = index, seed

    def choose(self, game):
        return game.legal_moves[self.index]


def nth(game, index=0):
    return game.legal_moves[index]


class NeedsWeights(Medium):
    def __init__(self, weights):
        self.weights = weights


class CannotStart(Medium):
    def __init__(self):
        raise OSError("no weights")
