"""Resigning on the page."""

from playwright.sync_api import expect

from tests.web.browser import SHORT_PHONE
from tests.web.clubs import answer, lose_an_answer
from tests.web.layout import layout_faults
from tests.web.rooms import room_of_three, seated


def ask_to_resign(you):
    you.tool("Menu")
    you.use(you.button("Resign"))
    expect(you.sheet).to_contain_text("It cannot be undone.")


def test_at_one_screen_one_of_two_resigns_and_the_other_wins(visit, game_at, device):
    game = game_at("red:1,5 yellow:1,9 turn:red", "pawns=2", names={"red": "Asha", "yellow": "Ben"})
    you = visit(device).sit(game)
    ask_to_resign(you)
    you.use(you.button("Keep playing"))
    assert game.state()["status"] == "playing"
    ask_to_resign(you)
    expect(you.sheet).to_contain_text("The game ends at once")
    you.use(you.button("Ben resigns"))
    expect(you.page.locator(".podium")).to_contain_text("Asha wins")
    expect(you.page.locator(".podium")).to_contain_text("Ben resigned.")
    assert game.record().endswith("yellow resigns\n")


def test_the_question_follows_the_game_and_closes_though_its_answer_is_lost(friend, client):
    ben, asha = seated(friend, room_of_three(client), "red", "green")
    for each in (ben, asha):
        ask_to_resign(each)
    lose_an_answer(ben, "**/resign", client)
    answer(ben, "Resign")
    expect(ben.sheet).to_be_hidden()
    expect(asha.sheet).to_contain_text("The game ends at once")
    ben.forgive("ERR_FAILED")


def test_in_a_room_of_three_the_others_hear_of_it_and_play_on_against_a_bot(friend, client):
    game = room_of_three(client)
    ben, asha = seated(friend, game, "red", "green", device=SHORT_PHONE)
    ask_to_resign(ben)
    expect(ben.sheet).to_contain_text("takes the last free place")
    assert layout_faults(ben.page) == []
    ben.use(ben.sheet.get_by_role("button", name="Resign", exact=True))
    expect(asha.page.get_by_role("alert")).to_have_text("Ben resigned.")
    expect(asha.die).to_be_enabled()
    expect(ben.die).to_be_disabled()
    ben.tool("Menu")
    expect(ben.button("Leave the game")).to_be_visible()
    expect(ben.button("Resign")).to_have_count(0)
    ben.close_sheet()
    ask_to_resign(asha)
    asha.use(asha.sheet.get_by_role("button", name="Resign", exact=True))
    expect(ben.page.locator(".podium")).to_contain_text("Ravi wins")
    expect(ben.page.locator(".figures thead")).to_have_text("RaviAshaBen")
    expect(ben.page.locator(".figures tbody tr").first).to_have_text("Place1st2nd3rd")
