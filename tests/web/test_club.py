"""A club, from the first screen or from a game's results, on phones."""

import csv
import json
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import HOST_AND_GUEST, RemoteGame, client_for, ok
from tests.support.server import ServerProcess, free_port
from tests.web.browser import LAN_NAME, PHONE
from tests.web.clubs import BRIEF, Club, answer, enter, game_of, lose_an_answer, names_in, row_of
from tests.web.rooms import MANUAL, link_in
from tests.web.viewing import upload


def winner_of(game):
    """Play it out, and name the winner."""
    color = game.play_out()["winner"]
    return game.view()["room"]["seats"][color]["name"]


def tally(games, wins):
    return f"{games} game{'s' * (games != 1)} · {wins} win{'s' * (wins != 1)}"


def score(visitor):
    """The running score in the results."""
    tiles = visitor.sheet.locator(".running-score dl > div")
    return {tile.locator("dt").inner_text(): int(tile.locator("dd").inner_text()) for tile in tiles.all()}


def test_a_family_plays_three_games_and_has_the_right_standings_after_a_restart(visit, tmp_path):
    flags = ("--public-url", f"http://{LAN_NAME}:{{port}}")
    with ServerProcess(tmp_path, *flags, port=free_port()) as server, client_for(server) as client:
        mum, dad = (visit(PHONE, url=f"http://{LAN_NAME}:{server.port}", settings=MANUAL) for _ in range(2))
        mum.open().use(mum.link("Make a club"))
        mum.page.get_by_label("The club\u2019s name").fill("Sundays")
        mum.page.get_by_label("Your name").fill("Mum")
        mum.button("Make the club").dblclick()
        mum.use(mum.button("Add someone with no device"))
        mum.page.get_by_label("Their name").fill("Gran")
        answer(mum, "Add")
        expect(mum.sheet).to_contain_text("Gran has been added.")
        mum.close_sheet()
        mum.use(mum.button("Invite"))
        address = link_in(mum)
        mum.close_sheet()
        dad.page.goto(address)
        dad.page.get_by_label("Your name").fill("Dad")
        dad.use(dad.button("Join the club"))
        expect(names_in(mum)).to_have_count(3)

        mum.use(mum.link("Start a game"))
        mum.use(mum.button("House rules"))
        mum.sheet.get_by_label("Pawns", exact=True).select_option("1")
        mum.close_sheet()
        mum.use(mum.button("Play"))
        mum.wait_for_turn()
        first = game_of(mum, client)
        with mum.away():
            wins = Counter([winner_of(first)])
        mum.use(mum.button("Rematch"))
        mum.page.wait_for_url(lambda url: first.id not in url)
        mum.wait_for_turn()
        second = game_of(mum, client)
        with mum.away():
            wins[winner_of(second)] += 1
        expect(mum.sheet).to_contain_text("Wins after 2 games")
        assert score(mum) == {name: wins[name] for name in ("Mum", "Dad", "Gran")}

        mum.use(mum.link("The club\u2019s standings"))
        mum.use(mum.link("Start a game"))
        mum.pick("By link")
        mum.use(mum.button("Open a room"))
        dad.use(dad.button("Take your seat"))
        third = game_of(mum, client)
        (color,) = game_of(dad, client).view()["you"]["colors"]
        third.tokens[color] = game_of(dad, client).token
        mum.use(mum.button("Start the game"))
        dad.use(dad.link("Back to the club"))
        expect(dad.page.locator(".in-play")).to_contain_text("Being played")
        mum.page.goto("about:blank")
        wins[winner_of(third)] += 1

        server.kill()
        expect(dad.page.locator(".club-offline")).to_have_text("Not connected. This may be out of date.")
        server.start()
        expect(dad.page.locator(".club-offline")).to_have_text("")
        mum.open().use(mum.link("Sundays"))
        standings = ok(client.get(f"/api/clubs/{address.rsplit('/', 1)[1]}"))["standings"]
        for person in (mum, dad):
            expect(person.page.locator(".crest")).to_contain_text("3 members · 3 games counted")
            expect(names_in(person)).to_have_text([each["name"] for each in standings])
            for each in standings:
                expect(row_of(person, each["name"])).to_contain_text(tally(3, wins[each["name"]]))
                expect(row_of(person, each["name"]).locator(".main")).to_have_text(f"{each['rating']}?")
            expect(person.page.locator(".past .winner")).to_have_count(3)

        dad.use(dad.link("Your page"))
        expect(dad.page.locator(".rating-plot")).to_be_visible()
        level = 3 - wins["Dad"] - wins["Mum"]
        expect(row_of(dad, "Mum").locator("td")).to_have_text(
            [f"{n}" for n in (wins["Dad"], level, wins["Mum"])]
        )
        dad.use(dad.link("Replay").first)
        expect(dad.page.locator(".occasion")).to_contain_text("Sundays · ")
        dad.use(dad.link("Back to the club"))
        expect(dad.page.locator(".crest")).to_contain_text("You are Dad.")
        for person in (mum, dad):
            person.page.goto("about:blank")
            person.forgive("net::ERR_")


