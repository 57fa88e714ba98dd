"""`ludo games`, beside a server that is running on the same database."""

import pytest
from typer.testing import CliRunner

from ludo import Game, LudoError
from ludo.cli.app import app
from ludo.cli.terminal.saving import SaveFile
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess

NAME = '[red]Zoë & "अमित"'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setenv("LUDO_DATABASE", server.database)
    with client_for(server) as client:
        yield client


def games(*arguments):
    result = CliRunner().invoke(app, ["games", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode("utf-8")


def test_an_empty_data_folder_has_no_games(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    assert "no saved games" in games()


def test_unfinished_terminal_games_are_listed_too(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    unfinished = SaveFile(None).write(Game(2))
    finished = SaveFile(None).write(Game.from_position("red:57 yellow:3 turn:red", "pawns=1"))
    assert str(unfinished) in games()
    assert str(finished) not in games()


def test_the_last_played_is_listed_first_with_its_players(client):
    played = RemoteGame.create(client, names={"red": NAME}, rules="stars")
    waiting = RemoteGame.create(client, {"red": "open", "blue": "bot:easy"})
    turn = played.play()["turn"]
    first, second = games().splitlines()[:2]
    assert all(part in first for part in (played.id, f"{turn} to play", "stars", f"red: {NAME}"))
    assert all(part in second for part in (waiting.id, "waiting", "red: open, blue: bot:easy"))


def test_a_long_list_is_cut_short_unless_all_are_asked_for(client):
    oldest, *_ = [RemoteGame.create(client) for _ in range(21)]
    assert oldest.id not in games()
    assert oldest.id in games("--all")


def test_a_link_resumes_the_game_on_the_running_server_and_the_old_token_still_plays(server, client):
    game = RemoteGame.create(client)
    base, token = games("link", game.id[:6].upper(), "--public-url", server.url).strip().rsplit("/", 1)
    assert base == f"{server.url}/#/game/{game.id}"
    assert game.view(token)["you"] == {"colors": ["red", "yellow"], "host": True}
    ok(game.post("roll", token, seq=game.state()["seq"]))
    game.play()


def test_a_link_can_be_for_one_seat(client):
    game = RemoteGame.started_room(client)
    token = games("link", game.id, "--color", "yellow").strip().rsplit("/", 1)[1]
    assert game.view(token)["you"] == {"colors": ["yellow"], "host": False}


def test_an_export_is_the_record_with_the_secret_still_withheld(client):
    game = RemoteGame.create(client, names={"red": NAME})
    game.play(3)
    assert games("export", game.id) == game.record()
    assert "dice-secret" not in game.record()


def test_a_deleted_game_goes_from_the_running_server_too(client):
    game = RemoteGame.create(client)
    with game.follow() as feed:
        games("delete", game.id)
        feed.until("deleted")
    assert game.get().status_code == 404


def test_the_flag_outranks_the_environment_on_either_side_of_the_subcommand(server, client, monkeypatch):
    game = RemoteGame.create(client)
    monkeypatch.setenv("LUDO_DATABASE", "nonsense")
    flag = f"--database={server.database}"
    assert games(flag, "export", game.id) == games("export", game.id, flag) == game.record()


@pytest.mark.parametrize(("game_id", "cause"), [("", "at least"), ("%%%%", "no saved"), ("1111", "no saved")])
def test_an_id_that_names_no_one_game_deletes_nothing(client, game_id, cause):
    game = RemoteGame.create(client)
    with pytest.raises(LudoError, match=cause):
        games("delete", game_id)
    assert game.get().status_code == 200


def test_a_mistyped_database_is_not_created(tmp_path):
    with pytest.raises(LudoError, match="no such file"):
        games("--database", f"sqlite:///{tmp_path / 'gmaes.db'}")
    assert not list(tmp_path.iterdir())
