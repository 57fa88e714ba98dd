"""From the first screen to the winner, and back to a game that was left."""

import re

import pytest
from playwright.sync_api import expect

import ludo
from tests.support.client import RemoteGame, client_for
from tests.support.server import ServerProcess, free_port
from tests.web.browser import DESKTOP, PATIENCE_MS, PHONE

AWKWARD_NAME = '<b>Zoë & "अमित"</b>'
MIDDLE = """([node]) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def record_of(client, visitor):
    return RemoteGame(client, visitor.game_id, "").record()


def test_play_with_no_choice_made_seats_you_against_three_bots_and_shows_the_opening_roll(visit):
    you = visit(PHONE, settings={"speed": "normal"}).open()
    you.button("Play").tap()

    # Checked on every frame, since the verdict stands for only a second.
    verdict = "document.querySelector('.opening b')?.innerText"
    you.page.wait_for_function(f"() => /^(You begin|(Minty|Sunny|Skye) begins)$/.test({verdict})")
    expect(you.page.locator("#announcer")).to_contain_text(
        re.compile(r"Opening roll: You \(\d\), Minty \(\d\), Sunny \(\d\), Skye \(\d\)")
    )
    expect(you.page.locator(".pawn")).to_have_count(16)
    expect(you.page.locator(".start-letter")).to_have_count(4)


def test_a_full_classic_game_is_played_by_clicking_the_die_and_the_pawns(visit, client):
    you = visit(DESKTOP).open()
    page = you.page
    with you.seats():
        page.get_by_role("radio", name="2").click()
    you.button("Play").click()

    you.wait_for_turn()
    while (state := you.expects())[0] != "results":
        target = page.locator(".die-button" if state[0] == "roll" else ".pawn-badge").last
        page.mouse.click(*target.evaluate_all(MIDDLE))
        you.wait_for_change(state[1])
        you.wait_for_turn()

    game = ludo.Game.from_record(record_of(client, you))
    assert you.steps(game.winner) == [57] * 4
    expect(you.sheet).to_contain_text("You win!" if game.winner == "red" else "Sunny wins!")
    expect(you.page.locator(".figures")).to_contain_text("1st")


@pytest.mark.parametrize(
    ("rival", "rules"), [("purple", "pawns=1"), ("yellow", "german,pawns=1"), ("yellow", "danish,pawns=1")]
)
def test_a_whole_game_plays_itself_on_each_other_board(visit, client, rival, rules):
    game = RemoteGame.create(client, {"red": "human", rival: "bot:easy"}, rules=rules, start=False)
    you = visit(settings={"autoRoll": True}).sit(game)
    you.page.locator(".podium").wait_for(timeout=4 * PATIENCE_MS)
    end = ludo.Game.from_record(game.record())
    expect(you.sheet.locator(".podium")).to_have_attribute("data-color", end.winner)
    for color, steps in end.position.pawns.items():
        assert you.steps(color) == list(steps)


def test_names_colours_bots_and_rules_are_chosen_and_a_name_stays_as_typed(visit, client, device):
    you = visit(device).open()
    with you.seats():
        you.reach(you.page.get_by_label("Name for red"))
        you.page.keyboard.insert_text(AWKWARD_NAME)
        you.pick("2")
        you.pick("Blue")
        you.page.get_by_label("Who plays green").select_option("bot:easy")
    you.pick("Quick")
    you.use(you.button("House rules"))
    you.use(you.page.get_by_label("Allow passing"))
    you.close_sheet()
    you.use(you.button("Play"))

    you.wait_for_turn()
    expect(you.page.locator('.corner[data-color="blue"] .plate-name')).to_have_text(AWKWARD_NAME)
    expect(you.page.locator('.roster [data-color="blue"] bdi')).to_have_text(AWKWARD_NAME)
    record = record_of(client, you)
    for line in ("players: green blue", "rules: quick,may_pass=true", "bot green: easy"):
        assert line in record.splitlines()

    you.use(you.link("Fair Ludo"))
    expect(you.page.locator(".saved")).to_contain_text(AWKWARD_NAME)
    with you.seats():
        expect(you.page.get_by_label("Name for blue")).to_have_value(AWKWARD_NAME)
    upload = {"name": "game.ludo", "mimeType": "text/plain", "buffer": record.encode()}
    you.page.locator("input[type=file]").set_input_files(upload)
    expect(you.page.locator('.corner[data-color="blue"] .plate-name')).to_have_text(AWKWARD_NAME)


def test_a_double_click_on_the_die_rolls_once(visit, game_at):
    # Green's blockade stops red whatever the die shows, so a second roll is legal straight after the first.
    game = game_at("red:14,57,57,57 green:0,0,2,2 turn:red")
    you = visit().sit(game)
    you.die.dblclick(delay=100)
    expect(you.page.locator(".move-list li")).to_have_count(1)
    you.page.wait_for_timeout(300)
    assert [event["type"] for event in game.events()].count("roll") == 1


def test_a_reload_and_a_restart_between_the_roll_and_the_move_bring_back_the_board_and_the_die(
    visit, tmp_path
):
    with ServerProcess(tmp_path, port=free_port()) as server, client_for(server) as client:
        game = RemoteGame.create(client, rules="start_out=2")
        you = visit(url=server.url, settings={"autoMove": False}).sit(game)

        def seen():
            expect(you.page.locator(".turn")).to_have_attribute("data-expects", "move")
            moves = you.page.locator(".turn .choice").all_inner_texts()
            return (
                you.steps("red"),
                you.steps("yellow"),
                you.page.locator(".die").get_attribute("data-face"),
                moves,
            )

        you.roll()
        before = seen()
        assert f"die:{before[2]}" in game.state()["position"]
        you.page.reload()
        assert seen() == before

        server.kill()
        expect(you.page.locator(".banner")).to_contain_text("Reconnecting")
        you.page.keyboard.press("1")
        expect(you.page.get_by_role("alert")).to_contain_text("The server is not answering")
        server.start()
        expect(you.page.locator(".banner")).to_be_hidden()
        assert seen() == before
        you.act()
        assert "die:" not in game.state()["position"]
        you.page.close()
    you.forgive("net::ERR_")


def test_a_saved_game_is_listed_resumed_and_deleted(visit, game_at, client):
    game = game_at("red:0,0,0,12 yellow:0,0,0,40 turn:red")
    you = visit(PHONE).sit(game)
    assert game.token not in you.page.url

    you.use(you.link("Fair Ludo"))
    you.use(you.page.get_by_role("link", name="Red to play"))
    expect(you.status).to_have_text("Red, roll the die")
    assert you.steps("yellow") == [0, 0, 0, 40]

    you.use(you.link("Fair Ludo"))
    you.use(you.button("Remove this game"))
    you.use(you.button("Delete the game"))
    expect(you.page.locator(".saved")).to_be_hidden()
    assert client.get(f"/api/games/{game.id}").status_code == 404


def test_a_game_is_played_where_the_browser_withholds_storage(visit):
    you = visit()
    you.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})"
    )
    you.open().pick("One screen")
    you.use(you.button("Play"))
    expect(you.status).to_contain_text("roll the die")


def test_wrong_addresses_are_explained(visit):
    you = visit()
    for fragment, words in [
        ("game/nothing", "no such game"),
        ("nowhere", "no such page"),
        ("game/%E0%A4", "no such page"),
        ("rules/x=1", "'x'"),
    ]:
        you.open(fragment)
        expect(you.page.locator(".card")).to_contain_text(words, ignore_case=True)
    you.forgive("Failed to load resource")
