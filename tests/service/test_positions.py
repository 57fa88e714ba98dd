"""What the analysis board is told about a position."""

import pytest

import ludo
from ludo import coach
from ludo.core.rules import PRESETS
from tests.device.test_routes import Tab

A_CAPTURE = "red:0,0,5,26 yellow:0,0,0,3 turn:red die:3"


def read(**body):
    return Tab({}).ask("POST", "internal/position", **body)


def test_each_move_comes_with_the_position_that_it_leaves():
    reading, game = read(position=A_CAPTURE), ludo.Game.from_position(A_CAPTURE)
    after = {step["move"]["text"]: step["board"]["position"] for step in reading["steps"]}
    assert after == {str(move): str(game.after(move)) for move in game.legal_moves}
    assert reading["before_roll"] == "red:0,0,5,26 yellow:0,0,0,3 turn:red"
    assert reading["rolls"] == [f"{reading['before_roll']} die:{die}" for die in range(1, 7)]


def test_the_example_has_a_choice_and_fits_every_preset():
    assert len(read()["steps"]) > 2
    for preset in PRESETS:
        reading = read(rules=preset, fit=True)
        assert (reading["problem"], reading["rule_set"]["rules"]) == (None, preset)


def test_a_roll_with_no_move_is_shown_before_the_turn_passes():
    reading = read(position="red:0,0,0,0 yellow:0,0,0,3 turn:red die:3")
    (step,) = reading["steps"]
    assert (reading["problem"], reading["board"]["turn"], step["board"]["turn"]) == (None, "red", "yellow")
    assert [each["reason"] for each in step["obstacles"]] == ["needs_entry_roll"]


def test_a_third_six_is_lost_and_any_other_roll_ends_the_run():
    rolls = read(rules="stars", position="red:0,0,0,5 yellow:0,0,0,3 turn:red sixes:2")["rolls"]
    (lost,) = read(rules="stars", position=rolls[5])["steps"]
    assert [each["reason"] for each in lost["obstacles"]] == ["third_six"]
    assert rolls[0] == "red:0,0,0,5 yellow:0,0,0,3 turn:red die:1"


def test_a_game_that_is_over_drops_its_roll():
    reading = read(rules="pawns=1", position="red:57 yellow:3 turn:red die:2")
    assert (reading["position"], reading["board"]["winner"]) == ("red:57 yellow:3 turn:red", "red")
    assert reading["rolls"] == reading["steps"] == []


def test_an_extra_roll_can_be_declined():
    (step,) = read(rules="may_pass=true", position="red:0,0,0,5 yellow:0,0,0,3 turn:red extra:1")["steps"]
    assert (step["die"], step["move"]["text"], step["board"]["turn"]) == (None, "pass", "yellow")


@pytest.mark.parametrize(
    ("rules", "position", "reason", "drawn"),
    [
        (
            "classic",
            "red:5,5,0,0 yellow:31,0,0,0 turn:red",
            "rival_on_blockade",
            "red:0,0,5,5 yellow:0,0,0,31",
        ),
        (
            "classic",
            "red:99,1,2,3 yellow:0,0,0,0 turn:red",
            "step_out_of_range",
            "red:1,2,3,57 yellow:0,0,0,0",
        ),
        ("pawns=2", "red:7 yellow:1,2,3 turn:red", "pawn_count", "red:0,7 yellow:2,3"),
        ("nonsense", "red:0,0,0,1 blue:0,0,0,0 turn:red", "unknown_preset", "red:0,0,0,1 blue:0,0,0,0"),
        ("pawns=1", "<b>", "unreadable_position", "red:0 green:0 yellow:0 blue:0"),
        ("german,pawns=1", "red:1 blue:2 purple:3 turn:purple", "color_not_on_board", "red:1 blue:2"),
        ("pawns=1", "red:1 blue:2 turn:red sixes:1", "sixes_not_counted", "red:1 blue:2"),
    ],
)
def test_an_impossible_position_is_explained_beside_one_that_can_be_drawn(rules, position, reason, drawn):
    reading = read(rules=rules, position=position)
    assert (reading["problem"]["reason"], reading["board"]) == (reason, None)
    assert reading["position"] == f"{drawn} turn:red"


def test_the_chances_are_the_librarys():
    position = "red:20,40,57,57 yellow:49,57,57,57 turn:red"
    answer = Tab({}).ask("POST", "internal/chances", position=position)
    assert answer["chances"] == pytest.approx(coach.win_chances(ludo.Game.from_position(position)))
