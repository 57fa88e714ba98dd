"""Group commit: whatever arrives during one write to the disk shares the next."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from ludo.server.storage.log import GameLog, Write

# A commit costs far more than an event, so a busy server makes fewer and larger ones.
# A write that meets no other never waits.
_GATHER_SECONDS = 0.008


class Writer:
    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="ludo-writer")
        self._waiting: list[tuple[Write, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def append(self, write: Write) -> asyncio.Future[bool]:
        """Resolves once the write is durable (True) or another took its place (False)."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return stored

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        self._thread.shutdown()

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                writes = [write for write, _ in batch]
                results = await loop.run_in_executor(self._thread, self._log.append, writes)
            except Exception as error:  # every waiter must hear of it, whatever it is
                for _, stored in batch:
                    if not stored.cancelled():
                        stored.set_exception(error)
            else:
                for (_, stored), result in zip(batch, results, strict=True):
                    if not stored.cancelled():
                        stored.set_result(result)
            if self._waiting:
                await asyncio.sleep(_GATHER_SECONDS)
        self._flushing = None
