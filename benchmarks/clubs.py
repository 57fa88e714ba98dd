"""Clubs: how fast a large one answers, how good the draw is, and whether the standings find the better bot.

Run `python benchmarks/clubs.py [page] [draw] [bots]`. It needs the test dependencies, and exits with 1 if a
target is missed.
"""

import argparse
import math
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from ludo import Color, Game, arena, bots
from ludo.clubs import draw, members, standings, views
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.results import Result, Verdict
from ludo.server.storage.clubs import SqlClubs
from ludo.server.storage.database import open_database
from ludo.server.storage.games import SqlGames
from ludo.server.storage.schema import club_games, clubs
from ludo.service import ids
from ludo.service.clubs.pages import MOST_UNTALLIED
from ludo.service.clubs.reviewer import verdicts
from ludo.service.codec import to_json
from tests.clubs.founding import outcome_at
from tests.support.client import client_for, ok
from tests.support.clubs import RemoteClub
from tests.support.server import ServerProcess

MEMBERS = 200
TARGET_GAMES = 10_000
TARGET_MS = 200
# Of the time that each game adds, from the smallest club to the largest. Noise alone stays well below it.
TARGET_GROWTH = 1.5
# A reader who never paused would be slowed down, which benchmarks/history.py measures.
PAUSE_SECONDS = 0.06
REVIEW = '{"red":[0.1,0.02],"green":[-0.1,0.03],"yellow":[0.2,0.01],"blue":[-0.2,0.04]}'
TOKEN = "the organiser's"


def club_of(member_ids: list[str]) -> Club:
    club = members.found(ids.new_id(), "Benchmark", "organiser", ids.digest(TOKEN), ids.new_key(), 0)
    for member in member_ids:
        club = members.join(
            club, ids.digest(TOKEN), ids.digest(member), member, member, ClubPolicy(len(member_ids), 0)
        )
    return club


def store_club(database: str, games: int, size: int = MEMBERS) -> Club:
    """Straight into the database: one finished game's outcome, dealt to other members each time."""
    chance, club = Random(games), club_of([ids.new_member_id() for _ in range(size)])
    outcome = outcome_at("red:57 green:40 yellow:30 blue:20 turn:red", "pawns=1", list("abcd"))
    rows, everyone = [], list(club.members)
    for number in range(2, games + 2):
        dealt = zip(outcome.seats, chance.sample(everyone, 4), strict=True)
        seats = tuple(replace(seat, member=member, name=member) for seat, member in dealt)
        text = to_json(replace(outcome, seats=seats))
        row = {"changed": number, "finished": number, "hinted": False, "outcome": text, "review": REVIEW}
        rows.append({"game_id": ids.new_id(), "club_id": club.id, **row})
    engine = open_database(database)
    SqlClubs(SqlGames(engine)).add(club)
    with engine.begin() as db:
        db.execute(club_games.insert(), rows)
        db.execute(clubs.update().where(clubs.c.id == club.id).values(version=games + 1))
    engine.dispose()
    return club


def milliseconds(request: Callable[[], object]) -> float:
    time.sleep(PAUSE_SECONDS)
    began = time.perf_counter()
    request()
    return (time.perf_counter() - began) * 1000


def time_pages(server: ServerProcess, games: int) -> dict[str, float]:
    stored = store_club(server.database, games)
    with client_for(server) as client:
        club, table = RemoteClub(client, stored.id, TOKEN), list(stored.members)[:4]
        RemoteClub.create(client).view()
        assert club.view()["counted_games"] == games
        game = club.view()["past"]["games"][0]["id"]
        strikes = (partial(club.post, f"games/{game}/strike", struck=each) for each in (True, False) * 2)
        times = {"striking a game, which counts all again": statistics.median(map(milliseconds, strikes))}
        after_games = []
        for _ in range(MOST_UNTALLIED + 10):  # so that the tally is stored again on the way
            # Ended, and not won, since the coach's worker would then compete for the processor.
            ok(club.new_game(*table).internal("end"))
            after_games.append(milliseconds(club.view))
        poll = {"version": club.view()["version"]}
        repeated = {
            "the page, unchanged": club.view,
            "a poll": lambda: club.request("GET", "", params=poll),
            "a member's page": lambda: ok(club.request("GET", f"members/{table[0]}")),
        }
        times["the page after a game, median"] = statistics.median(after_games)
        times["the page after a game, slowest"] = max(after_games)
        times |= {
            name: statistics.median(milliseconds(ask) for _ in range(9)) for name, ask in repeated.items()
        }
        server.restart()
        ok(client.get("/api/health"))
        times["the page after a restart, with its imports"] = milliseconds(club.view)
    return times


