"""The coach on the page: the hint, the live chances and the review. Its figures are the library's."""

import random
import re

import pytest
from playwright.sync_api import expect

import ludo
from ludo import coach
from ludo.bots import warming
from ludo.core.boards import CROSS
from ludo.core.rules import PRESETS
from tests.support.client import ok
from tests.test_public_surface import reason_kinds
from tests.web.browser import DESKTOP, PHONE, REVIEW_PATIENCE_MS, record_at
from tests.web.viewing import expect_line, expect_pawns, open_record, press

# Red's 4 can capture a pawn that is nearly home. The rules are solved, so the figures are exact.
BEFORE, RULES = "red:18,40 yellow:48,57 turn:red", "pawns=2"
CHOICE = f"{BEFORE} die:4"
NAME = '<b>Zoë & "अमित"</b>'
MISSED = record_at(
    BEFORE,
    RULES,
    f"name red: {NAME}\nbot yellow: easy\nred 4 40-44\nyellow 5 48-53\nred 2 44-46\nyellow 4 53-57\n",
)


@pytest.fixture(scope="module", autouse=True)
def compiled_coach():
    """Fills the compile cache, so that the server's coach answers within a visitor's patience."""
    warming.compile_now(CROSS)


def percent(chance, digits=0):
    return f"{chance:.{digits}%}"


def shown_points(player):
    return [int(text.replace("\u2212", "-")) for text in player.locator(".account b").all_inner_texts()]


def test_the_hint_ranks_the_moves_previews_them_and_plays_one(visit, game_at, device, axe):
    best, worse = coach.hint(ludo.Game.from_position(CHOICE, RULES)).moves
    game = game_at(CHOICE, RULES)
    you = visit(device).sit(game)
    press(you, "Hint", "h")
    options = you.page.locator(".ranking .option")
    expect(options.locator(".option-chance")).to_have_text(
        [percent(best.chance, 1), percent(worse.chance, 1)]
    )
    expect(options.first).to_contain_text("Rear pawn, 4 on Best")
    expect(options.first).to_contain_text("Captures yellow")
    expect(you.page.locator(".pawn.threatened")).to_have_attribute("data-color", "yellow")
    expect(you.page.locator(".hint")).not_to_contain_text("approximate")
    assert you.violations() == []

    you.use(options.last)
    expect(you.page.locator(".pawn.pointed")).to_have_attribute("data-step", "40")
    press(you, "Close", "Escape")
    expect(you.page.locator('.pawn.pointed[data-step="40"]')).to_have_count(0)
    expect(you.choice("18-22")).to_be_focused()
    press(you, "Hint", "h")
    you.use(you.button("Play this move: Rear pawn, 4 on, from step 18 to step 22"))
    expect_pawns(you, "yellow", [0, 57])
    assert game.state()["position"] == "red:22,40 yellow:0,57 turn:yellow"


def test_every_reason_has_words(visit):
    values = {"color": "green", "step": 9, "place": 2, "risk": 0.11, "left": 0.05}
    reasons = [[{"kind": "advances"}, {"kind": kind, **values}] for kind in reason_kinds()]
    script = """async all => {
      const { withWording } = await import("/js/wording.js");
      const { reasonSentences } = await withWording(import("/js/coach/reasons.js"), "common", "coach");
      return all.map((reasons) => reasonSentences(reasons, false));
    }"""
    said = visit().open().page.evaluate(script, reasons)
    assert len(set(said)) == len(reasons)
    assert not re.search("undefined|NaN", " ".join(said))
    assert "Moves a pawn along. But the risk of capture is 11%." in said


def test_the_bar_follows_the_board_and_owns_up_when_the_coach_fails(visit, game_at, axe):
    game = game_at(CHOICE, RULES)
    you = visit(PHONE, settings={"chances": True, "autoMove": False}).sit(game)
    bar = you.page.locator(".chances")

    def expect_chances():
        chances = coach.win_chances(ludo.Game.from_position(game.state()["position"], RULES))
        expect(bar.locator("b")).to_have_text([percent(chance) for chance in chances.values()])

    expect_chances()
    assert bar.bounding_box()["height"] <= 28
    assert you.violations() == []
    you.move("40-44")
    expect_pawns(you, "red", [18, 44])
    expect_chances()

    you.page.route("**/chances?*", lambda route: route.abort())
    you.roll()
    expect(bar).to_have_accessible_name("Coach is away")
    expect(bar).not_to_contain_text("%")
    you.page.close()
    you.forgive("ERR_FAILED")


