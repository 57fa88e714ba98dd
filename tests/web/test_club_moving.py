"""A club is exported on one server's page, and imported on another's."""

import pytest
from playwright.sync_api import expect

from tests.cases import FIXTURES
from tests.support.client import client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess
from tests.web.browser import PHONE, SHORT_PHONE
from tests.web.layout import Inspector, in_each_language

KEY = "purple pawns at dawn"


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    folder, environment = tmp_path_factory.mktemp("elsewhere"), {"LUDO_CREATE_KEY": KEY}
    with ServerProcess(folder, "--limit=club_import_bytes=1000000", environment=environment) as running:
        yield running


def choose(visitor, content):
    file = {"name": "club.json", "mimeType": "application/json", "buffer": content}
    visitor.page.locator(".club-import input").set_input_files(file)


def test_an_organiser_moves_a_club_and_a_member_comes_back(visit, client, elsewhere, axe):
    club = RemoteClub.create(client, "Asha", "Ben")
    game = club.new_game("Asha", "Ben")
    ok(game.post("resign", seq=game.play(4)["seq"], color="green"))
    mover = visit(PHONE).open()
    mover.page.evaluate(
        "([id, token]) => localStorage.setItem(`ludo.club.${id}`, JSON.stringify({token}))",
        [club.id, club.tokens["organiser"]],
    )
    with mover.open(f"club/{club.id}/manage").page.expect_download() as download:
        mover.use(mover.button("Export the club"))
    export = download.value.path().read_bytes()

    mover = visit(PHONE, url=elsewhere.url).open("club")
    problem = mover.page.locator(".club-import .problem")
    choose(mover, export[: len(export) // 2])
    mover.sheet.get_by_label("Key", exact=True).fill(KEY)
    mover.page.keyboard.press("Enter")
    expect(problem).to_contain_text("damaged or cut short")
    assert mover.violations() == []
    choose(mover, export + b" " * 1_000_000)
    expect(problem).to_contain_text("larger than the 1 MB")
    choose(mover, export)
    mover.page.wait_for_url(f"**/#/club/{club.id}")
    expect(mover.page.get_by_role("heading", name="Sundays")).to_be_visible()

    asha = visit(PHONE, url=elsewhere.url).open(f"club/{club.id}")
    asha.use(asha.button("Let me back in"))
    asha.use(asha.sheet.get_by_role("button", name="Asha"))
    mover.use(mover.button("Approve"))
    expect(asha.button("Let me back in")).to_have_count(0)
    expect(mover.button("Approve")).to_have_count(0)
    with client_for(elsewhere) as there:
        standings = RemoteClub(there, club.id, None).view()["standings"]
    assert [(row["name"], row["wins"], row["has_device"]) for row in standings] == [
        ("Asha", 1, True),
        ("Ben", 0, False),
    ]
    expect(asha.open(f"game/{game.id}").page.locator(".podium")).to_contain_text("Asha wins")
    expect(asha.page.locator(".results .dice-verdict")).to_contain_text("rolls match")

    choose(mover.open("club"), export)
    expect(problem).to_have_text("That club is already on this server.")
    for status in ("401", "409", "422"):
        mover.forgive(status)


@in_each_language
def test_the_import_fits(visit):
    visitor, inspector = visit(SHORT_PHONE).open("club"), Inspector([])
    choose(visitor, (FIXTURES / "room-1.0.ludo").read_bytes())
    inspector.look(visitor, "club-import", ".club-import .problem:not(:empty)")
    visitor.forgive("422")
    assert inspector.faults == []
