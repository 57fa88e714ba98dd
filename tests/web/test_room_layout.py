"""The layout of a room's prompts and sheets, with the longest names and messages."""

import pytest

from tests.support.client import ok
from tests.web.browser import PHONE
from tests.web.clubs import Club
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL, room_of_three
from tests.web.servers import ThreadServer

NAMES = ("Wolfeschlegelsteinhausenbergerdorff Senr", "Maria de los Angeles Fernandez Rodriguez", "Ravi")
MESSAGE = ("Who wants one more game after dinner? " * 4)[:140]


@pytest.fixture(scope="module")
def server():
    with ThreadServer(on_lan=True, away_seconds=1) as running:
        yield running


@in_each_language
def test_coming_back_and_talking_fit(friend, client, server):
    game, inspector = room_of_three(client, "green", NAMES), Inspector([*NAMES, MESSAGE, MESSAGE.strip()])
    player, new = friend(PHONE, settings=MANUAL).sit(game, game.tokens["green"]), friend()
    link = f"game/{game.id}/{ok(game.internal('link', color='red'))['token']}"
    server.advance_clock(10)
    inspector.look(new.open(link), "seat-link", ".opening-link .primary")
    new.close_sheet()
    inspector.look(new, "latecomer", ".standing .button", [".standing .button"])
    new.page.locator(".standing .button").click()
    inspector.look(new, "back-in", ".back-in bdi")
    new.page.locator(".back-in bdi").first.click()
    inspector.look(new, "asking", ".screen > .room-prompt :enabled", [".room-prompt .code"])
    inspector.look(
        player, "request", ".room-prompt :enabled", [".room-prompt button", ".turn button:enabled"]
    )

    ok(game.internal("end"))
    inspector.look(player, "request-in-results", ".results .room-prompt :enabled", [".room-prompt button"])
    player.page.locator(".room-prompt button").last.click()
    inspector.look(new, "declined", ".results .room-prompt:not(:has(.code)) :enabled")
    new.page.locator(".room-prompt button").last.click()
    inspector.look(new, "watched-results", ".results-note .button")
    rematch = ok(game.internal("rematch"))["id"]
    inspector.look(new.open(f"game/{rematch}"), "late-lobby", ".way-back .button")

    player.open(f"game/{rematch}").page.locator(".top-bar .talk-button").click()
    player.page.locator(".talk input").fill(MESSAGE)
    player.page.keyboard.press("Enter")
    inspector.look(player, "talk", ".talk-log li", [".talk input"])
    inspector.look_at_sheet(player, "muting", '.talk [data-icon="muted"]', ".switch")
    assert inspector.faults == []


@in_each_language
def test_a_clubs_room_and_its_vote_fit(friend, client):
    club, inspector = Club.create(client, *NAMES[:2]), Inspector([*NAMES, "Sundays"])
    game = club.brief_game(*NAMES[:2], by=NAMES[0], seats={"red": "human", "green": "open"})
    inspector.look(friend().open(f"game/{game.id}"), "kept-seat", ".way-back .button")
    other = club.sit(game.id, NAMES[1])
    ok(game.post("start"))
    starter, member = (friend(settings=MANUAL).sit(each) for each in (game, other))
    inspector.look(member, "club-table", ".talk-button", [".top-bar .icon-button"])
    ok(game.internal("end"))
    inspector.look(
        member, "vote", ".room-prompt :enabled", [".room-prompt button", ".turn button:first-of-type"]
    )
    inspector.look(starter, "proposed", '.standing[data-route="end"] .button')
    assert inspector.faults == []
