"""Choosing and changing the language, reading from right to left, and other keyboards."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok, record_from
from tests.web.browser import PHONE, reach_the_board, record_at
from tests.web.layout import english_on
from tests.web.rooms import MANUAL, THREE_SEATS
from tests.web.speech import ENGLISH, PSEUDO, PSEUDO_RIGHT_TO_LEFT, speech_of, without_isolates
from tests.web.test_wording import WALLED_IN, refuse

ACCENTED, BACKWARD = speech_of(PSEUDO), speech_of(PSEUDO_RIGHT_TO_LEFT)
TWO_OUT = "red:0,0,9,20 green:0,0,0,0 turn:red"
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Refused'); } })"
# The characters of a message as they stand on the screen, from left to right.
AS_SEEN = """async ([key, values]) => {
  const text = new Text((await import("./js/wording.js")).t(key, values));
  const line = document.body.appendChild(document.createElement("p"));
  line.append(text);
  line.style.whiteSpace = "nowrap";
  const placed = [...text.data].map((character, index) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + 1);
    return [range.getBoundingClientRect().left, character];
  });
  line.remove();
  return placed.sort(([a], [b]) => a - b).map(([, character]) => character).join("");
}"""


def pick(you, language):
    you.page.locator(".language-button").last.click()
    you.page.locator(f'.languages [value="{language}"]').click()


def expect_language(page, language):
    expect(page.locator("html")).to_have_attribute("lang", language)


def refuse_record(you, record):
    file = {"name": "game.ludo", "mimeType": "text/plain", "buffer": record.encode()}
    you.page.locator("input[type=file]").set_input_files(file)


def as_seen(you, key, **values):
    return without_isolates(you.page.evaluate(AS_SEEN, [key, values]))


def test_the_page_starts_in_the_first_of_the_browsers_languages_that_it_has_and_loads_no_other(visit):
    you, asked = visit(speech=ACCENTED, first_visit=True), []
    you.context.add_init_script(
        "Object.defineProperty(navigator, 'languages', { value: ['zu-ZA', 'fa-AF', 'el', 'en'] })"
    )
    you.context.on("request", lambda request: asked.append(request.url))
    you.open().button(BACKWARD.say("home.play")).wait_for()
    expect(you.page.locator("html")).to_have_attribute("dir", "rtl")
    assert {url.split("/")[-2] for url in asked if "/text/" in url} == {BACKWARD.language}

    pick(you, "en")
    expect(you.page.locator("html")).to_have_attribute("dir", "ltr")
    you.page.reload()
    you.button("Play").wait_for()
    assert "Play" in english_on(you.page)
    pick(you, "")
    you.button(BACKWARD.say("home.play")).wait_for()


def test_a_change_loses_no_typed_name_even_with_no_storage(visit, client, axe):
    you = visit(speech=ACCENTED, locale="en-GB")
    you.context.add_init_script(NO_STORAGE)
    you.open(f"game/{RemoteGame.create(client, THREE_SEATS).id}")
    you.page.locator(".join input[type=text]").fill("Asha")
    you.page.locator('.join [value="yellow"]').click()
    you.page.locator(".language-button").click()
    expect(you.sheet.locator('[lang="fa"][dir="rtl"]')).to_have_text("فارسی")
    assert you.violations() == []
    you.page.locator(f'.languages [value="{PSEUDO}"]').click()
    you.button(ACCENTED.say("room.join")).wait_for()
    expect(you.page.locator(".join input[type=text]")).to_have_value("Asha")
    you.button(ACCENTED.say("room.join")).click()
    expect(you.page.locator('.seats [data-color="yellow"]')).to_contain_text("Asha")


def test_a_game_goes_on_through_a_change_and_another_tab_follows_once_its_sheet_is_closed(visit, game_at):
    you = visit(speech=ACCENTED, locale="en-GB").sit(game_at(TWO_OUT, lines="red 2"))
    other = you.context.new_page()
    other.goto(you.url)
    other.locator('[data-key="house"]').click()
    other.locator("dialog").wait_for()
    you.tool("Settings")
    pick(you, PSEUDO)
    you.button(ACCENTED.say("common.settings")).wait_for()
    you.move("9-11")
    you.page.locator('.pawn[data-step="11"]').wait_for()
    assert english_on(you.page) == []
    expect_language(other, "en")
    other.keyboard.press("Escape")
    expect(other.locator(".play")).to_have_text(ACCENTED.say("home.play"))


def test_a_language_that_cannot_be_fetched_is_reported_and_changes_nothing(visit):
    you = visit(speech=ACCENTED)
    you.page.route(f"**/text/{PSEUDO}/common.json", lambda route: route.abort(), times=1)
    you.page.route(f"**/text/{BACKWARD.language}/home.json", lambda route: route.abort())
    said = ENGLISH.say("common.language_unloaded")
    expect(you.open().page.get_by_role("alert")).to_have_text(said)
    pick(you, BACKWARD.language)
    expect(you.sheet.get_by_role("alert")).to_have_text(said)
    expect_language(you.page, "en")
    assert you.page.evaluate("localStorage['ludo.language']") is None
    you.page.locator(f'.languages [value="{PSEUDO}"]').click()
    you.button(ACCENTED.say("home.play")).wait_for()
    you.forgive("ERR_FAILED")


def test_from_right_to_left_the_board_names_and_figures_keep_their_order(visit, game_at):
    game = game_at(TWO_OUT, lines="red 2")
    you, english = (visit(PHONE, speech=speech).sit(game) for speech in (BACKWARD, ENGLISH))
    places = """board => [...board.querySelectorAll(".pawn, .corner, .plate .emblem")].map(node =>
      [node.getBoundingClientRect().x < board.getBoundingClientRect().x + board.clientWidth / 2])"""
    assert you.page.locator(".board").evaluate(places) == english.page.locator(".board").evaluate(places)
    leftward = [you.choice(move).bounding_box()["x"] for move in ("20-22", "9-11")]
    you.choice("20-22").focus()
    you.page.keyboard.press("ArrowRight" if leftward[0] < leftward[1] else "ArrowLeft")
    expect(you.choice("9-11")).to_be_focused()

    you.page.evaluate(
        "import('./js/wording.js').then((w) => w.withWording(null, 'home', 'dice', 'coach', 'refusal'))"
    )
    assert as_seen(you, "coach.loss", points=3) == "\N{MINUS SIGN}3"
    assert as_seen(you, "dice.span", first=3, last=9) == "3\N{EN DASH}9"
    assert "12-16" in as_seen(you, "refusal.unreadable_move", text="x")
    assert as_seen(you, "table.opening_summary.throw", name="Ben!", die=5) == ")5( Ben!"  # drawn mirrored
    assert as_seen(english, "table.opening_summary.throw", name="علي", die=5) == "يلع (5)"
    # This one is left in English, where zero is plural. In Persian it is not.
    assert as_seen(you, "home.rolls", count=0) == "0 rolls"


@pytest.mark.parametrize("speech", [PSEUDO], indirect=True)
def test_a_refusal_has_no_english_unless_the_page_says_that_it_is(visit):
    you = visit().open()
    said = you.page.get_by_role("alert")
    refuse_record(you, record_at(WALLED_IN, lines="red 4 12-16"))
    expect(said).to_contain_text("12-16")
    assert english_on(you.page) == []
    refuse(you, "**/api/games", error="Not today.", reason="from_a_newer_server", values={})
    you.page.locator(".play").click()
    expect(said).to_have_text(ACCENTED.say("common.refused", reason="Not today."))
    you.forgive("status of 4")


def test_shortcuts_work_on_other_keyboards(visit, game_at):
    you = visit(settings=MANUAL)

    def press(key, code, **more):
        you.page.locator("body").dispatch_event("keydown", {"key": key, "code": code, **more})

    # AZERTY's 2, Bengali 3, Urdu 4 and Arabic 5 on a number pad.
    for face, key, code in ((2, "é", "Digit2"), (3, "৩", ""), (4, "۴", "Digit4"), (5, "٥", "Numpad5")):  # noqa: RUF001
        you.sit(game_at(TWO_OUT, own_dice=True)).button(f"I threw a {face}").wait_for()
        press(key, code)
        you.choice(f"9-{9 + face}").wait_for()
    expect(you.button("Undo")).to_be_enabled()
    press("ع", "KeyU")
    you.button("I threw a 5").wait_for()
    for key, code, more, title in (
        ("ि", "KeyB", {}, "rulebook"),
        ("؟", "Slash", {"shiftKey": True}, "keys"),
        ("?", "KeyM", {"shiftKey": True}, "keys"),
        ("b", "KeyN", {}, "rulebook"),
    ):
        press(key, code, **more)
        you.sheet.locator(f".{title}").wait_for()
        you.close_sheet()


def test_a_room_of_three_browsers_in_three_languages_plays_to_its_end(friend, client):
    record = record_from("red:54 green:54 yellow:54 turn:red", "pawns=1")
    game = RemoteGame.create(client, THREE_SEATS, names={"red": "Jörg"}, record=record)
    for name in ("ليلى", "रवि"):
        game.join(name)
    ok(game.post("start"))
    readers = {
        color: friend(settings=MANUAL, speech=speech_of(language)).sit(game, game.tokens.get(color))
        for color, language in zip(THREE_SEATS, ("de", "ar", "hi"), strict=True)
    }
    while (state := game.state())["status"] != "over":
        reader = readers[state["turn"]]
        reader.wait_for_seq(state["seq"])
        reader.wait_for_turn()
        reader.act()
    for reader in readers.values():
        expect_language(reader.page, reader.speech.language)
        expect(reader.page.locator(".figures")).to_contain_text(reader.speech.say("results.figure.captures"))


@pytest.mark.parametrize("speech", ["bn"], indirect=True)
def test_bengali_reaches_the_board_in_150_kb_and_has_its_own_digits_but_for_what_is_typed(visit):
    you = visit(PHONE, first_visit=True)
    sizes = reach_the_board(you)
    assert any("/text/bn/table" in url for url, _ in sizes)
    assert sum(size for _, size in sizes) <= 150_000
    refuse_record(you.open(), record_at(f"{TWO_OUT} sixes:7", "third_six=forfeit"))
    expect(you.page.get_by_role("alert")).to_contain_text(re.compile(r"[\u09e6-\u09ef].*Sixes:7"))
    you.forgive("422")
