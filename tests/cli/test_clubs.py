"""`ludo clubs`, beside a server that is running on the same database."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from ludo import LudoError
from ludo.cli.app import app
from tests.support.client import client_for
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