def page(options: argparse.Namespace) -> Iterator[bool]:
    sizes = (TARGET_GAMES // 4, TARGET_GAMES, TARGET_GAMES * 2)
    roomy = "--limit=club_changes_per_minute=1000000"
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(folder, roomy, database=options.database) as server,
    ):
        times = {games: time_pages(server, games) for games in sizes}
    print(f"{f'ms, with {MEMBERS} members and this many games':45}", *(f"{games:8,}" for games in sizes))
    for name in times[TARGET_GAMES]:
        print(f"{name:45}", *(f"{times[games][name]:8.1f}" for games in sizes))
        yield times[sizes[-1]][name] / sizes[-1] < TARGET_GROWTH * times[sizes[0]][name] / sizes[0]
        yield "page" not in name or times[TARGET_GAMES][name] < TARGET_MS


def draws(_: argparse.Namespace) -> Iterator[bool]:
    print("members  rounds  repeat meetings  no fewer than  most by a pair  seconds")
    for count, rounds in ((8, 3), (9, 4), (12, 3), (16, 5), (20, 4), (23, 5), (32, 6), (64, 6), (64, 12)):
        began = time.process_time()
        plan = draw.plan([str(number) for number in range(count)], 4, rounds, [], Random(1))
        seconds = time.process_time() - began
        met = Counter(pair for tables in plan for table in tables for pair in combinations(sorted(table), 2))
        least = max(met.total() - math.comb(count, 2), 0)
        repeats = met.total() - len(met)
        print(f"{count:7} {rounds:7} {repeats:16} {least:14} {max(met.values()):15} {seconds:8.2f}")
        yield seconds < 2


def simulated_results(games: int, reviewed: int, seats: int) -> Iterator[Result]:
    chance = Random(1)
    players = {name: bots.get(name, seed=number) for number, name in enumerate(bots.NAMES)}
    for number in range(1, games + 1):
        game, names = Game(seats, seed=number), chance.sample(bots.NAMES, seats)
        at_color = dict(zip(game.players, names, strict=True))
        while not game.is_over:
            game.roll()
            if game.legal_moves:
                game.play(players[at_color[game.turn]].choose(game))
        review: dict[Color, Verdict] | None = (
            verdicts(game.record().encode(), ()) if number <= reviewed else None
        )
        yield Result(
            str(number), outcome_at(str(game.position), "classic", names), number, number, review=review
        )


def simulated_club(options: argparse.Namespace) -> Iterator[bool]:
    """Each pair that the arena tells apart, in as many games as the pair shared in the club."""
    club, tally = club_of(list(bots.NAMES)), standings.Tally()
    results = simulated_results(options.games, options.reviewed, options.seats)
    standings.count_up_to(options.games, club, results, tally, {})
    rows = {row["name"]: row for row in views.table_of_standings(club, tally)}
    print("bot      games   wins  rating  reviewed     luck    cost")
    for name, row in rows.items():
        figures = f"{row['rating']:7} {row['reviewed']:9} {row['luck']:8.3f} {row['cost']:7.3f}"
        print(f"{name:7} {row['games']:6} {row['wins']:6} {figures}")
    shared = options.games * math.comb(options.seats, 2) // math.comb(len(rows), 2)
    for pair in combinations(rows, 2):
        better, worse = sorted(arena.run(pair, shared, seed=1, jobs=1).players, key=lambda p: -p.win_rate)
        first, second = rows[better.bot], rows[worse.bot]
        agrees = first["rating"] > second["rating"] and first["cost"] < second["cost"]
        is_apart = better.ci95[0] > 0.5
        if pair in pairwise(rows) or not agrees:
            verdict = ("the club agrees" if agrees else "THE CLUB DIFFERS") if is_apart else "not told apart"
            print(
                f"arena: {better.bot} wins {better.win_rate:.1%} of {shared} against {worse.bot}: {verdict}"
            )
        yield agrees or not is_apart


def main() -> None:
    parts = {"page": page, "draw": draws, "bots": simulated_club}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; by default all")
    parser.add_argument("--database", help="for the page: an empty one, in place of a SQLite file")
    parser.add_argument("--games", type=int, default=2000, help="in the club of bots")
    parser.add_argument("--reviewed", type=int, default=200, help="how many of those the coach sees")
    parser.add_argument("--seats", type=int, default=4, choices=(2, 3, 4))
    options = parser.parse_args()
    missed = [name for name in options.parts or parts if not all(list(parts[name](options)))]
    sys.exit(f"Missed a target in: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
