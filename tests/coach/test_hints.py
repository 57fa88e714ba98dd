import json
from itertools import combinations, product

import pytest
from hypothesis import given, settings

from ludo import Game, IllegalMoveError, bots, coach
from ludo.core.game import switches_in
from tests.coach.played_out import PlayedOut
from tests.core.playing import played_out, rolled
from tests.strategies import seeds, tables


def reasons(pawns, die, move, rules):
    options = coach.hint(rolled(pawns, die, rules)).moves
    return [str(reason) for option in options if str(option.move) == move for reason in option.reasons]


EXPLAINED = {
    ("red:0,0,0,20 yellow:0,0,0,49", 3, "20-23", "classic"): ["captures yellow's pawn on its step 49"],
    ("red:0,0,0,20 yellow:0,0,0,0", 6, "0-1", "classic"): ["brings a pawn out"],
    ("red:0,0,0,20 yellow:0,0,0,0", 2, "20-22", "classic"): ["moves a pawn on to step 22"],
    ("red:0,0,0,35 yellow:0,0,3,4", 4, "35-39", "classic"): ["escapes the 33% risk of capture"],
    ("red:0,0,0,35 green:0,0,0,17 yellow:0,0,0,3", 4, "35-39", "classic"): [
        "escapes the 31% risk of capture"
    ],
    ("red:0,0,0,35 yellow:0,0,3,8", 2, "35-37", "classic"): ["cuts the risk of capture from 33% to 17%"],
    ("red:0,0,0,25 yellow:0,0,0,0", 2, "25-27", "classic"): [
        "moves a pawn on to step 27",
        "but the risk of capture is 17%",
    ],
    ("red:0,0,0,25 yellow:0,0,0,0", 2, "25-27", "entry_rolls=1+6"): [
        "moves a pawn on to step 27",
        "but the risk of capture is 33%",
    ],
    ("red:0,0,10,23 yellow:0,0,0,0", 4, "23-27", "danish"): [
        "moves a pawn on to step 27",
        "but the risk of capture is 42%",
    ],
    ("red:0,0,10,27 yellow:0,0,0,0", 1, "27-28", "danish"): ["escapes the 42% risk of capture"],
    ("red:9,56 yellow:0,0", 1, "9-10", "pawns=2,pawns_to_win=1"): [
        "moves a pawn on to step 10",
        "another move wins the game at once",
    ],
    ("red:9,56 green:0,57 yellow:0,0", 1, "9-10", "pawns=2,pawns_to_win=1,play_on=true"): [
        "moves a pawn on to step 10",
        "another move takes 2nd place at once",
    ],
    ("red:9,56 green:0,0 yellow:0,0 blue:0,0", 1, "9-10", "teams,pawns=2,pawns_to_win=1"): [
        "moves a pawn on to step 10"
    ],
    ("red:0,0,0,25 yellow:0,0,0,0", 2, "25-27", "stars"): ["reaches a safe square"],
    ("red:0,0,0,25 green:0,0,0,0 yellow:0,0,0,0 blue:0,0,0,0", 2, "25-27", "teams"): [
        "moves a pawn on to step 27"
    ],
    ("red:0,30,30,31 yellow:0,0,0,2", 1, "31-32", "classic"): ["moves a pawn on to step 32"],
    ("red:0,0,10,12 yellow:0,0,0,0", 2, "10-12", "classic"): ["makes a blockade"],
    ("red:0,0,10,12 yellow:0,0,0,0", 2, "10-12", "blockades=shield"): ["makes a shield"],
    ("red:0,0,12,12 yellow:0,0,0,0", 2, "12-14", "blockades=shield"): [
        "moves a pawn on to step 14",
        "but it breaks up a shield",
    ],
    ("red:0,0,10,12 yellow:0,0,0,0", 2, "10-12", "blockades=off"): ["moves a pawn on to step 12"],
    ("red:0,10,10,10 yellow:0,0,0,0", 2, "10-12", "classic"): ["moves a pawn on to step 12"],
    ("red:0,0,35,35 yellow:0,0,0,4", 5, "35-40", "classic"): [
        "moves a pawn on to step 40",
        "but it breaks up a blockade",
        "the risk to the pawn left behind is 17%",
    ],
    ("red:0,0,0,10 yellow:0,0,0,46", 5, "10-15", "classic"): ["threatens yellow"],
    ("red:0,0,0,50 yellow:0,0,0,0", 3, "50-53", "classic"): ["reaches the safety of the ramp"],
    ("red:0,0,0,54 yellow:0,0,0,0", 3, "54-57", "stars"): [
        "reaches the finish",
        "earns another roll",
    ],
    ("red:0,0,9,30 green:0,0,0,2", 6, "9-15", "extra_roll_on=capture"): [
        "captures green's pawn on its step 2",
        "earns another roll",
    ],
    ("red:0,0,0,56 yellow:0,0,0,0", 4, "56-54", "finish=bounce"): ["bounces back from the finish to step 54"],
    ("red:0,0,9,56 yellow:0,0,0,0", 4, "pass", "may_pass=true"): ["leaves every pawn where it is"],
    ("red:54,57,57,57 yellow:0,0,0,0", 3, "54-57", "classic"): ["wins the game"],
    ("red:54 green:57 yellow:0 blue:0", 3, "54-57", "pawns=1,play_on=true"): ["takes 2nd place"],
    ("red:54 green:0 yellow:0 blue:0", 3, "54-57", "pawns=1,teams=true"): ["reaches the finish"],
    ("red:0,0,0,50 purple:0,0,0,0", 4, "50-54", "classic"): ["reaches the safety of the ramp"],
    ("red:0,0,1,20 yellow:0,0,0,0", 3, "1-4", "german"): ["clears the start, as it must"],
    ("red:0,0,9,39 yellow:0,0,0,0", 3, "39-42", "german"): ["brings a pawn into the goal row"],
    ("red:0,0,9,41 yellow:0,0,0,0", 3, "41-44", "german"): ["moves up the goal row, making room"],
    ("red:0,0,0,3 yellow:0,0,0,31", 2, "3-12", "danish"): [
        "captures yellow's pawn on its step 31",
        "jumps from a star to step 12",
    ],
    ("red:0,0,0,49 yellow:0,0,0,0", 2, "49-57", "danish"): ["reaches the finish"],
    ("red:0,0,0,6 yellow:0,0,0,35", 3, "6-0", "danish"): ["the pawn is sent back to the yard by yellow"],
    ("red:0,0,0,6 yellow:0,0,0,0", 3, "6-9", "danish"): [
        "reaches a globe, which sends back any rival that lands there"
    ],
    ("red:0,0,6,10 yellow:0,0,0,0", 4, "6-10", "danish"): [
        "makes a pair, which sends back any rival that lands there"
    ],
    ("red:0,0,10,14 yellow:0,0,0,0", 4, "10-14", "danish"): ["moves a pawn on to step 14"],
    ("red:0,0,6,6 yellow:0,0,0,0", 4, "6-10", "danish"): [
        "moves a pawn on to step 10",
        "but it breaks up a pair",
    ],
}


