"""Rights follow people: what a family and a school club tried, over the routes."""

import pytest

import ludo
from tests.support.client import HOST_AND_GUEST, SHORT_RULES, RemoteGame, ok, record_from
from tests.support.clubs import RemoteClub, bearer, reason

BY_LINK = {"red": "human", "green": "open"}


@pytest.fixture
def club(client):
    return RemoteClub.create(client, "Asha", "Ben", "Ravi", "Zoe")


def begun(club, **fields):
    """Asha's game against Ben, each on their own phone."""
    asha = club.new_game("Asha", "Ben", by="Asha", seats=BY_LINK, **fields)
    ben = club.sit(asha.id, "Ben")
    asha.tokens["green"] = ben.token
    ok(asha.post("start"))
    return asha, ben


def test_an_old_organiser_can_neither_end_a_table_nor_delete_a_past_game(club):
    past = club.won_by("Asha", "Ben")
    evening = ok(club.post("evenings", members=list(club.ids.values()), rounds=1))["evening"]
    table = club.sit(evening["rounds"][0]["tables"][0]["game"], "organiser", members=[])
    assert club.post("hand-over", member=club.ids["Zoe"]).status_code == 204
    assert [table.internal("end").status_code, table.delete().status_code, past.delete().status_code] == [
        403
    ] * 3
    assert table.holds() == ["stepped_down"]
    ok(club.sit(past.id, "Zoe", members=[]).delete())


def test_a_member_is_let_back_in_and_the_lost_phone_stops_in_mid_game(club):
    _, lost = begun(club, record=record_from("red:1 green:1 turn:green", "pawns=1"))
    with lost.follow(token=lost.token) as feed:
        new = ok(club.post("ask", None, member=club.ids["Ben"]))["token"]
        assert (club.view(new)["you"]["member"], club.view("Asha")["you"]["requests"]) == (None, [])
        (request,) = club.view("organiser")["you"]["requests"]
        assert (request["name"], request["code"]) == ("Ben", club.view(new)["you"]["asking"]["code"])
        ok(club.post("answer", request=request["id"]))
        feed.next(lambda message: message.get("you", {}).get("loss") == "returned")
    assert reason(lost.post("roll", seq=lost.state()["seq"])) == (403, "not_your_turn")
    assert reason(lost.internal("link")) == (403, "only_players")
    assert reason(club.post("link", "Ben", replace=True)) == (401, "club_token_withdrawn")
    assert club.view("Ben")["you"]["loss"] == "returned"
    ok(club.sit(lost.id, new).post("roll", seq=lost.state()["seq"]))


def test_a_removed_member_cannot_take_her_seat_back_nor_make_a_rematch(club):
    asha, ben = begun(club, rules=SHORT_RULES)
    ok(club.request("DELETE", f"members/{club.ids['Ben']}"))
    assert ben.view()["room"]["seats"]["green"]["bot"] == "medium"
    assert ben.internal("seat", color="green", action="human").status_code == 403
    asha.play_out()
    assert reason(ben.internal("rematch")) == (403, "only_players")
    asha.id = ok(asha.internal("rematch"))["id"]
    room = asha.view()["room"]
    assert (room["seats"]["green"]["kind"], room["club"]["members"]) == ("open", {"red": club.ids["Asha"]})


def test_someone_who_joins_by_the_link_plays_only_their_own_seat_until_admitted(club):
    club.join("Stranger", by=None)
    everyone = list(club.ids.values())
    for names in (["Asha", "Ben"], ["Stranger", "Ben"]):
        assert reason(club.ask_for_game(names, "Stranger")) == (403, "not_admitted")
    assert reason(club.post("evenings", members=everyone, rounds=1)) == (403, "member_not_admitted")
    ok(club.post("evenings", members=everyone[:4], rounds=1))
    arrival = {"member": club.ids["Stranger"], "present": True}
    assert reason(club.post("evening/presence", "Stranger", **arrival)) == (403, "member_not_admitted")
    own = club.new_game(
        "Stranger", by="Stranger", seats={"red": "human", "green": "bot:easy"}, rules=SHORT_RULES
    )
    own.play_out()
    assert club.view()["past"]["games"][0]["started_by"] == {
        "person": club.ids["Stranger"],
        "name": "Stranger",
    }
    ok(club.post("admit", members=[club.ids["Stranger"]]))
    ok(club.post("evening/presence", "Stranger", **arrival))
    ok(club.ask_for_game(["Stranger", "Ben"], "Stranger"))


