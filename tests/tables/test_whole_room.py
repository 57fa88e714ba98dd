"""A room from first to last, through the tables alone."""

import subprocess
import sys

from ludo.core.records.verification import verify_dice
from ludo.tables.commands import Join, Start
from tests.tables.parlour import Parlour

PLAYERS = {"red": "ben", "green": "asha", "yellow": "ravi", "blue": "zoe"}


def test_four_players_go_from_an_empty_room_to_its_rematch():
    parlour = Parlour()
    game = parlour.create("ben", {"red": "human", "green": "open", "yellow": "open", "blue": "open"})
    noted_hash = parlour.tables[game].dice_hash
    for number, name in enumerate(["asha", "ravi", "zoe"]):
        parlour.submit(game, Join(name, name.title(), contribution=f"{number:032}"))
    table = parlour.submit(game, Start("ben"))
    while table.status == "playing":
        table = parlour.act(game, PLAYERS[table.game.turn])
    assert table.game.position.pawns[table.game.winner] == (57, 57, 57, 57)
    assert verify_dice(table.record(), [noted_hash]).is_proven

    again = parlour.tables[parlour.rematch(game, "ravi")]
    assert (again.status, again.seats) == ("waiting", table.seats)
    assert {color: parlour.rights(again.id, name).colors for color, name in PLAYERS.items()} == {
        c: (c,) for c in PLAYERS
    }
    assert again.dice_hash != noted_hash


def test_the_tables_load_with_the_standard_library_alone():
    program = (
        "import sys; before = set(sys.modules); import tests.tables.parlour, ludo.tables.views;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert set(subprocess.check_output([sys.executable, "-c", program], text=True).split()) == {
        "ludo",
        "tests",
    }
