"""The service as the static site runs it, with two tabs on one store."""

import asyncio
import json

import pytest

from ludo.coach import looks
from ludo.device.routes import Device
from tests.support.client import TWO_HUMANS, record_from


class Tab:
    """It stands in for the worker's `browser` object, and asks as the page would."""

    def __init__(self, games):
        self.games, self.told = games, []
        self._device = Device(self)

    def ask(self, method, address, **body):
        reply = json.loads(asyncio.run(self._device.answer(method, address, json.dumps(body).encode())))
        return reply["answer"] if "answer" in reply else reply["refusal"]["reason"]

    async def read(self, game_id, after):
        game = self.games.get(game_id)
        return json.dumps(game and {"keys": game["keys"], "events": game["events"][after:]})

    async def append(self, text):
        writes = json.loads(text)
        earlier = [self.games.get(each["id"], {"events": []})["events"] for each in writes]
        pairs = list(zip(earlier, writes, strict=True))
        if any(len(events) + len(each["events"]) != each["seq"] for events, each in pairs):
            return False
        self.games |= {each["id"]: {**each, "events": events + each["events"]} for events, each in pairs}
        return True

    async def delete(self, game_id):
        self.games.pop(game_id, None)

    def tell(self, game_id, frame):
        self.told.append(json.loads(frame).get("seq"))


@pytest.fixture
def tabs():
    games = {}
    first, second = Tab(games), Tab(games)
    return first, second, first.ask("POST", "games", seats=TWO_HUMANS)["id"]


def test_of_two_tabs_that_roll_one_is_stale_and_both_are_told_each_event_once(tabs):
    *both, game = tabs
    for tab in both:
        tab.ask("POST", f"games/{game}/follow", after=1)
    assert both[0].ask("POST", f"games/{game}/roll", seq=2)["seq"] == 3
    assert both[1].ask("POST", f"games/{game}/roll", seq=2) == "stale"
    assert [tab.told for tab in both] == [[2, 3]] * 2


def test_a_game_can_be_deleted_if_it_is_damaged_or_has_gone_already(tabs):
    first, second, game = tabs
    first.games[game]["events"].append('{"type":"from a later version"}')
    assert second.ask("GET", f"internal/games/{game}") == "stored_game_unreadable"
    assert [tab.ask("DELETE", f"internal/games/{game}") for tab in (second, first)] == [{}, {}]
    assert (first.games, first.ask("GET", f"internal/games/{game}")) == ({}, "not_on_device")


def test_studying_tells_nothing_and_leaves_the_review_no_search(monkeypatch):
    tab, start = Tab({}), record_from("red:20,40,57,57 yellow:49,57,57,57 turn:red die:3")
    game = tab.ask("POST", "games", seats=TWO_HUMANS, record=start)
    tab.ask(
        "POST", f"games/{game['id']}/move", seq=tab.ask("GET", f"games/{game['id']}")["seq"], move="40-43"
    )
    while (answer := tab.ask("POST", f"games/{game['id']}/study")) != {"more": False}:
        assert answer == {"more": True}
    record = tab.ask("GET", f"games/{game['id']}/record").encode()
    for search in ("chances_after", "roll_of"):
        monkeypatch.delattr(looks, search)
    review = json.loads(asyncio.run(tab._device.answer("POST", "internal/review", record)))["answer"]
    assert [decision["grade"] for decision in review["decisions"]] == ["blunder"]