def test_an_organiser_can_keep_games_that_seat_others_to_organisers(club):
    game = club.new_game("Asha", "Ben", by="Asha", rules=SHORT_RULES)
    ok(club.post("settings", members_seat_others=False))
    game.play_out()
    for refused in (game.internal("rematch"), club.ask_for_game(["Asha", "Ben"], "Asha")):
        assert reason(refused) == (403, "only_organiser_seats")
    ok(club.ask_for_game(["Asha"], "Asha", seats=BY_LINK))
    ok(club.ask_for_game(["Asha", "Ben"]))


def test_a_seat_that_is_kept_for_a_member_is_taken_only_by_that_member(club):
    game = club.new_game("Asha", "Ben", by="Asha", seats=BY_LINK)
    for body in ({}, {"name": "Ben"}, {"color": "green"}):
        assert reason(game.post("join", "", **body)) == (403, "seat_is_kept")
    assert reason(game.post("join", game.token)) == (403, "seat_is_kept")
    assert reason(club.post(f"games/{game.id}/sit", "Asha", members=[club.ids["Ben"]])) == (
        403,
        "only_organiser",
    )
    assert reason(game.post("join", club.tokens["Ravi"])) == (403, "not_at_this_table")
    joined = ok(game.post("join", club.tokens["Ben"], contribution="a" * 32))
    assert (joined["color"], game.holds(joined["token"])) == ("green", ["green"])
    assert game.view()["room"]["dice"]["contributions"] == ["a" * 32]
    assert reason(game.internal("link", color="green")) == (403, "link_from_club")


def test_a_replaced_link_shuts_out_whoever_has_only_the_old_one(club, client):
    club.join("Stranger", by=None)
    code = ok(club.post("invitation"))["you"]["invitation"]
    assert [club.view(by)["you"]["invitation"] for by in ("Asha", "Stranger", code)] == [code, None, None]
    for by, status in ((None, 403), (code, 200)):
        answers = [
            client.get(f"/api/clubs/{club.id}{part}", headers=bearer(by)) for part in ("", "/standings.csv")
        ]
        answers += [club.request("GET", path, by) for path in ("", "games", f"members/{club.ids['Ben']}")]
        answers += [club.post("ask", by, member=club.ids["Ben"]), club.post("join", by, name="Late")]
        assert [each.status_code for each in answers] == [status] * 7
    assert reason(club.post("members", code, name="Nobody")) == (401, "club_token_unknown")


def test_a_club_game_ends_with_no_result_only_if_all_its_members_agree(club):
    asha, ben = begun(club)
    for refused in (
        asha.delete(),
        asha.internal("seat", color="green", action="bot"),
        asha.internal("settings", turn_seconds=1),
    ):
        assert reason(refused) == (403, "game_has_stakes")
    for _ in range(2):
        assert ok(asha.internal("end"))["status"] == "playing"
    ok(ben.internal("end", agrees=False))
    ok(ben.internal("end"))
    assert ben.view()["room"]["would_end"] == ["green"]
    asha.play_until(lambda state: state["seq"] > 70)
    assert ok(asha.internal("end"))["status"] == "playing"  # his offer has lapsed
    assert ok(ben.internal("end"))["status"] == "over"
    assert (ben.view()["room"]["is_ended_by_all"], club.view()["counted_games"]) == (True, 0)


def test_nobody_ends_a_club_game_alone_at_one_screen_or_against_bots(club):
    shared = club.new_game("Asha", "Ben", by="Asha")
    assert ok(shared.internal("end"))["status"] == "playing"
    alone = club.new_game("Asha", by="Asha", seats={"red": "human", "green": "bot:expert"})
    assert reason(alone.internal("end")) == (403, "cannot_end_alone")
    assert reason(alone.internal("seat", color="green", action="bot", bot="random")) == (
        403,
        "game_has_stakes",
    )


