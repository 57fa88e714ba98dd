import json

import pytest

from ludo import Game, coach
from ludo.coach import rollouts
from tests.cli.running import assert_refused, ludo

POSITION = "red:40,50,57,57 green:45,56,57,57 yellow:30,55,57,57 turn:red die:4"


def test_rollouts_show_each_move_with_its_interval():
    lines = ludo("hint", POSITION, "--rollouts", 300, COLUMNS="400").stdout.splitlines()
    best, other = coach.rollout(Game.from_position(POSITION), 300).moves
    assert lines[2].split()[:5] == [
        str(best.move),
        f"{best.chance:.1%}",
        f"{best.ci95[0]:.1%}",
        "to",
        f"{best.ci95[1]:.1%}",
    ]
    assert f"{100 * other.loss:.1f} ± " in lines[3]
    assert "played out 300 times" in lines[4]


def test_moves_that_the_games_do_not_separate_are_named():
    assert "do not tell" in ludo("hint", POSITION, "--rollouts", 1).stdout
    clear = "red:20,40,57,57 yellow:49,57,57,57 turn:red die:3"
    assert "do not tell" not in ludo("hint", clear, "--rollouts", 10).stdout


@pytest.mark.parametrize("flags", [[], ["--rollouts", 20]], ids=["hint", "rollouts"])
def test_a_worse_move_is_compared_with_the_best(flags):
    position = "red:20,40,57,57 yellow:49,57,57,57 turn:red die:3"
    best, other = ludo("hint", position, *flags, COLUMNS="400").stdout.splitlines()[2:4]
    assert best.startswith("20-23")
    assert "passes up" not in best
    assert "passes up the chance to capture yellow" in other


def test_json_is_the_librarys():
    answer = json.loads(ludo("hint", POSITION, "--rollouts", 30, "--seed", 0, "--json").stdout)
    assert answer == coach.rollout(Game.from_position(POSITION), 30, seed=0).as_json()
    assert set(answer) == {"approximate", "place", "games", "seed", "moves"}
    assert set(answer["moves"][0]) == {
        "move",
        "then",
        "chance",
        "ci95",
        "loss",
        "loss_ci95",
        "grade",
        "reasons",
        "drawbacks",
    }


def interrupt_call(monkeypatch, number):
    calls, play_out = iter(range(1, number)), rollouts.play_out

    def interrupted(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return play_out(*arguments)

    monkeypatch.setattr(rollouts, "play_out", interrupted)


def test_ctrl_c_gives_the_games_that_every_move_has_had(monkeypatch):
    expected = coach.rollout(Game.from_position(POSITION), 20).as_json()
    interrupt_call(monkeypatch, 6)
    result = ludo("hint", POSITION, "--rollouts", 5000, "--json")
    assert json.loads(result.stdout) == expected
    assert (result.returncode, result.stderr) == (130, "ludo: stopped after 20 of 5,000 games\n")


def test_ctrl_c_before_any_game_only_stops(monkeypatch):
    interrupt_call(monkeypatch, 1)
    result = ludo("hint", POSITION, "--rollouts", 5000)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "ludo: stopped\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([POSITION, "--rollouts", 0], "--rollouts"),
        ([POSITION, "--rollouts", "many"], "--rollouts"),
        ([POSITION, "--seed", 3], "--seed goes with --rollouts"),
        ([POSITION.removesuffix(" die:4"), "--rollouts", 10], "must be rolled first"),
    ],
)
def test_bad_input_is_one_line(arguments, cause):
    assert_refused(ludo("hint", *arguments), cause)