def test_the_bar_shows_no_old_figures_while_an_answer_hangs_or_when_it_comes_late(visit, game_at):
    game = game_at(CHOICE, RULES, own_dice=True)
    you, held = visit(PHONE, settings={"chances": True, "autoMove": False}).sit(game), []
    bar = you.page.locator(".chances")
    expect(bar).to_contain_text("%")
    you.page.route("**/chances?*", lambda route: held.append(route))
    with you.page.expect_request("**/chances?*"):
        you.move("40-44")
    expect(bar).to_have_accessible_name("Updating…")
    expect(bar).not_to_contain_text("%")

    you.throw(2)
    you.wait_for_seq(4)
    with you.page.expect_request("**/chances?*"):
        held[0].continue_()
    assert "%" not in bar.inner_text()
    you.page.unroute("**/chances?*")
    chances = coach.win_chances(ludo.Game.from_position(game.state()["position"], RULES))
    expect(bar.locator("b")).to_have_text([percent(chance) for chance in chances.values()])


def test_a_hint_for_a_later_position_than_the_boards_is_not_shown(visit, game_at):
    game = game_at(CHOICE, RULES, own_dice=True)
    you = visit(PHONE)
    you.page.route_web_socket("**/events?*", lambda socket: None)
    you.sit(game)
    ok(game.post("roll", seq=game.play()["seq"], die=2))
    press(you, "Hint", "h")
    expect(you.page.locator(".hint")).to_contain_text("The game has moved on")
    expect(you.page.locator(".ranking")).to_have_count(0)


# Whole games on the other boards would each wait for the compiler. test_boards.py reviews short ones.
@pytest.mark.parametrize("preset", [name for name in PRESETS if PRESETS[name]["board"] == "cross"])
def test_the_reviews_lines_as_shown_sum_to_the_result(visit, preset):
    you = visit(PHONE)
    for seed, (count, most_rolls) in enumerate([(2, 10_000), (4, 10_000), (3, 90)]):
        game = ludo.Game(4 if preset == "teams" else count, rules=preset, seed=seed)
        chance = random.Random(seed)
        while not game.is_over and len(game.history) < most_rolls:
            game.roll()
            while game.legal_moves:
                game.play(chance.choice(game.legal_moves))
        players = open_record(you, game.record(), "Review").page.locator(".summary li")
        expect(players).to_have_count(len(game.players), timeout=REVIEW_PATIENCE_MS)
        results = {}
        for player in players.all():
            *lines, result = shown_points(player)
            assert (len(lines), sum(lines)) == (6 if preset == "teams" else 5, result)
            expect(player.locator("dt").last).to_have_text("Result" if game.winner else "Chance now")
            results[player.get_attribute("data-color")] = result
        if game.winner:
            assert (results[game.winner], sum(results.values())) == (100, 200 if preset == "teams" else 100)


def test_a_lucky_roll_that_its_move_threw_away_is_called_wasted(visit):
    review = coach.review(ludo.Game.from_record(MISSED))
    you = open_record(visit(PHONE), MISSED, "Review")
    mistake, roll = (you.page.locator('.moments [data-entry="0"]').nth(index) for index in (0, 1))
    expect(mistake).to_contain_text("It wasted a lucky roll.")
    expect(roll).to_contain_text("Lucky, but wasted")
    expect(roll).to_contain_text(f"The move then cost {100 * review.decisions[0].loss:.1f} points.")


def test_under_untried_house_rules_the_figures_are_called_approximate(visit, game_at):
    game = game_at("red:0,0,18,40 yellow:0,0,9,48 turn:red die:4", "finish=bounce")
    you = visit(PHONE, settings={"chances": True}).sit(game)
    expect(you.page.locator(".chances")).to_contain_text("Rough chances")
    press(you, "Hint", "h")
    expect(you.page.locator(".hint")).to_contain_text("its figures are approximate")
    expect(you.page.locator(".option-chance").first).to_contain_text("≈")
    you.open(f"review/{game.id}")
    expect(you.page.locator(".review")).to_contain_text("its figures are approximate")
    expect(you.page.locator(".summary li").first).to_contain_text("No move was a choice")
    you.pick("All")
    expect(you.page.locator(".costliest")).to_have_text("Nobody made a costly move.")


def test_the_review_charts_the_chances_and_sums_up_luck_and_mistakes(visit, device, axe):
    review = coach.review(ludo.Game.from_record(MISSED))
    you = open_record(visit(device), MISSED, "Review")
    red = you.page.locator('.summary li[data-color="red"]')
    expect(red.locator("bdi")).to_have_text(NAME)
    expect(red.locator("h3 > span")).to_have_text("Lucky")
    assert shown_points(red) == list(review.players["red"].points.values())
    expect(red.locator('[data-grade="blunder"]')).to_have_text("1 big mistake")

    figures = you.page.locator(".readout b")
    expect(figures).to_have_text([percent(chance) for chance in review.chances[0].values()])
    press(you, "Next mistake", "n")
    expect_line(you, 1)
    expect(figures).to_have_text([percent(chance) for chance in review.chances[1].values()])
    expect(you.page.locator(".why .grade")).to_have_text("Big mistake")
    assert you.violations() == []

    you.pick("Sunny")
    expect(you.page.locator(".costliest")).to_have_text("Sunny made no costly move.")
    you.pick("Moves")
    expect(you.page.locator(".chart-head h2")).to_have_text("The race")
    assert you.page.url.endswith("#/record/replay")


