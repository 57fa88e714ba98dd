"""`ludo hint`"""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from ludo.cli.console import AsJson, colored, console, print_json
from ludo.cli.contests import INTERRUPTED, progress_bar
from ludo.core.errors import SetupError
from ludo.core.game import Game
from ludo.core.text import listed

if TYPE_CHECKING:
    from ludo.coach import Hint, Rollout

APPROXIMATE = "Under these rules the figures are approximate."


def percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%, so that a near win does not look like the win beside it."""
    if 0 < chance < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def hint(
    position: Annotated[
        list[str],
        typer.Argument(metavar="POSITION", help='As in "red:0,0,12,57 yellow:0,0,0,40 turn:red die:6".'),
    ],
    rules: Annotated[str, typer.Option(help="A preset and switches.")] = "classic",
    rollouts: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play each move out N times, and give intervals.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The dice of --rollouts. [default: 1]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the moves of a position, each with its chance of winning and its reasons."""
    if rollouts is None and seed is not None:
        raise SetupError("--seed goes with --rollouts: a plain hint rolls no dice")
    game = Game.from_position(" ".join(position), rules)

    from ludo import coach

    if rollouts is None:
        advice = coach.hint(game)
        if as_json:
            print_json(advice.as_json())
        else:
            _show_hint(game, advice)
        return
    result = _roll_out(game, rollouts, 1 if seed is None else seed)
    if as_json:
        print_json(result.as_json())
    else:
        _show_rollout(game, result)
    if result.games < rollouts:
        stopped = f"ludo: stopped after {result.games:,} of {rollouts:,} games"
        console(stderr=True).print(stopped, soft_wrap=True)
        raise typer.Exit(INTERRUPTED)


def _roll_out(game: Game, games: int, seed: int) -> "Rollout":
    """Ctrl-C gives the result of the games played so far."""
    from ludo.coach.rollouts import MoveTrial

    trial = MoveTrial(game, seed)
    with suppress(KeyboardInterrupt), progress_bar() as progress:
        trial.play(games, progress)
    if not trial.played:
        raise typer.Abort
    return trial.result()


def _show_hint(game: Game, advice: "Hint") -> None:
    table = _table(advice.place)
    for option in advice.moves:
        table.add_row(str(option.move), percent(option.chance), option.why)
    _show(game, table, [APPROXIMATE] if advice.approximate else [])


def _show_rollout(game: Game, result: "Rollout") -> None:
    table = _table(result.place, "95% interval", "Behind by")
    best, *others = result.moves
    for option in result.moves:
        low, high = option.loss_ci95
        table.add_row(
            str(option.move),
            percent(option.chance),
            " to ".join(map(percent, option.ci95)),
            "" if option is best else f"{100 * option.loss:.1f} ± {50 * (high - low):.1f}",
            option.why,
        )
    times = "once" if result.games == 1 else f"{result.games:,} times"
    notes = [f"Each move was played out {times} by hard, with the luck taken out."]
    # Another order of the best hand leaves the same position, so there is nothing to tell apart.
    unlike = [option for option in others if not option.then or option.loss_ci95 != (0, 0)]
    if close := [str(option.move) for option in unlike if option.loss_ci95[0] <= 0]:
        notes.append(f"These games do not tell {best.move} from {' or '.join(close)}.")
    _show(game, table, notes)


def _table(place: int, *figures: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    for heading in ("Wins" if place == 1 else f"Place {place}", *figures):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Why")
    return table


def _show(game: Game, table: Table, notes: list[str]) -> None:
    whose = "" if game.mover == game.turn else f" with {game.mover}'s pawns"
    dice = listed((f"a {die}" for die in game.hand), "and")
    console().print(colored(game.turn) + f" has {dice} to play{whose}.", table, *notes, sep="\n")
