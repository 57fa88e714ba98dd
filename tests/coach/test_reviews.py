import json
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given, settings

from ludo import Game, coach
from ludo.coach.reviews import luck_verdict
from tests.core.playing import play, played_out
from tests.strategies import seeds, tables

CAPTURE_ON_OFFER = "red:20,40,57,57 yellow:49,57,57,57 turn:red"


def reviewed(position, *lines, rules="classic"):
    return coach.review(play(Game.from_position(position, rules), *lines))


def test_a_missed_capture_is_a_blunder():
    review = reviewed(CAPTURE_ON_OFFER, "3 40-43", "1 49-50")
    (decision,) = review.decisions
    assert (decision.entry, decision.color, decision.grade) == (0, "red", "blunder")
    assert str(decision.position) == f"{CAPTURE_ON_OFFER} die:3"
    assert (str(decision.played.move), str(decision.best.move)) == ("40-43", "20-23")
    assert decision.loss == decision.best.chance - decision.played.chance == review.players["red"].cost
    assert review.costliest == [decision]
    assert review.players["yellow"].cost == 0


def test_the_best_move_costs_nothing():
    review = reviewed(CAPTURE_ON_OFFER, "3 20-23")
    assert review.players["red"].grades == {"best": 1, "good": 0, "inaccuracy": 0, "mistake": 0, "blunder": 0}
    assert review.costliest == []


WIN_ON_OFFER = "red:20,54,56,57 yellow:0,0,1,1 turn:red"


@pytest.mark.parametrize(
    ("position", "rules", "move", "win"),
    [
        (WIN_ON_OFFER, "quick", "20-21", "56-57"),
        (
            "red:20,54,56,57 green:0,0,0,0 yellow:0,0,57,57 blue:0,0,0,0 turn:red",
            "quick,teams=true",
            "20-21",
            "56-57",
        ),
        ("red:55,56,56,57 yellow:0,0,0,0 turn:red", "quick,may_pass=true", "55-56", "56-57"),
    ],
)
def test_a_missed_win_is_flagged_however_little_it_cost(position, rules, move, win):
    review = reviewed(position, f"1 {move}", rules=rules)
    (decision,) = review.costliest
    assert decision.loss < 0.01
    assert (decision.grade, str(decision.best.move)) == ("inaccuracy", win)
    assert decision.played.reasons[-1].kind == "misses_win"
    assert review.players["red"].grades["best"] == 0


def test_a_missed_win_is_listed_behind_five_costlier_moves():
    review = reviewed(WIN_ON_OFFER, "1 20-21", rules="quick")
    blunders = reviewed(CAPTURE_ON_OFFER, "3 40-43").decisions * 6
    crowded = replace(review, decisions=review.decisions + blunders)
    assert crowded.costliest == blunders[:5] + review.decisions


@pytest.mark.parametrize(
    ("position", "rules", "grades"),
    [
        (WIN_ON_OFFER, "quick", ["best", "inaccuracy", "inaccuracy"]),
        ("red:13,38 yellow:0,30 turn:red", "pawns=2", ["best", "best"]),
    ],
)
def test_a_hint_grades_each_move_as_a_review_does(position, rules, grades):
    hint = coach.hint(Game.from_position(f"{position} die:1", rules))
    assert [option["grade"] for option in hint.as_json()["moves"]] == grades
    for option in hint.moves:
        assert reviewed(position, f"1 {option.move}", rules=rules).decisions[0].grade == hint.grade(option)


def test_luck_is_the_roll_that_came_less_the_mean_of_all_six():
    review = reviewed("red:56,57,57,57 yellow:56,57,57,57 turn:red", "1 56-57")
    assert review.luck == [pytest.approx(1 - 5 / 9, abs=0.0001)]
    assert review.players["yellow"].luck == pytest.approx(-review.players["red"].luck)
    assert review.players["yellow"].own_luck == 0


@pytest.mark.parametrize(
    ("limit", "below", "from_there"),
    [
        (-0.4, "very_unlucky", "unlucky"),
        (-0.1, "unlucky", "even"),
        (0.1, "even", "lucky"),
        (0.4, "lucky", "very_lucky"),
    ],
)
def test_the_verdict_on_luck_changes_at_ten_and_forty_points(limit, below, from_there):
    assert (luck_verdict(limit - 0.001), luck_verdict(limit)) == (below, from_there)


def test_the_luck_of_the_six_faces_cancels_out():
    position = "red:0,9,14,30 green:0,3,20,41 yellow:0,1,1,36 turn:red"
    lucks = [reviewed(position, str(die)).luck[0] for die in range(1, 7)]
    assert sum(lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks) > 0.01


