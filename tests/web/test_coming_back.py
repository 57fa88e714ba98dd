"""A person is the same on a new phone, after their storage is cleared, and by any of the room's links."""

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.clubs import Club, answer
from tests.web.rooms import (
    MANUAL,
    THREE_SEATS,
    ask_back_in,
    join,
    prompt,
    room_of_three,
    seat,
    seated,
    standing,
)
from tests.web.servers import ThreadServer

AWAY_SECONDS = 20


@pytest.fixture(scope="module")
def server():
    with ThreadServer(on_lan=True, away_seconds=AWAY_SECONDS) as running:
        yield running


@pytest.fixture
def game(client, server):
    """Nobody has been seen at it for a while."""
    room = room_of_three(client, "green")
    server.advance_clock(AWAY_SECONDS + 10)
    return room


def rematch_of(game):
    ok(game.internal("end"))
    return RemoteGame(game.client, ok(game.internal("rematch"))["id"], game.token)


def clear_script_storage(visitor):
    with visitor.away():
        visitor.page.goto(f"{visitor.url}/icons/icon.svg")
        visitor.page.evaluate("localStorage.clear()")


def test_a_host_on_a_new_phone_is_let_in_with_one_tap_and_the_old_phone_is_told_why(friend, game, axe):
    old, asha = seated(friend, game, "red", "green")
    ok(game.internal("seat", color="red", action="bot"))
    old.page.goto("about:blank")
    new = friend(settings=MANUAL).open(f"game/{game.id}")
    expect(standing(new)).to_contain_text("The seats are taken, so you are watching.")
    new.use(new.button("Let me back in"))
    expect(new.sheet.locator("bdi")).to_have_text(["Ben", "Ravi"])
    answer(new, "Ben")
    code = prompt(new).locator(".code").inner_text()
    new.page.reload()
    for visitor in (new, asha):
        expect(prompt(visitor).locator(".code")).to_have_text(code)
    expect(asha.button("Let them in")).to_be_enabled()
    assert asha.violations() == []

    asha.use(asha.button("Let them in"))
    expect(new.page.get_by_role("alert")).to_have_text("You are back in.")
    expect(prompt(asha)).to_be_hidden()
    new.use(new.button("Take my seat back"))
    expect(new.player("red")).to_have_text("BenYou")
    new.tool("Room")
    expect(new.button("Delete the game")).to_be_visible()
    expect(standing(old.open(f"game/{game.id}"))).to_contain_text("You were let back in on another device")
    old.tool("Room")
    expect(old.sheet).to_contain_text("Ravi")
    expect(old.button("End the game")).to_be_hidden()


def test_a_request_waits_to_be_read_and_leaves_the_roll_alone(friend, game):
    (asha,) = seated(friend, game, "green", fake_clock=True)
    seq = asha.seq
    asha.page.clock.pause_at(asha.page.evaluate("Date.now() / 1000 + 2"))
    ok(game.client.post(f"/api/internal/games/{game.id}/ask", json={"person": "red"}))
    expect(asha.button("Let them in")).to_be_disabled()
    asha.page.clock.resume()
    asha.page.keyboard.press("Space")
    asha.wait_for_change(str(seq))
    expect(asha.button("Let them in")).to_be_enabled()


def test_a_request_is_cancelled_declined_or_lapses(friend, game, server):
    (asha,) = seated(friend, game, "green")
    new = friend().open(f"game/{game.id}")
    ask_back_in(new, "Ravi")
    expect(prompt(asha)).to_contain_text("Is Ravi back on a new device?")
    new.use(new.button("Cancel"))
    for visitor in (new, asha):
        expect(prompt(visitor)).to_be_hidden()

    ask_back_in(new, "Ravi")
    asha.use(asha.button("Decline"))
    expect(prompt(new)).to_contain_text("was declined")
    new.use(new.button("Try again"))
    answer(new, "Ravi")
    expect(prompt(new)).to_contain_text("Waiting to be let in as Ravi")
    with new.away():
        server.advance_clock(15 * 60 + 1)
    expect(prompt(new)).to_contain_text("Nobody answered")
    new.use(new.button("Just watch"))
    expect(prompt(new)).to_be_hidden()


def test_a_phone_lost_between_games_costs_no_wins(friend, game_at, server):
    game = game_at("red:1 yellow:56 turn:yellow die:1", "pawns=1", seats={"yellow": "open"})
    game.join("Asha")
    ok(game.post("start"))
    game.play_out()
    server.advance_clock(AWAY_SECONDS + 10)
    host, new = friend().sit(game), friend().open(f"game/{game.id}")
    ask_back_in(new, "Asha")
    answer(host, "Let them in")
    answer(new, "Rematch")
    expect(seat(new, "yellow")).to_contain_text("AshaYou")
    assert RemoteGame(game.client, new.game_id, "").view()["room"]["score"]["wins"]["yellow"] == 1


