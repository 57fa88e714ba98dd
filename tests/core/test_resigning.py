"""Resigning: who wins, the places, the moves left to a resigner, and the record."""

import copy
import pickle
import random
from dataclasses import replace

import pytest

from ludo import Game, LudoError, RecordError, bots
from ludo.core.figures import figures_of
from ludo.core.game import places_of, record_of, replay, walk, winners_of
from ludo.core.records.reading import parse_record
from ludo.core.records.record import cut_at, undone, write_record
from ludo.tables.game_views import replay_view
from tests.core.playing import moves, play, played_out, rolled

THREE = "red:56,57,57,57 green:0,0,0,5 yellow:0,0,0,9"


def resigned(game, *colors):
    for color in colors:
        game.resign(color)
    return game


def test_with_two_sides_the_other_wins_even_while_a_roll_awaits_its_move():
    game = resigned(rolled("red:0,0,3,9 yellow:0,0,0,4", 2), "Red")
    assert (game.is_over, game.winner, game.places) == (True, "yellow", ["yellow", "red"])
    assert (game.die, game.legal_moves, game.resigned) == (None, [], ["red"])
    assert game.record().startswith("ludo: 5\n")
    assert game.record().endswith("\nred 2\nred resigns\n")
    assert figures_of(game)["red"].lost_moves == 0
    with pytest.raises(LudoError, match="the game is over"):
        game.roll()


def test_a_roll_with_no_move_before_a_resignation_is_still_a_lost_move():
    game = resigned(rolled("red:0,0,0,0 yellow:0,0,0,4", 2), "red")
    assert figures_of(game)["red"].lost_moves == 1


def test_the_first_to_resign_is_last_and_places_wait_for_those_above():
    game = resigned(Game(4, seed=1), "green", "red")
    assert (game.is_over, game.places) == (False, [])
    assert places_of(game) == {"red": 3, "green": 4, "yellow": 1, "blue": 1}
    game.resign("blue")
    assert game.places == ["yellow", "blue", "red", "green"]
    assert places_of(game) == {"red": 3, "green": 4, "yellow": 1, "blue": 2}


def test_those_who_neither_finish_nor_resign_share_a_place():
    game = play(resigned(rolled(THREE + " blue:0,0,0,0", 1), "green"), "56-57")
    assert (game.places, places_of(game)) == (["red"], {"red": 1, "green": 4, "yellow": 2, "blue": 2})
    assert play(resigned(rolled(THREE, 1), "green"), "56-57").places == ["red", "yellow", "green"]


def test_under_play_on_a_finish_that_leaves_one_side_ends_the_game():
    game = play(resigned(rolled(THREE, 1, "play_on=true"), "green"), "56-57")
    assert (game.is_over, game.winner, game.places) == (True, "red", ["red", "yellow", "green"])


def test_in_teams_a_resignation_is_the_whole_sides():
    game = resigned(Game(4, "teams", 1), "yellow")
    assert (game.resigned, winners_of(game)) == (["yellow", "red"], ["green", "blue"])
    assert places_of(game) == {"red": 2, "green": 1, "yellow": 2, "blue": 1}
    game = resigned(Game(6, "teams", 1), "red")
    assert (game.is_over, len(game.resigned), sorted(places_of(game).values())) == (
        False,
        2,
        [1] * 4 + [3] * 2,
    )


@pytest.mark.parametrize("name", bots.NAMES)
def test_a_resigner_passes_where_its_only_move_would_win(name):
    game = resigned(rolled(THREE, 1), "red")
    assert moves(game) == ["pass"]
    with pytest.raises(LudoError, match="a side that has resigned never finishes"):
        game.play("56-57")
    game.play(bots.get(name).choose(game))
    assert game.turn == "green"
    assert game.record().endswith("\nred resigns\nred 1 pass\n")


@pytest.mark.parametrize("name", bots.NAMES)
@pytest.mark.parametrize("rules", ["pawns_to_win=2", "pawns_to_win=2,may_pass=true"])
def test_no_bot_chooses_the_win_that_a_resigner_is_denied(name, rules):
    game = resigned(rolled("red:3,9,55,57 green:0,0,0,5 yellow:0,0,0,9", 2, rules), "red")
    assert moves(game) == ["3-5", "9-11"]
    assert bots.get(name).choose(game) in game.legal_moves


