"""A screen is redrawn; a pipe gets each line once, and the board when someone must choose."""

import sys
from collections.abc import Iterable, Sequence

from rich.text import Text

from ludo.cli.console import console
from ludo.cli.terminal.narration import player
from ludo.cli.terminal.screen import HEIGHT, frame, name_width
from ludo.core.color import Color
from ludo.core.game import Game


class Display:
    def __init__(self) -> None:
        self._console = console()
        self.redraws = self._console.is_terminal and not self._console.is_dumb_terminal
        self._news: list[Text] = []
        self._remarks: list[Text] = []

    def player(self, game: Game, color: Color) -> Text:
        return player(game, color, name_width(game) if self.redraws else None)

    def tell(self, line: Text) -> None:
        """Something that happened in the game."""
        if self.redraws:
            self._news = [*self._news, line][-HEIGHT:]
        else:
            self._console.print(line, soft_wrap=True)

    def remark(self, lines: Iterable[str]) -> None:
        """Something that stays in sight until the player next types, and then goes."""
        for line in map(Text, lines):
            if self.redraws:
                self._remarks.append(line)
            else:
                self._console.print(line, soft_wrap=True)

    def forget_news(self) -> None:
        self._news = []

    def draw(self, game: Game, choices: Sequence[str] = ()) -> None:
        with self._console:  # one write, so that the screen does not flicker
            if self.redraws:
                self._console.clear()
            self._console.print(frame(game, choices, self._news, self._remarks))

    def read(self, prompt: Text) -> str:
        self._console.print(prompt, end="", soft_wrap=True)
        typed = input()
        if not sys.stdin.isatty():
            self._console.print()
        self._remarks = []
        return typed.strip()
