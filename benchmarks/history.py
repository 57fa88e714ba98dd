"""Whether cost grows with history, and what a large club's readers cost everyone else's games.

Run `python benchmarks/history.py [growth] [readers]`. It needs the test dependencies, and exits with 1 if a
target is missed.

growth: the processor time of a request, with the service and its client in this process, at the usual
links, rematches and members and at ten times as many.

readers: the latency of a move outside any club, from its sending until the last of four sockets has its
event. The server, the players and the readers are a process each. The readers never pause, half of them send
a token, and the club changes once a second, whether or not it is being read.
"""

import argparse
import asyncio
import multiprocessing
import random
import re
import statistics
import sys
import tempfile
import time
import zlib
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.clients import Connection
from benchmarks.clubs import TOKEN, store_club
from benchmarks.load import Room, cpu_seconds
from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from tests.support.client import RemoteGame, client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.host import Host
from tests.support.server import ServerProcess


class History(NamedTuple):
    links: int
    rematches: int
    members: int


@dataclass
class Figures:
    """In seconds: each move, each read, and the server's processor time."""

    moves: list[float] = field(default_factory=list)
    reads: list[float] = field(default_factory=list)
    server: float = 0


USUAL = History(links=200, rematches=100, members=50)
TIMES = 10
REPEATS = 9
# Above linear, for noise. Quadratic growth would be ten times above it.
TARGET_GROWTH = 1.5 * TIMES

READERS = 64
LARGEST_MEMBERS, LARGEST_GAMES, ENTRANTS, ROUNDS = 500, 10_000, 64, 4
TARGET_SLOWDOWN = 2
PATHS = {
    "polling": ["/api/internal/clubs/{id}?version={version}"],
    "the whole page": ["/api/internal/clubs/{id}"],
    "standings and CSV": ["/api/clubs/{id}", "/api/clubs/{id}/standings.csv"],
}
ROOMS = 16
MOVES_PER_SECOND = 50
PHASE_SECONDS = 2
# In which the readers connect, and use up the share that was saved while nobody read.
RAMP_SECONDS = 0.4
# All the traffic comes from one address, which the default limits would rightly slow down.
ROOMY = dict.fromkeys(("requests_per_minute", "games_per_hour", "club_changes_per_minute"), 10**8)


def stored_club(client, database, games, size):
    """Each member's name and token are their id."""
    stored = store_club(database, games, size)
    return RemoteClub(client, stored.id, TOKEN), list(stored.members)


def costs(database, history):
    """Median milliseconds for each request, with whatever it starts in the background."""
    engine = open_database(database)
    host = Host(lambda: SqlLog(engine), spoil=None)
    club, (asha, ben, *_) = stored_club(host.start(**ROOMY), database, 1, history.members)
    first = club.new_game(asha, ben, seats=dict.fromkeys(("red", "green", "yellow"), "human"))
    latest, names = RemoteGame(host.client, first.id, first.token), map(str, count())

    def link():
        ok(latest.internal("link", color="yellow"))

    def end():
        ok(latest.internal("end"))

    def rematch():
        latest.id = ok(first.internal("rematch"))["id"]

    def restart():
        club.client = first.client = latest.client = host.start(**ROOMY)
        ok(host.client.get("/api/health"))

    def cost(request, before=lambda: None):
        seconds = []
        for _ in range(REPEATS):
            before()
            host.wait(0)
            began = time.process_time()
            request()
            host.wait(0)
            seconds.append(time.process_time() - began)
        return 1000 * statistics.median(seconds)

    for _ in range(history.links):
        link()
    for _ in range(history.rematches):
        end()
        rematch()
    found = {
        "loading the game with the links": cost(first.state, before=restart),
        "loading the latest rematch": cost(latest.state, before=restart),
        "a link": cost(link),
        "sit, on a new device": cost(
            lambda: club.sit(latest.id, "new"),
            before=lambda: club.tokens.update(new=club.open_link(ok(club.post("link", asha))["token"])),
        ),
        "current, from the first game": cost(lambda: ok(host.client.get(f"/api/games/{first.id}/current"))),
        "a rematch, from the first game": cost(rematch, before=end),
        "a club's change, with its page": cost(
            lambda: ok(club.post(f"members/{ben}/name", name=next(names)))
        ),
    }
    host.stop()
    return found


def growth(database, _):
    sizes = USUAL, History(*(TIMES * each for each in USUAL))
    usual, large = (costs(database, size) for size in sizes)
    print(
        f"{'ms of processor, at links/rematches/members':44}",
        *(f"{'/'.join(map(str, s)):>14}" for s in sizes),
    )
    for name in usual:
        print(f"{name:44} {usual[name]:14.1f} {large[name]:14.1f}  x{large[name] / usual[name]:.1f}")
        yield large[name] < TARGET_GROWTH * usual[name]


