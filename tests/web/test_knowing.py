"""You always know what is happening."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import PHONE

CAPTURE = "red:0,0,9,22 green:0,0,0,13 turn:red"
LOST_MOVES = [
    ("red:0,0,0,0 green:0,0,0,0 turn:red", "classic", "needs a six"),
    ("red:0,0,0,0 green:0,0,0,0 turn:red", "entry_rolls=1+6", "needs a 1 or a six"),
    ("red:12,57,57,57 green:0,0,2,2 turn:red", "classic", "blocked by green"),
    ("red:54,57,57,57 green:0,0,0,0 turn:red", "classic", "needs exactly 3"),
    ("red:52,57,57,57 green:0,0,0,0 turn:red", "finish=ladder", "needs a 2"),
]
WATCH_STEPS = """() => {
  window.hops = [];
  const note = ({target}) => target.dataset.color === "red" && hops.push(Number(target.dataset.step));
  new MutationObserver((changes) => changes.length === 1 && note(changes[0]))
    .observe(document.querySelector(".pawns"), {subtree: true, attributeFilter: ["data-step"]});
}"""


def test_one_line_says_who_is_to_act_and_how(visit, game_at, device):
    you = visit(device).sit(game_at(CAPTURE, own_dice=True, names={"red": "Asha", "green": "[red]x"}))
    expect(you.status).to_have_text("Asha, enter your throw")
    you.throw(4)
    expect(you.status).to_have_text("Asha, pick a pawn")
    expect(you.detail).to_have_text("Asha rolled 4.")
    you.move("22-26")
    expect(you.status).to_have_text("[red]x, enter your throw")
    expect(you.detail).to_have_text("Asha rolled 4, moved 4 on and captured [red]x.")
    assert you.steps("green") == [0, 0, 0, 0]
    expect(you.page.locator(".last-move")).to_have_attribute("data-color", "red")

    you.tool("Moves")
    expect(you.sheet.get_by_role("listitem")).to_have_text(["Ashamoved 4 on and captured [red]x"])


def test_a_lost_move_is_given_its_reason(visit, game_at):
    you = visit()
    for position, rules, reason in LOST_MOVES:
        you.sit(game_at(position, rules, own_dice=True)).throw(5)
        expect(you.detail).to_have_text(f"Red rolled 5. No move: {reason}.")
        expect(you.page.locator('.corner[data-color="red"] .bubble')).to_have_text(reason)


def test_your_own_lost_move_is_still_explained_after_the_bots_have_played(visit, game_at):
    game = game_at("red:0,0,0,0 green:0,0,0,5 turn:red", seats={"green": "bot:easy"}, own_dice=True)
    you = visit().sit(game)
    you.throw(3)
    expect(you.detail).to_have_text("Your last roll, a 3, had no move: needs a six.")


def test_a_pawn_hops_square_by_square_and_a_blockade_is_marked(visit, game_at):
    game = game_at("red:0,0,9,13 green:0,0,0,0 turn:red", lines="red 4")
    you = visit(settings={"speed": "normal"}, reduced_motion="no-preference").sit(game)
    you.page.evaluate(WATCH_STEPS)
    you.move("9-13")
    expect(you.page.locator(".blockade")).to_have_attribute("data-color", "red")
    expect(you.page.locator("#announcer")).to_contain_text("Blockade!")
    assert you.page.evaluate("hops") == [10, 11, 12, 13]


def test_pointing_at_or_focusing_a_pawn_previews_its_path_and_its_capture(visit, game_at):
    you = visit().sit(game_at(CAPTURE, lines="red 4"))
    page = you.page
    threatened = page.locator(".pawn.threatened")
    expect(you.choice("9-13")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(threatened).to_have_attribute("data-color", "green")
    expect(page.locator(".preview .hop")).to_have_count(4)

    page.locator('.pawn[data-color="red"][data-step="9"]').hover()
    expect(threatened).to_have_count(0)
    page.locator('.pawn[data-color="red"][data-step="22"]').hover()
    expect(threatened).to_have_attribute("data-step", "13")
    page.mouse.move(5, 5)
    expect(page.locator(".preview")).to_have_count(0)


def test_every_pawn_of_a_stack_shows(visit, game_at):
    game = game_at("red:9,9,9,9 green:0,0,48,48 yellow:0,0,0,35 turn:red", "stars")
    you = visit(PHONE).sit(game)
    stack = you.page.locator('.pawn:not([data-step="0"])')
    boxes = [pawn.bounding_box() for pawn in stack.all()]
    assert len(boxes) == 7
    for index, box in enumerate(boxes):
        for other in boxes[:index]:
            assert max(abs(box["x"] - other["x"]), abs(box["y"] - other["y"])) > 0.7 * box["width"]


@pytest.mark.parametrize(("rules", "stars"), [("classic", 0), ("safe_squares=starts", 4), ("stars", 8)])
def test_safe_squares_are_drawn_from_the_rules_in_force(visit, game_at, rules, stars):
    you = visit().sit(game_at(CAPTURE, rules))
    expect(you.page.locator(".stage .safe")).to_have_count(stars)


def test_a_move_is_told_by_what_is_drawn_on_the_board(visit, game_at):
    you = visit()
    for step, rules, face, button, told in [
        (49, "classic", 3, "To ramp space 1", "moved 3 on, onto ramp space 1"),
        (52, "classic", 3, "Climb space 4", "moved up to ramp space 4"),
        (53, "finish=ladder", 3, "Climb space 3", "moved up to ramp space 3"),
        (55, "finish=bounce", 5, "Bounce space 3", "bounced back to ramp space 3"),
        (40, "classic", 2, "Front 2 on", "moved 2 on"),
    ]:
        you.sit(game_at(f"red:0,0,9,{step} green:0,0,0,0 turn:red", rules, lines=f"red {face}"))
        expect(you.page.locator(".turn .choice").last).to_contain_text(button)
        you.act()
        expect(you.detail).to_have_text(f"Red rolled {face}, {told}.")
    expect(you.page.locator('.home[data-color="red"] .ramp-number')).to_have_text(list("123456"))


def test_the_die_shows_no_face_until_it_is_rolled(visit, game_at):
    you = visit().sit(game_at(CAPTURE, lines="red 4"))
    faces = you.page.locator(".die .die-face:visible")
    expect(faces).not_to_have_count(0)
    you.move("9-13")
    expect(you.status).to_have_text("Green, roll the die")
    expect(faces).to_have_count(0)


def test_a_shield_is_not_called_a_blockade(visit, game_at):
    you = visit().sit(game_at("red:0,0,10,14 green:0,0,0,0 turn:red", "stars", lines="red 4"))
    you.tool("Hint")
    expect(you.page.locator('.option[data-move="10-14"]')).to_contain_text("Makes a shield.")
    you.move("10-14")
    expect(you.page.locator(".bubble")).to_have_text("Shield!")


def test_a_bubble_about_a_pair_goes_when_the_pair_splits(visit, game_at):
    you = visit(settings={"autoMove": False})
    you.sit(game_at("red:0,0,8,14 green:0,0,0,0 turn:red", lines="red 6", own_dice=True))
    # The bubble's own timer must not be what removes it.
    you.page.evaluate("() => { const set = setTimeout; setTimeout = (f, ms) => ms > 2000 || set(f, ms); }")
    you.move("8-14")
    expect(you.page.locator(".bubble")).to_have_text("Blockade!")
    you.throw(2)
    you.move("14-16")
    expect(you.status).to_contain_text("Green")
    expect(you.page.locator(".bubble")).to_have_count(0)


def test_in_teams_each_yard_names_its_partner(visit, game_at):
    bots = dict.fromkeys(["green", "yellow", "blue"], "bot:easy")
    you = visit(PHONE).sit(game_at("red:0 green:0 yellow:0 blue:0 turn:red", "teams,pawns=1", seats=bots))
    partners = ["Partner: yellow", "Partner: blue", "Your partner", "Partner: green"]
    expect(you.page.locator(".partner")).to_have_text(partners)
    expect(you.page.get_by_role("img", name="Red, partner of yellow")).to_be_visible()
