from dataclasses import replace
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Game, PositionError, SetupError, bots, coach
from tests.cases import CASES
from tests.core.playing import played_out, rolled
from tests.strategies import seeds, tables


@pytest.mark.parametrize("case", CASES["exact"], ids=lambda case: case["position"])
def test_solved_endgames_have_their_exact_chances(case):
    chances = coach.win_chances(Game.from_position(case["position"]))
    assert chances == pytest.approx({"red": case["red_wins"], "yellow": 1 - case["red_wins"]}, abs=0.0001)


@pytest.mark.parametrize("players", [["red", "yellow"], ["green", "blue"]])
def test_the_whole_two_pawn_game_is_solved(players):
    game = Game(players, "pawns=2", seed=1)
    assert coach.win_chances(game)[game.turn] == pytest.approx(CASES["exact"][0]["red_wins"], abs=0.0001)
    assert not coach.is_approximate(game)


def test_the_table_is_not_used_under_other_rules():
    game = Game.from_position("red:56,57,57,57 yellow:51,57,57,57 turn:red", "finish=ladder")
    assert coach.win_chances(game)["red"] > 0.9


@settings(max_examples=40)
@given(table=tables(), seed=seeds, actions=st.integers(0, 400))
def test_chances_share_out_the_win(table, seed, actions):
    game, bot = Game(*table, seed), bots.get("random", seed)
    for _ in range(actions):
        if game.legal_moves:
            game.play(bot.choose(game))
        elif not game.is_over:
            game.roll()
    before = game.record()
    chances = coach.win_chances(game)
    assert list(chances) == game.players
    assert all(0 <= chance <= 1 for chance in chances.values())
    assert sum(chances.values()) == pytest.approx(2 if "teams=true" in table[1] else 1, abs=1e-5)
    assert game.record() == before


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        ("red:0,9,14,30 yellow:0,1,1,36 turn:red die:6 sixes:2", "stars"),
        ("red:0,0,0,0 yellow:0,1,7,36 turn:red tries:2", "german"),
        ("red:57 green:30 orange:9 turn:green", "pawns=1,play_on=true"),
    ],
)
def test_a_position_has_the_chances_of_its_game(position, rules):
    game = Game.from_position(position, rules)
    assert coach.win_chances(game.position) == coach.win_chances(game)


def test_a_position_knows_who_won_while_the_rest_play_on():
    for seed in range(10):
        game = played_out(Game(4, "pawns=1,play_on=true", seed))
        assert coach.win_chances(game.position)[game.winner] == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"die": 3}, "red has none"),
        ({"die": 9}, "a die shows 1 to 6"),
        ({"turn": "blue"}, "blue is not playing"),
    ],
)
def test_a_position_that_was_changed_into_an_impossible_one_is_refused(changes, cause):
    position = Game.from_position("red:0,0,0,0 yellow:0,0,0,1 turn:red").position
    with pytest.raises(PositionError, match=cause):
        coach.win_chances(replace(position, **changes))


def test_a_position_has_a_hint_but_no_review():
    game = Game.from_position("red:0,0,3,6 yellow:0,0,0,35 turn:red die:3", "danish")
    assert coach.hint(replace(game.position, die=3)) == coach.hint(game)
    with pytest.raises(SetupError, match="a review needs a Game"):
        coach.review(game.position)


@pytest.mark.parametrize(
    ("players", "rules", "expected"),
    [
        (6, "classic", False),
        (6, "stars", True),
        (3, "german", False),
        (3, "board=german", True),
        (2, "danish", False),
    ],
)
def test_only_the_rules_that_were_measured_on_a_board_are_not_approximate(players, rules, expected):
    assert coach.is_approximate(Game(players, rules).position) == expected


def test_text_has_no_chances():
    with pytest.raises(SetupError, match="takes a Game or a Position"):
        coach.win_chances("red:0,0,0,0 yellow:0,0,0,0 turn:red")


def test_partners_have_their_teams_chance():
    game = Game.from_position(
        "red:57,57,57,57 green:0,0,0,5 yellow:50,57,57,57 blue:0,0,0,9 turn:green", "teams"
    )
    chances = coach.win_chances(game)
    assert chances["red"] == chances["yellow"] > 0.8
    assert chances["green"] == chances["blue"]


def test_both_partners_have_won():
    game = played_out(Game(4, "teams,pawns=1", seed=2))
    winners = game.players[game.players.index(game.winner) % 2 :: 2]
    assert coach.win_chances(game) == {color: color in winners for color in game.players}


def test_the_winner_stays_the_winner_while_others_play_on():
    game = Game.from_position("red:0,0,0,9 green:57,57,57,57 blue:0,0,0,4 turn:red", "play_on=true")
    assert coach.win_chances(game) == {"red": 0, "green": 1, "blue": 0}


def test_a_roll_that_awaits_its_move_counts_as_played_well():
    game = rolled("red:0,20,40,57 yellow:49,57,57,57", 3)
    assert coach.win_chances(game)["red"] == coach.hint(game).moves[0].chance


@pytest.mark.parametrize("players", [2, 3, 4])
def test_going_first_is_worth_a_little(players):
    game = Game(players, seed=1)
    assert 0 < coach.win_chances(game)[game.turn] - 1 / players < 0.03


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("classic", False),
        ("quick", False),
        ("teams,play_on=true", False),
        ("finish=bounce", True),
        ("pawns=2", True),
    ],
)
def test_figures_are_approximate_away_from_the_presets(rules, expected):
    game = Game(4, rules)
    assert coach.is_approximate(game) == coach.review(game).approximate == expected


@pytest.mark.parametrize("rules", ["classic", "stars", "quick", "teams"])
def test_chances_do_not_swing_with_whose_turn_it_is(rules):
    chances = [row["red"] for row in coach.review(played_out(Game(4, rules, seed=4), "medium")).chances]
    assert median(abs(after - before) for before, after in pairwise(chances)) < 0.02


@pytest.mark.parametrize(("turn", "red", "green"), [("red", 0.53, 0.45), ("green", 0.41, 0.57)])
def test_a_late_race_under_quick_has_the_chances_that_playing_it_out_gives(turn, red, green):
    pawns = "red:25,26,56,57 green:1,1,52,57 yellow:0,40,40,40 blue:7,20,27,27"
    game = Game.from_position(f"{pawns} turn:{turn}", "quick")
    played = {color: each.chance for color, each in coach.rollout_chances(game).items()}
    assert (played["red"], played["green"]) == pytest.approx((red, green), abs=0.02)
    chances = coach.win_chances(game)
    assert chances == pytest.approx(played, abs=0.04)
    assert max(chances, key=chances.get) == turn