@pytest.mark.parametrize(
    ("case", "expected"), EXPLAINED.items(), ids=[" ".join(map(str, case)) for case in EXPLAINED]
)
def test_a_move_is_explained(case, expected):
    assert reasons(*case) == expected


EARNERS = [
    "+".join(some) for count in (1, 2, 3) for some in combinations(("six", "capture", "finish"), count)
]


@pytest.mark.parametrize("earners", ["none", *EARNERS])
@pytest.mark.parametrize("die", [5, 6])
def test_a_move_earns_another_roll_just_when_the_die_alone_would_not(earners, die):
    game = rolled(f"red:0,{15 - die},30,{57 - die} green:0,0,0,2", die, f"extra_roll_on={earners}")
    told = {
        option.move.end
        for option in coach.hint(game).moves
        if "extra_roll" in [reason.kind for reason in option.reasons]
    }
    earning = {end for earner, end in (("capture", 15), ("finish", 57)) if earner in earners}
    assert told == (set() if die == 6 and "six" in earners else earning)


@settings(max_examples=20)
@given(table=tables(), seed=seeds)
def test_hints_rank_every_move_with_true_reasons(table, seed):
    game, bot = Game(*table, seed), bots.get("random", seed)
    for number in range(200):
        if game.is_over:
            break
        game.roll()
        if game.legal_moves and number % 8 == 0:
            check_hint(game)
        while game.legal_moves:
            game.play(bot.choose(game))


def check_hint(game):
    hint, board = coach.hint(game), switches_in(game).board
    assert sorted(str(option.move) for option in hint.moves) == sorted(map(str, game.legal_moves))
    assert [option.chance for option in hint.moves] == sorted(
        (option.chance for option in hint.moves), reverse=True
    )
    for option in hint.moves:
        assert option.reasons
        # The last move of a hand is the last of its pawn too, so it is told with all that the pawn is left.
        hand, last = PlayedOut(game, [option.move, *option.then]), len(option.then)
        move, kinds = (
            hand.moves[last],
            {each.kind: each.values for each in option.reasons if each.move == last},
        )
        if kinds.keys() & {"wins", "takes_place", "waits"} or move.end == board.finish:
            continue
        assert ("captures" in kinds) == bool(move.captures)
        start = hand.starts[hand.moved[last]]
        assert ("reaches_ramp" in kinds) == (start <= board.lap_end < move.end < board.goal)
        assert ("sent_back" in kinds) == (move.end == 0)
        stated = kinds.get("risks", {}).get("risk") or kinds.get("lowers_risk", {}).get("left", 0)
        assert stated == pytest.approx(hand.risk(move.end), abs=2e-6)


def test_expert_plays_the_top_hint_in_solved_endgames():
    for behind, die in product(range(0, 30, 3), range(1, 7)):
        game = rolled(f"red:{behind},33,57,57 yellow:4,44,57,57", die)
        assert bots.get("expert").choose(game) == coach.hint(game).moves[0].move


def test_after_the_win_a_hint_is_for_the_next_place():
    hint = coach.hint(rolled("red:50 green:57 yellow:0 blue:0", 3, "pawns=1,play_on=true"))
    assert hint.place == 2
    assert hint.moves[0].chance > 0.8


def test_a_hint_as_json():
    answer = json.loads(json.dumps(coach.hint(rolled("red:0,20,40,57 yellow:49,57,57,57", 3)).as_json()))
    assert (answer["approximate"], answer["place"]) == (False, 1)
    assert [option["move"] for option in answer["moves"]] == ["20-23", "40-43"]
    assert answer["moves"][0]["reasons"] == [{"kind": "captures", "color": "yellow", "step": 49}]


def test_a_hint_needs_a_roll():
    with pytest.raises(IllegalMoveError, match="rolled first"):
        coach.hint(Game())
    with pytest.raises(IllegalMoveError, match="game is over"):
        coach.hint(played_out(Game(2, "pawns=1", seed=1)))
