"""A server on which only those with a key create games."""

import pytest

from tests.cli.running import assert_refused, ludo
from tests.support.client import HOST_AND_GUEST, SHORT_RULES, RemoteGame, client_for, ok, refusal
from tests.support.server import ServerProcess

KEY = "purple pawns at dawn"


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keyed")
    (folder / "key").write_text(f"{KEY}\r\n", encoding="utf-8-sig")  # as Notepad saves it
    flags = [
        f"--create-key-file={folder / 'key'}",
        "--limit=wrong_keys_per_hour=3",
        "--limit=rematches_per_game=2",
    ]
    with ServerProcess(folder, *flags) as server:
        yield server
    assert KEY not in server.output


@pytest.fixture
def guest(keyed, request):
    with client_for(keyed, headers={"X-Forwarded-For": request.node.name}) as client:
        yield client


@pytest.fixture
def holder(keyed):
    with client_for(keyed, headers={"Ludo-Create-Key": KEY}) as client:
        yield client


def create(client, key=None):
    headers = {} if key is None else {"Ludo-Create-Key": key}
    return client.post("/api/games", json={"seats": HOST_AND_GUEST}, headers=headers)


@pytest.mark.parametrize("key", [None, "", KEY[:-1], KEY.upper(), b"\xff" * 20], ids=str)
def test_no_game_is_created_without_the_key(keyed, key):
    with client_for(keyed, headers={"X-Forwarded-For": ascii(key)}) as guest:
        assert refusal(create(guest, key)) == (401, "unauthorized")
        assert create(guest, KEY).status_code == 200


def test_guessing_is_cut_off_for_that_address_even_when_it_hits(guest, holder):
    assert [create(guest).status_code for _ in range(5)] == [401] * 5  # asking is no guess
    assert [create(guest, f"guess {n}").status_code for n in range(4)] == [401, 401, 401, 429]
    assert refusal(create(guest, KEY)) == (429, "rate_limited")
    assert [create(holder).status_code for _ in range(5)] == [200] * 5


def test_guests_join_watch_play_and_rematch_with_no_key(guest, holder):
    game = RemoteGame.create(holder, HOST_AND_GUEST, rules=SHORT_RULES).via(guest)
    token = game.join("Asha")
    ok(game.post("start"))
    game.play_out()
    assert game.events()[0]["type"] == "created"
    assert game.id != ok(game.internal("rematch", token))["id"]


def test_rematches_do_not_go_on_without_end(guest, holder):
    game = first = RemoteGame.create(holder).via(guest)
    for _ in range(2):
        ok(game.internal("end"))
        game = RemoteGame(guest, ok(game.internal("rematch"))["id"], game.token)
    assert ok(first.internal("rematch"))["id"] == game.id  # those who come late still find the last one
    ok(game.internal("end"))
    for each in (first, game):
        assert each.internal("rematch").json()["reason"] == "too_many_rematches"


def test_the_key_may_come_from_the_environment(tmp_path):
    with (
        ServerProcess(tmp_path, environment={"LUDO_CREATE_KEY": KEY}) as server,
        client_for(server) as client,
    ):
        assert [create(client, key).status_code for key in (None, KEY)] == [401, 200]


@pytest.mark.parametrize("key", ["", "short", "schlüssel zum spiel", f"{KEY}\n{KEY}"])
def test_an_unfit_key_stops_the_server_rather_than_leave_it_open(key):
    assert_refused(ludo("serve", "--port", 0, LUDO_CREATE_KEY=key), "12 to 200 ASCII characters")


def test_so_does_a_key_file_that_is_missing(tmp_path):
    assert_refused(ludo("serve", "--port", 0, "--create-key-file", tmp_path / "key"), "cannot read the key")
