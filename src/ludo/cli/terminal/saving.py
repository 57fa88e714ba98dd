"""A terminal game is kept as a record, rewritten whole after every step."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ludo.core.game import Game
from ludo.folders import data_folder


def terminal_folder() -> Path:
    return data_folder() / "terminal"


class SaveFile:
    """In the data folder or, if that cannot be written, the working one."""

    def __init__(self, resumed: Path | None) -> None:
        name = f"{datetime.now():%Y-%m-%d}-{secrets.token_hex(3)}.ludo"
        # Any other record is the user's own, perhaps with remarks, and is left as it is.
        if resumed and resumed.resolve().parent == terminal_folder().resolve():
            name = resumed.name
        self._paths = [terminal_folder() / name, Path(name).absolute()]

    def write(self, game: Game) -> Path | None:
        """Where the game now is, or None if nowhere could be written."""
        record = game.record()
        for path in self._paths:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = path.with_suffix(".part")
                draft.write_text(record, encoding="utf-8")
                return draft.replace(path)
        return None
