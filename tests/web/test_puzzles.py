"""Puzzles on the page, and with the analysis board on the static site."""

from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from ludo import coach
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import SHORT_KEYBOARD, SHORT_PHONE
from tests.web.layout import Inspector, in_each_language, is_in_sight
from tests.web.sites import HOLD_PYTHON, SITE_PATIENCE_MS, arrive, wait_until_offline_ready
from tests.web.test_analysis import expect_position

PUZZLES = coach.puzzles()
BY_ID = {puzzle.id: puzzle for puzzle in PUZZLES}
WIDEST = max(PUZZLES, key=lambda puzzle: (len(puzzle.chances), len(puzzle.game().players)))


def daily(day):
    return PUZZLES[(day - date(1970, 1, 1)).days % len(PUZZLES)]


def shown(you):
    return BY_ID[you.page.locator(".puzzle").get_attribute("data-puzzle")]


def expect_shown(you, puzzle):
    expect(you.page.locator(".puzzle")).to_have_attribute("data-puzzle", puzzle.id)


def solve(you):
    you.move(shown(you).best)
    expect(you.status).to_have_text("Solved!")


def miss(you):
    you.move(list(shown(you).chances)[-1])
    expect(you.status).to_have_text("There is a better move.")


def go_on(you, control):
    left = shown(you)
    you.use(control)
    you.page.locator(f'.puzzle:not([data-puzzle="{left.id}"])').wait_for()
    return shown(you)


@pytest.mark.parametrize("device", [SHORT_PHONE, SHORT_KEYBOARD], ids=["touch", "keyboard"])
def test_the_answer_is_hidden_until_it_is_tried_and_leads_to_the_analysis_board(visit, device):
    you = visit(device).open(f"puzzles/{WIDEST.id}")
    screen = you.page.locator(".puzzle")
    expect(you.status).to_have_text("Find the best move")
    offered = [each.get_attribute("data-move") for each in you.page.locator(".choice").all()]
    assert offered == [str(move) for move in WIDEST.game().legal_moves]
    expect(you.button("Show the answer")).to_have_count(0)
    miss(you)
    you.page.reload()
    expect(you.page.locator('.choice[aria-disabled="true"]')).to_have_count(1)
    expect(screen).not_to_contain_text("%")
    solve(you)
    for text, chance in WIDEST.chances.items():
        expect(you.page.locator(f'.option[data-move="{text}"]')).to_contain_text(f"{chance:.1%}")
    expect(you.page.locator(".option").first).to_have_attribute("data-move", WIDEST.best)
    expect(you.page.locator(".board .preview")).to_have_count(1)
    you.use(you.link("Open on the analysis board"))
    expect_position(you, WIDEST.position, WIDEST.rules)
    you.page.go_back()
    expect(you.status).to_have_text("Solved!")


def test_the_daily_puzzle_follows_the_local_date_and_a_missed_day_ends_the_streak(visit):
    you = visit(SHORT_PHONE, fake_clock=True, timezone_id="Pacific/Auckland")
    screen = you.page.locator(".puzzle")

    def on(day):
        you.page.clock.set_system_time(datetime(2027, 3, day - 1, 20, tzinfo=UTC))  # the next morning there
        you.page.goto("about:blank")
        expect_shown(you.open("puzzles"), daily(date(2027, 3, day)))

    for day, streak in ((10, 1), (11, 2)):
        on(day)
        expect(screen).to_contain_text(f"Days in a row: {streak - 1}")
        solve(you)
        expect(screen).to_contain_text(f"Days in a row: {streak}")
    on(11)
    expect(you.status).to_have_text("Solved!")
    expect(screen).to_contain_text("Days in a row: 2")
    on(12)
    miss(you)
    you.use(you.button("Show the answer"))
    on(12)
    expect(you.status).to_have_text("The answer")
    on(13)
    expect(screen).to_contain_text("Days in a row: 0")
    solve(you)
    expect(screen).to_contain_text("Days in a row: 1")


def test_puzzles_are_chosen_by_level_and_theme_and_only_first_tries_make_a_run(visit):
    you = visit(SHORT_PHONE).open("puzzles")
    today, screen = shown(you), you.page.locator(".puzzle")
    you.page.evaluate("""localStorage["ludo.puzzles"] = '{"solved": 7, "run": -2, "theme": "gone"}'""")
    you.use(you.button("Choose puzzles"))
    you.sheet.get_by_label("Level").select_option("hard")
    you.sheet.get_by_label("Theme").select_option("chase")
    fitting = [each for each in PUZZLES if each.level == "hard" and "chase" in each.themes]
    expect(you.sheet).to_contain_text(f"Solved: 0 of {len(fitting)}")
    seen = [go_on(you, you.button("Start"))]
    for run in (1, 2):
        solve(you)
        expect(screen).to_contain_text(f"Right in a row: {run}")
        seen.append(go_on(you, you.button("Next puzzle")))
    miss(you)
    solve(you)
    expect(screen).to_contain_text("Right in a row: 0")
    assert len({each.id for each in seen if each in fitting}) == 3
    you.use(you.button("Choose puzzles"))
    expect(you.sheet.locator("dd")).to_have_text(["0", "0", "2"])
    you.use(you.button("Today\u2019s puzzle"))
    expect_shown(you, today)


@in_each_language
def test_it_fits_and_axe_finds_nothing(visit, axe, speech):
    you, inspector = visit(SHORT_PHONE).open(), Inspector([])
    you.page.locator(".play").wait_for()
    assert all(is_in_sight(you.page, each) for each in (".game", ".play", '.top-bar [href="#/puzzles"]'))
    you.open(f"puzzles/{WIDEST.id}")
    inspector.look(you, "puzzle", ".choice", in_sight=[".board", ".choice", ".puzzle-foot"])
    assert you.violations() == []
    you.move(list(WIDEST.chances)[-1])
    inspector.look(you, "puzzle-missed", ".puzzle-answer .button", in_sight=[".choice"])
    assert you.violations() == []
    you.move(WIDEST.best)
    inspector.look(you, "puzzle-solved", ".ranking", in_sight=["#status", ".puzzle-foot"])
    assert you.violations() == []
    you.use(you.page.locator(".puzzle-foot .button").first)
    inspector.look(you, "puzzle-chooser", "dialog dl")
    assert you.violations() == []
    assert inspector.faults == []


@needs_pyodide
def test_offline_a_puzzle_needs_no_python_and_the_analysis_board_works(visit, tmp_path):
    with FileServer(tmp_path) as files:
        you = arrive(visit, files)
        wait_until_offline_ready(you)
    you.context.set_offline(True)
    you.page.add_init_script(HOLD_PYTHON)
    you.open(f"puzzles/{WIDEST.id}").page.reload()
    solve(you)
    you.page.evaluate("releasePython()")
    you.use(you.link("Open on the analysis board"))
    expect(you.page.locator(".analysis .option")).to_have_count(len(WIDEST.chances), timeout=SITE_PATIENCE_MS)
    you.use(you.page.locator(".ranking .icon-button").first)
    expect(you.page.locator(".shares li")).to_have_count(len(WIDEST.game().players), timeout=SITE_PATIENCE_MS)
    you.forgive("net::ERR")
