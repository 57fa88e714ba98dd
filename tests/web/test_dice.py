"""The browser's own check of the dice, and the dice panel. unit/ tests the scripts by themselves."""

import json

from playwright.sync_api import expect

from ludo.core.records.reading import read_record
from tests.support.client import SHORT_RULES, RemoteGame, ok
from tests.support.server import wait_until
from tests.web.browser import LAN_NAME, PHONE, record_at

MINE = "ab" * 16


def started_in_browser(you, client, **fields):
    """The page starts a waiting game itself: it notes the hash, and then contributes."""
    game = RemoteGame.create(client, start=False, **fields)
    you.sit(game)
    wait_until(lambda: game.state()["status"] == "playing", "the page to start the game")
    expect(you.status).not_to_have_text("Opening roll")
    return game


def verdict_of(you):
    return you.sheet.locator("[data-verdict]")


def test_over_plain_http_the_browser_checks_every_roll_and_shows_the_proof(
    visit, client, server, device, axe
):
    you = visit(device, url=f"http://{LAN_NAME}:{server.port}", settings={"autoMove": False})
    game = started_in_browser(you, client, rules=SHORT_RULES)
    assert you.page.evaluate("crypto.subtle") is None
    you.tool("Dice check")
    expect(verdict_of(you)).to_have_attribute("data-verdict", "sealed")
    expect(you.sheet.locator(".proof")).to_contain_text(f"noted before play{game.dice_hash}")
    expect(you.sheet.locator(".proof")).not_to_contain_text("Secret")
    you.close_sheet()

    game.play_out()
    record = read_record(game.record())
    expect(verdict_of(you)).to_contain_text(f"This browser checked all {len(record.dice)} rolls")
    you.close_sheet()
    you.tool("Dice check")
    expect(verdict_of(you)).to_have_attribute("data-verdict", "proven")
    (proof,) = record.proofs
    expect(you.sheet.locator(".proof")).to_contain_text(f"this browser\u2019s{proof.contributions[0]}")
    expect(you.sheet.locator(".proof")).to_contain_text(f"Secret{proof.secret}")
    assert you.violations() == []


def test_the_panel_counts_each_players_faces_and_says_how_ordinary_a_dry_run_is(visit, game_at):
    dry = "".join(f"red {1 + turn % 2}\nyellow 3\n" for turn in range(18))
    name = '<b>Zoë & "अमित"</b>'
    game = game_at("red:0,0,0,0 yellow:0,0,0,0 turn:red", lines=f"{dry}red 6\n", names={"red": name})
    you = visit(PHONE, settings={"autoMove": False}).sit(game)
    you.tool("Dice check")
    red, yellow = (you.sheet.locator(f'li[data-color="{color}"]') for color in ("red", "yellow"))
    expect(red.locator("h4")).to_have_text(name)
    # The six still awaits its move, and counts once.
    expect(red.locator(".faces b")).to_have_text(["9", "9", "0", "0", "0", "1"])
    expect(red).to_contain_text("19 rolls · expect 3.2 each")
    expect(red).to_contain_text("18 rolls without a six")
    # (5/6) ** 18 is 1 in 26.6.
    expect(yellow.locator(".drought")).to_have_text(
        "No six for 18 rolls now Unlucky: a fair die does that in 1 of 27 games this long."
    )


def finished_view(client, **fields):
    game = RemoteGame.create(client, start=False, rules=SHORT_RULES)
    ok(game.post("start", **fields))
    game.play_out()
    return game.view()


def altered(view, path, change):
    copy = parent = json.loads(json.dumps(view))
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = change(parent[path[-1]])
    return copy


def test_a_mismatch_is_an_alert_that_names_the_roll(visit, client, axe):
    view = finished_view(client, contribution=MINE)
    due = view["history"][0]["die"]
    forged = altered(view, ("history", 0, "die"), lambda die: die % 6 + 1)
    you = visit(PHONE)
    you.page.route(f"**/api/internal/games/{view['id']}", lambda route: route.fulfill(json=forged))
    alert = you.open(f"game/{view['id']}").sheet.get_by_role("alert")
    expect(alert).to_contain_text("The dice do not match their proof")
    number = len(view["opening"]) + 1
    expect(alert).to_contain_text(f"Roll {number} was a {due % 6 + 1}, but the proof gives a {due}.")
    assert you.violations() == []


def test_the_browser_says_what_it_could_not_check(visit, client, axe):
    you = visit(PHONE, settings={"autoMove": False})
    you.open(f"game/{finished_view(client)['id']}")
    expect(verdict_of(you)).to_have_attribute("data-verdict", "partial")
    expect(verdict_of(you)).to_contain_text("has no hash from before play")
    expect(verdict_of(you)).to_contain_text("the computer alone chose them")
    assert you.violations() == []

    you.open(f"game/{finished_view(client, contribution=MINE)['id']}")
    expect(verdict_of(you)).to_contain_text("these dice, but this one did not.")

    record = record_at("red:30 yellow:30 turn:red", SHORT_RULES, "red 1 30-31\nyellow 2 30-32\n")
    continued = started_in_browser(you, client, record=record)
    continued.play_out()
    rolls = len(read_record(continued.record()).dice)
    expect(verdict_of(you)).to_contain_text(f"2 rolls are not proven{rolls - 2} rolls are proven.")
    expect(verdict_of(you)).to_contain_text("No proof covers rolls 1\u20132.")

    thrown = started_in_browser(you, client, own_dice=True)
    ok(thrown.post("roll", seq=thrown.state()["seq"], die=2))
    ok(thrown.internal("end"))
    expect(verdict_of(you)).to_contain_text("own dice have no proof1 roll was entered")
    expect(verdict_of(you)).to_contain_text("The opening rolls, which decide who begins, have no proof.")


def test_a_game_ended_in_mid_turn_has_its_last_roll_checked_too(visit, client):
    you = visit(PHONE, settings={"autoMove": False})
    game = started_in_browser(you, client, rules=SHORT_RULES)
    game.play()
    ok(game.internal("end"))
    checked = f"This browser checked all {len(read_record(game.record()).dice)} rolls"
    expect(verdict_of(you)).to_contain_text(checked)
    you.page.reload()
    expect(verdict_of(you)).to_contain_text(checked)
