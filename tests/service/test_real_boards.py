"""Results that an organiser enters, corrections and seasons, over the routes."""

import csv
import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from ludo.service.clubs import pages
from tests.support.client import SHORT_RULES, ok
from tests.support.clubs import RemoteClub, reason

NAMES = ("Asha", "Ben", "Cleo", "Dev")


@pytest.fixture
def club(client):
    return RemoteClub.create(client, *NAMES)


def sides(club, *names):
    return [{"members": [club.ids.get(name)], "place": place} for place, name in enumerate(names, start=1)]


def enter(club, *names, key=None):
    view = ok(club.post("results", key=key or " ".join(map(str, names)), sides=sides(club, *names)))
    return view["past"]["games"][0]["id"]


def points(rows):
    return {row["name"]: row["points"] for row in rows}


def begin(club, rounds=1, **fields):
    """The first table."""
    view = ok(club.post("evenings", members=[*club.ids.values()], rounds=rounds, **fields))
    return view["evening"]["rounds"][0]["tables"][0]


def at_table(club, table, *places, revision=0, evening=1):
    by_color = {seat["color"]: place for seat, place in zip(table["seats"], places, strict=False)}
    return club.post(f"evenings/{evening}/results/{table['game']}", places=by_color, revision=revision)


def seat_points(club, table):
    ranked = points(ok(club.request("GET", "evenings/1"))["standings"])
    return [ranked[seat["name"]] for seat in table["seats"] if seat["name"]]


def rows_of(club, path):
    return list(csv.DictReader(io.StringIO(club.request("GET", path).content.decode("utf-8-sig"))))


def test_a_result_that_is_sent_many_times_at_once_is_entered_once(club):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: enter(club, "Ben", None, "Asha"), range(4)))) == 1
    assert points(club.standings()) == {"Ben": 4, "Asha": 1, "Cleo": 0, "Dev": 0}
    (game,) = club.view()["past"]["games"]
    assert (game["counts"], game["entered"]["revision"], game["entered"]["last"]) == (True, 1, None)


def test_corrected_and_withdrawn_results_give_the_standings_of_a_club_that_made_no_mistake(
    club, client, monkeypatch
):
    monkeypatch.setattr(pages, "MOST_UNTALLIED", 1)  # so that there is a stored tally to go stale
    chance, other = random.Random(1), RemoteClub.create(client, *NAMES)
    orders = {}
    for number in range(8):
        order = chance.sample(NAMES, 3)
        orders[enter(club, *order, key=str(number))] = order
    first, _, third, *_ = orders
    orders[first] = ["Dev", "Cleo"]
    ok(club.post(f"results/{first}", sides=sides(club, "Dev", "Cleo"), revision=1))
    ok(club.post(f"results/{third}/withdraw", revision=1))
    del orders[third]
    for game, order in orders.items():
        enter(other, *order, key=game)
    assert [row | {"member": ""} for row in club.standings()] == [
        row | {"member": ""} for row in other.standings()
    ]


def test_each_change_says_who_made_it_and_one_from_a_stale_page_is_refused(club):
    game = enter(club, "Asha", "Ben")
    assert reason(club.post(f"results/{game}/withdraw", "Cleo", revision=1)) == (403, "only_organiser")
    ok(club.post("organisers", member=club.ids["Cleo"]))
    for _ in range(2):
        view = ok(club.post(f"results/{game}", "Cleo", sides=sides(club, "Ben", "Asha"), revision=1))
    entered = view["past"]["games"][0]["entered"]
    assert (entered["first"]["name"], entered["last"]["name"], entered["revision"]) == (None, "Cleo", 2)
    stale = club.post(f"results/{game}", sides=sides(club, "Dev", "Asha"), revision=1)
    assert (
        reason(stale)
        == reason(club.post(f"results/{game}/withdraw", revision=1))
        == (409, "result_has_changed")
    )
    ok(club.post(f"results/{game}/withdraw", revision=2))
    assert club.view()["counted_games"] == 0
    ok(club.request("DELETE", f"members/{club.ids['Asha']}"))
    ok(club.post(f"results/{game}", sides=sides(club, "Ben", "Asha"), revision=3))
    assert club.scores()["Ben"] == (1, 1)


