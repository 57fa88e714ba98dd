"""A rematch is for those who came."""

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.rooms import link_in, room_of_three, seat, seated, standing, take_link


@pytest.fixture
def game(client):
    finished = room_of_three(client)
    ok(finished.internal("end"))
    return finished


def enter(visitor, label):
    """From the results, into the rematch's lobby."""
    visitor.use(visitor.button(label))
    expect(visitor.page.get_by_role("heading", name="A rematch")).to_be_visible()
    return visitor.game_id


def test_it_shows_who_has_come_and_starts_when_they_are_ready_with_randomness_from_each(
    friend, game, client, axe
):
    host, asha, ravi = seated(friend, game, "red", "green", "yellow")
    rematch = RemoteGame(client, enter(host, "Rematch"), game.token)
    host.use(host.button("I\u2019m ready"))
    expect(seat(host, "red")).to_contain_text("Ready")
    expect(seat(host, "green")).to_contain_text("Has not come")
    expect(host.button("Start the game")).to_be_hidden()
    assert host.violations() == []
    for guest in (asha, ravi):
        assert enter(guest, "Join the rematch") == rematch.id
    expect(seat(host, "green")).to_contain_text("Here")
    asha.button("I\u2019m ready").dblclick()
    expect(host.page.locator(".lobby-head")).to_contain_text("Waiting for Ravi.")
    ravi.use(ravi.button("I\u2019m ready"))
    expect(host.player("yellow")).to_have_text("RaviHere")
    assert len(rematch.view()["room"]["dice"]["contributions"]) == 3

    rematch.tokens = game.tokens
    with asha.away(), ravi.away():
        rematch.play_out()
    for player in (host, asha, ravi):
        expect(player.sheet.locator("[data-verdict]")).to_have_attribute("data-verdict", "proven")


def test_one_guest_plays_again_without_the_others(friend, game, client):
    asha, ravi = seated(friend, game, "green", "yellow")
    rematch = RemoteGame(client, enter(asha, "Rematch"), game.token)
    asha.use(asha.button("I\u2019m ready"))
    asha.use(seat(asha, "yellow").get_by_role("button", name="No seat"))
    asha.use(asha.button("Remove the seat"))
    expect(seat(asha, "yellow")).to_have_count(0)
    asha.use(seat(asha, "red").get_by_role("button", name="Bot"))
    expect(asha.status).to_have_text("Your turn: roll")

    ravi.use(ravi.button("Join the rematch"))
    expect(standing(ravi)).to_have_text("Your seat was removed from this game.")
    assert ravi.game_id == rematch.id


def test_a_seat_is_not_cleared_for_someone_who_came_while_the_question_was_open(friend, game):
    host, asha = seated(friend, game, "red", "green")
    enter(host, "Rematch")
    host.use(seat(host, "green").get_by_role("button", name="Open seat"))
    with asha.page.expect_response("**/contribute"):
        enter(asha, "Join the rematch")
    host.use(host.button("Open it to someone else"))
    expect(host.page.get_by_role("alert")).to_contain_text("The green seat has just changed")
    expect(seat(asha, "green")).to_contain_text("AshaYou")
    host.forgive("409")


def test_its_invitation_seats_a_player_and_joining_again_keeps_a_newer_token(friend, game):
    host, asha = seated(friend, game, "red", "green")
    enter(host, "Rematch")
    asha.page.goto(host.page.get_by_label("Link", exact=True).input_value())
    expect(seat(asha, "green")).to_contain_text("AshaYou")

    host.use(host.button("Change the green seat"))
    host.use(host.button("Make a new link for this player"))
    host.use(host.button("Make the link"))
    expect(asha.page.locator(".lobby-head")).to_contain_text("A new link was made for your seat")
    take_link(asha, link_in(host))
    expect(seat(asha, "green")).to_contain_text("AshaYou")
    enter(asha.open(f"game/{game.id}/results"), "Join the rematch")
    expect(seat(asha, "green")).to_contain_text("AshaYou")


def test_an_older_game_leads_past_a_finished_rematch_to_one_that_can_be_played(friend, game, client):
    finished = RemoteGame(client, ok(game.internal("rematch"))["id"], game.token)
    ok(finished.internal("end"))
    asha = friend().hold(game, game.tokens["green"])
    assert enter(asha, "Rematch") not in (game.id, finished.id)
    expect(asha.button("I\u2019m ready")).to_be_visible()


def test_after_a_deleted_rematch_the_next_has_another_id_and_true_dice(friend, game, client):
    (asha,) = seated(friend, game, "green")
    deleted = enter(asha, "Rematch")
    expect(seat(asha, "red")).to_contain_text("Has not come")
    ok(RemoteGame(client, deleted, game.token).delete())
    expect(asha.page.get_by_role("alert")).to_have_text("That game has been deleted.")

    asha.open(f"game/{game.id}")
    with asha.page.expect_response("**/contribute"):
        rematch = RemoteGame(client, enter(asha, "Rematch"), game.token)
    assert rematch.id != deleted
    ok(rematch.post("start"))
    ok(rematch.internal("end"))
    expect(asha.sheet.locator("[data-verdict]")).to_have_attribute("data-verdict", "proven")
    asha.forgive("404")