def largest_club(client, database):
    """In the last round of a tournament, whose earlier ones were begun and then called."""
    club, members = stored_club(client, database, LARGEST_GAMES, LARGEST_MEMBERS)
    page = ok(club.post("evenings", members=members[:ENTRANTS], rounds=ROUNDS))
    for number in range(1, ROUNDS):
        for table in page["evening"]["rounds"][-1]["tables"]:
            club.sit(table["game"], "organiser", members=[seat["member"] for seat in table["seats"]])
        page = ok(club.post("evening/next", after=number, call=True))
    size = len(club.request("GET", "").content)
    print(f"{len(members)} members and {page['counted_games']:,} games: a page of {size:,} bytes")
    return club.id, [TOKEN, *members[: READERS // 2 - 1], *[None] * (READERS // 2)]


def read_flat_out(port, club_id, tokens, paths):
    """In the readers' own process. The seconds that each read took, of those that ended after the ramp."""
    start = time.perf_counter() + RAMP_SECONDS
    end, seconds = start + PHASE_SECONDS, []

    async def read(token):
        connection, version = await Connection.open(port), 0
        headers = "Accept-Encoding: gzip\r\n" + (f"Authorization: Bearer {token}\r\n" if token else "")
        for path in cycle(paths):
            began, address = time.perf_counter(), path.format(id=club_id, version=version)
            content = await connection.exchange("GET", address, headers, b"", b"20")  # 200 or 204
            if (now := time.perf_counter()) > end:
                break
            if now > start:
                seconds.append(now - began)
            if content and "version" in path:
                beginning = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(content, 100)
                version = int(re.search(rb'"version":(\d+)', beginning)[1])
        connection.transport.close()

    async def read_together():
        await asyncio.gather(*map(read, tokens))

    asyncio.run(read_together())
    return seconds


async def keep_changing(port, club_id):
    connection = await Connection.open(port)
    for number in count():
        await connection.request(
            "POST", f"/api/internal/clubs/{club_id}/settings", {"name": str(number)}, TOKEN
        )
        await asyncio.sleep(1)


async def time_moves(rooms, chance, server, figures):
    await asyncio.sleep(RAMP_SECONDS)
    end, before = time.perf_counter() + PHASE_SECONDS, cpu_seconds(server)
    while (began := time.perf_counter()) < end:
        figures.moves.append(await next(rooms).command() - began)
        await asyncio.sleep(chance.expovariate(MOVES_PER_SECOND))
    figures.server += cpu_seconds(server) - before


async def measure(server, club_id, tokens, rounds):
    """The kinds of reader take turns with none at all, so that a change in the machine's load hits each."""
    loop, chance, rooms = (
        asyncio.get_running_loop(),
        random.Random(1),
        [Room() for _ in range(ROOMS * rounds)],
    )
    port, process = server.port, psutil.Process(server.process.pid)
    for room in rooms:
        await room.open(port)
    found, in_turn = defaultdict(Figures), cycle(rooms)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
        await loop.run_in_executor(other, read_flat_out, port, club_id, [], [])  # its imports
        changing = asyncio.create_task(keep_changing(port, club_id))
        for _ in range(rounds):
            await time_moves(in_turn, chance, process, found["none"])
            for kind, paths in PATHS.items():
                reading = loop.run_in_executor(other, read_flat_out, port, club_id, tokens, paths)
                await time_moves(in_turn, chance, process, found[kind])
                found[kind].reads += await reading
        if not changing.cancel():
            sys.exit(f"The club stopped changing: {changing.exception()!r}")
    for room in rooms:
        room.close()
    return found


def median_and_p95(seconds):
    return 1000 * statistics.median(seconds), 1000 * statistics.quantiles(seconds, n=20)[-1]


def readers(database, options):
    limits = [f"--limit={name}={value}" for name, value in ROOMY.items()]
    with tempfile.TemporaryDirectory() as folder, ServerProcess(folder, *limits, database=database) as server:
        with client_for(server) as client:
            club_id, tokens = largest_club(client, database)
        found = asyncio.run(measure(server, club_id, tokens, options.rounds))
    alone, seconds = statistics.median(found["none"].moves), options.rounds * PHASE_SECONDS
    print(f"{READERS} readers, in ms   move p50    p95  p50 ratio  server busy  reads/s  read p50    p95")
    for kind, each in found.items():
        ratio = statistics.median(each.moves) / alone
        line = "{:18} {:9.1f} {:6.1f}".format(kind, *median_and_p95(each.moves))
        line += f" {ratio:10.2f} {each.server / seconds:12.0%}"
        if each.reads:
            line += " {:8.0f} {:9.0f} {:6.0f}".format(len(each.reads) / seconds, *median_and_p95(each.reads))
        print(line)
        yield ratio <= TARGET_SLOWDOWN


def main():
    parts = {"growth": growth, "readers": readers}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default both")
    parser.add_argument("--database", help="an empty one, in place of a SQLite file")
    parser.add_argument("--rounds", type=int, default=3, help="how often each kind of reader is measured")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    with tempfile.TemporaryDirectory() as folder:
        database = options.database or f"sqlite:///{folder}/games.db"
        missed = [name for name in options.parts or parts if not all(list(parts[name](database, options)))]
    sys.exit(f"Missed a target in: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
