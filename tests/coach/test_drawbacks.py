"""Every kind of drawback is confirmed by playing out the dice, over generated positions on all boards."""

import pickle
import random
from collections import defaultdict
from itertools import permutations

import pytest

import ludo
from ludo import coach
from ludo.coach.drawbacks import all_drawbacks
from ludo.coach.outcomes import Outcome
from ludo.coach.ways import read_way
from ludo.core.game import state_of, switches_in
from ludo.core.rules import PRESETS
from tests.coach.played_out import PlayedOut, ahead, ways_in
from tests.test_public_surface import drawback_kinds

TABLES = [
    *((preset, 4) for preset in PRESETS),
    *((preset, 2) for preset in ("classic", "danish", "german")),
    ("classic", 6),
    ("stars,teams=true", 6),
    ("quick,teams=true", 4),
    ("finish=bounce,blockades=off,entry_tries=2,entry_rolls=1+6", 3),
    ("finish=ladder,may_pass=true,extra_roll_on=capture", 4),
    ("pawns=2,may_pass=true", 2),
    ("dice=2,ramp=after_capture,extra_roll_on=six+capture", 3),
    ("stars,bank_sixes=true,extra_roll_on=six+finish", 2),
    ("master,captor=finishes,blockades=loose,pawns_to_win=2", 6),
    ("dice=2,teams=true,roll_for_partner=true,must_capture=true,finish=bounce", 4),
    ("german,must_capture=true,goal_jumps=false", 4),
]
POSITIONS_AT_EACH = 80
# A hand of several dice has far more to play out.
HANDS_AT_EACH, WAYS_OF_EACH = 20, 4
# For the kinds that chance seldom gives.
RARE = [
    ("red:10,20,57,57 green:0,0,0,10 yellow:39,57,57,57 turn:red die:3", "classic"),
    ("red:0,0,10,30 green:0,0,0,20 yellow:0,0,0,10 blue:0,0,0,0 turn:red die:3", "teams"),
    ("red:0,10,54,57 yellow:0,0,0,0 turn:red die:3", "pawns_to_win=2"),
    ("red:0,0,50,54 yellow:0,0,0,9 turn:red die:5,3", "dice=2"),
    ("red:0,0,20,49 yellow:0,0,0,49 turn:red die:3", "master"),
    ("red:0,10,54,57 green:0,0,57,57 yellow:0,0,0,0 turn:red die:3", "pawns_to_win=2,play_on=true"),
]


def scattered(rules, players, rng):
    """A game with a choice to make. Pawns often share a step, wait in the yard, or are nearly home."""
    start = ludo.Game(players, rules, seed=1).position
    finish, shuts = 44 if "german" in rules else 57, ludo.Rules(rules).switches["ramp"] != "open"
    while True:
        fields, opened = [], []
        for color, pawns in start.pawns.items():
            steps = [rng.randint(0, finish)]
            for _ in pawns[1:]:
                usual = [0, steps[-1], finish, finish - rng.randint(1, 9)]
                steps.append(rng.choice(usual) if rng.random() < 0.45 else rng.randint(1, finish))
            if shuts and rng.random() < 0.6:
                steps = [rng.choice([46, 48, 50, 58]) if step > 51 else step for step in steps]
            elif shuts:
                opened.append(color)
            fields.append(f"{color}:{','.join(map(str, sorted(steps)))}")
        fields += [f"open:{','.join(opened)}"] if opened else []
        sixes = " sixes:1" if rules in ("stars", "quick") and rng.random() < 0.5 else ""
        try:
            game = ludo.Game.from_position(
                f"{' '.join(fields)} turn:{rng.choice(list(start.pawns))}{sixes}", rules
            )
            game.roll(rng.choice([1, 2, 3, 4, 5, 6, 6]))
            while game.held:
                game.roll(rng.randint(1, 6))
        except ludo.LudoError:
            continue
        if len(game.legal_moves) > 1:
            return game


def has_hands(rules):
    return switches_in(ludo.Game(4, rules, seed=1)).hand


def some_ways(game):
    ways = list(ways_in(game))
    return random.Random(1).sample(ways, WAYS_OF_EACH) if game.hand[1:] and ways[WAYS_OF_EACH:] else ways


def outcome_of(game, moves):
    state, switches = state_of(game), switches_in(game)
    return Outcome(state, switches, read_way(state, switches, [], moves))


