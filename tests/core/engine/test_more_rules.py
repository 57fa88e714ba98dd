"""Two dice, banked sixes, capturing first and the lesser switches: a test for each rule."""

import pytest

from ludo import Game, IllegalMoveError, Move, PositionError, RecordError, RollError, Rules, RulesError
from ludo.core.figures import figures_of
from tests.core.playing import moves, pawns, play

BANKED = "stars,bank_sixes=true"
PARTNERS = "teams,roll_for_partner=true"
IN_THE_YARD = "yellow:0,0,0,0"


def at(position, rules, *lines):
    return play(
        Game.from_position(position if "turn:" in position else f"{position} turn:red", rules), *lines
    )


def after_turn(game):
    return str(game.position).partition(" turn:")[2]


def test_the_presets_are_their_switches():
    assert Rules("nigerian") == Rules("dice=2,captor=finishes,blockades=loose")
    assert Rules("master") == Rules("stars,ramp=after_capture")
    assert [str(Rules(text)) for text in ("dice=2", "ramp=after_capture,safe_squares=stars")] == [
        "dice=2",
        "safe_squares=stars,ramp=after_capture",
    ]


def test_two_dice_make_a_hand_and_the_opening_roll_is_one_die():
    game = Game(2, "dice=2", seed=1)
    assert "opening: " + Game(2, seed=1).record().partition("opening: ")[2] in game.record()
    play(game, "3")
    assert (game.held, game.hand, game.die, moves(game)) == ((3,), (), None, [])
    play(game, "6")
    assert (game.held, game.hand, game.die) == ((), (6, 3), 6)
    with pytest.raises(RollError, match="has rolled a 6 and 3 and must move"):
        game.roll()


def test_banked_sixes_wait_for_a_roll_that_is_no_six():
    game = at(f"red:0,0,0,10 {IN_THE_YARD}", BANKED, "6 6")
    assert (after_turn(game), moves(game)) == ("red held:6,6", [])
    assert after_turn(play(game, "2")) == "red die:6,6,2"


def test_a_third_banked_six_voids_all_three_but_not_an_earlier_hand():
    game = at("red:0,0,0,13 green:0,0,0,2", BANKED, "6 6 2 13-15 0-1 0-1", "6 6")
    assert after_turn(game) == "red held:6,6"
    assert str(play(game, "6").position) == "red:0,1,1,15 green:0,0,0,0 turn:green"


def test_each_move_spends_one_whole_die_and_each_landing_counts():
    game = at("red:0,0,0,12 green:0,0,2,4", "dice=2", "3 2")
    assert [(str(move), move.die) for move in game.legal_moves] == [("12-14/2", 2), ("12-15/3", 3)]
    assert pawns(play(game, "12-15 15-17")) == "red:0,0,0,17 green:0,0,0,0"


def test_only_a_die_that_shows_an_entry_face_brings_a_pawn_out():
    assert moves(at(f"red:0,0,0,9 {IN_THE_YARD}", "dice=2", "5 1")) == ["9-10/1", "9-14/5"]


def test_a_player_must_move_but_need_not_use_every_die():
    game = at(f"red:0,0,0,51 {IN_THE_YARD}", "dice=2", "6 1")
    with pytest.raises(IllegalMoveError, match="a player who can move must"):
        game.play("pass")
    game = at(f"red:50,57,57,57 {IN_THE_YARD}", "dice=2", "5 4 50-54")
    assert str(game.position) == f"red:54,57,57,57 {IN_THE_YARD} turn:yellow"


def test_a_hand_earns_one_extra_roll_at_most():
    game = at("red:0,0,3,9 green:0,0,0,2", "dice=2,extra_roll_on=six+capture", "6 6 9-15")
    assert after_turn(game) == "red die:6 again:1"
    assert after_turn(play(game, "3-9", "1 2 9-10 10-12")) == "green"


@pytest.mark.parametrize(
    ("dice", "rules", "turn"),
    [
        ("6 6", "", "red"),
        ("6 5", "", "yellow"),
        ("5 5", "", "yellow"),
        ("6 6", ",extra_roll_on=none", "yellow"),
    ],
)
def test_under_two_dice_only_a_double_six_earns_a_roll(dice, rules, turn):
    assert after_turn(at(f"red:55,57,57,57 {IN_THE_YARD}", f"dice=2{rules}", dice)) == turn


