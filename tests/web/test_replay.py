"""Stepping, playing and scrubbing through a recorded game."""

import re

import pytest
from playwright.sync_api import expect

import ludo
from ludo import coach
from tests.support.client import RemoteGame, ok
from tests.web.browser import DESKTOP, LANDSCAPE, PHONE, record_at
from tests.web.viewing import expect_line, expect_pawns, open_record, press, upload

NAME = '<b>Zoë & "अमित"</b>'
START = "red:10,50 yellow:0,38 turn:red"
LINES = f"""name red: {NAME}
red 4 10-14
yellow 2 38-40
red 1 50-51
yellow 1 40-41
red 6 51-57
"""
RULES = "pawns=2,pawns_to_win=1"


def test_a_saved_game_steps_plays_and_downloads(visit, game_at, device, axe):
    game = game_at(
        START, RULES, lines=LINES.removesuffix("red 6 51-57\n"), names={"red": NAME}, own_dice=True
    )
    game.post("roll", seq=game.state()["seq"], die=6)
    game.play()
    you = visit(device).open(f"replay/{game.id}")
    caption = you.page.locator(".caption p")
    expect(caption).to_have_text(f"{NAME} begins.")
    expect(you.button("Step back")).to_be_disabled()

    press(you, "Step forward", "ArrowRight")
    expect(caption).to_have_text(f"{NAME} rolled 4, moved 4 on.")
    expect_pawns(you, "red", [14, 50])
    press(you, "Next capture", "n")
    expect(caption).to_contain_text(f"captured {NAME}")
    expect_pawns(you, "red", [0, 50])
    assert you.violations() == []
    press(you, "Step back", "ArrowLeft")
    expect_pawns(you, "red", [14, 50])
    press(you, "To the end", "End")
    expect(caption).to_contain_text(f"{NAME} wins!")
    press(you, "To the start", "Home")
    expect_pawns(you, "red", [10, 50])

    press(you, "1\u00d7 speed", "s")
    press(you, "2\u00d7 speed", "s")
    press(you, "Play", "Space")
    expect_line(you, 5)
    expect_pawns(you, "red", [0, 57])
    expect(you.button("Play")).to_be_visible()

    with you.page.expect_download() as download:
        press(you, "Download the record", "d")
    assert download.value.path().read_text(encoding="utf-8") == game.record()


def test_an_opened_record_scrubs_and_its_list_leads_to_any_line(visit, device):
    you = open_record(visit(device), record_at(START, RULES, LINES), "Replay")
    scrubber, lines = you.page.get_by_role("slider"), you.page.locator(".lines button")
    if you.touches:
        box = you.page.locator(".plot").bounding_box()
        touch = you.context.new_cdp_session(you.page)
        for kind, share in (("touchStart", 0.1), ("touchMove", 0.3), ("touchMove", 0.6)):
            point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        expect_line(you, 3)
        # A finger that lifts while moving flings, and Chromium spends the next tap on stopping that.
        you.page.wait_for_timeout(200)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        you.reach(scrubber)
        for _ in range(3):
            you.page.keyboard.press("ArrowRight")
    expect_pawns(you, "red", [0, 51])
    expect(scrubber).to_have_attribute("aria-valuetext", f"Roll 3 of 5. {NAME} rolled 1, moved 1 on.")
    expect(lines.nth(2)).to_have_attribute("aria-current", "step")

    if you.touches:
        lines.nth(3).tap()
    else:
        you.reach(lines.nth(2))
        you.page.keyboard.press("ArrowDown")
        expect(lines.nth(3)).to_be_focused()
    expect_pawns(you, "yellow", [0, 41])


def test_playing_stops_when_paused_and_when_the_player_leaves(visit):
    you = visit(DESKTOP, fake_clock=True)
    open_record(you, record_at("red:0 yellow:0 turn:red", "pawns=1", "red 1\nyellow 2\n" * 200), "Replay")
    scrubber = you.page.get_by_role("slider").element_handle()
    for stop in (lambda: press(you, "Pause", "Space"), lambda: you.page.go_back()):
        press(you, "Play", "Space")
        you.page.clock.run_for(2000)
        stop()
        expect(you.button("Pause")).to_be_hidden()
        stopped_at = scrubber.evaluate("node => node.valueAsNumber")
        you.page.clock.run_for(2000)
        assert 0 < stopped_at == scrubber.evaluate("node => node.valueAsNumber") < 400


def test_empty_unfinished_and_very_long_records_all_replay(visit):
    you = open_record(visit(DESKTOP), ludo.Game(["red", "blue"], seed=1).record(), "Replay")
    expect(you.page.locator(".caption")).to_contain_text("Nothing has been played yet")
    expect(you.button("Play")).to_be_disabled()

    lines = "red 1\nyellow 2\n" * 600 + "red 6\n"
    open_record(you, record_at("red:0 yellow:0 turn:red", "pawns=1", lines), "Replay")
    press(you, "To the end", "End")
    expect(you.page.locator(".caption")).to_contain_text(
        "Red rolled 6.Roll 1201 of 1201: the record stops here"
    )
    expect(you.page.locator(".lines [aria-current] small")).to_have_text("1201")
    expect(you.page.locator(".lines [aria-current]")).to_be_in_viewport()


def test_on_a_phone_the_board_and_the_buttons_show_together_in_either_orientation(visit):
    you = open_record(visit(PHONE), record_at(START, RULES, LINES), "Replay")
    for device in (PHONE, LANDSCAPE):
        you.page.set_viewport_size(device["viewport"])
        expect(you.page.locator(".board")).to_be_in_viewport(ratio=1)
        for button in you.page.locator(".transport button").all():
            expect(button).to_be_in_viewport(ratio=1)
            assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44


