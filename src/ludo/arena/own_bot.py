"""A user's bot for one game, in the terminal, on a server or in a room. Its faults are one line each."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

from ludo.arena.entrants import BotError, described, entrant_of, load
from ludo.arena.importing import homes
from ludo.bots.generators import SEED_BITS, Generators
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.names import NAME_LENGTH


class OwnBot:
    def __init__(self, text: str, seed: int | None) -> None:
        # A text seed is hashed, so what the bot is given does not lead back to the dice.
        self._seeds = random.Random(None if seed is None else str(seed))
        self._generators = Generators()
        entrant = entrant_of(text)
        self.name = entrant.short_name[:NAME_LENGTH]
        self._folder = entrant.folder
        self._generators.restart(self._new_seed())
        make = load(entrant)
        # A file runs only for the first bot made from it, so what it did to the generators must not last.
        self._generators.restart(self._new_seed())
        with self._running("could not be made: {}"):
            self._bot = make(self._new_seed())

    def choose(self, game: Game) -> Move:
        faced = f'It faced ludo.Game.from_position("{game.position}", rules="{game.rules}")'
        with self._running("raised {}. " + faced):
            move = self._bot.choose(game.copy(seed=self._new_seed()))
        try:
            return game.copy().play(move)
        except IllegalMoveError as error:
            raise BotError(f"{self.name} chose an illegal move ({error}). {faced}") from None

    def _new_seed(self) -> int:
        return self._seeds.getrandbits(SEED_BITS)

    @contextmanager
    def _running(self, fault: str) -> Iterator[None]:
        homes.enter(self._folder)
        self._generators.enter()
        try:
            yield
        except (Exception, SystemExit) as error:
            raise BotError(f"{self.name} {fault.format(described(error))}") from None
