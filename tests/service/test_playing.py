"""Games at one screen, over the public routes."""

import pytest

import ludo
from ludo.core.records.reading import read_record
from tests.support.client import SHORT_RULES, TWO_HUMANS, RemoteGame, ok, record_from, refusal

A_CHOICE = "red:0,0,5,12 yellow:0,0,0,0 turn:red die:3"
AWKWARD_NAME = '<b>Zoë & "अमित"</b>'


def test_a_game_against_a_bot_is_played_to_its_winner(client):
    game = RemoteGame.create(client, {"red": "human", "yellow": "bot:medium"}, rules="quick")
    state = game.play_out()
    replayed = ludo.Game.from_record(game.record())
    assert state["winner"] == replayed.winner
    assert state["places"] == [replayed.winner]
    assert state["position"] == str(replayed.position)
    assert refusal(game.post("roll", seq=state["seq"])) == (409, "conflict")


def test_bots_alone_play_a_game_out_with_nobody_watching(client):
    game = RemoteGame.create(client, {"red": "bot:random", "blue": "bot:easy"}, rules="quick")
    game.wait_until_over()
    assert read_record(game.record()).bots == {"red": "random", "blue": "easy"}


def test_the_public_state_has_just_its_fields_and_waits_when_told_to(client):
    game = RemoteGame.create(client, start=False)
    assert game.state() == {
        "id": game.id,
        "seq": 1,
        "status": "waiting",
        "position": None,
        "turn": None,
        "legal_moves": [],
        "winner": None,
        "places": [],
        "dice_hash": game.dice_hash,
    }
    assert refusal(game.post("roll", seq=1)) == (409, "conflict")
    assert refusal(client.get(f"/api/games/{game.id}/record")) == (409, "conflict")
    started = ok(client.post(f"/api/games/{game.id}/start", headers=game.headers()))
    assert started["position"] == f"red:0,0,0,0 yellow:0,0,0,0 turn:{started['turn']}"
    assert refusal(game.post("start")) == (409, "conflict")


