"""What the games on a device need of the browser round them."""

from typing import ClassVar, Protocol

from ludo.tables.refusals import Code, RefusalError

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
    """Values cross as JSON text. `web/js/device/shelf.js` describes what is stored."""

    async def read(self, game_id: str, after: int) -> str:
        """The game's `keys`, and its `events` after a seq; or null."""

    async def next_in_series(self, game_id: str) -> str:
        """The id of the earliest game to have followed from this one, or null."""

    async def append(self, writes: str) -> bool:
        """All or none. False if another tab has added to one of the games, or deleted it."""

    async def delete(self, game_id: str) -> None: ...

    async def fetch(self, path: str) -> None:
        """Put one of the bots' data files at its path."""

    def tell(self, game_id: str, frame: str) -> None:
        """Send the page what the server's socket would."""
