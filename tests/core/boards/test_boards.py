import math
import re
from itertools import combinations, pairwise

import pytest

from ludo import Game, PositionError, RecordError, Rules, RulesError
from ludo.core.boards import BOARDS
from ludo.core.boards.board import square_at
from ludo.core.color import COLORS
from ludo.core.drawing import cell_of
from tests.core.playing import played_out

every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)


@every_board
def test_every_route_is_an_unbroken_line_in_the_picture(board):
    for seat in range(board.seats):
        lap = [board.track_points[square_at(board, seat, step)] for step in range(1, board.lap_end + 1)]
        route = [*lap, *board.home_points[seat]]
        assert len(route) == board.finish
        assert all(0.9 < math.dist(*hop) < 1.6 for hop in pairwise(route))


@every_board
def test_no_two_squares_of_the_picture_overlap(board):
    points = [*board.track_points, *(point for home in board.home_points for point in home[:-1])]
    assert len(board.track_points) == board.track_length
    assert min(math.dist(*pair) for pair in combinations(points, 2)) > 0.9


@every_board
def test_every_route_is_an_unbroken_line_of_text_cells(board):
    bridged = {(x + side, y) for x, y in board.grid.bridges for side in (-1, 1)}
    for color in COLORS[: board.seats]:
        route = [cell_of(board, color, step) for step in range(1, board.finish + 1)]
        assert len(set(route)) == board.finish
        assert all(math.dist(*hop) < 1.5 or bridged.issuperset(hop) for hop in pairwise(route))


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("board=german,start_out=1,entry_tries=3", "german"),
        ("Board = Danish, finish=bounce, entry_tries=3", "danish"),
        ("board=german", "german,start_out=0,entry_tries=1"),
        ("finish=bounce,entry_tries=3", "entry_tries=3,finish=bounce"),
        ("danish,board=cross,finish=exact,entry_tries=1", "classic"),
    ],
)
def test_rules_print_as_a_preset_of_their_own_board(text, canonical):
    assert str(Rules(text)) == canonical
    assert Rules(text) == Rules(canonical)


@pytest.mark.parametrize(
    ("players", "rules", "cause"),
    [
        (4, "german,start_out=2", "the German board has no start_out=2: choose 0 or 1"),
        (4, "german,pawns_to_win=1", "the German board has no pawns_to_win=1: leave pawns_to_win out"),
        (4, "german,finish=bounce", "the German board has no finish=bounce"),
        (4, "danish,finish=ladder", "the Danish board has no finish=ladder: choose exact or bounce"),
        *(
            (4, f"{board},{switch}", f"board has no {switch}")
            for board in ("german", "danish")
            for switch in ("blockades=off", "safe_squares=starts", "teams=true", "may_pass=true")
        ),
        (4, "stars,board=german", "the German board has no blockades=shield"),
        (
            ["red", "orange"],
            "german",
            "the German board seats four, red, green, yellow and blue: it has no orange",
        ),
        (6, "danish", "it has no orange"),
        (5, "teams", "teams=true needs all six, not 5"),
        (["red", "green", "blue", "orange"], "teams", "teams=true needs all six, not 4"),
    ],
)
def test_what_a_board_lacks_is_refused_with_the_cause(players, rules, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        Game(players, rules)


@pytest.mark.parametrize(
    ("pawns", "cause"),
    [
        ("red:0,0,7,7 yellow:0,0,0,0", "holds one pawn, but red's on step 7 shares one with red's on step 7"),
        ("red:0,0,43,43 yellow:0,0,0,0", "holds one pawn"),
        ("red:0,0,0,21 yellow:0,0,0,1", "yellow's on step 1 shares one with red's on step 21"),
        ("red:0,0,0,45 yellow:0,0,0,0", "red has a pawn on step 45, but steps run from 0 to 44"),
    ],
)
def test_a_position_that_the_german_board_cannot_hold_is_refused(pawns, cause):
    with pytest.raises(PositionError, match=re.escape(cause)):
        Game.from_position(f"{pawns} turn:red", "german")


def test_a_position_is_not_carried_to_another_board_unasked():
    game = Game(2, "german")
    assert Game.from_position(game.position, game.rules).position == game.position
    with pytest.raises(PositionError, match="the position is on the German board"):
        Game.from_position(game.position)


@pytest.mark.parametrize(
    ("players", "rules", "version"), [(4, "classic", 1), (5, "quick", 3), (2, "german", 3), (2, "danish", 3)]
)
def test_only_a_record_of_another_board_needs_the_newer_format(players, rules, version):
    game = played_out(Game(players, rules, seed=1))
    assert game.record().startswith(f"ludo: {version}\n")
    assert Game.from_record(game.record()).position == game.position


def test_a_record_that_seats_orange_at_the_german_board_blames_a_line():
    with pytest.raises(RecordError, match=r"line 3: .* it has no orange"):
        Game.from_record("ludo: 3\nplayers: red orange\nrules: german\n\nred 6 1-7")
