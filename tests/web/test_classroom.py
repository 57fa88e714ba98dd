"""A teacher with a phone, a projector and real boards."""

import csv
import io
import re
from collections import Counter

from playwright.sync_api import expect

from tests.support.client import ok
from tests.web.browser import DESKTOP, SHORT_PHONE
from tests.web.clubs import Club, answer, enter, join_as, lose_an_answer, names_in
from tests.web.layout import layout_faults
from tests.web.rooms import MANUAL, join

PUPILS = [
    "Muhammad Abdullah Khan",
    "Muhammad Abdullah Khalid",
    "Alexandra Richardson-Smith",
    "Alexandra Richardson-Jones",
    "Christopher Papadopoulos",
    "Christopher Papadimitriou",
    "Oluwadamilola Adeyemi",
    "Oluwadamilola Adebayo",
    "María Fernanda González",
    "María Fernanda Gutiérrez",
    "Venkatalakshmi Subramanian",
    "Frederikke Christoffersen",
    "Maximilian Zimmermann",
    "Charlotte O'Sullivan",
    "Nguyen Thi Thanh Huong",
    "Benjamin Williamson",
    "Anastasia Kowalczyk",
    "Jean-Baptiste Lefebvre",
    "Priyanka Chakraborty",
    "Abdulrahman Al-Hashimi",
    "Isabella Montgomery",
    "Guadalupe de los Santos Hernández Ruiz",
    "Tom Li",
    "Zoë Ng",
]
FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
CUT_NAMES = """names => names
  .filter(name => name.checkVisibility())
  .filter(name => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2
    || parseFloat(getComputedStyle(name).fontSize) < 16)
  .map(name => name.textContent)"""


def class_of(client, names, **fields):
    club = Club.create(client, name="Class 7B")
    rows = ok(club.post("list", names=names))["standings"]
    club.ids = {row["name"]: row["member"] for row in rows}
    if fields:
        club.begin_evening(**fields)
    return club


def enter_round(club):
    """At each table, the seats finish in their order."""
    for table in club.tables():
        places = {seat["color"]: place for place, seat in enumerate(table["seats"], start=1)}
        ok(club.post(f"evenings/1/results/{table['game']}", places=places, revision=0))


def points_in(visitor, within):
    rows = visitor.page.locator(f"{within} tbody tr")
    cells = rows.evaluate_all(
        "rows => rows.map(r => [...r.querySelectorAll('.name, .main')].map(c => c.textContent))"
    )
    return {name: float(points) for name, points in cells}


def downloaded(visitor, label):
    with visitor.page.expect_download() as download:
        visitor.use(visitor.button(label))
    text = download.value.path().read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def save(visitor):
    answer(visitor, "Save")
    expect(visitor.page.locator("dialog")).to_have_count(0)


def test_a_pasted_class_plays_three_rounds_on_real_boards_and_starts_a_new_season(friend, client):
    club = Club.create(client, name="Class 7B")
    teacher = enter(friend(SHORT_PHONE), club, "organiser")
    page = teacher.page
    teacher.use(teacher.button("Add a list of names"))
    lines = [f'{number}\t"{name}"\t7B' for number, name in enumerate([*PUPILS, "tom  li"], start=1)]
    teacher.sheet.get_by_role("textbox").fill(
        "\r\n".join(["No.\tName\tClass", *lines[:9], "", *lines[9:], ""])
    )
    expect(teacher.sheet).to_contain_text("24 names will be added.")
    expect(teacher.sheet.locator(".check", has_text="Already in this list")).to_contain_text("tom li")
    answer(teacher, "Add")
    expect(page.locator(".crest")).to_contain_text("24 members")

    teacher.use(teacher.link("Tournament"))
    teacher.use(page.get_by_label("Play on real boards"))
    teacher.use(teacher.button("Draw round 1"))
    earned = Counter()
    for number, label in enumerate(["Draw round 2", "Draw round 3", "Finish the tournament"], start=1):
        expect(page.locator(".round h2")).to_have_text(f"Round {number}")
        for table in range(6):
            teacher.use(page.locator(".round .enter").first)
            seated = teacher.sheet.locator(".club-places .name")
            expect(seated).to_have_count(4)
            order = sorted(seated.all_inner_texts(), key=PUPILS.index)
            for name in order[:3]:
                teacher.use(teacher.button(name))
            save(teacher)
            earned.update(dict(zip(order, (4, 3, 2, 1), strict=True)))
            expect(page.locator(".round .enter")).to_have_count(5 - table)
        if number == 2:
            first, second = order[:2]
            last_table = page.locator(".round .evening-tables > li").last
            teacher.use(last_table.get_by_role("button", name="Correct the result"))
            teacher.sheet.get_by_label(f"Place for {first}").select_option("2")
            teacher.sheet.get_by_label(f"Place for {second}").select_option("1")
            save(teacher)
            earned.update({first: -1, second: 1})
            expect(last_table).to_contain_text(
                re.compile("Real board.*Entered by an organiser.*Corrected by")
            )
        teacher.use(teacher.button(label))
    expect(page.locator(".evening-podium")).to_be_visible()
    assert points_in(teacher, ".evening-ranking") == earned

    teacher.use(teacher.link("Print or download"))
    assert {row["name"]: float(row["points"]) for row in downloaded(teacher, "Ranking as CSV")} == earned
    assert Counter(row["name"] for row in downloaded(teacher, "Draw as CSV")) == dict.fromkeys(PUPILS, 3)

    teacher.open(f"club/{club.id}/manage").use(teacher.button("Start a new season"))
    teacher.sheet.get_by_label("Name", exact=True).fill("Spring term")
    answer(teacher, "Start a new season")
    expect(page.locator(".crest")).to_contain_text(re.compile("Spring term.*24 members · 0 games counted"))
    assert set(points_in(teacher, ".standings").values()) == {0}
    teacher.use(page.locator(".past-seasons a"))
    expect(page.locator(".club-head")).to_contain_text(re.compile("Season 1.*18 games counted"))
    teacher.use(teacher.button("Show everyone"))
    expect(names_in(teacher)).to_have_count(24)
    assert points_in(teacher, ".standings") == earned