def test_a_result_that_cannot_be_is_refused_and_changes_nothing(club):
    played, asha = club.won_by("Asha", "Ben"), club.ids["Asha"]
    before = club.scores()
    wrong = {
        "result_player_count": sides(club, "Asha"),
        "member_seated_twice": sides(club, "Asha", "Asha"),
        "no_members_seated": sides(club, None, None),
        "no_such_member": [*sides(club, "Asha"), {"members": ["nobody"], "place": 2}],
        "result_needs_winner": [{"members": [each], "place": 2} for each in (asha, None)],
        "result_uneven_teams": [{"members": [asha, None], "place": 1}, {"members": [None], "place": 2}],
    }
    for why, given in wrong.items():
        assert reason(club.post("results", key="k", sides=given)) == (422, why)
    for path in (f"results/{played.id}", f"results/{played.id}/withdraw"):
        assert reason(club.post(path, sides=sides(club, "Ben", "Asha"), revision=0)) == (
            409,
            "result_not_entered",
        )
    assert club.scores() == before


@pytest.mark.parametrize(
    ("rules", "places", "earned", "counted"),
    [
        ("classic", (2, 1, 4, 3), [3, 4, 1, 2], 4),
        ("classic", (1, 6, 6, 6), [4, 2, 2, 2], 4),
        ("classic", (None, 1, 3, 4), [0, 4, 2.5, 1], 3),
        ("classic", (None, 1, None, None), [0, 4, 0, 0], 0),
        ("classic", (None, None, None, None), [0, 0, 0, 0], 0),
        ("teams=true", (2, 1, 2, None), [1, 4, 1, 0], 3),
    ],
)
def test_a_table_is_scored_by_those_who_came(club, rules, places, earned, counted):
    table = begin(club, rules=rules, on_boards=True)
    for _ in range(2):
        evening = ok(at_table(club, table, *places))["evening"]
    assert (seat_points(club, table), evening["tables_in_play"]) == (earned, 0)
    assert points(club.standings()) == points(evening["standings"])
    assert sum(games for games, _ in club.scores().values()) == counted


def test_nobody_gains_rating_from_someone_who_did_not_come(club, client):
    ok(at_table(club, begin(club, on_boards=True), None, 1, 2, 3))
    other = RemoteClub.create(client, *NAMES)
    enter(other, *NAMES[:3])
    assert [row["rating"] for row in club.standings()] == [row["rating"] for row in other.standings()]


def test_a_table_needs_every_seat_and_keeps_partners_together(club):
    table = begin(club, rules="teams=true", on_boards=True)
    assert reason(at_table(club, table, 1, 2)) == (422, "result_needs_seats")
    assert reason(at_table(club, table, 1, 1, 2, 2)) == (422, "result_parts_partners")
    assert reason(club.post(f"games/{table['game']}/sit", "Asha")) == (409, "table_is_on_board")
    assert club.view()["evening"]["tables_in_play"] == 1


def test_an_entered_result_ends_the_game_on_screen_and_counts_in_its_place(club):
    table = begin(club, rules=SHORT_RULES)
    game = club.sit(table["game"], "organiser", members=[*club.ids.values()])
    ok(game.internal("ready"))
    ok(at_table(club, table, 4, 3, 2, 1))
    assert (game.state()["status"], seat_points(club, table)) == ("over", [1, 2, 3, 4])
    ok(
        game.client.delete(
            f"/api/internal/games/{game.id}", headers={"Authorization": f"Bearer {game.token}"}
        )
    )
    assert (len(club.view()["past"]["games"]), club.view()["counted_games"]) == (1, 1)
    ok(club.post(f"results/{game.id}/withdraw", revision=1))
    assert seat_points(club, table) == [0, 0, 0, 0] == [*points(club.standings()).values()]


def test_a_win_on_screen_gives_way_only_once_it_is_struck(club):
    table = begin(club, rules=SHORT_RULES)
    game = club.sit(table["game"], "organiser", members=[*club.ids.values()])
    ok(game.internal("ready"))
    game.play_out()
    assert reason(at_table(club, table, 1, 2, 3, 4)) == (409, "table_was_played")
    ok(club.post(f"games/{game.id}/strike"))
    ok(at_table(club, table, 1, 2, 3, 4))
    assert (seat_points(club, table), club.view()["counted_games"]) == ([4, 3, 2, 1], 1)
    assert {row["reviewed"] for row in club.standings()} == {0}


