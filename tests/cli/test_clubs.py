"""`ludo clubs`, beside a server that is running on the same database."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from ludo import LudoError
from ludo.cli.app import app
from ludo.cli.clubs import IMPORT_BYTES
from tests.cases import FIXTURES
from tests.cli import running
from tests.support.client import client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess


def test_a_host_finds_a_club_in_a_backup_replaces_its_lost_link_and_deletes_it(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:

        def ludo(*arguments, database=server.database):
            return (
                CliRunner().invoke(app, [*arguments, "--database", database], catch_exceptions=False).stdout
            )

        club = RemoteClub.create(client, "Asha", "Ben", name="Zoë's")
        game, lost = club.new_game("Asha", "Ben", by="Asha"), club.new_game("Asha", "Ben")
        ludo("backup", str(tmp_path / "copy.db"))
        listed = ludo("clubs", database=f"sqlite:///{tmp_path / 'copy.db'}")
        assert listed.split()[:6] == [club.id, "members:", "2", "games:", "2", "Zoë's"]
        link = ludo("clubs", "link", club.id[:5], "--replace", "--public-url", "https://ludo.test")
        base, _, token = link.strip().rpartition("/")
        assert base == f"https://ludo.test/#/club/{club.id}"
        assert [club.view(by)["you"]["is_organiser"] for by in (token, "organiser")] == [True, False]
        ludo("clubs", "delete", club.id)
        assert client.get(f"/api/clubs/{club.id}").status_code == 404
        assert (game.play()["status"], lost.holds()) == ("playing", [])
        with pytest.raises(LudoError, match="no club has the id"):
            ludo("clubs", "link", club.id)


def test_a_damaged_club_hides_no_other_and_can_be_deleted(tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        clubs = [RemoteClub.create(client, "Asha", "Ben") for _ in range(3)]
        first, damaged, last = (club.id for club in clubs)
        games = [club.new_game("Asha", "Ben").id for club in clubs]
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection, connection:
        connection.execute("UPDATE clubs SET body = '{' WHERE id = ?", [damaged])
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        listed = client.post("/api/internal/games/summaries", json={"ids": games}).json()
    assert [game["id"] for game in listed] == games[::2]

    def clubs(*arguments):
        command = ["clubs", *arguments, "--database", server.database]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    lines = clubs().splitlines()[:-1]
    assert [(line.split()[0], "damaged" in line) for line in lines] == [
        (first, False),
        (last, False),
        (damaged, True),
    ]
    clubs("delete", damaged)
    assert clubs().splitlines()[:-1] == lines[:2]


def test_a_club_moves_from_the_command_line_beside_running_servers(tmp_path):
    with (
        ServerProcess(tmp_path / "old") as old,
        ServerProcess(tmp_path / "new") as new,
        client_for(old) as old_client,
        client_for(new) as new_client,
    ):
        club = RemoteClub.create(old_client, "Asha", "Zoë")
        game = club.new_game("Asha", "Zoë")
        ok(game.post("resign", seq=game.play(2)["seq"], color="red"))
        club.new_game("Asha", "Zoë")
        exported = running.ludo("clubs", "export", club.id[:5], "--database", old.database)
        assert "games in play" in exported.stderr
        (tmp_path / "club.json").write_text(exported.stdout, encoding="utf-16")  # as PowerShell's > does

        def import_club():
            arguments = ("--database", new.database, "--public-url", "https://ludo.test")
            return running.ludo("clubs", "import", tmp_path / "club.json", *arguments)

        for _ in range(2):  # the second time, the server still has the deleted club in memory
            base, _, token = import_club().stdout.strip().rpartition("/")
            assert base == f"https://ludo.test/#/club/{club.id}"
            moved = RemoteClub(new_client, club.id, token)
            assert moved.view("organiser")["you"]["is_organiser"]
            assert moved.scores() == club.scores() == {"Zoë": (1, 1), "Asha": (1, 0)}
            assert game.via(new_client).record() == game.record()
            running.assert_refused(import_club(), "already on this server")
            running.ludo("clubs", "delete", club.id, "--database", new.database)


def test_a_file_that_is_refused_leaves_no_database_behind(tmp_path):
    export = (FIXTURES / "club-export-1-6971270.json").read_text(encoding="utf-8")
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(IMPORT_BYTES + 1)
    for arguments, stdin, words in [
        ([tmp_path / "missing.json"], "", "cannot read"),
        ([tmp_path / "huge.json"], "", "larger than the limit of 1,000,000,000 bytes"),
        (["-", "--limit=club_import_bytes=99"], export, "larger than the limit of 99 bytes"),
        (["-", "--limit=games_per_club=3"], export, "limit of 3 games"),
        (["-"], export[:5000], "damaged or cut short"),
        ([FIXTURES / "room-1.0.ludo"], "", "not a club's export"),
    ]:
        database = f"--database=sqlite:///{tmp_path / 'games.db'}"
        running.assert_refused(running.ludo("clubs", "import", *arguments, database, stdin=stdin), words)
    assert not (tmp_path / "games.db").exists()