@pytest.fixture(scope="module")
def games():
    rng = random.Random(1)
    generated = [
        scattered(rules, players, rng)
        for rules, players in TABLES
        for _ in range(HANDS_AT_EACH if has_hands(rules) else POSITIONS_AT_EACH)
    ]
    return generated + [ludo.Game.from_position(*each) for each in RARE]


@pytest.fixture(scope="module")
def found(games):
    """By kind, every drawback of each move against each other, whether or not it is among the few told."""
    by_kind = defaultdict(list)
    for game in games:
        moves = [(outcome_of(game, way), PlayedOut(game, way)) for way in some_ways(game)]
        for (outcome, move), (other, better) in permutations(moves, 2):
            for _, drawback in all_drawbacks(outcome, other):
                by_kind[drawback.kind].append((move, better, drawback))
    return by_kind


def are(found, told):
    return list(found) == pytest.approx(list(told), abs=1e-5)


def same_pawn(move, better, step, rank=None):
    """Where the better move leaves a pawn that this one leaves on `step`."""
    in_play = sorted({start for start in move.starts if 0 < ahead(start) < move.goal}, key=ahead)
    ranks = dict.fromkeys(in_play, "middle" if in_play[1:] else "only") | {0: "new"}
    if in_play[1:]:
        ranks |= {in_play[0]: "rear", in_play[-1]: "front"}
    # Pawns that begin on one step are alike, and a hand may move either.
    return [
        better.ends[twin]
        for slot, start in enumerate(move.starts)
        if move.ends[slot] == step and rank in (None, ranks.get(start))
        for twin, same in enumerate(move.starts)
        if twin == slot or (move.has_hands and same == start)
    ]


def less_often(move, better, chance, against, holds):
    return chance < against and are((each.chance_of(holds) for each in (move, better)), (chance, against))


def gains_less(move, better, steps, against):
    return (move.gain, better.gain) == (steps, against) and steps < against


def jumps(move):
    return move.start > 0 and move.end > move.start + move.die


def arrivals(each):
    return sum(ahead(start) < each.goal <= ahead(end) for start, end in each.trips)


def brought_out(each):
    return sum(start == 0 < end for start, end in each.trips)


def moves_safe_pawn(each):
    return any(start and not each.on_track(start) for start, _ in each.trips)


def progress(each, color):
    return sum(step % 58 for step in each.before.pawns[color])


def keeps_pair(move, better, pair, step):
    name = (
        "pair"
        if "danish" in str(move.rules)
        else "shield"
        if move.rules.switches["blockades"] == "shield"
        else "blockade"
    )
    return (
        pair == name and move.steps.count(step) < 2 <= better.steps.count(step) and better.is_proof(step, 2)
    )


def keeps_shelter(move, better, step):
    return move.steps.count(step) < better.steps.count(step) and better.is_proof(step, 1)


def to_go(each):
    steps = sorted(step % 58 for step in each.steps)
    return sum(each.finish - step for step in steps[-int(each.rules.switches["pawns_to_win"]) :])


