"""A Game as an episode: a sequence of decisions, each with an observation and a mask of actions."""

import operator
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise, starmap
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ludo.bots import NAMES, Bot, generators
from ludo.compiled.schedule import seatings
from ludo.core.color import SEAT, Color, seat_players
from ludo.core.engine.dice import splitmix64
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import Switches
from ludo.core.errors import IllegalMoveError, SetupError, quoted
from ludo.core.game import Game, choices_of, state_of, switches_in
from ludo.core.move import PASS_MOVE, Move
from ludo.core.rules import Rules, check_players, switches_of
from ludo.core.text import listed, tidy
from ludo.envs.encoding import (
    GO_ON,
    PARTS,
    action_count,
    encode,
    layout_of,
    observation_size,
    open_actions,
    reward_of,
    version_for,
)

Observation = NDArray[np.float32]
Mask = NDArray[np.bool_]
_Started = TypeVar("_Started")


class PolicyBot:
    """Makes a bot of `policy(observation, action_mask)`, which returns an action."""

    def __init__(self, policy: Callable[[Observation, Mask], Any]) -> None:
        self._policy = policy

    def choose(self, game: Game) -> Move:
        moves = game.legal_moves
        if not moves:
            raise IllegalMoveError("there is no move to choose")
        # A policy has never been shown a roll that leaves no choice.
        if len(moves) == 1:
            return moves[0]
        move = move_of(game, self._policy(*observe(game, game.turn)))
        assert move is not None  # going on is masked while a roll awaits its move
        return move


class OwnOpponent:
    """A user's bot for one episode, with generators that are neither the learner's nor another bot's."""

    def __init__(self, bot: Bot, seed: int) -> None:
        self._bot = bot
        self._generators = generators.Generators(seed)

    def choose(self, game: Game) -> Move:
        self._generators.enter()
        return self._bot.choose(game)


class Episode:
    """A game that plays itself up to each decision of a colour that has no bot."""

    def __init__(self, game: Game, bots: Mapping[Color, Bot], false_dice: int) -> None:
        self.game = game
        self.rolls = 0
        self._bots = bots
        self._false_dice = false_dice
        self._play_on()

    def shown(self) -> Game:
        """A copy whose dice to come are unrelated to the real ones."""
        return self.game.copy(seed=splitmix64(self._false_dice, self.rolls))

    def act(self, action: Any) -> None:
        """A masked action is refused, and changes nothing."""
        if move := move_of(self.game, action):
            self.game.play(move)
        elif not self.game.is_over:
            self._roll()
        self._play_on()

    def reward(self, color: Color) -> float:
        game = self.game
        return reward_of(state_of(game), switches_in(game), SEAT[color]) if game.is_over else 0.0

    def _roll(self) -> None:
        self.game.roll()
        self.rolls += 1

    def _play_on(self) -> None:
        game, learners = self.game, generators.in_use()
        try:
            while not game.is_over:
                bot, moves = self._bots.get(game.turn), game.legal_moves
                if bot is None and (len(moves) > 1 or game.may_decline):
                    return
                if not moves:
                    self._roll()
                else:
                    game.play(moves[0] if bot is None else bot.choose(self.shown()))
        finally:
            learners.enter()


def fields(players: int | Iterable[str] = 4, rules: str | Rules = "classic") -> dict[str, slice]:
    """Where each part of an observation lies, for these players and rules."""
    places = starmap(slice, pairwise(layout_of(_switches_for(players, rules))))
    return {part: place for part, place in zip(PARTS, places, strict=True) if place.stop > place.start}


def encoding_version(rules: str | Rules = "classic") -> int:
    """Of the actions and observations under these rules."""
    return version_for(switches_of(Rules(rules), ()))


def _switches_for(players: int | Iterable[str], rules: str | Rules) -> Switches:
    colors, rules = seat_players(players), Rules(rules)
    check_players(rules, colors)
    return switches_of(rules, colors)


def observation_space(players: int | Iterable[str], rules: Rules) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (observation_size(_switches_for(players, rules)),), np.float32)


def action_space(rules: Rules) -> spaces.Space[Any]:
    return spaces.Discrete(action_count(switches_of(rules, ())))


def observe(game: Game, color: Color) -> tuple[Observation, Mask]:
    size, actions = observation_size(switches_in(game)), action_count(switches_in(game))
    observation, mask = np.zeros(size, np.float32), np.zeros(actions, np.bool_)
    encode(state_of(game), switches_in(game), SEAT[color], observation, mask)
    return observation, mask


def actions_of(game: Game) -> int:
    """The mask of the mover's actions."""
    return open_actions(state_of(game), switches_in(game), SEAT[game.turn])


def action_of(game: Game, move: Move | str | None) -> int:
    """The action that plays a legal move. None stands for going on without one."""
    wanted = None if move is None else game.copy().play(move)
    for action, candidate in _moves_by_action(game).items():
        if candidate == wanted:
            return action
    raise IllegalMoveError(
        f"{game.turn} has rolled a {listed(game.hand, 'and')} and must move: {listed(game.legal_moves)}"
    )


def move_of(game: Game, action: Any) -> Move | None:
    """The move that a legal action plays, or None for the action that goes on without one."""
    number, moves = checked_action(action, action_count(switches_in(game))), _moves_by_action(game)
    if number not in moves:
        raise IllegalMoveError(
            f"action {number} is masked: {game.turn} may take {list(moves)} at {game.position}"
        )
    return moves[number]


def _moves_by_action(game: Game) -> Mapping[int, Move | None]:
    return choices_of(game) or ({PASS: PASS_MOVE, GO_ON: None} if game.may_decline else {GO_ON: None})


def checked_action(action: Any, count: int) -> int:
    try:
        if 0 <= operator.index(action) < count:
            return operator.index(action)
    except TypeError:
        pass
    raise IllegalMoveError(f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")


def started(game: _Started | None) -> _Started:
    if game is None:
        raise SetupError("there is no game yet: call reset() first")
    return game


def checked_opponents(opponents: Iterable[Any], rules: Rules) -> list[Any]:
    """One to five of them, with each built-in bot's name in its plain form."""
    if isinstance(opponents, str) or not isinstance(opponents, Iterable):
        raise SetupError(f"the opponents are a list such as ['medium'], not {quoted(opponents)}")
    checked = [tidy(each) if isinstance(each, str) and tidy(each) in NAMES else each for each in opponents]
    seatings(len(checked) + 1, rules)  # Refuses a number of players that the rules cannot seat.
    for opponent in checked:
        is_bot = callable(getattr(opponent, "choose", None)) and not isinstance(opponent, type)
        if not is_bot and not (isinstance(opponent, str) and opponent in NAMES):
            raise SetupError(
                f"unknown bot {quoted(opponent)}: choose {listed(NAMES)}, or pass an object with choose(game)"
            )
    return checked
