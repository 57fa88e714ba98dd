"""The first screen shows every game at once, leads to saved games, and keeps a record against the bots."""

import json
import re

import pytest
from playwright.sync_api import expect

from ludo.core.rules import PRESETS
from ludo.page.wording import languages
from scripts import page_data
from tests.support.file_server import FileServer, needs_pyodide
from tests.web.browser import SHORT_PHONE
from tests.web.layout import is_in_sight, layout_faults
from tests.web.sites import arrive
from tests.web.speech import speech_of

AT_ONCE = (".game", ".company", ".play", '[data-key="house"]', '[href^="#/rules"]', ".shortcuts")
WON = "red:56 green:3 yellow:9 turn:red"
LOST = "red:0 green:56 turn:green"


def out_of_sight(page):
    return [part for part in AT_ONCE if not is_in_sight(page, part)]


@pytest.mark.parametrize("language", languages())
def test_every_game_is_in_sight_with_play(visit, language):
    page = visit(SHORT_PHONE, speech=speech_of(language)).open().page
    expect(page.locator(".game")).to_have_count(len(PRESETS))
    expect(page.locator(".game :checked")).to_have_value("classic")
    expect(page.locator(".game-length:empty, .game-line:empty")).to_have_count(0)
    assert (out_of_sight(page), layout_faults(page)) == ([], [])


@pytest.mark.parametrize("language", languages())
def test_a_return_fits_too_and_no_built_in_name_is_cut(visit, game_at, language):
    seats = {"green": "bot:easy", "yellow": "bot:medium"}
    position = "red:0,0,0,4 green:0,0,0,0 yellow:0,0,0,0 blue:0,0,0,0 turn:green"
    # A roll beside a name leaves it less room.
    game = game_at(position, lines="green 2\nyellow 2\nblue 2", seats=seats)
    you = visit(SHORT_PHONE, speech=speech_of(language)).sit(game)
    at_the_table = layout_faults(you.page)
    stored = {
        "ludo.club.ours": json.dumps({"token": "ours", "name": "Year 5"}),
        "ludo.outcome.earlier": json.dumps({"level": "medium", "won": True}),
        "ludo.draft": json.dumps({"seats": {"red": "human", "blue": "open", **seats}}),
    }
    you.page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    expect(you.open().page.locator(".shortcuts .button:visible")).to_have_count(3)
    assert (out_of_sight(you.page), layout_faults(you.page), at_the_table) == ([], [], [])


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lengths_come_from_the_engine(preset):
    written = json.loads(page_data.ROLLS_FILE.read_text(encoding="utf-8").partition(" = ")[2].rstrip(";\n"))
    assert list(written[preset]) == [str(count) for count in page_data.player_counts(preset)]
    players = page_data.player_counts(preset)[0]
    # Other games than the table's own.
    measured = page_data.mean_rolls(preset, players, range(page_data.GAMES, page_data.GAMES + 30))
    assert written[preset][str(players)] == pytest.approx(measured, rel=0.2), (
        "run python scripts/page_data.py"
    )


def test_a_length_follows_the_game_and_the_players_and_is_not_guessed_under_house_rules(visit):
    you = visit(SHORT_PHONE).open()

    def minutes(preset):
        return int(re.search(r"\d+", you.page.locator(f"#game-{preset}-length").inner_text())[0])

    with_four = minutes("classic")
    assert minutes("quick") < minutes("stars") < with_four
    you.pick("2")
    against_a_bot = minutes("classic")
    you.pick("One screen")
    assert against_a_bot < minutes("classic") < with_four
    you.use(you.button("House rules"))
    you.sheet.get_by_label("Pawns", exact=True).select_option("1")
    expect(you.page.locator("#game-classic-length")).to_be_empty()


def test_the_last_unfinished_game_and_the_list_are_one_tap_away(visit, game_at):
    unfinished = game_at("red:0,0,0,4 green:0,0,0,0 turn:red")
    you = visit(SHORT_PHONE).sit(unfinished)
    you.sit(finished(game_at, WON, green="easy", yellow="easy"))
    you.sit(finished(game_at, LOST, green="easy")).open()
    expect(you.link("Continue")).to_have_attribute("href", f"#/game/{unfinished.id}")
    assert out_of_sight(you.page) == []
    you.use(you.button("Your games"))
    expect(you.page.locator(".saved li").first).to_be_in_viewport(ratio=1)
    you.use(you.button("More below"))
    expect(you.link("Make a club")).to_be_in_viewport(ratio=1)


