"""On every screen and sheet, in four sizes of window and with the longest names, everything fits."""

import pytest
from playwright.sync_api import expect

from ludo.bots import warming
from ludo.core.boards import CROSS
from tests.support.client import RemoteGame, ok, record_from
from tests.web.browser import DESKTOP, REVIEW_PATIENCE_MS, record_at
from tests.web.layout import Inspector, in_each_language
from tests.web.rooms import MANUAL, room_of_three
from tests.web.servers import ThreadServer, lan_server
from tests.web.viewing import upload

pytestmark = in_each_language

NAMES = {
    "red": "Maximiliana Wolfeschlegel von Hohenstein",
    "green": "VenkatanarasimharajuvaripetaSubrahmanyam",
    "yellow": "Guadalupe Montserrat Villanueva Carrasco",
    "blue": "Oluwadamilola Chukwuemeka Adebayo-Mensah",
}
SIX_NAMES = NAMES | {
    "orange": "Aleksandra Wiśniewska-Kowalczykowa Nowak",
    "purple": "Bartholomew Featherstonehaugh-Cholmondel",
}
# Pawns stand as near to the plates as they can: in full yards, and on the corners of the arms.
SIX_CROWD = "red:0,7,8,9 green:0,0,0,0 yellow:0,7,9,57 blue:0,7,9,55 orange:0,0,0,0 purple:7,9,57,57 turn:red"
CROWD = "red:0,8,9,47 green:0,0,0,2 yellow:0,14,14,37 blue:0,3,45,57 turn:red"
LAST_ROLL = "red:56 green:9 yellow:20 blue:30 turn:red"
# Red's 4 could have captured a pawn that is nearly home.
MISSED = record_at(
    "red:18,40 yellow:48,57 turn:red",
    "pawns=2",
    f"name red: {NAMES['red']}\nname yellow: {NAMES['green']}\n"
    "red 4 40-44\nyellow 5 48-53\nred 2 44-46\nyellow 4 53-57\n",
)
AFTERWARDS = (".rematch .button", ".next .button")
MORE = ".more-below button:visible"
# The opening roll stands for a second, which is too short to look at it.
KEEP_THE_OPENING = """{
  const {remove} = Element.prototype;
  Element.prototype.remove = function () { this.matches(".opening") || remove.call(this); };
}"""


def key(letter):
    return f'[aria-keyshortcuts="{letter}"]:visible'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with lan_server(tmp_path_factory.mktemp("layout"), "--limit=away_seconds=1") as running:
        yield running


@pytest.fixture(scope="module")
def compiled_coach():
    """Fills the compile cache, so that the server's coach answers within a visitor's patience."""
    warming.compile_now(CROSS)


@pytest.fixture
def inspector():
    return Inspector(SIX_NAMES.values())


@pytest.fixture
def you(visit):
    return visit(DESKTOP, settings=MANUAL)


def assert_no_faults(inspector):
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_screens_before_a_game(you, inspector, game_at):
    page = you.open().page
    inspector.look(you, "home", ".practice-offer", [".game", ".play"])
    inspector.look_at_sheet(you, "seats", ".company", ".seat")
    inspector.look_at_sheet(you, "house-rules", '[data-key="house"]', ".field")
    inspector.look_at_sheet(you, "settings", key("?"), ".keys")
    inspector.look_at_sheet(you, "languages", ".language-button", ".languages")
    inspector.look_at_sheet(you, "paste-link", ".opener button:last-of-type", "input")

    you.sit(game_at(CROWD, names=NAMES)).open()
    page.locator(".company").click()
    page.locator('.modes [value="together"]').click()
    inspector.look(you, "seats-unnamed", '.seat[data-color="blue"] input')
    for color, name in NAMES.items():
        page.locator(f'.seat[data-color="{color}"] input').fill(name)
    inspector.look(you, "seats-named", ".seat")
    page.locator('.seat[data-color="blue"] select').select_option("open")
    page.locator('.seat[data-color="green"] select').select_option("bot:expert")
    you.close_sheet()
    page.evaluate("localStorage['ludo.outcome.old'] = JSON.stringify({level: 'medium', won: true})")
    page.reload()
    inspector.look(you, "home-again", ".resume:visible")
    inspector.look_at_sheet(you, "delete", ".saved .icon-button", ".danger")

    upload(you, record_at(CROWD, lines=f"name red: {NAMES['red']}\nbot green: easy\n"))
    inspector.look(you, "record", ".record-page .seat")
    upload(you, MISSED)
    inspector.look(you, "record-over", ".record-page")
    inspector.look(you.open("rules/stars"), "rules", ".rulebook")
    every_section = (
        "master,dice=2,third_six=plays,captor=finishes,blockades=loose,must_capture=true,teams=true"
    )
    inspector.look(
        you.open(f"rules/{every_section},roll_for_partner=true/red,green,yellow,blue"),
        "more-rules",
        ".diagram .padlock",
    )
    inspector.look(you.open("nowhere"), "nowhere", ".narrow .card")
    assert_no_faults(inspector)


