"""`ludo serve`, and plain `ludo`."""

import os
import signal
import socket
import subprocess
import sys

import httpx2
import psutil

from ludo.server.addresses import home_network_address
from tests.cli.running import assert_refused, ludo
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess, free_port, wait_until

# What plain `ludo` does, on a port of the test's, with a browser that only says what it was asked.
# The stand-in for the home network is a second loopback address, so nothing leaves the machine.
PLAIN_LUDO = """
import sys, webbrowser
from ludo.cli.serve import open_board
from ludo.server.http import machine
machine.home_network_address = lambda: "::1" if sys.platform == "darwin" else "127.0.0.2"
webbrowser.open = lambda url: print("browser:", url, "numba:", "numba" in sys.modules, flush=True)
open_board({port})
"""


class PlainLudo(ServerProcess):
    def __init__(self, folder, port):
        super().__init__(folder, port=port, environment={"LUDO_DATA_DIR": str(folder)})

    def command(self):
        return ["-c", PLAIN_LUDO.format(port=self.port)]


def test_plain_ludo_opens_the_board_here_and_to_the_home_network_only_when_asked(tmp_path):
    with PlainLudo(tmp_path, free_port()) as board, client_for(board) as client:
        wait_until(lambda: f"browser: {board.url} numba: False" in board.output)
        listening = [c.laddr.ip for c in psutil.Process(board.process.pid).net_connections() if not c.raddr]
        assert listening == ["127.0.0.1"]
        game = RemoteGame.create(client)
        closed = {"url": None, "can_open": True, "home_only": True, "has_tunnel": False}
        assert ok(client.get("/api/internal/network")) == closed
        from_a_phone = client.post("/api/internal/network/open", headers={"X-Forwarded-For": "phone"})
        assert from_a_phone.status_code == 403
        url = ok(client.post("/api/internal/network/open"))["url"]
        assert ok(httpx2.get(f"{url}/api/games/{game.id}", trust_env=False, timeout=60)) == game.state()

        again = subprocess.run(
            [sys.executable, *board.command()],
            env=board.environment,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert f"already running at {board.url}" in again.stdout
        assert f"browser: {board.url}" in again.stdout
    assert (tmp_path / "games.db").exists()
    assert "Traceback" not in board.output


def test_plain_ludo_moves_on_from_a_busy_port_and_says_how_to_reach_saved_games(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with PlainLudo(tmp_path, port) as board:
            assert board.port != port
            wait_until(lambda: "ludo games link" in board.output and f"browser: {board.url}" in board.output)


def test_serving_the_network_prints_its_address_and_a_qr_code_and_ctrl_c_ends_it_quietly(tmp_path):
    with ServerProcess(tmp_path, "--host", "0.0.0.0") as server, client_for(server) as client:
        address = home_network_address()
        url = address and f"http://{address}:{server.port}"
        assert ok(client.get("/api/internal/network"))["url"] == url
        assert (f"can open {url}" if url else "no home network") in server.output
        assert ("\u2588" in server.output) == bool(url)
        if os.name == "posix":
            with RemoteGame.create(client).follow():
                server.process.send_signal(signal.SIGINT)
                assert server.process.wait(60) == 0
    assert "Traceback" not in server.output


def test_a_busy_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert_refused(ludo("serve", "--port", port), f"cannot listen on port {port}")


def test_an_unwritable_data_folder_is_one_clear_line(tmp_path):
    (tmp_path / "a file").touch()
    result = ludo("serve", "--port=0", LUDO_DATA_DIR=str(tmp_path / "a file" / "ludo"))
    assert_refused(result, "set LUDO_DATA_DIR")


def test_a_damaged_database_named_by_the_environment_is_one_clear_line(tmp_path):
    (tmp_path / "games.db").write_bytes(b"not a database" * 100)
    assert_refused(
        ludo("serve", "--port=0", LUDO_DATABASE=f"sqlite:///{tmp_path / 'games.db'}"), "is damaged"
    )
