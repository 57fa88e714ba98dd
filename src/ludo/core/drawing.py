"""The board as text, for prompts and terminals, and as SVG, for notebooks."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from ludo.core.boards.cross import (
    GRID_SIZE,
    LAP_END,
    ROUTE_CELLS,
    TRACK_CELLS,
    YARD,
    YARD_CORNERS,
    YARD_SIZE,
    YARD_SPOTS,
    Cell,
    squares_in,
)
from ludo.core.color import COLORS, SEAT, Color

Pawns = Mapping[Color, Sequence[int]]

TILE_WIDTH = 3
PALETTE = {Color.RED: "#d63c3c", Color.GREEN: "#1f9457", Color.YELLOW: "#e9b019", Color.BLUE: "#2f6fd6"}
_CELL_PIXELS = 24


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


def lay_out(pawns: Pawns, safe_squares: int = 0) -> list[list[Tile]]:
    """The grid, row by row."""
    tiles = _empty_board(safe_squares)
    for cell, colors in _pawns_by_cell(pawns).items():
        tiles[cell] = tiles[cell]._replace(pawns=tuple(colors))
    centre = Tile("", None, is_path=False)
    return [[tiles.get((x, y), centre) for x in range(GRID_SIZE)] for y in range(GRID_SIZE)]


def as_text(pawns: Pawns, safe_squares: int = 0) -> str:
    rows = lay_out(pawns, safe_squares)
    return "\n".join("".join(tile.label.center(TILE_WIDTH) for tile in row).rstrip() for row in rows)


def as_svg(pawns: Pawns, title: str, safe_squares: int = 0) -> str:
    size = GRID_SIZE * _CELL_PIXELS
    rows = lay_out(pawns, safe_squares)
    shapes = "".join(_tile_svg(tile, x, y) for y, row in enumerate(rows) for x, tile in enumerate(row))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img" '
        f'viewBox="0 0 {GRID_SIZE} {GRID_SIZE}" font-family="sans-serif" font-size=".5" font-weight="bold" '
        f'text-anchor="middle"><title>{escape(title)}</title>{shapes}</svg>'
    )


def _empty_board(safe_squares: int) -> dict[Cell, Tile]:
    tiles = dict.fromkeys(TRACK_CELLS, Tile(".", None, is_path=True))
    safe_cells = {TRACK_CELLS[square] for square in squares_in(safe_squares)}
    tiles |= dict.fromkeys(safe_cells, Tile("*", None, is_path=True))
    for color, route, (left, top), spots in zip(COLORS, ROUTE_CELLS, YARD_CORNERS, YARD_SPOTS, strict=True):
        yard = [(left + x, top + y) for x in range(YARD_SIZE) for y in range(YARD_SIZE)]
        tiles |= dict.fromkeys(yard, Tile("", color, is_path=False))
        tiles |= dict.fromkeys(spots, Tile("_", color, is_path=False))
        tiles |= dict.fromkeys(route[LAP_END:], Tile("=", color, is_path=True))
        tiles[route[0]] = Tile("P*" if route[0] in safe_cells else "P", color, is_path=True)
        tiles[route[-1]] = Tile("#", color, is_path=True)
    return tiles


def _pawns_by_cell(pawns: Pawns) -> dict[Cell, list[Color]]:
    cells = defaultdict(list)
    for color, steps in pawns.items():
        seat = SEAT[color]
        for spot, step in zip(YARD_SPOTS[seat], steps, strict=False):
            cells[spot if step == YARD else ROUTE_CELLS[seat][step - 1]].append(color)
    return cells


def _tile_svg(tile: Tile, x: int, y: int) -> str:
    fill = PALETTE[tile.color] if tile.color else "#fffdf6" if tile.is_path else "#33363f"
    edge = "#33363f" if tile.is_path else fill
    shapes = f'<rect x="{x}" y="{y}" width="1" height="1" fill="{fill}" stroke="{edge}" stroke-width=".04"/>'
    if tile.pawns or tile.mark == "_":
        ring = PALETTE[tile.pawns[0]] if tile.pawns else "none"
        shapes += f'<circle cx="{x}.5" cy="{y}.5" r=".46" fill="#fff"/>'
        shapes += f'<circle cx="{x}.5" cy="{y}.5" r=".38" fill="{ring}"/>'
    if label := tile.label.strip("._=#"):
        shapes += f'<text x="{x}.5" y="{y}.68" fill="#14151a">{label}</text>'
    return shapes
