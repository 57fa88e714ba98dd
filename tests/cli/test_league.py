import json
import signal
import sys

import pytest

from tests.arena import own_bots
from tests.cli.running import assert_refused, ludo, ludo_process
from tests.cli.test_arena import started

FILE = own_bots.__file__


def test_json_ranks_the_bots_and_names_each_failure():
    run = ludo("league", f"x={FILE}:jumps", "random", f"{FILE}:chatty", "--games", 4, "--seed", 1, "--json")
    result = json.loads(run.stdout)
    ratings = [player["rating"] for player in result["players"]]
    assert (run.returncode, result["games"], ratings) == (0, 12, sorted(ratings, reverse=True))
    assert all(player["ci95"][0] < player["rating"] < player["ci95"][1] for player in result["players"])
    assert result["players"][-1]["failure"].startswith("x chose an illegal move")


def test_the_tables_fit_a_narrow_terminal_and_show_names_as_typed():
    bots = ["[red]A=medium", *["random"] * 13]
    lines = ludo(
        "league", *bots, "--games", 2, "--seed", 1, "--rules", "quick", COLUMNS="56"
    ).stdout.splitlines()
    assert any("[red]A" in line for line in lines)
    pairs = [line for line in lines if line.lstrip().startswith("#14")]
    assert [len(line.split()) for line in pairs] == [14, 1, 2]
    assert max(map(len, pairs)) <= 56


def test_an_error_is_one_line():
    assert_refused(ludo("league", "easy", "Class/*.py:MyBot"), "there is no file Class/*.py")


@pytest.mark.parametrize("command", ["arena", "league"])
def test_with_the_compiler_switched_off_the_same_games_are_played(command):
    arguments = [command, "medium", "random", "--games", 400, "--seed", 1, "--rules", "quick", "--json"]
    plain, usual = ludo_process(*arguments, NUMBA_DISABLE_JIT="1"), ludo(*arguments)
    assert (plain.returncode, plain.stderr) == (0, "")
    assert json.loads(plain.stdout)["players"] == json.loads(usual.stdout)["players"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_gives_the_standings_though_a_bot_hangs_with_no_limit():
    sooner = "from ludo.arena import workers; workers._SECONDS_BEFORE_WARNING -= 9"
    with started(
        "league", "easy", "medium", f"{FILE}:hangs", "--jobs", 1, "--json", before=sooner
    ) as process:
        assert process.stderr.readline() == "stuck\n"
        warning = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert "hangs has not answered for 1 s, in round 1" in warning
    assert (process.returncode, errors, json.loads(output)["games"]) == (
        130,
        "ludo: stopped after 2 games\n",
        2,
    )
