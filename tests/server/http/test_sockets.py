"""Real sockets: refusals, floods, and readers that are slow."""

import asyncio
import json
import socket
from contextlib import contextmanager, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from ludo.server.http.sockets import MAX_UNSENT, SocketFollower, send_at_once
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess, wait_until

FOUR_BOTS = dict.fromkeys(["red", "green", "yellow", "blue"], "bot:medium")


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
    impatient = "from ludo.server import running; running.STALLED_SECONDS = 2"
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
        follower, offered = SocketFollower(0), []

        def offer(frame):
            offered.append(frame)
            return frame != "declined"

        resting = asyncio.create_task(follower.wait_for_news(offer))
        await asyncio.sleep(0)
        for frame in ("taken", "declined", "later"):
            follower.push(frame)
        await resting
        return offered, list(follower.unsent)

    assert asyncio.run(offered_and_unsent()) == (["taken", "declined"], ["declined", "later"])


def test_a_reader_that_falls_far_behind_or_stalls_is_told_to_reconnect():
    behind, stalled, slow = SocketFollower(0), SocketFollower(0), SocketFollower(0)
    for number in range(MAX_UNSENT + 1):
        behind.push(str(number))
    for follower in (stalled, slow):
        follower.push_past(["first", "second"])
        follower.ping()
    slow.unsent.popleft()
    for follower in (stalled, slow):
        follower.ping()
    assert [(each.close_code, len(each.unsent)) for each in (behind, stalled, slow)] == [
        (1013, 0),
        (1013, 0),
        (None, 3),  # with the two pings
    ]


def test_a_frame_goes_straight_out_until_the_writing_side_is_shut():
    async def send_twice(ours):
        transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=ours)
        scope = {"state": {"transport": transport}}
        before = send_at_once(scope, "one")
        transport.write_eof()
        after = send_at_once(scope, "two")
        transport.close()
        return before, after

    ours, theirs = socket.socketpair()
    with theirs:
        assert asyncio.run(send_twice(ours)) == (True, False)
        assert theirs.recv(100) == b"\x81\x03one"
