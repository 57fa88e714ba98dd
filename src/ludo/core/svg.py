"""The board as SVG, for notebooks."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from html import escape

from ludo.core.boards import CROSS
from ludo.core.boards.board import START, YARD, Board, slant_at, square_at
from ludo.core.boards.pictures import Point
from ludo.core.color import COLORS, SEAT, Color
from ludo.core.drawing import GLOBE, INK, PALETTE, PAPER, PRINTED_START, STAR, TINTS, Pawns, Tile, marks_of
from ludo.core.engine.state import Switches

_PIXELS = 360
_MARGIN = 0.2
_TABLE = "#33363f"
_SPOTS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_MARKS = {
    STAR: f'<path class="star" d="M0-.34.2.28-.32-.1H.32L-.2.28z" fill="{_TABLE}"/>',
    GLOBE: f'<g class="globe" fill="none" stroke="{_TABLE}" stroke-width=".05"><circle r=".32"/>'
    '<ellipse rx=".14" ry=".32"/><path d="M-.32 0H.32"/></g>',
}
_PADLOCK = (
    f'<g class="shut"><rect x="-.26" y="-.06" width=".52" height=".4" rx=".06" fill="{_TABLE}"/>'
    f'<path d="M-.15 0v-.16a.15.15 0 0 1 .3 0V0" fill="none" stroke="{_TABLE}" stroke-width=".08"/></g>'
)
_ARROW = f'<path d="M-.26 0H.26M.06-.18.26 0 .06.18" fill="none" stroke="{_TABLE}" stroke-width=".09"/>'


def as_svg(pawns: Pawns, switches: Switches, shut: Collection[Color], title: str) -> str:
    board = switches.board
    by_point = defaultdict(list)
    for color, steps in pawns.items():
        for pawn, step in enumerate(steps):
            by_point[_point(board, color, step, pawn)].append(color)
    shapes = [
        *_track(board),
        *(shape for color in COLORS[: board.seats] for shape in _home(switches, color)),
        *(mark for point, mark in _marks(switches).items() if point not in by_point),
        *(_placed(_PADLOCK, _point(board, color, board.lap_end + 1)) for color in shut),
        *(_stack(point, colors) for point, colors in by_point.items()),
    ]
    corner, size = -_MARGIN, board.picture.size + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS}" height="{_PIXELS}" role="img" '
        f'viewBox="{corner} {corner} {size} {size}" font-family="sans-serif" font-weight="bold" '
        f'text-anchor="middle"><title>{escape(title)}</title>'
        f'<rect x="{corner}" y="{corner}" width="{size}" height="{size}" rx=".3" fill="{_TABLE}"/>'
        f"{''.join(shapes)}</svg>"
    )


def _track(board: Board) -> Iterator[str]:
    if board.one_to_a_square:  # Round squares do not touch, so a line shows the way.
        yield _polygon(board.track_points, f'fill="none" stroke="{PAPER}" stroke-width=".1"')
    yield from (_square(board, point, PAPER) for point in board.track_points)


def _home(switches: Switches, color: Color) -> Iterator[str]:
    board, seat = switches.board, SEAT[color]
    yield _disc(board.yard_points[seat], board.picture.yard_size / 2 - 0.15, PALETTE[color])
    yield from (_disc(_point(board, color, YARD, pawn), 0.46, TINTS[color]) for pawn in range(switches.pawns))
    own_squares = [_point(board, color, START), *board.home_points[seat]]
    if board.goal == board.finish:
        own_squares.pop()
        # The finish is the colour's wedge of the centre, as wide as its arm.
        middle, edge = board.picture.size / 2, board.picture.home[-1][0] - 0.5
        wedge = [(middle, middle), (edge, middle - 1.5), (edge, middle + 1.5)]
        paint = f'fill="{PALETTE[color]}" stroke="{_TABLE}" stroke-width=".06"'
        yield _polygon(board.picture.turned(wedge, seat / board.seats), paint)
    yield from (_square(board, point, TINTS[color]) for point in own_squares)


def _marks(switches: Switches) -> dict[Point, str]:
    """A star or a globe takes the place of a start's own mark."""
    board, marks = switches.board, {}
    for color in COLORS[: board.seats]:
        start, (x, y) = _point(board, color, START), _point(board, color, START + 1)
        arrow = _placed(_ARROW, start, round(math.degrees(math.atan2(y - start[1], x - start[0]))))
        marks[start] = _text(start, PRINTED_START, INK) if board is CROSS else arrow
    for square, mark in marks_of(switches).items():
        marks[board.track_points[square]] = _placed(_MARKS[mark], board.track_points[square])
    return marks


def _stack(point: Point, colors: list[Color]) -> str:
    tile = Tile("", None, is_path=True, pawns=tuple(colors))
    ink, fill = tile.paint
    return _disc(point, 0.47, PAPER) + _disc(point, 0.41, fill) + _text(point, tile.label, ink)


def _point(board: Board, color: Color, step: int, pawn: int = 0) -> Point:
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
    shape = f'<rect x="-.47" y="-.47" width=".94" height=".94" rx=".1" fill="{fill}"/>'
    return _placed(shape, point, slant_at(board, point))


def _placed(shape: str, point: Point, degrees: int = 0) -> str:
    return f'<g transform="translate({point[0]} {point[1]}) rotate({degrees})">{shape}</g>'


def _polygon(points: list[Point], paint: str) -> str:
    corners = " ".join(f"{x},{y}" for x, y in points)
    return f'<polygon points="{corners}" {paint}/>'


def _text(point: Point, label: str, ink: str) -> str:
    size = 0.6 - 0.1 * len(label)
    place = f'x="{point[0]:.2f}" y="{point[1] + 0.36 * size:.2f}"'
    return f'<text {place} font-size="{size:.1f}" fill="{ink}">{label}</text>'


def _disc(point: Point, radius: float, fill: str) -> str:
    return f'<circle cx="{point[0]:.2f}" cy="{point[1]:.2f}" r="{radius:.2f}" fill="{fill}"/>'
