"""For maintainers: see docs/coach.md."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ludo.bots.network.layout import DATA_FOLDER, write_weights
from ludo.bots.search.compiled import stored_table, stored_weights
from ludo.bots.search.endgame import write_table
from ludo.core.errors import LudoError
from ludo.training.solver import solve_endgames
from ludo.training.trainer import Trainer


class Part(StrEnum):
    NETWORKS = "networks"
    TABLE = "table"


def train(
    only: Annotated[Part | None, typer.Option(help="Rebuild this part alone.")] = None,
    stage: Annotated[
        list[int] | None,
        typer.Option(help="Run this stage alone, from the package's networks. Repeat for more."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**64 - 1)] = Trainer.seed,
    scale: Annotated[float, typer.Option(min=0, help="Train this many times as long.")] = Trainer.scale,
    checkpoints: Annotated[Path, typer.Option(help="Where progress is kept.")] = Path("build/training"),
    out: Annotated[
        Path, typer.Option(help="Where the results go.", show_default="the package")
    ] = DATA_FOLDER,
) -> None:
    """Rebuild the networks and the endgame table that the package ships. Run it again to resume."""
    report = partial(print, flush=True)
    try:
        out.mkdir(parents=True, exist_ok=True)
        if only != Part.TABLE:
            for name, weights in Trainer(checkpoints, report, seed, scale).train(stage or ()).items():
                write_weights(out, name, stored_weights(weights))
        if only != Part.NETWORKS and (only or not stage):
            write_table(out, stored_table(solve_endgames(report)))
    except (LudoError, OSError) as error:
        raise SystemExit(f"train: {error}") from None
    report(f"Written to {out}")


if __name__ == "__main__":
    typer.run(train)