def test_the_practice_game(you, inspector):
    you.open("practice")
    for lesson, plays in (
        ("enter", "r r 1 r 1"),
        ("capture", "r 2"),
        ("blockade", "r 1"),
        ("finish", "r r 1"),
    ):
        for index, press in enumerate(plays.split()):
            control = ".die-button:enabled" if press == "r" else ".choice"
            inspector.look(you, f"practice-{lesson}-{index}", control, [control])
            you.page.keyboard.press(press)
        inspector.look(you, f"practice-{lesson}", ".practice-onward .button", [".practice-onward .button"])
        you.page.keyboard.press("Enter")
    assert_no_faults(inspector)


def test_the_table_and_its_sheets(you, inspector, game_at):
    you.sit(game_at(CROWD, "may_pass=true,teams=true", lines="red 6", names=NAMES))
    inspector.look(you, "choices", ".choice", [".choice", ".tool:visible"])
    inspector.look_at_sheet(you, "rename", ".roster .rename", "input")
    inspector.look_at_sheet(you, "rulebook", key("B"), ".rulebook")
    inspector.look_at_sheet(you, "menu", key("G"), ".game-menu")
    you.move("9-15")
    inspector.look(you, "roll", '.turn[data-expects="roll"]')
    inspector.look_at_sheet(you, "moves", key("L"), "li")
    inspector.look_at_sheet(you, "dice", key("D"), ".dice-verdict")

    you.sit(game_at(LAST_ROLL, "pawns=1", names=NAMES, own_dice=True))
    you.throw(1)
    you.move("56-57")
    inspector.look(you, "results", ".figures", AFTERWARDS)
    you.close_sheet()
    inspector.look(you, "over", '.turn[data-expects="results"]')
    assert_no_faults(inspector)


def test_the_opening_roll_a_pass_and_a_win_for_a_team(visit, inspector, client, game_at):
    you = visit(DESKTOP, settings={**MANUAL, "speed": "fast"})
    you.page.add_init_script(KEEP_THE_OPENING)
    with you.open().seats():
        you.page.locator('.modes [value="together"]').click()
        for color, name in NAMES.items():
            you.page.locator(f'.seat[data-color="{color}"] input').fill(name)
        you.sheet.locator(".switch").click()
    you.page.locator(".play").click()
    you.wait_for_turn()
    inspector.look(you, "opening", ".opening", [".face-button", ".tool:visible"])
    people = dict.fromkeys(NAMES, "human")
    games = (RemoteGame.create(client, people, names=NAMES, own_dice=True) for _ in range(60))
    you.sit(next(game for game in games if len(game.view()["opening"]) > len(people)))
    expect(you.detail).to_contain_text(
        max(you.speech.say("table.opening_tie_won", player="|").split("|"), key=len)
    )
    inspector.look(you, "opening-tie", ".face-button", [".face-button", ".tool:visible"])

    you.sit(game_at(CROWD.replace("0,8,9,47", "0,9,47,55"), "may_pass=true", lines="red 6", names=NAMES))
    inspector.look(you, "pass", '[data-move="pass"]', [".choice"])
    partners = LAST_ROLL.replace("yellow:20", "yellow:57")
    you.sit(game_at(partners, "pawns=1,teams=true", lines="red 1", names=NAMES)).move("56-57")
    inspector.look(you, "team-results", ".figures", AFTERWARDS)
    you.page.locator('.next [href^="#/replay"]').click()
    you.page.locator(".lines button").last.click()
    inspector.look(you, "team-replay", ".lines [aria-current]")
    assert_no_faults(inspector)


