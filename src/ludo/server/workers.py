"""Which workers do each analysis. A hint never waits for a review, nor a usual review for a huge one."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from ludo import coach
from ludo.core.game import Game
from ludo.core.records.reading import read_record
from ludo.server.live.packed import PackedJson
from ludo.server.worker_pool import Lane, Workers
from ludo.service import analyses
from ludo.tables.game_views import replay_view

T = TypeVar("T")

# Several times the record of a long game, and a few seconds' work to review.
_USUAL_RECORD_BYTES = 30_000
# One visitor's share of the places is enough for a whole class that asks at once.
_HINTS = Lane("hints", places=400)
_REVIEWS = Lane("reviews", places=160, gives_way=True)
# Each place holds up to a megabyte, and the largest record takes minutes.
_HUGE_REVIEWS = Lane(
    "huge reviews", places=8, size=1, run_seconds=600, gives_way=True, stops_if_abandoned=True
)
# Reading the largest record takes seconds.
_HUGE_REPLAYS = Lane("huge replays", places=8, size=1, gives_way=True, stops_if_abandoned=True)
LANES = (_HINTS, _REVIEWS, _HUGE_REVIEWS, _HUGE_REPLAYS)


def _replay(record: str | bytes) -> PackedJson:
    return PackedJson.of(replay_view(read_record(record)))


def _review(record: bytes) -> PackedJson:
    return PackedJson.of(analyses.review_view(coach.review(Game.from_record(record))))


class Analysts:
    def __init__(self) -> None:
        self._workers = {lane: Workers(lane) for lane in LANES}

    async def ask(self, visitor: str, job: Callable[[Game], analyses.Json], game: Game) -> analyses.Json:
        return await self._workers[_HINTS].run(visitor, job, game)

    async def review(self, visitor: str, record: bytes) -> PackedJson:
        return await self.study(visitor, _review, record)

    async def study(self, visitor: str, job: Callable[..., T], record: bytes, *arguments: object) -> T:
        """Any work that reviews a record."""
        lane = _REVIEWS if len(record) <= _USUAL_RECORD_BYTES else _HUGE_REVIEWS
        return await self._workers[lane].run(visitor, job, record, *arguments)

    async def replay(self, visitor: str, record: str | bytes) -> PackedJson:
        if len(record) <= _USUAL_RECORD_BYTES:  # done sooner than a worker could start
            return await asyncio.to_thread(_replay, record)
        return await self._workers[_HUGE_REPLAYS].run(visitor, _replay, record)

    def close(self) -> None:
        for workers in self._workers.values():
            workers.close()
