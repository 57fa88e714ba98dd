"""A short way through the main screens, in any language."""

from tests.support.client import RemoteGame
from tests.web.browser import REVIEW_PATIENCE_MS, record_at
from tests.web.clubs import BRIEF, Club, enter
from tests.web.viewing import upload

CROWD = "red:0,8,9,47 green:0,0,0,2 yellow:0,14,14,37 blue:0,3,45,57 turn:red"
# Red's 4 could have captured a pawn that is nearly home.
ENDING = "red:18,40 yellow:48,57 turn:red"
MISSED = "red 4 40-44\nyellow 5 48-53\nred 2 44-46\nyellow 4 53-57\n"


def main_screens(you, client, names):
    """Stops at each screen, and gives its name and a selector for what shows that it is ready."""
    page, (first, second, *_) = you.page, names.values()

    def sheet(name, opener, ready):
        page.locator(opener).first.click()
        yield name, f"dialog {ready}"
        you.close_sheet()

    you.open()
    yield "home", ".game"
    yield from sheet("seats", ".company", ".seat")
    yield from sheet("picker", ".language-button", ".languages")
    yield from sheet("settings", '[aria-keyshortcuts="?"]', ".keys")
    yield from sheet("house-rules", '[data-key="house"]', ".field")
    you.open("rules/stars")
    yield "rules", ".rulebook"

    you.open("practice").die.click()
    yield "practice", '.turn[data-expects="roll"]'

    bots = dict.fromkeys(names, "bot:medium") | {"red": "human"}
    you.sit(RemoteGame.create(client, bots, record=record_at(CROWD, lines="red 6")))
    yield "bots", ".choice"
    you.open()
    yield "home-again", ".saved li"

    people = dict.fromkeys(names, "human")
    you.sit(RemoteGame.create(client, people, names=names, record=record_at(CROWD, lines="red 6")))
    yield "table", ".choice"
    two = {"red": first, "yellow": second}
    ending = record_at(ENDING, "pawns=2", "red 4")
    you.sit(RemoteGame.create(client, dict.fromkeys(two, "human"), names=two, record=ending))
    page.locator('[aria-keyshortcuts="H"]').click()
    yield "hint", ".ranking"

    seats = {"red": "human", "green": "open", "yellow": "open", "blue": "bot:expert"}
    room = RemoteGame.create(client, seats, names={"red": first}, turn_seconds=60)
    room.join(second)
    you.open(f"game/{room.id}")
    yield "join", ".join"
    you.hold(room)
    yield "lobby", '.seats [data-key="green"]'

    played = RemoteGame.create(client, people, names=names, rules=BRIEF)
    played.play_out()
    you.sit(played)
    yield "results", ".figures"
    you.close_sheet()
    yield from sheet("dice", '[aria-keyshortcuts="D"]', ".dice-players")

    upload(you, record_at(ENDING, "pawns=2", f"name red: {first}\nname yellow: {second}\n{MISSED}"))
    page.locator('[href="#/record/review"]').click()
    page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    page.keyboard.press("n")
    yield "review", ".summary"

    club = Club.of(client, *names.values(), name=first)
    club.won_by(*names.values())
    enter(you, club, first)
    yield "club", ".past .winner"
