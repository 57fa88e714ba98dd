"""`ludo replay FILE --browser`"""

import re
import subprocess
import sys

from playwright.sync_api import expect

from ludo import Game
from tests.support.client import client_for
from tests.support.server import ServerProcess, free_port, wait_until

COMMAND = """
import functools, webbrowser
from ludo.cli import replay
replay.open_board = functools.partial(replay.open_board, {port})
webbrowser.open = lambda url: print("browser:", url, flush=True)
replay.replay({file!r}, browser=True)
"""


class Replaying(ServerProcess):
    """The command, on a port of the test's, with a browser that only says what it was asked."""

    def __init__(self, folder):
        folders = {"LUDO_DATA_DIR": str(folder), "LUDO_CACHE_DIR": str(folder / "cache")}
        super().__init__(folder, port=free_port(), environment=folders)

    def command(self):
        return ["-c", COMMAND.format(port=self.port, file=str(self.folder / "game.ludo"))]


def test_each_record_opens_in_the_replay_of_one_board(visit, tmp_path):
    def write_game_of(name):
        game = Game(2, seed=1, names={"red": name})
        game.roll(3)
        (tmp_path / "game.ludo").write_text(game.record(), encoding="utf-8")

    write_game_of("Zoë")
    with Replaying(tmp_path) as board, client_for(board) as client:
        page = visit(url=board.url).page
        page.goto(wait_until(lambda: re.search(r"browser: (\S+)", board.output))[1])
        expect(page.locator(".viewer")).to_contain_text("Zoë")

        write_game_of("Asha")
        again = subprocess.check_output([sys.executable, *board.command()], env=board.environment, text=True)
        page.goto(re.search(rf"browser: ({board.url}\S+)", again)[1])
        expect(page.locator(".viewer")).to_contain_text("Asha")
        page.reload()
        expect(page.locator(".viewer")).to_contain_text("Asha")

        (tmp_path / "cache" / "shown" / "other.ludo").write_text(Game(2).record(), encoding="utf-8")
        for key in ("other", "0" * 24):
            assert client.get(f"/api/internal/records/{key}").status_code == 404
        page.close()
