"""Messages and nudges."""

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.browser import DESKTOP
from tests.web.clubs import answer
from tests.web.layout import is_in_sight
from tests.web.rooms import MANUAL, THREE_SEATS, room_of_three, say, seated
from tests.web.servers import ThreadServer


@pytest.fixture(scope="module")
def server():
    with ThreadServer(on_lan=True, messages_per_minute=3) as running:
        yield running


def lines(visitor):
    return visitor.page.locator(".talk-log li")


def test_a_message_stays_text_reaches_only_players_and_is_not_stored(friend, client, axe):
    game = room_of_three(client)
    ben, asha = seated(friend, game, "red", "green")
    watcher = friend().open(f"game/{game.id}")
    watcher.button("Let me back in").wait_for()
    expect(ben.player("green")).to_contain_text("Here")
    ben.use(ben.button("Messages"))
    seq = ben.seq
    ben.page.set_viewport_size({"width": 360, "height": 300})  # what a keyboard leaves
    say(ben, "r <b>roll</b> 1")
    expect(lines(ben)).to_have_text(["Ben r <b>roll</b> 1"])
    assert is_in_sight(ben.page, ".talk input, .talk-log li")
    assert game.state()["seq"] == seq

    expect(asha.page.get_by_role("alert")).to_have_text("Ben: r <b>roll</b> 1")
    asha.use(asha.button("New messages"))
    expect(lines(asha)).to_have_text(["Ben r <b>roll</b> 1"])
    assert asha.violations() == []
    expect(watcher.button("Messages")).to_be_hidden()
    expect(watcher.page.get_by_role("alert")).to_have_count(0)
    asha.page.reload()
    asha.use(asha.button("Messages"))
    expect(asha.sheet).to_contain_text("They are not stored.")
    expect(lines(asha)).to_have_count(0)


def test_typing_goes_on_from_the_lobby_into_the_game_and_the_results(friend, client):
    game = RemoteGame.create(client, THREE_SEATS, names={"red": "Ben"})
    game.join("Asha")
    game.join("Ravi")
    ben = friend(DESKTOP, settings=MANUAL).hold(game).wait_for_arrival()
    ben.use(ben.button("Messages"))
    ben.page.keyboard.type("good ")
    ok(game.post("start"))
    ben.page.locator(".table[data-seq]").wait_for()
    say(ben, "luck")
    expect(lines(ben)).to_have_text(["Ben good luck"])
    ben.close_sheet()
    ok(game.internal("end"))
    answer(ben, "Messages")
    say(ben, "again?")
    expect(lines(ben)).to_have_count(2)


def test_too_many_messages_are_refused_and_the_draft_is_kept(friend, client):
    (ben,) = seated(friend, room_of_three(client), "red")
    ben.use(ben.button("Messages"))
    for count in (1, 2, 3):
        say(ben, "hello")
        expect(lines(ben)).to_have_count(count)
        expect(ben.sheet.get_by_label("Your message")).to_have_value("")
    say(ben, "one more")
    expect(ben.sheet.get_by_role("alert")).to_contain_text("That is too many messages.")
    expect(ben.sheet.get_by_label("Your message")).to_have_value("one more")
    ben.forgive("429")


def test_a_nudge_rings_for_whoever_is_to_act(friend, client):
    game = room_of_three(client)
    ben, asha = seated(friend, game, "red", "green")
    expect(asha.player("red")).to_contain_text("Here")
    ben.use(ben.button("Messages"))
    expect(ben.sheet).to_contain_text("Your turn")
    expect(ben.sheet.get_by_text("Nudge")).to_be_hidden()
    ben.close_sheet()
    ben.page.evaluate("() => { navigator.vibrate = (ms) => (window.buzzed = ms); }")
    asha.use(asha.button("Messages"))
    answer(asha, "Nudge Ben")
    expect(ben.page.get_by_role("alert")).to_have_text("Asha is waiting for you.")
    assert ben.page.evaluate("buzzed") > 0
    answer(asha, "Nudge Ben")
    expect(asha.sheet.get_by_role("alert")).to_contain_text("You have just nudged.")
    asha.forgive("429")


def test_one_player_or_all_can_be_muted_through_a_reload(friend, client):
    game = room_of_three(client)
    (ben,) = seated(friend, game, "red")

    def flip(label):
        answer(ben, "Mute players")
        ben.use(ben.sheet.get_by_label(label))
        ben.close_sheet()

    ben.use(ben.button("Messages"))
    flip("Mute Asha")
    ben.page.reload()
    expect(ben.player("green")).to_contain_text("Away")
    ben.use(ben.button("Messages"))
    for color in ("green", "yellow"):
        ok(game.internal("say", game.tokens[color], text="hi"))
    expect(lines(ben)).to_have_text(["Ravi hi"])
    flip("Mute all messages and nudges")
    ok(game.internal("say", game.tokens["yellow"], text="again"))
    ok(game.internal("say", text="quiet"))
    expect(lines(ben)).to_have_text(["Ravi hi", "Ben quiet"])
