"""The results, the record, the rematch, and opening a record."""

from playwright.sync_api import expect

import ludo
from tests.web.browser import record_at

LAST_MOVE = "red:54,57,57,57 green:0,0,0,9 yellow:0,0,20,57 turn:green"
EARLIER = "green 6 0-1\ngreen 2 9-11\nyellow 1 20-21\nred 5\ngreen 1 1-2\nyellow 3 21-24\n"


def figures(you):
    you.page.locator(".figures").wait_for()
    rows = you.page.locator(".figures tr").all_inner_texts()
    return [row.split() for row in rows]


def upload(you, data):
    with you.page.expect_file_chooser() as chooser:
        you.use(you.button("Open a record"))
    chooser.value.set_files({"name": "game.ludo", "mimeType": "text/plain", "buffer": data})


def test_the_results_give_places_and_figures_then_the_record_and_a_rematch(visit, game_at, device):
    game = game_at(LAST_MOVE, lines=EARLIER, own_dice=True, names={"red": "Asha"})
    you = visit(device).sit(game)
    you.throw(3)

    expect(you.sheet.get_by_role("heading", name="Asha wins!")).to_be_visible()
    assert figures(you) == [
        ["Asha", "Yellow", "Green"],
        ["Place", "1st", "\N{EN DASH}", "\N{EN DASH}"],
        ["Pawns", "finished", "4", "1", "0"],
        ["Captures", "0", "0", "0"],
        ["Sent", "back", "0", "0", "0"],
        ["Rolls", "2", "2", "3"],
        ["Sixes", "0", "0", "1"],
        ["Moves", "lost", "1", "0", "0"],
    ]
    with you.page.expect_download() as download:
        you.use(you.button("Download"))
    assert download.value.suggested_filename.endswith(".ludo")
    assert ludo.Game.from_record(download.value.path().read_text(encoding="utf-8")).winner == "red"

    you.close_sheet()
    expect(you.button("Undo")).to_be_disabled()
    you.use(you.button("Results"))
    you.use(you.button("Rematch"))
    expect(you.status).to_contain_text("enter your throw")
    assert you.game_id != game.id
    assert you.steps("red") == [0, 0, 0, 0]
    expect(you.page.locator(".roster")).to_contain_text("Asha")


def test_playing_on_gives_everyone_a_place_and_partners_win_together(visit, game_at):
    you = visit()
    position = "red:0 green:56 yellow:56 turn:green"
    you.sit(game_at(position, "pawns=1,play_on=true", lines="green 1 56-57", own_dice=True))
    expect(you.player("green")).to_contain_text("1st place")
    you.throw(1)
    assert figures(you)[:2] == [["Green", "Yellow", "Red"], ["Place", "1st", "2nd", "3rd"]]

    position = "red:56 green:0 yellow:56 blue:0 turn:red"
    you.sit(game_at(position, "teams,pawns=1", lines="red 1 56-57\ngreen 2", own_dice=True))
    expect(you.player("red").locator("small")).to_have_text("Finished")
    you.throw(1)
    expect(you.sheet.get_by_role("heading", name="Red and Yellow win!")).to_be_visible()


def test_a_record_is_opened_and_continued(visit, device):
    you = visit(device).open()
    upload(you, record_at(LAST_MOVE, lines=f"bot green: easy\n{EARLIER}").encode("utf-16"))
    expect(you.page.get_by_label("Who plays green")).to_have_value("bot:easy")
    you.use(you.button("Continue with the server\u2019s dice"))
    expect(you.status).to_have_text("Red, roll the die")
    assert you.steps("yellow") == [0, 0, 24, 57]
    expect(you.page.locator(".move-list li")).to_have_count(6)


def test_a_finished_game_and_an_opened_record_lead_to_the_replay(visit, game_at):
    game = game_at(LAST_MOVE, lines=EARLIER, own_dice=True)
    you = visit().sit(game)
    you.throw(3)
    you.use(you.link("Replay"))
    expect(you.page.get_by_role("slider")).to_have_attribute("max", "7")

    upload(you.open(), record_at(LAST_MOVE, lines=EARLIER).encode())
    you.use(you.link("Replay"))
    expect(you.page.get_by_role("slider")).to_have_attribute("max", "6")


def test_a_bad_or_oversize_record_is_refused_with_its_cause(visit, client):
    you = visit().open()
    upload(you, record_at(LAST_MOVE, lines="green 2 9-15").encode())
    expect(you.page.get_by_role("alert")).to_contain_text("line 5", ignore_case=True)
    you.forgive("422")

    limit = client.get("/api/internal/catalog").json()["limits"]["record_bytes"]
    upload(you, b" " * (limit + 1))
    expect(you.page.get_by_role("alert")).to_contain_text("too large")
