from functools import partial

import pytest

from tests.support.client import RemoteGame, client_for
from tests.web.browser import (
    AXE,
    DESKTOP,
    LAN_NAME,
    MISSING_CHROMIUM,
    PHONE,
    Visitor,
    chromium,
    find_chromium,
    new_context,
    record_at,
)
from tests.web.servers import lan_server
from tests.web.speech import speech_of
from tests.web.tabs import TabPool

# A test is over before the compiler has paid for itself.
_NO_OPTIMIZING_COMPILER = "--js-flags=--max-opt=1 --min-semi-space-size=16"


# Not for the whole session: Playwright holds an event loop that other packages' tests would trip on.
@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        pytest.skip(MISSING_CHROMIUM)
    with chromium(_NO_OPTIMIZING_COMPILER) as launched:
        yield launched


@pytest.fixture(scope="package")
def tab_pool(browser):
    return TabPool(partial(new_context, browser))


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Together its tests may ask more than one visitor may, depending on which of them this process gets."""
    limits = ("requests_per_minute", "games_per_hour", "clubs_per_hour", "club_changes_per_minute")
    roomy = [f"--limit={name}=1000000" for name in limits]
    with lan_server(tmp_path_factory.mktemp("server"), *roomy) as running:
        yield running


@pytest.fixture
def client(server):
    with client_for(server) as connected:
        yield connected


@pytest.fixture
def axe():
    """Ask for this in a test that calls `Visitor.violations`."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run npm ci")


@pytest.fixture
def speech(request):
    """English, unless a test gives this fixture a language."""
    return speech_of(getattr(request, "param", "en"))


@pytest.fixture
def visit(browser, tab_pool, server, speech):
    """Makes visitors, by default at instant speed with reduced motion. A console error fails the test.

    A visitor to `server` may have the page's files in their cache already, unless `first_visit` is set.
    A page plays forced moves by itself, so turn `autoMove` off if a script plays the same seat.
    A `fake_clock` runs as a real one does, and can be moved on through `page.clock`.
    """
    visitors = []
    own_urls = (server.url, f"http://{LAN_NAME}:{server.port}")

    def make(
        device=DESKTOP, *, url=server.url, settings=None, first_visit=False, fake_clock=False, **options
    ):
        chosen = {"speed": "instant", **(settings or {})}
        options.setdefault("reduced_motion", "reduce")
        options.setdefault("speech", speech)
        pool = tab_pool if url in own_urls and not (first_visit or fake_clock) else None
        visitors.append(Visitor(browser, url, device, chosen, pool=pool, **options))
        if fake_clock:
            visitors[-1].page.clock.install()
        return visitors[-1]

    yield make
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        tab_pool.release(visitor.tab)
    assert not errors, "\n".join(errors)


@pytest.fixture
def friend(visit, server):
    """Makes visitors who come over the home network, by default on a phone."""
    return lambda device=PHONE, **options: visit(device, url=f"http://{LAN_NAME}:{server.port}", **options)


@pytest.fixture(params=[PHONE, DESKTOP], ids=["touch", "keyboard"])
def device(request):
    return request.param


@pytest.fixture
def game_at(client):
    """Makes a game that stands in a position, with people in every seat but those named."""

    def make(position, rules="classic", *, lines="", seats=None, **fields):
        people = {part.split(":")[0]: "human" for part in position.split(" turn:")[0].split()}
        record = record_at(position, rules, lines)
        return RemoteGame.create(client, people | (seats or {}), record=record, **fields)

    return make
