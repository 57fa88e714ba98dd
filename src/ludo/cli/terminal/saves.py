"""Saving and finding terminal games. Each is a record, rewritten whole after every step.

A game's id is its file's name, without `.ludo`.
"""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ludo.cli.files import read_game
from ludo.cli.terminal.timeline import Timeline
from ludo.core.errors import LudoError, quoted
from ludo.folders import data_folder

# A comment, so that the file stays a record that every release reads.
_UNDONE_ROLLS = "# undone rolls, which come again:"

_SHORTEST_PREFIX = 4


def terminal_folder() -> Path:
    return data_folder() / "terminal"


def undone_rolls_in(saved: bytes) -> list[int]:
    found = re.search(rf"^{_UNDONE_ROLLS}((?: [1-6])+)\s*\Z".encode(), saved, re.MULTILINE)
    return [int(die) for die in found[1].split()] if found else []


class SaveFile:
    """In the data folder or, if that cannot be written, the working one."""

    def __init__(self, resumed: Path | None = None, content: bytes | None = None) -> None:
        """`content` is what was read from `resumed`."""
        # Any other record is the user's own, perhaps with remarks, and is left as it is.
        is_ours = resumed and resumed.resolve().parent == terminal_folder().resolve()
        self._name = resumed.name if resumed and is_ours else _new_name()
        self._content = content
        self.forks = 0  # how often another terminal got there first, so that this one took a new file

    def write(self, timeline: Timeline) -> Path | None:
        """Where the game now is, or None if nowhere could be written."""
        content = _content_of(timeline)
        ours = terminal_folder() / self._name
        if self._is_changed(ours):
            if content == self._content:
                return ours  # Nothing was played here, so the other terminal's is the game.
            self._name = _new_name()
            self.forks += 1
        for path in (terminal_folder() / self._name, Path(self._name).absolute()):
            with suppress(OSError):
                _replace(path, content)
                if path.parent == ours.parent:
                    self._content = content
                return path
        return None

    def _is_changed(self, path: Path) -> bool:
        try:
            return path.read_bytes() != self._content
        except OSError:
            return False


def _new_name() -> str:
    return f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(3)}.ludo"


def _content_of(timeline: Timeline) -> bytes:
    rolls = " ".join(map(str, timeline.undone_rolls))
    return (timeline.game.record() + (f"{_UNDONE_ROLLS} {rolls}\n" if rolls else "")).encode("utf-8")


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(3)}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
