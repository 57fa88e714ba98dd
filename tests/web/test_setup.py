"""The set-up form starts only the game that it shows, and explains itself in its own words."""

import json

from playwright.sync_api import expect

from tests.support.client import RemoteGame
from tests.web.browser import PHONE


def rules_played(you, client):
    you.use(you.button("Play"))
    return RemoteGame(client, you.game_id, "").view()["room"]["rules"]


def test_enter_in_a_name_goes_to_the_next_and_starts_nothing(visit):
    you = visit().open()
    you.pick("One screen")
    you.pick("2")
    you.page.get_by_label("Name for red").focus()
    you.page.keyboard.type("Asha\nRavi\n\n")
    you.page.reload()
    expect(you.page.get_by_label("Name for yellow")).to_have_value("Ravi")
    expect(you.page.locator(".saved")).to_be_hidden()


def test_a_preset_keeps_the_house_rules_and_its_caption_says_so(visit, client):
    you = visit(PHONE).open()
    caption = you.page.locator(".presets small")
    you.use(you.button("House rules"))
    you.sheet.get_by_label("Safe squares").select_option("Stars")
    you.use(you.button("Done"))
    expect(caption).to_have_text("Classic, changed by your house rule.")
    you.pick("Stars")
    expect(caption).to_contain_text("As in phone apps")
    you.pick("Teams")
    expect(caption).to_have_text("Teams, changed by your house rule.")
    assert rules_played(you, client) == "teams,safe_squares=stars"


def test_no_more_pawns_can_start_out_or_be_needed_than_there_are(visit, client):
    you = visit().open()
    you.pick("Quick")
    you.use(you.button("House rules"))
    you.sheet.get_by_label("Pawns", exact=True).select_option("1")
    expect(you.sheet.get_by_label("Head start").locator("option")).to_have_text(["0", "1"])
    expect(you.sheet.get_by_label("Pawns to win").locator("option")).to_have_text(["All"])
    you.close_sheet()
    assert rules_played(you, client) == "stars,pawns=1,start_out=1,entry_rolls=1+6"


def test_a_remembered_draft_that_cannot_be_played_is_explained_until_it_is_mended(visit, client):
    seats = {"red": "human", "green": "none", "yellow": "none", "blue": "none"}
    draft = {"seats": seats, "preset": "teams", "changes": {"pawns": "1", "start_out": "2"}}
    you = visit(PHONE).open()
    you.page.evaluate("draft => localStorage.setItem('ludo.draft', draft)", json.dumps(draft))
    you.page.reload()
    problem = you.page.get_by_role("alert")
    you.use(you.button("Play"))
    expect(problem).to_have_text("Teams need four players. Fill every seat, or play without teams.")
    expect(problem).to_be_in_viewport()
    you.pick("Classic")
    expect(problem).to_contain_text("at least two players")
    you.pick("Teams")
    expect(problem).to_be_hidden()
    assert rules_played(you, client) == "teams,pawns=1,start_out=1"


def test_the_saved_list_calls_you_what_the_table_did(visit, game_at):
    you = visit().sit(game_at("red:0,0,0,0 green:0,0,0,0 turn:red", seats={"green": "bot:easy"}))
    saved = you.open().page.locator(".saved li")
    expect(saved.locator("bdi")).to_have_text(["You", "Green bot"])
    expect(saved).to_contain_text("Your turn")


def room_played(you, client):
    you.use(you.button("Play"))
    return RemoteGame(client, you.game_id, "").view()["room"]


def test_five_play_on_six_arms_and_whoever_was_purple_keeps_a_seat_on_four(visit, client):
    you = visit(PHONE).open()
    you.page.get_by_label("Name for red").fill("Asha")
    you.pick("5")
    expect(you.page.get_by_role("radio", name="Six arms")).to_be_checked()
    you.pick("Purple")
    room = room_played(you, client)
    assert (room["board_name"], len(room["seats"]), room["seats"]["purple"]["name"]) == (
        "six_arms",
        5,
        "Asha",
    )

    you.open().pick("German")
    expect(you.page.get_by_label("Name for red")).to_have_value("Asha")
    room = room_played(you, client)
    assert (room["rules"], len(room["seats"])) == ("german", 4)


def test_a_board_offers_only_its_own_switches_and_the_others_wait_for_the_cross(visit, client):
    you = visit().open()
    you.pick("Quick")
    you.use(you.page.get_by_label("Allow passing"))
    you.pick("German")
    expect(you.page.get_by_label("Allow passing")).to_have_count(0)
    expect(you.page.get_by_role("radio", name="5")).to_have_count(0)
    you.use(you.button("House rules"))
    expect(you.sheet.get_by_label("Head start").locator("option")).to_have_text(["0", "1"])
    expect(you.sheet.get_by_label("Blockades")).to_have_count(0)
    you.close_sheet()
    assert rules_played(you, client) == "german"
    you.open().pick("Cross")
    assert rules_played(you, client) == "quick,may_pass=true"


def test_a_draft_that_was_stored_with_four_seats_opens_whole(visit, client):
    seats = {"red": "none", "green": "bot:easy", "yellow": "none", "blue": "human"}
    draft = {"seats": seats, "names": {"blue": "Asha"}, "preset": "stars", "changes": {"pawns": "2"}}
    you = visit().open()
    you.page.evaluate("draft => localStorage.setItem('ludo.draft', draft)", json.dumps(draft))
    you.page.reload()
    room = room_played(you, client)
    assert room["rules"] == "stars,pawns=2"
    assert {color: seat["name"] or seat["bot"] for color, seat in room["seats"].items()} == {
        "green": "easy",
        "blue": "Asha",
    }
