"""Seats, tokens and what a host can do."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.client import HOST_AND_GUEST, SHORT_RULES, RemoteGame, ok, record_from, refusal

THREE_OPEN = {"red": "human", "green": "open", "yellow": "open", "blue": "open"}
YELLOW_TO_ROLL = record_from("red:0,0,0,0 yellow:0,0,0,9 turn:yellow")


def seats_of(game):
    return {color: (seat["kind"], seat["bot"]) for color, seat in game.view()["room"]["seats"].items()}


def test_a_room_starts_when_its_host_says_and_no_seat_is_open(client):
    game = RemoteGame.create(client, HOST_AND_GUEST, rules=SHORT_RULES)
    assert refusal(game.post("start")) == (409, "conflict")
    guest = game.join("Asha")
    assert refusal(game.post("join", "", name="Late")) == (409, "conflict")
    assert refusal(game.post("start", guest)) == (403, "forbidden")
    assert game.state()["status"] == "waiting"
    ok(game.post("start"))
    assert game.play_out()["winner"] in HOST_AND_GUEST


def test_nobody_acts_for_anothers_seat(client):
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL)
    stranger = RemoteGame.started_room(client).tokens["yellow"]
    assert refusal(game.post("roll", seq=3)) == (403, "not_your_turn")
    assert refusal(game.post("roll", stranger, seq=3)) == (401, "unauthorized")
    assert refusal(game.get(token=stranger)) == (401, "unauthorized")
    assert game.holds("") == []


def test_only_the_host_runs_the_room(client):
    game = RemoteGame.started_room(client)
    guest, before = game.tokens["yellow"], game.state()
    for response in (
        game.internal("seat", guest, color="red", action="bot"),
        game.internal("seat", guest, color="red", action="human"),
        game.internal("link", guest, color="red"),
        game.internal("settings", guest, coach=True),
        game.internal("end", guest),
        game.delete(guest),
    ):
        assert refusal(response) == (403, "forbidden")
    assert game.state() == before


def test_a_room_has_no_undo(client):
    game = RemoteGame.started_room(client, record=record_from("red:0,0,5,12 yellow:0,0,0,0 turn:red die:3"))
    assert refusal(game.internal("undo", seq=game.play()["seq"])) == (403, "forbidden")
    assert not game.view()["can_undo"]


def test_a_retried_join_takes_one_seat_and_gets_the_same_token(client):
    game = RemoteGame.create(client, THREE_OPEN)

    def join(key, name="Asha"):
        return client.post(
            f"/api/games/{game.id}/join", json={"name": name}, headers={"Idempotency-Key": key}
        )

    with ThreadPoolExecutor(8) as pool:
        answers = [ok(response) for response in pool.map(join, ["one"] * 8)]
    assert answers == [answers[0]] * 8
    assert refusal(join("one", "Somebody else")) == (422, "bad_request")
    assert [ok(join(key))["color"] for key in ("two", "three")] == ["yellow", "blue"]
    ok(game.post("start"))
    assert ok(join("one")) == answers[0]


def test_guests_who_join_at_once_get_a_seat_each_until_none_is_left(client):
    game = RemoteGame.create(client, THREE_OPEN)
    with ThreadPoolExecutor(8) as pool:
        responses = list(pool.map(lambda _: game.post("join", ""), range(8)))
    assert sorted(r.json()["color"] for r in responses if r.is_success) == ["blue", "green", "yellow"]


def test_two_players_share_one_guests_phone(client):
    game = RemoteGame.create(client, THREE_OPEN)
    phone = game.join("Asha", color="blue")
    assert refusal(game.post("join", "", color="blue")) == (409, "conflict")
    assert ok(game.post("join", phone, name="Ravi")) == {"token": phone, "color": "green"}
    assert game.holds(phone) == ["green", "blue"]


def test_the_host_arranges_the_lobby(client):
    game = RemoteGame.create(client, THREE_OPEN)
    guest = game.join("Asha")
    ok(game.internal("seat", color="green", action="open"))
    assert game.view(guest)["you"]["colors"] == []
    assert refusal(game.internal("contribute", guest, contribution="0" * 32)) == (403, "forbidden")
    ok(game.internal("seat", color="green", action="remove"))
    ok(game.internal("seat", color="yellow", action="bot", bot="easy"))
    ok(game.post("join", color="blue"))
    assert seats_of(game) == {"red": ("human", None), "yellow": ("bot", "easy"), "blue": ("human", None)}
    assert game.view()["you"]["colors"] == ["red", "blue"]
    ok(game.internal("seat", color="yellow", action="remove"))
    assert "two to six" in game.internal("seat", color="blue", action="remove").json()["error"]
    assert ok(game.post("start"))["position"].startswith("red:0,0,0,0 blue:0,0,0,0")
    assert refusal(game.internal("seat", color="blue", action="open")) == (409, "conflict")


def test_teams_keep_their_four_seats(client):
    game = RemoteGame.create(client, THREE_OPEN, rules="teams")
    assert "four players" in game.internal("seat", color="blue", action="remove").json()["error"]


def test_a_seat_is_handed_to_a_bot_and_given_back(client):
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL)
    for color, bot in (("red", "expert"), ("yellow", "random")):
        assert (
            game.internal("seat", color=color, action="bot", bot=bot).json()["reason"] == "stand_in_is_fixed"
        )
    with game.follow(after=3) as feed:
        ok(game.internal("seat", color="yellow", action="bot"))
        assert feed.until("move")["color"] == "yellow"
    assert seats_of(game)["yellow"] == ("human", "medium")
    ok(game.internal("seat", game.tokens["yellow"], color="yellow", action="human"))
    assert seats_of(game)["yellow"] == ("human", None)
    ok(game.act(game.play_until(lambda state: state["turn"] == "yellow")))


def test_a_new_link_plays_that_seat_alone_and_the_old_one_is_told_that_it_no_longer_does(client):
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL)
    token, lost = game.open_link(ok(game.internal("link", color="yellow"))["token"]), game.tokens["yellow"]
    assert (game.holds(token), game.holds(lost)) == (["yellow"], ["replaced"])
    assert refusal(game.post("roll", lost, seq=game.state()["seq"])) == (403, "not_your_turn")
    ok(game.post("roll", token, seq=game.state()["seq"]))


def test_a_link_that_is_made_while_a_rematch_is_asked_for_holds_in_both_games(client):
    for _ in range(5):
        game = RemoteGame.started_room(client)
        ok(game.internal("end"))
        with ThreadPoolExecutor(2) as pool:
            asked, made = (
                pool.submit(game.internal, "rematch"),
                pool.submit(game.internal, "link", game.tokens["yellow"]),
            )
        rematch = RemoteGame(client, ok(asked.result())["id"], "")
        tokens = [game.tokens["yellow"], game.open_link(ok(made.result())["token"])]
        assert ok(rematch.internal("tokens", tokens=tokens)) == {"token": tokens[1]}


def test_a_rematch_is_one_game_with_the_same_tokens_and_new_dice(client):
    game = RemoteGame.started_room(client, rules=SHORT_RULES)
    guest = game.tokens["yellow"]
    assert refusal(game.internal("rematch")) == (409, "conflict")
    last = game.play_out()
    with ThreadPoolExecutor(4) as pool:
        asked = pool.map(lambda token: ok(game.internal("rematch", token))["id"], [guest, game.token] * 2)
        (rematch_id,) = set(asked)
    assert [(event["type"], event["game"]) for event in game.events(last["seq"])] == [("rematch", rematch_id)]
    rematch = RemoteGame(client, rematch_id, game.token)
    assert rematch.view(guest)["you"]["colors"] == ["yellow"]
    assert ok(rematch.post("start", guest))["status"] == "waiting"
    started = ok(rematch.post("start"))
    assert (started["status"], started["dice_hash"] != game.dice_hash) == ("playing", True)


def test_a_deleted_game_is_gone_and_its_sockets_are_told(client):
    game = RemoteGame.started_room(client)
    with game.follow() as feed:
        ok(game.delete())
        feed.until("deleted")
    assert refusal(game.get()) == (404, "not_found")


def test_games_are_listed_only_to_those_who_know_their_ids(client):
    game = RemoteGame.create(client)
    assert client.get("/api/games").status_code == 405
    found = ok(client.post("/api/internal/games/summaries", json={"ids": [game.id, game.id[:8], "b" * 24]}))
    assert [(each["id"], each["room"]["status"]) for each in found] == [(game.id, "playing")]


def test_a_server_with_no_key_limits_no_rematches(host):
    game = RemoteGame.create(host.start(rematches_per_game=1))
    for _ in range(2):
        ok(game.internal("end"))
        game.id = ok(game.internal("rematch"))["id"]
    assert game.state()["status"] != "over"
