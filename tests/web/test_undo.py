"""Undo and Redo at the table, and changing a name."""

from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.browser import PHONE

TWO_EACH = "red:9,22,57,57 green:20,30,57,57 turn:red"
BETWEEN_PRESSES_MS = 450


def after_two_turns(visit, game_at, *device):
    game = game_at(TWO_EACH, "extra_roll_on=none", lines="red 2")
    you = visit(*device).sit(game)
    game.play(3)
    you.wait_for_seq(game.state()["seq"])
    return game, you


def test_a_double_click_undoes_once_says_how_far_and_gives_the_keys_back_to_the_play(visit, game_at):
    game, you = after_two_turns(visit, game_at)
    you.button("Undo").dblclick(delay=100)
    expect(you.detail).to_have_text("Took back 1 move.")
    expect(you.status).to_have_text("Green, pick a pawn")
    expect(you.page.locator(".turn .choice").first).to_be_focused()
    you.page.wait_for_timeout(BETWEEN_PRESSES_MS)
    expect(you.page.locator(".pawn.pointed")).to_have_attribute("data-step", "20")
    you.page.keyboard.press("Space")
    expect(you.status).to_have_text("Red, roll the die")
    assert "undos: 1\n" in game.record()


def test_redo_outlasts_a_reload_and_lapses_when_another_move_is_played(visit, game_at, device):
    game, you = after_two_turns(visit, game_at, device)
    position = game.state()["position"]
    expect(you.button("Redo")).to_be_disabled()
    for told in ("Took back 1 move.", "Took back 1 move and 1 roll."):
        you.tool("Undo")
        expect(you.detail).to_have_text(told)
        you.page.reload()
    for told in ("Brought back 1 move and 1 roll.", "Brought back 1 move."):
        you.tool("Redo")
        expect(you.detail).to_have_text(told)
        you.page.wait_for_timeout(BETWEEN_PRESSES_MS)
    assert game.state()["position"] == position
    expect(you.button("Redo")).to_be_disabled()

    you.tool("Undo")
    expect(you.button("Redo")).to_be_enabled()
    you.move(game.state()["legal_moves"][0])
    expect(you.button("Redo")).to_be_disabled()


def test_undo_is_withdrawn_once_the_game_is_won_though_the_win_is_still_to_be_shown(visit, game_at):
    game = game_at("red:9,22 green:56,57 turn:red", "pawns=2", lines="red 5", own_dice=True)
    you = visit(settings={"speed": "relaxed"}).sit(game)
    game.play()
    expect(you.button("Undo")).to_be_enabled()
    you.page.clock.install()
    you.page.clock.pause_at(you.page.evaluate("Date.now()") / 1000 + 5)
    ok(game.post("roll", seq=game.state()["seq"], die=1))
    assert game.play()["winner"] == "green"
    expect(you.button("Undo")).to_be_disabled()
    expect(you.sheet).to_be_hidden()


def test_a_press_on_a_name_changes_it_everywhere(visit, game_at, device):
    game, you = after_two_turns(visit, game_at, device)
    if device is PHONE:
        you.page.locator('.corner[data-color="red"] .plate').tap()
    else:
        you.use(you.button("Change the name for red"))
    expect(you.sheet.get_by_role("textbox")).to_be_focused()
    you.page.keyboard.type("Ruby\n")
    expect(you.page.locator('.corner[data-color="red"] .plate-name')).to_have_text("Ruby")
    expect(you.page.locator('.move-list [data-color="red"] bdi')).to_have_text("Ruby")
    expect(you.sheet).to_be_hidden()
    assert "name red: Ruby" in game.record()


def test_a_second_tab_is_told_of_an_undo_and_can_redo_it(visit, game_at):
    game, you = after_two_turns(visit, game_at)
    other = visit().sit(game)
    you.tool("Undo")
    expect(other.detail).to_have_text("Took back 1 move.")
    other.tool("Redo")
    expect(you.detail).to_have_text("Brought back 1 move.")
    expect(you.button("Redo")).to_be_disabled()
