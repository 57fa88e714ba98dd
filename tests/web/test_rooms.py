"""Friends by link, each in a browser of their own, over plain http on a name that is not localhost."""

import re

from playwright.sync_api import expect

from tests.support.client import HOST_AND_GUEST, SHORT_RULES, RemoteGame, client_for, ok
from tests.support.server import ServerProcess, free_port, wait_until
from tests.web.browser import DESKTOP, LAN_NAME, PHONE
from tests.web.clubs import game_of
from tests.web.rooms import MANUAL, join, seat, take_link
from tests.web.servers import ThreadServer


def play_together(game, players, commands=10_000):
    """Each colour's player acts when their page has caught up, for so many commands or to the end."""
    for _ in range(commands):
        state = game.state()
        if state["status"] == "over":
            return
        player = players[state["turn"]]
        player.wait_for_seq(state["seq"])
        player.wait_for_turn()
        player.act()


def has_a_pawn_near_the_finish(state):
    return state["status"] == "over" or max(map(int, re.findall(r"\d+", state["position"]))) > 53


def test_a_room_is_played_to_its_end_through_a_reload_a_dropped_connection_and_a_restart(visit, tmp_path):
    flags = ("--public-url", f"http://{LAN_NAME}:{{port}}")
    with ServerProcess(tmp_path, *flags, port=free_port()) as server, client_for(server) as client:
        url = f"http://{LAN_NAME}:{server.port}"
        manual = {"autoMove": False}
        host, guest, watcher = (visit(d, url=url, settings=manual) for d in (DESKTOP, PHONE, DESKTOP))
        host.open().pick("By link")
        host.pick("2")
        host.pick("Quick")
        host.use(host.button("House rules"))
        host.sheet.get_by_label("Pawns to win").select_option("1")
        host.sheet.get_by_label("Pawns", exact=True).select_option("2")
        host.close_sheet()
        host.use(host.button("Open a room"))
        link = host.page.get_by_label("Link", exact=True).input_value()
        game = RemoteGame(client, host.game_id, "")
        wait_until(lambda: game.view()["room"]["dice"]["contributions"], "the host to contribute first")
        guest.page.goto(link)
        assert guest.page.evaluate("[isSecureContext, !!crypto.subtle, !!navigator.clipboard]") == [False] * 3
        join(guest, "Asha")
        watcher.page.goto(link)
        expect(host.page.locator(".lobby")).to_contain_text("1 watching")
        host.use(host.button("Start the game"))
        host.status.wait_for()
        players = {"red": host, "yellow": guest}

        play_together(game, players, 4)
        guest.page.reload()
        guest.status.wait_for()
        play_together(game, players, 4)
        guest.context.set_offline(True)
        expect(guest.page.locator(".banner")).to_contain_text("Reconnecting")
        while game.state()["turn"] == "red":
            play_together(game, players, 1)
        guest.context.set_offline(False)
        play_together(game, players, 4)
        server.kill()
        expect(host.page.locator(".banner")).to_contain_text("Reconnecting")
        server.start()
        for visitor in (host, guest):
            expect(visitor.page.locator(".banner")).to_be_hidden()
        play_together(game, players, 4)
        game.tokens = {color: game_of(player, client).token for color, player in players.items()}
        with host.away(), guest.away(), watcher.away():
            game.play_until(has_a_pawn_near_the_finish)
        play_together(game, players)

        assert len(game.view()["room"]["dice"]["contributions"]) == 2
        for visitor in (host, guest, watcher):
            expect(visitor.sheet.locator(".podium")).to_contain_text("win")
            assert visitor.steps("red") == game.view()["board"]["pawns"]["red"]
        for visitor in (host, guest):
            expect(visitor.sheet.locator("[data-verdict]")).to_have_attribute("data-verdict", "proven")
        for visitor in (host, guest, watcher):
            visitor.page.close()
            visitor.forgive("net::ERR_")


def test_the_lobby_shows_the_rules_who_is_here_and_a_link_that_is_copied_without_a_clipboard(friend, client):
    game = RemoteGame.create(client, HOST_AND_GUEST, rules="stars", names={"red": "Ben"})
    host = friend(DESKTOP).hold(game)
    expect(host.page.get_by_label("Link", exact=True)).to_have_value(f"{host.url}/#/game/{game.id}")
    host.page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 100")
    host.use(host.button("Copy link"))
    expect(host.page.get_by_role("alert")).to_have_text("Link copied.")
    expect(host.button("Start the game")).to_be_disabled()

    guest = friend().open(f"game/{game.id}")
    expect(guest.page.locator(".chips")).to_contain_text("Safe squares: stars")
    expect(guest.page.locator(".lobby")).to_contain_text(game.dice_hash)
    expect(seat(guest, "red")).to_have_text("BenHere")
    join(guest, "<i>Asha</i>")
    expect(seat(host, "yellow")).to_contain_text("<i>Asha</i>Here")
    guest.page.close()
    expect(seat(host, "yellow")).to_contain_text("Away")


def test_a_server_that_only_this_machine_reaches_shows_no_invitation(visit):
    with ThreadServer() as server, client_for(server) as client:
        game = RemoteGame.create(client, HOST_AND_GUEST)
        host = visit(url=server.url, settings=MANUAL).hold(game).wait_for_arrival()
        expect(host.page.locator(".invitation")).to_contain_text("ludo --share")
        expect(host.page.locator(".invitation :is(img, input)")).to_have_count(0)

        # As plain `ludo` answers, without this test listening beyond loopback.
        closed = {"url": None, "can_open": True, "home_only": True}
        opened = {"url": "http://192.0.2.7:8000", "can_open": False, "home_only": True}
        host.page.route("**/network", lambda route: route.fulfill(json=closed))
        host.page.route("**/network/open", lambda route: route.fulfill(json=opened))
        host.page.reload()
        host.use(host.button("Open to my home network"))
        expect(host.page.get_by_label("Link", exact=True)).to_have_value(f"{opened['url']}/#/game/{game.id}")
        expect(host.page.locator(".invitation")).to_contain_text("home network only")

        # A host who comes back to a room in play is offered the same.
        game.join("Asha")
        ok(game.post("start"))
        game.play(4)
        host.page.reload()
        expect(host.sheet.get_by_role("button", name="Open to my home network")).to_be_visible()
        host.page.close()


