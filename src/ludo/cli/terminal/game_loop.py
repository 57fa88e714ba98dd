"""The loop of a terminal game: humans are asked, bots choose, and everything is told."""

import time
from collections.abc import Mapping, Sequence

from rich.text import Text

from ludo.bots import Bot
from ludo.bots.fixed import MediumBot
from ludo.cli.console import said_if_slow
from ludo.cli.terminal.answers import help_lines, hint_lines
from ludo.cli.terminal.narration import (
    dice_words,
    for_whom,
    move_words,
    opening_lines,
    play_words,
    resignation_words,
    result,
    roll_words,
    undo_words,
)
from ludo.cli.terminal.saves import SaveFile
from ludo.cli.terminal.screen import Display
from ludo.cli.terminal.timeline import Timeline, is_forced
from ludo.core.color import Color, parse_color
from ludo.core.engine.dice import checked_seed
from ludo.core.errors import LudoError, quoted
from ludo.core.game import Game, places_of, side_colors, state_of, switches_in
from ludo.core.hands import dice_thrown
from ludo.core.move import PASS_MOVE, Move
from ludo.core.position import Position
from ludo.core.text import tidy, whole_number

# Long enough to follow a bot's move on the board.
_BOT_PAUSE_SECONDS = 0.35


class GameLoop:
    def __init__(self, timeline: Timeline, bots: Mapping[Color, Bot], save_file: SaveFile) -> None:
        self._timeline = timeline
        self._seated_bots = bots
        self._stand_in = MediumBot()
        self._save_file = save_file
        self._display = Display()
        # So that after an undo the same play meets the same replies, even from a bot that picks by chance.
        self._replies: dict[tuple[int, Position], Move] = {}

    @property
    def _game(self) -> Game:
        return self._timeline.game

    @property
    def _bots(self) -> Mapping[Color, Bot]:
        return {**self._seated_bots, **dict.fromkeys(self._game.resigned, self._stand_in)}

    def play(self, remarks: Sequence[str] = ()) -> None:
        """To the end of the game. Raises EOFError or KeyboardInterrupt if the players leave first."""
        display = self._display
        for line in [Text("The game goes on.")] if self._game.history else opening_lines(self._game):
            display.tell(line)
        display.remark(remarks)
        while not self._game.is_over:
            self._save()
            mover = self._game.turn
            if self._game.legal_moves:
                self._move()
            else:
                self._roll()
            if (
                display.redraws
                and mover in self._bots
                and not self._game.legal_moves
                and not self._is_deserted()
            ):
                display.draw(self._game)
                time.sleep(_BOT_PAUSE_SECONDS)
        display.tell(result(self._game))
        display.draw(self._game)

    def _is_deserted(self) -> bool:
        """Whether every person has resigned, so that nobody wants to sit through the bots' moves."""
        people = set(self._game.players) - set(self._seated_bots)
        return bool(people) and people <= set(self._game.resigned)

    def _save(self) -> None:
        forks = self._save_file.forks
        path = self._save_file.write(self._timeline)
        if path and self._save_file.forks > forks:
            self._display.remark([f"Another terminal has played on, so this game is now {path.stem}."])

    def _roll(self) -> None:
        game = self._game
        who = self._display.player(game, game.turn)
        if game.turn not in self._bots:
            again = " again" if game.position.tries or game.held else ""
            choices = ["roll again", "pass"] if game.may_decline else ["roll"]
            choice = self._ask(who + f", roll{for_whom(game) or again}", choices)
            if choice is None:
                return
            if choice:
                self._play(PASS_MOVE)
                return
        for _ in range(dice_thrown(state_of(game), switches_in(game))):
            before = game.copy()
            die = self._timeline.roll()
        if not game.legal_moves:
            self._display.tell(who + roll_words(before, die))

    def _move(self) -> None:
        game = self._game
        who, moves = self._display.player(game, game.turn), game.legal_moves
        if game.turn in self._bots:
            move = self._bots_move()
        elif is_forced(state_of(game), switches_in(game)):
            move = moves[-1]
        else:
            question = f", play {'' if game.hand[1:] else 'your '}{dice_words(game.hand)}"
            choice = self._ask(who + question, [move_words(game, move) for move in moves])
            if choice is None:
                return
            move = moves[choice]
        self._play(move)

    def _play(self, move: Move) -> None:
        game = self._game
        self._display.tell(self._display.player(game, game.turn) + play_words(game, move))
        game.play(move)

    def _bots_move(self) -> Move:
        game = self._game
        moment = (len(game.history), game.position)
        if moment not in self._replies:
            with said_if_slow(self._display.player(game, game.turn) + " is thinking..."):
                self._replies[moment] = self._bots[game.turn].choose(game.copy(seed=checked_seed(None)))
        return self._replies[moment]

    def _ask(self, question: Text, choices: Sequence[str]) -> int | None:
        """The index of the choice, or None if the player undid a choice or resigned instead."""
        game, display = self._game, self._display
        keys = "Enter" if len(choices) == 1 else f"1-{len(choices)}"
        display.draw(game, choices)
        while True:
            typed = display.read(question + f" ({keys}; ? for help; q quits): ")
            match word := tidy(typed):
                case "q" | "quit":
                    raise EOFError
                case "?" | "help":
                    display.remark(help_lines(game))
                case "h" | "hint":
                    display.remark(hint_lines(game, lambda move: f"[{game.legal_moves.index(move) + 1}]"))
                case "u" | "undo":
                    if self._undo():
                        return None
                case _ if word.partition(" ")[0] == "resign":
                    if self._resign(word.partition(" ")[2] or game.turn):
                        return None
                case "" if not game.legal_moves:
                    return 0
                case _:
                    if (number := whole_number(word)) and number <= len(choices):
                        return number - 1
                    advice = "Press Enter to roll." if len(choices) == 1 else f"Type a number, {keys}."
                    display.remark([f"{quoted(typed)} is not a choice. {advice}" if word else advice])
            if display.redraws:
                display.draw(game, choices)

    def _resign(self, who: str) -> bool:
        game, display = self._game, self._display
        try:
            color, after = parse_color(who), game.copy()
            after.resign(color)
        except LudoError as error:
            display.remark([f"Cannot resign: {error}."])
            return False
        if color in self._seated_bots:
            display.remark([f"A bot plays {color}, and only a person can resign."])
            return False
        display.remark([_consequences(after, color)])
        if display.redraws:
            display.draw(game)
        if tidy(display.read(display.player(game, color) + ", resign for good? (y or n): ")) not in (
            "y",
            "yes",
        ):
            display.remark(["The game goes on."])
            return False
        game.resign(color)
        self._replies.clear()  # Another bot may now have the seat, and fewer moves.
        display.tell(display.player(game, color) + resignation_words(game, color))
        return True

    def _undo(self) -> bool:
        undone = self._timeline.undo()
        if undone is None:
            since = " since the resignation, which is final" if self._game.resigned else ""
            self._display.remark([f"There is no earlier choice to go back to{since}."])
            return False
        self._display.forget_news()
        who = self._display.player(self._game, undone.color)
        self._display.tell(who + undo_words(move_words(self._game, undone.move), undone.rolls))
        return True


def _consequences(after: Game, color: Color) -> str:
    side = side_colors(after, color)
    place = f"{' and '.join(side)} would take place {places_of(after)[color]}"
    return f"{place}, and {'the game would end' if after.is_over else 'a bot would move those pawns on'}."
