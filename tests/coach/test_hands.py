"""The coach under dice in hand, and under the other rules of West Africa and South Asia."""

import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ludo
from ludo import Game, coach
from ludo.bots import warming
from ludo.bots.network import plain
from ludo.coach.hints import hint_beside
from ludo.coach.looks import Notes
from ludo.coach.mistakes import Tally
from ludo.coach.reasons import reasons_for
from ludo.coach.reviews import Reviewing
from ludo.coach.studying import study
from tests.cli.running import ludo as run_ludo
from tests.coach.played_out import PlayedOut, ahead, hands_in, to_roll, ways_in
from tests.coach.test_drawbacks import outcome_of, scattered, some_ways

BANKED = "stars,bank_sixes=true"
PARTNERS = "teams=true,roll_for_partner=true"
TABLES = [
    ("nigerian", 4),
    ("master", 4),
    ("dice=2,ramp=after_capture,extra_roll_on=six+capture+finish", 2),
    (f"{BANKED},captor=finishes,must_capture=true,extra_roll_on=six+capture", 3),
    (f"{PARTNERS},dice=2,finish=bounce", 4),
]
OPEN = "red:0,4,12,30 yellow:0,0,20,33 turn:red"
# Yellow's pawn is on red's step 23, so red's 3 captures it.
CAPTURE = "red:5,20,57,57 yellow:49,57,57,57 turn:red"


def played(position, rules, *lines):
    game = Game.from_position(position, rules)
    for line in lines:
        game.roll(line) if isinstance(line, int) else game.play(line)
    return game


