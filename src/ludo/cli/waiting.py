"""Words for a wait. They go to standard error, and only if that is a terminal."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.text import Text

from ludo.cli.console import console

# A shorter wait is over before its line could be read.
_PATIENCE_SECONDS = 0.5


@contextmanager
def said_if_slow(line: Text) -> Iterator[None]:
    errors = console(stderr=True)
    timer = threading.Timer(_PATIENCE_SECONDS, errors.print, [line], {"end": "\r"})
    if errors.is_terminal:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def coach_progress(total: int, unit: str, is_cold: Callable[[], bool]) -> Iterator[Callable[[], None]]:
    """Call what it gives after each unit."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    def doing() -> str:
        return "Reviewing, slowly until the coach is compiled" if is_cold() else "Reviewing"

    errors = console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), unit)
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(doing(), total=total)
        yield lambda: bar.update(task, advance=1, description=doing())
