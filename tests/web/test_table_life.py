"""Bots' names, faces and reactions, and the count of tries."""

import pytest
from playwright.sync_api import expect

from ludo.core.color import COLORS
from ludo.page.wording import languages
from tests.web.browser import PHONE, SHORT_PHONE
from tests.web.layout import layout_faults

NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
CAPTURE = "red:0,0,9,17 green:0,0,0,6 turn:red"
SIX_ARMS = "red:0,0,0,3 green:0,0,0,0 yellow:0,0,0,9 blue:0,0,0,0 orange:0,0,0,0 purple:0,0,0,0 turn:red"


def corner(you, color):
    return you.page.locator(f'.corner[data-color="{color}"]')


def test_a_bot_has_its_name_face_and_level_at_the_table_and_in_the_replay(visit, game_at):
    game = game_at(CAPTURE, lines="red 2", seats={"green": "bot:easy"})
    you = visit(PHONE).sit(game)
    expect(you.choice("17-19")).to_contain_text("Capture Minty")
    you.move("17-19")
    expect(you.page.locator(".move-list")).to_contain_text("captured Minty")
    for address in (f"game/{game.id}", f"replay/{game.id}"):
        you.open(address).page.reload()
        expect(corner(you, "green").locator(".plate-name")).to_have_text("Minty")
        expect(corner(you, "green").locator(".plate-level")).to_have_text("Easy bot")
        expect(corner(you, "green").locator(".plate .bot-face")).to_be_visible()
        expect(corner(you, "red").locator(".bot-face")).to_have_count(0)


@pytest.mark.parametrize("reacts", [True, False])
def test_a_captured_bot_makes_a_face_unless_that_is_turned_off(visit, game_at, reacts):
    you = visit(PHONE, settings={"speed": "fast", "reactions": reacts})
    you.sit(game_at(CAPTURE, lines="red 2", seats={"green": "bot:easy"}))
    you.page.evaluate("""() => {
      window.seen = [];
      const note = (changes) => seen.push(...changes.flatMap((each) => [...each.addedNodes]));
      const plates = document.querySelector(".plates");
      new MutationObserver(note).observe(plates, { childList: true, subtree: true });
    }""")
    you.move("17-19")
    expect(you.page.locator(".move-list")).to_contain_text("captured Minty")
    assert you.page.evaluate("seen.filter((node) => node.matches?.('.reaction.sad')).length") == reacts


@pytest.mark.parametrize("speech", languages(), indirect=True)
def test_no_bots_name_or_level_is_cut_or_covered_on_a_narrow_phone(visit, game_at):
    you = visit(NARROW, settings={"autoMove": False})
    for rules, count in (("teams", 6), ("teams", 4), ("german,start_out=0", 4)):
        colors = COLORS[:count]
        position = " ".join(f"{color}:0,0,0,0" for color in colors) + " turn:green"
        rolls = "".join(f"{color} 2\n" * (3 if "german" in rules else 1) for color in colors[1:])
        seats = dict.fromkeys(colors[1:], "bot:random")
        you.sit(game_at(position, rules, lines=f"{rolls}red 6", seats=seats))
        expect(you.page.locator(".plate .bot-face")).to_have_count(count - 1)
        assert layout_faults(you.page) == [], rules


def test_tries_to_bring_a_pawn_out_are_counted(visit, game_at):
    you = visit().sit(game_at("red:0,0,0,0 green:0,0,0,0 turn:red", "danish", own_dice=True))
    for said in ("Red: try 2 of 3", "Red: try 3 of 3", "Green, enter your throw"):
        you.throw(2)
        expect(you.status).to_have_text(said)


def test_the_list_of_games_shows_who_is_a_bot(visit, game_at):
    you = visit(SHORT_PHONE).sit(game_at(CAPTURE, seats={"green": "bot:easy"})).open()
    expect(you.page.locator(".saved li")).to_contain_text("Easy bot")
    expect(you.page.locator(".saved .bot-face")).to_have_attribute("data-color", "green")


def test_pawns_on_six_arms_are_large_enough_on_a_small_phone(visit, game_at):
    you = visit(SHORT_PHONE).sit(game_at(SIX_ARMS))
    sprites = you.page.locator(".stage .pawn .sprite")
    widths = sprites.evaluate_all("nodes => nodes.map(node => node.getBoundingClientRect().width)")
    assert len(widths) == 24
    assert min(widths) > 25


@pytest.mark.parametrize("lines", [1, 2, 3, 4])
def test_a_toast_covers_no_name_and_hides_none_that_it_does_not_reach(visit, game_at, lines):
    you = visit(SHORT_PHONE).sit(game_at(SIX_ARMS, seats={"blue": "bot:easy"}))
    show = "async words => (await import('./js/ui/notices.js')).toast(words)"
    you.page.evaluate(show, " ".join(["m" * 20] * lines))
    toast = you.page.locator(".toast").bounding_box()
    labels = you.page.locator(".corner.top :is(.plate, .plate-level):visible").all()
    assert all(label.bounding_box()["y"] >= toast["y"] + toast["height"] for label in labels)
    assert bool(labels) == (lines < 3)
