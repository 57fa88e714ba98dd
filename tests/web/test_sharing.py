"""A friend's browser at the far end of `ludo --share`, through the stand-in for cloudflared."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.client import HOST_AND_GUEST, RemoteGame, client_for, ok, record_from
from tests.support.clubs import RemoteClub
from tests.support.sharing import SharedLudo
from tests.web.browser import PHONE, Visitor, launch
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL, ask_back_in, join, seat

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is started by a shell script")

SETTINGS = {"speed": "instant", **MANUAL}
_STATUS_OF_POST = """async ([path, body]) =>
  (await fetch(`api/${path}`, {method: "POST", body: JSON.stringify(body)})).status"""


@pytest.fixture
def shared(tmp_path, request):
    with SharedLudo(tmp_path, **getattr(request, "param", {})) as running:
        running.link()
        yield running


@pytest.fixture
def far_away(browser, shared, speech):
    """Makes visitors for whom every quick tunnel's name leads to the stand-in."""
    rule = f"--host-resolver-rules=MAP *.trycloudflare.com 127.0.0.1:{shared.edge_port}"
    with launch(browser.browser_type, rule) as theirs:
        yield lambda url: Visitor(
            theirs, url, PHONE, SETTINGS, speech, reduced_motion="reduce", ignore_https_errors=True
        )


def link_of(host):
    return host.page.get_by_label("Link", exact=True)


def test_a_friend_joins_and_finishes_a_game_and_can_create_none(shared, visit, far_away, axe):
    record = record_from("red:1 yellow:54 turn:yellow die:3", "pawns=1")
    with client_for(shared) as client:
        game = RemoteGame.create(client, HOST_AND_GUEST, record=record)
    host = visit(url=shared.url, settings=MANUAL).hold(game).wait_for_arrival()
    link = f"{shared.link()}/#/game/{game.id}"
    expect(link_of(host)).to_have_value(link)
    expect(host.page.locator(".invitation")).to_contain_text("Cloudflare carries the traffic")
    assert host.page.locator(".qr").evaluate("image => new URL(image.src).searchParams.get('text')") == link

    friend = far_away(shared.link()).open()
    expect(friend.page.locator(".visiting")).to_contain_text("only that computer can make new games")
    expect(friend.button("Play").or_(friend.link("Make a club"))).to_have_count(0)
    assert friend.violations() == []
    friend.use(friend.button("Open a link"))
    friend.page.get_by_label("Paste a link").fill(link)
    friend.page.keyboard.press("Enter")
    join(friend, "Asha")
    expect(seat(host, "yellow")).to_contain_text("AshaHere")  # so the socket has come through
    host.use(host.button("Start the game"))
    friend.wait_for_turn()
    friend.play_out()
    expect(friend.page.locator(".podium")).to_contain_text("Asha wins")
    expect(host.page.locator(".podium")).to_contain_text("Asha wins")
    expect(host.link("New game")).to_be_visible()
    expect(friend.button("Rematch")).to_be_visible()
    expect(friend.link("New game")).to_have_count(0)
    expect(friend.page.locator(".results .offer > *")).to_have_count(0)

    with client_for(shared) as client:
        club = RemoteClub.create(client)
    for screen in ("club", f"club/{club.id}/play"):
        friend.open().button("Open a link").wait_for()
        expect(friend.open(screen).page.locator(".card")).to_contain_text(
            "only on the computer that is sharing"
        )
    assert friend.errors == []
    tries = {"games": {"seats": HOST_AND_GUEST}, "clubs": {"name": "Mine"}, "internal/network/open": {}}
    assert [friend.page.evaluate(_STATUS_OF_POST, each) for each in tries.items()] == [403] * 3
    host.page.goto("about:blank")


@pytest.mark.parametrize("shared", [{"away_seconds": 0}], indirect=True, ids=[""])
def test_when_the_address_changes_the_host_is_shown_the_new_link_and_lets_the_friend_back_in(
    shared, visit, far_away
):
    with client_for(shared) as client:
        game = RemoteGame.create(client, HOST_AND_GUEST)
        host = visit(url=shared.url, settings=MANUAL).hold(game).wait_for_arrival()
        expect(link_of(host)).to_have_value(f"{shared.link()}/#/game/{game.id}")
        shared.set_mode("offline")
        shared.cloudflared.kill()
        expect(host.page.locator(".invitation")).to_contain_text("Friends cannot reach this computer")
        shared.set_mode("")
        expect(link_of(host)).to_have_value(f"{shared.link(2)}/#/game/{game.id}")

        with host.away():
            game.join("Asha")
            ok(game.post("start"))
            game.play(4)
            shared.stop()
            shared.start()
            link = shared.link(3)
    expect(host.sheet).to_contain_text("Let your friends back in")
    expect(link_of(host)).to_have_value(f"{link}/#/game/{game.id}")
    host.close_sheet()

    friend = far_away(link).open(f"game/{game.id}")
    ask_back_in(friend, "Asha")
    host.use(host.button("Let them in"))
    expect(friend.player("yellow")).to_contain_text("You")
    host.page.goto("about:blank")


@in_each_language
def test_the_screens_of_sharing_fit(shared, visit, far_away):
    inspector = Inspector([shared.link()])
    inspector.look(
        far_away(shared.link()).open(), "visitors-home", ".visiting", in_sight=[".visiting .button"]
    )
    with client_for(shared) as client:
        host = visit(PHONE, url=shared.url).hold(RemoteGame.create(client, HOST_AND_GUEST))
    inspector.look(host, "shared-lobby", ".invitation .qr")
    host.page.goto("about:blank")
    assert inspector.faults == []