# For each kind, what must hold of the move and the better one. The further arguments are its values.
FACTS = {
    "misses_win": lambda m, b: m.game.winner is None and b.game.winner == b.before.turn,
    "misses_place": lambda m, b, place: m.color not in m.game.places and b.game.places[place - 1] == b.color,
    "misses_capture": lambda m, b, color, step: (
        step > 0 and step in b.taken(color) and not any(map(m.taken, m.rivals))
    ),
    "smaller_capture": lambda m, b, steps, against: (
        any(map(m.taken, m.rivals)) and m.steps_taken == steps < against == b.steps_taken
    ),
    "spares_leader": lambda m, b, color: (
        b.taken(color)
        and not m.taken(color)
        and all(progress(m, color) > progress(m, each) for each in set(m.rivals) - {color})
    ),
    "in_reach": lambda m, b, pawn, step, colors, risk, against: (
        risk > against
        and colors == m.attackers(step)
        and any(are((m.risk(step), b.risk(other)), (risk, against)) for other in same_pawn(m, b, step, pawn))
    ),
    "pursued": lambda m, b, pawn, step, pursuers, against: any(
        len(m.pursuers(step)) == pursuers > against == len(b.pursuers(other))
        for other in same_pawn(m, b, step, pawn)
    ),
    "shorter_lead": lambda m, b, step, color, lead, against: any(
        min(m.gaps(color, m.color, step)) == lead < against == min(b.gaps(color, b.color, other), default=0)
        for other in same_pawn(m, b, step)
    ),
    "near_start": lambda m, b, step, color: (
        m.is_near_start(color, step)
        and any(not b.is_near_start(color, each) for each in same_pawn(m, b, step))
    ),
    "exposes_partner": lambda m, b, step, risk, against: (
        risk > against and are((m.risk(step, m.partner), b.risk(step, m.partner)), (risk, against))
    ),
    "gives_up_shot": lambda m, b, color, chance, against: less_often(
        m, b, chance, against, lambda move: color in move.captures
    ),
    "gives_up_chase": lambda m, b, color, step: (
        step in b.after.pawns[color] and b.gaps(b.color, color, step) and not m.gaps(m.color, color, step)
    ),
    "overtakes": lambda m, b, color: (
        m.passes(color, m.after.pawns[color]) and not b.passes(color, m.after.pawns[color])
    ),
    "passes_start": lambda m, b, color: (
        0 in m.before.pawns[color] and m.passes(color, [1]) and not b.passes(color, [1])
    ),
    "leaves_ambush": lambda m, b, color: (
        all(b.on_track(end) or not end for _, end in b.trips)
        and any(
            min(map(ahead, m.after.pawns[color])) < m.meeting(color, m.color, start)
            for start, end in m.trips
            if end and not m.on_track(end)
        )
    ),
    "fewer_moves": lambda m, b, chance, against: less_often(m, b, chance, against, lambda *_: True),
    "no_spare_move": lambda m, b, chance, against: (
        chance < against and are((m.freedom, b.freedom), (chance, against))
    ),
    "fewer_jumps": lambda m, b, chance, against: less_often(m, b, chance, against, jumps),
    "harder_finish": lambda m, b, chance, against: less_often(
        m, b, chance, against, lambda move: ahead(move.start) < m.goal <= ahead(move.end)
    ),
    "stays_bunched": lambda m, b, step: (
        m.on_track(step) and max(b.steps.count(step), 1) < m.steps.count(step)
    ),
    "wastes_six": lambda m, b: (
        brought_out(b) > brought_out(m) == 0
        and any(
            move.die == 6 and not m.risk(m.starts[slot], position=m.before)
            for move, slot in zip(m.moves, m.moved, strict=True)
        )
    ),
    "stays_in_yard": lambda m, b: brought_out(b) > brought_out(m),
    "leaves_ramp_shut": lambda m, b: m.is_shut(m.color) and b.color in b.after.opened,
    "goes_round": lambda m, b: m.laps > b.laps,
    "wastes_die": lambda m, b, dice: dice == m.lost and len(dice) > len(b.lost),
    "enters_early": lambda m, b, steps, against: (
        brought_out(m) == len(m.moves) and gains_less(m, b, steps, against)
    ),
    "fewer_steps": lambda m, b, steps, against: gains_less(m, b, steps, against),
    "misses_jump": lambda m, b, steps, against: (
        jumps(b.move) and not jumps(m.move) and gains_less(m, b, steps, against)
    ),
    "bounces": lambda m, b: (
        any(move.start + move.die > m.finish for move in m.moves) and m.gain < min(1, b.gain)
    ),
    "sent_back": lambda m, b, color: (
        m.move.end == 0
        and m.gain < b.gain
        and any(m.meeting(m.color, color, step) > m.move.start for step in m.after.pawns[color])
    ),
    "spare_pawn": lambda m, b, steps, against: to_go(m) == steps > against == to_go(b),
    "misses_extra_roll": lambda m, b: m.game.turn != b.game.turn == b.before.turn,
    "misses_finish": lambda m, b: arrivals(b) > arrivals(m) and m.goal == m.finish,
    "misses_goal": lambda m, b: arrivals(b) > arrivals(m) and m.goal < m.finish,
    "misses_ramp": lambda m, b: (
        any(b.on_track(start) and not b.on_track(end) and 0 < end < b.goal for start, end in b.trips)
        and sum(m.on_track(start) and not m.on_track(end) and end > 0 for start, end in m.trips)
        < sum(b.on_track(start) and not b.on_track(end) for start, end in b.trips)
    ),
    "moves_safe_pawn": lambda m, b: moves_safe_pawn(m) and not moves_safe_pawn(b),
    "breaks_pair": lambda m, b, pair, step: m.starts.count(step) > 1 and keeps_pair(m, b, pair, step),
    "misses_pair": lambda m, b, pair, step: m.starts.count(step) <= 1 and keeps_pair(m, b, pair, step),
    "leaves_shelter": lambda m, b, step: step in dict(m.trips) and keeps_shelter(m, b, step),
    "misses_shelter": lambda m, b, step: step in [end for _, end in b.trips] and keeps_shelter(m, b, step),
}


