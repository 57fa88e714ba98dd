"""A press does what it showed, once."""

import random
from itertools import count, islice

import pytest
from playwright.sync_api import expect

import ludo
from ludo.core.boards import BOARDS
from tests.web.browser import DESKTOP, PHONE

RULES = ["classic", "stars", "quick", "teams", "finish=bounce", "finish=ladder", "may_pass=true,start_out=3"]
RULES += ["german", "danish"]
POSITIONS, AT_A_TIME = 200, 25
CLOSE_PAIR = "red:0,0,7,11 green:0,0,0,0 turn:red"

# Moves are noted and never sent, so that one position serves for every way of choosing in it.
NOTE_MOVES = """async () => {
  const { Session } = await import("./js/game/session.js");
  Session.prototype.play = async (move) => void played.push([move, shown()]);
  window.played = [];
  window.shown = () => document.querySelector(".pawn.pointed")?.dataset.step ?? null;
}"""
# Without a reload, which would lose the notes. The last table goes, so that it is not taken for the next.
GO_TO_GAME = """async ([id, token]) => {
  (await import("./js/saved.js")).saveGame(id, { token });
  document.querySelector(".table")?.remove();
  location.hash = `#/game/${id}`;
}"""
# Each thing that can be pressed, with the move that it stands for. Frames are matched by the geometry.
TARGETS = """([color, moves, {routes, size}]) => {
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const grid = document.querySelector(".board-inner").getBoundingClientRect();
  const side = grid.width / size;
  const isOn = ([x, y], at) => at && Math.hypot(x - grid.x - at[0] * side, y - grid.y - at[1] * side) < 4;
  const pawns = all(`.pawn[data-color=${color}]`);
  return moves.flatMap((move, index) => {
    const [start, end] = move.split("-");
    const found = {
      button: all(`.choice[data-move="${move}"]`),
      pawn: pawns.filter((pawn) => pawn.dataset.step === start),
      badge: all(".pawn-badge b").filter((badge) => badge.textContent === String(index + 1)),
      frame: all(".target").filter((frame) => isOn(middle(frame), routes[color][end - 1])),
    };
    return Object.entries(found).flatMap(([kind, nodes]) => nodes.map((node) => [kind, move, middle(node)]));
  });
}"""


def choices(seed):
    """Games with several moves, each with its position before the roll: a few from each random game."""
    chance = random.Random(seed)
    for number in count():
        rules = RULES[number % len(RULES)]
        game = ludo.Game(
            4 if rules == "teams" else chance.randint(2, 4 if rules in BOARDS else 6),
            rules,
            seed=seed + number,
        )
        met = []
        while not game.is_over:
            before_roll = str(game.position)
            game.roll()
            if len(game.legal_moves) > 1:
                met.append((before_roll, game.copy()))
            if game.legal_moves:
                game.play(chance.choice(game.legal_moves))
        yield from chance.sample(met, min(len(met), 5))


def sit_at(you, game_at, before_roll, game):
    remote = game_at(before_roll, str(game.rules), lines=f"{game.turn} {game.die}")
    you.page.evaluate(GO_TO_GAME, [remote.id, remote.token])
    you.page.locator(".turn .choice").first.wait_for()


def start_of(move):
    return None if move == "pass" else move.split("-")[0]


@pytest.mark.parametrize("first", range(0, POSITIONS, AT_A_TIME))
def test_every_pawn_frame_button_and_key_plays_the_move_that_is_previewed(visit, game_at, client, first):
    you = visit({"viewport": PHONE["viewport"]}).open()
    page, chance, pressed = you.page, random.Random(1), set()
    geometries = {name: client.get(f"/api/internal/boards/{name}").json() for name in BOARDS}
    page.evaluate(NOTE_MOVES)
    for before_roll, game in islice(choices(seed=1), first, first + AT_A_TIME):
        sit_at(you, game_at, before_roll, game)
        moves = [str(move) for move in game.legal_moves]
        geometry = geometries[page.locator(".board").get_attribute("data-board")]
        targets = page.evaluate(TARGETS, [game.turn, moves, geometry])
        assert {move for kind, move, _ in targets if kind == "button"} == set(moves)
        for kind, _, point in targets:
            page.mouse.click(*point)
            pressed.add(kind)
        meant = [move for _, move, _ in targets]

        _, pointed, point = chance.choice(targets)
        page.mouse.move(*point)
        for offset in range(len(moves)):
            page.keyboard.press(chance.choice(["Enter", "Space"]))
            page.keyboard.press("ArrowRight")
            meant.append(moves[(moves.index(pointed) + offset) % len(moves)])
        assert page.evaluate("played.splice(0)") == [[move, start_of(move)] for move in meant], game

        for number, move in enumerate(moves, 1):
            page.keyboard.press("p" if move == "pass" else str(number))
        assert [move for move, _ in page.evaluate("played.splice(0)")] == moves, game
    assert pressed == {"button", "pawn", "badge", "frame"}


