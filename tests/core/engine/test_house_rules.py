import pytest

from ludo import Game, IllegalMoveError
from tests.core.playing import moves, pawns, play, rolled

FOUR = "red:{} green:{} yellow:{} blue:{}"
YARD = "0,0,0,0"


def test_pawns_and_start_out_shape_the_first_position():
    assert pawns(Game(2, "pawns=3,start_out=1")) == "red:0,0,1 yellow:0,0,1"


def test_with_fewer_pawns_all_of_them_must_finish():
    assert not play(rolled("red:3,56 yellow:0,0", 1, "pawns=2"), "56-57").is_over
    assert play(rolled("red:56,57 yellow:0,0", 1, "pawns=2"), "56-57").is_over


def test_pawns_to_win_ends_the_game_with_the_others_where_they_stand():
    game = play(rolled("red:0,9,30,56 yellow:0,0,0,0", 1, "pawns_to_win=1"), "56-57")
    assert (game.winner, game.position.pawns["red"]) == ("red", (0, 9, 30, 57))


def test_entry_rolls_need_not_include_the_six():
    entering = [
        die for die in range(1, 7) if moves(rolled(f"red:{YARD} yellow:{YARD}", die, "entry_rolls=2+5"))
    ]
    assert entering == [2, 5]


def test_entry_tries_run_out():
    game = rolled(f"red:{YARD} yellow:{YARD}", 1, "entry_tries=3")
    assert str(play(game, "2").position).endswith("turn:red tries:2")
    assert str(play(game, "3").position).endswith("turn:yellow")


def test_an_extra_roll_starts_the_tries_afresh():
    game = rolled(f"red:{YARD} blue:0,0,14,14", 1, "entry_tries=2")
    assert str(play(game, "6").position).endswith("turn:red")
    assert str(play(game, "1").position).endswith("turn:red tries:1")


def test_a_shield_is_passed_and_a_lone_rival_beside_it_is_captured():
    position = "red:0,0,0,26 green:0,0,15,15 yellow:0,0,0,2"
    assert moves(rolled(position, 4, "blockades=shield")) == ["26-30"]
    assert rolled(position, 2, "blockades=shield").legal_moves[0].captures == ("yellow",)


def test_with_blockades_off_a_landing_captures_every_rival_pawn():
    assert rolled("red:0,0,0,12 green:0,2,2,2", 3, "blockades=off").legal_moves[0].captures == ("green",) * 3


@pytest.mark.parametrize(
    ("value", "safe_steps"), [("none", []), ("starts", [14, 27]), ("stars", [14, 22, 27])]
)
def test_safe_squares_allow_no_capture(value, safe_steps):
    def is_safe(step):
        game = rolled(f"red:0,0,0,{step - 1} green:0,0,0,{step - 13}", 1, f"safe_squares={value}")
        return not game.legal_moves[0].captures

    assert [step for step in range(14, 30) if is_safe(step)] == safe_steps


def test_a_wall_on_a_safe_square_is_still_a_wall():
    assert moves(rolled("red:0,0,0,12 green:0,0,1,1", 2, "safe_squares=starts")) == []


def test_a_pawn_may_leave_a_safe_square_that_it_shares_with_a_wall():
    assert moves(rolled("red:0,0,0,14 green:0,0,1,1", 2, "safe_squares=starts")) == ["14-16"]


def test_a_six_that_captures_earns_one_extra_roll():
    game = play(rolled("red:0,0,0,9 green:0,0,0,2", 6, "extra_roll_on=six+capture"), "9-15", "1 15-16")
    assert game.turn == "green"


@pytest.mark.parametrize("red", ["0,0,0,9", "53,57,57,57"])
def test_with_no_extra_rolls_a_six_ends_the_turn(red):
    game = rolled(f"red:{red} yellow:{YARD}", 6, "extra_roll_on=none")
    assert play(game, *moves(game)[:1]).turn == "yellow"


def test_a_third_six_is_void_and_earlier_moves_stand():
    game = play(rolled(f"red:{YARD} yellow:{YARD}", 6, "third_six=forfeit"), "0-1", "6")
    assert str(game.position).endswith("turn:red die:6 sixes:2")
    assert str(play(game, "1-7", "6").position) == "red:0,0,0,7 yellow:0,0,0,0 turn:yellow"


