"""The page in Firefox and WebKit. The rest of its tests run in Chromium."""

import pytest

import ludo
from tests.engines.drivers import firefox, webkit
from tests.engines.person import Person
from tests.support.client import HOST_AND_GUEST, SHORT_RULES, RemoteGame, client_for, ok, record_from
from tests.support.server import ServerProcess, free_port, wait_until


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path, "--public-url=http://127.0.0.1:{port}", port=free_port()) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def you(request, server, tmp_path):
    with request.param(tmp_path) as driver:
        driver.set_window_size(1280, 900)
        person = Person(driver, tmp_path)
        person.arrive(server.url, {"speed": "instant", "autoMove": False})
        yield person
        driver.save_screenshot(tmp_path / "last.png")  # to look at after a failure
        assert person.errors == []


def open_a_room(you, client):
    you.press(selector=".company")
    for label in ("By link", "2", "Done", "Open a room"):
        you.press(label)
    link = you.find("[aria-label]", "Link").get_property("value")
    room = RemoteGame(client, link.rsplit("/", 1)[1], "")
    room.join("Asha")
    you.press("Start the game")
    you.find(".table[data-seq]")
    assert room.state()["status"] == "playing"


def join_and_play(you, client):
    """The host is a script, and the game begins a few moves from its end."""
    game = RemoteGame.create(
        client, HOST_AND_GUEST, record=record_from("red:44 yellow:44 turn:yellow", SHORT_RULES)
    )
    you.driver.get(f"{client.base_url}/#/game/{game.id}")
    you.find("form input[type=text]").send_keys("Zoë")
    you.press(selector="form.join button.primary")
    wait_until(lambda: game.post("start").is_success, "the guest to join")
    while (state := game.state())["status"] != "over":
        if state["turn"] == "red":
            ok(game.act(state))
            continue
        you.find(f'.table[data-seq="{state["seq"]}"]')
        you.press(selector=".turn [data-move]" if state["legal_moves"] else "[data-expects=roll] .die-button")
        you.find(f'.table:not([data-seq="{state["seq"]}"])')
    return game


def test_a_room_is_opened_and_another_is_played_out_downloaded_and_opened_again(you, server):
    with client_for(server) as client:
        open_a_room(you, client)
        game = join_and_play(you, client)
        you.find("[data-verdict=proven]")
        file = you.download("Download")
        assert file.read_text(encoding="utf-8") == game.record()
        assert "Zoë" in game.record()

        you.press("New game")
        you.upload(file)
        you.find(".record-page [data-verdict]")
        position = ludo.Game.from_record(game.record()).position
        for color in ("red", "yellow"):
            assert you.data(f'.pawn[data-color="{color}"]', "step") == str(position.pawns[color][0])
        you.press("Replay")
        you.find("input[type=range], [role=slider]")
