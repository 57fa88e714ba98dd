"""Lost answers, double clicks, second tabs and damaged storage."""

import json

from playwright.sync_api import expect

from tests.cli.running import ludo
from tests.support.client import HOST_AND_GUEST, RemoteGame, client_for, ok
from tests.support.server import ServerProcess
from tests.web.rooms import take_link
from tests.web.servers import ThreadServer

TWO_OUT = "red:0,0,9,20 green:0,0,0,0 turn:red"


def lose_answer(route):
    route.fetch()
    route.abort()


def test_the_second_half_of_a_double_click_presses_nothing_that_the_first_brought_up(visit, game_at):
    game = game_at(TWO_OUT, lines="red 2", own_dice=True)
    you = visit().sit(game)
    seq = you.seq
    you.choice("9-11").hover()
    # Both halves are timed by the page, so that a busy machine cannot pull them apart.
    you.page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {value: 1})")
    for count in (1, 2):
        you.page.mouse.down(click_count=count)
        you.page.mouse.up(click_count=count)
        you.wait_for_seq(seq + 1)
    you.throw(1)
    expect(you.detail).to_contain_text("Green rolled 1")


def test_play_goes_on_when_a_command_takes_effect_and_its_answer_never_comes(visit, game_at):
    you = visit().sit(game_at(TWO_OUT, own_dice=True))
    unanswered = []
    you.page.route("**/roll", lambda route: (unanswered.append(route), route.fetch()), times=1)
    you.throw(2)
    expect(you.status).to_have_text("Red, pick a pawn")
    assert you.expects()[0] == "move"
    with you.page.expect_event("requestfailed"):
        unanswered[0].abort()
    you.move("9-11")
    expect(you.status).to_have_text("Green, enter your throw")
    assert you.page.get_by_role("alert").count() == 0
    you.forgive("ERR_FAILED")


def test_a_forced_move_that_another_device_plays_first_is_dropped_without_a_word(visit, game_at):
    game = game_at("red:0,0,0,9 green:0,0,0,0 turn:red", own_dice=True)
    you = visit().sit(game)
    you.page.route("**/move", lambda route: (game.play(), route.continue_()))
    with you.page.expect_response("**/move") as answer:
        you.throw(2)
    assert answer.value.json()["code"] == "stale"
    you.throw(3)
    expect(you.detail).to_contain_text("Green rolled 3")
    assert (you.steps("red"), you.page.get_by_role("alert").count()) == ([0, 0, 0, 11], 0)
    you.forgive("409")


def test_a_start_whose_answer_is_lost_shows_the_game_and_counts_in_the_proof(visit, client):
    game = RemoteGame.create(client, start=False)
    you = visit()
    you.page.route("**/start", lose_answer, times=1)
    you.sit(game).wait_for_turn()
    ok(game.internal("end"))
    expect(you.page.locator(".dice-verdict")).to_have_attribute("data-verdict", "proven")
    you.forgive("ERR_FAILED")


def test_an_undo_that_comes_too_late_says_so(visit, game_at):
    you = visit().sit(game_at(TWO_OUT, own_dice=True))
    you.throw(2)
    stale = {"error": "The game has moved on.", "code": "stale"}
    you.page.route("**/undo", lambda route: route.fulfill(status=409, json=stale), times=1)
    you.tool("Undo")
    expect(you.page.get_by_role("alert")).to_contain_text("nothing was taken back")
    expect(you.page.locator("#announcer")).not_to_contain_text("Took back")
    you.forgive("409")


def test_a_seat_is_kept_while_the_server_does_not_know_its_game(visit, game_at):
    game = game_at(TWO_OUT)
    you = visit().sit(game)
    unknown = {"error": "No such game.", "code": "not_found"}
    you.page.route(f"**/games/{game.id}", lambda route: route.fulfill(status=404, json=unknown))
    you.page.evaluate("dispatchEvent(new Event('offline'))")
    you.button("Play").wait_for()
    you.page.unroute_all()
    you.open(f"game/{game.id}")
    expect(you.status).to_have_text("Red, roll the die")
    you.forgive("404")


def test_a_second_tab_follows_the_seat_and_the_settings_of_the_first(visit, client):
    game = RemoteGame.create(client, HOST_AND_GUEST)
    you = visit().open(f"game/{game.id}")
    other = you.context.new_page()
    other.goto(you.page.url)
    expect(other.get_by_role("heading", level=1)).to_have_text("You are invited to play")
    you.button("Join").click()
    expect(other.get_by_role("heading", level=1)).to_have_text("You have a seat")
    you.button("Settings").click()
    you.page.get_by_role("radio", name="Dark").click()
    expect(other.locator("html")).to_have_attribute("data-theme", "dark")


def test_junk_in_storage_is_passed_over_field_by_field(visit, client):
    game = RemoteGame.create(client, start=False)
    junk = {
        "settings": {"speed": "toString", "theme": "dark", "sound": None},
        "draft": {"seats": {"red": 7}, "names": {"red": "Asha"}, "preset": "stars", "changes": [None]},
        f"game.{game.id}": {"token": "अ\n", "contributions": 5, "offer": "x", "joining": 1, "hash": {}},
        "game.other": "[",
    }
    you = visit()
    stored = {f"ludo.{key}": json.dumps(value) for key, value in junk.items()} | {"ludo.game.torn": "{"}
    you.page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    you.open()
    with you.seats():
        expect(you.page.get_by_label("Who plays green")).to_have_value("bot:medium")
        expect(you.page.get_by_label("Name for red")).to_have_value("Asha")
    expect(you.page.get_by_role("radio", name="Stars")).to_be_checked()
    expect(you.page.locator("html")).to_have_attribute("data-theme", "dark")
    take_link(you, f"{you.url}/#/game/{game.id}/{game.token}")
    you.wait_for_turn()
    assert game.state()["status"] == "playing"


def test_a_game_at_the_servers_limit_says_so_and_can_be_ended(visit):
    with ThreadServer(events_per_game=3) as server, client_for(server) as client:
        you = visit(url=server.url).sit(RemoteGame.create(client, own_dice=True))
        you.throw(2)
        expect(you.status).to_contain_text("reached the limit")
        you.page.reload()
        you.use(you.button("End the game"))
        expect(you.status).to_have_text("The game was ended early")
        you.page.close()


def test_a_page_that_was_left_open_plays_on_after_a_backup_is_restored(visit, tmp_path):
    with ServerProcess(tmp_path) as server, client_for(server) as client:
        game = RemoteGame.create(client, rules="start_out=1")
        you = visit(url=server.url, settings={"autoMove": False}).sit(game)
        assert ludo("backup", tmp_path / "backup.db", "--database", server.database).returncode == 0
        you.wait_for_seq(game.play(8)["seq"])
        server.stop()
        for file in tmp_path.glob("games.db*"):
            file.unlink()
        (tmp_path / "backup.db").rename(tmp_path / "games.db")
        server.start()
        expect(you.sheet).to_contain_text("It was given no new secret")
        you.close_sheet()
        you.wait_for_seq(2)
        you.roll()
        you.wait_for_seq(3)
        you.page.close()
        you.forgive("net::ERR_")
