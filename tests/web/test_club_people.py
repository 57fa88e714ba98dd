"""Who is who in a club, on phones: lost devices, links, admission and organisers."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import ok
from tests.support.clubs import bearer, reason
from tests.web.browser import DESKTOP
from tests.web.clubs import BRIEF, Club, answer, enter, game_of, join_as, lose_an_answer, names_in
from tests.web.rooms import MANUAL, link_in

BY_LINK = {"red": "human", "green": "open"}
WAY_BACK = "Let me back in"


def crest(visitor):
    return visitor.page.locator(".crest")


def ask_as(visitor, name):
    """Ask to be let back in, and give the code that shows."""
    visitor.use(visitor.button(WAY_BACK))
    answer(visitor, name)
    return visitor.page.locator(".club-asking .club-code").inner_text()


def deleting(game):
    return game.client.delete(f"/api/internal/games/{game.id}", headers=bearer(game.token))


def rights_at(visitor, client):
    you = game_of(visitor, client).view()["you"]
    return you["colors"], you["host"]


def test_a_member_is_let_back_in_to_their_seat_and_the_old_phone_is_shut_out(friend, client):
    club = Club.of(client, "Mum", "Dad")
    club.won_by("Dad", "Mum")
    game = club.new_game("Mum", "Dad", seats=BY_LINK, rules=BRIEF)
    old = enter(friend(settings=MANUAL), club, "Dad").open(f"game/{game.id}")
    old_seat = game_of(old, client)
    ok(game.post("start"))
    old.open(f"club/{club.id}")
    mum, new = enter(friend(), club, "Mum"), friend(settings=MANUAL).open(f"club/{club.id}")

    join_as(new, "dad")
    expect(new.page.locator(".club-join")).to_contain_text("If Dad is you, ask to be let back in.")
    code = ask_as(new, "Dad")
    new.page.reload()
    expect(new.page.locator(".club-code")).to_have_text(code)
    expect(mum.page.locator(".requests .who")).to_have_text(f"Dad{code}")
    mum.use(mum.button("Approve"))
    expect(crest(new)).to_contain_text("You are Dad.")
    expect(new.page.locator(".standings .own")).to_contain_text("1 game · 1 win")
    assert rights_at(new.open(f"game/{game.id}"), client) == (["green"], False)

    expect(old.page.locator(".club-join")).to_contain_text("an organiser let another one in under your name")
    assert rights_at(old.open(f"game/{game.id}"), client) == ([], False)
    assert old_seat.internal("link").status_code == 403
    old.open(f"club/{club.id}")
    ask_as(old, "Dad")
    mum.use(mum.button("Approve"))
    expect(crest(old)).to_contain_text("You are Dad.")
    assert rights_at(old.open(f"game/{game.id}"), client) == (["green"], False)
    new.forgive("409")


def test_a_request_is_found_among_many_cancelled_and_declined(friend, client):
    club = Club.of(client, "Olga", "Zoë", no_device=[f"Pupil {number}" for number in range(45)])
    ok(club.post("evenings", members=list(club.ids.values())[:4], rounds=1))
    olga, you = enter(friend(), club, "Olga", "evening"), friend().open(f"club/{club.id}")
    you.use(you.button(WAY_BACK))
    answer(you, "Olga")
    expect(you.sheet.get_by_role("alert")).to_contain_text("Open your recovery link")
    expect(you.sheet).to_contain_text("There are more names.")
    you.sheet.get_by_label("Find your name").fill("zoe")
    expect(you.sheet.locator(".club-names li")).to_have_text(["Zoë"])
    answer(you, "Zoë")
    expect(olga.page.locator(".requests .name")).to_have_text(["Zoë"])
    you.use(you.button("Cancel"))
    expect(olga.page.locator(".requests")).to_be_hidden()

    ask_as(you, "Pupil 1")
    olga.use(olga.button("Decline"))
    expect(you.page.locator(".club-asking")).to_contain_text(
        "Your request to come back as Pupil 1 was declined."
    )
    you.use(you.button("Close"))
    expect(you.button("Join the club")).to_be_visible()


def test_whoever_started_a_game_at_one_screen_gets_all_of_it_on_a_new_device(friend, client):
    club = Club.of(client, "Mum", "Dad", "Kim")
    game = club.brief_game("Dad", "Kim", by="Dad")
    club.tokens["Dad"] = club.open_link(ok(club.post("link", member=club.ids["Dad"], replace=True))["token"])
    dad = enter(friend(settings=MANUAL), club, "Dad").open(f"game/{game.id}")
    assert rights_at(dad, client) == (["red", "green"], True)
    assert reason(deleting(game_of(dad, client))) == (403, "game_has_stakes")
    mum = enter(friend(settings=MANUAL), club, "Mum")
    mum.use(mum.link("Watch"))
    assert rights_at(mum, client) == ([], True)


def test_an_organiser_who_hands_over_loses_every_table(friend, client):
    players = ("Asha", "Ben", "Chen", "Dara")
    club = Club.of(client, "Olga", *players)
    past = club.won_by("Asha", "Ben")
    ok(club.post("evenings", members=[club.ids[name] for name in players], rounds=1, rules=BRIEF))
    (table,) = club.tables()
    club.start_table(table)
    olga = enter(friend(settings=MANUAL), club, "Olga").open(f"game/{table['game']}")
    hosted = game_of(olga, client)
    assert hosted.view()["you"]["host"]

    olga.open(f"club/{club.id}/member/{club.ids['Asha']}").use(olga.button("Hand the club over"))
    expect(olga.sheet).to_contain_text("Asha becomes an organiser in your place.")
    answer(olga, "Hand the club over")
    expect(olga.page.locator(".club-head .tag")).to_have_text("Organiser")
    olga.open(f"club/{club.id}/evening").link("Watch").wait_for()
    expect(olga.button("Stop")).to_be_hidden()
    assert rights_at(olga.open(f"game/{table['game']}"), client) == ([], False)
    assert hosted.internal("end").status_code == 403
    assert deleting(past).status_code == 403
    asha = enter(friend(), club, "Asha", "evening")
    asha.use(asha.button("Stop"))
    answer(asha, "Stop the table")
    expect(asha.page.locator(".controls")).to_contain_text("Every table has finished.")


def test_organisers_are_appointed_dismissed_and_step_down(friend, client):
    club = Club.create(client, "Asha", "Ben")
    teacher, asha = enter(friend(), club, "organiser", "manage"), enter(friend(), club, "Asha")
    expect(teacher.page.locator(".organisers .who")).to_have_text(["Someone who does not playYou"])
    expect(teacher.button("Step down")).to_be_hidden()
    for name in ("Asha", "Ben"):
        teacher.open(f"club/{club.id}/member/{club.ids[name]}").use(teacher.button("Make an organiser"))
        answer(teacher, "Make an organiser")
        teacher.button("Dismiss as organiser").wait_for()
    teacher.use(teacher.button("Dismiss as organiser"))
    expect(teacher.sheet).to_contain_text("Ben stays a member")
    answer(teacher, "Dismiss as organiser")
    teacher.button("Make an organiser").wait_for()

    ok(club.post("invitation"))
    teacher.open(f"club/{club.id}/manage").use(teacher.button("Step down"))
    expect(teacher.sheet).to_contain_text("the club will leave your first screen")
    answer(teacher, "Step down")
    expect(teacher.link("Make a club")).to_be_visible()
    expect(teacher.link("Sundays")).to_be_hidden()
    asha.use(asha.link("Manage"))
    expect(asha.page.locator(".organisers .name")).to_have_text(["Asha"])
    teacher.forgive("403")


def test_a_removed_member_is_told_and_cannot_take_their_seat_back(friend, client):
    club = Club.of(client, "Mum", "Kim")
    game = club.new_game("Mum", "Kim", seats=BY_LINK, rules=BRIEF)
    kim = enter(friend(settings=MANUAL), club, "Kim").open(f"game/{game.id}")
    assert rights_at(kim, client) == (["green"], False)
    ok(game.post("start"))
    kim.open(f"club/{club.id}")
    mum = enter(friend(), club, "Mum", f"member/{club.ids['Kim']}")
    mum.use(mum.button("Remove from the club"))
    answer(mum, "Remove from the club")
    expect(kim.page.locator(".club-join")).to_contain_text("You are no longer a member")
    assert rights_at(kim.open(f"game/{game.id}"), client) == ([], False)
    assert game.view()["room"]["seats"]["green"]["bot"] == "medium"


def test_a_stranger_with_the_projectors_code_plays_only_their_own_seat_until_admitted(friend, client):
    club = Club.of(client, "Olga", "Asha", "Ben", "Chen")
    club.begin_evening(2)
    wall, sam = friend(DESKTOP).open(f"club/{club.id}/projector"), friend()
    sam.page.goto(wall.page.locator(".link-field textarea").input_value())
    wall.page.goto("about:blank")
    join_as(sam, "Sam")
    expect(sam.page.locator(".admission")).to_contain_text("you need an organiser to admit you")
    expect(sam.button("Join the tournament")).to_be_hidden()
    sam.use(sam.link("Start a game"))
    choices = sam.page.locator(".seat select").first.locator("option")
    expect(choices.filter(has_text="Sam")).to_have_count(1)
    expect(choices.filter(has_text="Asha")).to_have_count(0)

    olga = enter(friend(), club, "Olga", "evening")
    olga.use(olga.button("Arrivals and leavers"))
    expect(olga.sheet).to_contain_text("Switching them on admits them.")
    olga.use(olga.sheet.get_by_label("Sam", exact=True))
    expect(names_in(olga, ".evening-ranking")).to_have_count(5)
    expect(olga.sheet).not_to_contain_text("Not admitted")
    expect(choices.filter(has_text="Asha")).to_have_count(1)
    olga.open(f"club/{club.id}/manage").use(olga.page.get_by_label("Only organisers start games for others"))
    expect(sam.page.locator(".setup")).to_contain_text("only organisers start games for other members")
    expect(choices.filter(has_text="Asha")).to_have_count(0)
    with olga.page.expect_response("**/settings"):
        olga.use(olga.page.get_by_label("Allow messages"))
    assert club.view()["allows_talk"] is False


def test_a_class_is_admitted_while_its_tournament_is_planned(friend, client):
    club = Club.of(client, "Olga")
    for name in ("Asha", "Ben", "Chen", "Dara", "Troll"):
        club.join(name, by=None)
    olga = enter(friend(), club, "Olga", "plan")
    waiting, entrants = olga.page.locator(".admission .name"), olga.page.locator(".entrants .name")
    expect(entrants).to_have_text(["Olga"])
    olga.button("Admit").first.dblclick(delay=80)
    expect(entrants).to_have_text(["Asha", "Olga"])
    olga.use(olga.button("Remove").last)
    answer(olga, "Remove from the club")
    expect(waiting).to_have_text(["Ben", "Chen", "Dara"])
    olga.use(olga.button("Admit them all"))
    expect(entrants).to_have_count(5)
    olga.use(olga.button("Draw round 1"))
    expect(names_in(olga, ".evening-ranking")).to_have_count(5)


def test_a_guest_gets_the_free_seat_and_not_the_one_that_is_kept(friend, client):
    club = Club.of(client, "Mum", "Dad")
    game = club.new_game("Mum", "Dad", seats={**BY_LINK, "yellow": "open"})
    guest = friend().open(f"game/{game.id}")
    guest.page.get_by_label("Your name").fill("Guest")
    guest.page.keyboard.press("Enter")
    expect(guest.page.get_by_role("heading", name="You have a seat")).to_be_visible()
    assert rights_at(guest, client) == (["yellow"], False)
    assert game.post("join", name="Another", color="green").status_code != 200
    assert rights_at(enter(friend(), club, "Dad").open(f"game/{game.id}"), client) == (["green"], False)


def test_a_link_is_no_device_until_it_is_opened_and_it_opens_once(friend, client):
    club = Club.of(client, "Mum", no_device=["Gran"])
    mum, gran, other = enter(friend(), club, "Mum", f"member/{club.ids['Gran']}"), friend(), friend()
    mum.use(mum.button("Make a link for them"))
    answer(mum, "Make the link")
    link = link_in(mum)
    mum.close_sheet()
    other.page.goto(link)
    expect(other.sheet).to_contain_text("This link is for Gran.")
    answer(other, "Cancel")
    other.button("Join the club").wait_for()
    expect(mum.page.locator(".club-head .tag")).to_have_text("No device")
    expect(mum.button("Hand the club over")).to_be_hidden()

    lose_an_answer(gran, "**/claim", client)
    gran.page.goto(link)
    answer(gran, "Use the link")
    gran.use(gran.button("Try again"))
    expect(crest(gran)).to_contain_text("You are Gran.")
    expect(mum.button("Hand the club over")).to_be_visible()
    other.page.goto(link)
    expect(other.page.locator(".toast")).to_contain_text("That link has been used already")
    expect(other.button(WAY_BACK)).to_be_visible()
    for person in (gran, other):
        person.forgive("Failed to load")


def test_a_new_club_reminds_its_organiser_of_a_recovery_link_which_opens_again_and_again(friend):
    mum = friend().open("club")
    mum.page.get_by_label("The club\u2019s name").fill("Sundays")
    mum.page.get_by_label("Your name").fill("Mum")
    mum.use(mum.button("Make the club"))
    mum.use(mum.button("Make a recovery link"))
    answer(mum, "Make the link")
    link = link_in(mum)
    with mum.page.expect_download() as saved:
        answer(mum, "Save it as a file")
    assert Path(saved.value.path()).read_text("utf-8") == f"Sundays\n{link}\n"
    expect(mum.page.locator(".club-recovery")).to_be_hidden()
    for phone in (friend(), friend()):
        phone.page.goto(link)
        expect(phone.sheet).to_contain_text("It gives an organiser\u2019s rights.")
        answer(phone, "Use the link")
        expect(crest(phone)).to_contain_text("You are Mum. You organise this club.")
    phone.page.goto(link)
    expect(phone.page.locator(".toast")).to_contain_text("This device is yours in the club already.")


def test_a_replaced_link_shuts_visitors_out_and_the_new_one_does_everything(friend, client):
    club = Club.of(client, "Mum", "Dad")
    club.won_by("Dad", "Mum")
    mum, dad = enter(friend(), club, "Mum", "manage"), enter(friend(), club, "Dad")
    you = friend().open(f"club/{club.id}")
    mum.use(mum.button("Replace the club\u2019s link"))
    answer(mum, "Replace the club\u2019s link")
    link = link_in(mum)
    code = club.view("Mum")["you"]["invitation"]
    assert link.endswith(f"#/club/{club.id}/{code}")
    expect(you.page.locator(".club-gone")).to_contain_text("This club has a new link")

    mum.open(f"club/{club.id}/projector").page.wait_for_url(f"**/projector/{code}")
    you.page.goto(mum.page.url)
    expect(you.page.locator(".link-field textarea")).to_have_value(link)
    you.page.goto(link)
    with you.page.expect_download() as sheet:
        you.use(you.button("Standings as CSV"))
    expected = client.get(f"/api/clubs/{club.id}/standings.csv", headers={"Authorization": f"Bearer {code}"})
    assert Path(sheet.value.path()).read_bytes() == expected.content
    you.use(you.page.locator(".standings a", has_text="Dad"))
    expect(you.page.locator(".rating-plot")).to_be_visible()
    join_as(you.open(f"club/{club.id}"), "Kim")
    expect(crest(you)).to_contain_text("You are Kim.")
    expect(you.button("Invite")).to_be_hidden()

    ok(club.post("link", member=club.ids["Dad"], replace=True))
    expect(dad.page.locator(".club-gone")).to_contain_text("shut out when a new link was made for you")
    dad.page.goto(link)
    expect(dad.page.locator(".club-join")).to_contain_text("shut out when a new link was made for you")
    ask_as(dad, "Dad")
    mum.open(f"club/{club.id}").use(mum.button("Approve"))
    expect(crest(dad)).to_contain_text("You are Dad.")
    for person in (you, dad):
        person.forgive("403")


def test_past_games_say_who_started_them_who_resigned_and_whether_they_count(friend, client):
    club = Club.of(client, "Mum", "Dad")
    club.won_by("Mum", "Dad")
    game = club.brief_game("Mum", "Dad", by="Dad")
    ok(game.post("resign", seq=game.state()["seq"], color="green"))
    games = friend().open(f"club/{club.id}").page.locator(".past .club-games > li")
    resigned, marked = games.first, games.last
    expect(resigned).to_contain_text("Started by Dad")
    expect(resigned.locator('li[data-color="green"]')).to_have_text("DadResigned")
    expect(marked.locator(".tag")).to_have_text(["Counts", "Continued from a record"])
    ok(club.post("settings", counts_marked=False))
    expect(marked.locator(".tag")).to_have_text(["Not counted", "Continued from a record"])


def test_a_member_whose_script_storage_was_cleared_is_still_that_member(friend, client):
    club = Club.of(client, "Mum")
    code = ok(club.post("invitation"))["you"]["invitation"]
    kim = friend(settings=MANUAL).open(f"club/{club.id}/{code}")
    with kim.page.expect_response(
        lambda reply: "backup" in reply.url and "Sundays" in (reply.request.post_data or "")
    ):
        join_as(kim, "Kim")
    club.ids |= {each["name"]: each["member"] for each in club.view("Mum")["standings"]}
    game = club.new_game("Mum", "Kim", seats=BY_LINK)
    kim.page.goto(f"{kim.url}/icons/icon.svg")
    kim.page.evaluate("localStorage.clear()")

    kim.open().use(kim.link("Sundays"))
    expect(crest(kim)).to_contain_text("You are Kim.")
    kim.use(kim.button("Take your seat"))
    assert rights_at(kim, client) == (["green"], False)
    assert kim.game_id == game.id
