"""No waiting: what plays itself, and how fast."""

from playwright.sync_api import expect

from tests.web.browser import PHONE

ONE_PAWN_OUT = "red:0,0,0,9 green:0,0,0,0 turn:red"


def test_a_forced_move_plays_itself_unless_that_is_turned_off(visit, game_at, device):
    you = visit(device).sit(game_at(ONE_PAWN_OUT, own_dice=True))
    you.throw(3)
    expect(you.detail).to_have_text("Red rolled 3, moved 3 on.")

    you.tool("Settings")
    you.use(you.page.get_by_label("Play forced moves"))
    you.close_sheet()
    you.sit(game_at(ONE_PAWN_OUT, own_dice=True)).throw(3)
    expect(you.status).to_have_text("Red, one pawn can move")
    you.move("9-12")
    expect(you.status).to_have_text("Green, enter your throw")


def test_auto_roll_carries_a_game_with_no_choices_to_its_end(visit, game_at, device):
    game = game_at("red:40 yellow:35 turn:red", "pawns=1", seats={"yellow": "bot:easy"})
    you = visit(device).sit(game)
    you.tool("Settings")
    you.use(you.page.get_by_label("Roll for me"))
    expect(you.page.locator(".figures")).to_be_visible()
    assert game.state()["status"] == "over"


def test_auto_roll_leaves_the_choice_to_decline_an_extra_roll(visit, game_at):
    game = game_at(f"{ONE_PAWN_OUT} extra:1", "may_pass=true")
    you = visit(settings={"autoRoll": True}).sit(game)
    you.tool("Pass")
    expect(you.page.locator(".move-list")).to_contain_text("declined the extra roll")
    assert "red pass" in game.record()


def test_settings_are_remembered(visit):
    you = visit(PHONE).open()
    you.use(you.button("Settings"))
    you.pick("Relaxed")
    you.pick("Dark")
    you.use(you.page.get_by_label("Sound"))
    you.page.reload()

    expect(you.page.locator("html")).to_have_attribute("data-theme", "dark")
    you.use(you.button("Settings"))
    expect(you.page.get_by_role("radio", name="Relaxed")).to_be_checked()
    expect(you.page.get_by_label("Sound")).not_to_be_checked()


def test_a_long_run_of_bots_moves_can_be_skipped(visit):
    you = visit(settings={"speed": "fast"}).open()
    with you.seats():
        you.page.get_by_label("Who plays red").select_option("bot:easy")
    you.use(you.button("Play"))
    you.page.get_by_role("button", name="Skip ahead").wait_for()
    shown = you.seq
    you.use(you.button("Skip ahead"))
    you.page.wait_for_function("seq => document.querySelector('.table').dataset.seq > seq + 30", arg=shown)


def test_a_forced_move_that_cannot_be_saved_is_reported_and_left_to_the_player(visit, game_at):
    you = visit().sit(game_at(ONE_PAWN_OUT, own_dice=True))
    refusal = {"error": "The move could not be saved.", "code": "storage"}
    you.page.route("**/move", lambda route: route.fulfill(status=503, json=refusal), times=1)
    you.throw(3)
    expect(you.page.get_by_role("alert")).to_have_text(refusal["error"])
    assert you.steps("red") == [0, 0, 0, 9]
    you.move("9-12")
    expect(you.status).to_have_text("Green, enter your throw")
    you.forgive("503")
