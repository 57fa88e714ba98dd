"""A club's room offers only what the server allows."""

import pytest
from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.clubs import Club, answer
from tests.web.rooms import MANUAL, prompt, seat, standing


@pytest.fixture
def club(client):
    return Club.create(client, "Asha", "Ravi")


@pytest.fixture
def lobby(club):
    """Asha's, with a seat kept for Ravi."""
    return club.new_game(
        "Asha", "Ravi", by="Asha", seats={"red": "human", "green": "open", "blue": "bot:easy"}
    )


@pytest.fixture
def players(friend, club, lobby):
    token = club.sit(lobby.id, "Ravi").token
    ok(lobby.post("start"))
    return [friend(settings=MANUAL).sit(lobby, each) for each in (lobby.token, token)]


def test_a_guest_is_not_offered_a_members_seat_and_is_led_to_the_club(friend, club, lobby):
    guest = friend().open(f"game/{lobby.id}")
    expect(seat(guest, "green")).to_have_text("RaviKept for a member")
    expect(guest.button("Join")).to_be_hidden()
    guest.use(guest.button("Let me back in"))
    expect(guest.sheet.get_by_role("link")).to_have_attribute("href", f"#/club/{club.id}")
    expect(guest.sheet.locator("bdi")).to_have_count(0)


def test_whoever_started_it_cannot_change_it_and_moves_by_the_club(friend, players, club, lobby):
    asha, _ = players
    asha.tool("Room")
    expect(asha.button("Propose to end it")).to_be_visible()
    for label in ("End the game", "Delete the game", "Change the green seat", "Change the blue seat"):
        expect(asha.button(label)).to_be_hidden()
    expect(asha.sheet.get_by_label("Turn timer")).to_be_hidden()
    answer(asha, "Move to another device")
    expect(asha.sheet.get_by_role("link")).to_have_attribute("href", f"#/club/{club.id}")
    expect(asha.button("Make the link")).to_be_hidden()

    organiser = friend().sit(club.sit(lobby.id, "organiser", members=[]))
    organiser.tool("Room")
    for label in ("End the game", "Delete the game", "Change the green seat"):
        expect(organiser.button(label)).to_be_visible()
    expect(organiser.button("Change the blue seat")).to_be_hidden()


def test_it_ends_only_when_all_its_members_agree(players):
    asha, ravi = players

    def propose():
        asha.tool("Room")
        for _ in range(2):
            answer(asha, "Propose to end it")
        expect(standing(asha)).to_contain_text("The game ends if the other members agree.")
        expect(prompt(ravi)).to_contain_text("In favour: Asha.")

    propose()
    ravi.use(ravi.button("Keep playing"))
    expect(asha.page.get_by_role("alert")).to_have_text("The game goes on.")
    propose()
    ravi.use(ravi.button("End the game"))
    for member in players:
        expect(member.sheet).to_contain_text("All its members agreed to end it")


def test_an_organiser_turns_talk_off(players, club):
    asha, _ = players
    expect(asha.button("Messages")).to_be_visible()
    ok(club.post("settings", allows_talk=False))
    expect(asha.button("Messages")).to_be_hidden()
