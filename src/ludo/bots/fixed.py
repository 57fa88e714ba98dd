"""The bots that follow a rule of thumb. They run as plain Python, so they need no compiler."""

from abc import ABC, abstractmethod

from ludo.bots.medium_tables import medium_choice
from ludo.compiled.policies import choose_easy, choose_random
from ludo.core.engine.dice import checked_seed
from ludo.core.engine.state import State, Switches
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game, choices_of, state_of, switches_in
from ludo.core.move import Move


class BuiltInBot(ABC):
    """Joins a way of choosing over integers to a Game."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = checked_seed(seed)
        self._decisions = 0

    def choose(self, game: Game) -> Move:
        moves = choices_of(game)
        if not moves:
            cause = "the game is over" if game.is_over else "the die must be rolled first"
            raise IllegalMoveError(f"there is no move to choose: {cause}")
        return moves[self.decide(state_of(game), switches_in(game), sum(1 << choice for choice in moves))]

    def decide(self, state: State, switches: Switches, choices: int) -> int:
        """The same with no Game, for the arena. It is not public."""
        choice = self._pick(state, switches, choices)
        self._decisions += 1
        return choice

    @abstractmethod
    def _pick(self, state: State, switches: Switches, choices: int) -> int: ...


class RandomBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return choose_random(choices, self._seed, self._decisions)


class EasyBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return choose_easy(state, switches, choices, self._seed, self._decisions)


class MediumBot(BuiltInBot):
    def _pick(self, state: State, switches: Switches, choices: int) -> int:
        return medium_choice(state, switches, choices)