def test_a_vote_waits_for_nobody_who_has_left_and_is_not_offered_if_someone_has_no_device(club):
    game = club.new_game("Asha", "Ben", "Ravi", by="Asha")
    ok(club.request("DELETE", f"members/{club.ids['Ravi']}"))
    assert ok(game.internal("end"))["status"] == "playing"
    assert ok(club.sit(game.id, "Ben").internal("end"))["status"] == "over"

    club.ids["Gran"] = ok(club.post("members", name="Gran"))["member"]
    game = club.new_game("Asha", "Ben", "Gran", by="Asha")
    assert not game.view()["you"]["may_vote"]
    assert reason(game.internal("end")) == (403, "cannot_end_alone")


def test_a_member_cannot_take_a_guests_seat_to_resign_it(host, club):
    game = club.new_game("Asha", by="Asha", seats=BY_LINK)
    guest = game.join("Guest")
    ok(game.post("start"))
    assert reason(game.internal("link", color="green")) == (403, "game_has_stakes")

    host.wait(61)
    asking = ok(game.internal("ask", "", person=game.view()["room"]["seats"]["green"]["person"]))["token"]
    organiser = club.sit(game.id, "organiser", members=[])
    (request,) = organiser.view()["you"]["requests"]
    assert game.view()["you"]["requests"] == []
    assert reason(game.internal("answer", request=request["id"])) == (403, "game_has_stakes")
    assert game.holds(guest) == ["green"]
    ok(organiser.internal("answer", request=request["id"]))
    assert game.holds(asking) == ["green"]


def test_a_guest_is_told_that_a_member_asks_for_a_clubs_rematch(club):
    game = club.new_game("Asha", by="Asha", seats=BY_LINK)
    guest = game.join("Guest")
    ok(game.internal("end"))
    assert reason(game.internal("rematch", guest)) == (403, "only_member_rematches")
    assert ok(game.internal("rematch")) == ok(game.internal("rematch", guest))


def test_a_losers_own_hint_does_not_void_the_game_but_a_winners_does(club):
    ok(club.post("settings", counts_marked=False))
    for is_winners in (False, True):
        game = club.new_game("Asha", "Ben", rules=SHORT_RULES)
        state = game.play_until(lambda state: state["legal_moves"])
        ok(game.internal("hint"))
        (other,) = {"red", "green"} - {state["turn"]}
        ok(game.post("resign", seq=state["seq"], color=other if is_winners else state["turn"]))
    assert [(game["marks"], game["counts"]) for game in club.view()["past"]["games"]] == [
        (["hints"], False),
        (["hints"], True),
    ]


def test_with_two_sides_the_other_wins_and_the_record_says_so(client):
    game = RemoteGame.started_room(client)
    seq, guest = game.state()["seq"], game.tokens["yellow"]
    assert game.post("resign", "", seq=seq).status_code == 401
    assert reason(game.post("resign", guest, seq=seq - 1)) == (409, "stale")
    assert reason(game.post("resign", guest, seq=seq, color="red")) == (403, "not_your_seat")
    state = ok(game.post("resign", guest, seq=seq))
    assert (state["status"], state["winner"], state["legal_moves"]) == ("over", "red", [])
    assert [(event["type"], event["color"]) for event in game.events(seq)] == [("resigned", "yellow")]
    assert (ludo.Game.from_record(game.record()).resigned, "dice-secret" in game.record()) == (
        ["yellow"],
        True,
    )
    assert game.view()["room"]["score"]["wins"] == {"red": 1, "yellow": 0}
    assert reason(game.post("resign", seq=state["seq"])) == (409, "game_over")


def test_with_more_sides_a_resigner_comes_last_while_a_bot_moves_on(club, host):
    game = club.new_game("Asha", "Ben", "Ravi", rules=SHORT_RULES, own_dice=True)
    assert reason(game.post("resign", seq=game.state()["seq"])) == (422, "which_seat_resigns")
    game.play_until(lambda state: game.view()["can_undo"])
    while not game.post("resign", seq=game.state()["seq"], color="red").is_success:
        pass
    assert not game.view()["can_undo"]
    game.client = club.client = host.start()
    state = game.play_out()
    assert (state["winner"] != "red", state["places"][-1]) == (True, "red")
    assert "\nred " in game.record().partition("red resigns")[2]
    past = club.view()["past"]["games"][0]
    assert (past["seats"][0]["place"], past["seats"][0]["has_resigned"], past["marks"]) == (
        3,
        True,
        ["own_dice"],
    )
    assert [row["name"] for row in club.standings()][2] == "Asha"


