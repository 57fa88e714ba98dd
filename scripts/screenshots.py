"""Make the pictures in docs/images/ and the home-screen icons, from the real page.

Run `python scripts/screenshots.py`. It takes a few minutes, and needs the test dependencies and Chromium.
"""

import base64
import math
import sys
import tempfile
from itertools import combinations, cycle, islice
from pathlib import Path

from playwright.sync_api import Browser

sys.path.insert(0, str(Path(__file__).parent.parent))

import ludo
from ludo import bots
from ludo.core.boards import CROSS
from ludo.core.drawing import cell_of
from tests.support.client import RemoteGame, client_for, ok
from tests.support.file_server import FileServer
from tests.support.server import ServerProcess, free_port, wait_until
from tests.web.browser import DESKTOP, LAN_NAME, LANDSCAPE, PHONE, Visitor, chromium, record_at
from tests.web.clubs import Club, enter
from tests.web.sites import arrive, wait_until_offline_ready

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
ICONS = ROOT / "src" / "ludo" / "page" / "static" / "icons"
ICON_SIZES = (180, 512)
SEATS = {"red": "human", "green": "bot:medium", "yellow": "bot:hard", "blue": "bot:expert"}
SETTLE_MS = 500
SHORT_PHONE = {**PHONE, "viewport": {"width": 390, "height": 680}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
FAMILY = ("Mum", "Dad", "Gran", "Asha", "Ben")
FAMILY_GAMES = 13
PUPILS = ("Olga", "Asha", "Ben", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana", "Ivo", "Jun")
MIDDLE_GAME_COMMANDS = 110
SITE_COMMANDS = 30
# For each of the other boards: a position with a roll to play, its rules, the move to point at, and a theme.
OTHER_BOARDS = [
    (
        "red:0,4,20,57 green:0,0,15,33 yellow:0,0,12,55 blue:0,0,8,57 orange:0,0,0,11 purple:0,0,5,41 "
        "turn:red die:4",
        "classic",
        "20-24",
        "light",
    ),
    (
        "red:0,6,27,44 green:0,0,21,42 yellow:0,3,14,44 blue:0,0,9,43 turn:red die:4",
        "german",
        "27-31",
        "dark",
    ),
    ("red:0,2,19,41 green:0,0,9,57 yellow:0,0,7,54 blue:0,0,0,29 turn:red die:3", "danish", "2-12", "light"),
]


def is_worth_showing(game: ludo.Game) -> bool:
    """Red can capture from afar, on a busy board where no pawn crowds another."""
    if game.turn != "red" or game.die not in (4, 5) or not any(move.captures for move in game.legal_moves):
        return False
    pawns = game.position.pawns.values()
    cells = [
        cell_of(CROSS, color, step)
        for color, steps in game.position.pawns.items()
        for step in steps
        if 0 < step < 57
    ]
    is_roomy = all(math.dist(one, other) >= 2 for one, other in combinations(cells, 2))
    is_busy = len(cells) >= 9 and all(0 in steps for steps in pawns) and any(57 in steps for steps in pawns)
    return is_roomy and is_busy and len(game.legal_moves) == 3


def lively_record() -> str:
    """The first such moment in seeded games between bots."""
    bot = bots.get("medium")
    for seed in range(5000):
        game = ludo.Game(list(SEATS), seed=seed)
        while not game.is_over:
            game.roll()
            if is_worth_showing(game):
                return game.record()
            if game.legal_moves:
                game.play(bot.choose(game))
    raise SystemExit("no game had a position worth showing")


def photograph(visitor: Visitor) -> bytes:
    visitor.page.wait_for_timeout(SETTLE_MS)
    picture = visitor.page.screenshot(animations="disabled")
    visitor.context.close()
    return picture


def side_by_side(browser: Browser, pictures: list[bytes], path: Path) -> None:
    """Phone screens in a row, on a clear ground."""
    frame = "width:390px;border:8px solid #23263a;border-radius:36px"
    sources = [f"data:image/png;base64,{base64.b64encode(picture).decode()}" for picture in pictures]
    row = "".join(f'<img src="{source}" style="{frame}">' for source in sources)
    page = browser.new_page()
    page.set_content(f'<div style="display:flex;gap:32px;width:max-content">{row}</div>')
    page.locator("div").screenshot(path=path, omit_background=True)
    page.close()


def draw_icons(browser: Browser) -> None:
    """Phones round the corners themselves, so these are square."""
    drawing = (ICONS / "icon.svg").read_text(encoding="utf-8")
    for size in ICON_SIZES:
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin:8vw;background:#23263a;overflow:hidden">{drawing}')
        page.screenshot(path=ICONS / f"icon-{size}.png")
        page.close()


def draw_clubs(browser: Browser) -> None:
    """A family's club after a dozen games, and a tournament in its second round."""
    flags = ("--public-url", f"http://{LAN_NAME}:{{port}}")
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, *flags, port=free_port()) as server,
        client_for(server) as client,
    ):
        family = Club.of(client, *FAMILY)
        for table in islice(cycle(combinations(FAMILY, 4)), FAMILY_GAMES):
            family.new_game(*table, rules="quick").play_out()
        wait_until(
            lambda: all(each["reviewed"] == each["games"] for each in family.standings()), "the coach", 300
        )
        school = Club.of(client, *PUPILS, name="Year 5 Ludo")
        ok(school.post("evenings", members=list(school.ids.values()), rounds=3, rules="quick"))
        for table in school.tables():
            school.start_table(table).play_out()
        ok(school.post("evening/next", after=1))
        for table in school.tables():
            school.start_table(table).play(MIDDLE_GAME_COMMANDS)

        def screen(club: Club, name: str, path: str, ready: str, theme: str, device=PHONE) -> bytes:
            visitor = enter(Visitor(browser, server.url, device, color_scheme=theme), club, name, path)
            visitor.page.reload()  # without the welcome
            visitor.page.locator(ready).first.wait_for()
            return photograph(visitor)

        best = family.standings()[0]["member"]
        phones = [
            screen(family, FAMILY[0], "", ".standings", "light"),
            screen(family, FAMILY[0], f"member/{best}", ".rating-plot", "light"),
            screen(school, PUPILS[0], "evening", ".own-table", "dark"),
        ]
        side_by_side(browser, phones, IMAGES / "club.png")
        wall = screen(school, PUPILS[0], "projector", ".tile-board .pawn", "dark", PROJECTOR)
        (IMAGES / "projector.png").write_bytes(wall)