def test_the_fullest_table(visit, inspector, game_at):
    you = visit(DESKTOP, settings={**MANUAL, "chances": True})
    even = {"approximate": True, "chances": dict.fromkeys(NAMES, 0.25)}
    you.page.route("**/chances?*", lambda route: route.fulfill(json=even))
    you.sit(game_at(CROWD, "may_pass=true", lines="red 6", names=NAMES, own_dice=True))
    inspector.look(you, "chances", ".chances b", [".choice"])
    you.move("9-15")
    inspector.look(you, "own-die", ".decline", [".face-button", ".decline"])
    assert_no_faults(inspector)


@pytest.mark.usefixtures("compiled_coach")
def test_the_hint_the_replay_and_the_review(you, inspector, game_at):
    page = you.page
    you.sit(game_at("red:18,40 yellow:48,57 turn:red die:4", "pawns=2", names={"red": NAMES["red"]}))
    page.locator(key("H")).click()
    inspector.look(you, "hint", ".ranking")

    upload(you, MISSED)
    page.locator('[href="#/record/replay"]').click()
    page.locator(".lines button").last.click()
    inspector.look(you, "replay", ".lines [aria-current]")
    inspector.look_at_sheet(you, "replay-dice", "button.dice-verdict", ".dice-players")

    busy = {"error": "Busy.", "code": "rate_limited", "reason": "too_many_analyses", "values": {"seconds": 9}}
    page.route("**/api/internal/review", lambda route: route.fulfill(status=429, json=busy), times=1)
    page.locator('.viewer [value="review"]').click()
    inspector.look(you, "review-refused", ".coach-wait .button", [".coach-wait .button"], MORE)
    you.forgive("429")
    page.locator(".coach-wait .button").click()
    page.locator(".summary").wait_for()
    page.keyboard.press("Home")
    page.keyboard.press("n")
    page.locator(".playback-card").scroll_into_view_if_needed()
    inspector.look(you, "review", ".why", [".summary h3", ".costliest .option"], MORE)
    page.locator(".why").click()
    inspector.look(you, "lesson", ".callouts .grade", [".lesson .option"], MORE)
    page.locator(".lesson .halves .button").first.click()
    inspector.look(you, "lesson-again", ".lesson .choice", [".lesson .choice"], MORE)
    assert_no_faults(inspector)


def test_the_lobby_and_its_sheets(friend, inspector, client):
    seats = {"red": "human", "green": "open", "yellow": "open", "blue": "bot:expert"}
    game = RemoteGame.create(client, seats, names={"red": NAMES["red"]}, rules="stars", turn_seconds=60)
    game.join(NAMES["green"])
    you = friend(DESKTOP).open(f"game/{game.id}")
    inspector.look(you, "join", ".join")
    you.hold(game)
    inspector.look(you, "lobby", '.seats [data-key="green"]')
    inspector.look_at_sheet(you, "seat", '.seats [data-key="green"]', ".button")
    inspector.look_at_sheet(you, "open seat", '.seats [data-key="yellow"]', ".bots")
    you.page.locator(".lobby-foot .button").first.click()
    inspector.look(you, "moving", "dialog .primary")
    you.page.locator("dialog .primary").click()
    inspector.look(you, "seat-link", "dialog .qr")
    you.close_sheet()
    you.open(f"game/{game.id}/{game.tokens['green']}")
    inspector.look(you, "other-seat", "dialog .button")
    assert_no_faults(inspector)


def test_a_room_in_play_and_its_rematch(friend, inspector, client):
    seats = {color: "human" if color == "red" else "open" for color in NAMES}
    record = record_from(CROWD.replace("turn:red", "turn:green"))
    game = RemoteGame.create(client, seats, names={"red": NAMES["red"]}, record=record)
    for color in ("green", "yellow", "blue"):
        game.join(NAMES[color])
    ok(game.post("start"))
    you = friend(DESKTOP, settings=MANUAL).sit(game)
    inspector.look(you, "away", ".standing .button", [".standing .button", ".status"])
    you.page.locator(key("E")).click()
    inspector.look(you, "reactions", ".reactions")
    you.page.keyboard.press("Escape")
    inspector.look_at_sheet(you, "room", key("O"), ".qr")
    ok(game.internal("seat", color="red", action="bot"))
    inspector.look(you, "handed-over", '.standing[data-route="seat"]', [".standing .button", ".status"])

    ok(game.internal("end"))
    inspector.look(you, "room-results", ".podium", AFTERWARDS)
    you.page.locator(".rematch .button").click()
    inspector.look(you, "rematch", ".seat .instead")
    inspector.look_at_sheet(you, "remove-seat", '[data-key="green-remove"]', ".danger")
    assert_no_faults(inspector)


