"""The board, the players and the choices, in 80 columns by 24 rows."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table
from rich.text import Text

from ludo.cli.console import wrapped
from ludo.cli.terminal.narration import player
from ludo.core.boards import CROSS
from ludo.core.boards.board import LAST_STEP, YARD
from ludo.core.boards.pictures import Cell
from ludo.core.color import Color
from ludo.core.drawing import PALETTE, TILE_WIDTH, Tile, cell_of, lay_out
from ludo.core.game import Game, switches_in

# What 24 rows leave beside the board, a rule under it, and the prompt.
NEWS_LINES = 24 - CROSS.grid.rows - 2

_WIDTH = 80
_PANEL_WIDTH = _WIDTH - CROSS.grid.rows * TILE_WIDTH - 2
# What the panel leaves for a name beside the mark of the turn and the longest colour.
NAME_WIDTH = _PANEL_WIDTH - len(">  (yellow)")

_INK, _PAPER = "#14151a", "#fffdf6"
_TINTS = {Color.RED: "#ffc4bf", Color.GREEN: "#b9ebc9", Color.YELLOW: "#ffeaa6", Color.BLUE: "#bdd6ff"}


def frame(
    game: Game, choices: Sequence[str] = (), news: Sequence[Text] = (), remarks: Sequence[Text] = ()
) -> Group:
    """With `choices`, each movable pawn shows its choice's number."""
    columns = Table.grid(padding=(0, 2))
    columns.add_column(width=CROSS.grid.rows * TILE_WIDTH, no_wrap=True)
    columns.add_column(max_width=_PANEL_WIDTH, no_wrap=True, overflow="ellipsis")
    columns.add_row(_board(game, _numbered_cells(game) if choices else {}), _panel(game, choices))
    if len(remark_rows := wrapped(remarks, _WIDTH)) > NEWS_LINES:
        remark_rows = list(remarks)  # Cut short, rather than lose the first.
    rows = [*wrapped(news, _WIDTH), *remark_rows][-NEWS_LINES:]
    lines = Text("\n", no_wrap=True, overflow="ellipsis").join(rows)
    return Group(columns, "", lines) if rows else Group(columns)


def _numbered_cells(game: Game) -> dict[Cell, int]:
    return {
        cell_of(switches_in(game).board, game.turn, move.start): number
        for number, move in enumerate(game.legal_moves, 1)
        if not move.is_pass
    }


def _board(game: Game, numbers: dict[Cell, int]) -> Text:
    board = Text()
    for y, row in enumerate(lay_out(game.position.pawns, switches_in(game))):
        for x, tile in enumerate(row):
            label = f"[{numbers[x, y]}]" if (x, y) in numbers else tile.label
            board.append(label.center(TILE_WIDTH), _style(tile))
        board.append("\n")
    return board[:-1]


def _style(tile: Tile) -> str:
    if len(set(tile.pawns)) > 1:
        return f"bold {_PAPER} on {_INK}"
    if tile.pawns:
        return f"bold {_INK if tile.pawns[0] == Color.YELLOW else _PAPER} on {PALETTE[tile.pawns[0]]}"
    return f"{_INK} on {_TINTS[tile.color] if tile.color else _PAPER}" if tile.mark or tile.color else ""


def _panel(game: Game, choices: Sequence[str]) -> Text:
    lines = []
    for color, steps in game.position.pawns.items():
        mark = "> " if color == game.turn and not game.is_over else "  "
        lines.append(Text(mark) + player(game, color, NAME_WIDTH))
        places = ("yard" if step == YARD else "finish" if step == LAST_STEP else str(step) for step in steps)
        lines.append(Text(f"    {' '.join(places)}"))
    lines.append(Text())
    lines += (Text.assemble((f"[{number}]", "bold"), f" {words}") for number, words in enumerate(choices, 1))
    if choices:
        lines.append(Text("u undo   h hint" if game.legal_moves else "u undo", "dim"))
    return Text("\n").join(lines)
