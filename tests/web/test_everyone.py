"""Keyboard, screen readers, shapes, reduced motion and sound."""

import re

from playwright.sync_api import expect

from tests.web.browser import DESKTOP

CAPTURE = "red:0,0,9,22 green:0,0,0,13 turn:red"
COUNT_CALLS = """
  window.calls = {animate: 0, start: 0};
  const counted = [[Element.prototype, "animate"], [AudioScheduledSourceNode.prototype, "start"]];
  for (const [owner, name] of counted) {
    const original = owner[name];
    owner[name] = function (...values) { calls[name]++; return original.apply(this, values); };
  }
"""


def test_a_game_is_played_to_its_end_by_touch_alone_and_by_keys_alone(visit, game_at, device):
    rules = "quick,pawns=2,pawns_to_win=1,finish=bounce"
    game = game_at("red:40,44 yellow:40,44 turn:red", rules, seats={"yellow": "bot:medium"})
    you = visit(device).sit(game)
    you.play_out()
    expect(you.sheet.locator(".podium")).to_contain_text("win")
    assert game.state()["status"] == "over"


def test_the_focus_follows_the_play_so_that_space_is_enough(visit, game_at):
    you = visit().sit(game_at("red:9,22,57,57 green:20,30,57,57 turn:red"))
    expect(you.die).to_be_focused()
    expect(you.die.locator("kbd")).to_be_visible()
    you.page.keyboard.press("Space")
    expect(you.page.locator(".turn .choice").first).to_be_focused()
    you.page.keyboard.press("Space")
    expect(you.detail).to_contain_text("moved")
    assert 9 not in you.steps("red")
    expect(you.die).to_be_focused()


def test_the_keys_are_shown_and_letter_keys_can_be_turned_off(visit, game_at):
    you = visit().sit(game_at(CAPTURE))
    expect(you.button("Moves").locator("kbd")).to_have_text("L", use_inner_text=True)
    you.tool("Settings")
    expect(you.sheet.locator(".keys")).to_contain_text("RollSpaceR")
    you.use(you.page.get_by_label("Letter and number keys"))
    you.close_sheet()
    you.page.keyboard.press("m")
    expect(you.button("Mute")).to_have_attribute("aria-pressed", "false")


def test_rolls_and_moves_are_announced_and_the_board_is_described(visit, game_at, device):
    you = visit(device).sit(game_at(CAPTURE, own_dice=True))
    you.throw(4)
    expect(you.choice("22-26")).to_have_accessible_name(
        re.compile("Capture green ?, from step 22 to step 26")
    )
    you.move("22-26")
    expect(you.page.get_by_role("log").locator("p")).to_have_text(
        [
            "Red, enter your throw",
            "Red rolled 4.",
            "Red, pick a pawn",
            "Red moved from step 22 to step 26 and captured green.",
            "Green, enter your throw",
        ]
    )
    expect(you.page.locator(".board")).to_have_accessible_name(
        re.compile("Red: the yard, the yard, step 9, step 26")
    )


def test_each_colour_has_a_shape_of_its_own(visit):
    page = visit().open().page
    heads = page.locator('defs > g > path[fill^="url(#head"]')
    expect(heads).to_have_count(6)
    assert len({head.get_attribute("d") for head in heads.all()}) == 6


def counted_turn(you, game):
    """How many animations and notes a roll and a capture make."""
    you.sit(game).page.evaluate("calls = {animate: 0, start: 0}")
    you.page.keyboard.press("Shift")
    you.throw(4)
    you.move("22-26")
    expect(you.status).to_contain_text("Green")
    return you.page.evaluate("calls")


def test_reduced_motion_stills_the_die_and_the_pawns(visit, game_at):
    you = visit(DESKTOP, settings={"speed": "fast"}, reduced_motion="no-preference")
    you.context.add_init_script(COUNT_CALLS)
    assert counted_turn(you, game_at(CAPTURE, own_dice=True))["animate"] > 4
    you.page.emulate_media(reduced_motion="reduce")
    assert counted_turn(you, game_at(CAPTURE, own_dice=True))["animate"] == 0
    assert you.page.evaluate("document.getAnimations().length") == 0


def test_play_makes_sound_until_it_is_muted(visit, game_at, device):
    you = visit(device, settings={"speed": "fast"})
    you.context.add_init_script(COUNT_CALLS)
    assert counted_turn(you, game_at(CAPTURE, own_dice=True))["start"] >= 6
    you.tool("Mute")
    expect(you.button("Mute")).to_have_attribute("aria-pressed", "true")
    assert counted_turn(you, game_at(CAPTURE, own_dice=True))["start"] == 0