def test_someone_whose_seat_was_opened_comes_back_in_the_lobby_as_themselves(friend, game):
    rematch = rematch_of(game)
    person = rematch.view()["room"]["seats"]["yellow"]["person"]
    ok(rematch.internal("seat", color="yellow", action="open"))
    host, new = friend().hold(rematch), friend().open(f"game/{game.id}")
    ask_back_in(new, "Ravi")
    host.use(host.button("Let them in"))
    expect(new.page.get_by_role("alert")).to_have_text("You are back in.")
    join(new, "Ravi")
    assert rematch.view()["room"]["seats"]["yellow"]["person"] == person


def test_games_and_clubs_outlast_script_storage_unless_they_were_forgotten(friend, client):
    kept, dropped = (RemoteGame.create(client, THREE_SEATS, names={"red": name}) for name in ("Ben", "Zoe"))
    club = Club.create(client, "Asha", name="Sunday club")
    asha = friend().open()
    entry = {"token": club.tokens["Asha"], "name": "Sunday club", "invitation": "abc"}
    remember = "async ([key, value]) => (await import('./js/storage.js')).remember(key, value)"
    asha.page.evaluate(remember, [f"club.{club.id}", entry])
    for game in (kept, dropped):
        join(asha.open(f"game/{game.id}"), "Asha")
        expect(seat(asha, "green")).to_have_text("AshaYou")
    rows = asha.open().page.locator(".saved:not(.own-clubs) li")
    asha.use(rows.filter(has_text="Zoe").get_by_role("button"))
    with asha.page.expect_response(lambda response: dropped.id in "".join(forgotten_by(response))):
        asha.use(asha.sheet.locator(".danger"))

    clear_script_storage(asha)
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Ben")
    expect(asha.link("Sunday club")).to_be_visible()
    assert asha.page.evaluate("key => JSON.parse(localStorage[key])", f"ludo.club.{club.id}") == entry
    assert asha.page.evaluate("document.cookie") == ""

    asha.open(f"game/{kept.id}").page.locator(".lobby").wait_for()
    clear_script_storage(asha)
    assert asha.page.locator(".lobby h1").inner_text() == "You have a seat"


def forgotten_by(response):
    return response.request.post_data_json["forget"] if response.url.endswith("/backup/merge") else []


def test_any_link_of_a_room_leads_to_the_game_being_played_and_back_does_not_trap(friend, game):
    game.play(2)
    (asha,) = seated(friend, game, "green")
    rematch = rematch_of(game)
    asha.use(asha.button("Join the rematch"))
    expect(seat(asha, "green")).to_contain_text("AshaYou")
    asha.page.go_back()
    expect(asha.sheet).to_contain_text("ended early")
    asha.page.reload()
    expect(seat(asha, "green")).to_contain_text("AshaYou")
    assert asha.game_id == rematch.id

    asha.use(asha.open().page.locator(".saved .closed a"))
    asha.use(asha.link("Replay"))
    asha.use(asha.page.locator(f'a[href="#/game/{game.id}/results"]'))
    expect(asha.sheet).to_contain_text("ended early")

    asha.open()
    ok(game.delete())
    late = friend().open().open(f"game/{game.id}")
    expect(late.page.locator(".lobby")).to_contain_text("There is no free seat.")
    assert late.game_id == rematch.id
    late.page.go_back()
    expect(late.button("Play")).to_be_visible()
    late.forgive("404")


def test_a_guest_leaves_a_lobby(friend, client):
    game = RemoteGame.create(client, THREE_SEATS)
    host, asha = friend().hold(game), friend().open(f"game/{game.id}")
    join(asha, "Asha")
    expect(seat(host, "green")).to_contain_text("Asha")
    expect(host.button("Leave the room")).to_be_hidden()
    asha.use(asha.button("Leave the room"))
    answer(asha, "Leave the room")
    expect(seat(host, "green")).to_contain_text("Open seat")
    expect(asha.button("Play")).to_be_visible()
    assert asha.page.evaluate("key => localStorage.getItem(key)", f"ludo.game.{game.id}") is None


def test_whoever_joins_a_rematch_is_ready_only_while_they_stay(friend, game, server):
    rematch = rematch_of(game)
    ok(rematch.internal("seat", color="yellow", action="open"))
    host, zoe = friend().hold(rematch), friend().open(f"game/{game.id}")
    with zoe.page.expect_response("**/ready"):
        join(zoe, "Zoe")
    expect(seat(zoe, "yellow")).to_contain_text("Ready")
    with rematch.follow(after=rematch.state()["seq"]) as feed:
        feed.next(lambda message: message["type"] == "presence" and "yellow" in message["colors"])
        zoe.page.goto("about:blank")
        feed.next(lambda message: message["type"] == "presence" and "yellow" not in message["colors"])
    server.advance_clock(5)
    expect(seat(host, "yellow")).to_contain_text("Has not come")


def test_a_game_that_only_bots_would_play_says_that_it_is_paused(friend, game):
    (asha,) = seated(friend, game, "green")
    for color in ("red", "yellow", "green"):
        ok(game.internal("seat", color=color, action="bot"))
    expect(standing(asha)).to_contain_text("Paused, since only bots would be playing.")
    expect(asha.status).to_have_text("The game is paused")
    asha.use(asha.button("Take my seat back"))
    expect(asha.status).to_have_text("Your turn: roll")
