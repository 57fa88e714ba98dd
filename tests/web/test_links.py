"""Links do what people expect."""

from playwright.sync_api import expect

from tests.support.client import RemoteGame, ok
from tests.web.browser import PHONE
from tests.web.rooms import MANUAL, link_in, room_of_three, seat, seated, standing, take_link


def new_link(host, color, label="Make a new link for this player"):
    host.tool("Room")
    host.use(host.button(f"Change the {color} seat"))
    host.use(host.button(label))
    if "friend" not in label:
        host.use(host.button("Make the link"))
    expect(host.sheet.get_by_label("Link", exact=True)).to_be_visible()
    link = link_in(host)
    host.close_sheet()
    host.close_sheet()
    return link


def test_a_new_link_shuts_out_the_lost_phone_and_the_earlier_link_and_says_why(friend, client):
    game = room_of_three(client, "green")
    host, lost = seated(friend, game, "red", "green")
    earlier, link = new_link(host, "green"), new_link(host, "green")
    for _ in range(2):
        expect(standing(lost)).to_contain_text("A new link was made for your seat")
        expect(lost.status).to_have_text("Asha to roll")
        lost.page.reload()

    phone = friend(settings=MANUAL)
    phone.page.goto(earlier)
    expect(phone.sheet).to_contain_text("That link no longer holds a seat")
    phone.use(phone.button("Go to the game"))
    expect(phone.status).to_have_text("Asha to roll")
    take_link(phone, link)
    expect(phone.status).to_have_text("Your turn: roll")
    phone.forgive("403")


def test_a_link_asks_first_and_works_once_even_if_its_answer_is_lost(visit, client):
    game = room_of_three(client, "green")
    asha, stranger = visit(PHONE, settings=MANUAL), visit(PHONE)
    link = f"{asha.url}/#/game/{game.id}/{ok(game.internal('link', color='green'))['token']}"
    stranger.page.goto(link)
    expect(stranger.sheet).to_contain_text("This link is for the seat of Asha.")
    expect(stranger.sheet).not_to_contain_text("rights")
    stranger.use(stranger.button("Just watch"))
    expect(stranger.player("green")).to_have_text("AshaAway")

    asha.page.route("**/claim", lambda route: (route.fetch(), route.abort()), times=1)
    take_link(asha, link)
    asha.use(asha.button("Try again"))
    expect(asha.status).to_have_text("Your turn: roll")
    stranger.page.goto(link)
    expect(stranger.sheet).to_contain_text("That link has been used already.")
    asha.page.goto(link)
    expect(asha.page.get_by_role("alert")).to_contain_text("That link has been used already.")
    expect(asha.status).to_have_text("Your turn: roll")
    for visitor in (asha, stranger):
        visitor.forgive("403")
    asha.forgive("ERR_FAILED")


def test_a_browser_asks_before_it_takes_another_seat_and_keeps_its_own_either_way(friend, client, axe):
    game = room_of_three(client, "green")
    host, asha = seated(friend, game, "red", "green")
    link = new_link(host, "yellow")
    asha.page.goto(link)
    expect(asha.sheet).to_contain_text("This link is for the seat of Ravi.")
    assert asha.violations() == []
    asha.use(asha.button("Cancel"))
    expect(asha.status).to_have_text("Your turn: roll")
    expect(asha.player("yellow")).to_have_text("RaviAway")

    asha.page.goto(link)
    asha.use(asha.button("Play it on this device"))
    for _ in range(2):
        expect(asha.player("yellow")).to_have_text("RaviYou")
        expect(asha.status).to_have_text("Asha, roll the die")
        asha.page.reload()


def test_the_host_moves_to_an_app_with_storage_of_its_own_and_is_the_host_there(friend, client):
    game = room_of_three(client)
    (safari,) = seated(friend, game, "red")
    safari.tool("Room")
    safari.use(safari.button("Move to another device"))
    safari.use(safari.button("Make the link"))
    expect(safari.sheet).to_contain_text("This one plays on until you do.")
    link = link_in(safari)
    safari.page.goto(link)
    expect(safari.page.get_by_role("alert")).to_contain_text("This device has that seat already")
    expect(safari.status).to_have_text("Your turn: roll")

    app = friend(settings=MANUAL).open()
    app.use(app.button("Open a link"))
    for pasted in ("ludo.test/#/gam", f"Here it is: {link}. See you!"):
        app.sheet.get_by_role("textbox").fill(pasted)
        app.use(app.button("Open"))
        if link not in pasted:
            expect(app.sheet).to_contain_text("That is not a link to a game or a club.")
    expect(app.sheet).to_contain_text("This link gives the host\u2019s rights.")
    app.use(app.button("Play it on this device"))
    expect(app.status).to_have_text("Your turn: roll")
    app.tool("Room")
    expect(app.button("Delete the game")).to_be_visible()
    expect(standing(safari)).to_contain_text("Your seat has moved to another device.")


def test_a_game_against_bots_moves_to_another_device_too(friend, game_at):
    game = game_at("red:0,0,0,5 yellow:0,0,0,0 turn:red", seats={"yellow": "bot:easy"})
    phone, tablet = friend(settings=MANUAL).sit(game), friend(settings=MANUAL)
    phone.tool("Menu")
    phone.use(phone.button("Move to another device"))
    phone.use(phone.button("Make the link"))
    take_link(tablet, link_in(phone))
    expect(tablet.status).to_have_text("Your turn: roll")
    expect(standing(phone)).to_contain_text("Your seat has moved to another device.")
    expect(phone.page.get_by_role("dialog")).to_have_count(0)


def test_a_friend_is_invited_into_a_bots_seat_in_mid_game(friend, client):
    game = RemoteGame.create(client, {"red": "human", "green": "bot:easy", "yellow": "open"})
    game.join("Ravi")
    ok(game.post("start"))
    (host,) = seated(friend, game, "red")
    link = new_link(host, "green", "Invite a friend to take this seat")
    zoe = friend(settings=MANUAL)
    zoe.page.goto(link)
    zoe.sheet.get_by_label("Your name").fill("Zoe")
    expect(host.player("green")).to_contain_text("Easy bot")
    zoe.use(zoe.button("Play it on this device"))
    expect(host.player("green")).to_have_text("ZoeHere")
    game.play_until(lambda state: state["turn"] == "green")
    expect(zoe.status).to_have_text("Your turn: roll")
    host.tool("Room")
    expect(seat(host, "green")).to_contain_text("Zoe")
