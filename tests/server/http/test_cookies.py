"""The cookie in which a browser backs up its tokens."""

import pytest

from tests.support.client import client_for, ok

PATH = "/api/internal/backup/merge"


@pytest.fixture
def browser(server):
    with client_for(server) as own:
        yield own


def merge(browser, entries=None, **fields):
    return ok(browser.post(PATH, json={"entries": entries or {}, **fields}))["entries"]


def test_it_gives_back_what_was_put_in_but_for_what_is_replaced_or_forgotten(browser):
    club = {"club.c": 'token  الأحد; "x"=&'}
    merge(browser, {"game.a": "one", "game.b": "two", **club})
    assert merge(browser) == {**club, "game.a": "one", "game.b": "two"}
    merge(browser, {"game.b": "three"}, forget=["game.a"])
    assert merge(browser) == {**club, "game.b": "three"}
    merge(browser, forget=["game.b", "club.c"])
    assert not browser.cookies


def test_it_is_renewed_hidden_from_scripts_and_sent_nowhere_else(browser):
    merge(browser, {"game.a": "one"})
    _, *attributes = browser.post(PATH, json={}).headers["set-cookie"].split("; ")
    assert attributes == [f"Max-Age={400 * 86_400}", "HttpOnly", "SameSite=Strict"]
    assert "cookie" not in browser.get("/api/health").request.headers


def test_it_is_secure_over_https_and_each_port_has_its_own(browser, server):
    origin = server.url.replace("http", "https")
    cookie = browser.post(PATH, json={"entries": {"game.a": "x"}}, headers={"Origin": origin}).headers
    assert cookie["set-cookie"].startswith(f"ludo{server.port}=")
    assert cookie["set-cookie"].endswith("; Secure")


def test_the_oldest_games_make_way_and_clubs_stay(browser):
    merge(browser, {"club.c": "t" * 32})
    games = [f"game.{number:024}" for number in range(100)]
    for key in games:
        response = browser.post(PATH, json={"entries": {key: "t" * 32}})
        assert len(response.headers["set-cookie"]) < 4096
    club, *kept = merge(browser)
    assert (club, kept) == ("club.c", games[::-1][: len(kept)])
    assert 50 < len(kept) < 100


def test_a_bad_key_is_refused_and_a_damaged_cookie_is_passed_over(browser):
    merge(browser, {"game.a": "one"})
    assert browser.post(PATH, json={"entries": {"settings": "x"}}).status_code == 422
    assert merge(browser) == {"game.a": "one"}
    damaged = {"Cookie": 'other="; ludo=%ff&&=&settings=1&game.b=two'}
    assert ok(browser.post(PATH, json={}, headers=damaged))["entries"] == {"game.b": "two"}
