import copy
import pickle
import random

import pytest

from ludo import Game, IllegalMoveError, SetupError, bots


class Spy:
    """Picks at random, and keeps what it was last shown."""

    def __init__(self):
        self.picker = random.Random(1)

    def __call__(self, dice, move_pieces, player_pieces, enemy_pieces):
        self.shown = dice, move_pieces.tolist(), player_pieces.tolist(), enemy_pieces.tolist()
        self.piece = self.picker.choice(move_pieces)
        return self.piece


def piece_two(dice, move_pieces, player_pieces, enemy_pieces):
    return 2


def shown_at(position, rules="danish"):
    bots.from_ludopy(spy := Spy()).choose(Game.from_position(position, rules))
    return spy.shown


def test_enemies_come_clockwise_each_in_its_own_steps_and_an_empty_seat_stays_at_home():
    shown = shown_at("red:0,0,0,7 yellow:0,3,3,57 blue:0,0,20,53 turn:yellow die:4")
    assert shown == (4, [1, 2], [0, 3, 3, 57], [[0, 0, 20, 53], [0, 0, 0, 7], [0, 0, 0, 0]])


def test_pieces_that_the_rules_leave_out_are_in_the_goal_and_a_pass_is_not_a_piece():
    shown = shown_at("red:9,56 green:0,4 turn:red die:4", "pawns=2,may_pass=true")
    assert shown == (4, [0], [9, 56, 57, 57], [[0, 4, 57, 57], [0] * 4, [0] * 4])


def decisions(game, bot, spy):
    """Plays a game, pausing after each choice. No piece may change but by its move or by a capture."""
    numbered = {color: list(steps) for color, steps in game.position.pawns.items()}
    while not game.is_over:
        game.roll()
        if game.legal_moves:
            color, move = game.turn, bot.choose(game.copy(seed=1))
            clockwise = [numbered[each] for each in (game.players * 2)[game.players.index(color) :][:4]]
            assert [spy.shown[2], *spy.shown[3]] == clockwise
            assert move.start == numbered[color][spy.piece]
            numbered[color][spy.piece] = game.play(move).end
            for each, steps in game.position.pawns.items():
                numbered[each] = [step if step in steps else 0 for step in numbered[each]]
            yield


@pytest.mark.parametrize("rules", ["danish", "quick,may_pass=true,play_on=true"])
def test_pieces_keep_their_numbers_while_one_bot_plays_every_seat_of_several_games_at_once(rules):
    bot = bots.from_ludopy(spy := Spy())
    games = [decisions(Game(4, rules, seed), bot, spy) for seed in range(3)]
    assert len(list(zip(*games, strict=False))) > 40


def test_a_game_outlasts_the_notes_of_many_rollouts_from_it(monkeypatch):
    monkeypatch.setattr("ludo.bots.ludopy._MOST_NOTES", 20)
    bot, game = bots.from_ludopy(spy := Spy()), Game(4, "danish", 1)
    for number, _ in zip(range(40), decisions(game, bot, spy), strict=False):
        for seed in range(5):
            rollout = game.copy(seed=100 * number + seed)
            for _ in range(8):
                rollout.roll()
                if rollout.legal_moves:
                    rollout.play(bot.choose(rollout))
    assert number == 39


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda bot: pickle.loads(pickle.dumps(bot))])
def test_a_copy_of_the_bot_knows_which_piece_left_home_in_a_game_read_from_its_record(duplicate):
    game = Game.from_position("red:0,0,0,20 yellow:0,0,0,0 turn:red die:6", "danish")
    bot = bots.from_ludopy(piece_two)
    game.play(bot.choose(game))
    game.roll(6)
    assert str(duplicate(bot).choose(Game.from_record(game.record()))) == "1-7"
    # The record alone does not say so: a bot that was not there takes it to have been piece 0.
    assert str(bots.from_ludopy(piece_two).choose(game)) == "0-1"


def test_a_rival_keeps_its_numbers_through_overtaking_and_capture():
    game = Game.from_position("red:0,0,20,33 yellow:0,0,8,10 turn:yellow die:3")
    game.play("8-11")
    game.roll(3)
    game.play("33-36")
    game.roll(1)
    game.play("11-12")
    game.roll(1)
    bots.from_ludopy(spy := Spy()).choose(game)
    assert spy.shown[3][1] == [0, 0, 12, 0]


@pytest.mark.parametrize(("players", "rules"), [(4, "german"), (5, "classic")])
def test_a_board_with_other_steps_is_refused(players, rules):
    with pytest.raises(SetupError, match=r"a ludopy bot cannot play on the .*rules=danish"):
        bots.from_ludopy(piece_two).choose(Game(players, rules))


@pytest.mark.parametrize("answer", [0, -1, None, "3", [2, 3]])
def test_a_piece_that_cannot_move_is_refused(answer):
    game = Game.from_position("red:0,0,5,20 yellow:0,0,0,0 turn:red die:2", "danish")
    with pytest.raises(IllegalMoveError, match=r"but may move \[2, 3\]"):
        bots.from_ludopy(lambda *_: answer).choose(game)
