import pickle
import re
from dataclasses import asdict, astuple, replace
from itertools import islice

import pytest
from hypothesis import given, settings

from ludo import Game, LudoError, Position
from tests.core.engine.test_invariants import wander
from tests.strategies import seeds, tables


def at(pawns, rules="classic"):
    return Game.from_position(f"{pawns} turn:red", rules).position


def test_a_square_is_counted_from_reds_start_and_there_is_none_off_the_track():
    position = at("red:0,0,0,0 blue:0,0,0,0")
    assert [position.square("Blue", step) for step in (0, 1, 14, 51, 52, 57)] == [None, 39, 0, 37, None, None]


@pytest.mark.parametrize(
    ("pawns", "rules", "safe", "unsafe"),
    [
        ("red:0,5,5,12 yellow:0,0,0,0", "classic", [0, 5, 52, 57], [1, 9, 12, 20]),
        ("red:0,5,5,12 yellow:0,0,0,0", "blockades=off", [0, 52], [5, 12]),
        ("red:0,5,5,12 yellow:0,0,0,0", "stars", [1, 5, 9, 14], [12, 20]),
        ("red:14,14,20,20 yellow:0,0,0,0", "danish", [1, 9, 20, 22], [5, 14, 27]),
        ("red:0,1,5,41 yellow:0,0,0,0", "german", [0, 41], [1, 5, 40]),
    ],
)
def test_a_pawn_is_safe_where_no_landing_can_capture_it(pawns, rules, safe, unsafe):
    position = at(pawns, rules)
    assert [step for step in safe + unsafe if position.is_safe("red", step)] == safe


def test_the_attackers_are_the_legal_moves_that_would_capture():
    position = at("red:0,0,0,27 green:0,0,9,12 yellow:0,0,0,0")
    assert position.attackers("red", 27) == (("green", 9, 5), ("green", 12, 2), ("yellow", 0, 6))
    assert position.risk("red", 27) == pytest.approx(1 - (4 / 6) * (5 / 6), abs=1e-6)


def test_a_pawn_is_taken_to_stand_where_it_is_asked_about():
    assert at("red:0,0,0,3 green:0,0,0,9").attackers("red", 24) == (("green", 9, 2),)


def test_a_wall_a_duty_and_a_jump_all_count():
    assert at("red:0,23,23,24 green:0,0,0,9").attackers("red", 24) == ()
    assert at("red:0,0,0,22 green:0,0,1,9", "german").attackers("red", 22) == ()
    assert at("red:0,0,0,25 green:0,0,0,3", "danish").attackers("red", 25) == (("green", 3, 2),)


@pytest.mark.parametrize(
    ("position", "rules", "step", "misses", "tries"),
    [
        ("red:0,0,10,27 yellow:0,0,0,0 turn:red", "danish", 27, 5, 3),
        ("red:0,0,10,27 yellow:0,0,0,57 turn:red", "entry_tries=2,entry_rolls=1+6", 27, 4, 2),
        ("red:0,0,10,27 yellow:0,0,0,55 turn:red", "entry_tries=3", 27, 5, 1),
        ("red:0,0,10,21 yellow:0,0,43,44 turn:red", "german", 21, 5, 3),
        ("red:0,0,10,21 yellow:0,0,42,44 turn:red", "german", 21, 5, 1),
        ("red:0,0,10,27 yellow:0,0,0,0 turn:yellow tries:1", "danish", 27, 5, 2),
        ("red:0,0,10,27 yellow:0,0,0,0 turn:yellow tries:2 die:6", "danish", 27, 5, 3),
        ("red:0,0,10,27 green:0,0,0,0 yellow:0,0,0,0 turn:green tries:2", "danish", 27, 5, 3),
    ],
)
def test_the_risk_counts_a_rivals_tries_to_enter(position, rules, step, misses, tries):
    risk = Game.from_position(position, rules).position.risk("red", step)
    assert risk == pytest.approx(1 - (misses / 6) ** tries, abs=1e-6)


def test_nobody_attacks_once_the_game_is_over():
    assert at("red:0,57 green:0,9", "pawns=2,pawns_to_win=1").risk("red", 24) == 0


@pytest.mark.parametrize(
    ("color", "step", "cause"),
    [
        ("pink", 3, "unknown colour"),
        ("blue", 3, "blue is not playing"),
        ("red", 45, "a step is a whole number from 0 to 44, not 45"),
        ("red", -1, "not -1"),
        ("red", "3", "not '3'"),
    ],
)
@pytest.mark.parametrize("question", ["square", "is_safe", "attackers", "risk"])
def test_a_bad_question_is_refused_with_the_cause(question, color, step, cause):
    with pytest.raises(LudoError, match=re.escape(cause)):
        getattr(Game(2, "german").position, question)(color, step)


def test_a_position_as_data_is_its_six_fields_and_a_changed_one_keeps_its_rules():
    position = Game(2, "german", seed=1).position
    assert len(astuple(position)) == len(asdict(position)) == 6
    assert {Position(*astuple(position)), Position(**asdict(position))} == {position}
    for twin in (replace(position, turn="yellow"), pickle.loads(pickle.dumps(position))):
        assert twin.square("yellow", 1) == 20


def attacks_by_playing(game):
    """(victim, its step, rival, its step, die) of every capture that anyone could make."""
    pawns = str(game.position).partition(" turn:")[0]
    for rival in set(game.players) - set(game.places):
        for die in range(1, 7):
            rolled = Game.from_position(f"{pawns} turn:{rival}", game.rules)
            rolled.roll(die)
            for move in rolled.legal_moves:
                for victim in set(move.captures):
                    lost = set(game.position.pawns[victim]) - set(rolled.after(move).pawns[victim])
                    yield from ((victim, step, rival, move.start, die) for step in lost)


@given(tables(), seeds)
@settings(max_examples=25)
def test_the_attackers_are_those_that_playing_finds(table, seed):
    game = Game(*table, seed)
    for _ in islice(wander(game, seed), 40, 600, 60):
        position = game.position
        places = {(color, step) for color, steps in position.pawns.items() for step in steps}
        told = {(*place, *attacker) for place in places for attacker in position.attackers(*place)}
        assert told == set(attacks_by_playing(game))
        assert not any(position.is_safe(color, step) for color, step, *_ in told)
