"""Stepping through a record, one roll at a time."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from rich.text import Text

from ludo.cli.terminal.answers import hint_lines, legend
from ludo.cli.terminal.narration import opening_lines, play_words, resignation_words, result, roll_words
from ludo.cli.terminal.screen import HEIGHT, Display
from ludo.core.color import Color
from ludo.core.errors import quoted
from ludo.core.game import Game, record_of, replay, resignations_of, state_of, switches_in, walk
from ludo.core.hands import dice_thrown
from ludo.core.records.record import Record
from ludo.core.text import tidy, whole_number

_KEYS = [
    "Enter or f goes forward, b back, s to the start and e to the end. q quits.",
    "A number goes to that roll. h ranks the moves that the last roll allowed.",
]


def roll_numbers(record: Record) -> list[int]:
    """Before any entry, and then after each. As in the dice proof, the opening rolls come first."""
    numbers = [len(record.opening)]
    for entry in record.entries:
        numbers.append(numbers[-1] + (entry.die is not None))
    return numbers


def told_entries(record: Record) -> Iterator[str]:
    """What follows the player's name in each entry. Empty for the first of two dice, told with the second."""
    ends = {len(record.entries), *(each.after for each in record.resignations)}
    for count, (game, (_, die, move)) in enumerate(walk(record), 1):
        if move:
            rolled = game.copy()
            if die:
                rolled.roll(die)
            yield play_words(rolled, move)
        elif count not in ends and dice_thrown(state_of(game), switches_in(game)) > 1:
            yield ""
        else:
            assert die is not None
            yield roll_words(game, die)


def told_resignations(game: Game, after: int, name: Callable[[Game, Color], Text]) -> list[Text]:
    """Those that follow that many entries."""
    return [
        name(game, each.color) + resignation_words(game, each.color)
        for each in resignations_of(game)
        if each.after == after
    ]


class Stepper:
    def __init__(self, game: Game) -> None:
        self._record = record = record_of(game)
        self._numbers = roll_numbers(record)
        self._display = display = Display()
        told = zip(self._numbers[1:], record.entries, told_entries(record), strict=True)
        self._lines = {
            count: Text.assemble((f"{number if die else '':>3} ", "dim"), display.player(game, color), words)
            for count, (number, (color, die, _), words) in enumerate(told, 1)
            if words
        }
        self._stops = [0, *self._lines]  # by how many entries have been played
        self._stop = 0

    @property
    def _at(self) -> int:
        return self._stops[self._stop]

    def run(self) -> None:
        self._display.remark(_KEYS)
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                self._draw()
                where = f"Roll {self._numbers[self._at]} of {self._numbers[-1]}" if self._at else "The start"
                typed = self._display.read(Text(f"{where} (Enter, b, s, e or a roll; ? for help; q quits): "))
                if tidy(typed) in ("q", "quit"):
                    return
                self._obey(typed)
        print()

    def _game_after(self, entries: int) -> Game:
        return replay(replace(self._record, entries=self._record.entries[:entries]))

    def _draw(self) -> None:
        game, display = self._game_after(self._at), self._display
        # A screen shows the rolls that led here. A pipe has had them.
        first = max(self._stop - (HEIGHT if display.redraws else 1), 0)
        display.forget_news()
        if not self._at:
            for line in [*opening_lines(game), *told_resignations(game, 0, display.player)]:
                display.tell(line)
        for count in self._stops[first + 1 : self._stop + 1]:
            display.tell(self._lines[count])
            for told in told_resignations(game, count, display.player):
                display.tell(Text("    ") + told)
        if self._stop == len(self._lines):
            display.tell(result(game))
        display.draw(game)

    def _obey(self, typed: str) -> None:
        last = len(self._lines)
        match word := tidy(typed):
            case "" | "f" | "forward":
                self._go(self._stop + 1)
            case "b" | "back":
                self._go(self._stop - 1)
            case "s" | "start":
                self._stop = 0
            case "e" | "end":
                self._stop = last
            case "h" | "hint":
                self._display.remark(self._hint())
            case "?" | "help":
                self._display.remark([*_KEYS, *legend(self._game_after(0))])
            case _ if (number := whole_number(word)) is not None:
                self._go(bisect_left(self._stops, number, key=self._numbers.__getitem__))
            case _:
                self._display.remark([f"{quoted(typed)} is not a key.", *_KEYS])

    def _go(self, stop: int) -> None:
        if stop < 0:
            self._display.remark(["This is the start."])
        elif stop > len(self._lines):
            self._display.remark([f"The record ends with roll {self._numbers[-1]}."])
        self._stop = min(max(stop, 0), len(self._lines))

    def _hint(self) -> list[str]:
        if self._at:
            game = self._game_after(self._at - 1)
            if die := self._record.entries[self._at - 1].die:
                game.roll(die)
            if game.legal_moves:
                return hint_lines(game, label=str)
        return ["There was no move to rank here."]
