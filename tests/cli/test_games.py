"""`ludo games`, beside a server that is running on the same database."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from rich.cells import cell_len
from typer.testing import CliRunner

from ludo import Game, LudoError
from ludo.cli.app import app
from ludo.cli.terminal.saves import SaveFile
from ludo.cli.terminal.timeline import Timeline
from ludo.core.game import record_of
from tests.cases import FIXTURES
from tests.cli.running import assert_refused, ludo_process
from tests.support.client import RemoteGame, client_for, ok
from tests.support.server import ServerProcess

NAME = '[red]Zoë & "अमित"'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture
def client(server, monkeypatch, tmp_path):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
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


def save(game, updated):
    path = SaveFile().write(Timeline(record_of(game)))
    os.utime(path, (updated, updated))
    return path


@pytest.fixture
def terminal_games(tmp_path, monkeypatch):
    """An unfinished game, an older one that a team won, and the oldest, which is damaged."""
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    unfinished = save(Game(2, seed=1, names={"red": NAME}), 3_000_000)
    won = save(Game.from_position("red:57 green:1 yellow:57 blue:3 turn:red", "teams,pawns=1"), 2_000_000)
    damaged = won.with_name("damaged.ludo")
    damaged.write_bytes(b"ludo: 1\nplayers: red \x1b[2J")
    os.utime(damaged, (1_000_000, 1_000_000))
    return unfinished, won, damaged


def test_terminal_games_are_listed_finished_or_not(terminal_games):
    output = games()
    headlines = output.splitlines()[:6:2]
    assert [line.split()[0] for line in headlines] == [path.stem for path in terminal_games]
    assert [line.split("terminal  ")[1] for line in headlines] == [
        f"{Game(2, seed=1).turn} to play",
        "red and yellow won",
        "damaged",
    ]
    assert f"red: {NAME}" in output
    assert "\x1b" not in output
    assert "link" not in output


def test_json_lists_every_game_with_the_same_keys(client, terminal_games):
    hosted = RemoteGame.create(client, {"red": "open", "blue": "bot:easy"})
    first, *_, unfinished, won, damaged = json.loads(games("--json"))
    assert (first["id"], first["source"], first["status"]) == (hosted.id, "server", "waiting")
    assert unfinished == {
        "id": terminal_games[0].stem,
        "source": "terminal",
        "updated": "1970-02-04T17:20:00+00:00",
        "status": "playing",
        "rules": "classic",
        "players": [
            {"color": "red", "kind": "human", "name": NAME, "bot": None},
            {"color": "yellow", "kind": "human", "name": None, "bot": None},
        ],
        "turn": Game(2, seed=1).turn,
        "winner": None,
        "resigned": [],
        "file": str(terminal_games[0]),
        "error": None,
    }
    assert (won["status"], won["winner"], won["turn"]) == ("over", "red", None)
    assert (damaged["status"], damaged["error"][:6]) == ("damaged", "line 2")
    assert first.keys() == unfinished.keys() == damaged.keys()


def test_json_is_an_empty_list_with_nothing_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    assert json.loads(games("--json")) == []


def test_terminal_games_are_exported_and_deleted_by_their_ids(terminal_games):
    unfinished, won, damaged = terminal_games
    assert games("export", unfinished.stem) == unfinished.read_text(encoding="utf-8")
    assert games("export", won.stem[-6:].upper()) == won.read_text(encoding="utf-8")
    with pytest.raises(LudoError, match="line 2"):
        games("export", "damaged")
    with pytest.raises(LudoError, match="2 games begin"):
        games("delete", won.stem[:10])
    assert games("delete", "damaged") == "Deleted damaged.\n"
    games("delete", won.stem)
    assert list(damaged.parent.iterdir()) == [unfinished]


def test_a_part_of_an_id_that_fits_games_of_both_kinds_deletes_neither(client, terminal_games):
    hosted = RemoteGame.create(client)
    twin = terminal_games[0].rename(terminal_games[0].with_stem(f"2026-01-01-{hosted.id[:6]}"))
    with pytest.raises(LudoError, match="several games"):
        games("delete", hosted.id[:6])
    assert (twin.exists(), hosted.get().status_code) == (True, 200)


def test_the_list_fits_80_columns_and_cuts_no_name(client, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    names = {"red": "語" * 40, "yellow": "W" * 40}
    rules = "stars,pawns=3,start_out=1,entry_rolls=1+2+3+6,entry_tries=3,finish=bounce,may_pass=true"
    save(Game(4, rules, names=names), 4_000_000_000)
    RemoteGame.create(client, names=names, rules=rules)
    output = games()
    assert max(map(cell_len, output.splitlines())) <= 80
    assert (output.count("語"), output.count("W" * 40)) == (80, 2)


def test_the_last_played_is_listed_first_with_its_players(client):
    played = RemoteGame.create(client, names={"red": NAME}, rules="stars")
    waiting = RemoteGame.create(client, {"red": "open", "blue": "bot:easy"})
    turn = played.play()["turn"]
    first, second = (" ".join(games().splitlines()[row : row + 2]) for row in (0, 2))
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
    assert game.holds(token) == ["red", "yellow", "host"]
    ok(game.post("roll", token, seq=game.state()["seq"]))
    game.play()


def test_a_link_can_be_for_one_seat(client):
    game = RemoteGame.started_room(client)
    token = games("link", game.id, "--color", "yellow").strip().rsplit("/", 1)[1]
    assert game.holds(token) == ["yellow"]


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


def test_a_link_adds_to_the_earlier_ones_unless_it_is_told_to_replace_them(client):
    game = RemoteGame.started_room(client)
    ok(game.internal("end"))
    rematch = RemoteGame(client, ok(game.internal("rematch"))["id"], game.token)
    tokens = [game.tokens["yellow"]]
    for flags, holding in (([], [True, True]), (["--replace"], [False, False, True])):
        tokens.append(games("link", game.id, "--color", "yellow", *flags).strip().rsplit("/", 1)[1])
        for each in (game, rematch):
            assert [each.view(token)["you"]["colors"] == ["yellow"] for token in tokens] == holding


def test_a_terminal_game_has_no_link_and_says_how_to_go_on(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    path = save(Game(2), updated=1)
    with pytest.raises(LudoError, match=f"ludo play --resume {path.stem}"):
        games("link", path.stem)


def test_a_database_that_is_being_written_is_listed_and_one_that_is_locked_is_called_so(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    games()
    with closing(sqlite3.connect(tmp_path / "games.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "no saved games" in games()
        other.rollback()
        other.execute("PRAGMA locking_mode=EXCLUSIVE")
        other.execute("BEGIN EXCLUSIVE")
        # In another process, since closing a file drops all of a process's locks on it.
        sooner = "from ludo.server.storage import sqlite_files; sqlite_files.LOCK_SECONDS = 0.2"
        result = ludo_process("games", before=sooner)
    assert_refused(result, "locked; another program holds it")
    assert "LUDO_DATA_DIR" not in result.stderr


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE events SET body = '{' WHERE game_id = ?",
        "UPDATE events SET body = CAST(x'ff' AS TEXT) WHERE game_id = ?",
        "UPDATE events SET body = json_set(body, '$.at', 1e30) WHERE game_id = ?",
        "DELETE FROM events WHERE game_id = ?",
        "UPDATE games SET seq = 'x' WHERE id = ?",
        "UPDATE games SET seq = 1e15 WHERE id = ?",
    ],
)
def test_a_damaged_game_hides_no_other_and_can_be_deleted(tmp_path, monkeypatch, harm):
    monkeypatch.setenv("LUDO_DATA_DIR", str(tmp_path))
    path = shutil.copyfile(FIXTURES / "games-1.0.db", tmp_path / "games.db")
    first, *others = json.loads(games("--json"))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(harm, [first["id"]])
    damaged, *listed = json.loads(games("--json"))
    assert (damaged["id"], damaged["status"], listed) == (first["id"], "damaged", others)
    shown = games()
    assert all(game["id"] in shown for game in (first, *others))
    games("delete", first["id"])
    assert json.loads(games("--json")) == others