def test_an_earlier_tournament_is_corrected_in_its_own_season(club, host):
    table = begin(club, on_boards=True)
    assert reason(club.post("seasons", after=1)) == (409, "season_in_evening")
    ok(club.post("evening/end"))
    host.clock.now += 60
    ok(club.post("seasons", after=1))
    begin(club, on_boards=True)
    ok(at_table(club, table, 1, 2, 3, 4))
    last = table["seats"][3]["member"]
    for amount in (1, 3.5, 3.5):
        ok(club.post("evenings/1/corrections", member=last, points=amount, reason="Swapped"))
    evening = ok(club.request("GET", "evenings/1"))
    assert (evening["standings"][0]["member"], seat_points(club, table)) == (last, [4, 3, 2, 4.5])
    assert [(each["points"], each["reason"]) for each in evening["corrections"]] == [(3.5, "Swapped")]
    assert points(ok(club.request("GET", "seasons/1"))["standings"]) == points(evening["standings"])
    assert set(points(club.standings()).values()) == {0}
    ok(club.post("evenings/1/corrections", member=last, points=0))
    assert seat_points(club, table) == [4, 3, 2, 1]
    club.join("Late")
    assert reason(club.post("evenings/1/corrections", member=club.ids["Late"], points=1)) == (
        422,
        "not_in_evening",
    )


def test_a_season_starts_afresh_keeps_the_last_one_and_can_be_taken_back(club, host):
    enter(club, "Asha", "Ben", "Cleo")
    old = [row for row in club.standings() if row["games"]]
    host.clock.now += 60
    for _ in range(2):
        seasons = ok(club.post("seasons", after=1, name="Spring"))["seasons"]
    assert [(each["name"], each["until"]) for each in seasons] == [(None, host.clock.now), ("Spring", None)]
    assert {(row["games"], row["rating"], row["points"]) for row in club.standings()} == {(0, 1000, 0)}
    enter(club, "Ben", "Dev")
    ok(club.request("DELETE", f"members/{club.ids['Asha']}"))
    club.client = host.start()
    assert ok(club.request("GET", "seasons/1"))["standings"] == old
    assert [row["name"] for row in rows_of(club, "seasons/1/standings.csv")] == ["Asha", "Ben", "Cleo"]
    assert len(ok(club.request("GET", f"members/{club.ids['Ben']}"))["history"]) == 1
    ok(club.request("DELETE", "seasons/2"))
    assert points(club.standings()) == {"Ben": 6.5, "Cleo": 1, "Dev": 1}
    for method, number in (("DELETE", 1), ("DELETE", 2), ("GET", 2), ("GET", "x")):
        assert reason(club.request(method, f"seasons/{number}")) == (404, "no_such_season")


def test_names_stay_text_in_a_tournaments_spreadsheets(client):
    club = RemoteClub.create(client, "=1+1", "+A;@B", 'Ann "B", C', "আশা")
    table = begin(club, on_boards=True)
    ok(at_table(club, table, 1, 2, 3, None))
    draw, ranking = (rows_of(club, f"evenings/1/{name}.csv") for name in ("draw", "ranking"))
    for rows in (draw, ranking):
        assert {row["name"] for row in rows} == {"'=1+1", "'+A;'@B", 'Ann "B", C', "আশা"}
        assert [row["points"] for row in rows] == ["4.0", "2.5", "1.0", "0.0"]
    assert [(row["place"], row["absent"], row["status"]) for row in draw[2:]] == [
        ("3", "False", "entered"),
        ("", "True", "entered"),
    ]


def test_a_list_is_added_whole_or_not_at_all_and_only_once(host):
    club = RemoteClub.create(host.start(members_per_club=4), "Asha")
    assert reason(club.post("list/preview", "Asha", text="Ben")) == (403, "only_organiser")
    preview = ok(club.post("list/preview", text="asha\nBen"))
    assert ([each["status"] for each in preview["names"]], preview["room"]) == (["member", "new"], 3)
    assert reason(club.post("list", names=["Ben", "Cleo", "Dev", "Eli"])) == (409, "club_full")
    assert reason(club.post("list", names=["Ben", "x" * 41])) == (422, "name_too_long")
    assert [*club.scores()] == ["Asha"]
    for _ in range(2):
        ok(club.post("list", names=["Ben", "ASHA", "Cleo", "ben", "Dev"]))
    assert [*club.scores()] == list(NAMES)
