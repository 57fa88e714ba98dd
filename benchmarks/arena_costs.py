"""The arena's start-up time, memory and pace. Run: python benchmarks/arena_costs.py [EARLIER]

EARLIER is the `src` folder of another version, to compare a Python bot's pace with. It needs psutil.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

ARENA = [sys.executable, "-m", "ludo", "arena", "--json", "--seed", "1"]
FOUR_RANDOM = ["random"] * 4
MY_BOT = f"{Path(__file__).parent.parent / 'examples' / 'my_bot.py'}:MyBot"
SHORT_RUNS = """
import runpy, sys, time
from ludo import Game, arena, bots
MyBot = runpy.run_path(sys.argv[1])["MyBot"]
started = time.perf_counter()
for seed in range(8 if sys.argv[2] == "arena" else 0):
    arena.run([sys.argv[1] + ":MyBot", "medium"], 20, seed=seed)
for seed in range(8 * 20 if sys.argv[2] == "loop" else 0):
    game, players = Game(2, seed=seed), {"red": MyBot(), "yellow": bots.get("medium")}
    while not game.is_over:
        game.roll()
        if game.legal_moves:
            game.play(players[game.turn].choose(game))
print(time.perf_counter() - started)
"""
ROUNDS = 7


def whole_run(bots: list[str], games: int, **environment: str) -> float:
    """Seconds from launch to exit."""
    started = time.perf_counter()
    subprocess.run(
        [*ARENA, *bots, "--games", str(games)], env=os.environ | environment, capture_output=True, check=True
    )
    return time.perf_counter() - started


def peak_megabytes(games: int) -> float:
    command = [*ARENA, *FOUR_RANDOM, "--games", str(games)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6


def games_a_second(bots: list[str], games: int) -> float:
    output = subprocess.run([*ARENA, *bots, "--games", str(games)], capture_output=True, check=True).stdout
    return games / json.loads(output)["seconds"]


def short_runs(way: str) -> float:
    """In a new process, so that the arena pays for starting its worker."""
    return float(subprocess.check_output([sys.executable, "-c", SHORT_RUNS, MY_BOT.rpartition(":")[0], way]))


def cpu_for_games(**environment: str) -> tuple[float, object]:
    """The CPU time, workers included, that 600 more games add to a run; and what came of them."""
    seconds = []
    for games in (2, 602):
        command = [*ARENA, MY_BOT, "medium", "--jobs", "1", "--games", str(games)]
        before = os.times()
        result = json.loads(subprocess.check_output(command, env=os.environ | environment))
        after = os.times()
        seconds.append(
            after.children_user + after.children_system - before.children_user - before.children_system
        )
    return seconds[1] - seconds[0], (result["rolls"], result["captures"], result["players"])


def compare_with(earlier: str) -> None:
    rounds = [(cpu_for_games(PYTHONPATH=earlier), cpu_for_games()) for _ in range(ROUNDS)]
    assert all(before[1] == now[1] for before, now in rounds), "the games differ"
    ratio = statistics.median(before[0] / now[0] for before, now in rounds)
    print(f"A Python bot and medium, the same games: {ratio:.2f} times the earlier pace (target: 2)")


def main() -> None:
    if len(sys.argv) > 1:
        compare_with(sys.argv[1])
    ratio = statistics.median(short_runs("arena") / short_runs("loop") for _ in range(ROUNDS))
    print(f"Eight runs of 20 games: {ratio:.2f} times the time of a plain loop (target: at most 1.3)")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        short, first, *later = (
            whole_run(FOUR_RANDOM, games, LUDO_CACHE_DIR=cache) for games in (4, *[2000] * 6)
        )
    print(f"Launch to exit, empty cache: 4 games, {short:.2f} s; 2,000, which compiles, {first:.1f} s")
    print(f"Later runs of 2,000: {statistics.median(later):.2f} s (target: playing within 1.5 s)")
    own = statistics.median(whole_run([MY_BOT, "medium"], 4) for _ in range(3))
    print(f"Four games with a bot in Python: {own:.2f} s")
    for bots, games in (
        (FOUR_RANDOM, 200_000),
        (["medium", *FOUR_RANDOM[1:]], 100_000),
        ([MY_BOT, "medium"], 1000),
    ):
        names = " ".join(bot.rpartition(":")[2] for bot in bots)
        print(f"{names}: {games_a_second(bots, games):,.0f} games a second on all cores")
    for games in (100_000, 10_000_000):
        print(f"Peak memory over {games:,} games: {peak_megabytes(games):.0f} MB")


if __name__ == "__main__":
    main()
