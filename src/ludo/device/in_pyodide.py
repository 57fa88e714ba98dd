"""The browser as Pyodide shows it. The page's `js/device/worker/main.js` gives the object that works it."""

from collections.abc import Awaitable
from typing import Any

from pyodide.ffi import JsException

from ludo.device.browser import DeviceRefusalError
from ludo.device.routes import Device


class _Worker:
    def __init__(self, worker: Any) -> None:
        self._worker = worker

    async def read(self, game_id: str, after: int) -> str:
        return str(await _in_storage(self._worker.read(game_id, after)))

    async def series(self, series: str, from_generation: int) -> str:
        return str(await _in_storage(self._worker.series(series, from_generation)))

    async def append(self, writes: str) -> bool:
        return bool(await _in_storage(self._worker.append(writes)))

    async def delete(self, game_id: str) -> None:
        await _in_storage(self._worker.remove(game_id))

    async def fetch(self, path: str) -> None:
        try:
            await self._worker.fetch(path)
        except JsException:
            raise DeviceRefusalError("download_failed") from None

    def tell(self, game_id: str, frame: str) -> None:
        self._worker.tell(game_id, frame)


async def _in_storage(work: Awaitable[object]) -> object:
    try:
        return await work
    except JsException as error:
        is_full = error.name == "QuotaExceededError"
        raise DeviceRefusalError("storage_full" if is_full else "storage_refused") from None


def answerer_for(worker: Any) -> object:
    device = Device(_Worker(worker))
    return lambda method, address, body: device.answer(method, address, body.to_bytes())