@pytest.mark.parametrize("kind", drawback_kinds())
def test_a_drawback_is_a_fact(kind, found):
    assert found[kind]
    for move, better, drawback in found[kind]:
        case = f"{move.before} under {move.rules}: {move.moves} against {better.moves} {drawback}"
        assert FACTS[kind](move, better, **drawback.values), case
        assert "None" not in str(drawback), case


def test_few_drawbacks_are_told_and_a_move_has_none_against_itself(games):
    for game in games[::10]:
        for move, better in permutations(some_ways(game), 2):
            kinds = [drawback.kind for drawback in coach.compare(game, move, better)]
            assert len(set(kinds)) == len(kinds) <= 3
            assert coach.compare(game.position, move, [*map(str, move)]) == []


@pytest.mark.parametrize(
    ("position", "move", "better", "first"),
    [
        (
            "red:0,0,3,28 green:0,0,0,17 yellow:0,0,0,4 turn:red die:5",
            "28-33",
            "3-8",
            "leaves the front pawn in reach of green and yellow: 31% against 0%",
        ),
        (
            "red:0,0,5,18 green:0,0,0,8 turn:red die:4",
            "18-22",
            "5-9",
            "leaves the front pawn in reach of green: 17% against 0%",
        ),
        (
            "red:12,40,57,57 green:3,57,57,57 turn:red die:5",
            "12-17",
            "40-45",
            "leaves the rear pawn in reach of green: 17% against 0%",
        ),
        (
            "red:5,45,57,57 green:3,57,57,57 turn:red die:5",
            "45-50",
            "5-10",
            "gives up a shot at green on the next roll: 0% against 17%",
        ),
        (
            "red:0,0,0,10 yellow:0,0,0,0 turn:red die:6",
            "10-16",
            "0-1",
            "spends a six on a pawn that was already safe, instead of bringing one out",
        ),
    ],
)
def test_the_most_telling_comes_first(position, move, better, first):
    assert str(coach.compare(ludo.Game.from_position(position), move, better)[0]) == first


def test_only_legal_moves_are_compared():
    game = ludo.Game.from_position("red:0,0,0,10 yellow:0,0,0,0 turn:red")
    with pytest.raises(ludo.IllegalMoveError, match="no roll awaits its move"):
        coach.compare(game, "10-16", "0-1")
    game.roll(6)
    with pytest.raises(ludo.IllegalMoveError, match="10-15 is not a legal move here: choose 0-1 or 10-16"):
        coach.compare(game, "10-15", "0-1")
    with pytest.raises(ludo.IllegalMoveError, match="is not a move"):
        coach.compare(game, "10-16", None)


def test_hints_and_reviews_set_each_move_against_the_best():
    game = ludo.Game.from_position("red:18,40 yellow:48,57 turn:red die:4", "pawns=2")
    best, worse = coach.hint(game).moves
    assert best.drawbacks == ()
    assert list(worse.drawbacks) == coach.compare(game, worse.move, best.move)
    assert worse.as_json()["drawbacks"] == [{"kind": "misses_capture", "color": "yellow", "step": 48}]
    assert worse.why == "passes up the chance to capture yellow"
    assert pickle.loads(pickle.dumps(worse)) == worse
    game.play(worse.move)
    assert coach.review(game).costliest[0].played.drawbacks == worse.drawbacks


def test_a_missed_win_is_told_once_and_alone():
    game = ludo.Game.from_position("red:0,10,54,57 yellow:0,0,0,0 turn:red die:3", "pawns_to_win=2")
    assert coach.hint(game).moves[1].why == "another move wins the game at once"
