"""How long the strong bots and the coach take to answer, from Python, once they are warm."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from ludo import Game, bots, coach

GAMES = 30
TABLES = [(4, "classic"), (2, "classic"), (4, "stars"), (4, "quick"), (4, "teams")]
FIRST_ANSWER = "import ludo, ludo.coach; ludo.coach.win_chances(ludo.Game())"


def milliseconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - began)


def time_table(players: int, rules: str) -> dict[str, list[float]]:
    """Forced moves take no thought, so they are left out."""
    hard, expert = bots.get("hard"), bots.get("expert")
    times: dict[str, list[float]] = {"hard": [], "expert": [], "hint": [], "review": []}
    for seed in range(GAMES):
        game = Game(players, rules, seed)
        while not game.is_over:
            game.roll()
            if len(game.legal_moves) > 1:
                for name, ask in (("hard", hard.choose), ("expert", expert.choose), ("hint", coach.hint)):
                    times[name].append(milliseconds(partial(ask, game)))
            if game.legal_moves:
                game.play(expert.choose(game))
        times["review"].append(milliseconds(partial(coach.review, game)))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        start = partial(subprocess.run, [sys.executable, "-c", FIRST_ANSWER], check=True)
        for state in ("cold", "warm"):
            seconds = milliseconds(partial(start, env=os.environ | {"LUDO_CACHE_DIR": cache})) / 1000
            print(f"First answer of a new process, {state} cache: {seconds:.1f} s")
    coach.win_chances(Game())
    for players, rules in TABLES:
        print(f"{rules}, {players} players, {GAMES} games")
        for name, times in time_table(players, rules).items():
            median, p99, most = np.percentile(times, [50, 99, 100])
            print(f"  {name:7} median {median:8.3f} ms   p99 {p99:8.3f} ms   most {most:8.3f} ms")


if __name__ == "__main__":
    main()