def after(game, moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    return game


def test_the_two_presets_are_measured_and_other_mixes_are_approximate():
    assert not any(coach.is_approximate(Game(4, rules)) for rules in ("nigerian", "master"))
    mixes = (
        "dice=2",
        BANKED,
        "captor=finishes",
        "blockades=loose",
        "ramp=after_capture",
        "must_capture=true",
    )
    for rules in (*mixes, PARTNERS, "german,goal_jumps=false", "nigerian,must_capture=true"):
        assert coach.is_approximate(Game(4, rules)), rules
    assert coach.is_approximate(Game.from_position("red:3,9 yellow:5,8 turn:red", "pawns=2,dice=2"))


@pytest.mark.parametrize(("rules", "dice"), [("nigerian", "6,3"), (BANKED, "6,6,2")])
def test_a_hint_gives_each_first_move_the_chance_of_the_hand_that_it_names(rules, dice):
    game = Game.from_position(f"{OPEN} die:{dice}", rules)
    hint = coach.hint(game)
    assert {option.move for option in hint.moves} == set(game.legal_moves)
    for option in hint.moves:
        end = after(game, [option.move, *option.then])
        assert not end.die
        assert option.chance == pytest.approx(coach.win_chances(end)["red"], abs=1e-5)
        assert f"then {option.then[-1]}" in option.why
    every = [coach.win_chances(after(game, way))["red"] for way in ways_in(game)]
    assert hint.moves[0].chance == pytest.approx(max(every), abs=0.005)


def test_two_orders_that_reach_one_position_have_exactly_the_same_chance():
    hint = coach.hint(Game.from_position("red:0,0,0,10 yellow:0,0,0,0 turn:red die:5,3", "nigerian"))
    first, second = hint.moves
    assert first.chance == second.chance
    assert [hint.grade(option) for option in hint.moves] == ["best", "best"]
    assert second.as_json()["then"] == ["13-18"]


def test_a_win_that_takes_both_dice_is_found_and_one_that_is_missed_is_a_mistake():
    start = "red:10,50,57,57 yellow:0,0,0,0 turn:red die:4,3"
    game = Game.from_position(start, "dice=2,pawns_to_win=3")
    best = coach.hint(game).moves[0]
    assert (best.chance, best.why) == (1, "then 54-57: wins the game")
    (decision,) = coach.review(after(game, ["50-54/4", "10-13"])).decisions
    assert decision.is_error
    assert decision.played.reasons[-1].kind == "misses_win"


@settings(max_examples=25, deadline=None)
@given(st.sampled_from([table for table in TABLES if table[0] != "master"]), st.integers(0, 2**32))
def test_the_order_of_two_equal_moves_is_never_a_mistake(table, seed):
    game, orders = scattered(*table, random.Random(seed)), defaultdict(list)
    for way in ways_in(game):
        orders[after(game, way).position].append(way)
    verdicts = set()
    for way in max(orders.values(), key=len)[:3]:
        work = Reviewing(after(game, way))
        list(work.grading())
        assert len(work.decisions) == (len(orders) > 1)
        verdicts.add(tuple((each.loss, each.grade, each.played.chance) for each in work.decisions))
    assert len(verdicts) == 1


def test_a_hand_is_one_decision_which_shows_both_whole_hands():
    game = played(CAPTURE, "dice=2", 3, 4, "5-9/4", "9-12")
    review = coach.review(game)
    (decision,) = review.decisions
    shown = decision.as_json()
    assert (decision.entry, list(decision.rolls), shown["hand"], shown["moves_made"]) == (
        1,
        [0, 1],
        [4, 3],
        2,
    )
    assert (shown["played"]["move"], shown["played"]["then"]) == ("5-9/4", ["9-12"])
    assert any(move.captures for move in (decision.best.move, *decision.best.then))
    assert decision.played.drawbacks[0].kind == "misses_capture"
    assert review.players["red"].grades["blunder"] == sum(review.players["red"].grades.values()) == 1
    assert review.players["red"].accuracy == decision.score
    assert review.wasted == [1]
    tally = Tally()
    tally.add(game, ["red"], "game")
    assert (tally.choices, [habit.kind for habit in tally.habits]) == (1, ["missed_capture"])


def test_a_game_that_stops_in_mid_hand_is_charged_only_for_the_moves_made():
    (kept,) = coach.review(played(CAPTURE, "dice=2", 3, 4, "20-23/3")).decisions
    (spoilt,) = coach.review(played(CAPTURE, "dice=2", 3, 4, "5-8/3")).decisions
    assert (kept.loss, kept.moves_made, len(kept.played.then)) == (0, 1, 1)
    assert spoilt.is_error


def test_a_game_that_starts_in_mid_hand_has_a_decision_and_no_luck():
    review = coach.review(played(f"{CAPTURE} die:3", "dice=2", "5-8"))
    assert ([decision.entry for decision in review.costliest], review.luck) == ([0], [0])
    assert abs(review.players["red"].points["remainder"]) <= 1


@pytest.mark.parametrize(
    ("rules", "held"), [("nigerian", ""), ("nigerian", "held:3"), (BANKED, ""), (BANKED, "held:6,6")]
)
def test_the_luck_of_a_hands_dice_adds_up_to_what_it_changed_and_is_nothing_on_average(rules, held):
    game, mean = Game.from_position(f"{CAPTURE} {held}", rules), 0
    before = coach.win_chances(game)["red"]
    for chance, rolled in hands_in(game):
        review = coach.review(rolled)
        glance = coach.chances.chances_at(*coach.chances.situation_of(rolled), 0)[0]
        assert sum(review.luck) == pytest.approx(glance - before, abs=1e-5)
        assert review.players["red"].own_luck == pytest.approx(sum(review.luck))
        mean += chance * sum(review.luck)
    assert mean == pytest.approx(0, abs=1e-5)


def test_a_voided_third_six_is_bad_luck_and_no_decision():
    review = coach.review(played(OPEN, BANKED, 6, 6, 6))
    assert review.luck[2] < 0 < review.luck[0]
    assert review.decisions == []


def test_a_decision_and_its_luck_belong_to_the_finished_partner_who_rolled():
    start = "red:5,20,57,57 green:10,57,57,57 yellow:57,57,57,57 blue:30,57,57,57 turn:yellow"
    review = coach.review(played(start, PARTNERS, 3, "5-8"))
    red, yellow = review.players["red"], review.players["yellow"]
    assert [decision.color for decision in review.decisions] == ["yellow"]
    assert (red.own_luck, red.cost, red.accuracy) == (0, 0, None)
    assert yellow.own_luck == review.luck[0] > 0
    assert red.points["partner_mistakes"] == yellow.points["own_mistakes"] < 0


def test_a_resignation_in_mid_hand_ends_the_judging():
    game = played("red:5,20,57,57 green:0,0,19,29 yellow:49,57,57,57 turn:red", "dice=2", 3, 4, "20-23/3")
    game.resign("red")
    assert coach.win_chances(game)["red"] == 0
    game.play("5-9")
    review = coach.review(game)
    assert [decision.moves_made for decision in review.decisions] == [1]
    assert review.players["red"].points["result"] == 0


@pytest.mark.parametrize("rules", ["nigerian", BANKED])
def test_hands_that_are_studied_in_play_leave_the_review_nothing_to_search(monkeypatch, rules):
    monkeypatch.setattr(warming, "should_search_compiled", lambda _: False)
    game, notes, runs = played(CAPTURE, rules, 6, 3, "5-11/6", "11-14"), Notes(), [0]
    plain._appraisal.cache_clear()
    runs += [plain._appraisal.cache_info().misses for _ in study(game, notes)]
    assert max(map(int.__sub__, runs[1:], runs)) <= 10 < runs[-1]
    searches = notes.searches
    assert Reviewing(game, notes).result() == coach.review(game)
    assert notes.searches == searches


def test_any_way_to_play_a_hand_can_be_set_against_the_best():
    game = Game.from_position(f"{CAPTURE} die:4,3", "dice=2")
    hint, (tried,) = hint_beside(game, [["5-9", "9-12"]])
    assert (hint.grade(tried), [*map(str, tried.then)]) == ("blunder", ["9-12"])
    assert coach.compare(game, ["5-9", "9-12"], "20-23")[0].kind == "misses_capture"
    assert coach.compare(game, ["5-9", "20-23"], ["20-23", "5-9"]) == []
    with pytest.raises(ludo.IllegalMoveError, match="9-13 is not a legal move here: choose 9-12 or 20-23"):
        coach.compare(game, ["5-9", "9-13"], "20-23")
    with pytest.raises(ludo.IllegalMoveError, match="no die is left"):
        coach.compare(game, ["5-9", "9-12", "12-15"], "20-23")


@pytest.mark.parametrize(
    ("position", "rules", "moves", "kinds"),
    [
        (
            "red:0,0,0,20 yellow:0,0,0,49 turn:red die:3",
            "master",
            ["20-23"],
            "captures opens_ramp extra_roll",
        ),
        ("red:0,0,0,49 yellow:0,0,0,0 turn:red die:3", "master", ["49-58"], "goes_round"),
        ("red:0,0,0,58 yellow:0,0,0,0 turn:red die:3", "master", ["58-3"], "advances"),
        (f"{CAPTURE} die:3", "nigerian", ["20-57"], "captures captor_finishes"),
        ("red:54,57,57,57 yellow:0,0,0,0 turn:red die:5,1", "nigerian", ["54-55"], "advances wastes_die"),
        (
            "red:0,0,0,20 yellow:0,0,0,49 turn:red die:3,1",
            "nigerian",
            ["20-23", "23-24"],
            "advances spares advances",
        ),
        ("red:0,0,7,10 yellow:0,0,0,0 turn:red die:3", "nigerian", ["7-10"], "advances"),
    ],
)
def test_the_reasons_that_these_rules_call_for(position, rules, moves, kinds):
    reasons = reasons_for(outcome_of(Game.from_position(position, rules), moves), False)
    assert [each.kind for each in reasons if each.kind not in ("risks", "lowers_risk")] == kinds.split()


def test_a_risk_that_takes_two_sixes_and_more_does_not_read_as_none():
    assert str(coach.Reason("risks", {"risk": 1 / 216})) == "but the risk of capture is <1%"


def threatens(played, position, step, color):
    """Whether, with some next hand, the pawn on `step` or its twin can capture, on one die or on several."""
    for _, game in hands_in(to_roll(position, played.rules, played.color)):
        for way in ways_in(game):
            at = {step}
            for move in (move for move in way if move.start in at):
                if color in move.captures:
                    return True
                at.add(move.end)
    return False


# For each kind, what must hold of the hand, of the move that it is told with, and of that pawn's start.
FACTS = {
    "wins": lambda p, move, start: p.game.winner == p.before.turn,
    "captures": lambda p, move, start, color, step: color in move.captures and step in p.taken(color),
    "opens_ramp": lambda p, move, start: move.captures and p.is_shut(p.color, p.before) > p.is_shut(p.color),
    "captor_finishes": lambda p, move, start: move.captures and move.end == 57,
    "finishes": lambda p, move, start: move.start + move.die == move.end == 57,
    "goes_round": lambda p, move, start: p.is_shut(p.color, p.before) and ahead(move.end) < ahead(move.start),
    "enters": lambda p, move, start: move.start == 0,
    "escapes": lambda p, move, start, risk: p.risk(start, position=p.before) == risk > 0 == p.risk(move.end),
    "lowers_risk": lambda p, move, start, risk, left: (
        p.risk(start, position=p.before) == risk > left == p.risk(move.end)
    ),
    "risks": lambda p, move, start, risk: move.end in p.steps and p.risk(move.end) == risk > 0,
    "exposes": lambda p, move, start, risk: start in p.steps and p.risk(start) == risk > 0,
    "reaches_ramp": lambda p, move, start: p.on_track(start) and 51 < move.end < 57 and move.end in p.steps,
    "reaches_safe_square": lambda p, move, start: move.end in p.steps and p.is_proof(move.end, 1),
    "makes_blockade": lambda p, move, start: p.steps.count(move.end) > 1 and p.is_proof(move.end, 2),
    "breaks_blockade": lambda p, move, start: p.starts.count(start) > 1 >= p.steps.count(start),
    "extra_roll": lambda p, move, start: p.game.turn == p.before.turn and (move.captures or move.end == 57),
    "chases": lambda p, move, start, color: threatens(p, p.after, move.end, color),
    "spares": lambda p, move, start, color: (
        not move.captures
        and p.after.square(p.color, move.end)
        in [p.after.square(color, step) for step in p.after.pawns[color]]
    ),
    "advances": lambda p, move, start, step: ahead(move.start) < ahead(move.end) and step == move.end,
    "bounces": lambda p, move, start, step: move.start + move.die > 57 and move.start >= step == move.end,
    "wastes_die": lambda p, move, start, dice: dice == p.lost,
}
RARE = [
    ("red:0,0,20,54 yellow:0,0,0,49 turn:red die:3,2", "nigerian"),
    ("red:0,0,20,52 yellow:0,0,0,49 turn:red die:5,3", "nigerian"),
    ("red:0,0,20,56 yellow:0,0,0,49 turn:red die:3,1", "nigerian"),
    ("red:0,0,20,57 yellow:0,0,0,49 turn:red die:5,3", "nigerian"),
    ("red:50,57,57,57 yellow:0,0,0,49 turn:red die:4,3", "nigerian"),
    ("red:0,0,10,10 yellow:0,0,0,30 turn:red die:4,3", "dice=2"),
    ("red:0,0,20,49 yellow:0,0,0,49 turn:red die:3", "master"),
]


def test_every_reason_is_a_fact_about_the_position_after_the_whole_hand():
    rng, met = random.Random(2), set()
    games = [scattered(*table, rng) for table in TABLES for _ in range(25)]
    for game in games + [Game.from_position(*each) for each in RARE]:
        for way in some_ways(game):
            hand = PlayedOut(game, way)
            for reason in reasons_for(outcome_of(game, way), False):
                move, start = way[reason.move], hand.starts[hand.moved[reason.move]]
                assert FACTS[reason.kind](hand, move, start, **reason.values), f"{game!r} {way} {reason}"
                met.add(reason.kind)
    assert met == set(FACTS)


def test_a_rollout_plays_the_hints_hands_and_two_orders_share_their_games():
    game = Game.from_position("red:44,50,57,57 yellow:45,57,57,57 turn:red die:5,3", "nigerian")
    result, by_end = coach.rollout(game, games=20), defaultdict(set)
    assert {each.move: each.then for each in result.moves} == {
        each.move: each.then for each in coach.hint(game).moves
    }
    for option in result.moves:
        by_end[after(game, [option.move, *option.then]).position].add((option.chance, option.loss_ci95))
    assert len(by_end) < len(result.moves)
    assert all(len(figures) == 1 for figures in by_end.values())


def true_chance(start, rules):
    """Red's, in a race of last pawns where no choice matters, by iterating over the positions."""
    games, onward, waiting = {}, {}, [Game.from_position(start, rules)]
    while waiting:
        game = waiting.pop()
        if games.setdefault(game.position, game) is game and not game.is_over:
            ends = [(chance, after(each, next(ways_in(each), []))) for chance, each in hands_in(game)]
            onward[game.position] = [(chance, end.position) for chance, end in ends]
            waiting += [end for _, end in ends]
    value = {position: float(game.winner == "red") for position, game in games.items()}
    for _ in range(200):
        value |= {at: sum(chance * value[end] for chance, end in ends) for at, ends in onward.items()}
    return value[next(iter(games))]


@pytest.mark.parametrize(
    ("rules", "held"), [("dice=2", ""), ("dice=2", "held:2"), (BANKED, ""), (BANKED, "held:6")]
)
def test_taking_the_luck_out_of_hands_adds_no_bias(rules, held):
    start = f"red:56,57,57,57 yellow:56,57,57,57 turn:red {held}"
    red = coach.rollout_chances(Game.from_position(start, rules), games=1500)["red"]
    low, high = red.ci95
    assert high - low < 0.035  # With the luck left in, it would be 0.05.
    assert red.chance == pytest.approx(true_chance(start, rules), abs=high - low)


@pytest.mark.parametrize("rules", ["nigerian", BANKED])
def test_a_side_that_has_resigned_plays_its_hands_out_and_never_wins(rules):
    game = Game.from_position(
        "red:50,57,57,57 green:48,54,57,57 yellow:50,57,57,57 turn:green die:6,3", rules
    )
    game.resign("green")
    chances = coach.rollout_chances(game, games=50)
    assert chances["green"].chance == 0
    assert chances["red"].chance + chances["yellow"].chance == pytest.approx(1)


def test_the_commands_show_whole_hands(tmp_path):
    assert (
        "red has a 4 and a 3 to play." in run_ludo("hint", f"{CAPTURE} die:4,3", "--rules", "dice=2").stdout
    )
    record = tmp_path / "game.ludo"
    record.write_text(played(CAPTURE, "dice=2", 3, 4, "5-9/4", "9-12").record(), encoding="utf-8")
    assert "Played 5-9/4 9-12 (" in run_ludo("review", str(record)).stdout
    record.write_text(played(CAPTURE, "dice=2", 3, 4, "5-8/3").record(), encoding="utf-8")
    assert "Played 5-8/3, and at best " in run_ludo("review", str(record)).stdout
