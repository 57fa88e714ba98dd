"""Finding the games that the terminal has saved. A game's id is its file's name, without `.ludo`."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ludo.cli.files import read_game
from ludo.cli.terminal.saving import terminal_folder
from ludo.core.errors import LudoError, quoted

_SHORTEST_PREFIX = 4


class Save(NamedTuple):
    updated: float
    path: Path


def saves() -> list[Save]:
    """The last played first."""
    found = []
    for path in terminal_folder().glob("*.ludo"):
        with suppress(OSError):  # It may have been deleted meanwhile.
            if path.is_file():
                found.append(Save(path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def find_save(game_id: str) -> Path | None:
    """The one save whose id begins so, with or without its date."""
    wanted = game_id.strip().lower()
    ids = {path: path.stem.lower() for _, path in saves()}
    found = [path for path, name in ids.items() if name == wanted]
    if not found and len(wanted) >= _SHORTEST_PREFIX:
        found = [
            path
            for path, name in ids.items()
            if name.startswith(wanted) or name.rpartition("-")[2].startswith(wanted)
        ]
    if len(found) > 1:
        raise LudoError(f"{len(found)} games begin with {quoted(game_id)}: give more of the id")
    return found[0] if found else None


def last_unfinished() -> tuple[Path, list[str]]:
    """With a remark if it is not the last game played."""
    remarks: list[str] = []
    everything = saves()
    for _, path in everything:
        try:
            if not read_game(str(path)).is_over:
                return path, remarks[:1]
            remarks.append("Your last game is over, so this is the last unfinished one.")
        except LudoError:
            remarks.append("Your last game's file is damaged, so this is an earlier one: see 'ludo games'.")
    if everything:
        raise LudoError("no terminal game can go on: 'ludo games' shows how each stands")
    raise LudoError("no terminal game is saved: 'ludo play' starts one")
