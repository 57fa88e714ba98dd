"""Games pickled in mid-play by version 1.0, which every later version must load. Never regenerate them."""

import pickle

import pytest

from ludo import Game
from tests.cases import FIXTURES


@pytest.fixture
def kept():
    return pickle.loads((FIXTURES / "games-1.0.pickle").read_bytes())


@pytest.mark.parametrize(
    ("name", "moves", "dice", "end"),
    [
        (
            "seeded",
            "4-9 49-54",
            "622251222265",
            "red:0,0,5,37 green:5,17,17,47 yellow:0,9,53,56 blue:0,1,1,14 turn:red die:5",
        ),
        ("from a position", "1-4 25-28", "453254116361", "red:0,1,46,57 yellow:0,0,0,4 turn:red die:1"),
        (
            "from a record",
            "27-28 40-41",
            "323645363543",
            "red:0,0,0,31 green:0,0,0,25 yellow:0,27,27,34 turn:red die:3",
        ),
    ],
)
def test_a_kept_game_plays_on_with_the_same_dice_to_come(kept, name, moves, dice, end):
    game = kept[name]
    assert " ".join(map(str, game.legal_moves)) == moves
    for die in dice:
        if game.legal_moves:
            game.play(game.legal_moves[-1])
        assert game.roll() == int(die)
    assert str(game.position) == str(Game.from_record(game.record()).position) == end


def test_names_proofs_and_the_parts_of_a_game_are_kept_too(kept):
    game = kept["seeded"]
    assert kept["parts"] == [game.position, game.legal_moves, game.history, game.rules]
    assert (game.names, len(game.history)) == ({"red": "Asha"}, 151)
    assert "dice-hash: 5289ff05" in kept["from a record"].record()