@pytest.mark.parametrize("seed", range(3))
def test_luck_and_mistakes_account_for_a_solved_game(seed):
    game = played_out(Game(2, "pawns=2", seed), seed=seed)
    review = coach.review(game)
    red, yellow = review.players.values()
    explained = review.chances[0]["red"] + red.luck - red.cost + yellow.cost
    assert explained == pytest.approx(int(game.winner == "red"), abs=0.002)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_solved_game_the_remainder_is_only_rounding(seed):
    review = coach.review(played_out(Game(2, "pawns=2", seed), seed=seed))
    red, yellow = (player.points for player in review.players.values())
    assert abs(red["remainder"]) <= 2
    assert (red["dice"], red["own_mistakes"]) == (-yellow["dice"], -yellow["rival_mistakes"])


def test_a_partners_mistake_is_not_a_rivals():
    position = "red:20,40,57,57 green:10,57,57,57 yellow:30,57,57,57 blue:36,57,57,57 turn:red"
    review = reviewed(position, "3 40-43", rules="teams")
    cost = round(100 * review.players["red"].cost)
    assert cost > 5
    assert {
        color: [player.points[f"{whose}_mistakes"] for whose in ("own", "partner", "rival")]
        for color, player in review.players.items()
    } == {"red": [-cost, 0, 0], "green": [0, 0, cost], "yellow": [0, -cost, 0], "blue": [0, 0, cost]}


def test_a_mistake_among_three_is_shared_out_as_it_fell():
    review = reviewed("red:20,40,57,57 green:0,0,0,0 yellow:49,57,57,57 turn:red", "3 40-43")
    red, green, yellow = (player.points for player in review.players.values())
    # Sparing the leader harms the third player too.
    assert green["rival_mistakes"] < 0 < yellow["rival_mistakes"]
    assert green["rival_mistakes"] + yellow["rival_mistakes"] == pytest.approx(-red["own_mistakes"], abs=1)
    assert "partner_mistakes" not in red


def test_a_declined_extra_roll_is_the_rivals_gain():
    review = reviewed("red:44,57,57,57 yellow:50,57,57,57 turn:red", "6 44-50", "pass", rules="may_pass=true")
    red, yellow = (player.points for player in review.players.values())
    assert yellow["rival_mistakes"] == -red["own_mistakes"] > 0


@pytest.mark.parametrize(("line", "wasted"), [("3 40-43", [0]), ("3 20-23", []), ("1 20-21", []), ("3", [])])
def test_a_lucky_roll_is_wasted_only_by_a_move_that_throws_it_away(line, wasted):
    assert reviewed(CAPTURE_ON_OFFER, line).wasted == wasted


def test_expert_is_graded_far_above_random():
    expert, random = (coach.review(played_out(Game(4, seed=3), bot)) for bot in ("expert", "random"))
    expert_loss, random_loss = (mean(each.loss for each in review.decisions) for review in (expert, random))
    assert expert_loss < random_loss / 10
    losses = [decision.loss for decision in random.costliest]
    assert losses == sorted((decision.loss for decision in random.decisions), reverse=True)[:5]


def test_declining_a_useful_extra_roll_is_graded():
    review = reviewed("red:44,57,57,57 yellow:56,57,57,57 turn:red", "6 44-50", "pass", rules="may_pass=true")
    (decision,) = review.decisions
    assert (decision.entry, str(decision.played.move), decision.best) == (1, "pass", None)
    assert decision.loss > 0
    assert review.luck[1] == 0


def test_play_for_places_is_not_judged():
    position = "red:20,40,57,57 green:57,57,57,57 yellow:49,57,57,57 turn:red"
    review = reviewed(position, "3 40-43", rules="play_on=true")
    assert (review.decisions, review.luck) == ([], [0])


def test_a_game_can_be_reviewed_before_it_begins_or_in_mid_turn():
    assert len(reviewed(CAPTURE_ON_OFFER).chances) == 1
    review = reviewed(CAPTURE_ON_OFFER, "3")
    assert (len(review.chances), review.decisions) == (2, [])


@settings(max_examples=8)
@given(table=tables(), seed=seeds)
def test_any_game_has_a_review_that_lines_up_with_its_record(table, seed):
    game = played_out(Game(*table, seed), seed=seed)
    review = json.loads(json.dumps(coach.review(game).as_json(), allow_nan=False))
    history = game.history
    assert len(review["chances"]) - 1 == len(review["luck"]) == len(history)
    assert review["chances"][-1][game.winner] == 1
    for color, player in review["players"].items():
        *lines, result = player["points"].values()
        assert sum(lines) == result == 100 * review["chances"][-1][color]
        assert player["points"]["own_mistakes"] == pytest.approx(-100 * player["cost"], abs=0.501)
    for decision in review["decisions"]:
        color, _, move = history[decision["entry"]]
        assert (decision["color"], decision["played"]["move"]) == (color, str(move))
        assert decision["loss"] >= 0
        Game.from_position(decision["position"], game.rules).play(decision["best"]["move"])
