"""What holds throughout any game, under any switches."""

import random
from collections import Counter
from itertools import chain, islice

from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Game
from ludo.core.color import SEAT
from ludo.core.game import switches_in
from tests.core.playing import played_out
from tests.strategies import seeds, tables

ROLL_LIMIT = 50_000


def wall_squares(game):
    switches, seats = game.rules.switches, switches_in(game).board.seats
    if (switches["board"], switches["blockades"]) != ("cross", "wall"):
        return set()
    own = SEAT[game.mover]
    friends = {own, (own + seats // 2) % seats if switches["teams"] == "true" else None}
    return {
        game.position.square(color, step)
        for color, steps in game.position.pawns.items()
        for step, count in Counter(steps).items()
        if count > 1 and SEAT[color] not in friends
    } - {None}


def steps_counted(game, move):
    board = switches_in(game).board
    is_shut = game.rules.switches["ramp"] == "after_capture" and game.mover not in game.position.opened
    lap = list(range(1, board.lap_end + 1))
    route = [58, *lap, 58, *lap] if is_shut else [58, *range(1, board.finish + 1)]
    return route[route.index(move.start) + 1 :][: move.die] if move.start else [1]


def wander(game, seed):
    """Yields before every action of a game played at random, passes included."""
    chance = random.Random(seed)
    for _ in range(ROLL_LIMIT):
        if game.is_over:
            return
        move = chance.choice(game.legal_moves) if game.legal_moves else None
        yield move
        if move:
            game.play(move)
        elif game.may_decline and chance.random() < 0.3:
            game.play("pass")
        else:
            game.roll()
    raise AssertionError(f"the game did not end: {game!r}")


@given(tables(), seeds)
@settings(max_examples=80)
def test_no_pawn_is_lost_or_made_and_no_wall_is_crossed(table, seed):
    game = Game(*table, seed)
    for move in wander(game, seed):
        if not move or move.is_pass:
            continue
        mover, before, after = game.mover, game.position.pawns, game.after(move).pawns
        square, crossed = game.position.square, steps_counted(game, move)
        assert not wall_squares(game) & {square(mover, step) for step in crossed}
        landed_on = {square(mover, move.end), square(mover, crossed[-1])} - {None}
        for color, steps in before.items():
            expected = Counter(steps)
            if color == mover:
                expected.update({move.start: -1})
                expected.update({move.end: 1})
            for _ in range(move.captures.count(color)):
                taken = next(step for step in +expected if square(color, step) in landed_on)
                expected.update({taken: -1, 0: 1})
            assert len(after[color]) == len(steps)
            if Counter(after[color]) != +expected:  # Only a player who has just finished goes home.
                assert (color, move.end, set(after[color])) == (mover, 57, {0, 57})


@given(tables(), seeds, st.sampled_from(["random", "easy", "medium"]))
@settings(max_examples=60)
def test_games_between_bots_end_with_a_winner(table, seed, bot):
    game = played_out(Game(*table, seed), bot, seed)
    assert game.winner in game.places
    assert len(set(game.places)) == len(game.places)


@given(tables(), seeds)
@settings(max_examples=40)
def test_positions_round_trip(table, seed):
    game = Game(*table, seed)
    for _ in chain(islice(wander(game, seed), 0, None, 7), [None]):
        twin = Game.from_position(str(game.position), str(game.rules))
        assert (twin.position, twin.legal_moves) == (game.position, game.legal_moves)
        assert (twin.is_over, set(twin.places)) == (game.is_over, set(game.places))


@given(tables(), seeds, st.integers(0, 600), st.booleans())
@settings(max_examples=80)
def test_records_round_trip(table, seed, actions, from_position):
    game = Game(*table, seed)
    list(islice(wander(game, seed), actions))
    if from_position:
        game = Game.from_position(game.position, game.rules, seed)
        list(islice(wander(game, seed), actions))
    twin = Game.from_record(game.record())
    assert (twin.position, twin.places, twin.history) == (game.position, game.places, game.history)
    assert twin.record() == game.record()


@given(tables(["german", "danish"]), seeds)
@settings(max_examples=30)
def test_german_pawns_never_share_a_square_and_danish_rivals_never_do(table, seed):
    game = Game(*table, seed)
    is_german = game.rules.switches["board"] == "german"
    for _ in islice(wander(game, seed), 0, 900, 3):
        position = game.position
        out = [(color, step) for color, steps in position.pawns.items() for step in steps if step]
        stacks = out if is_german else set(out)
        places = [
            (color, step) if (square := position.square(color, step)) is None else square
            for color, step in stacks
        ]
        assert len(set(places)) == len(places)
