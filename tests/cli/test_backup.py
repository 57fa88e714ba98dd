"""`ludo backup`."""

import os
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from ludo import Color, LudoError
from ludo.cli.app import app
from tests.cases import FIXTURES
from tests.cli.running import assert_refused, ludo
from tests.support.client import RemoteGame, client_for
from tests.support.server import ServerProcess


@pytest.fixture
def database(tmp_path, monkeypatch):
    """The last release's, alone in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LUDO_DATABASE", "sqlite:///games.db")
    return shutil.copyfile(FIXTURES / "games-1.0.db", tmp_path / "games.db")


def test_a_backup_taken_under_load_is_private_and_can_be_restored(tmp_path):
    copy = tmp_path / "restored" / "games.db"
    copy.parent.mkdir()
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        game = RemoteGame.create(client)
        state = game.play(5)
        bots = [RemoteGame.create(client, dict.fromkeys(Color, "bot:random")) for _ in range(30)]
        command = [sys.executable, "-m", "ludo", "backup", copy, "--database", server.database]
        with subprocess.Popen(command, umask=0) as backing_up:
            while backing_up.poll() is None:
                RemoteGame.create(client, dict.fromkeys(Color, "human")).play(20)
        assert backing_up.returncode == 0
        original = bots[0].events()
    assert list(copy.parent.iterdir()) == [copy]
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600
    with ServerProcess(copy.parent) as restored, client_for(restored) as client:
        assert game.via(client).state() == state
        assert game.via(client).play()["seq"] == state["seq"] + 1
        assert all(each.via(client).state()["seq"] >= 2 for each in bots)
        assert bots[0].via(client).events()[:2] == original[:2]


def test_a_file_is_written_over_only_on_request_and_the_database_is_not_migrated(database):
    before, copy = database.read_bytes(), database.with_name("copy.db")
    copy.write_text("precious")
    assert_refused(ludo("backup", copy), "add --replace")
    assert copy.read_text() == "precious"
    assert ludo("backup", copy, "--replace").returncode == 0
    assert copy.read_bytes().startswith(b"SQLite format 3")
    assert database.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["games.db", "--replace"], "the database itself"),
        (["games.db-wal"], "the database itself"),
        ([".", "--replace"], "not a plain file"),
        (["-"], "standard output"),
        (["missing/copy.db"], "cannot back up to"),
        (["copy.db", "--database", "sqlite:///other.db"], "no such file"),
    ],
)
def test_what_cannot_be_backed_up_is_told_why_and_leaves_nothing(database, monkeypatch, arguments, cause):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # this process's signals are pytest's
    with pytest.raises(LudoError, match=cause):
        CliRunner().invoke(app, ["backup", *arguments], catch_exceptions=False)
    assert list(database.parent.iterdir()) == [database]


def test_a_backup_that_runs_out_of_room_leaves_nothing(database):
    resource = pytest.importorskip("resource")
    room = database.stat().st_size // 2
    result = subprocess.run(
        [sys.executable, "-B", "-m", "ludo", "backup", "copy.db"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert_refused(result, "cannot back up to copy.db")
    assert list(database.parent.iterdir()) == [database]
