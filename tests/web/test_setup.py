"""The set-up form starts only the game that it shows, and explains itself in its own words."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame
from tests.web.browser import PHONE, SHORT_KEYBOARD, SHORT_PHONE


def rules_played(you, client):
    you.use(you.button("Play"))
    return RemoteGame(client, you.game_id, "").view()["room"]["rules"]


def test_enter_in_a_name_goes_to_the_next_and_starts_nothing(visit):
    you = visit().open()
    with you.seats():
        you.pick("One screen")
        you.pick("2")
        you.page.get_by_label("Name for red").focus()
        you.page.keyboard.type("Asha\nRavi\n\n")
    you.page.reload()
    with you.seats():
        expect(you.page.get_by_label("Name for yellow")).to_have_value("Ravi")
    expect(you.page.locator(".saved")).to_be_hidden()


def test_a_preset_keeps_the_house_rules_and_its_caption_says_so(visit, client):
    you = visit(PHONE).open()
    caption = you.page.locator(".game:has(:checked) .game-line")
    you.use(you.button("House rules"))
    you.sheet.get_by_label("Safe squares").select_option("Stars")
    you.use(you.button("Done"))
    expect(caption).to_have_text("Classic with house rules")
    you.pick("Stars")
    expect(caption).to_contain_text("As in phone apps")
    you.pick("Teams")
    expect(caption).to_have_text("Teams with house rules")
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
    expect(saved.locator("bdi")).to_have_text(["You", "Minty"])
    expect(saved).to_contain_text("Your turn")


def room_played(you, client):
    you.use(you.button("Play"))
    return RemoteGame(client, you.game_id, "").view()["room"]


def test_five_play_on_six_arms_and_whoever_was_purple_keeps_a_seat_on_four(visit, client):
    you = visit(PHONE).open()
    with you.seats():
        you.page.get_by_label("Name for red").fill("Asha")
        you.pick("5")
        you.pick("Purple")
    room = room_played(you, client)
    assert (room["board_name"], len(room["seats"]), room["seats"]["purple"]["name"]) == (
        "six_arms",
        5,
        "Asha",
    )

    you.open().pick("German")
    with you.seats():
        expect(you.page.get_by_label("Name for red")).to_have_value("Asha")
    room = room_played(you, client)
    assert (room["rules"], len(room["seats"])) == ("german", 4)


def test_a_board_offers_only_its_own_switches_and_the_others_wait_for_the_cross(visit, client):
    you = visit().open()
    you.pick("Quick")
    you.use(you.button("House rules"))
    you.use(you.page.get_by_label("Allow passing"))
    you.close_sheet()
    you.pick("German")
    with you.seats():
        expect(you.page.get_by_role("radio", name="5")).to_have_count(0)
    you.use(you.button("House rules"))
    expect(you.page.get_by_label("Allow passing")).to_have_count(0)
    expect(you.sheet.get_by_label("Head start").locator("option")).to_have_text(["0", "1"])
    expect(you.sheet.get_by_label("Blockades")).to_have_count(0)
    you.close_sheet()
    assert rules_played(you, client) == "german"
    you.open().pick("Quick")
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


def seats_shown(you):
    kinds = you.page.locator(".seat:not(.empty) select")
    return dict(kinds.evaluate_all("nodes => nodes.map(node => [node.dataset.key, node.value])"))


@pytest.mark.parametrize("device", [SHORT_PHONE, SHORT_KEYBOARD], ids=["touch", "keyboard"])
def test_changing_the_number_of_players_keeps_the_seats_and_the_levels(visit, client, device):
    chosen = {"red": "human", "green": "bot:easy", "yellow": "bot:expert", "blue": "human"}
    you = visit(device).open()
    with you.seats():
        for color, kind in chosen.items():
            you.page.get_by_label(f"Who plays {color}").select_option(kind)
        you.pick("5")
        assert seats_shown(you) == chosen | {"orange": "bot:easy"}
        you.pick("2")
        assert seats_shown(you) == {"red": "human", "blue": "human"}
        you.pick("4")
        assert seats_shown(you) == chosen
        you.pick("3")
    expect(you.page.locator(".company")).to_contain_text("2 players here and 1 bot Expert bot")
    # The arrow keys go by way of Teams, which fills every seat.
    you.pick("Teams")
    you.pick("German")
    seats = room_played(you, client)["seats"]
    assert {color: seat["bot"] for color, seat in seats.items()} == {
        "red": None,
        "yellow": "expert",
        "blue": None,
    }


def test_a_person_on_a_fifth_arm_keeps_a_seat_and_a_name_on_four(visit):
    you = visit(PHONE).open()
    with you.seats():
        you.pick("6")
        you.page.get_by_label("All bots").select_option("bot:hard")
        you.page.get_by_label("Who plays purple").select_option("human")
        you.page.get_by_label("Name for purple").fill("Asha")
        you.pick("3")
        assert seats_shown(you) == {"red": "human", "green": "human", "yellow": "bot:hard"}
        expect(you.page.get_by_label("Name for green")).to_have_value("Asha")
