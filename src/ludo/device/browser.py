"""The service's log and workers in a browser."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, ClassVar, Protocol, TypeVar

from ludo.core.color import COLORS
from ludo.service.codec import to_json
from ludo.service.log import Basis, Log
from ludo.service.scheduling import Lane, Workers
from ludo.tables import views
from ludo.tables.apply import Step
from ludo.tables.devices import Device
from ludo.tables.people import HOST, Access, People
from ludo.tables.refusals import Code, RefusalError
from ludo.tables.table import Keys

T = TypeVar("T")

# In place of a token and its hash. Whoever holds the device plays every game on it, so no seat can be lost.
OWNER = "device"
# Those of every series, and so never stored.
_PEOPLE = People({OWNER: Device((HOST, *(color.value for color in COLORS)))}, HOST)

REASONS: dict[str, tuple[Code, str]] = {
    "not_on_device": ("not_found", "This device has no such game."),
    "stored_game_unreadable": ("storage", "This game is damaged, or was stored by a later version."),
    "storage_full": ("storage", "This device's storage is full."),
    "storage_refused": ("storage", "This browser would not use its storage."),
    "download_failed": ("storage", "A file could not be downloaded."),
}


class DeviceRefusalError(RefusalError):
    reasons: ClassVar = REASONS


class Browser(Protocol):
    """Values cross as JSON text. `page/static/js/device/indexeddb.js` describes what is stored."""

    async def read(self, game_id: str, after: int) -> str:
        """The game's `keys`, and its `events` after a seq; or null."""

    async def series(self, series: str, from_generation: int) -> str:
        """The ids of its games, oldest first."""

    async def append(self, writes: str) -> bool:
        """All or none. False if another tab has added to one of the games, or deleted it."""

    async def delete(self, game_id: str) -> None: ...

    async def fetch(self, path: str) -> None:
        """Put one of the bots' data files at its path."""

    def tell(self, game_id: str, frame: str) -> None:
        """Send the page what the server's socket would."""


class BrowserLog(Log):
    """IndexedDB, which the browser's tabs share as servers share a database. It keeps no deadlines."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def game(self, game_id: str) -> tuple[Keys, list[str]] | None:
        stored = json.loads(await self._browser.read(game_id, 0))
        return (Keys(**stored["keys"]), stored["events"]) if stored else None

    async def events(self, game_id: str, after: int = 0, deadline: float | None = None) -> list[str] | None:
        stored = json.loads(await self._browser.read(game_id, after))
        return list(stored["events"]) if stored else None

    async def series(self, series: str, from_generation: int = 0) -> list[str]:
        return list(json.loads(await self._browser.series(series, from_generation)))

    async def people(self, series: str, deadline: float | None = None) -> tuple[int, str]:
        return 1, to_json(_PEOPLE)

    async def revisions(
        self, series: Sequence[str], clubs: Sequence[str], deadline: float | None = None
    ) -> dict[str, int]:
        return dict.fromkeys(series, 1)

    async def append(self, steps: Sequence[Step], basis: Basis, deadline: float) -> bool:
        writes = []
        for _, run in groupby(steps, key=lambda step: step.table.id):
            events, tables = zip(*run, strict=True)
            last, bodies = tables[-1], list(map(to_json, events))
            summary = views.summary(last, OWNER, Access(_PEOPLE))
            writes.append(
                {"id": last.id, "seq": last.seq, "keys": last.keys, "summary": summary, "events": bodies}
            )
        return await self._browser.append(to_json(writes))

    async def delete(self, game_id: str, deadline: float) -> None:
        await self._browser.delete(game_id)


class BrowserWorkers(Workers):
    def __init__(self, browser: Browser) -> None:
        self._browser = browser

    async def run(self, lane: Lane, client: str, job: Callable[..., T], *arguments: Any) -> T:
        """A network or the endgame table is downloaded when it is first missed."""
        while True:
            try:
                return job(*arguments)
            except FileNotFoundError as error:
                await self._browser.fetch(str(error.filename))
