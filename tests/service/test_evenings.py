"""A tournament evening, over the routes."""

import pytest

from tests.support.client import SHORT_RULES, RemoteGame, ok
from tests.support.clubs import RemoteClub, reason

NAMES = ["Asha", "Ben", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana", "Ivo"]


def begin(client, count, **options):
    club = RemoteClub.create(client, *NAMES[:count])
    ok(
        club.post(
            "evenings", members=list(club.ids.values()), **{"rounds": 1, "rules": SHORT_RULES, **options}
        )
    )
    return club


def tables(club):
    return club.view()["evening"]["rounds"][-1]["tables"]


def names_at(table):
    return [seat["name"] for seat in table["seats"] if seat["member"]]


def start(club, table, without=()):
    """Each goes from their own page to their table, and says that they are ready."""
    game = RemoteGame(club.client, table["game"], None)
    for seat in table["seats"]:
        if seat["member"] and seat["name"] not in without:
            own = club.sit(club.view(seat["name"])["you"]["table"], seat["name"])
            ok(own.internal("ready"))
            game.token = game.tokens[seat["color"]] = own.token
    return game


def finish(club, game):
    """Each rolls once in person, so that it is their game. A bot then plays on for all but the last."""
    host = club.sit(game.id, "organiser", members=[])
    people = {color for color in game.tokens if not game.view()["room"]["seats"][color]["bot"]}
    while len(people) > 1 and (state := game.state())["status"] != "over":
        if state["turn"] in people and game.act(state).is_success:
            people.remove(state["turn"])
            ok(host.internal("seat", color=state["turn"], action="bot"))
    return game.play_out()


def test_nine_play_three_rounds_and_a_final_while_one_leaves_and_one_arrives(client):
    club = begin(client, 9, rounds=3, has_final=True)
    assert reason(club.post("evening/next", after=1)) == (409, "tables_in_play")
    games = [start(club, table) for table in tables(club)]
    ok(club.post("evening/presence", "Ivo", member=club.ids["Ivo"], present=False))
    club.join("Jo")
    ok(club.post("evening/presence", "Jo", member=club.ids["Jo"], present=True))
    for number in (1, 2, 3):
        for game in games:
            finish(club, game)
        assert f"\nround: {number}\n" in games[0].record()
        for _ in range(2):  # the second tap draws nothing
            evening = ok(club.post("evening/next", after=number))["evening"]
        assert len(evening["rounds"]) == number + 1
        seated = sorted(name for table in tables(club) for name in names_at(table))
        best = [row["name"] for row in evening["standings"] if not row["has_left"]]
        assert seated == sorted(best[:4] if number == 3 else [*NAMES[:8], "Jo"])
        games = [start(club, table) for table in tables(club)]
    winner = finish(club, games[0])["winner"]
    assert "\nround: final\n" in games[0].record()
    evening = ok(club.post("evening/next", after=4))["evening"]
    assert (evening["is_over"], evening["next"]) == (True, None)
    assert evening["standings"][0]["member"] == games[0].view()["room"]["club"]["members"][winner]
    played = {row["name"]: row["games"] for row in evening["standings"]}
    assert played == {**dict.fromkeys(NAMES, 3), "Ivo": 0, "Jo": 2}
    assert club.view()["counted_games"] == 10
    ok(club.post("evenings", members=[club.ids[name] for name in NAMES[:4]], rounds=1))
    assert ok(club.request("GET", "evenings/1")) == evening
    assert [each["is_over"] for each in ok(club.request("GET", "export"))["evenings"]] == [True, False]


def test_tables_that_never_start_never_end_or_are_deleted_hold_up_nobody(client):
    club = begin(client, 6, rounds=2, table_size=2, rules="classic")
    waiting, playing, deleted = tables(club)
    start(club, waiting, without=names_at(waiting)[1:])
    start(club, playing)
    ok(club.sit(deleted["game"], "organiser", members=[]).delete())
    first, second = ok(club.post("evening/next", after=1, call=True))["evening"]["rounds"]
    shown = [(table["status"], [seat["points"] for seat in table["seats"]]) for table in first["tables"]]
    assert shown == [("void", [None, None]), ("called", [2.5, 2.5]), ("void", [None, None])]
    assert (len(second["tables"]), club.view()["counted_games"]) == (3, 0)
    view = ok(club.post("evening/end"))
    assert (view["evening"]["is_over"], view["in_play"]) == (True, [])


def test_players_can_go_on_without_someone_but_cannot_unseat_them_or_stop_the_game(client):
    club = begin(client, 4)
    [table] = tables(club)
    late = table["seats"][0]
    game = start(club, table, without=[late["name"]])
    assert reason(game.post("join", "", name="Stranger")) == (409, "room_full")
    assert reason(game.internal("seat", color=late["color"], action="remove")) == (409, "seats_are_drawn")
    assert ok(game.internal("seat", color=late["color"], action="bot"))["status"] == "playing"
    assert reason(game.internal("end")) == (403, "only_organiser_ends")
    own = club.sit(game.id, late["name"])
    ok(own.internal("seat", color=late["color"], action="human"))
    assert ok(own.client.get(f"/api/games/{game.id}/seat", headers=own.headers()))["handed_to_bot"] == []


def test_a_table_mate_plays_for_members_with_no_device_and_bots_make_up_the_teams(client):
    club = RemoteClub.create(client, "Asha")
    others = [ok(club.post("members", name=name))["member"] for name in NAMES[1:5]]
    ok(
        club.post(
            "evenings", members=[club.ids["Asha"], *others], rounds=1, rules=f"{SHORT_RULES},teams=true"
        )
    )
    own, other = sorted(tables(club), key=lambda table: "Asha" not in names_at(table))
    members = [[seat["member"] for seat in table["seats"] if seat["member"]] for table in (own, other)]
    assert reason(club.post(f"games/{other['game']}/sit", "Asha", members=members[1])) == (
        403,
        "only_organiser",
    )
    for game in (
        club.sit(own["game"], "Asha", members=members[0]),
        club.sit(other["game"], "organiser", members=members[1]),
    ):
        ok(game.internal("ready"))
        game.tokens = dict.fromkeys(game.view()["you"]["colors"], game.token)
        finish(club, game)
    assert [sorted(seat["points"] for seat in table["seats"]) for table in tables(club)] == [[1, 1, 4, 4]] * 2


@pytest.mark.parametrize(
    ("count", "options", "expected"),
    [
        (3, {}, "entrant_count"),
        (4, {"rounds": 13}, "bad_field"),
        (4, {"rules": "german", "table_size": 5}, "color_not_on_board"),
        (4, {"rules": "teams=true", "table_size": 3}, "teams_need_four"),
    ],
)
def test_an_evening_that_cannot_be_played_is_refused(client, count, options, expected):
    club = RemoteClub.create(client, *NAMES[:count])
    assert reason(club.post("evenings", members=list(club.ids.values()), **{"rounds": 1, **options})) == (
        422,
        expected,
    )
    assert club.view()["evening"] is None
