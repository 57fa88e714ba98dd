"""The workers' processes, and the queue for them."""

import asyncio
import gc
import os
import time

import psutil
import pytest

from ludo.server.worker_pool import FairQueue, PoolSettings, WorkerPool
from ludo.service.refusals import ServiceRefusalError
from tests.support.server import is_alive, wait_until


def test_visitors_take_turns_and_one_who_has_left_is_skipped():
    served = []

    async def scene():
        queue = FairQueue(["worker"], places=40, wait_seconds=60)

        async def visit(visitor):
            thing = await queue.borrow(visitor)
            served.append(visitor)
            await asyncio.sleep(0)
            queue.give_back(thing, visitor)

        held = await queue.borrow("a")
        visits = [asyncio.create_task(visit(visitor)) for visitor in "aaaxybbc"]
        await asyncio.sleep(0)
        visits[4].cancel()
        await asyncio.sleep(0)
        queue.give_back(held, "a")
        visits[3].cancel()  # just as its turn has come
        await asyncio.wait(visits, timeout=30)

    asyncio.run(scene())
    assert "".join(served) == "bcabaa"


def test_the_queue_bounds_each_visitor_all_of_them_and_their_wait():
    async def scene():
        queue = FairQueue([], places=4, wait_seconds=0.05)
        for _ in range(2):  # those who gave up have freed their places
            asks = [asyncio.create_task(queue.borrow(visitor)) for visitor in "aabcde"]
            await asyncio.sleep(0)
            assert [ask.done() for ask in asks] == [False, True, False, False, False, True]
            refusals = await asyncio.gather(*asks, return_exceptions=True)
            assert {refusal.reason for refusal in refusals} == {"coach_busy"}

    asyncio.run(scene())


def with_workers(scene, **options):
    async def run():
        workers = WorkerPool(PoolSettings("tests", places=4, size=1, **options))
        try:
            await scene(workers)
        finally:
            workers.close()

    asyncio.run(run())


def test_a_worker_that_dies_is_logged_and_replaced_and_a_short_abandoned_job_costs_none(caplog):
    async def scene(workers):
        with pytest.raises(ServiceRefusalError, match="could not work that out"):
            await workers.run("a", os._exit, 7)
        assert caplog.text.count("A worker for tests died (exit code 7)") == 2
        first = await workers.run("a", os.getpid)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(workers.run("a", time.sleep, 0.5), 0.1)
        assert await workers.run("a", os.getpid) == first
        psutil.Process(first).kill()
        await asyncio.sleep(0.5)
        assert await workers.run("a", os.getpid) != first
        assert caplog.text.count("died") == 3

    with_workers(scene)


def test_a_job_that_never_ends_is_refused_and_its_process_ended(caplog):
    async def scene(workers):
        before = set(psutil.Process().children())
        job = asyncio.create_task(workers.run("a", time.sleep, 3600))
        await asyncio.sleep(0.1)
        (process,) = (
            child
            for child in set(psutil.Process().children()) - before
            if "spawn_main" in str(child.cmdline())
        )
        with pytest.raises(ServiceRefusalError, match="could not work that out"):
            await job
        wait_until(lambda: not is_alive(process), "the worker to end")
        assert "took over 1 s" in caplog.text

    with_workers(scene, run_seconds=1)


def test_closing_refuses_the_jobs_that_run_that_wait_and_that_come_later():
    async def scene(workers):
        jobs = [asyncio.create_task(workers.run(visitor, time.sleep, 3600)) for visitor in "abc"]
        await asyncio.sleep(0.1)
        workers.close()
        refusals = await asyncio.gather(*jobs, workers.run("d", os.getpid), return_exceptions=True)
        assert [refusal.reason for refusal in refusals] == ["coach_busy"] * 4

    with_workers(scene)


def test_an_abandoned_job_that_fails_is_not_logged(caplog):
    async def scene(workers):
        job = asyncio.create_task(workers.run("a", int, "no number"))
        await asyncio.sleep(0)
        job.cancel()
        await workers.run("a", os.getpid)

    with_workers(scene)
    gc.collect()
    assert caplog.text == ""