def test_two_players_share_a_guests_phone_and_the_host_fills_the_rest(friend, client):
    seats = {"red": "human", "green": "open", "yellow": "open", "blue": "open"}
    game = RemoteGame.create(client, seats)
    guest = friend(settings={"autoMove": False}).open(f"game/{game.id}")
    guest.pick("Blue")
    join(guest, "Asha")
    guest.use(guest.button("Add a player on this device"))
    join(guest, "Amit")
    expect(seat(guest, "blue")).to_have_text("AshaYou")
    expect(seat(guest, "green")).to_have_text("AmitYou")

    host = friend(DESKTOP).hold(game)
    host.use(host.button("Change the yellow seat"))
    host.use(host.button("Easy bot"))
    expect(seat(host, "yellow")).to_contain_text("Easy bot")
    host.use(host.button("Change the red seat"))
    host.use(host.button("Remove the seat"))
    expect(seat(host, "red")).to_have_count(0)
    host.use(host.button("Start the game"))
    while not {"green", "blue"} <= {entry["color"] for entry in game.view()["history"]}:
        guest.wait_for_turn()
        guest.act()
    expect(guest.button("Undo")).to_be_hidden()
    expect(guest.button("Hint")).to_be_hidden()


def test_a_join_whose_answer_is_lost_gets_the_same_seat_again(visit, client):
    game = RemoteGame.create(client, HOST_AND_GUEST)
    guest = visit().open(f"game/{game.id}")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    guest.page.route("**/join", lose_the_answer, times=1)
    join(guest, "Asha")
    expect(seat(guest, "yellow")).to_have_text("AshaYou")
    assert len(game.view()["room"]["dice"]["contributions"]) == 1
    guest.forgive("net::ERR_")


def test_your_turn_is_called_and_a_reaction_is_seen(friend, game_at, device):
    game = game_at("red:0,0,0,0 yellow:0,0,0,0 turn:red", seats={"yellow": "open"})
    token = game.join("Asha")
    ok(game.post("start"))
    manual = {"autoMove": False}
    host, guest = friend(settings=manual).sit(game), friend(device, settings=manual).sit(game, token)
    expect(guest.status).to_have_text("Red to roll")
    expect(host.page).to_have_title(re.compile("Your turn"))
    expect(guest.page).to_have_title("Fair Ludo")

    guest.tool("React")
    guest.use(guest.button("Good game"))
    expect(host.page.locator('.corner[data-color="yellow"] .bubble')).to_have_text("🤝")
    game.play_until(lambda state: state["turn"] == "yellow")
    expect(guest.page).to_have_title(re.compile("Your turn"))


def test_the_timer_counts_down_and_a_bot_plays_the_turn(friend, client):
    game = RemoteGame.started_room(client, rules="start_out=1")
    host = friend(settings={"autoMove": False}).sit(game)
    host.tool("Room")
    host.sheet.get_by_label("Turn timer").select_option("15 seconds")
    host.close_sheet()
    expect(host.page.get_by_role("timer")).to_have_text(re.compile("^1[0-5]$"))

    ok(game.internal("settings", turn_seconds=1))
    expect(host.page.get_by_role("log")).to_contain_text("ran out of time")
    expect(host.page.locator(".move-list")).to_contain_text(re.compile("moved|brought"))


def test_the_host_hands_a_seat_to_a_bot_gives_it_back_and_makes_a_new_link(friend, client):
    game = RemoteGame.started_room(client)
    host = friend().sit(game)
    host.tool("Room")
    for action, note in [("Hand it to a bot", "A bot plays"), ("Give the seat back", "Away")]:
        host.use(host.button("Change the yellow seat"))
        host.use(host.button(action))
        expect(seat(host, "yellow")).to_contain_text(note)
    host.use(host.button("Change the yellow seat"))
    host.use(host.button("Make a new link for this player"))
    host.use(host.button("Make the link"))
    link = host.sheet.get_by_label("Link", exact=True).input_value()

    host.page.goto(link)
    host.use(host.button("Cancel"))
    guest = friend()
    take_link(guest, link)
    expect(guest.player("yellow")).to_have_text("AshaYou")
    expect(host.player("red")).to_have_text("YouYou")
    expect(host.player("yellow")).to_have_text("AshaHere")


def test_the_host_ends_a_game_and_deletes_it(friend, client):
    game = RemoteGame.started_room(client, rules=SHORT_RULES)
    host, watcher = friend().sit(game), friend().open(f"game/{game.id}")
    watcher.status.wait_for()
    host.tool("Room")
    host.use(host.button("End the game"))
    host.use(
        host.page.get_by_role("dialog", name="End the game now?").get_by_text("End the game", exact=True)
    )
    expect(watcher.sheet).to_contain_text("The game was ended early")

    host.page.locator(".podium").wait_for()
    host.close_sheet()
    host.tool("Room")
    host.use(host.button("Delete the game"))
    host.use(host.page.get_by_role("dialog", name="Delete this game?").get_by_text("Delete the game"))
    expect(watcher.page.get_by_role("alert")).to_have_text("That game has been deleted.")
