"""Hints, the review, the quiz and the analysis board, with several dice in hand and with shut ramps."""

import pytest
from playwright.sync_api import expect

import ludo
from ludo import coach
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import PHONE, SHORT_PHONE
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL
from tests.web.sites import SITE_PATIENCE_MS, arrive
from tests.web.test_analysis import at, expect_position, play
from tests.web.viewing import expect_pawns, open_record

# Red's 3 takes yellow's last pawn, which is nearly home.
CAPTURE = "red:5,20,57,57 yellow:49,57,57,57 turn:red"
CROWD = "red:4,9,30,47 green:0,0,0,2 yellow:0,14,14,37 blue:0,3,45,57 turn:red"


def missed_capture(start=CAPTURE, rolls=(3, 4), moves=("5-9", "9-12")):
    game = ludo.Game.from_position(start, "dice=2")
    for die in rolls:
        game.roll(die)
    for move in moves:
        game.play(move)
    return game.record()


def reviewing(visitor, record):
    open_record(visitor, record, "Review").page.locator(".summary").wait_for(timeout=SITE_PATIENCE_MS)
    return visitor


def pick(you, move):
    you.use(you.page.locator(f'.lesson .choice[data-move="{move}"]'))


def press_face(you, face):
    you.use(you.page.locator(f'[data-key="roll-{face}"]'))


def test_a_hint_names_and_draws_the_rest_of_the_hand(visit, game_at):
    you = visit(PHONE, settings=MANUAL).sit(game_at(CAPTURE, "dice=2", lines="red 3\nred 4"))
    best = coach.hint(ludo.Game.from_position(f"{CAPTURE} die:4,3", "dice=2")).moves[0]
    you.use(you.button("Hint"))
    first = you.page.locator(".ranking .option").first
    expect(first).to_have_attribute("data-move", str(best.move))
    expect(first.locator(".option-then")).to_have_attribute("data-then", str(best.then[0]))
    expect(first).to_contain_text("Captures yellow")
    expect(you.page.locator(".board .preview")).to_have_count(2)
    play(you, best.move)
    expect(you.page.locator(".board .later")).to_have_count(0)


def test_a_finding_shows_both_whole_hands(visit):
    you = reviewing(visit(PHONE), missed_capture())
    finding = you.page.locator(".costliest .option")
    expect(finding.locator(".die-face")).to_have_count(2)
    expect(finding).to_contain_text("moved 4 on; then moved 3 on")
    you.use(finding)
    played, better = you.page.locator(".lesson .option").first, you.page.locator(".lesson .option").last
    expect(played.locator(".option-then")).to_have_attribute("data-then", "9-12")
    expect(played).to_contain_text("Passes up the chance to capture yellow")
    expect(better).to_contain_text("Captures yellow")


def test_a_hand_that_the_game_left_unfinished_shows_only_what_was_played(visit):
    you = reviewing(visit(PHONE), missed_capture(moves=["5-8"]))
    you.use(you.page.locator(".costliest .option"))
    expect(you.page.locator(".lesson .option")).to_have_count(2)
    expect(you.page.locator(".lesson .option").first.locator(".option-then")).to_have_count(0)


@pytest.mark.parametrize(
    "record", [missed_capture(), missed_capture(f"{CAPTURE} die:4,3", ())], ids=["rolled", "given"]
)
def test_the_quiz_asks_for_each_move_and_accepts_either_order(visit, record):
    best = coach.review(ludo.Game.from_record(record)).costliest[0].best
    other = next(move for move in (best.move, *best.then) if not move.captures)
    you = reviewing(visit(PHONE), record)
    you.use(you.page.locator('[data-key="learn"]'))
    pick(you, "5-8/3")
    expect(you.page.locator(".lesson-say")).to_contain_text("And what next?")
    expect_pawns(you, "red", [8, 20, 57, 57])
    pick(you, "8-12")
    expect(you.page.locator(".lesson-say")).to_have_text("That is no better than in the game. Look again.")
    you.use(you.button("Try again"))
    pick(you, "20-23/3")
    pick(you, f"{other.start}-{other.end}")
    expect(you.page.locator(".lesson-say")).to_contain_text("Yes! That is the best move")


def test_the_analysis_board_fills_a_hand_and_plays_it_out(visit):
    you = visit(PHONE).open(at(CAPTURE, "nigerian"))
    press_face(you, 3)
    expect_position(you, f"{CAPTURE} held:3", "nigerian")
    expect(you.page.locator(".shares li")).to_have_count(2)
    press_face(you, 4)
    expect(you.page.locator("#status")).to_have_text("Red to play a 4 and a 3")
    play(you, "20-57/3")
    expect_position(you, "red:5,57,57,57 yellow:0,57,57,57 turn:red die:4", "nigerian")
    play(you, "5-9")
    expect(you.page.locator(".tried li")).to_have_count(2)
    you.page.locator('[data-key="roll-6"]').dblclick()
    after = "red:9,57,57,57 yellow:0,57,57,57 turn:yellow"
    expect_position(you, f"{after} die:6,6 again:1", "nigerian")
    you.use(you.button("Clear the dice"))
    expect_position(you, after, "nigerian")


def test_ramps_are_opened_and_a_pawn_is_sent_past_a_shut_one(visit):
    you = visit(PHONE).open(at("red:0,0,0,51 yellow:0,0,0,53 turn:red", "master"))
    expect(you.page.locator(".study-problem")).to_contain_text(
        "Yellow has a pawn on step 53, but its ramp is shut"
    )
    expect(you.page.locator(".shut-ramp")).to_have_count(2)
    you.use(you.page.locator('[data-key="opened-yellow"]'))
    expect(you.page.locator(".study-problem")).to_be_empty()
    expect(you.page.locator(".shut-ramp")).to_have_count(1)
    you.page.locator('[data-key="red-3"]').focus()
    you.use(you.button("Move the pawn one step on"))
    expect_position(you, "red:0,0,0,58 yellow:0,0,0,53 turn:red open:yellow", "master")
    expect_pawns(you, "red", [0, 0, 0, 58])


@needs_pyodide
def test_the_site_reviews_and_analyses_hands(visit, tmp_path):
    with FileServer(tmp_path) as files:
        you = reviewing(arrive(visit, files), missed_capture())
        you.use(you.page.locator(".costliest .option"))
        you.page.locator('.lesson [data-then="9-12"]').wait_for()
        you.open(at(f"{CAPTURE} die:4,3", "nigerian"))
        you.page.locator(".ranking").wait_for()
        expect(you.page.locator(".ranking .option").first).to_contain_text("straight to the finish")


@in_each_language
def test_they_fit_and_axe_finds_nothing(visit, axe, speech):
    you, inspector = visit(SHORT_PHONE).open(), Inspector([])
    you.open(at(f"{CROWD} die:6,6,3", "stars,bank_sixes=true"))
    inspector.look(you, "analysis-hand", ".option-then", in_sight=[".board", ".rolls"])
    assert you.violations() == []
    you.open(at(CROWD, "master"))
    inspector.look(you, "analysis-ramps", ".open-ramps", in_sight=[".board"])
    assert you.violations() == []
    file = {"name": "game.ludo", "mimeType": "text/plain", "buffer": missed_capture().encode()}
    you.open().page.locator("input[type=file]").set_input_files(file)
    you.use(you.page.locator('.record-page a[href*="review"]'))
    inspector.look(you, "review-hand", ".costliest .option")
    you.use(you.page.locator(".costliest .option"))
    inspector.look(you, "lesson-hand", ".lesson .option-then")
    assert you.violations() == []
    assert inspector.faults == []
