"""Writes a row of CSV for each game of a league."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ludo.arena.leagues.rounds import LeagueGame
from ludo.compiled.schedule import FIRST_SEAT, seatings
from ludo.core.color import COLORS, SEAT, seat_players
from ludo.core.errors import SetupError
from ludo.core.rules import Rules
from ludo.core.spreadsheets import as_text

_LAST_COLUMNS = ("first", "winner", "won", "forfeited", "rolls", "captures", "cause")


class Sheet:
    """It overwrites no file."""

    def __init__(self, path: Path, rules: Rules, names: Sequence[str], seats: int) -> None:
        self._path, self._names = path, names
        self._colors, self._cycle = seat_players(seats), seatings(seats, rules)
        with self._writing():
            # Without the mark at its head, Excel reads names in the wrong encoding.
            self._file = path.open("x", buffering=1, encoding="utf-8-sig", errors="replace", newline="")
        self._write_row(["game", "round", *self._colors, *_LAST_COLUMNS])

    def write(self, number: int, game: LeagueGame) -> None:
        seating = self._cycle[game.number % len(self._cycle)]
        bots = {color: game.table[seating[SEAT[color]]] for color in self._colors}
        self._write_row(
            [
                number + 1,
                game.number // len(bots) + 1,
                *(self._names[bot] for bot in bots.values()),
                COLORS[seating[FIRST_SEAT]],
                " & ".join(self._names[bot] for bot in game.winners),
                " ".join(color for color in bots if bots[color] in game.winners),
                " ".join(color for color in bots if bots[color] in game.forfeits),
                game.rolls,
                game.captures,
                "; ".join(str(fault.error) for fault in game.forfeits.values()),
            ]
        )

    def close(self) -> None:
        with suppress(OSError):  # Each row was flushed, so any fault has been reported.
            self._file.close()

    def _write_row(self, cells: Iterable[object]) -> None:
        with self._writing():
            csv.writer(self._file).writerow(as_text(str(cell)) for cell in cells)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise SetupError(f"{self._path} exists already: name another file") from None
        except OSError as error:
            raise SetupError(f"cannot write {self._path}: {error.strerror}") from None
