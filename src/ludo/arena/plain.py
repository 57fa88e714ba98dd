"""Plays a match's games through `Game`, as any bot written in Python needs."""

import hashlib
import random
from typing import Any

import numpy as np

from ludo.arena.entrants import BotError, described, load, noted
from ludo.arena.match import Match, Played
from ludo.compiled.schedule import CAPTURES, FIRST_WON, ROLLS, WON, bot_seed, scheduled_game
from ludo.core.color import SEAT
from ludo.core.engine.turns import has_won
from ludo.core.errors import IllegalMoveError, LudoError
from ludo.core.game import Game, state_of, switches_in
from ludo.core.move import Move
from ludo.core.names import NAME_LENGTH

# NumPy's shared generator, and many others, take no larger seed.
_USER_SEEDS = 2**32


class PlainPlay:
    """It reseeds the shared random generators, so it belongs in a process of its own."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._seed_generators("loading")
        self._makers = [load(entrant) for entrant in match.entrants]
        listed = list(enumerate(match.entrants))
        self._bots = {player: entrant.attribute for player, entrant in listed if entrant.is_built_in}
        self._names = {
            player: entrant.short_name[:NAME_LENGTH]
            for player, entrant in listed
            if not entrant.is_built_in or entrant.name != entrant.attribute
        }
        for player in self._bots:
            # A bot that compiles does so now, before the clock starts.
            self._new_bot(player, 0).choose(Game.from_position("red:0,1,2,3 blue:0,0,0,0 turn:red die:1"))

    def __call__(self, numbers: range) -> Played:
        outcomes = np.zeros((len(numbers), WON + len(self._makers)), np.int64)
        records = []
        for outcome, number in zip(outcomes, numbers, strict=True):
            game = self._play(number, outcome)
            if self._match.keeps_records:
                records.append(game.record())
        return Played(outcomes, records)

    def _play(self, number: int, outcome: Any) -> Game:
        rules, seed = self._match.rules, self._match.seed
        game, players = scheduled_game(rules, len(self._makers), seed, number, self._names, self._bots)
        self._seed_generators(number)
        bots = [self._new_bot(player, number) for player in range(len(self._makers))]
        first, false_dice = game.turn, self._unrelated_seed("dice", number)
        rolls = captures = 0
        while not game.is_over:
            game.roll()
            rolls += 1
            if game.die:
                player = players[game.turn]
                shown = game if player in self._bots else game.copy(seed=false_dice + rolls)
                captures += len(self._move(game, bots[player], shown, player, number).captures)
        state, switches = state_of(game), switches_in(game)
        outcome[ROLLS], outcome[CAPTURES] = rolls, captures
        outcome[FIRST_WON] = has_won(state, switches, SEAT[first])
        for color, player in players.items():
            outcome[WON + player] = has_won(state, switches, SEAT[color])
        return game

    def _new_bot(self, player: int, number: int) -> Any:
        if player in self._bots:
            return self._makers[player](bot_seed(self._match.seed, number, player))
        try:
            return self._makers[player](self._unrelated_seed(player, number) % _USER_SEEDS)
        except BaseException as error:
            name = self._match.entrants[player].name
            raise noted(BotError(f"{name} could not be made: {described(error)}"), error) from None

    def _move(self, game: Game, bot: Any, shown: Game, player: int, number: int) -> Move:
        try:
            move = bot.choose(shown)
        except BaseException as error:
            raise noted(self._fault(game, player, number, f"raised {described(error)}"), error) from None
        try:
            return game.play(move)
        except IllegalMoveError as error:
            raise self._fault(game, player, number, f"chose an illegal move ({error})") from None

    def _fault(self, game: Game, player: int, number: int, deed: str) -> LudoError:
        position, rules = str(game.position), str(game.rules)
        return BotError(
            f"{self._match.entrants[player].name} {deed} in game {number + 1} of seed {self._match.seed}. "
            f'It faced ludo.Game.from_position("{position}", rules="{rules}")',
            position,
            rules,
            game.record(),
        )

    def _seed_generators(self, occasion: object) -> None:
        seed = self._unrelated_seed("shared", occasion)
        random.seed(seed)
        np.random.seed(seed % _USER_SEEDS)

    def _unrelated_seed(self, *purpose: object) -> int:
        """For a user's bot. SplitMix64 can be run backwards to the real dice, and a hash cannot."""
        return int.from_bytes(hashlib.sha256(repr((self._match.seed, purpose)).encode()).digest()[:8])