def test_the_opening_rolls_are_numbered_first_and_a_declined_roll_has_no_number(visit):
    record = "ludo: 1\nplayers: red yellow\nrules: may_pass=true\nopening: red 5, yellow 2\n"
    you = open_record(visit(DESKTOP), f"{record}red 6 0-1\nred pass\nyellow 3\n", "Replay")
    expect(you.page.locator(".lines small")).to_have_text(["1", "2", "3", "", "4"])
    for said in ("After roll 2", "Roll 3 of 4", "After roll 3", "Roll 4 of 4: the record stops here"):
        expect(you.page.locator(".caption small")).to_have_text(said)
        press(you, "Step forward", "ArrowRight")


def test_an_opened_record_survives_a_reload_and_each_tab_keeps_its_own(visit):
    you = open_record(visit(DESKTOP), record_at(START, RULES, LINES), "Replay")
    first, you.page = you.page, you.context.new_page()
    upload(you, record_at(START, RULES))
    first.reload()
    expect(first.get_by_role("slider")).to_have_attribute("max", "5")
    first.go_back()
    expect(first.locator(".record-page")).to_contain_text("5 rolls")
    you.page.reload()
    expect(you.page.locator(".record-page")).to_contain_text("0 rolls")


def test_with_storage_full_a_reload_asks_for_the_file_and_shows_no_earlier_record(visit):
    you = visit(DESKTOP)
    upload(you, record_at(START, RULES))
    you.page.evaluate("void (Storage.prototype.setItem = () => { throw new DOMException('full'); })")
    open_record(you, record_at(START, RULES, LINES), "Replay").page.reload()
    expect(you.page.get_by_role("alert")).to_contain_text("Open its file again")


def test_downloads_are_named_for_their_time_and_players_and_no_two_games_alike(visit):
    you, names = visit(DESKTOP, timezone_id="Asia/Kolkata"), set()
    you.page.clock.set_fixed_time("2026-03-01T20:00:00Z")
    for lines in ("", "red 4 10-14"):
        open_record(you, record_at(START, RULES, f"name red: Zoë/.. B\nname yellow: अमित\n{lines}"), "Replay")
        with you.page.expect_download() as download:
            press(you, "Download the record", "d")
        names.add(download.value.suggested_filename)
    assert len(names) == 2
    assert all(re.fullmatch(r"ludo-2026-03-02-0130-Zoë-अमित-[0-9a-f]{6}\.ludo", name) for name in names)


def test_a_resignation_is_told_in_the_list_the_result_and_the_review(visit, axe):
    lines = "red 4 10-14\ngreen resigns\ngreen 2 5-7\nyellow 1\nyellow resigns\n"
    record = record_at("red:10,50 green:0,5 yellow:0,38 turn:red", "pawns=2", lines)
    you = open_record(visit(PHONE), record, "Replay")
    rows, caption = you.page.locator(".lines li"), you.page.locator(".caption p")
    expect(rows).to_have_count(5)
    expect(rows.nth(1)).to_have_text(re.compile(r"Green\s*resigned"))
    expect(rows.nth(4)).to_have_text(re.compile(r"Yellow\s*resigned"))
    press(you, "Step forward", "ArrowRight")
    expect(caption).to_have_text("Red rolled 4, moved 4 on. Green resigned.")
    press(you, "To the end", "End")
    expect(caption).to_have_text("Yellow rolled 1. Yellow resigned. Red wins!")
    assert you.violations() == []
    you.pick("Review")
    expect(you.page.locator(".overview")).to_contain_text("Green resigned. Yellow resigned.", timeout=60_000)
    expect(you.page.locator('[data-line="resignations"]')).to_have_count(3)


def test_a_player_in_the_replay_hears_of_the_rematch_that_is_unfinished(visit, client):
    room = RemoteGame.started_room(client)
    ok(room.internal("end"))
    you = visit(PHONE).sit(room)
    you.open(f"replay/{room.id}").page.locator(".viewer").wait_for()
    notice = you.link("There is a rematch: go to it")
    expect(notice).to_be_hidden()
    second = RemoteGame(client, ok(room.internal("rematch"))["id"], room.token)
    expect(notice).to_have_attribute("href", f"#/game/{second.id}")
    you.page.locator(".viewer-side").evaluate("side => side.scrollTo(0, side.scrollHeight)")
    expect(notice).to_be_in_viewport(ratio=1)

    ok(second.internal("end"))
    third = ok(second.internal("rematch"))["id"]
    you.page.reload()
    you.use(notice)
    expect(you.page).to_have_url(re.compile(f"#/game/{third}$"))


def test_a_closer_look_after_a_resignation_has_the_reviews_figures(visit):
    position = "red:20,40 green:0,5 yellow:49,57 turn:red"
    record = record_at(position, "pawns=2", "green resigns\nred 3 40-43\n")
    (decision,) = coach.review(ludo.Game.from_record(record)).decisions
    you = open_record(visit(PHONE), record, "Review")
    with you.page.expect_response("**/internal/hint", timeout=60_000) as answer:
        you.use(you.page.locator(".costliest .option"))
    assert answer.value.json()["moves"][0]["chance"] == pytest.approx(decision.best.chance, abs=1e-4)
    you.use(you.button("Try again"))
    with you.page.expect_response("**/internal/records") as tried:
        you.use(you.page.locator(".lesson .choices button").first)
    assert tried.value.json()["start"]["resigned"] == ["green"]