def test_another_face_breaks_a_run_of_sixes():
    game = Game.from_position("red:0,0,0,12 green:0,0,0,2 turn:red sixes:2", "stars")
    assert moves(play(game, "3 12-15", "6")) == ["0-1", "15-21"]


def test_a_bounce_counts_the_surplus_back_down_the_ramp():
    assert moves(rolled("red:52,56,57,57 yellow:0,0,0,0", 6, "finish=bounce")) == ["52-56", "56-52"]


def test_the_ladder_needs_a_stop_on_51_and_then_each_number_in_turn():
    assert moves(rolled(f"red:49,57,57,57 yellow:{YARD}", 3, "finish=ladder")) == []
    for rung in range(1, 7):
        position = f"red:{50 + rung},57,57,57 yellow:{YARD}"
        climbs = {die: moves(rolled(position, die, "finish=ladder")) for die in range(1, 7)}
        assert {die: found for die, found in climbs.items() if found} == {rung: [f"{50 + rung}-{51 + rung}"]}


@pytest.mark.parametrize(
    ("position", "rules", "expected"),
    [
        ("red:0,0,12,30 green:0,0,2,2", "", ["30-35", "pass"]),
        ("red:0,0,30,55 green:0,0,0,0", "", ["30-35", "pass"]),
        ("red:0,30,57,57 green:0,0,0,0", "", ["30-35"]),
        ("red:0,0,0,12 green:0,0,2,2", "", []),
        ("red:0,0,30,49 green:0,0,0,0", "finish=ladder", ["30-35", "pass"]),
        ("red:0,0,30,52 green:0,0,0,0", "finish=ladder", ["30-35"]),
    ],
)
def test_a_pass_needs_a_blockade_or_an_overshoot_and_is_never_the_only_move(position, rules, expected):
    assert moves(rolled(position, 5, f"may_pass=true,{rules}")) == expected


def test_a_pass_ends_the_turn_even_on_a_six():
    game = play(rolled("red:0,0,12,30 green:0,0,2,2", 6, "may_pass=true"), "pass")
    assert str(game.position) == "red:0,0,12,30 green:0,0,2,2 turn:green"


def test_an_extra_roll_may_be_declined_but_a_first_roll_may_not():
    game = play(rolled(f"red:{YARD} yellow:{YARD}", 6, "may_pass=true"), "0-1")
    assert str(game.position).endswith("turn:red extra:1")
    assert (game.may_decline, game.legal_moves) == (True, [])
    assert play(game, "pass").turn == "yellow"
    with pytest.raises(IllegalMoveError):
        game.play("pass")


def test_partners_do_not_capture_each_other():
    game = rolled(FOUR.format("0,0,0,26", YARD, "0,0,0,2", YARD), 2, "teams")
    assert game.after("26-28").pawns["yellow"] == (0, 0, 0, 2)


def test_a_finished_partner_is_skipped_and_the_other_completes_the_win():
    game = rolled(FOUR.format("57,57,57,57", YARD, "56,57,57,57", YARD), 1, "teams", turn="blue")
    assert (game.turn, game.winner) == ("green", None)
    play(game, "1", "1 56-57")
    assert (game.is_over, game.winner, game.places) == (True, "yellow", ["red", "yellow"])


def test_with_play_on_the_others_play_for_places():
    game = play(rolled("red:51 green:50 blue:56", 6, "pawns=1,play_on=true"), "51-57")
    assert (game.winner, game.is_over, game.turn) == ("red", False, "green")
    play(game, "1 50-51", "1 56-57")
    assert (game.winner, game.is_over, game.places) == ("red", True, ["red", "blue", "green"])


def test_a_finished_players_other_pawns_return_to_the_yard_if_play_goes_on():
    game = rolled(f"red:0,9,53,56 green:{YARD} blue:{YARD}", 1, "pawns_to_win=1,play_on=true")
    assert game.after("56-57").pawns["red"] == (0, 0, 0, 57)
