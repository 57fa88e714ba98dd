import pytest

from ludo import Game, coach
from ludo.coach.mistakes import KINDS, Tally, kind_of
from tests.core.playing import play, played_out

# The rules, a position in which red is to move, the move played, and the one taken to be the best.
CASES = {
    "missed_win": ("pawns_to_win=1", "red:9,55 green:0,0 die:2", "9-11", "55-57"),
    "needless_pass": ("may_pass=true", "red:9,56 green:0,0 die:2", "pass", "9-11"),
    "missed_pass": ("may_pass=true", "red:9,56 green:0,0 die:2", "9-11", "pass"),
    "sent_back": ("danish", "red:2,7 blue:0,22 die:2", "7-0", "2-4"),
    "missed_capture": ("classic", "red:2,20 green:0,9 die:2", "2-4", "20-22"),
    "wrong_capture": ("classic", "red:20,30 green:9,19 die:2", "20-22", "30-32"),
    "needless_capture": ("classic", "red:2,20 green:0,9 die:2", "20-22", "2-4"),
    "wasted_die": ("dice=2", "red:50,54 green:0,0 die:5,3", "50-53/3", "50-55/5"),
    "needless_lap": ("ramp=after_capture", "red:2,50 green:0,0 die:2", "50-58", "2-4"),
    "missed_escape": ("classic", "red:2,25 green:0,7 die:2", "2-4", "25-27"),
    "needless_risk": ("classic", "red:2,12 green:0,0 die:2", "12-14", "2-4"),
    "broke_pair": ("classic", "red:2,20,20 green:0,0,0 die:2", "20-22", "2-4"),
    "missed_entry": ("classic", "red:0,20 green:0,0 die:6", "20-26", "0-1"),
    "missed_finish": ("german", "red:2,40 green:0,0 die:2", "2-4", "40-42"),
    "missed_jump": ("danish", "red:2,3 green:0,0 die:2", "2-4", "3-12"),
    "missed_shelter": ("classic", "red:2,50 green:0,0 die:2", "2-4", "50-52"),
    "missed_chase": ("classic", "red:2,20 green:0,15 die:2", "2-4", "20-22"),
    "early_entry": ("classic", "red:0,20 green:0,0 die:6", "0-1", "20-26"),
    "wrong_pawn": ("classic", "red:2,20 green:0,0 die:2", "2-4", "20-22"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_mistake_is_named_for_how_it_differs_from_the_best_move(kind):
    rules, position, played, best = CASES[kind]
    pawns = position.split()[0].count(",") + 1
    game = Game.from_position(f"{position} turn:red", f"{rules},pawns={pawns}")
    options = {str(option.move): option for option in coach.hint(game).moves}
    assert kind_of(coach.Decision(0, game.position, options[played], options[best], 0.1)) == kind


def test_the_sums_are_those_of_the_review():
    game = played_out(Game(2, "pawns=2", seed=3), "random")
    tally = Tally()
    tally.add(game, ["yellow"], "a game")
    grades = coach.review(game).players["yellow"].grades
    mistakes = [
        each for each in coach.review(game).decisions if each.color == "yellow" and each.grade != "best"
    ]
    assert tally.choices == sum(grades.values())
    assert sum(habit.count for habit in tally.habits) == len(mistakes) > 1
    assert sum(habit.loss for habit in tally.habits) == pytest.approx(sum(each.loss for each in mistakes))
    assert max(habit.worst.loss for habit in tally.habits) == max(each.loss for each in mistakes)


def test_a_missed_win_counts_however_little_it_cost():
    game = play(Game.from_position("red:20,54,56,57 yellow:0,0,1,1 turn:red", "quick"), "1 20-21")
    tally = Tally()
    tally.add(game, ["red"], "a game")
    assert [habit.kind for habit in tally.habits] == ["missed_win"]
