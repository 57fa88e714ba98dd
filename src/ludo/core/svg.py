"""The board as SVG, for notebooks."""

import math
from collections import defaultdict
from collections.abc import Iterator
from html import escape

from ludo.core.boards.board import START, YARD, Board, Square, slant_at, square_at
from ludo.core.boards.pictures import Point
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.drawing import GLOBE, PALETTE, Pawns, Tile, marks_of
from ludo.core.engine.state import Switches

_PIXELS = 360
_INK, _PAPER, _TABLE = "#14151a", "#fffdf6", "#33363f"
_SPOTS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_STAR = '<path d="M0-.34.2.28-.32-.1H.32L-.2.28z" fill="{ink}"/>'
_GLOBE = (
    '<g fill="none" stroke="{ink}" stroke-width=".05"><circle r=".32"/><ellipse rx=".14" ry=".32"/>'
    '<path d="M-.32 0H.32"/></g>'
)


def as_svg(pawns: Pawns, switches: Switches, title: str) -> str:
    size = switches.board.picture.size
    shapes = "".join([*_surface(switches), *_pawns(pawns, switches.board)])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS}" height="{_PIXELS}" role="img" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" font-size=".5" font-weight="bold" '
        f'text-anchor="middle"><title>{escape(title)}</title>'
        f'<rect width="{size}" height="{size}" rx=".3" fill="{_TABLE}"/>{shapes}</svg>'
    )


def _surface(switches: Switches) -> Iterator[str]:
    board = switches.board
    for seat, color in enumerate(COLORS[: board.seats]):
        yield _disc(board.yard_points[seat], board.picture.yard_size / 2 - 0.15, PALETTE[color])
        yield from (_disc(_point(board, color, YARD, pawn), 0.46, _PAPER) for pawn in range(len(_SPOTS)))
        yield from (_square(board, point, PALETTE[color]) for point in board.home_points[seat])
    starts = {square_at(board, seat, START): PALETTE[COLORS[seat]] for seat in range(board.seats)}
    marks = marks_of(switches)
    for square, point in enumerate(board.track_points):
        yield _square(board, point, starts.get(Square(square), _PAPER))
        if square in marks:
            mark = (_GLOBE if marks[square] == GLOBE else _STAR).format(ink=_TABLE)
            yield f'<g transform="translate({point[0]} {point[1]})">{mark}</g>'


def _pawns(pawns: Pawns, board: Board) -> Iterator[str]:
    by_point = defaultdict(list)
    for color, steps in pawns.items():
        for pawn, step in enumerate(steps):
            by_point[_point(board, color, step, pawn)].append(color)
    for (x, y), colors in by_point.items():
        yield _disc((x, y), 0.46, "#fff") + _disc((x, y), 0.38, PALETTE[colors[0]])
        label = Tile("", None, is_path=True, pawns=tuple(colors)).label
        yield f'<text x="{x:.2f}" y="{y + 0.18:.2f}" fill="{_INK}">{label}</text>'


def _point(board: Board, color: Color, step: int, pawn: int) -> Point:
    seat, square = SEAT[color], square_at(board, SEAT[color], step)
    if square is not None:
        return board.track_points[square]
    if step != YARD:
        return board.home_points[seat][step - board.lap_end - 1]
    (x, y), (right, down) = board.yard_points[seat], _SPOTS[pawn]
    apart = max(0.48, board.picture.yard_size / 4 / math.sqrt(2))
    return x + apart * right, y + apart * down


def _square(board: Board, point: Point, fill: str) -> str:
    if board.one_to_a_square:
        return _disc(point, 0.44, fill)
    place = f"translate({point[0]} {point[1]}) rotate({slant_at(board, point)})"
    return f'<rect x="-.47" y="-.47" width=".94" height=".94" rx=".1" transform="{place}" fill="{fill}"/>'


def _disc(point: Point, radius: float, fill: str) -> str:
    return f'<circle cx="{point[0]:.2f}" cy="{point[1]:.2f}" r="{radius:.2f}" fill="{fill}"/>'
