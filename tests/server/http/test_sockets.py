"""The socket, presence, reactions and the turn timer."""

import asyncio
import json
import socket
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from ludo.server.live.followers import MAX_UNSENT, Follower
from tests.support.client import RemoteGame, client_for, ok, record_from
from tests.support.server import ServerProcess, wait_until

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


def test_a_socket_is_refused_for_an_unknown_game_or_a_bad_seq(client):
    game = RemoteGame.create(client)
    for target, after, status in ((RemoteGame(client, "c" * 24, ""), 0, 404), (game, "-1", 422)):
        with pytest.raises(InvalidStatus) as refused, target.follow(after):
            pass
        assert refused.value.response.status_code == status


def test_players_see_who_is_here_and_each_others_reactions(client):
    game = RemoteGame.started_room(client)
    with game.follow(token=game.token) as host, game.follow() as watcher:
        with game.follow(token=game.tokens["yellow"]) as guest:
            host.until("presence", colors=["red", "yellow"], watchers=1)
            watcher.send(type="reaction", reaction="angry")
            guest.send(type="reaction", reaction="<script>")
            guest.socket.send(b"\xff not JSON")
            guest.send(type="reaction", reaction="laugh")
            assert host.until("reaction") == {"type": "reaction", "color": "yellow", "reaction": "laugh"}
        host.until("presence", colors=["red"], watchers=1)


def test_a_flood_of_messages_is_thinned_and_then_cut_off(client):
    game = RemoteGame.started_room(client)
    received = []
    with game.follow(token=game.token) as feed:
        for _ in range(300):
            feed.send(type="reaction", reaction="wow")
        with pytest.raises(ConnectionClosed) as closed:
            received.extend(json.loads(message)["type"] for message in feed.socket)
    assert closed.value.rcvd.code == 1008
    assert 5 <= received.count("reaction") < 30


@contextmanager
def deaf_reader(client, request):
    with socket.socket() as deaf:
        # As on a poor link. Otherwise loopback's buffers would swallow a whole game.
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        with suppress(AttributeError, OSError):
            deaf.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        deaf.connect((client.base_url.host, client.base_url.port))
        deaf.sendall(request.encode())
        yield deaf


def handshake(game):
    return (
        f"GET /api/games/{game.id}/events HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )


def test_a_reader_that_never_reads_holds_up_nobody_and_is_cut_off(tmp_path):
    impatient = "from ludo.server.http import stalled_readers; stalled_readers.STALLED_SECONDS = 2"
    with ServerProcess(tmp_path, prelude=impatient) as server, client_for(server) as client:
        game = RemoteGame.create(client, FOUR_BOTS, rules="play_on=true", start=False)
        with deaf_reader(client, handshake(game)) as deaf, game.follow() as feed:
            feed.until("presence", watchers=2)
            ok(game.post("start"))
            last = feed.next(lambda message: "seq" in message and message["page"]["board"]["phase"] == "over")
            assert last["seq"] == game.state()["seq"]
            process = psutil.Process(server.process.pid)
            wait_until(
                lambda: deaf.getsockname() not in [each.raddr for each in process.net_connections()],
                "the server to let go of the connection",
            )
            with game.follow(after=last["seq"]) as newcomer:
                assert newcomer.until("presence")["watchers"] == 2
    assert "Traceback" not in server.output


def test_a_reader_that_pauses_for_a_whole_game_gets_it_all_in_order(client):
    game = RemoteGame.create(client, FOUR_BOTS, rules="play_on=true", start=False)
    url = f"ws://localhost/api/games/{game.id}/events"
    with deaf_reader(client, "") as narrow, connect(url, sock=narrow, max_queue=1) as reader:
        ok(game.post("start"))
        wait_until(lambda: game.state()["status"] == "over", "the bots to finish")
        seqs, last = [], game.state()["seq"]
        while last not in seqs[-1:]:
            if seq := json.loads(reader.recv(10)).get("seq"):
                seqs.append(seq)
    assert seqs == list(range(1, last + 1))


def test_no_frame_is_sent_at_once_past_one_that_had_to_wait():
    async def offered_and_unsent():
        follower, offered = Follower(0), []

        def send_at_once(frame):
            offered.append(frame)
            return frame != "declined"

        resting = asyncio.create_task(follower.rest(send_at_once))
        await asyncio.sleep(0)
        for frame in ("taken", "declined", "later"):
            follower.push(frame)
        await resting
        return offered, list(follower.unsent)

    assert asyncio.run(offered_and_unsent()) == (["taken", "declined"], ["declined", "later"])


def test_a_reader_that_falls_far_behind_or_stalls_is_told_to_reconnect():
    behind, stalled, slow = Follower(0), Follower(0), Follower(0)
    for number in range(MAX_UNSENT + 1):
        behind.push(str(number))
    for follower in (stalled, slow):
        follower.push_past(["first", "second"])
        follower.drop_if_stalled()
    slow.unsent.popleft()
    for follower in (stalled, slow):
        follower.drop_if_stalled()
    assert [(each.close_code, len(each.unsent)) for each in (behind, stalled, slow)] == [
        (1013, 0),
        (1013, 0),
        (None, 1),
    ]


def test_the_timer_allows_for_animation_and_a_bot_plays_one_turn_when_it_runs_out(client):
    created_at = time.monotonic()
    game = RemoteGame.started_room(client, record=YELLOW_TO_ROLL, turn_seconds=1)
    with game.follow(after=3, token=game.token) as feed:
        assert feed.event().items() >= {"type": "timeout", "color": "yellow"}.items()
        assert time.monotonic() - created_at > 4
        while (event := feed.event())["page"]["board"]["turn"] == "yellow":
            assert event["color"] == "yellow"
        assert event["page"]["time_left"] > 1
        ok(game.internal("settings", turn_seconds=None))
    assert game.view()["room"]["seats"]["yellow"]["bot"] is None
    ok(game.act(game.play_until(lambda state: state["turn"] == "yellow")))


def test_the_timer_stands_while_no_player_is_connected_and_then_starts_afresh(client):
    game = RemoteGame.started_room(client, turn_seconds=1)
    with game.follow(after=3) as watcher:
        time.sleep(5.5)  # the opening's allowance, the turn, and some to spare
        assert (game.state()["seq"], game.view()["time_left"]) == (3, None)
        arrived_at = time.monotonic()
        with game.follow(token=game.tokens["yellow"]):
            assert watcher.until("presence", colors=["yellow"])["time_left"] <= 1
            watcher.until("timeout")
        assert time.monotonic() - arrived_at >= 1