def test_a_mistake_is_shown_with_the_better_move_and_can_be_tried_again(visit, client, device, axe):
    you = open_record(visit(device), MISSED, "Review")
    lesson, mistake = you.page.locator(".lesson"), you.page.locator('.costliest [data-entry="0"]')
    you.use(mistake)
    expect(lesson.locator(".option")).to_contain_text(["Front pawn, 4 on Played", "Rear pawn, 4 on Better"])
    expect_pawns(you, "red", [18, 40])
    expect(you.page.locator(".pawn.threatened")).to_have_attribute("data-color", "yellow")
    expect(you.page.locator(".board .callouts .grade")).to_have_text(["Played", "Better"])
    assert you.violations() == []
    press(you, "Back to the review", "Escape")
    expect(mistake).to_be_focused()
    expect_line(you, 0)
    expect(you.page.locator(".callouts .grade")).to_have_count(0)

    press(you, "Step forward", "ArrowRight")
    you.page.locator(".why").tap() if you.touches else you.page.keyboard.press("w")
    for step, key, verdict in ((40, "2", "no better than in the game"), (18, "1", "That is the best move")):
        you.use(you.button("Try again"))
        pawn = you.page.locator(f'.pawn.movable[data-step="{step}"]')
        pawn.tap(force=True) if you.touches else you.page.keyboard.press(key)
        expect(lesson).to_contain_text(verdict)
    expect_pawns(you, "yellow", [0, 57])
    assert you.violations() == []

    you.use(you.button("Play on"))
    you.page.locator(".table[data-seq]").wait_for()
    view = ok(client.get(f"/api/internal/games/{you.game_id}"))
    assert view["room"]["seats"]["red"]["name"] == NAME
    assert view["room"]["seats"]["yellow"]["bot"] == "easy"


def try_again(you, step):
    you.use(you.button("Try again"))
    you.page.locator(f'.pawn.movable[data-step="{step}"]').tap(force=True)
    return you.page.locator(".lesson-say")


@pytest.mark.parametrize("played", ["13-14", "38-39"])
def test_trying_again_accepts_every_move_that_the_review_grades_best(visit, played):
    # The two moves are 0.08 points apart.
    record = record_at("red:13,38 yellow:0,30 turn:red", RULES, f"red 1 {played}\n")
    you = open_record(visit(PHONE), record, "Review")
    expect(you.page.locator(".summary")).to_be_visible()
    press(you, "Step forward", "ArrowRight")
    expect(you.page.locator(".why .grade")).to_have_text("Best")
    you.use(you.page.locator(".why"))
    expect(you.page.locator(".lesson .option .grade")).to_have_text(["Played", "As good"])
    expect(try_again(you, 13)).to_contain_text("That is the best move")
    expect(try_again(you, 38)).to_have_text("Yes! That is the best move.")


def test_a_missed_win_is_flagged_in_the_hint_the_review_and_another_try(visit, game_at):
    position, told = "red:20,54,56,57 yellow:0,0,1,1 turn:red", "Another move wins the game at once."
    you = visit(PHONE).sit(game_at(f"{position} die:1", "quick"))
    press(you, "Hint", "h")
    expect(you.page.locator('.ranking [data-move="20-21"]')).to_contain_text(told)
    expect(you.page.locator(".ranking .grade")).to_have_count(1)

    open_record(you, record_at(position, "quick", "red 1 20-21\n"), "Review")
    listed = you.page.locator(".costliest button")
    expect(listed).to_contain_text(told)
    you.use(listed)
    expect(you.page.locator(".lesson .option")).to_contain_text([told, "Wins the game."])
    expect(try_again(you, 54)).to_contain_text("Look again")
    expect(try_again(you, 56)).to_contain_text("That is the best move")


def test_a_declined_extra_roll_has_a_lesson_too(visit):
    record = record_at("red:51,57 yellow:51,57 turn:red extra:1", "pawns=2,may_pass=true", "red pass\n")
    you = open_record(visit(DESKTOP), record, "Review")
    you.use(you.page.locator(".costliest button"))
    expect(you.page.locator(".lesson")).to_contain_text("The extra roll was declined. Taking it was better.")


def test_the_replay_works_while_a_review_is_slow_and_a_failure_can_be_retried(visit, axe):
    you, held = visit(DESKTOP), []
    you.page.route("**/api/internal/review", lambda route: held.append(route), times=1)
    open_record(you, MISSED, "Review")
    expect(you.page.locator(".coach-wait")).to_be_visible()
    press(you, "Step forward", "ArrowRight")
    expect_pawns(you, "red", [18, 44])

    held[0].fulfill(status=429, json={"error": "Too many reviews.", "code": "rate_limited"})
    expect(you.page.get_by_role("alert")).to_have_text("The coach could not answer. Too many reviews.")
    assert you.violations() == []
    you.use(you.button("Try again"))
    expect(you.page.locator(".why .grade")).to_have_text("Big mistake")
    you.forgive("429")
