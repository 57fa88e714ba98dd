"""Whatever the server is doing, a signal ends it and all its processes, with nothing in the log."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from tests.support.client import RemoteGame, client_for, ok, record_from
from tests.support.records import endless_record
from tests.support.server import ServerProcess, is_alive, wait_until, workers_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")

A_CAPTURE = "red:0,0,5,26 yellow:0,0,0,3 turn:red die:3"
BRIEF_GRACE = "from ludo.server import running; running._GRACE_SECONDS = 0.5"
OWN_GROUP = f"import os; os.setpgid(0, 0); {BRIEF_GRACE}"
# It says when it has begun, and then holds the interpreter's lock, as compiled code does.
STUCK_BOT = """
import pathlib, re
def hang():
    pathlib.Path(__file__).with_name("begun").touch()
    re.match("(a+)+b", "a" * 99)
class Stuck:
    def choose(self, game):
        hang()
"""


def sigterm(process):
    process.terminate()


def sigterm_to_the_group(process):
    os.killpg(process.pid, signal.SIGTERM)


def ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)


def ctrl_c_again_and_again(process):
    while process.poll() is None:
        ctrl_c(process)
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)


def assert_stops(process, send):
    children = psutil.Process(process.pid).children(recursive=True)
    send(process)
    process.wait(30)
    wait_until(lambda: not any(map(is_alive, children)), "its processes to end", 10)


def assert_stops_quietly(server, send):
    before = server.output
    assert_stops(server.process, send)
    assert server.output == before
    # Python's last moments have the default handlers back.
    assert server.process.returncode == 0 or send is ctrl_c_again_and_again


def ask_for_review(stack, server, record):
    asker = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=60)))
    asker.request("POST", "/api/internal/review", record)
    return asker


@pytest.mark.parametrize("send", [sigterm, sigterm_to_the_group, ctrl_c, ctrl_c_again_and_again])
def test_with_work_of_every_kind_under_way(tmp_path, send):
    (tmp_path / "stuck.py").write_text(STUCK_BOT, encoding="utf-8")
    options = f"--bot={tmp_path / 'stuck.py'}:Stuck", "--limit=bot_seconds=600"
    with (
        ServerProcess(tmp_path, *options, prelude=OWN_GROUP) as server,
        client_for(server) as client,
        ExitStack() as stack,
    ):
        ok(client.post("/api/internal/hint", json={"position": A_CAPTURE}))  # its worker is now idle
        running, waiting = (ask_for_review(stack, server, endless_record(5000)) for _ in range(2))
        uploading = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        uploading.sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        game = RemoteGame.create(
            client, {"red": "bot:stuck", "yellow": "human"}, record=record_from(A_CAPTURE)
        )
        stack.enter_context(game.follow())
        wait_until((tmp_path / "begun").exists, "the bot to think")
        assert_stops_quietly(server, send)
        assert [asker.getresponse().status for asker in (running, waiting)] == [503, 503]


@pytest.mark.parametrize("send", [sigterm_to_the_group, ctrl_c])
def test_while_a_worker_is_starting(tmp_path, send):
    with ServerProcess(tmp_path, prelude=OWN_GROUP) as server, ExitStack() as stack:
        ask_for_review(stack, server, endless_record(5000))
        wait_until(lambda: workers_of(server), "a worker")
        time.sleep(0.05)
        assert_stops_quietly(server, send)


def test_while_an_answer_is_not_being_read(tmp_path):
    with ServerProcess(tmp_path, prelude=BRIEF_GRACE) as server, socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", server.port))
        record = endless_record(5000).encode()
        head = f"POST /api/internal/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(record)}"
        reader.sendall(f"{head}\r\n\r\n".encode() + record)
        assert reader.recv(12) == b"HTTP/1.1 200"
        assert_stops_quietly(server, sigterm)


@pytest.mark.parametrize("send", [sigterm, ctrl_c])
def test_while_a_bot_is_being_loaded_before_the_start(tmp_path, send):
    (tmp_path / "stuck.py").write_text(f"{STUCK_BOT}\nhang()", encoding="utf-8")
    command = [sys.executable, "-m", "ludo", "serve", "--port=0", "--bot=stuck.py:Stuck"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, process_group=0) as process:
        try:
            wait_until((tmp_path / "begun").exists, "the bot to load")
            assert_stops(process, send)
        finally:
            process.kill()
        assert process.stderr.read() == b""
