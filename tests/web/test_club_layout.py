"""A club's screens fit each size of window with the longest names, and axe-core finds nothing on them."""

import pytest

from tests.support.client import RemoteGame, ok
from tests.web.browser import DESKTOP
from tests.web.clubs import BRIEF, Club, enter
from tests.web.layout import Inspector, in_each_language, is_in_sight, layout_faults
from tests.web.rooms import MANUAL
from tests.web.test_layout import AFTERWARDS, NAMES, SIX_NAMES

pytestmark = pytest.mark.usefixtures("axe")

CLUB = "Llanfairpwllgwyngyllgogerychwyrn Sundays"
RED, GREEN, YELLOW, BLUE, ORANGE, PURPLE = SIX_NAMES.values()


class AxeInspector(Inspector):
    def look(self, visitor, screen, *arguments):
        super().look(visitor, screen, *arguments)
        if visitor.speech.language == "en":
            self.faults += [f"{screen}: {violation}" for violation in visitor.violations()]


@pytest.fixture
def inspector():
    looking = AxeInspector([CLUB, *SIX_NAMES.values()])
    yield looking
    assert not looking.faults, "\n".join(looking.faults)


@pytest.fixture
def club(client):
    return Club.of(client, RED, GREEN, YELLOW, BLUE, ORANGE, name=CLUB, no_device=[PURPLE])


@pytest.fixture
def you(friend):
    return friend(DESKTOP, settings=MANUAL)


def keyed(key):
    return f'[data-key="{key}"]'


@in_each_language
def test_the_ways_into_a_club(you, inspector, club, client):
    inspector.look(you.open("club"), "club-new", ".club-form")
    inspector.look(you.open(f"club/{club.id}"), "club-join", ".club-join")
    inspector.look(enter(you, club, RED).open(), "club-home", ".own-clubs")
    game = RemoteGame.create(client, dict.fromkeys(NAMES, "human"), names=NAMES, rules=BRIEF)
    game.play_out()
    inspector.look(you.sit(game), "club-offer", ".running-score", AFTERWARDS)
    inspector.look_at_sheet(you, "club-keep", ".offer .button", ".club-form")


@in_each_language
def test_a_club_its_members_and_its_games(you, inspector, club):
    club.won_by(*NAMES.values())
    played = club.brief_game(RED, PURPLE, seats={"red": "human", "green": "human", "blue": "bot:easy"})
    played.play_out()
    club.post(f"games/{played.id}/strike")
    club.new_game(GREEN, RED, seats={"red": "human", "green": "open"})
    inspector.look(enter(you, club, RED), "club", ".past .winner")
    inspector.look_at_sheet(you, "club-device", keyed("device"), ".danger")
    inspector.look(you.open(f"club/{club.id}/manage"), "club-manage", ".club-list")
    inspector.look(you.open(f"club/{club.id}/member/{club.ids[GREEN]}"), "club-member", ".rating-plot")
    inspector.look_at_sheet(you, "club-merge", keyed("merge"), "select")
    you.open(f"club/{club.id}/play").page.locator('.modes [value="online"]').click()
    inspector.look(you, "club-play", ".seat small")
    inspector.look(you.open(f"replay/{played.id}"), "club-replay", ".occasion")


@in_each_language
def test_coming_back_admission_and_organisers(you, inspector, client):
    club = Club.create(client, RED, GREEN, name=CLUB)
    for name in (YELLOW, BLUE):
        club.join(name, by=None)
    ok(club.post("organisers", member=club.ids[RED]))
    inspector.look_at_sheet(you.open(f"club/{club.id}"), "club-names", keyed("back-in"), ".club-names")
    club.tokens["asking"] = ok(club.post("ask", None, member=club.ids[RED]))["token"]
    ok(club.post("ask", None, member=club.ids[GREEN]))
    inspector.look(enter(you, club, "asking"), "club-asking", ".club-code")
    inspector.look(enter(you, club, YELLOW), "club-newcomer", ".admission p")
    inspector.look(enter(you, club, RED), "club-queues", ".requests .club-code")
    you.page.locator(keyed("recovery")).click()
    inspector.look_at_sheet(you, "club-recovery", keyed("make"), ".qr")
    inspector.look(you.open(f"club/{club.id}/manage"), "club-organisers", ".organisers .button")
    link = ok(club.post("link", member=club.ids[GREEN]))["token"]
    inspector.look(you.open(f"club/{club.id}/{link}"), "club-link", "dialog .danger")
    ok(club.post("invitation"))
    ok(club.request("DELETE", f"members/{club.ids[RED]}"))
    inspector.look(you.open(f"club/{club.id}"), "club-replaced", ".club-gone")
    you.forgive("403")