def test_after_banked_sixes_a_finish_earns_a_roll():
    assert after_turn(at(f"red:0,0,0,55 {IN_THE_YARD}", BANKED, "6 2 55-57 0-1")) == "red"


def test_a_colour_that_finishes_loses_its_dice_and_its_extra_roll():
    game = at("red:51,57,57,57 green:0,0,0,5 yellow:0,0,0,10 blue:0,0,0,0", f"{PARTNERS},dice=2", "6 6 51-57")
    assert after_turn(game) == "green"


def test_the_captor_finishes_and_that_counts_as_a_finish():
    game = at("red:0,0,5,12 green:0,0,0,2", "captor=finishes,extra_roll_on=finish", "3 12-57")
    assert str(game.position) == "red:0,0,5,57 green:0,0,0,0 turn:red"


@pytest.mark.parametrize(
    ("red", "dice", "move"),
    [
        ("0,0,0,12", "3 6", "12-57/3"),  # another could come out
        ("0,0,0,12", "3 5", "12-15/3"),
        ("0,0,12,12", "3 5", "12-57/3"),  # its twin could move
        ("0,0,12,53", "3 5", "12-15/3"),  # the other would overshoot
        ("0,0,12,52", "3 5", "12-57/3"),
        ("0,0,0,12", "3 3", "12-15"),
    ],
)
def test_a_captor_must_leave_a_die_that_another_pawn_can_play(red, dice, move):
    game = at(f"red:{red} green:0,0,0,2", "nigerian", dice)
    assert game.play(move).captures == (("green",) if "57" in move else ())


def test_a_banked_captor_needs_another_pawn_for_just_one_of_the_dice_left():
    assert "9-57/6" in moves(at("red:0,9,57,57 green:0,0,0,2", f"{BANKED},captor=finishes", "6 6 2"))
    assert "9-15/6" in moves(at("red:9,56,57,57 green:0,0,0,2", f"{BANKED},captor=finishes", "6 6 2"))


def test_loose_stacks_stop_nobody_and_lose_one_pawn_of_each_colour():
    position = "red:0,0,12,13 green:0,2,2,2 blue:0,0,28,28"
    assert "12-16" in moves(at(position, "blockades=loose", "4"))
    game = at(position, "blockades=loose", "3")
    assert game.play("12-15").captures == ("green", "blue")
    assert pawns(game) == "red:0,0,13,15 green:0,0,2,2 blue:0,0,0,28"


def test_a_shut_ramp_sends_a_pawn_round_again():
    game = at(f"red:0,50,51,58 {IN_THE_YARD}", "master", "2")
    assert moves(game) == ["58-2", "50-58", "51-1"]
    assert [game.position.square("red", step) for step in (51, 58, 1)] == [50, 51, 0]


def test_a_first_capture_opens_the_ramp_for_good_and_not_the_partners():
    game = at(
        "red:0,0,12,51 green:0,0,0,2 yellow:0,0,0,51 blue:0,0,0,0", "teams,ramp=after_capture", "3 12-15"
    )
    assert game.position.opened == ("red",)
    assert moves(play(game, "1 1")) == ["51-58"]
    assert "51-52" in moves(play(game, "51-58 1 1"))


def test_partners_who_play_on_with_nobody_left_to_capture_have_their_ramps_opened():
    position = "red:57 green:51 yellow:56 blue:16 turn:yellow open:red,yellow"
    game = at(position, "teams,pawns=1,play_on=true,ramp=after_capture", "1 56-57", "1 16-17")
    assert play(game, "6 51-57").places == ["red", "yellow", "green", "blue"]


def test_a_pawn_on_step_58_has_not_finished():
    game = at("red:51 green:39", "pawns=1,ramp=after_capture,entry_tries=3", "1 51-58")
    assert (game.is_over, figures_of(game)["red"].finished) == (False, 0)
    assert str(play(game, "1 1 1").position) == "red:58 green:0 turn:red open:red"
    assert moves(play(game, "6")) == ["58-6"]


def test_a_wall_beyond_a_shut_ramp_stops_a_pawn():
    game = at("red:0,0,0,50 green:0,0,41,41", "ramp=after_capture")
    assert moves(play(game.copy(), "3")) == ["50-1"]
    with pytest.raises(IllegalMoveError, match="green's blockade is in the way"):
        play(game, "6 50-4")


