"""The game on a small screen, and what it costs to get there."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import LANDSCAPE, PHONE, reach_the_board

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
NEIGHBOURS = "red:7,8,9,10 green:0,0,0,48 yellow:0,0,0,35 blue:0,0,30,30 turn:red"
SCROLLS = """() => {
  const {scrollWidth, scrollHeight} = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


@pytest.mark.parametrize("phone", [PHONE, LANDSCAPE, SMALL_PHONE], ids=["upright", "sideways", "small"])
def test_the_board_fills_the_screen_and_every_control_is_large_and_in_view(visit, game_at, phone):
    you = visit(phone).sit(game_at(NEIGHBOURS, "stars", lines="red 2"))
    width, height = phone["viewport"].values()
    expect(you.page.locator(".turn .choice")).to_have_count(4)

    assert not you.page.evaluate(SCROLLS)
    assert you.page.locator(".board").bounding_box()["width"] >= 0.95 * min(width, height)
    assert you.page.locator(".die").bounding_box()["width"] >= 56
    for control in you.page.locator(".table :is(button, a):visible").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.inner_text()
        expect(control).to_be_in_viewport(ratio=1)
    turn, tools = (you.page.locator(part).bounding_box() for part in (".turn", ".tools"))
    assert turn["y"] + turn["height"] <= tools["y"]


def test_a_tap_on_the_board_picks_the_right_one_of_four_neighbours(visit, game_at):
    you = visit(PHONE)
    for step in (7, 8, 9, 10):
        game = game_at(NEIGHBOURS, "stars", lines="red 2")
        box = you.sit(game).page.locator(f'.pawn[data-color="red"][data-step="{step}"]').bounding_box()
        you.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(you.detail).to_contain_text(f"moved {step} → {step + 2}")


def test_a_tap_that_is_only_near_a_pawn_picks_it(visit, game_at):
    you = visit(PHONE).sit(game_at("red:0,0,9,30 green:0,0,0,0 turn:red", lines="red 2"))
    box = you.page.locator('.pawn[data-step="9"]').bounding_box()
    you.page.touchscreen.tap(box["x"] + box["width"] / 2 - 22, box["y"] + box["height"] / 2 + 22)
    expect(you.detail).to_contain_text("moved 9 → 11")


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


def test_reaching_the_board_takes_at_most_100_kb_and_asks_no_other_origin(visit, server):
    sizes = reach_the_board(visit(PHONE))
    assert 20_000 < sum(size for _, size in sizes) <= 100_000
    assert [url for url, _ in sizes if not url.startswith(f"{server.url}/")] == []
