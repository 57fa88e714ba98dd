"""A bot that the host has added is offered by its name, and shown only while it plays."""

from playwright.sync_api import expect

from tests.support.client import RemoteGame, client_for, ok, record_from
from tests.support.server import ServerProcess


def test_set_up_offers_an_added_bot_and_the_table_shows_who_takes_over_when_it_fails(visit, tmp_path):
    (tmp_path / "mine.py").write_text("def faulty(game): return None")
    with (
        ServerProcess(tmp_path, "--bot", f"{tmp_path / 'mine.py'}:faulty") as server,
        client_for(server) as client,
    ):
        you = visit(url=server.url).open()
        with you.seats():
            expect(you.page.locator(".seat select").first).to_contain_text("faulty (bot)")
        record = record_from("red:0,0,0,0 yellow:5,20,30,40 turn:yellow die:2")
        game = RemoteGame.create(client, {"red": "human", "yellow": "bot:faulty"}, record=record, start=False)
        you.page.goto(f"{server.url}/#/game/{game.id}")
        expect(you.page.get_by_text("faulty (bot)").first).to_be_visible()
        ok(game.post("start"))
        expect(you.page.get_by_text("Medium bot").first).to_be_visible(timeout=30_000)
        expect(you.page.get_by_text("faulty (bot)")).to_have_count(0)
        you.page.goto("about:blank")  # or it would log the server's end as an error
