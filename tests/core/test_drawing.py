"""Each board as text, and as a notebook's picture."""

import math
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from ludo import Game
from ludo.core.boards import BOARDS
from ludo.core.color import COLORS
from ludo.core.drawing import cell_of

SVG = "{http://www.w3.org/2000/svg}"
each_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


@each_board
def test_a_route_can_be_followed_from_cell_to_cell(board):
    for color in COLORS[: board.seats]:
        route = [cell_of(board, color, step) for step in range(1, board.finish + 1)]
        assert len(set(route)) == len(route)
        for (x, y), (next_x, next_y) in pairwise(route):
            between = {(column, y) for column in range(min(x, next_x) + 1, max(x, next_x))}
            is_bridged = y == next_y and between <= set(board.grid.bridges)
            assert is_bridged or math.dist((x, y), (next_x, next_y)) < 1.5


@each_board
def test_no_cell_has_two_uses_or_lies_outside_the_grid(board):
    grid = board.grid
    cells = [*grid.track, *grid.bridges, *(cell for home in grid.homes for cell in (*home.steps, *home.yard))]
    assert len(set(cells)) == len(cells)
    assert all(0 <= x < grid.columns and 0 <= y < grid.rows for x, y in cells)
    assert all(set(home.spots) <= set(home.yard) for home in grid.homes)


@pytest.mark.parametrize(
    ("players", "rules", "stars", "globes", "goals"),
    [
        (4, "classic", 0, 0, 4),
        (6, "classic", 0, 0, 6),
        (6, "stars", 12, 0, 6),
        (4, "german,start_out=0", 0, 0, 16),
        (4, "danish", 8, 8, 4),
    ],
)
def test_a_board_shows_its_own_marks(players, rules, stars, globes, goals):
    position = Game(players, rules).position
    text = Counter(position.board())
    assert (text["*"], text["@"], text["#"]) == (stars, globes, goals)
    shapes = Counter(shape.get("class") for shape in ElementTree.fromstring(position._repr_svg_()).iter())
    assert (shapes["star"], shapes["globe"]) == (stars, globes)


def test_with_six_arms_a_p_is_a_purple_pawn_and_each_start_points_the_way():
    text = Game(6, "pawns=3").position.board()
    assert (text.count("P"), text.count("_")) == (3, 0)
    assert [mark for mark in text if mark in "><^v"] == ["v", "v", ">", "<", "^", "^"]


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("red:0,1,54,57 orange:0,2,53,56 purple:0,0,7,57 turn:red", "classic"),
        ("red:0,1,41,44 blue:0,0,40,43 turn:red", "german"),
        ("red:0,1,52,57 blue:0,0,51,56 turn:red", "danish"),
    ],
)
def test_each_pawn_is_drawn_in_a_place_of_its_own(position, rules):
    position = Game.from_position(position, rules).position
    initials = sorted(color[0].upper() for color, steps in position.pawns.items() for _ in steps)
    labels = list(ElementTree.fromstring(position._repr_svg_()).iter(f"{SVG}text"))
    assert sorted(label.text for label in labels) == initials
    assert len({(label.get("x"), label.get("y")) for label in labels}) == len(initials)
    assert sorted(filter(str.isupper, position.board())) == initials
