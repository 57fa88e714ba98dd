"""The other boards, through the public routes."""

import pytest

from ludo import Game
from ludo.core.color import COLORS
from ludo.core.records.reading import read_record
from ludo.core.records.verification import verify_dice
from tests.support.client import RemoteGame, ok, record_from, refusal

SHORT = "pawns=1,start_out=1,entry_rolls=1+2+3+4+5+6"


@pytest.mark.parametrize(
    ("colors", "rules"),
    [(COLORS, f"stars,{SHORT}"), (COLORS[:3], f"german,{SHORT}"), (COLORS[:2], f"danish,{SHORT}")],
)
def test_a_room_plays_to_its_end_and_every_roll_is_proven(client, colors, rules):
    game = RemoteGame.create(client, dict.fromkeys(colors, "open") | {"red": "human"}, rules=rules)
    for _ in colors[1:]:
        game.join()
    assert list(game.tokens) == list(colors[1:])
    ok(game.post("start"))
    last = game.play_out()
    assert str(Game.from_record(game.record()).position) == last["position"]
    assert verify_dice(read_record(game.record()), [game.dice_hash]).is_proven


@pytest.mark.parametrize(("rival", "rules"), [("purple", "classic"), ("blue", "german"), ("blue", "danish")])
def test_bots_play_on_every_board(client, rival, rules):
    seats = {"red": "bot:hard", "green": "bot:easy", rival: "bot:medium"}
    RemoteGame.create(client, seats, rules=f"{rules},{SHORT}").wait_until_over()


def test_a_pawn_is_sent_back_by_a_move_to_step_zero(client):
    record = record_from("red:0,0,0,6 yellow:0,0,0,35 turn:red die:3", "danish")
    game = RemoteGame.create(client, record=record)
    state = game.state()
    assert state["legal_moves"] == ["6-0"]
    assert ok(game.act(state))["position"] == "red:0,0,0,0 yellow:0,0,0,35 turn:yellow"


def test_a_lobby_that_loses_its_last_extra_colour_returns_to_four_arms(client):
    game = RemoteGame.create(client, {"red": "human", "green": "open", "orange": "open"})
    assert game.view()["room"]["board_name"] == "six_arms"
    ok(game.internal("seat", color="orange", action="remove"))
    assert game.view()["room"]["board_name"] == "cross"


@pytest.mark.parametrize(
    ("colors", "rules", "reason"),
    [
        (["red", "orange"], "german", "color_not_on_board"),
        (COLORS[:5], "teams", "teams_need_six"),
        (COLORS[:2], "danish,may_pass=true", "switch_not_on_board"),
    ],
)
def test_what_a_board_lacks_is_refused(client, colors, rules, reason):
    response = client.post("/api/games", json={"seats": dict.fromkeys(colors, "human"), "rules": rules})
    assert (refusal(response)[0], response.json()["reason"]) == (422, reason)
