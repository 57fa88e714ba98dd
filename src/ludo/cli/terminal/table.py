"""The loop of a terminal game: humans are asked, bots choose, and everything is told."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence

from rich.text import Text

from ludo.bots import Bot
from ludo.cli.console import console
from ludo.cli.terminal.narration import move_words, opening_lines, player, result
from ludo.cli.terminal.screen import NEWS_LINES, frame
from ludo.core.color import Color
from ludo.core.engine.dice import checked_seed
from ludo.core.errors import quoted
from ludo.core.explain import lost_move_reason
from ludo.core.game import Game, state_of
from ludo.core.move import PASS_MOVE, Move
from ludo.core.rules import switches_of
from ludo.core.text import tidy, whole_number

# Long enough to follow a bot's move on the board.
_BOT_PAUSE_SECONDS = 0.35


class Table:
    def __init__(self, game: Game, bots: Mapping[Color, Bot], save: Callable[[Game], object]) -> None:
        self._game = game
        self._bots = bots
        self._save = save
        self._console = console()
        # A screen is redrawn; a pipe gets each line once, and the board when someone must choose.
        self._redraws = self._console.is_terminal and not self._console.is_dumb_terminal
        self._news: list[Text] = []

    def play(self) -> None:
        """To the end of the game. Raises EOFError or KeyboardInterrupt if the players leave first."""
        game = self._game
        for line in [Text("The game goes on.")] if game.history else opening_lines(game):
            self._tell(line)
        while not game.is_over:
            mover = game.turn
            if game.legal_moves:
                self._move()
            else:
                self._roll()
            self._save(game)
            if self._redraws and mover in self._bots and not game.legal_moves:
                self._draw()
                time.sleep(_BOT_PAUSE_SECONDS)
        self._tell(result(game))
        self._draw()

    def _roll(self) -> None:
        game = self._game
        who = player(game, game.turn)
        if game.turn not in self._bots:
            choices = ["roll again", "pass"] if game.may_decline else ["roll"]
            if self._ask(who + ", roll", choices, enter_takes_first=True):
                game.play(PASS_MOVE)
                self._tell(who + " declines the extra roll.")
                return
        before = state_of(game)
        die = game.roll()
        if not game.legal_moves:
            self._tell(who + f" rolls {die}: {lost_move_reason(before, switches_of(game.rules), die)}.")

    def _move(self) -> None:
        game = self._game
        who, die = player(game, game.turn), game.die
        move = game.play(self._choose(who))
        self._tell(who + f" rolls {die}: {move_words(move)}.")

    def _choose(self, who: Text) -> Move:
        game = self._game
        moves = game.legal_moves
        if game.turn in self._bots:
            return self._bots[game.turn].choose(game.copy(seed=checked_seed(None)))
        if len(moves) == 1:
            return moves[0]
        return moves[self._ask(who + f", play your {game.die}", [move_words(move) for move in moves])]

    def _ask(self, question: Text, choices: Sequence[str], *, enter_takes_first: bool = False) -> int:
        """The index of the choice."""
        keys = "Enter" if len(choices) == 1 else f"1-{len(choices)}"
        if self._game.legal_moves:
            keys += "; h hints"
        self._draw(choices)
        while True:
            self._console.print(question + f" ({keys}; q saves and quits): ", end="", soft_wrap=True)
            typed = tidy(input())
            if not sys.stdin.isatty():
                self._console.print()
            if typed in ("q", "quit"):
                raise EOFError
            number = 1 if enter_takes_first and not typed else whole_number(typed)
            if number and number <= len(choices):
                return number - 1
            if typed in ("h", "hint") and self._game.legal_moves:
                self._hint()
            else:
                self._tell(Text(f"{quoted(typed)} is not a choice." if typed else "Type a number."))
            if self._redraws:
                self._draw(choices)

    def _hint(self) -> None:
        from ludo import coach  # it loads the compiler

        moves = self._game.legal_moves
        for option in coach.hint(self._game).moves:
            reasons = "; ".join(map(str, option.reasons))
            self._tell(Text(f"[{moves.index(option.move) + 1}] {option.chance:.1%} chance: {reasons}"))

    def _tell(self, line: Text) -> None:
        if self._redraws:
            self._news = [*self._news, line][-NEWS_LINES:]
        else:
            self._console.print(line, soft_wrap=True)

    def _draw(self, choices: Sequence[str] = ()) -> None:
        with self._console:  # one write, so that the screen does not flicker
            if self._redraws:
                self._console.clear()
            self._console.print(frame(self._game, choices, self._news))