def test_the_results_keep_a_series_as_a_club_and_no_club_code_loads_before_that(friend, client):
    game = RemoteGame.create(client, HOST_AND_GUEST, rules=BRIEF, names={"red": "Ben"})
    game.join("Asha")
    ok(game.post("start"))
    winner = winner_of(game)
    ben, asha = friend(first_visit=True), friend()
    fetched = []
    ben.page.on("request", lambda request: fetched.append(request.url))
    ben.open().button("Play").wait_for()
    ben.sit(game)
    asha.sit(game, game.tokens["yellow"])
    expect(ben.sheet).to_contain_text("Wins after 1 game")
    assert score(ben) == {"Ben": 0, "Asha": 0, winner: 1}
    assert [url for url in fetched if "club" in url or "evening" in url] == []

    for person in (asha, ben):
        person.use(person.button("Keep it as a club"))
    ben.page.get_by_label("The club\u2019s name").fill("Rivals")
    # The page asks again as soon as it hears of the club, which would leave nothing to do on its return.
    ben.page.route("**/keep/*", lambda route: route.abort())
    lose_an_answer(ben, "**/keep/*", client)
    answer(ben, "Make the club")
    expect(ben.sheet.get_by_role("alert")).to_contain_text("not answering")
    ben.reopen()
    with ben.page.expect_response("**/keep/*"):
        ben.open(f"game/{game.id}")
    ben.use(ben.link("The club\u2019s standings"))
    ben.forgive("net::ERR_")
    expect(ben.page.locator(".crest")).to_contain_text("You are Ben. You organise this club.")
    expect(ben.button("Make a recovery link")).to_be_visible()
    expect(row_of(ben, winner)).to_contain_text(tally(1, 1))
    asha.use(asha.link("The club\u2019s standings"))
    expect(asha.page.locator(".crest")).to_contain_text("You are Asha.")

    asha.page.goto("about:blank")
    ben.use(ben.link("Manage"))
    ben.use(ben.button("Delete the club"))
    answer(ben, "Delete the club")
    ben.link("Make a club").wait_for()
    ben.open(f"game/{game.id}").use(ben.button("Keep it as a club"))
    ben.page.get_by_label("The club\u2019s name").fill("Old rivals")
    answer(ben, "Make the club")
    expect(row_of(ben, winner)).to_contain_text(tally(1, 1))
    ben.forgive("404")


def test_a_join_whose_answer_is_lost_makes_one_member_in_every_tab(friend, client):
    club = Club.of(client, "Mum")
    you = friend().open(f"club/{club.id}")
    other = you.context.new_page()
    other.goto(you.page.url)
    you.page.bring_to_front()
    you.page.get_by_label("Your name").fill("Mum")
    you.use(you.button("Join the club"))
    expect(you.page.get_by_role("alert")).to_have_text("The club already has a member named Mum.")

    lose_an_answer(you, "**/join", client)
    you.page.get_by_label("Your name").fill("<b>Dad</b>")
    you.use(you.button("Join the club"))
    expect(you.page.get_by_role("alert")).to_contain_text("not answering")
    you.page.reload()
    for page in (you.page, other):
        expect(page.locator(".crest")).to_contain_text("You are <b>Dad</b>.")
    assert len(club.standings()) == 2
    you.forgive("Failed to load")


def test_links_move_a_member_and_a_wrong_one_costs_nothing(friend, client):
    club = Club.of(client, "Mum", "Dad")
    phone, tablet = enter(friend(), club, "Mum"), friend()
    phone.open(f"club/{club.id}/mangled")
    expect(phone.page.locator(".toast")).to_contain_text("That link no longer works.")
    phone.open(f"club/{club.id}/{club.tokens['Dad']}")
    expect(phone.sheet).to_contain_text("This browser would lose the organiser\u2019s rights.")
    answer(phone, "Cancel")
    expect(phone.page.locator(".crest")).to_contain_text("You are Mum. You organise this club.")

    phone.use(phone.button("Move to another device"))
    answer(phone, "Make the link")
    tablet.open().use(tablet.button("Open a link"))
    tablet.sheet.get_by_role("textbox").fill(link_in(phone))
    answer(tablet, "Open")
    answer(tablet, "Use the link")
    expect(tablet.page.locator(".crest")).to_contain_text("You are Mum. You organise this club.")
    assert tablet.page.url.endswith(club.id)
    phone.close_sheet()
    tablet.use(tablet.button("Move to another device"))
    answer(tablet, "Make it, and shut out the others")
    expect(phone.page.locator(".club-join")).to_contain_text("shut out when a new link was made")
    tablet.close_sheet()
    expect(tablet.page.locator(".crest")).to_contain_text("You are Mum. You organise this club.")

    for screen, sentence in [
        (f"{club.id}/manage", "This page is for the club\u2019s organiser"),
        (f"{club.id}/play", "Only a member can start a game."),
        (f"{club.id}/member/nobody", "This club has no such member."),
        (f"{club.id}/evening/7", "This club has no such tournament."),
        (club.id[:-2], "There is no such club."),
    ]:
        expect(phone.open(f"club/{screen}").page.locator(".card:visible")).to_contain_text(sentence)
    phone.forgive("Failed to load")
    phone.open(f"club/{club.id}").use(phone.button("Remove it from my clubs"))
    expect(phone.link("Make a club")).to_be_visible()
    expect(phone.link("Sundays")).to_be_hidden()


