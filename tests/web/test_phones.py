"""The game on a small screen, and what it costs to get there."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import LANDSCAPE, PHONE, reach_the_board, record_at

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
TINY_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
WIDEST_NAME = "W" * 40
NEIGHBOURS = "red:7,8,9,10 green:0,0,0,48 yellow:0,0,0,35 blue:0,0,30,30 turn:red"
SCROLLS = """() => {
  const {scrollWidth, scrollHeight} = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""
IS_CUT_OFF = "node => node.scrollHeight > node.clientHeight + 4"
IS_TOO_WIDE = "() => document.documentElement.scrollWidth > document.documentElement.clientWidth"
LAYERS = "nodes => nodes.map(node => Number(getComputedStyle(node).zIndex) || 0)"


def assert_controls_are_large_and_in_view(you):
    assert not you.page.evaluate(SCROLLS)
    width, height = you.page.viewport_size.values()
    boxes = you.page.locator(".table :is(button, a):visible").evaluate_all(
        "nodes => nodes.map(node => ({name: node.innerText, ...node.getBoundingClientRect().toJSON()}))"
    )
    assert len(boxes) > 10
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44, box
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) >= 0, box
    turn, tools = (you.page.locator(part).bounding_box() for part in (".turn", ".tools"))
    assert turn["y"] + turn["height"] <= tools["y"]


@pytest.mark.parametrize("phone", [PHONE, LANDSCAPE, SMALL_PHONE], ids=["upright", "sideways", "small"])
def test_the_board_fills_the_screen_and_every_control_is_large_and_in_view(visit, game_at, phone):
    you = visit(phone).sit(game_at(NEIGHBOURS, "stars", lines="red 2"))
    width, height = phone["viewport"].values()
    expect(you.page.locator(".turn .choice")).to_have_count(4)

    assert you.page.locator(".board").bounding_box()["width"] >= 0.95 * min(width, height)
    assert you.page.locator(".die").bounding_box()["width"] >= 56
    assert_controls_are_large_and_in_view(you)


def test_the_smallest_phone_has_room_for_the_longest_name_the_chances_and_every_choice(visit, game_at):
    you = visit(TINY_PHONE, settings={"chances": True})
    even = {"approximate": False, "chances": {"red": 0.5, "green": 0.5}}
    you.page.route("**/chances?*", lambda route: route.fulfill(json=even))
    position, names = "red:0,9,20,47 green:0,0,0,2 turn:red", {"red": WIDEST_NAME}
    you.sit(game_at(position, "may_pass=true", lines="red 6", names=names, own_dice=True))
    expect(you.page.locator(".chances")).to_contain_text("50%")
    expect(you.status).to_have_text(f"{WIDEST_NAME}, pick a pawn")
    assert not you.status.evaluate(IS_CUT_OFF)
    assert not you.detail.evaluate(IS_CUT_OFF)
    assert_controls_are_large_and_in_view(you)
    you.move("0-1")
    you.button("Pass").wait_for()
    assert_controls_are_large_and_in_view(you)

    you.open().page.locator(".saved li").wait_for()
    assert not you.page.evaluate(IS_TOO_WIDE)
    record = record_at("red:56 green:0 turn:red", "pawns=1", f"name red: {WIDEST_NAME}\nred 1 56-57\n")
    upload = {"name": "game.ludo", "mimeType": "text/plain", "buffer": record.encode()}
    you.page.locator("input[type=file]").set_input_files(upload)
    expect(you.page.locator(".record-page")).to_contain_text(f"{WIDEST_NAME} won")
    assert not you.page.evaluate(IS_TOO_WIDE)


def test_in_a_crowd_no_ring_hides_a_pawn_and_no_pawn_a_number(visit, game_at):
    you = visit(PHONE).sit(game_at(NEIGHBOURS, "stars", lines="red 2"))
    expect(you.page.locator(".pawn-badge")).to_have_text(["1", "2", "3", "4"])
    rings, pawns, numbers = (
        you.page.locator(kind).evaluate_all(LAYERS) for kind in (".pawn-ring", ".pawn", ".pawn-badge")
    )
    assert max(rings) < min(pawns) <= max(pawns) < min(numbers)


def test_a_tap_on_the_board_picks_the_right_one_of_four_neighbours(visit, game_at):
    you = visit(PHONE)
    for step in (7, 8, 9, 10):
        game = game_at(NEIGHBOURS, "stars", lines="red 2")
        box = you.sit(game).page.locator(f'.pawn[data-color="red"][data-step="{step}"]').bounding_box()
        you.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(you.detail).to_contain_text("moved 2 on")
        assert f"red 2 {step}-{step + 2}" in game.record()


def test_a_tap_that_is_only_near_a_pawn_picks_it(visit, game_at):
    you = visit(PHONE).sit(game_at("red:0,0,9,30 green:0,0,0,0 turn:red", lines="red 2"))
    box = you.page.locator('.pawn[data-step="9"]').bounding_box()
    you.page.touchscreen.tap(box["x"] + box["width"] / 2 - 22, box["y"] + box["height"] / 2 + 22)
    expect(you.detail).to_contain_text("moved 2 on")
    assert you.steps("red") == [0, 0, 11, 30]


def test_a_lone_human_sees_their_own_yard_nearest(visit, game_at):
    you = visit(PHONE)
    colors = ("red", "green", "yellow", "blue")
    for color in colors:
        bots = {other: "bot:easy" for other in colors if other != color}
        position = " ".join(f"{each}:0,0,0,0" for each in colors) + f" turn:{color}"
        board = you.sit(game_at(position, seats=bots)).page.locator(".board").bounding_box()
        pawn = you.page.locator(f'.pawn[data-color="{color}"]').first.bounding_box()
        assert pawn["x"] < board["x"] + board["width"] / 3
        assert pawn["y"] > board["y"] + board["height"] / 2


def test_it_can_be_added_to_the_home_screen(visit, client):
    you = visit(PHONE).open()
    you.button("Play").wait_for()
    answer = you.context.new_cdp_session(you.page).send("Page.getAppManifest")
    assert answer["errors"] == []

    manifest = client.get(answer["url"]).json()
    assert manifest["display"] == "standalone"
    assert "512x512" in [icon["sizes"] for icon in manifest["icons"]]
    for icon in manifest["icons"]:
        assert client.get(icon["src"]).headers["content-type"].startswith(icon["type"])


def test_reaching_the_board_takes_at_most_150_kb_and_asks_no_other_origin(visit, server):
    sizes = reach_the_board(visit(PHONE, first_visit=True))
    assert 20_000 < sum(size for _, size in sizes) <= 150_000
    assert [url for url, _ in sizes if not url.startswith(f"{server.url}/")] == []