def test_a_capture_is_a_duty_with_either_die():
    game = at("red:0,0,12,30 green:0,0,0,2", "dice=2,must_capture=true", "3 6")
    assert moves(game) == ["12-15/3"]
    with pytest.raises(IllegalMoveError, match="a player who can capture must"):
        game.play("30-36")


def test_a_finished_player_rolls_for_the_partner_in_their_own_turn():
    game = at("red:57,57,57,57 green:0,0,0,5 yellow:0,0,0,10 blue:0,0,0,0", PARTNERS, "6")
    assert (game.turn, game.mover) == ("red", "yellow")
    assert after_turn(play(game, "10-16")) == "red"
    assert after_turn(play(game, "1 16-17")) == "green"
    assert [entry.color for entry in game.history] == ["red", "red"]


def test_a_win_with_the_partners_pawn_is_read_back_as_it_was():
    rules = f"{PARTNERS},pawns=2,pawns_to_win=1"
    game = at("red:0,57 green:0,5 yellow:9,55 blue:0,0", rules, "2 55-57")
    twin = Game.from_position(str(game.position), rules)
    assert (twin.winner, twin.places) == (game.winner, game.places) == ("red", ["red", "yellow"])


def test_without_goal_jumps_no_pawn_passes_one_in_the_goal_row():
    position = "red:5,12,39,41 green:0,0,0,0"
    assert "39-42" in moves(at(position, "german", "3"))
    with pytest.raises(IllegalMoveError, match="may not pass one that stands in the goal row"):
        at(position, "german,goal_jumps=false", "3 39-42")


def test_a_move_may_leave_out_its_die_wherever_it_fits_one_move():
    game = at(f"red:0,0,0,10 {IN_THE_YARD}", "nigerian", "6 3")
    assert str(game.copy().play(Move(10, 13))) == "10-13/3"
    assert str(game.play("0 - 1 / 6")) == "0-1/6"
    assert (str(move := game.play("10-13/3")), move.die) == ("10-13", 3)
    assert at(f"red:0,0,0,10 {IN_THE_YARD}", "classic", "4").play("10-14").die == 4


@pytest.mark.parametrize(
    ("position", "rules", "lines", "cause"),
    [
        (
            "red:0,0,5,12 green:0,0,2,4",
            "nigerian",
            "3 5 12-57",
            "could spend either die: write 12-57/3 or 12-57/5",
        ),
        (f"red:0,0,0,0 {IN_THE_YARD}", "dice=2,entry_rolls=1+6", "6 1 0-1", "could spend either die"),
        (f"red:0,0,0,9 {IN_THE_YARD}", "nigerian", "3 5 9-13/4", "there is no 4 to play"),
        (f"red:0,0,0,9 {IN_THE_YARD}", "nigerian", "3 5 9-12/5", "a 5 takes the pawn on step 9 to step 14"),
        (f"red:0,0,0,9 {IN_THE_YARD}", "nigerian", "3 9-12", "another die must be rolled first"),
    ],
)
def test_a_move_that_does_not_fit_the_hand_is_refused(position, rules, lines, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        at(position, rules, lines)


@pytest.mark.parametrize(
    "rules",
    [
        *(
            f"dice=2,{other}"
            for other in (
                "bank_sixes=true",
                "third_six=forfeit",
                "entry_tries=2",
                "may_pass=true",
                "finish=ladder",
            )
        ),
        *(
            f"{BANKED},{other}"
            for other in (
                "third_six=plays",
                "extra_roll_on=capture",
                "extra_roll_on=none",
                "entry_tries=3",
                "may_pass=true",
                "finish=ladder",
            )
        ),
        "ramp=after_capture,finish=ladder",
        "must_capture=true,may_pass=true",
        "roll_for_partner=true,teams=false",
        f"{PARTNERS},play_on=true",
    ],
)
def test_switches_that_refuse_each_other_are_both_named(rules):
    *_, first, second = rules.split(",")
    with pytest.raises(RulesError, match=f"{first} contradicts {second}"):
        Rules(rules)


_CROSS_ONLY = (
    "dice=2",
    "bank_sixes=true",
    "captor=finishes",
    "blockades=loose",
    "ramp=after_capture",
    "roll_for_partner=true",
)


@pytest.mark.parametrize(
    ("board", "switch"),
    [
        ("classic", "goal_jumps=false"),
        *(("german", switch) for switch in _CROSS_ONLY),
        *(("danish", switch) for switch in (*_CROSS_ONLY, "must_capture=true", "goal_jumps=false")),
    ],
)
def test_a_board_refuses_what_it_lacks(board, switch):
    with pytest.raises(RulesError, match=f"has no {switch}"):
        Rules(f"{board},{switch}")


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        *((fields, "classic") for fields in ("die:6,3", "held:6", "die:6 again:1")),
        *(
            (fields, "nigerian")
            for fields in (
                "die:6,3,1",
                "held:3,2",
                "held:2 die:3",
                "again:1",
                "die:3 again:1",
                "die:6,3 again:1",
            )
        ),
        *(
            (fields, BANKED)
            for fields in (
                "die:5,3",
                "die:6,6,6",
                "die:6,3,2",
                "held:5",
                "held:6,6,6",
                "sixes:1",
                "die:6,6,1 again:1",
            )
        ),
    ],
)
def test_a_hand_that_the_rules_cannot_give_is_refused(fields, rules):
    with pytest.raises(PositionError, match=f"these rules cannot give .*{fields.split()[0]}"):
        at(f"red:0,0,0,10 {IN_THE_YARD} turn:red {fields}", rules)


