"""One server process under many four-player games, on loopback.

    python benchmarks/load.py [--games 500] [--seconds 25] [--only sqlite|postgresql]

Each game sends one command a second. A command's latency runs from the moment it was due, so a
late client counts against the server, until the last of the game's four sockets has its event.
Last, with the games still open, hints are timed while a record of the largest size is being reviewed.
"""

import argparse
import asyncio
import gc
import json
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from uvicorn.loops.auto import auto_loop_factory

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.clients import Connection, Socket
from ludo.core.records.reading import RECORD_BYTES
from ludo.server.running import raise_file_limit
from tests.support.postgres import MISSING, Postgres, find_postgres
from tests.support.records import endless_record
from tests.support.server import ServerProcess

SEATS = {"red": "human", "green": "open", "yellow": "open", "blue": "open"}
EMPTY_ROUTE = "/api/internal/network"  # touches no game and no database
FLAT_OUT_SECONDS = 4
FLAT_OUT_CLIENTS = 50
PATIENCE_SECONDS = 20
HINT = {"position": "red:0,5,12,30 green:0,3,9,22 yellow:0,0,8,40 blue:0,7,15,33 turn:red die:6"}
HINTS = 40
HINT_GAP_SECONDS = 0.25
# All the traffic comes from one address, which the default limits would rightly slow down.
ROOMY = [
    f"--limit={name}=100000000"
    for name in ("requests_per_minute", "games_per_hour", "sockets_per_address", "analyses_per_minute")
]


class Room:
    async def open(self, port):
        self.http = await Connection.open(port)
        created = await self.http.request("POST", "/api/games", {"seats": SEATS})
        self.path = f"/api/games/{created['id']}"
        self.tokens = {"red": created["token"]}
        for _ in range(3):
            joined = await self.http.request("POST", f"{self.path}/join", {"name": "Guest"})
            self.tokens[joined["color"]] = joined["token"]
        self.state = await self.http.request("POST", f"{self.path}/start", {}, created["token"])
        events = f"{self.path}/events?after={self.state['seq']}"
        self.sockets = [await Socket.open(port, events, self._hear) for _ in self.tokens]
        for socket, token in zip(self.sockets, self.tokens.values(), strict=True):
            socket.send(json.dumps({"type": "hello", "token": token}))

    async def command(self):
        """Roll or move, and return the time at which the last socket had the event."""
        seq, moves = self.state["seq"], self.state["legal_moves"]
        self.awaited, self.unheard = b'{"seq":%d,' % (seq + 1), len(self.sockets)
        self.all_heard = asyncio.get_running_loop().create_future()
        action, body = ("move", {"seq": seq, "move": moves[-1]}) if moves else ("roll", {"seq": seq})
        async with asyncio.timeout(PATIENCE_SECONDS):
            token = self.tokens[self.state["turn"]]
            self.state = await self.http.request("POST", f"{self.path}/{action}", body, token)
            return await self.all_heard

    async def play_paced(self, first_due, seconds, latencies):
        for second in range(seconds):
            due = first_due + second
            await asyncio.sleep(due - time.perf_counter())
            latencies.append(await self.command() - due)

    def close(self):
        for connection in (self.http, *self.sockets):
            connection.transport.close()

    def _hear(self, message):
        if message.startswith(b'{"seq"'):
            if not message.startswith(self.awaited) or self.unheard == 0:
                sys.exit(f"An event out of order: {message[:40]}")
            self.unheard -= 1
            if self.unheard == 0:
                self.all_heard.set_result(time.perf_counter())


async def flat_out(rooms, work):
    """How often a second `work(room)` gets done, by clients that never pause."""
    end = time.perf_counter() + FLAT_OUT_SECONDS

    async def client(own_rooms):
        count = 0
        while time.perf_counter() < end:
            await work(own_rooms[count % len(own_rooms)])
            count += 1
        return count

    clients = min(FLAT_OUT_CLIENTS, len(rooms))
    counts = await asyncio.gather(*(client(rooms[index::clients]) for index in range(clients)))
    return sum(counts) / FLAT_OUT_SECONDS


