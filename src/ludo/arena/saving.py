"""Writes a match's games as records."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ludo.core.errors import SetupError


class RecordFolder:
    """Files game-0001.ludo and on, padded so that they sort in order. It overwrites none."""

    def __init__(self, folder: Path, games: int) -> None:
        self._folder = folder
        self._digits = len(str(games))
        with self._saving():
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob("game-*.ludo")):
                raise SetupError(f"{folder} already holds saved games: name another folder")

    def write(self, first_number: int, records: list[str]) -> None:
        with self._saving():
            for number, record in enumerate(records, first_number + 1):
                with (self._folder / f"game-{number:0{self._digits}}.ludo").open("xb") as file:
                    file.write(record.encode("utf-8"))

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(f"cannot save games in {self._folder}: {error.strerror}") from None