def test_a_clubs_game_is_entered_once_corrected_and_withdrawn(friend, client):
    club = Club.of(client, "Olga", no_device=("Asha", "Ben"))
    olga = enter(friend(SHORT_PHONE), club, "Olga")
    olga.use(olga.button("Enter a result"))
    for number, name in enumerate(("Asha", "Ben", "Asha"), start=1):
        olga.sheet.get_by_label(f"Player {number}").select_option(label=name)
    answer(olga, "Save")
    expect(olga.sheet.get_by_role("alert")).to_contain_text("Asha")
    olga.sheet.get_by_label("Player 3").select_option(label="A guest")
    lose_an_answer(olga, "**/results", client)
    answer(olga, "Save")
    expect(olga.sheet.get_by_role("alert")).to_contain_text("not answering")
    save(olga)
    assert club.scores() == {"Asha": (1, 1), "Ben": (1, 0), "Olga": (0, 0)}
    past = olga.page.locator(".past .club-games > li")
    expect(past).to_have_text([re.compile("Asha.*Ben.*A guest.*Entered by Olga.*Real board")])

    olga.use(olga.button("Correct the result"))
    olga.sheet.get_by_label("Player 1").select_option(label="Olga")
    save(olga)
    assert club.scores() == {"Asha": (0, 0), "Ben": (1, 0), "Olga": (1, 1)}
    expect(past).to_contain_text("Corrected by Olga")
    olga.use(olga.button("Correct the result"))
    answer(olga, "Withdraw the result")
    expect(olga.page.locator("dialog")).to_have_count(2)
    answer(olga, "Withdraw the result")
    expect(past).to_contain_text("Withdrawn by Olga")
    expect(olga.page.locator(".crest")).to_contain_text("0 games counted")
    olga.forgive("422")
    olga.forgive("ERR_FAILED")


def test_teams_an_absence_and_a_correction_of_points(friend, client):
    club = class_of(client, ["Asha", "Ben", "Cleo", "Dev"])
    ok(club.post("evenings", members=[*club.ids.values()], rounds=1, rules="teams=true", on_boards=True))
    red, green, yellow, blue = (seat["name"] for seat in club.tables()[0]["seats"])
    teacher = enter(friend(SHORT_PHONE), club, "organiser", "evening")
    teacher.use(teacher.button("Enter a result"))
    answer(teacher, "Save")
    expect(teacher.sheet.get_by_role("alert")).to_have_text("Tap at least the winner.")
    teacher.use(teacher.sheet.get_by_role("button", name=green))
    teacher.use(teacher.sheet.get_by_role("checkbox", name=blue))
    save(teacher)
    teacher.use(teacher.button("Correct points"))
    teacher.sheet.get_by_role("combobox").first.select_option(label=red)
    teacher.sheet.get_by_role("combobox").last.select_option("-0.5")
    teacher.sheet.get_by_label("Reason, if you like").fill("<b>Late</b>")
    save(teacher)
    expect(teacher.page.locator(".evening-corrections")).to_contain_text(
        "<b>Late</b>Corrected by an organiser"
    )
    assert points_in(teacher, ".evening-ranking") == {green: 4, yellow: 1, red: 0.5, blue: 0}


