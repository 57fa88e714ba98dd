"""The practice game is played to its end, holds to the engine, and leaves nothing behind."""

import pytest
from playwright.sync_api import expect

from scripts import page_data
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import SHORT_KEYBOARD, SHORT_PHONE
from tests.web.layout import is_in_sight
from tests.web.sites import arrive

OFFER = "New to Ludo? Learn in 2 minutes"


def expect_cue(you, words):
    expect(you.page.locator(".cue")).to_contain_text(words)
    assert all(is_in_sight(you.page, part) for part in (".practice-board", ".turn", ".practice-foot small"))


def steps(you, color):
    pawns = you.page.locator(f'.pawn[data-color="{color}"]')
    return sorted(pawns.evaluate_all("nodes => nodes.map(node => Number(node.dataset.step))"))


def move(you, text):
    you.choice(text).wait_for()
    you.move(text)


def go_on(you, control):
    expect(control).to_be_focused()
    you.use(control)


def test_the_lessons_are_what_the_engine_gives():
    written = page_data.LESSONS_FILE.read_text(encoding="utf-8")
    assert written == page_data.lessons_module(), "run python scripts/page_data.py"


def test_each_lesson_shows_what_it_says():
    enter, capture, blockade, finish = (lesson["turns"] for lesson in page_data.lessons())
    reasons = [{each["reason"] for each in turn["obstacles"]} for turn in (enter[0], blockade[1], finish[0])]
    assert reasons == [{"needs_entry_roll"}, {"blocked", "needs_entry_roll"}, {"overshoots"}]
    assert [each["text"] for each in capture[0]["rolled"]["moves"] if each["captures"]] == [
        capture[0]["move"]
    ]
    assert [text for text, board in blockade[0]["outcomes"].items() if board["blockades"]] == [
        blockade[0]["move"]
    ]
    assert finish[-1]["outcomes"][finish[-1]["move"]]["winner"] == "red"


@pytest.mark.parametrize("device", [SHORT_PHONE, SHORT_KEYBOARD], ids=["touch", "keyboard"])
def test_it_is_finished_with_mistakes_and_leaves_no_game(visit, device):
    you = visit(device).open()
    asked = []
    you.page.route("**/api/**", lambda route: (asked.append(route.request), route.continue_()))
    you.use(you.link(OFFER))
    expect(you.page.get_by_role("heading", level=1)).to_have_text("Practice")
    you.roll()
    expect_cue(you, "Only a 6")
    you.roll()
    expect_cue(you, "A 6!")
    move(you, "0-1")
    you.roll()
    move(you, "1-5")
    expect_cue(you, "clockwise")
    assert steps(you, "red") == [0, 0, 0, 5]
    go_on(you, you.button("Next"))

    you.roll()
    move(you, "5-8")
    expect_cue(you, "Try your other pawn")
    move(you, "16-19")
    expect_cue(you, "Captured!")
    assert (steps(you, "red"), steps(you, "green")) == ([0, 0, 5, 19], [0, 0, 0, 0])
    go_on(you, you.button("Next"))

    you.roll()
    move(you, "22-26")
    expect_cue(you, "apart")
    move(you, "18-22")
    expect_cue(you, "is stuck")
    assert (steps(you, "red"), steps(you, "green")) == ([0, 0, 22, 22], [0, 0, 0, 6])
    go_on(you, you.button("Next"))

    you.roll()
    expect_cue(you, "exact number")
    you.roll()
    move(you, "54-57")
    expect_cue(you, "you win")
    go_on(you, you.link("Choose a game"))

    you.button("Play").wait_for()
    expect(you.link(OFFER)).to_have_count(0)
    assert {each.method for each in asked if "/backup/" not in each.url} == {"GET"}
    assert sorted(you.page.evaluate("Object.keys(localStorage)")) == [
        "ludo.backed-up",
        "ludo.practice-offered",
        "ludo.settings",
    ]


def test_a_reload_goes_on_from_the_same_lesson_and_a_new_visit_from_the_first(visit):
    you = visit(SHORT_PHONE).open("practice")
    progress = you.page.locator(".practice-progress")
    you.roll()
    expect_cue(you, "Only a 6")
    you.roll()
    you.choice("0-1").wait_for()
    assert you.page.locator('.corner[data-color="red"] .bubble').count() == 0  # It said "needs a six".
    move(you, "0-1")
    you.roll()
    move(you, "1-5")
    go_on(you, you.button("Next"))
    expect(progress).to_have_text("Lesson 2 of 4")
    you.page.reload()
    expect(progress).to_have_text("Lesson 2 of 4")
    you.roll()
    move(you, "16-19")
    expect_cue(you, "Captured!")
    you.use(you.link("Skip"))
    you.button("Play").wait_for()
    you.open("practice")
    expect(progress).to_have_text("Lesson 1 of 4")


@pytest.mark.parametrize("answer", ["declined", "skipped", "played instead"])
def test_it_is_offered_once_and_stays_under_how_to_play(visit, answer):
    you = visit(SHORT_PHONE).open()
    if answer == "declined":
        you.use(you.button("No, thanks"))
    elif answer == "skipped":
        you.use(you.link(OFFER))
        you.use(you.link("Skip"))
    else:
        you.use(you.button("Play"))
        you.wait_for_turn()
    you.open().page.reload()
    you.button("Play").wait_for()
    expect(you.link(OFFER)).to_have_count(0)
    you.use(you.link("How to play"))
    you.use(you.page.get_by_role("link", name="Learn Classic by playing"))
    expect_cue(you, "Press the die")


@needs_pyodide
def test_the_static_site_teaches_while_python_does_not_answer(visit, tmp_path):
    def deaf_to_python(*arguments, **options):
        visitor = visit(*arguments, **options)
        visitor.context.add_init_script("Worker.prototype.postMessage = () => {}")
        return visitor

    with FileServer(tmp_path) as files:
        you = arrive(deaf_to_python, files, device=SHORT_PHONE)
        you.use(you.link(OFFER))
        you.roll()
        expect_cue(you, "Only a 6")
        you.roll()
        move(you, "0-1")
        expect_cue(you, "another roll")
        you.page.goto("about:blank")
