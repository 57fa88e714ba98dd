"""Writes a row of CSV for each game of a league."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ludo.arena.leagues.deals import LeagueGame
from ludo.arena.match import Match
from ludo.compiled.schedule import FIRST_SEAT, seatings
from ludo.core.color import COLORS, SEAT, seat_players
from ludo.core.errors import SetupError

_FORMULA_MARKS = tuple("=+-@\t\r")


@contextmanager
def sheet(
    path: Path, match: Match, names: Sequence[str], seats: int
) -> Iterator[Callable[[int, LeagueGame], None]]:
    """A function that writes a game, given its number in the league. No file is overwritten."""
    colors, cycle = seat_players(seats), seatings(seats, match.rules)

    def write(number: int, game: LeagueGame) -> None:
        seating = cycle[game.number % len(cycle)]
        bots = {color: game.table[seating[SEAT[color]]] for color in colors}
        rows.writerow(
            [
                number + 1,
                game.number // seats + 1,
                *(_as_text(names[bot]) for bot in bots.values()),
                COLORS[seating[FIRST_SEAT]],
                _as_text(" & ".join(names[bot] for bot in game.winners)),
                " ".join(color for color in colors if bots[color] in game.winners),
                " ".join(color for color in colors if bots[color] in game.forfeits),
                game.rolls,
                game.captures,
                _as_text("; ".join(str(fault.error) for fault in game.forfeits.values())),
            ]
        )

    try:
        # Without the mark at its head, Excel reads names in the wrong encoding.
        file = path.open("x", encoding="utf-8-sig", errors="replace", newline="")
    except FileExistsError:
        raise SetupError(f"{path} exists already: name another file") from None
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None
    with file:
        rows = csv.writer(file)
        rows.writerow(
            ["game", "round", *colors, "first", "winner", "won", "forfeited", "rolls", "captures", "cause"]
        )
        yield write


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_MARKS) else cell
