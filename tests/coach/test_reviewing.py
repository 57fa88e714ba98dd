"""A review in stages: what is searched, in which order, and that the order changes nothing."""

import pickle
from itertools import islice, pairwise

import pytest

from ludo import Game, coach
from ludo.bots import warming
from ludo.bots.network import plain
from ludo.coach import looks
from ludo.coach.looks import Notes
from ludo.coach.reviews import Reviewing
from ludo.coach.studying import study
from tests.coach.test_reviews import CAPTURE_ON_OFFER, WIN_ON_OFFER, reviewed
from tests.core.playing import play, played_out

CROWD = "red:0,9,14,30 green:0,3,20,41 yellow:0,1,12,36 turn:red"


@pytest.fixture(scope="module")
def game():
    return played_out(Game(2, "quick", seed=2), "easy")


def test_errors_have_the_figures_of_a_hint_and_nearly_every_grade_agrees_with_it():
    decisions = coach.review(played_out(Game(4, seed=1), "medium")).decisions
    agreed = 0
    for decision in decisions:
        hint = coach.hint(decision.position)
        played = next(option for option in hint.moves if option.move == decision.played.move)
        agreed += hint.grade(played) == decision.grade
        if decision.is_error:
            assert decision.played.chance == pytest.approx(played.chance, abs=1e-5)
    assert any(decision.is_error for decision in decisions)
    assert agreed >= 0.96 * len(decisions)


@pytest.mark.parametrize(("move", "depths"), [("20-23", {0}), ("40-43", {0, 1, 2})])
def test_a_clearly_best_move_gets_a_glance_and_a_costly_one_the_full_search(monkeypatch, move, depths):
    asked, search = set(), looks.chances_after
    monkeypatch.setattr(looks, "chances_after", lambda *given: asked.add(given[3]) or search(*given))
    list(Reviewing(play(Game.from_position(CAPTURE_ON_OFFER), f"3 {move}")).grading())
    assert asked == depths


def test_the_worst_moves_are_graded_first_and_before_any_luck(game):
    work = Reviewing(game)
    assert work.accuracies() is None
    list(islice(work.grading(), 3))
    early, estimates = work.decisions, work.accuracies()
    assert (len(early), work.is_graded, work.notes.rolls) == (3, False, {})
    review = work.result()
    assert all(decision in review.costliest for decision in early)
    assert estimates == pytest.approx({c: each.accuracy for c, each in review.players.items()}, abs=0.05)
    assert work.done == 1


def test_a_review_that_is_begun_again_from_its_notes_is_the_same(game):
    first = Reviewing(game)
    list(islice(first.steps(), 2 * first.decision_count + 10))
    notes = pickle.loads(pickle.dumps(first.notes))
    assert Reviewing(game, notes).result().players["red"].points == first.result().players["red"].points
    assert notes.searches == first.notes.searches


def test_what_is_studied_in_play_leaves_the_review_nothing_to_search_in_short_steps(monkeypatch):
    monkeypatch.setattr(warming, "should_search_compiled", lambda _: False)
    game, notes, runs = Game.from_position(CROWD, "may_pass=true"), Notes(), []
    plain._appraisal.cache_clear()
    for line in ["6 0-1", "pass", "2", "3-5", "4 12-16"]:
        game.play(line) if line == "3-5" else play(game, line)
        runs += [plain._appraisal.cache_info().misses for _ in study(game, notes)]
    assert runs[-1] > 200
    assert max(after - before for before, after in pairwise(runs)) <= 5
    searches = notes.searches
    assert Reviewing(game, notes).result() == coach.review(game)
    assert notes.searches == searches


def test_accuracy_is_the_mean_score_which_halves_with_each_point_lost():
    review = reviewed(CAPTURE_ON_OFFER, "3 40-43", "1 49-50", "4 20-24")
    first, second = (0.5 ** (100 * decision.loss) for decision in review.decisions)
    assert review.players["red"].accuracy == pytest.approx((first + second) / 2)
    assert review.players["yellow"].accuracy is review.as_json()["players"]["yellow"]["accuracy"] is None
    assert reviewed(CAPTURE_ON_OFFER, "3 20-23").players["red"].accuracy == 1
    assert reviewed(WIN_ON_OFFER, "1 20-21", rules="quick").players["red"].accuracy == 0.5