def test_a_ludopy_bot_plays_on_past_a_resigners_pass():
    game = resigned(rolled(THREE, 1), "red")
    bot = bots.from_ludopy(lambda die, movable, own, others: movable[0])
    play(game, str(bot.choose(game)), "2")
    assert str(bot.choose(game)) == "5-7"


@pytest.mark.parametrize(
    ("colors", "reason"),
    [
        (["purple"], "not_playing"),
        (["red"], "finished_cannot_resign"),
        (["green", "green"], "already_resigned"),
        (["green", "blue", "yellow"], "game_over"),
    ],
)
def test_a_refused_resignation_changes_nothing(colors, reason):
    game = resigned(play(rolled(THREE + " blue:0,0,0,0", 1, "play_on=true"), "56-57"), *colors[:-1])
    before = game.record()
    with pytest.raises(LudoError) as refused:
        game.resign(colors[-1])
    assert (refused.value.reason, game.record()) == (reason, before)


def test_a_record_cut_short_keeps_only_the_resignations_within_it():
    game = resigned(play(rolled(THREE, 3, turn="green"), "5-8"), "red")
    record = record_of(resigned(play(game, "1 9-10"), "green"))
    for count, awaits_move, kept in [(0, False, 0), (1, True, 0), (1, False, 1), (2, True, 1), (2, False, 2)]:
        cut = replace(record, entries=cut_at(record.entries, count, awaits_move))
        assert replay(cut).resigned == ["red", "green"][:kept]
        assert (
            write_record(cut).count("resigns") == len(undone(record, count, awaits_move).resignations) == kept
        )
        assert write_record(cut).startswith("ludo: 5" if kept else "ludo: 1")
    assert [so_far.resigned for so_far, _ in walk(record)] == [[], ["red"]]


@pytest.mark.parametrize("line", ["Red  RESIGNS.", "red resigned # had to go", "red resign"])
def test_a_typed_resignation_is_forgiven(line):
    assert Game.from_record(f"ludo: 1\nplayers: red yellow\nred 3\n{line}\n").winner == "yellow"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("blue resigns", "line 4: blue is not playing"),
        ("red resigns\nyellow 3", "line 5: the game is over"),
        ("red resigns\nyellow resigns", "line 5: the game is over"),
    ],
)
def test_a_wrong_resignation_is_blamed_on_its_line(lines, message):
    with pytest.raises(RecordError, match=message):
        Game.from_record(f"ludo: 5\nplayers: red yellow\nred 3\n{lines}\n")


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, "quick"),
        (3, "german,pawns=2"),
        (4, "quick,play_on=true,may_pass=true"),
        (4, "danish,pawns=2,third_six=forfeit"),
        (4, "teams,pawns=1,play_on=true"),
        (6, "teams,pawns=1"),
        (6, "teams,pawns=1,play_on=true"),
    ],
)
def test_games_with_resignations_at_random_end_truly_and_are_kept_whole(players, rules):
    for seed in range(8):
        game, chance, bot = Game(players, rules, seed), random.Random(seed), bots.get("medium")
        while not game.is_over:
            color = chance.choice(game.players)
            if chance.random() < 0.008 and color not in game.resigned + game.places:
                game.resign(color)
                assert pickle.loads(pickle.dumps(game)).legal_moves == game.legal_moves
            elif game.legal_moves:
                game.play(bot.choose(game))
            else:
                game.roll()
        Game.from_position(game.position, rules)
        places = places_of(game)
        assert [color for color in places if places[color] == 1] == winners_of(game)
        assert all(
            places[each] > places[other] for each in game.resigned for other in places.keys() - game.resigned
        )
        assert parse_record(game.record()) == record_of(game)
        for same in (Game.from_record(game.record()), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
            assert (same.places, same.resigned, same.position) == (game.places, game.resigned, game.position)
        view = replay_view(record_of(game))
        last = [view["start"], *(step["board"] for step in view["steps"])][-1]
        assert (last["phase"], last["places"], last["resigned"]) == ("over", game.places, game.resigned)


def test_a_copy_resigns_alone():
    game = Game(3, "quick", 2)
    assert played_out(resigned(game.copy(), "red")).places[-1] == "red"
    assert game.resigned == []
