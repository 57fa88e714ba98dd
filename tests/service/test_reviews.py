"""A review in pieces, and the cache of them."""

import asyncio

import pytest

from ludo import Game, coach
from ludo.service import reviews
from ludo.service.reviews import ReviewCache, review_view
from ludo.service.scheduling import Workers
from tests.support.client import record_from

MISSED = (
    record_from("red:20,40,57,57 yellow:49,57,57,57 turn:red") + "red 3 40-43\nyellow 1 49-50\n"
).encode()


class CountingWorkers(Workers):
    jobs = 0

    async def run(self, lane, client, job, *arguments):
        self.jobs += 1
        return job(*arguments)


@pytest.fixture
def asking():
    cache, workers = ReviewCache(), CountingWorkers()
    return lambda record, client="one": asyncio.run(cache.go_on(workers, client, record)), workers


def test_findings_come_before_the_whole_and_a_second_viewer_costs_no_work(asking, monkeypatch):
    ask, workers = asking
    monkeypatch.setattr(reviews, "PIECE_SECONDS", 0)
    pieces = [ask(MISSED)]
    while "done" in pieces[-1]:
        pieces.append(ask(MISSED))
    *partial, whole = pieces
    assert whole == review_view(coach.review(Game.from_record(MISSED)))
    assert [(each["graded"], each["decisions"]) for each in partial[:2]] == [
        (False, []),
        (True, whole["decisions"]),
    ]
    shares = [each["done"] for each in partial]
    assert shares == sorted(set(shares))
    assert (ask(MISSED, "another"), workers.jobs) == (whole, len(pieces))


def test_the_review_that_was_used_longest_ago_makes_room(asking, monkeypatch):
    ask, workers = asking
    monkeypatch.setattr(reviews, "MOST_RECORD_BYTES", 2000)
    first, second, third = (MISSED + b"\n" * count for count in range(3))
    for record in (first, second, first, third, first):
        ask(record)
    assert workers.jobs == 3
    ask(second)
    assert workers.jobs == 4
