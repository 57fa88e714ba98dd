"""The analysis board."""

from urllib.parse import quote, unquote

import pytest
from playwright.sync_api import expect

import ludo
from ludo import coach
from tests.web.browser import SHORT_KEYBOARD, SHORT_PHONE
from tests.web.layout import Inspector, in_each_language

A_CAPTURE = "red:0,0,5,26 yellow:0,0,0,3 turn:red die:3"
_SQUARE = """async ([color, step]) => {
  const { loadPlan } = await import("./js/board/plan.js");
  const { Layout } = await import("./js/board/layout.js");
  const layout = new Layout(await loadPlan("cross"), "red");
  const { x, y, width } = document.querySelector(".board-inner").getBoundingClientRect();
  const [across, down] = layout.point(color, step).map((cells) => (cells * width) / layout.geometry.size);
  return [x + across, y + down];
}"""


def at(position, rules="classic"):
    return f"analysis/{quote(rules, safe='')}/{quote(position, safe='')}"


def expect_position(you, position, rules="classic"):
    expect(you.page.locator(".analysis")).to_have_attribute("data-position", position)
    assert [*map(unquote, you.page.url.split("#/analysis/")[1].split("/"))] == [rules, position]


def square(you, color, step):
    return you.page.evaluate(_SQUARE, [color, step])


def play(you, move):
    you.use(you.page.locator(f'.ranking li:has([data-move="{move}"]) .icon-button'))


@pytest.mark.parametrize("device", [SHORT_PHONE, SHORT_KEYBOARD], ids=["touch", "keyboard"])
def test_a_line_is_tried_kept_over_a_reload_and_stepped_back(visit, device):
    you = visit(device).open()
    you.page.locator(".play").wait_for()
    you.open(at(A_CAPTURE))
    ranked = coach.hint(ludo.Game.from_position(A_CAPTURE)).moves
    options = you.page.locator(".option")
    expect(options).to_have_count(2)
    assert [each.get_attribute("data-move") for each in options.all()] == [str(each.move) for each in ranked]
    expect(options.first).to_contain_text(f"{ranked[0].chance:.1%}")
    expect(you.page.locator('.option[data-move="26-29"]')).to_contain_text("Captures yellow")
    play(you, "26-29")
    expect_position(you, "red:0,0,5,29 yellow:0,0,0,0 turn:yellow")
    expect(you.page.locator(".shares li")).to_have_count(2)
    you.use(you.page.locator(".rolls").get_by_role("button", name="Die showing 2"))
    expect(you.page.locator(".advice")).to_contain_text("No move: needs a six")
    you.use(you.button("Go on"))
    expect_position(you, "red:0,0,5,29 yellow:0,0,0,0 turn:red")
    you.page.reload()
    expect(you.page.locator(".tried li")).to_have_count(2)
    you.use(you.button("Step back"))
    expect_position(you, "red:0,0,5,29 yellow:0,0,0,0 turn:yellow die:2")
    you.page.keyboard.press("ArrowLeft")
    expect_position(you, A_CAPTURE)
    play(you, "5-8")
    expect(you.page.locator(".tried li")).to_have_count(1)
    you.page.go_back()
    you.page.locator(".play").wait_for()


def test_pawns_are_placed_by_pressing_nudging_and_dragging(visit):
    you = visit(SHORT_PHONE).open(at(A_CAPTURE))
    you.pick("Set up")
    you.page.touchscreen.tap(*square(you, "red", 26))
    expect(you.page.locator(".placing")).to_contain_text("Now press its new square")
    you.page.touchscreen.tap(*square(you, "red", 40))
    expect_position(you, "red:0,0,5,40 yellow:0,0,0,3 turn:red die:3")
    you.use(you.button("Move the pawn one step on"))
    expect_position(you, "red:0,0,5,41 yellow:0,0,0,3 turn:red die:3")
    you.page.mouse.move(*square(you, "yellow", 3))
    you.page.mouse.down()
    you.page.mouse.move(*square(you, "yellow", 54), steps=4)
    you.page.mouse.up()
    expect_position(you, "red:0,0,5,41 yellow:0,0,0,54 turn:red die:3")
    you.use(you.button("Step back"))
    expect_position(you, "red:0,0,5,41 yellow:0,0,0,3 turn:red die:3")


def test_pawns_players_turn_and_rules_are_chosen_by_keyboard(visit):
    you = visit(SHORT_KEYBOARD).open(at(A_CAPTURE))
    you.pick("Set up")
    you.reach(you.page.get_by_label("Step of red pawn 1"))
    you.page.keyboard.type("33")
    you.page.keyboard.press("ArrowUp")
    expect_position(you, "red:0,5,26,34 yellow:0,0,0,3 turn:red die:3")
    you.use(you.page.get_by_role("checkbox", name="Orange"))
    expect(you.page.locator(".board")).to_have_attribute("data-board", "six_arms")
    you.pick("Yellow")
    expect_position(you, "red:0,5,26,34 yellow:0,0,0,3 orange:0,0,0,0 turn:yellow die:3")
    you.page.get_by_role("combobox", name="Rules").select_option("german")
    expect(you.page.locator(".board")).to_have_attribute("data-board", "german")
    you.use(you.button("House rules"))
    you.sheet.get_by_role("combobox").first.select_option("2")
    you.close_sheet()
    expect_position(you, "red:26,34 green:0,0 yellow:0,3 turn:yellow die:3", "german,pawns=2")


def test_an_impossible_position_is_explained_and_mended(visit):
    you = visit(SHORT_PHONE).open(at("red:0,0,5,5 yellow:0,0,0,31 turn:red"))
    problem = you.page.locator(".study-problem")
    expect(problem).to_contain_text("A rival cannot share track square 4 with two red pawns")
    expect(you.page.locator(".pawn.at-fault")).to_have_count(3)
    you.page.get_by_label("Step of yellow pawn 4").fill("30")
    expect(problem).to_be_hidden()
    you.pick("Moves")
    expect(you.status).to_have_text("Red to roll: choose the roll")
    you.open(at("red:0,0,5,99 yellow:0,0,0,30 turn:red"))
    expect(problem).to_contain_text("step 99")
    you.use(you.button("Use the position on the board"))
    expect_position(you, "red:0,0,5,57 yellow:0,0,0,30 turn:red")
    you.open(at("<b>no</b>"))
    expect(problem).to_contain_text("<b>no</b>")


@in_each_language
def test_it_fits_and_axe_finds_nothing(visit, axe, speech):
    you, inspector = visit(SHORT_PHONE).open(), Inspector([])
    you.use(you.page.locator('a[href="#/analysis"]'))
    inspector.look(you, "analysis", ".ranking", in_sight=[".board", ".rolls"])
    assert you.violations() == []
    you.use(you.page.locator(".ranking .icon-button").first)
    inspector.look(you, "analysis-chances", ".shares")
    assert you.violations() == []
    you.open(at("red:0,0,5,5 green:0,0,0,0 purple:0,0,0,9 turn:red", "teams"))
    inspector.look(you, "analysis-impossible", ".study-problem p", in_sight=[".board", ".study-problem"])
    assert you.violations() == []
    assert inspector.faults == []
