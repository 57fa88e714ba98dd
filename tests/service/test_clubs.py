"""A club's members, games and standings, over the routes."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

import ludo
from ludo import coach
from ludo.service.limits import CreateKey
from tests.support.client import SHORT_RULES, RemoteGame, ok, record_from
from tests.support.clubs import RemoteClub, bearer, reason
from tests.support.server import wait_until

BY_LINK = {"red": "human", "green": "open"}


@pytest.fixture
def club(client):
    return RemoteClub.create(client, "Asha", "Ben", "Ravi")


def test_the_standings_count_each_members_games_and_put_the_best_first(club):
    for names in (["Ben", "Asha"], ["Ben", "Asha", "Ravi"], ["Ravi", "Asha"]):
        club.won_by(*names)
    ok(club.new_game("Asha", "Ben").internal("end"))
    club.new_game("Asha", "Ravi")
    assert list(club.scores().items()) == [("Ben", (2, 2)), ("Ravi", (2, 1)), ("Asha", (3, 0))]
    view = club.view("Ben")
    assert (view["counted_games"], len(view["in_play"])) == (3, 1)
    assert [game["counts"] for game in view["past"]["games"]] == [False, True, True, True]
    assert (view["you"]["member"], view["you"]["is_organiser"]) == (club.ids["Ben"], False)
    page = ok(club.request("GET", f"members/{club.ids['Ben']}"))
    assert [(r["name"], r["ahead"], r["behind"]) for r in page["rivals"]] == [("Asha", 2, 0), ("Ravi", 1, 0)]
    assert (page["history"][-1]["rating"], len(page["past"]["games"])) == (page["rating"], 3)


def test_luck_and_cost_are_the_coachs_even_if_the_game_is_deleted_at_once(club):
    start = record_from("red:40,50 green:45,52 turn:red", "pawns=2,finish=bounce")
    game = club.new_game("Asha", "Ben", record=start, own_dice=True)
    game.play_out()
    played = ludo.Game.from_record(game.record())
    ok(game.delete())
    wait_until(lambda: club.standings()[0]["reviewed"], "the review", seconds=200)
    rows, review = {row["name"]: row for row in club.standings()}, coach.review(played).players
    for name, color in (("Asha", "red"), ("Ben", "green")):
        expected = review[color].luck, review[color].cost
        assert (rows[name]["luck"], rows[name]["cost"]) == pytest.approx(expected, abs=0.001)
    assert not club.view()["past"]["games"][0]["is_stored"]
    assert ok(club.request("GET", "export"))["games"][0]["record"] is None


def test_a_clubs_id_gives_no_seat_and_no_rights(club, client):
    game = club.new_game("Asha", "Ben", seats=BY_LINK)
    assert game.id not in club.request("GET", "", None).text + club.request("GET", "", "Ravi").text
    assert club.view("Ben")["in_play"][0]["id"] == game.id
    assert reason(club.post(f"games/{game.id}/sit", "Ravi")) == (403, "not_at_this_table")
    other = RemoteClub.create(client, "Zoe")
    for by in (None, club.id, other.tokens["organiser"], game.token):
        assert club.ask_for_game(["Asha", "Ben"], by).status_code == 401
    assert reason(other.post(f"games/{game.id}/call")) == (404, "no_such_club_game")
    assert reason(other.post(f"games/{game.id}/strike")) == (404, "no_such_club_game")
    asha, everyone = club.ids["Asha"], list(club.ids.values())
    organisers = {
        "POST settings": {"name": "Mine"},
        "POST link": {"member": asha},
        "POST hand-over": {"member": club.ids["Ravi"]},
        "POST organisers": {"member": club.ids["Ravi"]},
        f"DELETE organisers/{asha}": None,
        "POST admit": {"members": [asha]},
        "POST answer": {"request": "x"},
        "POST invitation": {},
        "POST recovery": {},
        "POST members": {"name": "Zoe"},
        f"POST members/{asha}/name": {"name": "Zoe"},
        f"POST members/{asha}/merge": {"into": club.ids["Ravi"]},
        f"DELETE members/{asha}": None,
        f"POST games/{game.id}/sit": {"members": [asha]},
        f"POST games/{game.id}/strike": {},
        f"POST games/{game.id}/call": {},
        "POST evenings": {"members": everyone, "rounds": 1},
        "POST evening/next": {"after": 1},
        "POST evening/end": {},
        "POST evening/presence": {"member": asha, "present": False},
        "GET export": None,
        "DELETE ": None,
    }
    for route, body in organisers.items():
        answers = [
            club.request(*route.split(" "), by, json=body).status_code for by in (None, club.id, "Ravi")
        ]
        assert answers == [401, 401, 403], route

    # A stopped room would lead anyone to its rematch, in which the seat is open still.
    ok(club.post(f"games/{game.id}/call"))
    rematch = ok(game.internal("rematch"))["id"]
    view = club.view()
    assert [each["id"] for each in (*view["past"]["games"], *view["in_play"])] == [None, None]
    assert club.view("Ben")["in_play"][0]["id"] == rematch


def test_a_member_comes_to_their_seat_from_any_device_and_the_rematch_counts_too(club):
    game = club.new_game("Asha", "Ben", seats={**BY_LINK, "yellow": "open"}, rules=SHORT_RULES)
    game.join("A guest")
    phone, tablet = (
        club.sit(game.id, "Ben"),
        club.sit(game.id, club.open_link(ok(club.post("link", "Ben"))["token"])),
    )
    assert club.sit(game.id, "Ben").token == phone.token != tablet.token
    assert phone.holds() == tablet.holds() == ["green"]
    game.tokens["green"] = tablet.token
    ok(game.post("start"))
    game.play_out()
    game.id = ok(phone.internal("rematch"))["id"]
    ok(game.post("start"))
    game.play_out()
    wins = game.view()["room"]["score"]["wins"]
    assert club.scores() == {"Asha": (2, wins["red"]), "Ben": (2, wins["green"]), "Ravi": (0, 0)}


def test_a_seat_that_is_opened_to_someone_else_no_longer_counts_for_its_member(club):
    game = club.new_game("Asha", "Ben", seats=BY_LINK)
    club.sit(game.id, "Ben")
    ok(game.internal("seat", color="green", action="open"))
    assert game.view()["room"]["club"]["members"] == {"red": club.ids["Asha"]}
    club.sit(game.id, "Ravi")
    assert [seat["name"] for seat in club.view()["in_play"][0]["seats"]] == ["Asha", "Ravi"]


@pytest.mark.parametrize(
    ("names", "fields", "expected"),
    [
        (["Asha", "Asha"], {}, (422, "member_seated_twice")),
        (["Asha", "a stranger"], {}, (422, "no_such_member")),
        (["Asha", "Ben"], {"members": {}}, (422, "no_members_seated")),
        (["Asha", "Ben"], {"seats": {"red": "human", "blue": "human"}}, (422, "no_such_seat")),
        (["Asha", "Ben"], {"club": None}, (422, "bad_field")),
        (["Asha", "Ben"], {"club": "a" * 24}, (404, "no_such_club")),
        (["Asha", "Ben"], {"club": "\0"}, (404, "no_such_club")),
    ],
)
def test_a_game_that_cannot_count_is_refused(club, names, fields, expected):
    assert reason(club.ask_for_game(names, **fields)) == expected
    assert club.view()["in_play"] == []


def test_only_an_organiser_who_is_not_playing_chooses_the_bot_in_a_members_seat(club):
    weak, usual = ({"red": "human", "green": f"bot:{bot}"} for bot in ("random", "Medium"))
    assert reason(club.ask_for_game(["Asha", "Ben"], "Asha", seats=weak)) == (409, "stand_in_is_fixed")
    ok(club.ask_for_game(["Asha", "Ben"], "Asha", seats=usual))
    ok(club.ask_for_game(["Asha"], "Asha", seats=weak))
    ok(club.ask_for_game(["Asha", "Ben"], seats=weak))
    club.ids["Mum"] = ok(club.post("join", name="Mum"))["member"]
    assert reason(club.ask_for_game(["Mum", "Ben"], seats=weak)) == (409, "stand_in_is_fixed")


def test_a_join_that_is_sent_again_makes_one_member_and_a_name_is_never_taken_over(club, client):
    def join(name, key):
        return client.post(
            f"/api/clubs/{club.id}/members", json={"name": name}, headers={"Idempotency-Key": key}
        )

    with ThreadPoolExecutor(4) as pool:
        assert len({answer.text for answer in pool.map(join, ["Zoe"] * 4, "kkkk")}) == 1
    assert reason(join("Other", "k")) == (422, "key_reused")
    assert reason(join(" ASHA ", "j")) == (409, "member_name_taken")
    ok(club.post("settings", is_open=False))
    assert reason(join("Late", "l")) == (403, "club_is_closed")
    assert ok(club.post("join", name="Mum"))["token"] == club.tokens["organiser"]
    assert list(club.scores()) == ["Asha", "Ben", "Ravi", "Zoe", "Mum"]


def test_marked_games_count_only_while_the_organiser_says_so(club):
    plain, hinted = (club.new_game("Asha", "Ben", rules=SHORT_RULES) for _ in range(2))
    undone = club.new_game("Asha", "Ben", rules=SHORT_RULES, own_dice=True)
    undone.play_until(lambda state: state["legal_moves"])
    ok(undone.internal("undo", seq=undone.state()["seq"]))
    for color in ("red", "green"):
        hinted.play_until(lambda state, color=color: state["legal_moves"] and state["turn"] == color)
        ok(hinted.internal("hint"))
    for game in (plain, hinted, undone):
        game.play_out()
    plain.internal("hint")  # too late to help
    assert [game["marks"] for game in club.view()["past"]["games"]] == [["undos", "own_dice"], ["hints"], []]
    assert ok(club.post("settings", counts_marked=False))["counted_games"] == 1
    assert ok(club.post("settings", counts_marked=True))["counted_games"] == 3


def test_only_a_hint_that_the_player_to_move_is_given_marks_a_game(club):
    start = record_from("red:1,5 green:1,5 turn:red", "pawns=2")
    game = club.new_game("Asha", "Ben", seats=BY_LINK, record=start, coach=True)
    ben, organiser = club.sit(game.id, "Ben"), club.tokens["organiser"]
    ok(game.post("start"))
    assert game.internal("hint").status_code == 422
    ok(game.post("roll", seq=game.state()["seq"]))
    address = f"/api/internal/games/{game.id}/hint"
    answers = [game.client.get(address), game.get("hint"), game.client.post(address), ben.internal("hint")]
    assert [each.status_code for each in answers] == [405, 405, 401, 403]
    assert game.internal("hint", organiser).status_code == 401
    assert club.view()["in_play"][0]["marks"] == ["continued"]
    ok(game.internal("hint"))
    assert club.view()["in_play"][0]["marks"] == ["hints", "continued"]


@pytest.mark.parametrize("is_given_back", [False, True])
def test_a_game_is_marked_if_a_bot_played_on_for_a_member(club, is_given_back):
    start = record_from("red:1,5 green:1,5 turn:red", "pawns=2,extra_roll_on=none,blockades=off")
    game = club.new_game("Asha", "Ben", record=start)
    game.play_until(lambda state: state["turn"] == "green")
    ok(game.internal("seat", color="red", action="bot"))
    seq = game.state()["seq"]
    game.play(2)
    wait_until(lambda: game.state()["seq"] == seq + 4, "the bot's turn")
    if is_given_back:
        ok(game.internal("seat", color="red", action="human"))
    ok(game.internal("end"))
    assert club.view()["past"]["games"][0]["marks"] == ["continued", "bot"]


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u200d", "\ufe0f"])
def test_no_player_member_or_club_is_named_with_nothing_that_shows(club, client, name):
    game = RemoteGame.create(client, BY_LINK)
    for answer in (
        client.post("/api/clubs", json={"name": name}),
        club.post("settings", name=name),
        client.post(f"/api/clubs/{club.id}/members", json={"name": name}),
        client.post("/api/games", json={"seats": BY_LINK, "names": {"red": name}}),
        game.post("join", "", name=name),
        game.internal("name", color="red", name=name),
    ):
        assert reason(answer) == (422, "name_empty")


def test_striking_and_merging_count_everything_again(club):
    first = club.won_by("Asha", "Ben")
    club.won_by("Ravi", "Ben")
    ok(club.post(f"games/{first.id}/strike"))
    assert club.scores() == {"Asha": (0, 0), "Ben": (1, 0), "Ravi": (1, 1)}
    ok(club.post(f"games/{first.id}/strike", struck=False))
    ok(club.post(f"members/{club.ids['Ravi']}/merge", into=club.ids["Asha"]))
    assert club.scores() == {"Asha": (2, 2), "Ben": (2, 0)}
    assert club.view("Ravi")["you"]["member"] == club.ids["Asha"]
    assert len(ok(club.request("GET", "games", params={"member": club.ids["Asha"]}))["games"]) == 2


def test_a_poll_is_answered_with_nothing_until_something_changes(club):
    poll = {"version": club.view()["version"]}
    assert club.request("GET", "", params=poll).status_code == 204
    game = club.new_game("Asha", "Ben")
    poll = {"version": ok(club.request("GET", "", params=poll))["version"]}
    game.play(2)
    assert club.request("GET", "", params=poll).status_code == 204
    ok(game.delete())
    assert ok(club.request("GET", "", params=poll))["in_play"] == []


def test_past_games_come_page_by_page_and_the_export_has_them_all_but_no_token(club):
    games = [club.new_game("Asha", "Ben") for _ in range(22)]
    for game in games:
        ok(game.internal("end"))
    first = club.view()["past"]
    rest = ok(club.request("GET", "games", params={"before": first["before"]}))
    assert [game["id"] for game in first["games"] + rest["games"]] == [game.id for game in reversed(games)]
    assert rest["before"] is None
    answer = club.request("GET", "export")
    assert [game["record"] for game in ok(answer)["games"]] == [game.record() for game in reversed(games)]
    assert "token" not in answer.text


def test_a_name_that_looks_like_a_formula_stays_text_in_the_spreadsheet(client):
    names = ["=1+1", "+SUM(A1)", "@x", "-2", "a;=1+1", 'Zoë, "Z"']
    answer = client.get(f"/api/clubs/{RemoteClub.create(client, *names).id}/standings.csv")
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == ["'=1+1", "'+SUM(A1)", "'@x", "'-2", "a;'=1+1", 'Zoë, "Z"']
    assert (rows[0]["rank"], rows[0]["games"], rows[0]["rating"], rows[0]["luck"]) == ("", "0", "1000", "")


def test_the_spreadsheet_ranks_those_who_have_played_and_equals_share(client):
    club = RemoteClub.create(client, "Asha", "Ben", "Ravi", "Idle")
    club.won_by("Asha", "Ben", "Ravi")
    rows = csv.DictReader(
        io.StringIO(client.get(f"/api/clubs/{club.id}/standings.csv").content.decode("utf-8-sig"))
    )
    assert [(row["name"], row["rank"]) for row in rows] == [
        ("Asha", "1"),
        ("Ben", "2"),
        ("Ravi", "2"),
        ("Idle", ""),
    ]


def test_only_a_clubs_record_is_in_the_new_format(client):
    club = RemoteClub.create(client, "Asha", "Ben", name="Zoë's #1")
    record = club.new_game("Asha", "Ben").record()
    assert record.startswith('ludo: 4\nclub: "Zoë\'s #1"\ndate: 2')
    assert ludo.Game.from_record(record).record() == record
    elsewhere = RemoteGame.create(client, {"red": "human", "green": "human"}, record=record)
    assert elsewhere.record().startswith("ludo: 1\nplayers:")


def test_a_series_is_kept_as_one_club_with_its_players_and_its_games(client):
    game = RemoteGame.started_room(client, rules=SHORT_RULES)
    first_id = game.id

    def play_and_go_on():
        game.play_out()
        wins = game.view()["room"]["score"]["wins"]
        game.id = ok(game.internal("rematch"))["id"]
        ok(game.post("start"))
        return wins

    def keep(token):
        body = {"name": "Sundays", "names": {"red": "Ben"}}
        return client.post(f"/api/internal/clubs/keep/{first_id}", json=body, headers=bearer(token))

    play_and_go_on()
    play_and_go_on()
    kept = ok(keep(game.token))
    assert ok(keep(game.token)) == kept
    assert reason(keep(game.tokens["yellow"])) == (409, "already_in_club")
    club, wins = RemoteClub(client, kept["id"], kept["token"]), play_and_go_on()
    assert club.scores() == {"Ben": (3, wins["red"]), "Asha": (3, wins["yellow"])}
    ids = {row["name"]: row["member"] for row in club.standings()}
    seen = [club.view(token)["you"] for token in ("organiser", game.tokens["yellow"])]
    assert [(you["member"], you["is_organiser"]) for you in seen] == [
        (ids["Ben"], True),
        (ids["Asha"], False),
    ]
    ok(club.request("DELETE", ""))
    assert client.get(f"/api/clubs/{club.id}").status_code == 404
    play_and_go_on()
    again = ok(keep(game.token))
    assert RemoteClub(client, again["id"], again["token"]).scores()["Ben"][0] == 4


def test_a_series_that_is_kept_again_makes_a_club_that_the_deleted_ones_games_do_not_reach(client):
    first = RemoteGame.started_room(client, rules=SHORT_RULES)
    first.play_out()

    def keep(_=None):
        address = f"/api/internal/clubs/keep/{first.id}"
        kept = ok(client.post(address, json={"name": "Sundays"}, headers=first.headers()))
        return RemoteClub(client, kept["id"], kept["token"])

    deleted = keep()
    deleted.join("Zoe")
    deleted.join("Yann")
    second, last_move = deleted.nearly_won("Zoe", "Yann")
    ok(deleted.request("DELETE", ""))
    with ThreadPoolExecutor(3) as pool:
        club, *repeats = pool.map(keep, range(3))
    ok(second.post("move", **last_move))
    assert [each.id for each in repeats] == [club.id] * 2
    assert client.get(f"/api/clubs/{deleted.id}").status_code == 404
    assert [game["id"] for game in club.view()["past"]["games"]] == [first.id]


def test_limits_and_the_hosts_key_hold_for_clubs(host):
    limits = {"members_per_club": 4, "games_per_club": 1, "clubs_per_hour": 1, "club_changes_per_minute": 30}
    key = "a long enough key"
    client = host.start(create_key=CreateKey(key, "the test"), **limits)
    assert reason(client.post("/api/clubs", json={"name": "A"})) == (401, "create_key_missing")
    client.headers["Ludo-Create-Key"] = key
    club = RemoteClub.create(client, "Asha", "Ben", "Ravi", "Zoe")
    assert reason(client.post("/api/clubs", json={"name": "B"})) == (429, "too_many_clubs")
    assert reason(club.post("members", name="Fifth")) == (409, "club_full")
    game, evening = club.new_game("Asha", "Ben"), {"members": list(club.ids.values()), "rounds": 1}
    ok(game.internal("end"))
    for refused in (
        club.ask_for_game(["Asha", "Ben"]),
        game.internal("rematch"),
        club.post("evenings", **evening),
    ):
        assert reason(refused) == (409, "club_games_full")
    assert reason(club.post("evenings", **evening)) == (429, "too_many_club_changes")
    del client.headers["Ludo-Create-Key"]
    assert reason(club.post("evenings", **evening)) == (401, "create_key_missing")
    kept = client.post(f"/api/internal/clubs/keep/{game.id}", json={"name": "C"}, headers=game.headers())
    assert reason(kept) == (401, "create_key_missing")
