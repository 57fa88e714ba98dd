"""The shipped puzzles are legal and as described, and the page's copy is true to the engine."""

import gzip
from collections import Counter
from itertools import islice

import pytest

from ludo import bots, coach
from ludo.coach.puzzles import LEVELS, THEMES, Puzzle
from ludo.core.boards import BOARDS
from ludo.core.game import switches_in
from ludo.core.rules import PRESETS
from scripts import find_puzzles, page_data

PUZZLES = coach.puzzles()


def test_each_is_legal_and_its_answer_leads_every_other_move_by_three_points():
    for puzzle in PUZZLES:
        game, chances = puzzle.game(), dict(puzzle.chances)
        assert (str(game.position), str(game.rules)) == (puzzle.position, puzzle.rules)
        assert sorted(map(str, game.legal_moves)) == sorted(chances)
        assert chances.pop(puzzle.best) - max(chances.values()) >= 0.03


def test_there_are_300_across_the_presets_boards_levels_and_themes():
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) >= 300
    assert {puzzle.rules for puzzle in PUZZLES} == set(PRESETS) - {"nigerian", "master"}
    assert {switches_in(puzzle.game()).board.name for puzzle in PUZZLES} == set(BOARDS)
    kinds = Counter(kind for puzzle in PUZZLES for kind in (puzzle.level, *puzzle.themes))
    assert kinds.keys() == {*LEVELS, *THEMES}
    assert min(kinds.values()) >= 5


def test_medium_gets_most_of_them_wrong_and_those_are_not_called_easy():
    missed = [puzzle for puzzle in PUZZLES if str(bots.get("medium").choose(puzzle.game())) != puzzle.best]
    assert len(missed) > len(PUZZLES) / 2
    assert missed == [puzzle for puzzle in PUZZLES if puzzle.level != "easy"]


@pytest.mark.parametrize(
    ("position", "best", "themes"),
    [
        ("red:0,0,5,26 yellow:0,0,0,3 turn:red die:3", "26-29", ("capture",)),
        ("red:0,0,5,26 yellow:0,0,0,3 turn:red die:3", "5-8", ("restraint",)),
        ("red:0,0,5,44 yellow:0,0,0,13 turn:red die:4", "44-48", ("escape",)),
        ("red:0,0,5,36 yellow:0,0,0,13 turn:red die:5", "5-10", ("caution",)),
        ("red:0,0,5,30 yellow:0,0,0,13 turn:red die:5", "30-35", ("chase",)),
        ("red:0,0,5,8 yellow:0,0,0,13 turn:red die:3", "5-8", ("pair",)),
        ("red:0,0,5,8 yellow:0,0,0,13 turn:red die:6", "8-14", ("entry",)),
        ("red:0,0,5,50 yellow:0,0,0,13 turn:red die:3", "5-8", ("home",)),
        ("red:0,0,5,9 yellow:0,0,0,13 turn:red die:2", "5-7", ("quiet",)),
    ],
)
def test_a_theme_follows_from_the_position(position, best, themes):
    assert Puzzle(position, "classic", {best: 0.5}, 1).themes == themes


def test_the_finder_finds_a_puzzle_and_refuses_a_wrong_answer():
    (puzzle,) = islice(find_puzzles.find("classic", 2, [], first_seed=0), 1)
    assert puzzle.lead >= 0.03
    reversed_moves = dict(reversed(puzzle.chances.items()))
    assert find_puzzles.confirmed(Puzzle(puzzle.position, puzzle.rules, reversed_moves, 0), 0) is None


def test_the_pages_data_is_what_the_engine_gives_and_is_small():
    written = {path: path.read_text(encoding="utf-8") for path in page_data.PUZZLES_FOLDER.iterdir()}
    outdated = [path.name for path, text in page_data.puzzle_files().items() if written.pop(path, "") != text]
    assert (outdated, written) == ([], {}), "run python scripts/page_data.py puzzles"
    assert max(len(gzip.compress(path.read_bytes())) for path in page_data.PUZZLES_FOLDER.iterdir()) < 8000