def test_a_player_who_loses_a_phone_between_games_keeps_their_wins(client, host):
    game = RemoteGame.started_room(client, record=record_from("red:1 yellow:56 turn:yellow die:1", "pawns=1"))
    game.play()
    first, game.id = game.id, ok(game.internal("rematch"))["id"]
    ok(game.internal("seat", color="yellow", action="open"))
    (asha,) = game.view()["room"]["benched"]
    invitation = RemoteGame(client, first, "")
    new = ok(invitation.internal("ask", person=asha["person"]))["token"]
    ok(game.internal("answer", request=game.view()["you"]["requests"][0]["id"]))
    ok(game.post("join", new, name="Asha"))
    assert game.view(new)["room"]["score"]["wins"] == {"red": 0, "yellow": 1}
    assert (invitation.holds(new), game.holds(game.tokens["yellow"])) == (["yellow"], ["returned"])


def test_an_invitation_leads_to_the_game_now_being_played_even_when_its_own_has_gone(client):
    def current():
        return client.get(f"/api/games/{first.id}/current")

    first = RemoteGame.create(client, HOST_AND_GUEST)
    game = first.via(client)
    assert ok(current()) == {"id": first.id}
    for _ in range(2):
        ok(game.internal("end"))
        game.id = ok(game.internal("rematch"))["id"]
        assert ok(current()) == {"id": game.id}
    ok(first.delete())
    assert ok(current()) == {"id": game.id}
    ok(game.delete())
    game.id = ok(current())["id"]
    ok(game.delete())
    assert reason(current()) == (404, "no_such_game")


def test_ready_ends_a_moment_after_its_page_has_gone(client, host):
    game = RemoteGame.started_room(client)
    ok(game.internal("end"))
    game.id, guest = ok(game.internal("rematch"))["id"], game.tokens["yellow"]
    with game.follow(token=game.token) as feed:
        with game.follow(token=guest) as own:
            own.until("you")
            ok(game.internal("ready", guest))
        feed.until("ready")
        feed.until("presence", colors=["red"])
        host.wait(4)
        assert feed.until("unready")["page"]["room"]["unready"] == ["red", "yellow"]


def test_players_talk_and_nudge_within_limits_and_watchers_neither_send_nor_hear(host):
    game = RemoteGame.started_room(
        host.start(messages_per_minute=2), record=record_from("red:1 yellow:1 turn:red", "pawns=1")
    )
    guest, seq = game.tokens["yellow"], game.state()["seq"]
    with game.follow(seq, game.token) as player, game.follow(seq) as watcher:
        player.until("you")
        assert game.internal("say", "", text="Hello").status_code == 401
        assert reason(game.internal("say", guest, text="x" * 141)) == (422, "message_too_long")
        assert reason(game.internal("say", guest, text=" \u200b\n")) == (422, "message_is_empty")
        for _ in range(2):
            ok(game.internal("say", guest, text="<b>Your\r\nturn</b> 🎲"))
        assert reason(game.internal("say", guest, text="!")) == (429, "too_many_messages")
        assert player.until("message") == {
            "type": "message",
            "color": "yellow",
            "text": "<b>Your turn</b> 🎲",
        }
        assert reason(game.internal("nudge")) == (409, "nobody_to_nudge")
        assert [game.internal("nudge", guest).status_code for _ in range(2)] == [200, 429]
        assert player.until("nudge")["to"] == ["red"]
        game.play()
        assert watcher.next(lambda message: message["type"] != "presence")["type"] == "roll"
    assert "Your" not in str(game.events()) + game.record()


def test_an_organiser_turns_messages_off(club):
    asha, _ = begun(club)
    ok(asha.internal("say", text="Hello"))
    ok(club.post("settings", allows_talk=False))
    assert (reason(asha.internal("say", text="Hello")), asha.view()["you"]["may_talk"]) == (
        (403, "talk_is_off"),
        False,
    )
