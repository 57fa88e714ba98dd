"""Runs a league: loads its bots, has each round's deals played, and writes their results in order."""

import csv
import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path

from ludo.arena.entrants import Entrant, entrants_of
from ludo.arena.executors import Jobs, executor_for
from ludo.arena.leagues.rounds import STAND_IN, LeagueGame, play_deal, rounds
from ludo.arena.leagues.standings import Ledger, Standings
from ludo.arena.match import FaultError, Match, Play, Seated, checked_time_limit, picked_seed
from ludo.arena.results import Interrupted
from ludo.arena.saving import RecordFolder, loser_among
from ludo.compiled.schedule import FIRST_SEAT, checked_count, seatings
from ludo.core.color import COLORS, SEAT, seat_players
from ludo.core.errors import SetupError
from ludo.core.rules import Rules
from ludo.core.spreadsheets import as_text

_LAST_COLUMNS = ("first", "winner", "won", "forfeited", "rolls", "captures", "cause")


def league(
    bots: Iterable[object],
    games: int = 200,
    *,
    seats: int = 2,
    seed: int | None = None,
    rules: str | Rules = "classic",
    jobs: int | None = None,
    time_limit: float | None = None,
    csv: str | os.PathLike[str] | None = None,
    save: str | os.PathLike[str] | None = None,
    lost_by: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Standings:
    """Rank any number of bots, of which every two meet in at least `games` games, at tables of `seats`.

    Bots and the other arguments are as for `run`. A bot that fails forfeits that game, and the league goes
    on. `csv` names a new file, for a row for each game. `progress` is called with the games played so far
    and about how many there will be. Ctrl-C raises `Interrupted`.
    """
    entrants, seats = _with_unique_names(entrants_of(bots)), checked_count("seats", seats)
    seatings(seats, rules := Rules(rules))  # Refuses a number of players that the rules cannot seat.
    if len(entrants) < seats:
        raise SetupError(f"tables of {seats} need at least {seats} bots, not {len(entrants)}")
    loser, limit = loser_among(entrants, lost_by, save is not None), checked_time_limit(time_limit)
    match = Match((*entrants, STAND_IN), rules, picked_seed(seed), save is not None, loser, limit, seats)
    names, round_count = [each.name for each in entrants], math.ceil(checked_count("games", games) / seats)
    expected = math.ceil(round_count * math.comb(len(names), 2) / math.comb(seats, 2)) * seats
    folder = None if save is None else RecordFolder(Path(save), expected if seats == 2 else 2 * expected)
    ledger, report = Ledger(match, names, seats), progress or (lambda *_: None)
    draw = islice(rounds(len(names), seats, match.seed), round_count)
    with ExitStack() as stack:
        pool = stack.enter_context(Jobs(jobs, expected))
        writer = (
            None if csv is None else stack.enter_context(closing(CsvWriter(Path(csv), rules, names, seats)))
        )
        play = stack.enter_context(executor_for(match, seats, expected))
        faults = pool.in_order(partial(_loading_fault, play, bot, seats) for bot in range(len(names)))
        ledger.withdrawn = {fault.entrant: fault for fault in faults if fault}
        report(0, expected)
        started = time.perf_counter()
        try:
            for game in _games(play, draw, pool, ledger):
                if writer:
                    writer.write(ledger.games, game)
                if folder and game.record:
                    folder.write({ledger.games: game.record})
                ledger.add(game)
                report(ledger.games, max(expected, ledger.games))
        except KeyboardInterrupt:
            if ledger.games:
                raise Interrupted(ledger.standings(time.perf_counter() - started)) from None
            raise
        return ledger.standings(time.perf_counter() - started)


def _with_unique_names(entrants: Sequence[Entrant]) -> list[Entrant]:
    """The second of a name becomes `name #2`."""
    named: dict[str, Entrant] = {}
    for each in entrants:
        marks = (f" #{number}" if number > 1 else "" for number in count(1))
        mark = next(mark for mark in marks if each.name + mark not in named)
        named[each.name + mark] = each._replace(name=each.name + mark, short_name=each.short_name + mark)
    return list(named.values())


def _loading_fault(play: Play, bot: int, seats: int) -> FaultError | None:
    try:
        play((bot,) * seats, range(0))
    except FaultError as fault:
        return fault
    return None


def _games(play: Play, draw: Iterable[list[Seated]], jobs: Jobs, ledger: Ledger) -> Iterator[LeagueGame]:
    deals = (
        partial(play_deal, play, table, number, ledger.withdrawn)
        for number, tables in enumerate(draw)
        for table in tables
    )
    for deal in jobs.in_order(deals):
        table, gone = deal[0].table, ledger.withdrawn
        # It was played ahead, with a bot that has since been withdrawn. The number of jobs must not show.
        if any(game.forfeits.get(bot) is not gone[bot] for game in deal for bot in table if bot in gone):
            (deal,) = jobs.in_order([partial(play_deal, play, table, deal[0].number // len(table), gone)])
        yield from deal


class CsvWriter:
    """Writes a row for each game. It overwrites no file."""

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