def draw_site(browser: Browser) -> None:
    def visit(device: dict, url: str, settings: dict) -> Visitor:
        return Visitor(browser, url, device, settings)

    with tempfile.TemporaryDirectory() as folder, FileServer(folder) as files:
        visitor = arrive(visit, files, {"seats": SEATS, "preset": "quick"}, speed="instant")
        wait_until_offline_ready(visitor)
        first_screen = visitor.page.screenshot(animations="disabled")
        files.stop()
        visitor.use(visitor.button("Play"))
        for _ in range(SITE_COMMANDS):
            visitor.act()
        while visitor.wait_for_turn() or visitor.page.locator(".turn .choice").count() < 2:
            visitor.act()
        visitor.tool("Hint")
        visitor.page.locator(".ranking li").first.wait_for()
        side_by_side(browser, [first_screen, photograph(visitor)], IMAGES / "site.png")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder) as server,
        client_for(server) as client,
        chromium() as browser,
    ):
        draw_icons(browser)
        draw_clubs(browser)
        draw_site(browser)
        game = RemoteGame.create(client, SEATS, record=lively_record())

        def table(device: dict[str, object], theme: str) -> bytes:
            visitor = Visitor(browser, server.url, device, color_scheme=theme).sit(game)
            visitor.page.locator(".turn .choice:focus").blur()
            visitor.page.locator(".choice.captures").first.hover()
            return photograph(visitor)

        (IMAGES / "board.png").write_bytes(table(DESKTOP, "light"))
        (IMAGES / "landscape.png").write_bytes(table(LANDSCAPE, "dark"))
        newcomer = Visitor(browser, server.url, PHONE).open()
        newcomer.button("Play").wait_for()
        phones = [photograph(newcomer), table(PHONE, "light"), table(PHONE, "dark")]
        side_by_side(browser, phones, IMAGES / "phones.png")

        def other_board(position: str, rules: str, move: str, theme: str) -> bytes:
            seats = dict.fromkeys(ludo.Game.from_position(position, rules).players, "bot:medium")
            other = RemoteGame.create(client, seats | {"red": "human"}, record=record_at(position, rules))
            visitor = Visitor(browser, server.url, SHORT_PHONE, color_scheme=theme).sit(other)
            visitor.choice(move).hover()
            return photograph(visitor)

        side_by_side(browser, [other_board(*board) for board in OTHER_BOARDS], IMAGES / "boards.png")


if __name__ == "__main__":
    main()
