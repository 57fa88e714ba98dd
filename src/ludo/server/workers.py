"""The service's workers on a machine: a pool of processes for each lane, and threads for short jobs."""

import asyncio
import gzip
import io
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic_core import to_json

from ludo.server.own_bots import HostedBot
from ludo.server.worker_pool import PoolSettings, WorkerPool
from ludo.service.scheduling import Lane, Workers
from ludo.tables.table import Table

T = TypeVar("T")

POOLS = {
    # Each game has one turn waiting at most. One that finds no place is taken up again by a periodic round.
    Lane.BOTS: PoolSettings("bots", places=4000),
    # One client's share of the places is enough for a whole class that asks at once.
    Lane.HINTS: PoolSettings("hints", places=400),
    Lane.REVIEWS: PoolSettings("reviews", places=160, gives_way=True),
    # Each place holds up to a megabyte, and the largest record takes minutes.
    Lane.HUGE_REVIEWS: PoolSettings(
        "huge reviews", places=8, size=1, run_seconds=600, gives_way=True, stops_if_abandoned=True
    ),
    # Reading the largest record takes seconds.
    Lane.HUGE_REPLAYS: PoolSettings(
        "huge replays", places=8, size=1, gives_way=True, stops_if_abandoned=True
    ),
}
_PIECE_BYTES = 256 * 1024


class PackedJson(NamedTuple):
    """A large answer on its way from a worker to a client. The server never holds all of it unpacked."""

    size: int  # unpacked, which for the largest record is over 30 MB
    content: bytes

    def pieces(self) -> Iterator[bytes]:
        with gzip.open(io.BytesIO(self.content)) as file:
            while piece := file.read(_PIECE_BYTES):
                yield piece


class ProcessWorkers(Workers):
    def __init__(self, own_bots: Mapping[str, str], bot_seconds: float) -> None:
        self.own_bots = tuple(own_bots)
        self._own_bots = {name: HostedBot(text, bot_seconds) for name, text in own_bots.items()}
        self._pools = {lane: WorkerPool(settings) for lane, settings in POOLS.items()}

    async def run(self, lane: Lane, client: str, job: Callable[..., T], *arguments: Any) -> T:
        return await self._pools[lane].run(client, job, *arguments)

    async def offload(self, job: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.to_thread(job, *arguments)

    async def ask_own_bot(self, name: str, client: str, table: Table) -> str:
        return await self._own_bots[name].choose(client, table)

    @staticmethod
    def pack(answer: object) -> PackedJson:
        text = to_json(answer)
        return PackedJson(len(text), gzip.compress(text, compresslevel=1))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()
        for bot in self._own_bots.values():
            bot.close()
