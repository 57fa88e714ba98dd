"""Six arms, the German board and the Danish board, at the table and afterwards."""

import pytest
from playwright.sync_api import expect

import ludo
from ludo.core.color import COLORS
from tests.support.client import RemoteGame, ok, record_from
from tests.web.browser import DESKTOP, PHONE, REVIEW_PATIENCE_MS, record_at
from tests.web.rooms import MANUAL, join, seat
from tests.web.viewing import expect_pawns, open_record

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 740}}
LATE = {
    "six_arms": ("red:53 green:52 yellow:53 blue:51 orange:53 purple:52 turn:red", "pawns=1"),
    "german": ("red:39,44 yellow:38,44 turn:red", "german,pawns=2"),
    "danish": ("red:49,57 yellow:48,57 turn:red", "danish,pawns=2"),
}
# Notes each step that a pawn is drawn on, in order.
FOLLOW_PAWNS = """() => {
  window.seen = [];
  const note = ({ target: { dataset }, oldValue }) =>
    dataset.step !== oldValue && seen.push(`${dataset.color} ${dataset.step}`);
  const options = { subtree: true, attributeFilter: ["data-step"], attributeOldValue: true };
  new MutationObserver((changes) => changes.forEach(note)).observe(document.querySelector(".pawns"), options);
}"""


def board_of(visitor):
    return visitor.page.locator(".stage .board, .viewer .board")


@pytest.mark.parametrize("name", LATE)
def test_a_board_is_played_to_its_winner_then_replayed_and_played_again(visit, game_at, name):
    position, rules = LATE[name]
    bots = {color: "bot:medium" for color in COLORS[1:] if color in position}
    game = game_at(position, rules, seats=bots)
    you = visit(SMALL_PHONE).sit(game)
    expect(board_of(you)).to_have_attribute("data-board", name)
    you.play_out()

    end = ludo.Game.from_record(game.record())
    bot = you.speech.say(f"common.color.{end.winner}.bot")
    verdict = "You win!" if end.winner == "red" else f"{bot} wins!"
    expect(you.sheet).to_contain_text(verdict)
    expect(you.player(end.winner).locator(".lanes")).to_have_attribute(
        "aria-label", "{0} of {0} finished".format(len(end.position.pawns["red"]))
    )
    you.use(you.link("Replay"))
    you.page.locator(".lines button").last.tap()
    for color, steps in end.position.pawns.items():
        expect_pawns(you, color, sorted(steps))
    you.use(you.link("Back to the game"))
    you.use(you.button("Rematch"))
    you.page.wait_for_url(lambda url: game.id not in url)
    expect(board_of(you)).to_have_attribute("data-board", name)


def test_six_people_finish_a_room_by_link(friend, client):
    seats = dict.fromkeys(COLORS, "open") | {"red": "human"}
    record = record_from(" ".join(f"{color}:56" for color in COLORS) + " turn:purple", "pawns=1")
    game = RemoteGame.create(client, seats, record=record)
    automatic = {"settings": {"autoRoll": True}}
    host = friend(DESKTOP, **automatic).hold(game)
    guests = [friend(DESKTOP, **automatic).open(f"game/{game.id}") for _ in COLORS[1:]]
    for color, guest in zip(COLORS[1:], guests, strict=True):
        join(guest, f"Guest {color}")
    expect(seat(host, "purple")).to_contain_text("Guest purple")
    host.use(host.button("Start the game"))

    expect(host.sheet.locator("[data-verdict]")).to_have_attribute("data-verdict", "proven")
    winner = game.state()["winner"]
    for person in (host, *guests):
        expect(person.sheet.locator(".podium")).to_have_attribute("data-color", winner)
        expect(person.sheet.locator(".figures thead th")).to_have_count(6)


def test_a_lobby_that_loses_its_last_orange_seat_goes_back_to_four_arms(friend, client):
    game = RemoteGame.create(client, {"red": "human", "green": "bot:easy", "orange": "open"})
    you = friend(DESKTOP).hold(game)
    expect(you.page.locator(".lobby-board")).to_contain_text("six arms")
    you.use(you.button("Change the orange seat"))
    you.use(you.button("Remove the seat"))
    expect(you.page.locator(".lobby-board")).to_contain_text("four arms")
    ok(game.post("start"))
    expect(board_of(you)).to_have_attribute("data-board", "cross")


@pytest.mark.parametrize(
    ("rivals", "move", "button", "seen", "told"),
    [
        ("0,0", "3-12", "Jump next star", [4, 5, 12], "moved 2 on and jumped to the next star"),
        ("44,44", "3-0", "Sent back by a pair", [4, 5, 0], "2 on and was sent back by green\u2019s pair"),
        ("51,51", "3-0", "Sent back by a pair", [4, 5, 12, 0], "jumped and was sent back by green"),
        ("0,44", "3-12", "Capture green", [4, 5, "green 0", 12], "2 on, captured green and jumped to"),
    ],
)
def test_a_jump_and_a_pawn_sent_back_are_foretold_acted_out_and_told(
    visit, game_at, rivals, move, button, seen, told
):
    game = game_at(f"red:3,20 green:{rivals} turn:red", "danish,pawns=2", lines="red 2")
    you = visit(SMALL_PHONE, settings={"speed": "fast"}, reduced_motion="no-preference").sit(game)
    expect(you.choice(move)).to_contain_text(button)
    expect(you.page.locator(".warning")).to_have_count(int(move.endswith("-0")))
    you.page.evaluate(FOLLOW_PAWNS)
    you.move(move)
    expect(you.detail).to_contain_text(told)
    expect(you.page.locator(".move-list li").first).to_contain_text(told)
    assert you.page.evaluate("seen") == [f"red {each}" if isinstance(each, int) else each for each in seen]