def finished(game_at, position, rules="pawns=1", lines="", **bots):
    """The people always throw 1, which brings no pawn out."""
    seats = {color: f"bot:{bot}" for color, bot in bots.items()}
    game = game_at(position, rules, lines=lines, seats=seats, own_dice=True)
    while (state := game.state())["status"] != "over":
        game.act(state) if state["legal_moves"] else game.post("roll", seq=state["seq"], die=1)
    return game


def keep(you, *games):
    """Give the browser these games, the first as the one opened last."""
    stored = {
        f"ludo.game.{game.id}": json.dumps({"token": game.token, "opened": len(games) - index})
        for index, game in enumerate(games)
    }
    you.open().page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    you.page.reload()


def expect_record(you, *rows):
    cells = you.page.locator(".bot-record tbody :is(th, td)")
    expect(cells).to_have_text([str(cell) for row in rows for cell in row])


def test_a_game_counts_once_against_its_strongest_rival_and_outlasts_its_deletion(visit, game_at):
    partners = "red:56 green:3 yellow:57 blue:4 turn:red"
    counted = [
        finished(game_at, WON, green="easy", yellow="medium"),
        finished(game_at, LOST, green="easy"),
        finished(game_at, partners, "pawns=1,teams=true", green="easy", yellow="medium", blue="easy"),
    ]
    continued = finished(game_at, WON, lines="red 2\ngreen 1 3-4\nyellow 1 9-10", green="easy", yellow="easy")
    with_a_friend = finished(game_at, WON, green="easy")
    unfinished = game_at(WON, "pawns=1", seats={"green": "bot:easy", "yellow": "bot:easy"})
    you = visit(SHORT_PHONE)
    keep(you, *counted, continued, with_a_friend, unfinished)
    record = (("Easy bot", 1, 1), ("Medium bot", 1, 0))
    expect_record(you, *record)
    for left in (3, 3, 3, 2, 1, 0):
        you.use(you.page.locator(".saved .icon-button").first)
        with you.page.expect_response(lambda response: response.request.method == "DELETE"):
            you.use(you.sheet.locator(".danger"))
        expect(you.page.locator(".saved li")).to_have_count(left)
    you.page.reload()
    expect_record(you, *record)


def test_games_too_far_down_the_list_to_be_shown_count_too(visit, game_at):
    you = visit()
    keep(you, *(finished(game_at, WON, green="easy", yellow="easy") for _ in range(22)))
    expect_record(you, ("Easy bot", 22, 0))


def test_resigning_against_bots_is_a_loss(visit):
    you = visit().open()
    you.use(you.page.locator(".play"))
    you.wait_for_turn()
    you.tool("Menu")
    you.use(you.button("Resign"))
    expect(you.sheet).to_contain_text("It cannot be undone.")
    you.use(you.button("Resign"))
    expect(you.player("red")).to_contain_text("Resigned")
    you.open()
    expect_record(you, ("Medium bot", 0, 1))


@needs_pyodide
def test_the_static_site_keeps_the_record_too(visit, tmp_path):
    draft = {"seats": {"red": "human", "yellow": "bot:easy"}, "preset": "quick", "changes": {"pawns": "1"}}
    with FileServer(tmp_path) as files:
        you = arrive(visit, files, draft, SHORT_PHONE)
        you.button("Play").wait_for()
        assert out_of_sight(you.page) == []
        you.use(you.button("Play"))
        you.wait_for_turn()
        you.play_out()
        has_won = you.steps("red") == [57]
        expect_record(you.open(), ("Easy bot", int(has_won), int(not has_won)))
        # This browser makes no promise to keep its storage.
        assert out_of_sight(you.page) == []
        you.use(you.button("Games at risk"))
        expect(you.page.locator(".storage-warning")).to_be_in_viewport(ratio=1)