def test_a_countdown_and_a_watcher(friend, inspector, client):
    game = room_of_three(client, names=list(NAMES.values())[:3], turn_seconds=60)
    you = friend(DESKTOP, settings=MANUAL).open(f"game/{game.id}")
    inspector.look(you, "watching", ".standing p")
    inspector.look(you.sit(game), "countdown", ".clock:not(:empty)")
    assert_no_faults(inspector)


def test_the_sheet_that_asks_for_the_key(visit, inspector):
    with ThreadServer(create_key="a long and secret key") as server:
        you = visit(DESKTOP, url=server.url).open()
        inspector.look_at_sheet(you, "key", ".play", "input")
        you.forgive("status of 40")
    assert_no_faults(inspector)


def test_six_players_from_set_up_to_the_replay(you, inspector, game_at):
    page = you.open().page
    with you.seats():
        page.locator('dialog [value="6"]').click()
        inspector.look(you, "six-seats", '.seat[data-color="purple"]')
    inspector.look(you, "six-home", ".game")
    inspector.look(you.open("rules/teams,finish=ladder/red,purple"), "six-rules", ".rulebook")

    even = {"approximate": True, "chances": dict.fromkeys(SIX_NAMES, 1 / 6)}
    page.route("**/chances?*", lambda route: route.fulfill(json=even))
    you.sit(game_at(SIX_CROWD, "teams", lines="red 6", names=SIX_NAMES))
    page.evaluate("import('./js/settings.js').then((module) => module.changeSettings({ chances: true }))")
    inspector.look(you, "six-choices", ".chances b", [".choice", ".tool:visible"])

    last_roll = LAST_ROLL.replace("turn", "orange:0 purple:5 turn")
    you.sit(game_at(last_roll, "pawns=1", lines="red 1", names=SIX_NAMES)).move("56-57")
    inspector.look(you, "six-results", ".figures", AFTERWARDS)
    page.locator('.next [href^="#/review"]').click()
    page.locator(".summary").wait_for(timeout=REVIEW_PATIENCE_MS)
    inspector.look(you, "six-review", ".summary")
    assert_no_faults(inspector)


def test_six_players_in_a_room(friend, inspector, client):
    seats = dict.fromkeys(SIX_NAMES, "open") | {"red": "human"}
    game = RemoteGame.create(client, seats, names={"red": NAMES["red"]})
    you = friend(DESKTOP, settings={**MANUAL, "speed": "fast"})
    you.page.add_init_script(KEEP_THE_OPENING)
    inspector.look(you.open(f"game/{game.id}"), "six-join", ".join")
    for name in list(SIX_NAMES.values())[1:]:
        game.join(name)
    inspector.look(you.hold(game).wait_for_arrival(), "six-lobby", '.seats [data-key="purple"]')
    ok(game.post("start"))
    inspector.look(you, "six-opening", ".table:has(.move-list li)", [":has(> .status)"])
    assert_no_faults(inspector)


def test_the_german_and_danish_boards(you, inspector, game_at):
    you.open().page.locator('.game [value="german"]').click()
    inspector.look(you, "german-home", '.showpiece [data-board="german"]')
    german = "red:0,1,17,44 green:0,0,0,0 yellow:0,5,9,42 blue:0,0,0,0 turn:red"
    you.sit(game_at(german, "german", lines="red 4", names=NAMES))
    inspector.look(you, "german", ".choice", [".choice", ".tool:visible"])
    inspector.look_at_sheet(you, "german-rules", key("B"), ".rulebook")
    danish = "red:2,19,32,48 green:0,0,0,9 yellow:0,9,15,37 turn:red"
    you.sit(game_at(danish, "danish", lines="red 3", names={"red": NAMES["red"]}))
    inspector.look(you, "danish", ".backfires", [".choice", ".tool:visible"])
    inspector.look_at_sheet(you, "danish-rules", key("B"), ".rulebook")
    assert_no_faults(inspector)
