"""A club's room offers only what the server allows."""

import pytest
from playwright.sync_api import expect

from tests.support.client import client_for, ok, record_from
from tests.web.browser import PHONE, SHORT_PHONE
from tests.web.clubs import Club, answer, enter
from tests.web.layout import layout_faults
from tests.web.rooms import MANUAL, ask_back_in, prompt, seat, standing
from tests.web.servers import ThreadServer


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


def test_a_removed_member_is_offered_no_way_back_to_their_seat(players, club):
    _, ravi = players
    ok(club.request("DELETE", f"members/{club.ids['Ravi']}"))
    expect(standing(ravi)).to_have_text("You are no longer in the club, so you have no seat here.")


def test_an_organiser_turns_talk_off(players, club):
    asha, _ = players
    expect(asha.button("Messages")).to_be_visible()
    ok(club.post("settings", allows_talk=False))
    expect(asha.button("Messages")).to_be_hidden()


def test_at_one_screen_members_vote_from_the_menu_and_each_on_their_own_device(friend, club):
    game = club.new_game("Asha", "Ravi", by="Asha")
    asha = friend(SHORT_PHONE, settings=MANUAL).sit(game)
    asha.tool("Menu")
    expect(asha.button("Propose to end it")).to_be_visible()
    expect(asha.button("End the game")).to_have_count(0)
    for _ in range(2):
        answer(asha, "Propose to end it")
    expect(prompt(asha)).to_contain_text("open it on their own devices")
    assert layout_faults(asha.page) == []
    ravi = enter(friend(settings=MANUAL), club, "Ravi").open(f"game/{game.id}")
    expect(prompt(ravi)).to_contain_text("In favour: Asha.")
    ravi.use(ravi.button("End the game"))
    expect(asha.sheet).to_contain_text("All its members agreed to end it")


def test_a_member_finishes_a_game_at_one_screen_from_which_its_starter_has_walked_away(visit):
    with ThreadServer() as server, client_for(server) as client:
        club = Club.create(client, "Asha", "Ravi")
        record = record_from("red:1 green:40 turn:red", "pawns=1,extra_roll_on=none")
        game = club.new_game("Asha", "Ravi", by="Asha", record=record)
        server.advance_clock(61)
        ravi = enter(visit(PHONE, url=server.url, settings=MANUAL), club, "Ravi").open(f"game/{game.id}")
        ravi.use(ravi.button("Let a bot play for Asha"))
        expect(ravi.die).to_be_enabled()
        asha = visit(PHONE, url=server.url, settings=MANUAL).sit(game)
        asha.use(asha.button("Take my seat back"))
        expect(prompt(asha)).to_be_hidden()
        assert game.view()["room"]["seats"]["red"]["bot"] is None
        for each in (asha, ravi):
            each.page.goto("about:blank")


def test_at_one_screen_an_organiser_stops_it_from_the_menu(friend, club):
    game = club.new_game("Asha", "Ravi", by="Asha")
    organiser = enter(friend(), club, "organiser").open(f"game/{game.id}")
    organiser.tool("Menu")
    for _ in range(2):
        answer(organiser, "End the game")
    expect(organiser.page.locator(".podium")).to_be_visible()
    assert game.state()["status"] == "over"


def test_a_guest_in_a_game_in_play_is_let_back_in_by_an_organiser_alone(friend, club):
    game = club.new_game("Asha", by="Asha", seats={"red": "human", "green": "open"})
    token = game.join("Zoe")
    ok(game.post("start"))
    asha = friend(settings=MANUAL).sit(game)
    lost = friend(settings=MANUAL).sit(game, token)
    asha.tool("Room")
    expect(seat(asha, "green")).to_contain_text("Zoe")
    expect(asha.button("Change the green seat")).to_be_hidden()
    lost.page.goto("about:blank")
    zoe = friend().open(f"game/{game.id}")
    ask_back_in(zoe, "Zoe")
    expect(prompt(zoe)).to_contain_text("Tell the club\u2019s organiser this code")
    organiser = enter(friend(), club, "organiser").open(f"game/{game.id}")
    expect(organiser.button("Let them in")).to_be_enabled()
    expect(prompt(asha)).to_be_hidden()
    organiser.use(organiser.button("Let them in"))
    expect(zoe.page.get_by_role("alert")).to_have_text("You are back in.")


def test_the_results_lead_to_a_club_whose_link_was_replaced_until_it_is_deleted(friend, club):
    game = club.won_by("Asha", "Ravi")
    ok(club.post("invitation"))
    you = friend().sit(game)
    expect(you.sheet.locator(".offer a")).to_have_attribute("href", f"#/club/{club.id}")
    ok(club.request("DELETE", ""))
    expect(you.button("Keep it as a club")).to_be_visible()
    you.forgive("403")  # it asks whether its seat makes it a member
