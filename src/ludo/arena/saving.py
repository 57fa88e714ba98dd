"""Writes a match's games as records."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ludo.arena.entrants import Entrant
from ludo.core.errors import SetupError, quoted
from ludo.core.names import NAME_LENGTH
from ludo.core.text import listed


def record_names(entrants: Sequence[Entrant]) -> list[str | None]:
    """Each one's name in all its records: the shortest that no other shares. A built-in bot needs none."""
    forms = {
        each.name: (each.short_name[:NAME_LENGTH], each.name[-NAME_LENGTH:], each.name[:NAME_LENGTH])
        for each in entrants
    }
    sharers = Counter(form for own in forms.values() for form in set(own))
    names: list[str | None] = []
    for number, each in enumerate(entrants, 1):
        numbered = f"{each.short_name} #{number}"[-NAME_LENGTH:]
        name = next((form for form in forms[each.name] if sharers[form] == 1), numbered)
        is_needed = not each.is_built_in or each.name != each.attribute
        names.append("".join(c if c.isprintable() else "?" for c in name).strip() if is_needed else None)
    return names


def loser_among(entrants: Sequence[Entrant], lost_by: str | None, is_saving: bool) -> int | None:
    """The entrant whose lost games are to be saved, by its full or its short name."""
    if lost_by is None:
        return None
    if not is_saving:
        raise SetupError("name a folder to save the lost games in, as in --save FOLDER")
    names, short_names = [each.name for each in entrants], [each.short_name for each in entrants]
    known = names if lost_by in names else short_names
    if lost_by not in known:
        raise SetupError(f"no bot here is called {quoted(lost_by)}: choose {listed(dict.fromkeys(names))}")
    if known.count(lost_by) > 1:
        raise SetupError(f"several bots are called {lost_by}: give one its own name, as in mine=medium")
    return known.index(lost_by)


class RecordFolder:
    """Files game-0001.ludo and on, padded so that they sort in order. It overwrites none."""

    def __init__(self, folder: Path, games: int) -> None:
        self._folder = folder
        self._digits = len(str(games))
        with self._saving():
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob("game-*.ludo")):
                raise SetupError(f"{folder} already holds saved games: name another folder")

    def write(self, records: Mapping[int, str]) -> None:
        with self._saving():
            for number, record in records.items():
                with (self._folder / f"game-{number + 1:0{self._digits}}.ludo").open("xb") as file:
                    file.write(record.encode("utf-8"))

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(f"cannot save games in {self._folder}: {error.strerror}") from None