def test_the_projector_tells_pupils_apart_and_goes_back_to_the_standings(friend, client):
    names = PUPILS[:22]
    club = class_of(client, names, rounds=1)
    wall = friend(FULL_HD).open(f"club/{club.id}/projector")
    shown = wall.page.locator(".projector .name")

    def check():
        assert shown.evaluate_all(CUT_NAMES) == []
        assert layout_faults(wall.page) == []
        assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    expect(wall.page.locator(".table-seats small")).to_have_text(["Not ready"] * 22)
    check()
    enter_round(club)
    expect(wall.page.locator(".tiles .tag")).to_have_text(["Real board"] * 6)
    check()
    # Whatever the draw, the longest names and words are on the podium and in the ranking's first page.
    for points, index in ((30, 21), (20, 10), (10, 11)):
        ok(club.post("evenings/1/corrections", member=club.ids[names[index]], points=points))
    ok(club.post("evening/end"))
    expect(wall.page.locator(".evening-podium")).to_be_visible()
    check()
    teacher = enter(friend(SHORT_PHONE), club, "organiser", "evening")
    teacher.use(teacher.button("Projector"))
    teacher.pick("Points")
    expect(names_in(wall, ".projector-ranking")).to_have_count(22)
    expect(wall.page.locator(".evening-podium")).to_be_hidden()
    check()


def test_the_draw_and_the_ranking_each_print_on_one_page(friend, client):
    club = class_of(client, PUPILS, rounds=2, on_boards=True)
    enter_round(club)
    ok(club.post("evening/next", after=1))
    page = friend(DESKTOP, color_scheme="dark").open(f"club/{club.id}/print/1").page
    expect(page.locator(".paper .draw td:last-child")).to_have_text([""] * 24)
    page.get_by_label("What to print").select_option("everything")
    expect(page.locator(".paper td bdi")).to_have_count(3 * 24)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    page.emulate_media(media="print")
    expect(page.locator(":is(button, select, a):visible")).to_have_count(0)
    expect(page.locator(".paper")).to_have_css("color", "rgb(0, 0, 0)")
    page.emulate_media(media="null")


def test_a_private_club_shows_a_stranger_nothing_and_its_projectors_link_can_be_withdrawn(friend, client):
    club = class_of(client, ["Asha Rao", "Ben Okafor", "Cleo Diaz", "Dev Patel"], rounds=1)
    stranger = friend().open(f"club/{club.id}")
    expect(names_in(stranger)).to_have_count(4)
    teacher = enter(friend(SHORT_PHONE), club, "organiser", "manage")
    teacher.use(teacher.page.get_by_label("Only members see the club"))
    expect(stranger.page.locator(".crest")).to_contain_text("Only admitted members can see this club.")
    join_as(stranger, "Sam")
    expect(stranger.page.locator(".admission")).to_contain_text("once an organiser admits you")
    expect(stranger.page.locator("body")).not_to_contain_text("Asha")

    teacher.use(teacher.button("Projector"))
    answer(teacher, "Make the projector\u2019s link")
    address = teacher.sheet.get_by_role("textbox").input_value()
    wall = friend(DESKTOP).open(address.partition("#/")[2])
    expect(wall.page.locator(".table-seats small")).to_have_text(["Not ready"] * 4)
    expect(wall.page.locator(".projector :is(a, .qr)")).to_have_count(0)
    answer(teacher, "Withdraw the link")
    expect(teacher.page.locator("dialog")).to_have_count(2)
    answer(teacher, "Withdraw the link")
    expect(wall.page.locator(".club-gone")).to_contain_text("This projector link no longer works.")
    wall.open(f"game/{club.view('organiser')['evening']['rounds'][0]['tables'][0]['game']}")
    expect(wall.page.locator("main")).to_contain_text("This game is in a private club.")
    wall.page.goto("about:blank")  # so that no refusal is still on its way
    wall.forgive("403")

    asha = friend().open(f"club/{club.id}")
    asha.use(asha.button("Let me back in"))
    asha.sheet.get_by_label("Your name").fill("asha rao")
    answer(asha, "Let me back in")
    code = asha.page.locator(".club-asking .club-code").inner_text()
    teacher.open(f"club/{club.id}")
    expect(teacher.page.locator(".requests .who")).to_have_text(f"Asha Rao{code}")
    teacher.use(teacher.button("Admit"))
    expect(names_in(stranger)).to_have_count(5)
    teacher.use(teacher.button("Approve"))
    expect(asha.page.locator(".lobby, dialog .checks").first).to_be_visible()


def test_a_private_clubs_game_is_followed_by_its_guest_and_members_but_not_by_one_who_is_removed(
    friend, client
):
    club = Club.of(client, "Olga", "Asha", "Ben")
    ok(club.post("settings", is_private=True))
    game = club.brief_game("Asha", seats={"red": "human", "green": "open"})
    guest = friend(settings=MANUAL).open(f"game/{game.id}")
    join(guest, "Gus")
    ben = enter(friend(settings=MANUAL), club, "Ben").open(f"game/{game.id}")
    ben.page.locator(".lobby").wait_for()
    seq = ok(game.post("start"))["seq"]
    for visitor in (guest, ben):
        visitor.wait_for_seq(seq)
    guest.page.reload()
    guest.wait_for_seq(seq)
    ok(club.request("DELETE", f"members/{club.ids['Ben']}"))
    expect(ben.page.locator("main")).to_contain_text("This game is in a private club.")
    ben.page.goto("about:blank")
    ben.forgive("403")
