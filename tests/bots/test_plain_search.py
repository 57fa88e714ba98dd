"""The plain search against the compiled one, and the move from one to the other."""

import os
import subprocess
import sys
from itertools import islice
from unittest.mock import Mock

import pytest

from ludo import Game
from ludo.bots import warming
from ludo.bots.search import compiled as compiled_search
from ludo.bots.search import lookahead
from ludo.bots.search.lookahead import RANKED, plain_workspace
from ludo.compiled import cache
from ludo.core.boards import CROSS
from ludo.core.game import choices_of, state_of, switches_in
from tests.core.engine.test_invariants import wander

TABLES = [
    (2, "classic"),
    (2, "pawns=2"),
    (4, "classic"),
    (3, "stars"),
    (4, "quick"),
    (4, "teams"),
    (4, "teams,may_pass=true"),
    (6, "teams"),
    (5, "quick,play_on=true"),
    (3, "german"),
    (4, "danish"),
]


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_plain_and_compiled_give_the_same_chances_and_choices(players, rules):
    game, depths = Game(players, rules, seed=5), iter([2, 1, 1, 1])
    with_a_choice = (game for _ in wander(game, 5) if len(game.legal_moves) > 1)
    for _ in islice(with_a_choice, 3, 200, 5):
        state, switches, moves = state_of(game), switches_in(game), choices_of(game)
        choices, depth, plain = sum(1 << choice for choice in moves), next(depths, 0), plain_workspace()
        choice = lookahead.think(state, switches, choices, plain, depth, True)
        compiled_choice, compiled = compiled_search.think(state, switches, choices, depth, True)
        assert choice == compiled_choice
        for row in (RANKED + each for each in moves):
            seats = switches.board.seats
            assert plain.chances[row][:seats] == pytest.approx(compiled.chances[row][:seats], abs=1e-5)
    assert next(depths, None) is None


def printed(code, tmp_path, **variables):
    environment = os.environ | {"LUDO_CACHE_DIR": str(tmp_path)} | variables
    prelude = """
import sys, ludo
from ludo import bots, coach
game = ludo.Game.from_position("red:0,20,40,57 yellow:49,57,57,57 turn:red die:3")
"""
    return subprocess.check_output([sys.executable, "-c", prelude + code], env=environment, text=True).split()


def test_the_first_answers_need_neither_numpy_nor_the_compiler(tmp_path):
    code = """
sys.modules.update(numpy=None, numba=None)
print(bots.get("hard").choose(game), bots.get("expert").choose(game), coach.hint(game).moves[0].move)
"""
    assert printed(code, tmp_path) == ["20-23"] * 3


def test_with_numbas_own_switch_off_even_long_work_stays_plain(tmp_path):
    code = """
from ludo.bots import warming
warming.count_plain_work(warming.SEARCH, ludo.core.boards.CROSS, 1000)
print(coach.hint(game).moves[0].move, "numba" in sys.modules)
"""
    assert printed(code, tmp_path, NUMBA_DISABLE_JIT="1") == ["20-23", "False"]


@pytest.fixture
def steps(monkeypatch, tmp_path):
    """A process that has yet to think, with an empty cache. Lists what it then starts or loads."""
    taken = []
    monkeypatch.setattr(warming, "_plain_seconds", warming.defaultdict(float))
    monkeypatch.setattr(warming, "_running_compiled", set())
    monkeypatch.setattr(warming, "_compilers", {})
    monkeypatch.setattr(cache, "_folder_of_package", lambda _: tmp_path)
    monkeypatch.setattr(warming.subprocess, "Popen", lambda *_, **__: taken.append("elsewhere") or Mock())
    monkeypatch.setattr(compiled_search, "think", lambda *_, **__: taken.append("here"))
    return taken


def after_plain_work(seconds):
    warming.count_plain_work(warming.SEARCH, CROSS, seconds)
    return warming.should_search_compiled(CROSS)


def test_the_compiler_starts_once_plain_work_adds_up_and_is_used_once_it_is_done(steps, tmp_path):
    assert (after_plain_work(0.6), steps, warming.is_cold(CROSS)) == (False, [], True)
    assert (after_plain_work(0.6), after_plain_work(5), steps) == (False, False, ["elsewhere"])
    (tmp_path / f"{warming.SEARCH}.cross.0.code").touch()
    assert (after_plain_work(0), after_plain_work(0), steps) == (True, True, ["elsewhere", "here"])


def test_a_compiler_that_another_process_started_is_shared_unless_it_has_died(steps, tmp_path):
    (tmp_path / "cross.started").touch()
    assert (after_plain_work(2), steps) == (False, [])
    os.utime(tmp_path / "cross.started", (0, 0))
    assert (after_plain_work(0), steps) == (False, ["elsewhere"])


def test_nobody_stops_to_compile_what_another_process_is_compiling(steps, tmp_path):
    (tmp_path / "cross.started").touch()
    assert (after_plain_work(100), steps) == (False, [])
    os.utime(tmp_path / "cross.started", (0, 0))
    assert (after_plain_work(0), steps) == (True, ["here"])


def test_with_no_cache_a_process_that_has_long_worked_plain_compiles_for_itself(steps, monkeypatch):
    monkeypatch.setattr(cache, "_folder_of_package", lambda _: None)
    assert (after_plain_work(10), after_plain_work(100), steps) == (False, True, ["here"])


def test_the_compilers_process_leaves_the_search_where_it_is_looked_for(monkeypatch):
    monkeypatch.setattr(warming, "_running_compiled", set())
    monkeypatch.setattr(warming, "_compilers", {})
    (cache.folder_for(warming.SEARCH) / "cross.started").unlink(missing_ok=True)
    warming._start_compiler(CROSS)
    assert warming._compilers[CROSS].wait() == 0
    assert not warming.is_cold(CROSS)
