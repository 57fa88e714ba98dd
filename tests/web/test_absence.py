"""People leave, and those who stay go on. The tests move the server's clock and the page's."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.browser import PHONE
from tests.web.rooms import THREE_SEATS, join, room_of_three, seat, seated, standing
from tests.web.servers import ThreadServer

SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}


# Each is less than the silence after which the page would reconnect, and so ask the server again.
AWAY_SECONDS, STALLED_SECONDS = 20, 25


@pytest.fixture(scope="module")
def server():
    with ThreadServer(on_lan=True, away_seconds=AWAY_SECONDS, stalled_seconds=STALLED_SECONDS) as running:
        yield running


@pytest.fixture
def wait(server):
    """Lets time pass on the server, and for visitors who have a `fake_clock`."""

    def let_pass(seconds, *visitors):
        server.advance_clock(seconds)
        for visitor in visitors:
            visitor.page.clock.fast_forward(seconds * 1000)

    return let_pass


def test_guests_seat_a_bot_for_a_host_who_has_left_and_the_host_takes_the_seat_back(
    friend, client, wait, axe
):
    game = room_of_three(client)
    (host,) = seated(friend, game, "red", device=SMALL_PHONE)
    asha, ravi = seated(friend, game, "green", "yellow", device=SMALL_PHONE, fake_clock=True)
    watcher = friend(SMALL_PHONE, fake_clock=True).open(f"game/{game.id}")
    host.page.goto("about:blank")
    for visitor in (asha, ravi, watcher):
        expect(visitor.page.locator('.corner[data-color="red"]')).to_contain_text("Away")
    wait(AWAY_SECONDS, asha, ravi, watcher)
    for guest in (asha, ravi):
        expect(guest.button("Let a bot play for Ben")).to_be_in_viewport(ratio=1)
    expect(standing(watcher)).to_contain_text("you are watching.")
    expect(watcher.button("Let a bot play for Ben")).to_be_hidden()
    assert asha.violations() == []

    asha.button("Let a bot play for Ben").dblclick()
    expect(asha.status).to_have_text("Your turn: roll")
    expect(ravi.button("Let a bot play for Ben")).to_be_hidden()
    host.open(f"game/{game.id}")
    expect(standing(host)).to_contain_text("A bot is playing for you.")
    host.use(host.button("Take my seat back"))
    game.play_until(lambda state: state["turn"] == "red")
    expect(host.status).to_have_text("Your turn: roll")


def test_a_player_who_is_here_but_does_nothing_can_be_given_a_bot_too(friend, client, wait):
    game = room_of_three(client, "green")
    asha, ravi = seated(friend, game, "green", "yellow", fake_clock=True)
    # Each has then heard the last news of who is here, which would set its timers afresh.
    for visitor in (asha, ravi):
        expect(visitor.player("red")).to_contain_text("Away")
    expect(asha.player("yellow")).to_contain_text("Here")
    wait(STALLED_SECONDS + 10, asha, ravi)  # counted from when the start has had time to be shown
    expect(standing(ravi)).to_contain_text("Asha has not played for a while.")
    expect(standing(asha).get_by_role("button")).to_have_count(0)
    ravi.use(ravi.button("Let a bot play for Asha"))
    expect(standing(asha)).to_contain_text("A bot is playing for you.")


def test_a_guest_has_the_controls_but_for_deleting_while_the_host_is_away(friend, client, wait):
    game = room_of_three(client, "green")
    (host,) = seated(friend, game, "red")
    (asha,) = seated(friend, game, "green", fake_clock=True)

    def host_leaves():
        host.page.goto("about:blank")
        expect(seat(asha, "red")).to_contain_text("Away")
        wait(AWAY_SECONDS, asha)

    asha.tool("Room")
    expect(seat(asha, "red")).to_have_text("BenHere")
    expect(asha.button("End the game")).to_be_hidden()
    host_leaves()
    expect(asha.button("End the game")).to_be_visible()
    expect(asha.sheet.get_by_label("Turn timer")).to_be_visible()
    expect(asha.button("Delete the game")).to_be_hidden()
    host.open(f"game/{game.id}")
    expect(asha.button("End the game")).to_be_hidden()

    host_leaves()
    asha.use(asha.button("End the game"))
    asha.use(asha.sheet.get_by_role("button", name="End the game"))
    asha.page.locator(".podium").wait_for()
    expect(host.open(f"game/{game.id}").sheet).to_contain_text("Asha ended the game")


def test_a_guest_starts_a_room_whose_host_has_left_the_lobby(friend, client, wait):
    game = RemoteGame.create(client, THREE_SEATS)
    asha = friend(fake_clock=True).open(f"game/{game.id}")
    join(asha, "Asha")
    expect(seat(asha, "green")).to_have_text("AshaYou")
    wait(AWAY_SECONDS, asha)
    asha.use(asha.button("Change the yellow seat"))
    asha.use(asha.button("Easy bot"))
    expect(asha.page.locator(".lobby")).to_contain_text("The host is away")
    asha.use(asha.button("Start the game"))
    asha.status.wait_for()


def test_the_timer_runs_from_when_the_turn_is_shown(friend, client):
    """By its own allowance for the opening, the server would give 19 seconds."""
    game = RemoteGame.create(client, {"red": "human", "yellow": "open"}, turn_seconds=15)
    game.join("Asha")
    players = [friend().hold(game, token) for token in (game.token, game.tokens["yellow"])]
    for player in players:
        expect(player.wait_for_arrival().page.locator(".seat.here")).to_have_count(1)
    with game.follow(after=game.state()["seq"]) as feed:
        ok(game.post("start"))
        allowed = feed.until("started")["page"]
        shown = feed.next(lambda message: (message.get("time_left") or 99) <= 15)
    assert allowed["time_left"] > 18
    assert shown["waits"]["at"] + shown["time_left"] < allowed["waits"]["at"] + allowed["time_left"]
    expect(players[0].page.get_by_role("timer")).to_have_text(re.compile("^1[0-4]$"))
