"""The review on a phone: findings first and as they come, the way back, and the quiz."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import ludo
from ludo import coach
from ludo.coach.reviews import Reviewing
from ludo.service.reviews import progress_view
from tests.support.client import RemoteGame, ok
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import DESKTOP, PHONE, REVIEW_PATIENCE_MS, record_at
from tests.web.layout import Inspector, in_each_language, is_in_sight
from tests.web.sites import SITE_PATIENCE_MS, arrive, wait_until_offline_ready
from tests.web.viewing import expect_line, expect_pawns, open_record, upload

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
NAME = "Wolfeschlegelsteinhausenbergerdorff Jr."
# Red passes up a capture twice, and the second costs more. The rules are solved, so the figures are exact.
TWICE = record_at(
    "red:18,40 yellow:48,57 turn:red",
    "pawns=2",
    f"name red: {NAME}\nbot yellow: easy\nred 4 40-44\nyellow 1 48-49\nred 5 44-49\nyellow 5 49-54\n",
)
FIRST_MISTAKE = ".costliest li:first-child .option"


@pytest.fixture(scope="module")
def review():
    return coach.review(ludo.Game.from_record(TWICE))


def reviewing(visitor):
    open_record(visitor, TWICE, "Review").page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    return visitor


def scroll_of(page):
    return page.locator(".viewer-side").evaluate("side => side.scrollTop")


def hold_after_findings(page):
    """The first answer has one mistake, and the next is held back."""
    work, held = Reviewing(ludo.Game.from_record(TWICE)), []
    next(work.grading())
    page.route("**/api/internal/review", lambda route: held.append(route), times=1)
    page.route("**/api/internal/review", lambda route: route.fulfill(json=progress_view(work)), times=1)
    return held


def test_accuracy_and_the_worst_move_show_without_scrolling_and_the_list_is_marked(visit, review, axe):
    you = reviewing(visit(SMALL_PHONE))
    page = you.page
    expect(page.locator(".accuracy")).to_have_text(f"Your accuracy{review.players['red'].accuracy:.0%}")
    expect(page.locator(FIRST_MISTAKE)).to_have_attribute("data-entry", str(review.costliest[0].entry))
    assert all(is_in_sight(page, each) for each in (".accuracy", '[data-key="learn"]', FIRST_MISTAKE))
    expect(page.locator(".sums")).to_contain_text("The remainder is what neither dice nor moves explain.")
    assert you.violations() == []
    you.pick("Moves")
    expect(page.locator(".lines button")).to_contain_text(["Big mistake", "", "Big mistake", ""])
    expect(page.locator(".lines .grade")).to_have_count(2)
    assert is_in_sight(page, ".transport")


def test_findings_show_as_they_come_under_a_bar_that_stays_in_sight(visit):
    you = visit(SMALL_PHONE)
    page, held = you.page, hold_after_findings(you.page)
    open_record(you, TWICE, "Review")
    expect(page.locator(".costliest .option")).to_have_count(1)
    expect(page.locator(".accuracy")).to_contain_text("≈")
    expect(you.button("Learn from your mistakes")).to_be_disabled()
    assert all(is_in_sight(page, each) for each in (".review progress", FIRST_MISTAKE))
    page.locator(".viewer-side").evaluate("side => side.scrollTo(0, 250)")
    assert is_in_sight(page, ".review progress")
    held[0].continue_()
    expect(page.locator(".costliest .option")).to_have_count(2, timeout=REVIEW_PATIENCE_MS)
    expect(page.locator(".review progress")).to_have_count(0)
    expect(page.locator(".accuracy")).not_to_contain_text("≈")


def test_back_returns_to_the_same_place_from_a_lesson_the_analysis_board_and_a_reload(visit):
    you = reviewing(visit(SMALL_PHONE))
    page, mistake = you.page, you.page.locator(".costliest .option").last
    page.keyboard.press("End")
    page.locator(".viewer-side").evaluate("side => side.scrollTo(0, 90)")

    def expect_the_place():
        expect(page.locator(".summary")).to_be_visible()
        expect_line(you, 4)
        assert scroll_of(page) == 90

    for go_back in (page.go_back, you.button("Back to the review").tap):
        mistake.tap()
        expect(page.locator(".lesson .option")).to_have_count(2)
        go_back()
        expect_the_place()
        expect(mistake).to_be_focused()
    page.reload()
    expect_the_place()
    you.link("Analyse this position").tap()
    expect(page.locator(".review")).to_have_count(0)
    assert unquote(page.url).endswith("/red:18,49 yellow:54,57 turn:red")
    page.go_back()
    expect_the_place()

    page.locator('.costliest [data-entry="0"]').tap()
    you.link("Analyse this position").tap()
    expect(page.locator(".review")).to_have_count(0)
    assert unquote(page.url).endswith("/red:18,40 yellow:48,57 turn:red die:4")
    page.go_back()
    expect(page.locator(".lesson .option")).to_have_count(2)
    page.go_back()
    expect_the_place()
    page.go_back()
    expect(page.locator(".record-page")).to_be_visible()


@pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_quiz_goes_in_the_games_order_and_tells_nothing_before_a_try(visit, device, axe):
    you = reviewing(visit(device))
    page, lesson = you.page, you.page.locator(".lesson")

    def expect_a_question(number, steps):
        expect(lesson.locator("h2")).to_have_text(f"Mistake {number} of 2")
        expect(lesson.locator(".choice")).to_have_count(2)
        expect_pawns(you, "red", steps)
        page.keyboard.press("w")
        told = page.locator(".viewer").aria_snapshot() + page.locator(".viewer").inner_text()
        assert not re.search(r"Best|Better|Played|Big mistake|%|points|Analyse|answer|rolled", told)
        expect(page.locator(".callouts .grade, .preview, .pawn.pointed")).to_have_count(0)

    you.use(you.button("Learn from your mistakes"))
    expect_a_question(1, [18, 40])
    assert you.violations() == []
    you.use(page.locator('.lesson [data-move="40-44"]'))
    expect(lesson).to_contain_text("Look again")
    expect(lesson).not_to_contain_text("capture yellow")
    you.use(you.button("Show the answer"))
    expect(lesson.locator(".option .grade")).to_have_text(["Played", "Better"])
    expect(lesson).to_contain_text("capture yellow")
    you.use(you.button("Next mistake"))
    expect_a_question(2, [18, 44])
    you.use(page.locator('.lesson [data-move="18-23"]'))
    expect(lesson).to_contain_text("That is the best move")
    you.use(you.button("Finish"))
    expect(lesson).to_contain_text("Best move at the first try: 1 of 2.")
    you.use(you.button("Close"))
    expect(you.button("Learn from your mistakes")).to_be_focused()


def test_a_reload_keeps_the_quizs_first_tries(visit):
    you = reviewing(visit(SMALL_PHONE))
    lesson = you.page.locator(".lesson")
    you.use(you.button("Learn from your mistakes"))
    you.use(lesson.locator('[data-move="40-44"]'))
    expect(lesson).to_contain_text("Look again")
    you.page.reload()
    for move, onward in (("18-22", "Next mistake"), ("18-23", "Finish")):
        you.use(lesson.locator(f'[data-move="{move}"]'))
        expect(lesson).to_contain_text("That is the best move")
        you.use(you.button(onward))
    expect(lesson).to_contain_text("Best move at the first try: 1 of 2.")


def test_the_buttons_show_under_three_drawbacks(visit):
    position = "red:0,32,57,57 green:0,24,57,57 yellow:24,55,55,57 turn:red"
    you = open_record(visit(SMALL_PHONE), record_at(position, lines="red 6 32-38\n"), "Review")
    you.page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    you.use(you.page.locator(FIRST_MISTAKE))
    expect(you.page.locator(".lesson .drawbacks")).to_have_text(re.compile(r"(.+?\.){3}"))
    expect(you.page.locator(".more-below button:visible")).to_have_count(0)
    assert is_in_sight(you.page, ".lesson .button")


def test_players_are_called_as_at_the_table_and_bots_show_their_faces(visit):
    lines = "name red: Asha\nbot yellow: easy\nred 4 18-22\n"
    record = record_at("red:18,40 yellow:48,57 turn:red", "pawns=2", f"{lines}yellow 1\n")
    you = open_record(visit(SMALL_PHONE), record, "Review")
    page = you.page
    expect(page.locator(".sums .moments")).to_contain_text("captured Sunny", timeout=REVIEW_PATIENCE_MS)
    expect(page.locator(".sums .moments .option").first).to_have_accessible_name(re.compile("Asha ?: Lucky"))
    you.pick("Moves")
    you.use(page.locator(".lines button").first)
    for part in (".lines", ".caption"):
        expect(page.locator(part)).to_contain_text("captured Sunny")
    for part in (".lines", ".findings", ".summary"):
        expect(page.locator(f"{part} .bot-face")).to_have_count(1)
        you.pick("Review")


def test_a_room_without_hints_has_no_review_or_analysis_in_play(visit, client):
    record = record_at("red:18,40 yellow:48,57 turn:red", "pawns=2", "red 4 40-44\n")
    room = RemoteGame.started_room(client, record=record)
    you = visit(SMALL_PHONE).hold(room).open(f"review/{room.id}")
    expect(you.page.locator(".coach-off")).to_be_visible()
    expect(you.page.locator(".lines button")).to_have_count(1)
    expect(you.page.locator('.review, .to-analysis, [value="review"]')).to_have_count(0)
    ok(room.post("resign", seq=room.state()["seq"], color="red"))
    you.page.reload()
    you.pick("Review")
    expect(you.page.locator(FIRST_MISTAKE)).to_be_visible(timeout=REVIEW_PATIENCE_MS)
    expect(you.link("Analyse this position")).to_be_visible()


@in_each_language
def test_the_layout_of_the_findings_and_the_quiz(visit):
    you, inspector = visit(DESKTOP), Inspector([NAME])
    page, held, learn = you.page, hold_after_findings(you.page), '[data-key="learn"]'
    upload(you, TWICE)
    page.locator('[href="#/record/review"]').click()
    inspector.look(you, "findings-coming", FIRST_MISTAKE, [".review progress", ".accuracy"])
    held[0].continue_()
    page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    inspector.look(you, "findings", ".summary", [".accuracy", learn, FIRST_MISTAKE])
    page.locator('.findings [value="everyone"]').click()
    inspector.look(you, "findings-of-all", ".accuracy li")
    page.locator(learn).click()
    inspector.look(you, "quiz", ".lesson .choice", [".lesson .choice"])
    you.use(page.locator('.lesson [data-move="40-44"]'))
    inspector.look(you, "quiz-wrong", ".lesson .option", [".lesson .button"], ".more-below button:visible")
    page.locator(".lesson .button").last.click()
    for shown in (".lesson .column-head", ".lesson .choice"):
        page.locator(shown).first.wait_for()
        you.use(page.locator(".lesson .button").last)
    inspector.look(you, "quiz-over", ".lesson .primary", [".lesson .button"])
    page.go_back()
    page.locator('.viewer [value="replay"]').click()
    inspector.look(you, "marked-moves", ".lines .grade")
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_bar_of_chances_comes_once_its_lost_styles_do(visit, game_at):
    you = visit(PHONE, settings={"chances": True, "autoMove": False}, first_visit=True)
    you.page.route("**/coach/coach.css", lambda route: route.abort())
    with you.page.expect_response("**/chances?*"):
        you.sit(game_at("red:18,40 yellow:48,57 turn:red die:4", "pawns=2"))
    expect(you.page.locator(".chances")).to_have_count(0)
    you.page.unroute("**/coach/coach.css")
    you.move("40-44")
    expect(you.page.locator(".chances")).to_contain_text("%")
    you.forgive("ERR_FAILED")


NOTE_REQUESTS = """{
  window.asked = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) { asked.push(message.path); post.call(this, message); };
}"""
STORED_OF = """async (records) => {
  const { storedReview, storeReview } = await import(document.querySelector("script[type=module]").src
    .replace("main.js", "device/stored-reviews.js"));
  for (const record of records) {
    await storeReview(record, { record }, 40);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  return Promise.all(records.map(storedReview));
}"""


@needs_pyodide
def test_the_site_studies_in_play_and_stores_the_review(visit, tmp_path):
    with FileServer(tmp_path) as files:
        you = arrive(visit, files)
        page = you.page
        wait_until_offline_ready(you)
        page.evaluate(f"() => {NOTE_REQUESTS}")
        you.use(you.button("Play"))
        you.play_out()
        assert any(str(path).endswith("/study") for path in page.evaluate("asked"))
        you.use(you.link("Review"))
        page.locator(".summary").wait_for(timeout=SITE_PATIENCE_MS)
        shown = page.locator(".review").inner_text()
        you.context.add_init_script(NOTE_REQUESTS)
        page.reload()
        page.locator(".summary").wait_for(timeout=SITE_PATIENCE_MS)
        assert page.locator(".review").inner_text() == shown
        assert "internal/review" not in page.evaluate("asked")
        assert page.evaluate(STORED_OF, ["a", "b", "c"]) == [None, {"record": "b"}, {"record": "c"}]