def test_refusals_come_in_their_order_and_change_nothing(client):
    game = RemoteGame.started_room(client, record=record_from(A_CHOICE))
    before, guest = game.state(), game.tokens["yellow"]
    seq = before["seq"]
    assert refusal(game.post("move", "", seq=0, move="x" * 20_000)) == (413, "too_large")
    assert refusal(game.post("move", "", seq=0, move="1-2")) == (401, "unauthorized")
    assert refusal(game.post("move", "unknown", seq=0, move="1-2")) == (401, "unauthorized")
    stale = game.post("move", guest, seq=0, move="1-2")
    assert refusal(stale) == (409, "stale")
    assert stale.json().items() >= before.items()
    assert refusal(game.post("move", guest, seq=seq, move="1-2")) == (403, "not_your_turn")
    assert refusal(game.post("move", seq=seq, move="1-2")) == (422, "illegal_move")
    assert refusal(game.post("roll", seq=seq)) == (422, "illegal_move")
    assert game.state() == before


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff\xfe\xfd", b'{"seq": "1"}', b"[" * 5000, b""])
def test_a_broken_body_is_refused_after_the_token_is_checked(client, body):
    game = RemoteGame.create(client)
    path, as_json = f"/api/games/{game.id}/roll", {"Content-Type": "application/json"}
    assert refusal(client.post(path, content=body, headers=as_json)) == (401, "unauthorized")
    assert refusal(client.post(path, content=body, headers=as_json | game.headers())) == (422, "bad_request")


def test_an_illegal_move_is_told_which_rule_stops_it(client):
    position = "red:0,0,3,12 green:0,0,2,2 turn:red die:5"
    game = RemoteGame.create(client, {"red": "human", "green": "human"}, record=record_from(position))
    assert "green's blockade" in game.post("move", seq=2, move="12-17").json()["error"]


def test_a_repeated_roll_is_stale_even_when_the_turn_is_kept(client):
    game = RemoteGame.create(
        client, own_dice=True, record=record_from("red:0,57,57,57 yellow:0,0,40,40 turn:red")
    )
    assert ok(game.post("roll", seq=2, die=6))["turn"] == "red"
    assert refusal(game.post("roll", seq=2, die=6)) == (409, "stale")


def test_a_client_cannot_choose_the_servers_die(client):
    assert refusal(RemoteGame.create(client).post("roll", seq=2, die=6)) == (422, "bad_request")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": {"red": "human"}}, "two to six"),
        ({"seats": {"red": "human", "pink": "human"}}, "pink"),
        ({"seats": {"red": "human", "RED": "human"}}, "twice"),
        ({"seats": {"red": "human", "blue": "robot"}}, "robot"),
        ({"seats": {"red": "human", "blue": "bot:os:system"}}, "unknown bot"),
        ({"seats": {"red": "human", "blue": "open"}, "own_dice": True}, "room"),
        ({"rules": "teams"}, "four players"),
        ({"rules": "pawns=2,start_out=3"}, "contradicts"),
        ({"names": {"red": "a\nb"}}, "control character"),
        ({"names": {"red": "x" * 41}}, "at most 40"),
        ({"names": {"blue": "Asha"}}, "not playing"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"record": "ludo: 1\nplayers: red yellow\nred 3 0-1"}, "line 3"),
        ({"record": record_from("red:0,0,0,0 green:0,0,0,0 turn:red")}, "red and green"),
        ({"record": record_from("red:57,57,57,57 yellow:0,0,0,0 turn:red")}, "over"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused_with_the_cause(client, fields, cause):
    response = client.post("/api/games", json={"seats": TWO_HUMANS, **fields})
    assert refusal(response) == (422, "bad_request")
    assert cause in response.json()["error"]


def test_text_that_is_not_unicode_is_refused(client):
    surrogates = rb'"names": {"red": "\ud800"}', rb'"rules": "\ud800"', rb'"record": "\ud800"'
    for field in (*surrogates, b'"names": {"red": "Zo\xeb"}'):
        body = b'{"seats": {"red": "human", "blue": "human"}, %s}' % field
        response = client.post("/api/games", content=body, headers={"Content-Type": "application/json"})
        assert refusal(response) == (422, "bad_request")


@pytest.mark.parametrize("game_id", ["a" * 24, "%00", "x'--"])
def test_an_unknown_game_is_not_found(client, game_id):
    assert refusal(client.get(f"/api/games/{game_id}")) == (404, "not_found")


def test_a_name_comes_back_as_typed(client):
    game = RemoteGame.create(client, names={"red": AWKWARD_NAME})
    assert game.view()["room"]["seats"]["red"]["name"] == AWKWARD_NAME
    assert ludo.Game.from_record(game.record()).names == {"red": AWKWARD_NAME}


def test_an_extra_roll_can_be_declined_where_the_rules_allow(client):
    record = record_from("red:0,0,0,5 yellow:0,0,0,0 turn:red extra:1", "may_pass=true")
    game = RemoteGame.create(client, record=record)
    assert game.view()["board"]["may_decline"]
    assert ok(game.post("move", seq=2, move="pass"))["turn"] == "yellow"
    assert game.view()["history"][0]["die"] is None
    assert ok(game.internal("undo", seq=3))["position"].endswith("turn:red extra:1")


def test_undo_returns_to_the_last_choice_and_the_dice_fall_again_as_they_fell(client):
    game = RemoteGame.create(client, record=record_from(A_CHOICE))
    before = game.state()
    assert refusal(game.internal("undo", seq=before["seq"])) == (409, "conflict")
    after = game.play(2)  # red's choice, and yellow's roll
    dice = read_record(game.record()).dice
    assert refusal(game.internal("undo", seq=before["seq"])) == (409, "stale")
    undone = ok(game.internal("undo", seq=after["seq"]))
    assert undone == before | {"seq": after["seq"] + 1}
    assert not game.view()["can_undo"]
    ok(game.act(ok(game.post("move", seq=undone["seq"], move="5-8"))))
    record = read_record(game.record())
    assert (record.dice, record.undos, str(record.entries[0].move)) == (dice, 1, "5-8")


def test_undo_takes_back_the_bots_reply_too(client):
    game = RemoteGame.create(client, {"red": "human", "yellow": "bot:medium"}, record=record_from(A_CHOICE))
    before = game.state()
    game.play()
    state = game.play_until(lambda state: state["turn"] == "red")
    assert ok(game.internal("undo", seq=state["seq"]))["position"] == before["position"]


def test_there_is_no_undo_once_the_game_is_over(client):
    game = RemoteGame.create(client, own_dice=True, record=record_from("red:56 yellow:3 turn:red", "pawns=1"))
    ok(game.post("roll", seq=2, die=1))
    assert game.play()["status"] == "over"
    assert refusal(game.internal("undo", seq=4)) == (409, "conflict")


def test_own_dice_are_entered_can_be_corrected_and_carry_no_proof(client):
    game = RemoteGame.create(client, own_dice=True)
    assert game.dice_hash is None
    assert refusal(game.post("roll", seq=2)) == (422, "bad_request")
    assert "1 to 6" in game.post("roll", seq=2, die=7).json()["error"]
    ok(game.post("roll", seq=2, die=5))
    ok(game.internal("undo", seq=3))
    assert ok(game.post("roll", seq=4, die=6))["legal_moves"] == ["0-1"]
    ok(game.internal("end"))
    assert read_record(game.record()).proofs == ()


def test_a_continued_record_keeps_its_names_rules_and_history(client):
    first = RemoteGame.create(client, rules=SHORT_RULES, names={"red": "Asha"})
    stopped = first.play(5)
    second = RemoteGame.create(client, record=first.record())
    assert second.state()["position"] == stopped["position"]
    view = second.view()
    assert view["history"] == first.view()["history"]
    assert view["room"]["rules"] == first.view()["room"]["rules"]
    assert view["room"]["seats"]["red"]["name"] == "Asha"
