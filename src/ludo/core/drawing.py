"""The board as text, for prompts and terminals."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ludo.core.boards import CROSS
from ludo.core.boards.board import START, YARD, Board, square_at, squares_in, squares_of
from ludo.core.boards.pictures import Cell
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.engine.state import Switches

Pawns = Mapping[Color, Sequence[int]]

TILE_WIDTH = 3
PALETTE = {
    Color.RED: "#d63c3c",
    Color.GREEN: "#1f9457",
    Color.YELLOW: "#e9b019",
    Color.BLUE: "#2f6fd6",
    Color.ORANGE: "#f07818",
    Color.PURPLE: "#7a3fb0",
}
# For a colour's own squares, so that its pawns stand out. They still differ on a terminal of 256 colours.
TINTS = {
    Color.RED: "#ffc0bc",
    Color.GREEN: "#b9eac0",
    Color.YELLOW: "#fff0a6",
    Color.BLUE: "#bdd6ff",
    Color.ORANGE: "#ffc896",
    Color.PURPLE: "#dcc2f5",
}
INK, PAPER = "#14151a", "#fffdf6"
STAR, GLOBE, SHUT_RAMP = "*", "@", "x"
# Only the usual cross has it. Elsewhere it could be a purple pawn, and an arrow shows the way instead.
PRINTED_START = "P"
_ARROWS = {(1, 0): ">", (0, 1): "v", (-1, 0): "<", (0, -1): "^"}


class Tile(NamedTuple):
    """One cell of the grid."""

    mark: str  # what shows while it is empty
    color: Color | None  # whose yard, start, ramp or finish it is
    is_path: bool
    pawns: tuple[Color, ...] = ()

    @property
    def label(self) -> str:
        """At most TILE_WIDTH characters: R is a red pawn, R2 two of them, RG a red and a green."""
        counts = Counter(color[0].upper() for color in self.pawns)
        counted = "".join(f"{initial}{count if count > 1 else ''}" for initial, count in counts.items())
        labels = (counted or self.mark, "".join(counts), f"+{len(self.pawns)}")
        return next(label for label in labels if len(label) <= TILE_WIDTH)

    @property
    def paint(self) -> tuple[str, str]:
        """The colour of the label, and that behind it."""
        if len(set(self.pawns)) > 1:
            return PAPER, INK
        if self.pawns:
            return INK if self.pawns[0] in (Color.YELLOW, Color.ORANGE) else PAPER, PALETTE[self.pawns[0]]
        return INK, TINTS[self.color] if self.color else PAPER


def lay_out(pawns: Pawns, switches: Switches, shut: Collection[Color]) -> list[list[Tile]]:
    """The grid, row by row. `shut` has the colours whose ramps are."""
    board = switches.board
    tiles = _empty_board(switches, shut)
    by_cell = defaultdict(list)
    for color, steps in pawns.items():
        for pawn, step in enumerate(steps):
            by_cell[cell_of(board, color, step, pawn)].append(color)
    for cell, colors in by_cell.items():
        tiles[cell] = tiles[cell]._replace(pawns=tuple(colors))
    blank = Tile("", None, is_path=False)
    return [[tiles.get((x, y), blank) for x in range(board.grid.columns)] for y in range(board.grid.rows)]


def as_text(pawns: Pawns, switches: Switches, shut: Collection[Color]) -> str:
    rows = lay_out(pawns, switches, shut)
    return "\n".join("".join(tile.label.center(TILE_WIDTH) for tile in row).rstrip() for row in rows)


def cell_of(board: Board, color: Color, step: int, pawn: int = 0) -> Cell:
    """`pawn` counts from the hindmost, and picks its spot in the yard."""
    home, square = board.grid.homes[SEAT[color]], square_at(board, SEAT[color], step)
    if square is not None:
        return board.grid.track[square]
    return home.spots[pawn] if step == YARD else home.steps[step - board.lap_end - 1]


def marks_of(switches: Switches) -> dict[int, str]:
    """The stars and globes, by track square. On the Danish board each start is a globe of its colour."""
    board = switches.board
    stars = switches.safe_squares | squares_of(board, 0, board.stars)
    globes = board.globe_squares | board.start_squares if board.globes else 0
    return dict.fromkeys(squares_in(stars), STAR) | dict.fromkeys(squares_in(globes), GLOBE)


def _empty_board(switches: Switches, shut: Collection[Color]) -> dict[Cell, Tile]:
    board, grid, marks = switches.board, switches.board.grid, marks_of(switches)
    tiles = {cell: Tile(marks.get(square, "."), None, is_path=True) for square, cell in enumerate(grid.track)}
    tiles |= dict.fromkeys(grid.bridges, Tile("---", None, is_path=False))
    for color, home in zip(COLORS, grid.homes, strict=False):
        tiles |= dict.fromkeys(home.yard, Tile("", color, is_path=False))
        tiles |= dict.fromkeys(home.spots[: switches.pawns], Tile("_", color, is_path=False))
        ramp = SHUT_RAMP if color in shut else "="
        for step, cell in enumerate(home.steps, board.lap_end + 1):
            tiles[cell] = Tile(ramp if step < board.goal else "#", color, is_path=True)
        start = cell_of(board, color, START)
        tiles[start] = Tile(_start_mark(board, color) + tiles[start].mark.strip("."), color, is_path=True)
    return tiles


def _start_mark(board: Board, color: Color) -> str:
    (x, y), (next_x, next_y) = cell_of(board, color, START), cell_of(board, color, START + 1)
    return PRINTED_START if board is CROSS else _ARROWS[next_x - x, next_y - y]
