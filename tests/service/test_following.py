"""What followers are sent, and the turn timer."""

import pytest

from tests.support.client import RemoteGame, ok, record_from

FOUR_BOTS = dict.fromkeys(["red", "green", "yellow", "blue"], "bot:medium")
YELLOW_TO_ROLL = record_from("red:0,0,0,0 yellow:0,0,0,9 turn:yellow")


def test_past_events_read_exactly_as_they_did_live(client):
    game = RemoteGame.create(client, {"red": "human", "blue": "bot:easy"}, rules="quick", start=False)
    with game.follow() as feed:
        ok(game.post("start"))
        last = game.play_out()["seq"]
        live = [feed.event() for _ in range(last)]
    assert [event["seq"] for event in live] == list(range(1, last + 1))
    assert game.events() == live
    assert game.events(after=7) == live[7:]
    assert live[-1]["page"]["board"] == game.view()["board"]
    assert live[-1]["page"]["room"]["dice"]["secret"]


def test_a_socket_that_opens_in_full_flow_misses_nothing_and_repeats_nothing(client):
    game = RemoteGame.create(client, FOUR_BOTS, rules="quick")
    with game.follow() as feed:
        seqs = [feed.event()["seq"]]
        while (event := feed.event())["page"]["board"]["phase"] != "over":
            seqs.append(event["seq"])
    assert seqs == list(range(1, game.state()["seq"]))


def test_events_spell_out_paths_captures_and_lost_moves(client):
    record = record_from("red:0,0,0,26 yellow:0,0,0,3 turn:red")
    game = RemoteGame.create(client, own_dice=True, record=record)
    ok(game.post("roll", seq=2, die=3))
    ok(game.post("move", seq=3, move="26-29"))
    ok(game.post("roll", seq=4, die=2))
    rolled, moved, lost = game.events(after=2)
    assert (rolled["die"], rolled["page"]["obstacles"]) == (3, [])
    assert moved["page"]["move"]["path"] == [27, 28, 29]
    assert moved["page"]["move"]["captures"] == [{"color": "yellow", "step": 3}]
    assert lost["page"]["obstacles"] == [
        {"step": 0, "reason": "needs_entry_roll", "color": None, "needs": [6]}
    ]
    assert [entry["move"] for entry in game.view()["history"]] == [moved["page"]["move"], None]


def test_the_timer_allows_for_animation_and_a_bot_plays_one_turn_when_it_runs_out(host, client):
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL, turn_seconds=1)
    with game.follow(after=3, token=game.token) as feed:
        feed.until("presence", colors=["red"])
        host.wait(4.9)
        assert (game.state()["seq"], game.view()["time_left"]) == (3, pytest.approx(0.1))
        host.wait(0.2)
        assert feed.event().items() >= {"type": "timeout", "color": "yellow"}.items()
        while (event := feed.event())["page"]["board"]["turn"] == "yellow":
            assert event["color"] == "yellow"
        assert event["page"]["time_left"] > 1
        ok(game.internal("settings", turn_seconds=None))
    assert game.view()["room"]["seats"]["yellow"]["bot"] is None
    ok(game.act(game.play_until(lambda state: state["turn"] == "yellow")))


def test_the_timer_stands_while_no_player_is_connected_and_then_starts_afresh(host, client):
    game = RemoteGame.started_room(client, turn_seconds=1)
    with game.follow(after=3) as watcher:
        host.wait(100)
        assert (game.state()["seq"], game.view()["time_left"]) == (3, None)
        with game.follow(token=game.tokens["yellow"]):
            assert watcher.until("presence", colors=["yellow"])["time_left"] == 1
            host.wait(0.9)
            assert game.state()["seq"] == 3
            host.wait(0.2)
            watcher.until("timeout")


def test_a_bot_may_stand_in_for_a_player_only_once_they_have_been_away_for_a_minute(host, client):
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL)
    host.wait(59)
    assert game.internal("stand-in", color="yellow").json()["reason"] == "not_holding_up"
    host.wait(1)
    ok(game.internal("stand-in", color="yellow"))