def tap(you, node):
    box = node.bounding_box()
    you.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_tap_on_a_frame_plays_its_move_and_not_that_of_the_pawn_beside_it(visit, game_at):
    you = visit(PHONE).sit(game_at(CLOSE_PAIR, lines="red 3"))
    tap(you, you.page.locator(".target").first)
    expect(you.detail).to_have_text("Red rolled 3, moved 3 on.")
    assert you.steps("red") == [0, 0, 10, 11]


def test_a_tap_on_a_pawn_that_cannot_move_moves_no_other(visit, game_at):
    game = game_at("red:0,9,54,55 green:0,0,0,0 turn:red", lines="red 3")
    you = visit(PHONE).sit(game)
    tap(you, you.page.locator('.pawn[data-step="55"]'))
    you.move("9-12")
    expect(you.status).to_have_text("Green, roll the die")
    assert you.steps("red") == [0, 12, 54, 55]


def test_enter_shows_a_move_before_it_plays_it(visit, game_at):
    you = visit().sit(game_at(CLOSE_PAIR, own_dice=True))
    you.button("I threw a 3").click()
    expect(you.choice("7-10")).to_be_focused()
    you.page.mouse.move(5, 5)
    you.page.keyboard.press("Enter")
    expect(you.page.locator(".pawn.pointed")).to_have_attribute("data-step", "7")
    you.page.keyboard.press("Enter")
    expect(you.detail).to_contain_text("moved 3 on")
    assert you.steps("red") == [0, 0, 10, 11]


def test_space_enters_no_face_of_your_own_die_and_the_focus_keeps_off_the_disabled_die(visit, game_at):
    game = game_at(CLOSE_PAIR, own_dice=True)
    you = visit().sit(game)
    expect(you.status).to_be_focused()
    you.page.keyboard.press("Space")
    you.page.keyboard.press("Enter")
    you.throw(3)
    expect(you.detail).to_have_text("Red rolled 3.")


def test_a_late_space_neither_closes_the_results_nor_starts_a_rematch(visit, game_at):
    you = visit().sit(game_at("red:56 green:0 turn:red", "pawns=1", own_dice=True))
    you.throw(1)
    expect(you.sheet.get_by_role("group", name="Results")).to_be_focused()
    you.page.keyboard.press("Space")
    expect(you.sheet.locator(".podium")).to_be_visible()


def test_space_after_a_click_on_a_tool_rolls(visit, game_at):
    you = visit().sit(game_at(CLOSE_PAIR))
    you.button("Mute").click()
    you.page.keyboard.press("Space")
    expect(you.detail).to_contain_text("Red rolled")
    expect(you.button("Mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("device", [DESKTOP, {"viewport": PHONE["viewport"]}], ids=["wide", "narrow"])
def test_a_double_click_opens_a_sheet_and_leaves_it_open(visit, game_at, device):
    you = visit(device).sit(game_at(CLOSE_PAIR))
    you.button("Moves").dblclick(delay=60)
    you.sheet.wait_for()
    you.page.wait_for_timeout(500)
    expect(you.sheet).to_be_visible()
    you.page.mouse.click(5, 5)
    expect(you.sheet).to_be_hidden()


@pytest.mark.parametrize("width", [320, 390])
def test_no_move_is_offered_where_a_face_of_your_own_die_was(visit, game_at, width):
    you = visit({**PHONE, "viewport": {"width": width, "height": 640}})
    you.sit(game_at(CLOSE_PAIR, own_dice=True))
    faces = [face.bounding_box() for face in you.page.locator(".face-button").all()]
    you.throw(3)
    you.choice("7-10").wait_for()
    moves = you.page.locator(".turn .choices").bounding_box()
    assert len(faces) == 6
    assert all(face["y"] + face["height"] <= moves["y"] for face in faces)


def test_a_second_tap_does_not_press_what_the_first_brought_up(visit, game_at):
    """A roll with no move brings up the next player's faces, in the same place."""
    game = game_at("red:0,0,0,0 green:0,0,0,0 turn:red", own_dice=True)
    you = visit(PHONE).sit(game)
    box = you.button("I threw a 3").bounding_box()
    spot = {"x": box["x"] + 20, "y": box["y"] + 20}
    touch = you.context.new_cdp_session(you.page)
    began = you.page.evaluate("Date.now() / 1000")

    def tap_at(seconds):
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": began + seconds}
            touch.send("Input.dispatchTouchEvent", event)

    tap_at(0)
    expect(you.status).to_have_text("Green, enter your throw")
    tap_at(0.45)
    you.page.keyboard.press("2")
    expect(you.status).to_have_text("Red, enter your throw")
    tap_at(2)
    expect(you.page.locator(".move-list li")).to_have_count(3)
    assert game.record().splitlines()[-3:] == ["red 3", "green 2", "red 3"]
