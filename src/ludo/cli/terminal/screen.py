"""The board, the players and the choices, in 80 columns by 24 rows."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from ludo.cli.console import console, wrapped
from ludo.cli.terminal.narration import dice_words, player
from ludo.core.boards.board import YARD, Board, is_home
from ludo.core.boards.pictures import Cell
from ludo.core.color import Color
from ludo.core.drawing import TILE_WIDTH, Tile, cell_of, lay_out
from ludo.core.game import Game, switches_in
from ludo.core.position import shut_ramps

HEIGHT = 23  # and the prompt
_WIDTH = 80
_GAP = 2
_LEAST_NEWS = 4


def frame(
    game: Game, choices: Sequence[str] = (), news: Sequence[Text] = (), remarks: Sequence[Text] = ()
) -> Group:
    """With `choices`, each movable pawn shows its choice's number. The latest news takes the rows left."""
    grid = switches_in(game).board.grid

    def room_under(panel: list[Text]) -> int:
        return HEIGHT - max(grid.rows, len(panel)) - 1

    remark_rows, menu = wrapped(remarks, _WIDTH), [*_hand(game), *_menu(game, choices)]
    panel = [*_players(game, with_steps=True), *menu]
    if room_under(panel) < max(len(remark_rows), _LEAST_NEWS):
        panel = [*_players(game, with_steps=False), *menu]
    if room_under(panel) < _LEAST_NEWS - 1:  # A hand's choices can fill the panel. The prompt has the name.
        panel = [line for line in menu if line]
    if len(remark_rows) > (room := max(room_under(panel), 1)):
        remark_rows = list(remarks[:room])  # Cut short, rather than lose the first.
    columns = Table.grid(padding=(0, _GAP))
    columns.add_column(width=grid.columns * TILE_WIDTH, no_wrap=True)
    columns.add_column(max_width=_panel_width(game), no_wrap=True, overflow="ellipsis")
    columns.add_row(_board(game, _numbered_cells(game) if choices else {}), Text("\n").join(panel))
    rows = [*wrapped(news, _WIDTH), *remark_rows][-room:]
    lines = Text("\n", no_wrap=True, overflow="ellipsis").join(rows)
    return Group(columns, "", lines) if rows else Group(columns)


def name_width(game: Game) -> int:
    """What the panel leaves beside the mark of the turn and the longest colour, and a prompt can hold."""
    return min(_panel_width(game) - len(">  (yellow)"), 22)


def _panel_width(game: Game) -> int:
    return _WIDTH - switches_in(game).board.grid.columns * TILE_WIDTH - _GAP


def _numbered_cells(game: Game) -> dict[Cell, str]:
    """A pawn that either die can move has two numbers."""
    numbers = defaultdict(list)
    for number, move in enumerate(game.legal_moves, 1):
        if not move.is_pass:
            numbers[cell_of(switches_in(game).board, game.mover, move.start)].append(str(number))
    return {cell: "/".join(own) if own[1:] else f"[{own[0]}]" for cell, own in numbers.items()}


def _board(game: Game, numbers: dict[Cell, str]) -> Text:
    board, position = Text(), game.position
    for y, row in enumerate(lay_out(position.pawns, switches_in(game), shut_ramps(position))):
        for x, tile in enumerate(row):
            board.append(numbers.get((x, y), tile.label).center(TILE_WIDTH), _style(tile))
        board.append("\n")
    return board[:-1]


def _style(tile: Tile) -> str:
    ink, paper = tile.paint
    return f"{'bold ' if tile.pawns else ''}{ink} on {paper}" if tile.is_path or tile.color else ""


def _players(game: Game, with_steps: bool) -> Iterator[Text]:
    board = switches_in(game).board
    for color, steps in game.position.pawns.items():
        mark = "> " if color == game.turn and not game.is_over else "  "
        note = " resigned" if color in game.resigned else ""
        yield Text(mark) + player(game, color, name_width(game)) + note
        if with_steps:
            yield Text(f"   {' '.join(_place(board, step) for step in steps)}")


def _place(board: Board, step: int) -> str:
    if not is_home(board, step):
        return "yard" if step == YARD else str(step)
    return "finish" if board.goal == board.finish else f"goal:{step}"


def _hand(game: Game) -> Iterator[Text]:
    if game.is_over:
        return
    if game.mover != game.turn:
        yield Text(f"Moving {game.mover}'s pawns")
    if switches_in(game).hand and game.hand:
        yield Text(f"Hand: {dice_words(game.hand)}{', then roll' if game.position.again else ''}", "bold")
    if game.held:
        yield Text(f"Held: {dice_words(game.held)}", "bold")


def _menu(game: Game, choices: Sequence[str]) -> Iterator[Text]:
    """A choice is never cut, since its last words may be that the pawn is lost."""
    if not choices:
        return
    yield Text()
    for number, words in enumerate(choices, 1):
        label = f"[{number}]"
        first, *others = wrapped([Text(f"{'':{len(label)}} {words}")], _panel_width(game))
        yield Text.assemble((label, "bold"), first[len(label) :])
        yield from others
    yield Text("u undo   h hint" if game.legal_moves else "u undo", "dim")


class Display:
    """A screen is redrawn; a pipe gets each line once, and the board when someone must choose."""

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
