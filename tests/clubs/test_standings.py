"""What results add up to."""

from dataclasses import replace
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludo import Color
from ludo.clubs import members, views
from ludo.clubs.ratings import Skill, rated
from ludo.clubs.results import Verdict
from ludo.clubs.standings import PROVISIONAL_GAMES, History, Tally, count_up_to
from tests.clubs.founding import club_of, in_order, outcome_at, results_of

CLUB = club_of(*"abcdef")


def blank():
    return Tally(), {member: History() for member in CLUB.members}


def counted(*outcomes, club=CLUB):
    tally, histories = blank()
    count_up_to(len(outcomes), club, results_of(*outcomes), tally, histories)
    return tally, histories


def rows(*outcomes, club=CLUB):
    return {row["member"]: row for row in views.table_of_standings(club, counted(*outcomes, club=club)[0])}


def page_of(member, *outcomes):
    tally, histories = counted(*outcomes)
    return views.member_page(CLUB, member, tally, histories[member], [])


def ratings(*outcomes):
    return {member: row["rating"] for member, row in rows(*outcomes).items()}


def test_those_who_did_not_finish_are_level_and_places_tell_when_play_goes_on():
    level = ratings(in_order(*"abcdef"))
    assert level["a"] > 1000 > level["b"] == level["f"]
    placed = ratings(outcome_at("red:57 green:57 yellow:9 turn:green", "pawns=1,play_on=true", "abc"))
    assert placed["a"] > placed["b"] > placed["c"]


def test_partners_win_together_and_are_not_each_others_rivals():
    outcome = outcome_at("red:57 green:57 yellow:57 blue:3 turn:red", "pawns=1,teams=true", "abcd")
    assert {member: row["wins"] for member, row in rows(outcome).items() if row["games"]} == {
        "a": 1,
        "b": 0,
        "c": 1,
        "d": 0,
    }
    assert ratings(outcome)["a"] == ratings(outcome)["c"] > ratings(outcome)["b"] == ratings(outcome)["d"]
    rivals = page_of("a", outcome)["rivals"]
    assert {r["member"]: (r["ahead"], r["as_partners"]) for r in rivals} == {
        "b": (1, 0),
        "c": (0, 1),
        "d": (1, 0),
    }


def test_beating_a_bot_that_always_loses_is_worth_less_than_beating_a_guest():
    practice = [in_order("a", "bot:random", "bot:random")] * 30
    after = ratings(*practice, in_order("b", "bot:random"), in_order("c", None))
    assert 1000 < after["b"] < after["c"]


def test_a_member_is_provisional_until_they_have_played_enough():
    after = rows(*[in_order("a", "b")] * (PROVISIONAL_GAMES - 1), in_order("a", "c"))
    assert [after[member]["provisional"] for member in "abc"] == [False, True, True]


def test_a_game_between_two_who_were_merged_counts_once_and_removing_one_changes_no_other():
    outcome = in_order("a", "b", "c")
    merged = rows(outcome, club=members.merge(CLUB, "organiser", "a", "b"))
    assert (merged["b"]["games"], merged["b"]["wins"]) == (1, 1)
    assert rows(outcome, club=members.remove(CLUB, "organiser", "a"))["c"] == rows(outcome)["c"]


def test_ratings_find_the_order_of_players_whose_chances_are_known():
    chance, strengths = Random(1), {"a": 8, "b": 4, "c": 2, "d": 1}
    won_by = {winner: in_order(winner, *sorted(strengths.keys() - {winner})) for winner in strengths}
    winners = chance.choices(list(strengths), list(strengths.values()), k=600)
    assert [member for member in ratings(*map(won_by.get, winners)) if member in strengths] == list("abcd")
    history = page_of("a", *map(won_by.get, winners))["history"]
    assert [point["games"] for point in history] == list(range(3, 601, 3))


SKILLS = st.builds(Skill, st.floats(0, 3000), st.floats(1, 80))


@given(st.data(), st.sampled_from([(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (2, 2), (3, 2)]))
def test_no_loss_raises_a_rating_and_no_win_lowers_one(data, shape):
    count, size = shape
    sides = [[data.draw(SKILLS) for _ in range(size)] for _ in range(count)]
    last = data.draw(st.integers(2, count))
    places = data.draw(st.permutations([min(place, last) for place in range(1, count + 1)]))
    for place, before, after in zip(places, sides, rated(sides, places), strict=True):
        changes = [new.rating - old.rating for old, new in zip(before, after, strict=True)]
        assert place != last or max(changes) <= 0
        assert place != 1 or min(changes) >= 0


def test_a_newcomer_who_loses_every_game_to_strong_members_falls_with_each():
    strong = [in_order(name, None) for name in "abc"] * 60
    losses = [in_order(*names, "d") for names in ("abc", "bca", "cab")] * 10
    assert min(ratings(*strong)[name] for name in "abc") > 1250
    history = [point["rating"] for point in page_of("d", *strong, *losses)["history"]]
    assert history == sorted(history, reverse=True)
    assert history[-1] < 970


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_true_gap_of_200_is_found_at_a_table_of_any_size(seats, plays_on):
    chance, gaps = Random(seats), []
    for _ in range(8):
        sides = [[Skill()] for _ in range(seats)]
        for _ in range(500):
            times = [chance.expovariate(10 ** (200 / 400) if side == 0 else 1) for side in range(seats)]
            places = [min(1 + sorted(times).index(time), seats if plays_on else 2) for time in times]
            sides = rated(sides, places)
        best, *others = (side[0].rating for side in sides)
        gaps.append(best - mean(others))
    assert mean(gaps) == pytest.approx(200, rel=0.15)


def test_those_who_have_not_played_come_after_those_who_lost():
    assert list(rows(in_order("e", "f"))) == list("efabcd")


def test_someone_whom_the_club_does_not_know_counts_as_a_guest():
    assert ratings(in_order("a", "stranger")) == ratings(in_order("a", None))
    [game] = views.past_games(CLUB, results_of(in_order("stranger", "another")))["games"]
    assert not game["counts"]
    assert [(seat["member"], seat["name"]) for seat in game["seats"]] == [
        (None, "stranger"),
        (None, "another"),
    ]


OUTCOMES = [in_order(*names) for names in ("ab", "bca", "cdeb", "fa")]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(OUTCOMES), max_size=12), st.randoms(use_true_random=True))
def test_a_tally_that_is_carried_on_equals_one_from_the_start_whenever_the_reviews_come(outcomes, chance):
    versions = chance.sample(range(1, 100), 2 * len(outcomes))
    review = dict.fromkeys(Color, Verdict(0.25, 0.125))
    results = [
        result._replace(finished=min(pair), changed=max(pair), review=review)
        for result, pair in zip(
            results_of(*outcomes), zip(versions[::2], versions[1::2], strict=True), strict=True
        )
    ]
    whole, stepwise = blank(), blank()
    count_up_to(100, CLUB, results, *whole)
    for version in [*chance.choices(range(100), k=6), 100]:
        count_up_to(version, CLUB, results, *stepwise)
    assert stepwise == whole
    assert whole[0].games == len(outcomes)
    assert all(form.reviewed == form.games == 4 * form.luck for form in whole[0].forms.values())


def test_someone_whose_seat_a_bot_played_from_the_start_has_not_played():
    won = in_order("a", "b")
    absent = replace(won, seats=(replace(won.seats[0], bot="medium", is_absent=True), won.seats[1]))
    assert [rows(absent)[member]["games"] for member in "ab"] == [0, 1]
