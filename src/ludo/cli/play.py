"""`ludo play`"""

import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ludo import bots
from ludo.cli.console import console, print_wrapped
from ludo.cli.files import read_bytes
from ludo.cli.terminal.narration import result
from ludo.cli.terminal.saves import find_save, last_unfinished
from ludo.cli.terminal.saving import SaveFile, undone_rolls_in
from ludo.cli.terminal.screen import frame
from ludo.cli.terminal.seating import filled_seats, new_record, seating_remarks
from ludo.cli.terminal.table import Table
from ludo.cli.terminal.timeline import Timeline
from ludo.core.color import COLORS, Color
from ludo.core.errors import SetupError
from ludo.core.game import Game, record_of
from ludo.core.records.reading import read_record
from ludo.core.records.verification import without_failed_proofs

Seat = Annotated[
    str | None, typer.Option(metavar="WHO", help="A person's name, 'human', or a bot as in 'bot:medium'.")
]

# No real argument can hold this character.
_LAST_GAME = "\0"


class PlayCommand(TyperCommand):
    """Lets --resume stand without its value, which Typer cannot declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = {flag for parameter in self.get_params(ctx) for flag in parameter.opts}
        filled = []
        for word, following in zip(args, [*args[1:], None], strict=False):
            is_bare = word == "--resume" and (following is None or following.partition("=")[0] in flags)
            filled.append(f"{word}={_LAST_GAME}" if is_bare else word)
        return super().parse_args(ctx, filled)


def _checked_players(count: int | None) -> int | None:
    if count is not None and not 2 <= count <= len(COLORS):
        raise typer.BadParameter(f"Ludo is for two to six players, not {count}")
    return count


def play(
    red: Seat = None,
    green: Seat = None,
    yellow: Seat = None,
    blue: Seat = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", callback=_checked_players, help="How many play, bots included: 2 to 4."),
    ] = None,
    rules: Annotated[
        str | None, typer.Option(help="A preset and switches: see 'ludo rules'. [default: classic]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Makes the dice and the bots repeatable.")] = None,
    resume: Annotated[
        str | None,
        typer.Option(
            metavar="[FILE]",
            help="Carry on from a record, or an id from 'ludo games'. Alone: the last unfinished game.",
        ),
    ] = None,
) -> None:
    """Play in the terminal. In the game, ? lists the keys.

    With no seat named, you are red against three medium bots. With one, medium bots take the other three.
    With --players, medium bots fill the seats that are left, and you take one if no person is named.
    """
    named = {
        color: who for color, who in zip(Color, (red, green, yellow, blue), strict=True) if who is not None
    }
    if resume is None:
        seats = filled_seats(named, players)
        timeline = Timeline(new_record(seats, rules or "classic", seed), seed)
        _play(timeline, SaveFile(), seed, list(seating_remarks(seats)))
    elif named or players or rules:
        raise SetupError("--resume takes its players and rules from the record")
    else:
        _resume(resume, seed)


def _resume(wanted: str, seed: int | None) -> None:
    remarks: list[str] = []
    if wanted == _LAST_GAME:
        path, remarks = last_unfinished()
    else:
        path = Path(wanted)
        if not os.path.lexists(path):
            path = find_save(wanted) or path
    content = read_bytes(str(path))
    record = read_record(content)
    # New rolls would fall under a proof that outruns the record, and an undo could trim a false one to fit.
    sound = without_failed_proofs(record)
    if sound.proofs != record.proofs:
        remarks.append("A proof that fails is left out, so its rolls now count as unproven.")
    timeline = Timeline(sound, seed, undone_rolls_in(content))
    if timeline.game.is_over:
        console().print(frame(timeline.game))
        print_wrapped([result(timeline.game)])
        print(f"This game is over. To see where it was won: ludo review {_as_argument(path)}")
    else:
        _play(timeline, SaveFile(path, content), seed, remarks)


def _play(timeline: Timeline, save_file: SaveFile, seed: int | None, remarks: list[str]) -> None:
    opponents = {
        color: bots.get(name, None if seed is None else seed + number)
        for number, (color, name) in enumerate(record_of(timeline.game).bots.items(), 1)
    }
    try:
        Table(timeline, opponents, save_file).play(remarks)
    except (EOFError, KeyboardInterrupt):
        print()
    _say_where(timeline.game, save_file.write(timeline))


def _say_where(game: Game, path: Path | None) -> None:
    if path is None:
        command = "ludo review FILE" if game.is_over else "ludo play --resume FILE"
        print(f"No folder could be written. Keep this record, and open it with '{command}':\n")
        print(game.record())
    elif game.is_over:
        print(f"Saved. To see where it was won: ludo review {_as_argument(path)}")
    else:
        print(f"Saved. To carry on: ludo play --resume {_as_argument(path)}")


def _as_argument(path: Path) -> str:
    return subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path))
