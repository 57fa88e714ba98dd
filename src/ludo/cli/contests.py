"""What `ludo arena` and `ludo league` share: their options and their progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ludo.bots import NAMES
from ludo.cli.console import console

INTERRUPTED = 130
BOT_FORMS = (
    f"{', '.join(NAMES)}, my_bot.py:MyBot or package.module:name. Add a name and parameters as in "
    "bold=my_bot.py:MyBot,caution=2. caution={0,1,2} and 'entries/*.py:MyBot' each stand for several."
)

Seed = Annotated[int | None, typer.Option(metavar="S", help="Repeats a run, with any --jobs.")]
RulesText = Annotated[str, typer.Option(metavar="R", help="A preset and switches.")]
JobCount = Annotated[int | None, typer.Option(metavar="J", help="How many cores to use. [default: all]")]
Save = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save each game as a record.")]
LostBy = Annotated[str | None, typer.Option(metavar="BOT", help="Save only the games that this bot lost.")]
TimeLimit = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="For each move of your own bots. [default: none]")
]


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Takes the games played, and of how many. Drawn on standard error, and only on a terminal."""
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    errors = console(stderr=True)
    columns = ("{task.description}", BarColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Getting ready (a first long run compiles)", total=None)
        yield lambda done, games: bar.update(
            task, description=f"{done:,} of {games:,} games", total=games, completed=done
        )
