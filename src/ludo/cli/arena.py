"""`ludo arena`"""

from typing import TYPE_CHECKING, Annotated, Any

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
    from ludo.arena import Result, Score


def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=f"Two to six of: {BOT_FORMS}")],
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 2000,
    seed: Seed = None,
    rules: RulesText = "classic",
    jobs: JobCount = None,
    time_limit: TimeLimit = None,
    save: Save = None,
    lost_by: LostBy = None,
    as_json: AsJson = False,
) -> None:
    """Play bots against each other."""
    from ludo.arena import Interrupted, run

    try:
        with progress_bar() as show:
            result = run(
                bots,
                games,
                seed=seed,
                rules=rules,
                jobs=jobs,
                save=save,
                progress=lambda done: show(done, games),
                lost_by=lost_by,
                time_limit=time_limit,
            )
    except Interrupted as interruption:
        result = interruption.result
    if as_json:
        print_json(_as_json(result))
    else:
        _show(result)
    if result.games < games:
        console(stderr=True).print(f"ludo: stopped after {result.games:,} of {games:,} games", soft_wrap=True)
        raise typer.Exit(INTERRUPTED)


def _as_json(result: "Result") -> dict[str, Any]:
    def fields(score: "Score") -> dict[str, Any]:
        return {"wins": score.wins, "win_rate": score.win_rate, "ci95": score.ci95}

    return {
        "games": result.games,
        "rolls": result.rolls,
        "captures": result.captures,
        "seconds": result.seconds,
        "seed": result.seed,
        "rules": str(result.rules),
        "players": [{"bot": player.bot, **fields(player)} for player in result.players],
        "going_first": fields(result.going_first),
    }


def _show(result: "Result") -> None:
    even_share = (2 if result.rules.switches["teams"] == "true" else 1) / len(result.players)
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Wins", "Win rate", "95% interval"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(f"Against {even_share:.0%}", no_wrap=True)
    for player in result.players:
        low, high = player.ci95
        # Enough decimals for the two ends to differ.
        decimals = 1 if high - low > 0.005 else 2 if high - low > 0.0005 else 3
        table.add_row(
            Text(printable(player.bot)),
            f"{player.wins:,}",
            f"{player.win_rate:.{decimals}%}",
            f"{low:.{decimals}%} to {high:.{decimals}%}",
            _verdict(low, high, even_share),
        )
    out = console()
    out.print(table)
    out.print(
        f"\nGames: {result.games:,}. Rules: {result.rules}. Seed: {result.seed}.\n"
        f"{result.rolls:,} rolls and {result.captures:,} captures in {result.seconds:.2f} s.",
        soft_wrap=True,
    )


def _verdict(low: float, high: float, even_share: float) -> Text:
    if low > even_share:
        return Text("better", style="green")
    return Text("worse", style="red") if high < even_share else Text("too close to call")