async def hints_during_review(port, record):
    """The seconds that each hint took. The last is asked just after the review is abandoned."""
    asker, reviewer = await Connection.open(port), await Connection.open(port)

    async def timed_hint():
        await asyncio.sleep(HINT_GAP_SECONDS)
        began = time.perf_counter()
        await asker.request("POST", "/api/internal/hint", HINT)
        return time.perf_counter() - began

    await timed_hint()  # a server's first hint starts a worker, and may compile
    review = asyncio.create_task(reviewer.request("POST", "/api/internal/review", record))
    seconds = [await timed_hint() for _ in range(HINTS)]
    if review.done():
        sys.exit(f"The review ended before the hints did: {review.exception()!r}")
    review.cancel()
    reviewer.transport.close()
    seconds.append(await timed_hint())
    asker.transport.close()
    return seconds


def largest_record():
    record = endless_record(RECORD_BYTES // 10).encode()  # a line averages more than ten bytes
    return record[: record.rindex(b"\n", 0, RECORD_BYTES) + 1]


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def busy_elsewhere(server_process):
    """The machine's processor seconds so far, less the server's and this client's."""
    machine = psutil.cpu_times()
    busy = machine.user + machine.system + getattr(machine, "nice", 0)
    return busy - cpu_seconds(server_process) - time.process_time()


async def measure(server, games, seconds):
    rooms = [Room() for _ in range(games)]
    for start in range(0, games, 25):
        await asyncio.gather(*(room.open(server.port) for room in rooms[start : start + 25]))
    gc.freeze()  # so that this process's collector adds nothing to the latencies
    process, phases, latencies = psutil.Process(server.process.pid), random.Random(1), []
    start, cpu_before = time.perf_counter() + 1, cpu_seconds(process)
    busy_before = busy_elsewhere(process)
    paced = (room.play_paced(start + phases.random(), seconds, latencies) for room in rooms)
    errors = [error for error in await asyncio.gather(*paced, return_exceptions=True) if error]
    cpu = cpu_seconds(process) - cpu_before
    elsewhere = (busy_elsewhere(process) - busy_before) / seconds
    latencies.sort()
    print(f"  {games} games, {4 * games} sockets, {len(latencies)} commands, {len(errors)} errors")
    if errors:
        sys.exit(f"The first error: {errors[0]!r}")
    p50, p99, worst = (1000 * latencies[int(share * (len(latencies) - 1))] for share in (0.5, 0.99, 1))
    print(f"  command to last player's event: p50 {p50:.1f} ms, p99 {p99:.1f} ms, worst {worst:.1f} ms")
    megabytes = process.memory_info().rss / 1e6
    print(f"  server: {megabytes:.0f} MB, {1000 * cpu / len(latencies):.2f} ms of CPU a command")
    print(f"  other programs, any PostgreSQL among them, kept {elsewhere:.2f} cores busy")
    empty = await flat_out(rooms, lambda room: room.http.request("GET", EMPTY_ROUTE))
    server_before, clients_before = cpu_seconds(process), time.process_time()
    commands = await flat_out(rooms, Room.command)
    server_ms, clients_ms = (
        1000 * spent / (commands * FLAT_OUT_SECONDS)
        for spent in (cpu_seconds(process) - server_before, time.process_time() - clients_before)
    )
    print(f"  flat out: {commands:.0f} commands a second; {empty:.0f} requests a second on an empty route")
    print(f"  CPU a command, flat out: {server_ms:.2f} ms in the server, {clients_ms:.2f} ms in the clients")
    record = await asyncio.to_thread(largest_record)  # the sockets must go on answering pings
    *during, after = (1000 * each for each in await hints_during_review(server.port, record))
    print(
        f"  hints during a review of {len(record):,} bytes: median {sorted(during)[HINTS // 2]:.0f} ms, "
        f"worst {max(during):.0f} ms; {after:.0f} ms once it is abandoned"
    )
    for room in rooms:
        room.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=25)
    parser.add_argument("--only", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    raise_file_limit()
    for kind in [options.only] if options.only else ["sqlite", "postgresql"]:
        print(f"{kind}:", flush=True)
        with ExitStack() as stack:
            database = None
            if kind == "postgresql":
                programs = find_postgres() or sys.exit(MISSING)
                database = stack.enter_context(Postgres(programs, durable=True)).new_database()
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server = stack.enter_context(ServerProcess(folder, *ROOMY, database=database))
            runner = stack.enter_context(asyncio.Runner(loop_factory=auto_loop_factory()))
            runner.run(measure(server, options.games, options.seconds))


if __name__ == "__main__":
    main()