@pytest.mark.parametrize(
    ("position", "rules", "cause"),
    [
        ("red:0,0,0,58 green:0,0,0,0 turn:red", "stars", "steps run from 0 to 57"),
        ("red:0,0,0,59 green:0,0,0,0 turn:red", "master", "steps run from 0 to 58"),
        ("red:0,0,0,52 green:0,0,0,0 turn:red open:green", "master", "its ramp is shut"),
        ("red:0,0,0,57 green:0,0,0,0 turn:red", "master", "its ramp is shut"),
        ("red:0,0,0,5 green:0,0,0,0 turn:red open:red", "stars", "needs ramp=after_capture"),
        ("red:0,0,0,5 green:0,0,0,0 turn:red open:blue", "master", "blue is not playing"),
        ("red:0,0,0,0 green:0,0,0,0 turn:red die:4,2", "nigerian", "die:4,2 cannot await a move"),
        ("red:0,0,0,5 green:0,0,0,0 turn:red die:4,7", "nigerian", "a die shows 1 to 6"),
    ],
)
def test_an_impossible_position_is_refused(position, rules, cause):
    with pytest.raises(PositionError, match=cause):
        at(position, rules)


def test_a_hand_is_read_as_people_type_it():
    game = at(
        "red:0,0,0,10, green:0,0,0,0, turn:red, open: green, red, die: 3, 6", "nigerian,ramp=after_capture"
    )
    assert after_turn(game) == "red die:6,3 open:red,green"
    assert after_turn(at(f"red:0,0,0,10 {IN_THE_YARD} turn:red die:6,6", "nigerian")) == "red die:6,6 again:1"


def test_a_held_die_is_no_lost_move_and_a_lost_hand_is_one():
    game = at(f"red:0,0,0,0 {IN_THE_YARD}", "nigerian", "4 2", "6 3 0-1 1-4", "6")
    counts = {color: (each.rolls, each.lost_moves) for color, each in figures_of(game).items()}
    assert counts == {"red": (3, 1), "yellow": (2, 0)}


def test_resigning_in_the_middle_of_a_hand_keeps_its_place_in_the_record():
    game = at("red:0,0,0,10 green:0,0,0,0 yellow:0,0,0,0", "nigerian", "6 3 0-1")
    game.resign("green")
    play(game, "1-4")
    assert game.record().endswith("\nred 6\nred 3 0-1/6\ngreen resigns\nred 1-4\n")
    assert Game.from_record(game.record()).record() == game.record()


def test_a_resigned_captor_cannot_finish_its_last_pawn():
    game = at("red:11,57,57,57 green:0,0,0,2 yellow:0,0,0,0", "nigerian", "3 1 11-14")
    game.resign("red")
    assert moves(game) == ["pass"]
    assert after_turn(play(game, "pass")) == "green"


def test_a_record_may_write_each_move_below_its_rolls():
    head = "ludo: 7\nplayers: red yellow\nrules: nigerian\n"
    written = Game.from_record(f"{head}red 6\nred 3\nred 0-1\nred 1-4\n").record()
    assert written.endswith("\nred 6\nred 3 0-1/6\nred 1-4\n")
    assert written.startswith("ludo: 7\n")
    with pytest.raises(RecordError, match="line 5: red's 3 needs its move: 1-4"):
        Game.from_record(f"{head}red 6\nred 3 0-1\nyellow 2\n")
