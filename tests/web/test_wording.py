"""The catalogue in a browser: names, the second person, refusals, and wording that fails to load."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import record_at

TWO_OUT = "red:0,0,9,20 green:0,0,0,0 turn:red"
WALLED_IN = "red:0,11,12,56 green:0,0,1,1 turn:red"
UNLOADED = "Part of the page could not be loaded. Reload it to go on: no game is lost."
REFUSED_RECORDS = {
    record_at(WALLED_IN, lines="red 4 12-16"): "Line 5: Red has no move to play as 12-16. "
    "The pawn on 56 would overshoot: it needs exactly 1. Green's blockade is in the way. "
    "Only a six brings a pawn out of the yard.",
    record_at(WALLED_IN, lines="red 1 5-6"): "Line 5: Red cannot play 5-6. Red has no pawn on step 5.",
    "ludo: 1\nplayers: red {colors}": "Line 2: Unknown colour '{colors}': "
    "choose red, green, yellow, blue, orange or purple.",
    record_at("red:17 yellow:37 turn:red", "german,pawns=1"): "Line 4: A square of this board holds one "
    "pawn, but yellow's on step 37 shares one with red's on step 17.",
}


def refuse(you, address, **body):
    you.page.route(
        address, lambda route: route.fulfill(status=409, json={"code": "conflict", **body}), times=1
    )


def test_a_name_is_never_expanded_nor_taken_for_the_second_person(visit, game_at):
    you = visit().sit(game_at(TWO_OUT, own_dice=True, names={"red": "{die} $&", "green": "You"}))
    you.throw(2)
    expect(you.detail).to_have_text("{die} $& rolled 2.")
    you.move("9-11")
    expect(you.status).to_have_text("Green You, enter your throw")


@pytest.mark.parametrize(
    ("position", "rules", "yours", "said"),
    [
        ("red:56 green:3 turn:red", "pawns=1", "red", "You win!"),
        ("red:57 green:3 yellow:56 blue:3 turn:yellow", "teams,pawns=1", "yellow", "You and Ruby win!"),
    ],
)
def test_a_lone_player_with_no_name_wins_in_the_second_person(visit, game_at, position, rules, yours, said):
    others = {color: "bot:easy" for color in ("red", "green", "yellow", "blue") if f"{color}:" in position}
    you = visit().sit(game_at(position, rules, seats=others | {yours: "human"}, own_dice=True))
    you.throw(1)
    expect(you.status).to_have_text(said)


def test_a_refusal_is_worded_from_its_reason_and_values(visit):
    you = visit().open()
    for record, said in REFUSED_RECORDS.items():
        file = {"name": "game.ludo", "mimeType": "text/plain", "buffer": record.encode()}
        you.page.locator("input[type=file]").set_input_files(file)
        expect(you.page.get_by_role("alert")).to_have_text(said)
    refuse(you, "**/api/games", error="Unused.", reason="event_limit", values={"limit": 20_000})
    you.use(you.button("Play"))
    expect(you.page.get_by_role("alert")).to_have_text("This game has reached the limit of 20,000 events.")
    you.forgive("422")
    you.forgive("409")


def test_the_servers_sentence_stands_in_for_a_reason_that_the_page_does_not_know(visit):
    you = visit().open()
    unknown = {"reason": "from_a_newer_server", "values": {}}
    within = {"reason": "cannot_play", "values": {"color": "red", "move": "1-2", "cause": unknown}}
    for error, refusal in (("Not today.", unknown), ("Nor tomorrow.", within)):
        refuse(you, "**/api/games", error=error, **refusal)
        you.use(you.button("Play"))
        expect(you.page.get_by_role("alert")).to_have_text(error)
    you.forgive("409")


def test_with_no_catalogue_at_all_the_page_says_so(visit):
    you = visit()
    you.page.route("**/text/en/*", lambda route: route.abort())
    expect(you.open().page.get_by_role("alert")).to_have_text(UNLOADED)
    you.forgive("ERR_FAILED")


def test_a_section_that_fails_to_load_is_reported_and_asked_for_again(visit):
    you = visit().open()
    you.page.route("**/settings.json", lambda route: route.abort(), times=1)
    you.use(you.button("Settings"))
    expect(you.page.get_by_role("alert")).to_have_text(UNLOADED)
    you.use(you.button("Settings"))
    expect(you.sheet).to_contain_text("Play forced moves")
    you.forgive("ERR_FAILED")


def test_a_server_that_has_gone_away_is_still_spoken_of(visit):
    you = visit().open()
    you.button("Play").wait_for()
    you.page.route("**/*", lambda route: route.abort())
    you.use(you.button("Play"))
    expect(you.page.get_by_role("alert")).to_contain_text("The server is not answering.")
    you.use(you.button("Settings"))
    expect(you.page.get_by_role("alert")).to_have_text(UNLOADED)
    you.page.close()
    you.forgive("ERR_FAILED")


@pytest.mark.parametrize(
    ("key", "lacking"), [("common.nothing", "common.nothing"), ("common.die_showing", "{face}")]
)
def test_a_missing_message_or_value_is_an_error_in_the_console(visit, key, lacking):
    you = visit().open()
    you.button("Play").wait_for()
    with you.page.expect_event("pageerror"):
        you.page.evaluate("async key => (await import('/js/wording.js')).t(key)", key)
    (error,) = you.errors
    assert f"The wording lacks {lacking}" in error
    you.forgive("The wording lacks")