@pytest.mark.parametrize(
    ("pawns", "die", "move", "duty", "listed"),
    [
        ("0,1,17,44", 4, "1-5", "The start must be cleared", "(the start had to be cleared)"),
        ("0,5,17,44", 6, "0-1", "A roll that can bring a pawn out must.", "(a pawn had to come out)"),
    ],
)
def test_a_forced_german_move_names_its_duty(visit, game_at, pawns, die, move, duty, listed):
    game = game_at(f"red:{pawns} yellow:0,0,0,0 turn:red", "german", lines=f"red {die}")
    you = visit(settings=MANUAL).sit(game)
    expect(you.detail).to_contain_text(duty)
    you.move(move)
    expect(you.page.locator(".move-list li").first).to_contain_text(listed)


def test_moves_that_all_lose_their_pawn_say_so_and_show_what_they_capture(visit, game_at):
    game = game_at("red:3,10,57 green:44,51,51 turn:red", "danish,pawns=3", lines="red 2")
    you = visit(settings=MANUAL).sit(game)
    expect(you.detail).to_contain_text("Each of the 2 moves loses its pawn.")
    expect(you.choice("3-0")).to_contain_text("Sent back after taking green")
    expect(you.choice("10-0")).to_contain_text("Sent back by a pair")


def test_the_goal_row_and_a_pawn_in_the_way_are_told_as_such(visit):
    lines = "red 5\nyellow 1\nred 6\nyellow 1\nred 3 39-42\nyellow 1\nred 1 42-43\n"
    record = record_at(
        "red:0,39,44 yellow:0,0,0 turn:red", "board=german,pawns=3,entry_rolls=2,extra_roll_on=none", lines
    )
    you = open_record(visit(), record, "Replay")
    told = you.page.locator(".lines button")
    expect(told.nth(0)).to_contain_text("no move: own pawn in the way")
    expect(told.nth(2)).to_contain_text("no move: too far for the goal row")
    expect(told.nth(4)).to_contain_text("moved 3 on, onto goal square 2")
    told.last.click()
    expect(told.last).to_contain_text("moved up to goal square 3")
    assert "Red: the yard, goal square 3, goal square 4." in board_of(you).get_attribute("aria-label")


def test_the_hint_gives_the_danish_boards_own_reasons(visit, game_at):
    game = game_at("red:2,6,19,57 green:0,0,0,9 turn:red", "danish", lines="red 3")
    you = visit(settings=MANUAL).sit(game)
    you.tool("Hint")
    for move, reason in (("2-12", "Jumps to"), ("6-9", "Reaches a globe"), ("19-0", "sent back to the yard")):
        expect(you.page.locator(f'.ranking [data-move="{move}"]')).to_contain_text(reason)


@pytest.mark.parametrize(
    ("position", "rules", "played", "other", "rests"),
    [
        ("red:3,20 purple:0,57 turn:red", "pawns=2", "20-22", "3-5", [5, 20]),
        ("red:3,39 green:0,44 turn:red", "german,pawns=2", "3-5", "39-41", [3, 41]),
        ("red:3,20 green:9,57 turn:red", "danish,pawns=2", "20-0", "3-12", [12, 20]),
    ],
)
def test_a_move_is_reviewed_and_another_is_tried(visit, position, rules, played, other, rests):
    you = open_record(visit(), record_at(position, rules, f"red 2 {played}\n"), "Review")
    you.page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    you.page.keyboard.press("End")
    you.page.locator(".why").click()
    expect(you.page.locator(".callouts .grade")).to_have_count(2)
    you.use(you.button("Try again"))
    you.page.locator(f'.lesson .choice[data-move="{other}"]').click()
    expect_pawns(you, "red", rests)


def test_pawns_on_six_arms_are_as_large_as_on_four(visit, game_at):
    you = visit(SMALL_PHONE)

    def pawn_width(position):
        you.sit(game_at(position, "pawns=1"))
        return you.page.locator('.pawn[data-color="red"] .sprite').bounding_box()["width"]

    assert pawn_width("red:9 purple:0 turn:red") >= pawn_width("red:9 blue:0 turn:red") - 0.1 > 24
    assert pawn_width("red:0 purple:0 turn:red") > 25


@pytest.mark.parametrize(
    ("choice", "said", "unsaid"),
    [
        ("Six arms", ["Up to six play", "step 53", "a 4 the finish"], "Two to four"),
        ("German", ["Two duties", "step 40", "The goal row"], "ramp"),
        ("Danish", ["Stars", "Globes", "Pairs"], "blockade"),
    ],
)
def test_how_to_play_explains_the_chosen_board(visit, choice, said, unsaid):
    you = visit(SMALL_PHONE).open()
    you.pick("6" if choice == "Six arms" else choice)
    you.use(you.link("How to play"))
    rulebook = you.page.locator(".rulebook")
    for words in said:
        expect(rulebook).to_contain_text(words)
    expect(rulebook).not_to_contain_text(unsaid)
    expect(rulebook.locator(".board")).to_have_attribute("data-board", choice.lower().replace(" ", "_"))
