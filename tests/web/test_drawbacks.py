"""The page words a move's drawbacks as the library does."""

import random
from itertools import permutations

from playwright.sync_api import expect

from ludo import coach
from tests.coach.test_drawbacks import TABLES, scattered, some_ways
from tests.web.browser import PHONE
from tests.web.viewing import press

SAY = """async all => {
  const { withWording } = await import("/js/wording.js");
  const { drawbackSentences } = await withWording(import("/js/coach/reasons.js"), "common", "coach");
  return all.map((drawback) => drawbackSentences({ drawbacks: [drawback] }));
}"""


def test_the_page_says_what_the_library_says(visit):
    rng = random.Random(2)
    games = [scattered(rules, players, rng) for rules, players in TABLES for _ in range(20)]
    pairs = ((game, *pair) for game in games for pair in permutations(some_ways(game), 2))
    # The page puts a comma before the last of three colours.
    found = [each for pair in pairs for each in coach.compare(*pair) if not each.values.get("colors", [])[2:]]
    assert len({each.kind for each in found}) >= 30
    said = visit().open().page.evaluate(SAY, [each.as_json() for each in found])
    plain = [sentence.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").lower() for sentence in said]
    assert plain == [f"{each}." for each in found]


def test_a_hint_sets_a_move_against_the_best_without_filler(visit, game_at):
    you = visit(PHONE).sit(game_at("red:18,40 yellow:48,57 turn:red die:4", "pawns=2"))
    press(you, "Hint", "h")
    options = you.page.locator(".ranking .option")
    expect(options.last.locator("small")).to_have_text(["Passes up the chance to capture yellow."])
    expect(options.first.locator(".drawbacks")).to_have_count(0)
