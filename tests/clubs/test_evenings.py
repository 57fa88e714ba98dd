"""The draw, the points and the tie-breaks."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Color, Game
from ludo.clubs import draw, evening_views, members, points, rounds
from ludo.clubs.evening import DrawnTable, Round
from ludo.clubs.results import Result
from ludo.clubs.rounds import Drawing, NewEvening
from ludo.core.color import COLORS
from ludo.tables.apply import table_of
from ludo.tables.table import Keys
from tests.clubs.founding import club_of, in_order, outcome_at

NAMES = [f"m{number}" for number in range(70)]
CLUB = club_of(*NAMES)


@pytest.fixture
def hasty(monkeypatch):
    """What must always hold does not depend on how long the search goes on."""
    monkeypatch.setattr(draw, "_MOST_WORK", 1000)


def drawing(seed=0):
    numbers = count()
    return Drawing(0, Random(seed), lambda: f"game {next(numbers)}")


def meetings(plan):
    return Counter(pair for tables in plan for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("most", [2, 3, 4, 6])
def test_for_4_to_64_everyone_sits_once_a_round_and_small_tables_are_shared_out(most):
    for size in range(4, 65):
        plan = draw.plan(NAMES[:size], most, 3, [], Random(size))
        small = Counter(dict.fromkeys(NAMES[:size], 0))
        for tables in plan:
            assert sorted(member for table in tables for member in table) == sorted(NAMES[:size])
            sizes = sorted(map(len, tables))
            assert 2 <= sizes[0] <= sizes[-1] <= min(sizes[0] + 1, max(most, 3))
            small.update(member for table in tables if len(table) < sizes[-1] for member in table)
        assert len(plan) == 3
        assert max(small.values()) - min(small.values()) <= 1


@settings(max_examples=40)
@given(
    size=st.integers(4, 64),
    setting=st.sampled_from(
        [("classic", 2), ("german", 3), ("classic", 4), ("teams=true", 4), ("classic", 5), ("teams=true", 6)]
    ),
    changes=st.lists(st.lists(st.sampled_from(NAMES), max_size=3), min_size=1, max_size=3),
)
def test_whoever_comes_or_goes_everyone_present_has_one_seat_at_a_table_that_can_be_played(
    size, setting, changes
):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(draw, "_MOST_WORK", 1000)
        lot, present = drawing(size), set(NAMES[:size])
        club = rounds.begin(CLUB, "organiser", NewEvening(NAMES[:size], len(changes) + 1, *setting), lot)
        for played, movers in enumerate(changes, start=1):
            for member in movers:
                if 2 <= len(present ^ {member}) <= 64:
                    present ^= {member}
                    club = rounds.set_presence(club, member, member, is_present=member in present)
            before, club = club, rounds.go_on(club, "organiser", played, {}, lot)
            tables = [
                table_of(id_, Keys("00", "", ""), [new])
                for id_, new in rounds.new_tables(before, club).items()
            ]
            assert sorted(member for table in tables for member in table.club.members.values()) == sorted(
                present
            )
            assert all(Game(list(table.seats), table.rules).players == list(table.seats) for table in tables)


@pytest.mark.parametrize(
    ("size", "most", "round_count"), [(9, 3, 4), (16, 4, 5), (8, 2, 7), (23, 4, 4), (64, 4, 6)]
)
def test_nobody_meets_twice_where_that_can_be_avoided(size, most, round_count):
    assert max(meetings(draw.plan(NAMES[:size], most, round_count, [], Random(1))).values()) == 1


def test_the_meetings_that_must_repeat_are_spread_and_earlier_rounds_are_remembered():
    assert set(meetings(draw.plan(NAMES[:8], 4, 7, [], Random(1))).values()) == {3}
    for size in (8, 12):
        assert max(meetings(draw.plan(NAMES[:size], 4, 3, [], Random(1))).values()) == 2
    earlier = draw.plan(NAMES[:20], 4, 2, [], Random(1))
    assert max(meetings(earlier + draw.plan(NAMES[1:21], 4, 1, earlier, Random(1))).values()) == 1


def test_four_players_each_have_every_colour_in_four_rounds():
    lot = drawing()
    club = rounds.begin(CLUB, "organiser", NewEvening(NAMES[:4], 4), lot)
    for played in (1, 2, 3):
        club = rounds.go_on(club, "organiser", played, {}, lot)
    assert len({seat for each in club.evening.rounds for seat in each.tables[0].members.items()}) == 16


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize(
    ("size", "seats", "round_count"), [(4, 4, 3), (6, 6, 5), (8, 4, 5), (7, 4, 4), (12, 6, 6)]
)
def test_in_teams_nobody_has_the_same_partner_twice(size, seats, round_count):
    for seed in range(30):
        lot = drawing(seed)
        club = rounds.begin(CLUB, "organiser", NewEvening(NAMES[:size], round_count, "teams", seats), lot)
        for played in range(1, round_count):
            club = rounds.go_on(club, "organiser", played, {}, lot)
        opposite = list(zip(COLORS[: seats // 2], COLORS[seats // 2 : seats], strict=True))
        partners = Counter(
            frozenset(map(table.members.get, pair))
            for each in club.evening.rounds
            for table in each.tables
            for pair in opposite
        )
        assert set(partners.values()) == {1}


@pytest.mark.parametrize(
    ("position", "rules", "expected"),
    [
        ("red:3 green:57 yellow:9 blue:30 turn:green", "pawns=1", [1, 4, 2, 3]),
        ("red:57 green:9 yellow:30 turn:red", "pawns=1", [4, 1, 2.5]),
        ("red:57 green:0 yellow:0 blue:30 turn:red", "pawns=1", [4, 1.5, 1.5, 3]),
        ("red:5 green:20 yellow:40 blue:21 turn:red", "pawns=1,teams=true", [4, 1, 4, 1]),
        ("red:0,0,0,50 yellow:20,20,21,22 turn:red", "pawns_to_win=1", [4, 1]),
        # Step 58 lies just before the start.
        ("red:0,0,0,58 yellow:0,0,0,2 turn:red", "master", [1, 4]),
        ("red:0,0,30,58 green:0,0,0,20 yellow:0,0,0,40 turn:red", "master,pawns_to_win=1", [2.5, 1, 4]),
    ],
)
def test_points_go_by_place_and_then_by_progress(position, rules, expected):
    outcome = outcome_at(position, rules, NAMES[: len(expected)])
    assert [placing.points for placing in points.placings(outcome).values()] == expected


def rows_after(*rounds_played, final=None, club=CLUB, absent=""):
    """Each table is its players' numbers, in the order of their places."""

    def outcome(names):
        played = in_order(*names)
        seats = [
            replace(s, bot="medium", is_absent=True) if s.member[1:] in absent else s for s in played.seats
        ]
        return replace(played, seats=tuple(seats))

    evening = rounds.begin(CLUB, "organiser", NewEvening(NAMES[:4], 1), drawing()).evening
    results, drawn = {}, []
    for tables in [*rounds_played, *([[final]] if final else [])]:
        seated = {table: [f"m{number}" for number in table] for table in tables}
        results |= {table: Result(table, outcome(names), 1, 1) for table, names in seated.items()}
        at_tables = tuple(
            DrawnTable(table, dict(zip(Color, names, strict=False))) for table, names in seated.items()
        )
        drawn.append(Round(0, tables == [final], at_tables))
    entrants = sorted(
        {member for each in drawn for table in each.tables for member in table.members.values()}
    )
    evening = replace(evening, entrants=tuple(entrants), rounds=tuple(drawn))
    return evening_views.evening(club, evening, results)["standings"]


