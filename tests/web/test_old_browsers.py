"""Chromium, made to lack what an older browser lacks."""

import pytest
from playwright.sync_api import expect

from tests.support.client import RemoteGame
from tests.web.speech import speech_of

# The browser still judges the condition, but with one word in it that it has never heard of.
WITHOUT = "{{ const ask = CSS.supports; CSS.supports = (text) => ask(text.replace({0!r}, 'unheard-of')); }}"


def expect_only_the_truth(visitor):
    visitor.page.wait_for_load_state("networkidle")
    expect(visitor.page.get_by_role("alert")).to_contain_text("This browser is too old")
    assert visitor.page.locator("body").inner_text().strip() == visitor.page.get_by_role("alert").inner_text()


@pytest.mark.parametrize("feature", ["has", "color-mix"])
def test_a_browser_that_lacks_a_feature_is_told_so_and_opens_no_link(visit, client, feature):
    game, visitor, asked = RemoteGame.create(client), visit(), []
    visitor.context.add_init_script(WITHOUT.format(feature))
    visitor.context.on("request", lambda request: asked.append(request.url))
    expect_only_the_truth(visitor.open(f"game/{game.id}/{game.token}"))
    assert [url for url in asked if "/api/" in url] == []


def test_it_is_told_in_the_first_of_its_languages_that_the_page_has(visit):
    visitor = visit()
    visitor.context.add_init_script(
        "delete window.CSS; Object.defineProperty(navigator, 'languages', { value: ['zu', 'de-AT', 'en'] })"
    )
    expect(visitor.open().page.get_by_role("alert")).to_have_text(speech_of("de").say("index.outdated"))


def test_a_browser_that_cannot_parse_the_modules_is_told_so_too(visit):
    visitor = visit()
    visitor.context.add_init_script("delete window.CSS")
    visitor.context.route(
        "**/js/main.js", lambda route: route.fulfill(body="?", content_type="text/javascript")
    )
    expect_only_the_truth(visitor.open())
    visitor.forgive("uncaught")
