"""What the tests of rooms share."""

import re

from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok, record_from

THREE_SEATS = {"red": "human", "green": "open", "yellow": "open"}
MANUAL = {"autoMove": False}


def join(guest, name):
    guest.page.get_by_label(re.compile("name$")).fill(name)
    guest.use(guest.button("Join"))
    expect(guest.page.locator(".seats")).to_contain_text(name)


def seat(visitor, color):
    return visitor.page.locator(f'.seats [data-color="{color}"]')


def standing(visitor):
    """What the table says of this visitor's seat, or of whoever holds up the game."""
    return visitor.page.locator(".standing")


def link_in(visitor):
    return visitor.sheet.get_by_label("Link", exact=True).input_value()


def take_link(visitor, link):
    visitor.page.goto(link)
    visitor.use(visitor.button("Play it on this device"))


def prompt(visitor):
    return visitor.page.locator(".room-prompt")


def ask_back_in(visitor, name):
    visitor.use(visitor.page.locator(".sheet, body:not(:has(.sheet))").get_by_text("Let me back in").last)
    visitor.use(visitor.page.locator(".back-in").get_by_role("button", name=name))
    expect(prompt(visitor)).to_contain_text(f"Waiting to be let in as {name}")


def say(visitor, text):
    """With the sheet of messages open."""
    expect(visitor.page.get_by_label("Your message")).to_be_focused()
    visitor.page.keyboard.type(text)
    visitor.page.keyboard.press("Enter")


def room_of_three(client, turn="red", names=("Ben", "Asha", "Ravi"), **fields):
    """In play, with the host as red. Any roll moves a pawn, and none can be captured soon."""
    record = record_from(f"red:1 green:1 yellow:1 turn:{turn}", "pawns=1,extra_roll_on=none")
    game = RemoteGame.create(client, THREE_SEATS, names={"red": names[0]}, record=record, **fields)
    for name in names[1:]:
        game.join(name)
    ok(game.post("start"))
    return game


def seated(friend, game, *colors, **options):
    """A browser for each colour's player."""
    return [friend(settings=MANUAL, **options).sit(game, game.tokens.get(color)) for color in colors]
