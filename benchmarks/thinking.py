"""How long the strong bots and the coach take to answer: at first, and from Python once they are compiled."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from ludo import Game, bots, coach
from ludo.bots import warming
from ludo.core.game import switches_in

GAMES = 30
TABLES = [(4, "classic"), (2, "classic"), (4, "stars"), (6, "classic"), (4, "german"), (4, "danish")]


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


def first_hint(players: int, rules: str) -> str:
    """`ludo hint` from launch to exit with an empty cache, beside the compiled search's ranking."""
    game, bot = Game(players, rules, seed=1), bots.get("medium")
    while len(game.legal_moves) < (2 if rules == "german" else 4):
        game.play(bot.choose(game)) if game.legal_moves else game.roll()
    command = [sys.executable, "-m", "ludo", "hint", str(game.position), "--rules", rules, "--json"]
    seconds = []
    for _ in range(5):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            began = time.perf_counter()
            printed = subprocess.check_output(command, env=os.environ | {"LUDO_CACHE_DIR": cache})
            seconds.append(time.perf_counter() - began)
    warming.compile_now(switches_in(game).board)
    plain = [option["move"] for option in json.loads(printed)["moves"]]
    is_same = plain == [str(option.move) for option in coach.hint(game).moves]
    return (
        f"{np.median(seconds):.2f} s for {len(plain)} moves, {'the same' if is_same else 'ANOTHER'} ranking"
    )


def main() -> None:
    for players, rules in TABLES:
        print(f"First hint, {rules}, {players} players: {first_hint(players, rules)} (target 1.5 s)")
    for players, rules in TABLES:
        print(f"{rules}, {players} players, {GAMES} games")
        for name, times in time_table(players, rules).items():
            median, p99, most = np.percentile(times, [50, 99, 100])
            print(f"  {name:7} median {median:8.3f} ms   p99 {p99:8.3f} ms   most {most:8.3f} ms")


if __name__ == "__main__":
    main()
