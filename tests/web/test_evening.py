"""A tournament evening, on phones and on a projector."""

from playwright.sync_api import expect

from tests.web.browser import DESKTOP
from tests.web.clubs import Club, answer, enter, game_of, names_in, row_of
from tests.web.rooms import MANUAL

NINE = ("Olga", "Asha", "Ben", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana")
READY = "I\u2019m ready"


def names_at(tables):
    return sorted(seat["name"] for table in tables for seat in table["seats"] if seat["member"])


def table_of(club, name):
    return next(table for table in club.tables() if name in names_at([table]))


def expect_at_table(visitor, club, name, heading):
    expect(visitor.page.get_by_role("heading", name=heading, level=1)).to_be_visible()
    assert visitor.wait_for_arrival().game_id == table_of(club, name)["game"]


def play_round(club, leave_unfinished=None):
    for table in club.tables():
        game = club.start_table(table)
        if table["game"] != leave_unfinished:
            game.play_out()


def test_nine_members_play_three_rounds_while_one_leaves_and_one_arrives(friend, client):
    club = Club.of(client, *NINE, name="Year 5")
    olga, asha, ben = (enter(friend(settings=MANUAL), club, name) for name in NINE[:3])
    olga.use(olga.link("Tournament"))
    olga.page.get_by_label("Rounds", exact=True).select_option("3")
    olga.use(olga.button("House rules"))
    olga.sheet.get_by_label("Pawns", exact=True).select_option("1")
    olga.close_sheet()
    olga.button("Draw round 1").dblclick()
    expect(olga.page.locator(".round .table-seats")).to_have_count(3)
    assert names_at(club.tables()) == sorted(NINE)
    for person, name in ((asha, "Asha"), (ben, "Ben")):
        expect_at_table(person, club, name, "Round 1")
    with asha.page.expect_response("**/ready"):
        asha.use(asha.button(READY))
    ben.page.go_back()
    expect(ben.button("Go to your table")).to_be_visible()
    play_round(club)
    expect(asha.sheet.get_by_role("link", name="Back to the tournament")).to_be_visible()
    expect(asha.button("Rematch")).to_be_hidden()

    ben.use(ben.link("Tables and ranking"))
    ben.use(ben.button("Leave the tournament"))
    answer(ben, "Leave the tournament")
    expect(ben.page.locator(".evening-card")).to_contain_text("You have left the tournament.")
    ivo = friend(settings=MANUAL).open(f"club/{club.id}")
    ivo.page.get_by_label("Your name").fill("Ivo")
    ivo.use(ivo.button("Join the club"))
    olga.use(olga.button("Admit"))
    ivo.use(ivo.button("Join the tournament"))
    expect(ivo.page.locator(".evening-card")).to_contain_text("You play from the next round.")

    later = sorted({*NINE, "Ivo"} - {"Ben"})
    expect(olga.page.locator(".controls")).to_contain_text("Every table has finished.")
    olga.use(olga.button("Draw round 2"))
    for person, name in ((asha, "Asha"), (ivo, "Ivo")):
        expect_at_table(person, club, name, "Round 2")
    assert names_at(club.tables()) == later
    ivo.page.goto("about:blank")
    play_round(club, leave_unfinished=table_of(club, "Asha")["game"])
    expect(olga.page.locator(".controls")).to_contain_text("1 table has yet to finish.")
    olga.use(olga.button("Draw round 3"))
    expect(olga.sheet).to_contain_text("It will be stopped, and scored as it stands.")
    answer(olga, "Draw round 3")
    expect_at_table(asha, club, "Asha", "Round 3")
    assert names_at(club.tables()) == later
    asha.use(asha.link("Back to the tournament"))
    play_round(club)
    expect(olga.page.locator(".controls")).to_contain_text("Every table has finished.")
    olga.use(olga.button("Finish the tournament"))

    expect(olga.page.locator(".evening-podium")).to_be_visible()
    standings = club.view()["evening"]["standings"]
    assert {each["name"]: each["games"] for each in standings} == dict.fromkeys(NINE, 3) | {
        "Ben": 1,
        "Ivo": 2,
    }
    for person in (olga, asha, ben):
        expect(person.page.locator(".evening-podium h2")).to_have_text(f"{standings[0]['name']} wins")
        expect(names_in(person, ".evening-ranking")).to_have_text([each["name"] for each in standings])
    expect(asha.page.locator(".evening-ranking .main")).to_have_text(
        [f"{each['points']:g}" for each in standings]
    )
    expect(row_of(ben, "Ben")).to_contain_text("Has left")


def test_a_shared_device_a_missing_player_and_a_final_show_on_the_projector(friend, client):
    club = Club.of(client, "Olga", "Asha", "Ben", no_device=("Gran",))
    wall = friend(DESKTOP).open(f"club/{club.id}/projector")
    expect(wall.page.locator(".projector")).to_contain_text("The tables will show here")
    club.begin_evening(1, has_final=True)
    expect(wall.page.locator(".table-seats small")).to_have_text(["Not ready"] * 4)

    asha = enter(friend(settings=MANUAL), club, "Asha")
    asha.sheet.get_by_label("Gran").check()
    answer(asha, "Go to the table")
    asha.use(asha.button(READY))
    expect(asha.button("Open seat")).to_be_hidden()
    game = game_of(asha, client)
    assert len(game.view()["you"]["colors"]) == 2
    olga = enter(friend(), club, "Olga", "evening")
    olga.use(olga.button("Arrivals and leavers"))
    olga.use(olga.sheet.get_by_label("Ben", exact=True))
    expect(row_of(wall, "Ben")).to_contain_text("Has left")
    olga.close_sheet()
    expect(asha.button("Let a bot play")).to_have_count(1)
    asha.use(asha.button("Let a bot play"))
    expect(wall.page.locator(".tiles .tag")).to_have_text("Playing")
    expect(wall.page.locator(".tiles .pawn")).to_have_count(4)
    asha.page.goto("about:blank")
    game.play_out()
    expect(wall.page.locator(".table-seats small")).to_have_text(["Absent"] * 2)

    expect(olga.page.locator(".controls")).to_contain_text("Every table has finished.")
    olga.use(olga.button("Draw the final"))
    expect(wall.page.locator(".projector-title")).to_contain_text("The final")
    club.start_table(club.tables()[0]).play(6)
    olga.use(olga.button("Stop"))
    answer(olga, "Stop the table")
    expect(wall.page.locator(".tiles .tag")).to_have_text("Stopped")
    olga.use(olga.button("Finish the tournament"))
    expect(wall.page.locator(".evening-podium")).to_be_visible()
    first = club.view()["evening"]["standings"][0]["name"]
    expect(row_of(wall, first)).to_contain_text("1st in the final")
