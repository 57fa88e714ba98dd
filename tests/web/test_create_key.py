"""The page of a server on which only those with a key create games."""

from playwright.sync_api import expect

from tests.support.server import ServerProcess
from tests.web.browser import PHONE

KEY = "purple pawns at dawn"


def play(visitor):
    visitor.open().use(visitor.button("Play"))


def give(visitor, key):
    visitor.sheet.get_by_label("Key", exact=True).fill(key)
    visitor.page.keyboard.press("Enter")


def test_the_page_asks_for_the_key_once_and_again_when_it_has_changed(visit, tmp_path, axe):
    with ServerProcess(tmp_path, environment={"LUDO_CREATE_KEY": KEY}) as server:
        visitor = visit(PHONE, url=server.url)
        play(visitor)
        visitor.close_sheet()  # giving up leaves Play working
        visitor.use(visitor.button("Play"))
        give(visitor, "a wrong guess")
        expect(visitor.sheet.get_by_role("alert")).to_contain_text("not this server's key")
        assert visitor.violations() == []
        give(visitor, KEY)
        visitor.wait_for_turn()
        first = visitor.game_id

        visitor.open().page.reload()
        play(visitor)
        assert visitor.game_id != first

        visitor.page.goto("about:blank")
        server.environment["LUDO_CREATE_KEY"] = KEY.upper()
        server.restart()
        play(visitor)
        give(visitor, KEY.upper())
        visitor.wait_for_turn()
        visitor.page.goto("about:blank")
    visitor.forgive("401")
