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


def test_a_hand_is_filled_die_by_die_and_played_move_by_move():
    bare = "red:0,0,5,26 yellow:0,0,0,3 turn:red"
    held = read(rules="nigerian", position=read(rules="nigerian", position=bare)["rolls"][2])
    assert (held["position"], held["setup"]["held"], held["steps"]) == (f"{bare} held:3", [3], [])
    hand = read(rules="nigerian", position=held["rolls"][5])
    assert (hand["position"], hand["before_roll"], hand["rolls"][0]) == (
        f"{bare} die:6,3",
        bare,
        f"{bare} held:1",
    )
    first = hand["steps"][0]
    assert (first["die"], first["move"]["text"]) == (6, "0-1/6")
    rest = read(rules="nigerian", position=first["board"]["position"])
    assert [step["move"]["text"] for step in rest["steps"]] == ["1-4", "5-8", "26-57"]


def test_the_extra_roll_of_a_double_six_is_kept_through_the_hand():
    position = "red:0,0,0,0 yellow:0,0,0,3 turn:red die:6,6"
    for _ in range(2):
        position = read(rules="nigerian", position=position)["steps"][0]["board"]["position"]
    assert position == "red:0,0,1,1 yellow:0,0,0,3 turn:red"


@pytest.mark.parametrize(
    ("rules", "held", "face", "reason"),
    [("nigerian", "3", 2, "needs_entry_roll"), ("stars,bank_sixes=true", "6,6", 6, "three_sixes")],
)
def test_a_hand_with_no_move_is_shown_before_the_turn_passes(rules, held, face, reason):
    rolls = read(rules=rules, position=f"red:0,0,0,0 yellow:0,0,0,3 turn:red held:{held}")["rolls"]
    reading = read(rules=rules, position=rolls[face - 1])
    (step,) = reading["steps"]
    assert (reading["position"], step["board"]["turn"]) == (rolls[face - 1], "yellow")
    assert [each["reason"] for each in step["obstacles"]] == [reason]


def test_a_change_of_rules_fits_the_dice_the_ramps_and_step_58():
    def fitted(rules, position):
        reading = read(rules=rules, position=position, fit=True)
        assert reading["problem"] is None
        return reading["position"]

    assert fitted("master", "red:0,0,5,53 blue:0,0,0,58 turn:red").endswith("0,58 turn:red open:red")
    assert (
        fitted("classic", "red:0,0,5,58 blue:0,0,0,9 turn:red die:6,3 open:blue")
        == "red:0,0,5,51 blue:0,0,0,9 turn:red die:6"
    )
    assert read(rules="nigerian", fit=True)["setup"]["hand"] == [6, 3]


def test_a_hint_grades_a_whole_hand_that_was_tried():
    asked = {"rules": "dice=2", "position": "red:5,20,57,57 yellow:49,57,57,57 turn:red die:4,3"}
    tried = Tab({}).ask("POST", "internal/hint", **asked, tried=["5-9", "9-12"])["tried"]
    assert (tried["grade"], [move["path"] for move in tried["then"]]) == ("blunder", [[10, 11, 12]])
    assert tried["leaves"] == "red:12,20,57,57 yellow:49,57,57,57 turn:yellow"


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
        ("pawns=1", "red:58 blue:2 turn:red", "step_out_of_range", "red:51 blue:2"),
        ("pawns=1", "red:1 blue:2 turn:red open:red", "open_needs_shut_ramps", "red:1 blue:2"),
        ("master,pawns=1,start_out=0", "red:53 blue:58 turn:red", "pawn_on_shut_ramp", "red:53 blue:58"),
        ("pawns=1", "red:1 blue:2 turn:red held:6", "impossible_hand", "red:1 blue:2"),
        ("dice=2,pawns=1", "red:1 blue:2 turn:red die:6,6,1", "impossible_hand", "red:1 blue:2"),
        ("dice=2,pawns=1", "red:1 blue:2 turn:red die:4,1 held:3", "impossible_hand", "red:1 blue:2"),
        ("dice=2,pawns=1", "red:0 blue:2 turn:red die:3", "die_has_no_move", "red:0 blue:2"),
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