def test_a_rooms_own_link_seats_a_member_and_counts_for_them(friend, client):
    club = Club.of(client, "Mum", "Dad", "Kim")
    game = club.new_game("Mum", "Dad", seats={"red": "human", "green": "open", "yellow": "open"})
    dad = enter(friend(), club, "Dad").open(f"game/{game.id}")
    expect(dad.page.get_by_role("heading", name="You have a seat")).to_be_visible()
    kim = enter(friend(), club, "Kim").open(f"game/{game.id}")
    answer(kim, "Take the free seat")
    expect(kim.page.get_by_role("heading", name="You have a seat")).to_be_visible()
    ids = club.ids
    assert game.view()["room"]["club"]["members"] == {
        "red": ids["Mum"],
        "green": ids["Dad"],
        "yellow": ids["Kim"],
    }


def test_the_organiser_corrects_the_club_takes_it_away_and_hands_it_over(friend, client):
    club = Club.of(client, "Mum", "Dad", no_device=("Gran", "Granny", "Visitor"))
    club.won_by("Mum", "Granny")
    club.brief_game("Dad", "Gran").play_out()
    mum, dad = enter(friend(), club, "Mum"), enter(friend(), club, "Dad")
    crest = dad.page.locator(".crest")
    mum.use(mum.button("Strike").first)
    answer(mum, "Strike the game")
    expect(crest).to_contain_text("1 game counted")
    mum.use(mum.button("Put back"))
    expect(crest).to_contain_text("2 games counted")

    def act_on(name, action):
        mum.open(f"club/{club.id}/manage").use(mum.page.locator(".club-list a", has_text=name))
        mum.use(mum.button(action))

    act_on("Granny", "Merge with another member")
    mum.sheet.get_by_role("combobox").select_option(label="Gran")
    answer(mum, "Merge them")
    expect(mum.page.locator(".club-head")).to_contain_text("2 games")
    mum.use(mum.button("Rename"))
    mum.sheet.get_by_role("textbox").fill("=1+1")
    answer(mum, "Save")
    expect(mum.page.get_by_role("heading", name="=1+1")).to_be_visible()
    act_on("Visitor", "Remove from the club")
    answer(mum, "Remove from the club")
    expect(names_in(mum)).to_have_count(3)

    with mum.page.expect_download() as sheet:
        mum.use(mum.button("Standings as CSV"))
    cells = [
        cell for row in csv.reader(Path(sheet.value.path()).read_text("utf-8").splitlines()) for cell in row
    ]
    assert [cell for cell in cells if "1+1" in cell] == ["'=1+1"]
    mum.use(mum.link("Manage"))
    mum.use(mum.page.get_by_label("Count marked games"))
    expect(dad.page.locator(".standings")).to_contain_text(
        "A marked game does not count if its win is in doubt"
    )
    with mum.page.expect_download() as export:
        mum.use(mum.button("Export the club"))
    assert export.value.suggested_filename == "ludo-club-Sundays.json"
    games = json.loads(Path(export.value.path()).read_text("utf-8"))["games"]
    upload(
        mum,
        next(
            game["record"]
            for game in games
            if "dice-secret" in game["record"] and "opening" in game["record"]
        ),
    )
    expect(mum.page.locator(".occasion")).to_contain_text("Sundays · ")
    expect(mum.page.locator("[data-verdict]")).to_have_attribute("data-verdict", "partial")

    act_on("Dad", "Hand the club over")
    answer(mum, "Hand the club over")
    expect(mum.button("Rename")).to_be_hidden()
    dad.use(dad.link("Manage"))
    dad.use(dad.button("Delete the club"))
    answer(dad, "Delete the club")
    mum.use(mum.button("Remove it from my clubs"))
    for person in (mum, dad):
        expect(person.link("Make a club")).to_be_visible()
        expect(person.link("Sundays")).to_be_hidden()
        person.forgive("404")


def test_older_games_come_a_page_at_a_time(friend, client):
    club = Club.of(client, "Mum", "Dad")
    ok(club.new_game("Mum", "Dad", start=False).internal("end"))
    for _ in range(26):
        ok(club.new_game("Mum", "Dad").internal("end"))
    you = friend().open(f"club/{club.id}")
    games = you.page.locator(".past .club-games > li")
    for count in (5, 25):
        expect(games).to_have_count(count)
        you.use(you.button("Show more"))
    expect(games).to_have_count(27)
    expect(games.nth(25)).to_contain_text("Ended with no winner")
    expect(games.last).to_contain_text("Stopped before it began")
    expect(you.link("Replay")).to_have_count(26)
    expect(you.button("Show more")).to_be_hidden()
