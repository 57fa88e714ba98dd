"""Work that goes on in the background, with nobody waiting for its result."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from ludo.server.storage.database import DatabaseError
from ludo.tables.refusals import RefusalError

_logger = logging.getLogger(__name__)


class BackgroundTasks:
    """At most one task for each name. One that fails is started again by the next periodic round."""

    def __init__(self) -> None:
        self._running: dict[str, asyncio.Task[None]] = {}
        self._is_closed = False

    def start(self, name: str, work: Coroutine[Any, Any, object]) -> None:
        if name in self._running or self._is_closed:
            work.close()
        else:
            self._running[name] = asyncio.create_task(self._run(name, work))

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.sleep(0)  # a task cancelled before its first step would drop its work unawaited
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, name: str, work: Coroutine[Any, Any, object]) -> None:
        try:
            await work
        except (RefusalError, DatabaseError) as error:
            _logger.debug("Put off %s: %s", name, error)  # the periodic rounds report an outage, once
        except Exception:
            _logger.exception("Failed: %s", name)
        finally:
            del self._running[name]