def standings_after(*rounds_played, final=None, struck=()):
    rows = rows_after(*rounds_played, final=final, club=replace(CLUB, struck=frozenset(struck)))
    return [(row["member"][1:], row["points"], row["tie_break"]) for row in rows]


def test_ties_are_broken_in_the_stated_order():
    assert standings_after(["012"], ["210"]) == [("0", 5, "lot"), ("2", 5, "wins"), ("1", 5, None)]
    assert standings_after(["01", "23"], ["34"])[:3] == [
        ("3", 5, None),
        ("2", 4, "opponents"),
        ("0", 4, None),
    ]
    both_last = points.Entry("a", 1, progresses=[0.5]), points.Entry("b", 0, progresses=[0.4])
    assert both_last[0].merit > both_last[1].merit
    assert points.tie_break(*both_last) == "progress"


def test_the_final_decides_the_top_and_a_struck_game_gives_nothing():
    assert standings_after(["0123"], final="10") == [
        ("1", 3, "final"),
        ("0", 4, "final"),
        ("2", 2, None),
        ("3", 1, None),
    ]
    assert standings_after(["01"], ["10"], struck=["01"]) == [("1", 4, None), ("0", 1, None)]


def scores(rows):
    return {row["member"][1:]: (row["points"], row["wins"], row["games"]) for row in rows}


def test_losing_to_the_bot_of_someone_who_never_came_is_no_win():
    assert scores(rows_after(["01", "23"], absent="03")) == {
        "2": (4, 1, 1),
        "1": (1, 0, 1),
        "0": (0, 0, 0),
        "3": (0, 0, 0),
    }
    assert rows_after(["0123"], final="01", absent="0")[0]["final_place"] == 2


def test_merged_members_are_one_row_with_their_best_seat_of_each_round():
    merged = members.merge(CLUB, "organiser", "m0", "m1")
    rows = rows_after(["02", "31"], ["12"], ["013"], club=merged)
    assert [row["member"] for row in rows] == ["m1", "m3", "m2"]
    assert scores(rows) == {"1": (12, 3, 3), "3": (5, 1, 2), "2": (2, 0, 2)}
