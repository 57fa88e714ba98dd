"""What the tests of clubs share: a club driven over its routes, and what its page shows."""

import json

from tests.support.client import RemoteGame, ok
from tests.support.clubs import RemoteClub
from tests.web.browser import LAN_NAME

# A short game, in which nobody waits in a yard.
BRIEF = "pawns=1,start_out=1,entry_rolls=1+2+3+4+5+6"


class Club(RemoteClub):
    @classmethod
    def of(cls, client, organiser, *others, name="Sundays", no_device=()):
        club = cls.create(client, *others, name=name)
        club.ids[organiser] = ok(club.post("join", name=organiser))["member"]
        club.tokens[organiser] = club.tokens["organiser"]
        for each in no_device:
            club.ids[each] = ok(club.post("members", name=each))["member"]
        return club

    def brief_game(self, *names, **fields):
        return self.new_game(*names, rules=BRIEF, **fields)

    def begin_evening(self, rounds, **fields):
        ok(self.post("evenings", members=list(self.ids.values()), rounds=rounds, rules=BRIEF, **fields))

    def tables(self):
        """Those of the evening's current round."""
        return self.view()["evening"]["rounds"][-1]["tables"]

    def start_table(self, table):
        """The organiser takes every seat, and is ready."""
        game = self.sit(table["game"], "organiser", members=[seat["member"] for seat in table["seats"]])
        ok(game.internal("ready"))
        return game


def game_of(visitor, client):
    """The game that a visitor is at, with their token."""
    visitor.wait_for_arrival()
    saved = visitor.page.evaluate("key => localStorage.getItem(key)", f"ludo.game.{visitor.game_id}")
    return RemoteGame(client, visitor.game_id, json.loads(saved)["token"])


def enter(visitor, club, name, screen=""):
    """Give a browser a member's token, and open one of the club's screens."""
    visitor.page.goto(f"{visitor.url}/icons/icon.svg")
    saved = json.dumps({"token": club.tokens[name]})
    visitor.page.evaluate(
        "([key, saved]) => localStorage.setItem(key, saved)", [f"ludo.club.{club.id}", saved]
    )
    visitor.open(f"club/{club.id}/{screen}".rstrip("/"))
    visitor.page.locator(".page.club, .projector, .lobby, .table").first.wait_for()
    return visitor


def lose_an_answer(visitor, pattern, client):
    """The next such request reaches the server, by an address that Playwright knows, and has no reply."""

    def lose(route):
        route.fetch(url=route.request.url.replace(LAN_NAME, client.base_url.host))
        route.abort()

    visitor.page.route(pattern, lose, times=1)


def join_as(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.use(visitor.button("Join the club"))


def row_of(visitor, name, within=".club-table"):
    return visitor.page.locator(f"{within} tbody tr").filter(has=visitor.page.get_by_text(name, exact=True))


def names_in(visitor, within=".standings"):
    return visitor.page.locator(f"{within} tbody .name")


def answer(visitor, label):
    """Press a button on the sheet that is uppermost."""
    visitor.use(visitor.sheet.get_by_role("button", name=label, exact=True))
