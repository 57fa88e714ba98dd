import pickle
import re
from collections import Counter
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


def test_a_position_as_data_is_its_fields_and_a_changed_one_keeps_its_rules():
    position = Game(2, "german", seed=1).position
    assert len(astuple(position)) == len(asdict(position)) == 10
    assert {Position(*astuple(position)), Position(**asdict(position))} == {position}
    for twin in (replace(position, turn="yellow"), pickle.loads(pickle.dumps(position))):
        assert twin.square("yellow", 1) == 20


def hands_rolled(game):
    """The game after each way in which its next hand can fall, with that way's chance."""
    for die in range(1, 7):
        rolled = game.copy()
        rolled.roll(die)
        yield from (
            ((each, chance / 6) for each, chance in hands_rolled(rolled))
            if rolled.held
            else [(rolled, 1 / 6)]
        )


def captures_by_playing(game, spent=()):
    """(victim, its step, the captor's step before the hand, its pips) for every way to play the hand."""
    for move in (move for move in game.legal_moves if not move.is_pass):
        played = game.copy()
        played.play(move)
        here = [(start, pips) for step, start, pips in spent if step == move.start]
        is_unmoved = game.position.pawns[game.mover].count(move.start) > len(here)
        start, pips = (move.start, 0) if is_unmoved else min(here, key=lambda each: each[1])
        for victim in set(move.captures):
            for step in Counter(game.position.pawns[victim]) - Counter(played.position.pawns[victim]):
                yield victim, step, start, pips + move.die
        others = list(spent)
        if not is_unmoved:
            others.remove((move.start, start, pips))
        yield from captures_by_playing(played, [*others, (move.end, start, pips + move.die)])


def attacks_by_playing(game):
    """(victim, its step, rival, its step, pips) of every capture that anyone could make."""
    for rival in set(game.players) - set(game.places):
        start = Position(astuple(game.position)[0], rival, opened=game.position.opened)
        for rolled, _ in hands_rolled(Game.from_position(str(start), game.rules)):
            yield from ((victim, step, rival, *way) for victim, step, *way in captures_by_playing(rolled))


@given(tables(), seeds)
@settings(max_examples=25)
def test_the_attackers_are_those_that_playing_finds(table, seed):
    game = Game(*table, seed)
    for _ in islice(wander(game, seed), 40, 600, 140):
        position = replace(game.position, held=())
        places = {(color, step) for color, steps in position.pawns.items() for step in steps}
        told = {(*place, *attacker) for place in places for attacker in position.attackers(*place)}
        assert told == set(attacks_by_playing(game))
        assert not any(position.is_safe(color, step) for color, step, *_ in told)


@pytest.mark.parametrize(
    ("rules", "green", "attackers", "risk"),
    [
        ("dice=2", "0,0,0,9", [(9, 8)], 5 / 36),
        ("dice=2", "0,0,0,14", [(14, 3)], 13 / 36),
        ("dice=2", "14,57,57,57", [(14, 3)], 13 / 36),
        # A last pawn captures only with its last die, so a 3 does only as a sum.
        ("nigerian", "14,57,57,57", [(14, 3)], 2 / 36),
        ("stars,bank_sixes=true", "9,57,57,57", [(9, 8)], 1 / 36 + 1 / 216),
    ],
)
def test_attackers_and_risk_count_every_die_of_a_hand(rules, green, attackers, risk):
    position = Game.from_position(f"red:0,0,0,30 green:{green} turn:red", rules).position
    assert [attacker[1:] for attacker in position.attackers("red", 30)] == attackers
    assert position.risk("red", 30) == pytest.approx(risk, abs=1e-6)


def test_a_rival_that_holds_a_die_keeps_it():
    position = Game.from_position("red:0,0,0,30 green:0,0,0,9 turn:green held:5", "dice=2").position
    assert position.risk("red", 30) == pytest.approx(1 / 6, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "turn", "risk"),
    [
        ("teams", "red", 1 / 6),
        ("teams,roll_for_partner=true", "red", 1 - (5 / 6) ** 2),
        ("teams,roll_for_partner=true,dice=2", "blue held:3", 1),
        ("teams,roll_for_partner=true,dice=2", "blue held:5", 1 - 5 / 6 * 23 / 36),
    ],
)
def test_a_finished_rival_that_rolls_for_its_partner_adds_to_the_risk(rules, turn, risk):
    game = Game.from_position(f"red:30 green:14 yellow:0 blue:57 turn:{turn}", f"{rules},pawns=1")
    assert game.position.risk("red", 30) == pytest.approx(risk, abs=1e-6)


def test_a_rival_attacks_past_its_ramp_only_while_that_is_shut():
    shut, opened = (
        Game.from_position(
            f"red:0,0,0,15 green:0,0,0,50 turn:red {fields}", "ramp=after_capture,entry_rolls=1"
        ).position
        for fields in ("", "open:green")
    )
    assert (shut.attackers("red", 15), opened.attackers("red", 15)) == ((("green", 50, 4),), ())
