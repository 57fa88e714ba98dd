"""The arena's start-up time, memory and pace. Run: python benchmarks/arena_costs.py

It needs psutil.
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


def whole_run(bots: list[str], **environment: str) -> float:
    """Seconds from launch to exit for four games, which is more than the wait for the first."""
    started = time.perf_counter()
    subprocess.run(
        [*ARENA, *bots, "--games", "4"], env=os.environ | environment, capture_output=True, check=True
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


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(f"First run, which compiles: {whole_run(FOUR_RANDOM, LUDO_CACHE_DIR=cache):.1f} s")
        later = statistics.median(whole_run(FOUR_RANDOM, LUDO_CACHE_DIR=cache) for _ in range(5))
        print(f"Later runs, launch to exit: {later:.2f} s (target: playing within 1.5 s)")
    own = statistics.median(whole_run([MY_BOT, "medium"]) for _ in range(3))
    print(f"The same with a bot in Python: {own:.2f} s")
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
