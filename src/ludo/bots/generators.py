"""Gives each user's bot its own state of `random` and `numpy.random`, which a whole process shares.

The state is swapped behind the modules' functions, so `from random import choice` is covered too. To copy it
out takes longer than a move, so it is swapped only when another bot is to run, and copied only once used.
"""

import random
from typing import Any

import numpy as np
from numpy.random import get_bit_generator, set_bit_generator  # type: ignore[attr-defined]

SEED_BITS = 32  # NumPy's shared generator, and many others, take no more


class Generators:
    """One owner's state of both. With no seed, it is that of whoever else runs in the process."""

    def __init__(self, seed: int | None = None) -> None:
        self._python: tuple[Any, ...] = ()
        self._first_word: int | None = None  # of `random`'s stream, for as long as none has been drawn
        # It is slow to make, and so is kept for each new seed. Its owner may put another in its place.
        self._twister = np.random.MT19937(0)
        self._numpy: np.random.BitGenerator = self._twister
        if seed is not None:
            caller = in_use()
            self.restart(seed)
            caller.enter()

    def restart(self, seed: int) -> None:
        """Enter, and begin anew from a seed."""
        global _in_use
        if _in_use is not self:
            _in_use._save()
            _in_use = self
        set_bit_generator(self._twister)
        np.random.seed(seed % 2**SEED_BITS)
        random.seed(seed)
        self._python = random.getstate()
        self._first_word = random.getrandbits(32)
        random.setstate(self._python)

    def enter(self) -> None:
        """Call it before any of the owner's code. The state stays in use until another is entered."""
        global _in_use
        if _in_use is not self:
            _in_use._save()
            _in_use = self
            random.setstate(self._python)
            set_bit_generator(self._numpy)

    def _save(self) -> None:
        self._numpy = get_bit_generator()
        if self._first_word is None:
            self._python = random.getstate()
        elif random.getrandbits(32) != self._first_word:
            # The last number is the place in the stream. A step back returns the word just drawn.
            version, (*words, place), spare_normal = random.getstate()
            self._python, self._first_word = (version, (*words, place - 1), spare_normal), None


_in_use = Generators()


def in_use() -> Generators:
    return _in_use
