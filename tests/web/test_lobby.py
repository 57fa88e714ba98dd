"""Nobody acts on a stale picture, everybody is told, and names tell players apart."""

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.rooms import THREE_SEATS, join, room_of_three, seat, seated

FOUR_SEATS = THREE_SEATS | {"blue": "open"}


def test_a_seats_sheet_gives_way_when_a_friend_takes_the_seat(friend, client):
    game = RemoteGame.create(client, THREE_SEATS)
    host, asha = friend().hold(game), friend().open(f"game/{game.id}")
    host.use(host.button("Change the green seat"))
    expect(host.button("Remove the seat")).to_be_visible()
    join(asha, "Asha")
    expect(host.sheet).to_contain_text("This seat has just changed.")
    expect(host.button("Remove the seat")).to_be_hidden()

    host.close_sheet()
    host.use(host.button("Change the green seat"))
    expect(host.sheet).to_contain_text("Asha")
    host.use(host.button("Remove the seat"))
    expect(host.sheet).to_contain_text("Asha will have no place in this game.")
    host.use(host.sheet.get_by_role("button", name="Remove the seat"))
    expect(asha.page.locator(".lobby-head")).to_contain_text("Your seat was removed from this game.")


def test_a_tap_that_crosses_a_join_on_the_way_throws_nobody_out(friend, client):
    game = RemoteGame.create(client, THREE_SEATS)
    host = friend().hold(game)
    host.use(host.button("Change the green seat"))
    host.page.route("**/seat", lambda route: game.join("Asha") and route.continue_())
    host.use(host.button("Remove the seat"))
    expect(host.sheet).to_contain_text("has just changed")
    assert game.view(game.tokens["green"])["you"]["colors"] == ["green"]
    host.forgive("409")


def test_typing_a_name_goes_on_while_others_join(friend, client):
    game = RemoteGame.create(client, FOUR_SEATS)
    zoe = friend().open(f"game/{game.id}")
    field = zoe.page.get_by_label("Your name")
    field.tap()
    field.evaluate("node => node.addEventListener('blur', () => (node.dataset.blurred = 1))")
    for letter, name in (("Z", "Asha"), ("o", "Ravi")):
        zoe.page.keyboard.type(letter)
        game.join(name)
        expect(zoe.page.locator(".seats")).to_contain_text(name)
    zoe.page.keyboard.type("e")
    assert field.get_attribute("data-blurred") is None
    zoe.page.keyboard.press("Enter")
    expect(seat(zoe, "blue")).to_contain_text("ZoeYou")


def test_a_guest_changes_their_name_in_the_lobby(friend, client):
    game = RemoteGame.create(client, THREE_SEATS)
    guest = friend().open(f"game/{game.id}")
    join(guest, "Ahsa")
    guest.use(guest.button("Change the name for green"))
    guest.sheet.get_by_role("textbox").fill("Asha")
    guest.use(guest.button("Save"))
    expect(seat(guest, "green")).to_have_text("AshaYou")


def test_a_guest_who_is_offline_is_not_told_to_start_the_server(friend, client):
    game = room_of_three(client, "green")
    (asha,) = seated(friend, game, "green")
    asha.page.route("**/roll", lambda route: route.abort())
    asha.roll()
    expect(asha.page.get_by_role("alert")).to_have_text(
        "The server is not answering. Check your connection, and try again."
    )
    asha.context.set_offline(True)
    asha.roll()
    expect(asha.page.get_by_role("alert")).to_contain_text("This device is offline.")
    asha.page.close()
    asha.forgive("net::ERR_")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (("Asha", "Asha", "asha \u200b"), ["Red Asha", "Green Asha", "Yellow asha \u200b"]),
        (("Ben", "You", "Green"), ["Ben", "Green You", "Yellow Green"]),
        (("Green Al", "Al", "Al"), ["Red Green Al", "Green Al", "Yellow Al"]),
        (("Red", "Asha", "Ravi"), ["Red", "Asha", "Ravi"]),
    ],
)
def test_names_that_could_be_confused_are_shown_with_their_colours(friend, client, typed, shown):
    game = room_of_three(client, "green", typed)
    (host,) = seated(friend, game, "red")
    expect(host.status).to_have_text(f"{shown[1]} to roll")
    expect(host.page.locator(".roster bdi")).to_have_text(shown)
    assert [each["name"] for each in ok(game.get())["room"]["seats"].values()] == list(typed)
