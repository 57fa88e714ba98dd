"""`ludo league`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from ludo.cli.console import AsJson, console, print_json, printable
from ludo.cli.contests import (
    BOT_FORMS,
    INTERRUPTED,
    JobCount,
    LostBy,
    RulesText,
    Save,
    Seed,
    TimeLimit,
    progress_bar,
)

if TYPE_CHECKING:
    from ludo.arena import Standing, Standings

_CELL_WIDTH = 4


def league(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=f"Two or more of: {BOT_FORMS}")],
    games: Annotated[int, typer.Option(metavar="N", help="In how many games every two bots meet.")] = 200,
    seats: Annotated[int, typer.Option(metavar="N", help="How many play at a table, 2 to 6.")] = 2,
    seed: Seed = None,
    rules: RulesText = "classic",
    jobs: JobCount = None,
    time_limit: TimeLimit = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game.")] = None,
    save: Save = None,
    lost_by: LostBy = None,
    as_json: AsJson = False,
) -> None:
    """Rank any number of bots. One that fails forfeits that game."""
    from ludo import arena

    is_stopped = False
    try:
        with progress_bar() as progress:
            standings = arena.league(
                bots,
                games,
                seats=seats,
                seed=seed,
                rules=rules,
                jobs=jobs,
                time_limit=time_limit,
                csv=csv,
                save=save,
                lost_by=lost_by,
                progress=progress,
            )
    except arena.Interrupted as interruption:
        standings, is_stopped = interruption.result, True
    if as_json:
        print_json(asdict(standings) | {"rules": str(standings.rules)})
    else:
        _show(standings)
    if is_stopped:
        console(stderr=True).print(f"ludo: stopped after {standings.games:,} games", soft_wrap=True)
        raise typer.Exit(INTERRUPTED)


def _show(standings: "Standings") -> None:
    from ludo.arena.leagues.standings import failure_reports

    out = console()
    out.print(_ranking(standings.players))
    out.print("\nOf the games between two bots that one of them won, the row's share in %:", soft_wrap=True)
    for line in _pairs(standings.players, out.width):
        out.print(line, soft_wrap=True)
    if reports := failure_reports(standings):
        out.print("\n".join(["", "The first failure of each bot:", *map(printable, reports)]), soft_wrap=True)
    out.print(
        f"\nGames: {standings.games:,} in {standings.seconds:.1f} s, at tables of {standings.seats}. "
        f"Rules: {standings.rules}. Seed: {standings.seed}.",
        soft_wrap=True,
    )


def _ranking(players: "tuple[Standing, ...]") -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Bot", overflow="fold")
    has_forfeits = any(player.forfeits for player in players)
    headings = ["Rating", "95% interval", "Games", "Wins", *["Forfeits"] * has_forfeits]
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for rank, player in enumerate(players, 1):
        low, high = player.ci95
        counts = (f"{count:,}" for count in (player.games, player.wins, player.forfeits))
        cells = [f"{player.rating:.0f}", f"{low:.0f} to {high:.0f}", *counts]
        table.add_row(str(rank), Text(printable(player.bot)), *cells[: len(headings)])
    return table


def _pairs(players: "tuple[Standing, ...]", width: int) -> list[str]:
    """Bots go by their ranks, in as many blocks of columns as the terminal needs."""

    def line(*cells: object) -> str:
        return "".join(f"{cell:>{_CELL_WIDTH}}" for cell in cells)

    def share(player: "Standing", other: "Standing") -> str:
        wins, losses = player.beat.get(other.bot, 0), other.beat.get(player.bot, 0)
        return f"{100 * wins / (wins + losses):.0f}" if wins + losses else "-"

    ranked, columns, lines = list(enumerate(players, 1)), max(width // _CELL_WIDTH - 1, 1), []
    for first in range(0, len(ranked), columns):
        block = ranked[first : first + columns]
        lines += ["", line("", *(f"#{rank}" for rank, _ in block))]
        lines += [line(f"#{rank}", *(share(player, other) for _, other in block)) for rank, player in ranked]
    return lines