@in_each_language
def test_an_evening(you, inspector, club):
    inspector.look(enter(you, club, RED, "plan"), "evening-plan", ".checks")
    club.begin_evening(2, has_final=True)
    you.page.locator(".evening-tables").wait_for()
    for table in club.tables():
        club.start_table(table).play_out()
    club.post("evening/next", after=1)
    go, second = you.speech.say("evening.you.go"), you.speech.say("club.round", number=2)
    inspector.look(you, "evening", f'.evening-card:has-text("{go}") ~ .round:has-text("{second}")')
    inspector.look_at_sheet(you, "evening-presence", keyed("presence"), ".switch")
    inspector.look_at_sheet(you, "evening-seating", '[data-key^="seat-"]', ".checks")
    inspector.look(you.open(f"club/{club.id}/projector"), "projector", ".tile-board .board")
    club.post("evening/end")
    inspector.look(you.open(f"club/{club.id}/evening"), "evening-over", ".evening-podium")


@in_each_language
def test_real_boards_seasons_and_a_private_club(you, inspector, club):
    sides = [{"members": [club.ids[name]], "place": place} for place, name in enumerate((RED, GREEN, BLUE))]
    ok(club.post("results", key="first", sides=sides))
    ok(club.post("seasons", after=1, name=CLUB))
    inspector.look(enter(you, club, RED, "season/1"), "club-season", ".standings .name")
    inspector.look(you.open(f"club/{club.id}"), "club-entered", ".past-seasons .name")
    inspector.look_at_sheet(you, "club-result", '[data-key^="correct-"]', ".club-places")
    you.open(f"club/{club.id}/manage")
    inspector.look_at_sheet(you, "club-new-season", keyed("new-season"), "input")
    you.page.locator(keyed("list")).click()
    you.sheet.locator("textarea").fill(f"{GREEN}\t7")
    inspector.look(you, "club-list", "dialog .club-preview input")
    you.close_sheet()

    ok(club.post("evenings", members=[*club.ids.values()], rounds=2, rules="teams=true", on_boards=True))
    table = club.tables()[0]
    places = {seat["color"]: seat["side"] for seat in table["seats"]}
    ok(club.post(f"evenings/1/results/{table['game']}", places=places, revision=0))
    ok(club.post("evenings/1/corrections", member=club.ids[GREEN], points=-1.5, reason=BLUE))
    ok(club.post("projector"))
    inspector.look(you.open(f"club/{club.id}/evening"), "evening-boards", ".evening-corrections")
    inspector.look_at_sheet(you, "evening-result", '[data-key^="result-"]', ".club-places")
    inspector.look_at_sheet(you, "evening-correction", keyed("correct-points"), "select")
    inspector.look_at_sheet(you, "evening-projecting", keyed("projector"), ".qr")
    you.open(f"club/{club.id}/print/1").page.locator("select").select_option("everything")
    inspector.look(you, "evening-printout", ".paper .ranking")
    ok(club.post("settings", is_private=True, projected="points"))
    inspector.look(
        you.open(f"club/{club.id}/projector"), "projector-standings", ".only-standings .lists .name"
    )
    club.tokens["stranger"] = "nobody"
    inspector.look(enter(you, club, "stranger"), "club-door", ".club-join")
    inspector.look_at_sheet(you, "club-own-name", keyed("back-in"), "input")


def test_the_projector_shows_all_of_sixty_four_members_without_scrolling(you, client):
    names = [f"{RED[:37]} {number}" for number in range(64)]
    club = Club.of(client, names[0], name=CLUB, no_device=names[1:])
    club.begin_evening(1)
    page = you.open(f"club/{club.id}/projector").page
    page.locator(".table-seats small").first.wait_for()
    assert page.locator(".tiles .name").count() == len(names)
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page, names) == []
        assert is_in_sight(page, ".tiles > li:last-child li:last-child, .projector-ranking tr:last-child")


@in_each_language
def test_the_replay_of_a_capture_between_two_long_names(you, inspector, game_at):
    names = dict(zip(("red", "green"), NAMES.values(), strict=False))
    game = game_at("red:0,0,9,17 green:0,0,0,6 turn:red", lines="red 2 17-19", names=names)
    you.open(f"replay/{game.id}").page.locator(".line.notable").click()
    inspector.look(you, "replay-capture", ".line.notable[aria-current]")
