"""How soon a review's findings come, and how often its grades are those of the full search.

Run `python benchmarks/review.py [grades] [hands] [server] [site]`. The last two need the test dependencies,
and `site` needs Chromium and `npm ci`. `hands` runs plain under NUMBA_DISABLE_JIT=1.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from ludo import Game, bots, coach
from ludo.bots.network import plain
from ludo.coach.chances import chances_after, full_depth, situation_of
from ludo.coach.hints import grade_of
from ludo.coach.reviews import Reviewing
from ludo.coach.ways import after_way, read_way, ways_to_play
from ludo.core.engine.state import TURN
from ludo.core.rules import PRESETS

ROLLS = 400
PLAYERS = ("random", "easy", "medium", "hard", "expert")
# The least that a person spends on a roll or a move.
THINKING_MS = 300
# Times each roll from the page's request to Python's answer.
STOPWATCH = """
window.rollTimes = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (asked) {
  const [began, done] = [performance.now(), new AbortController()];
  const hear = ({ data }) => {
    if (data.id !== asked.id) return;
    rollTimes.push(performance.now() - began);
    done.abort();
  };
  if (asked.path?.endsWith("/roll")) this.addEventListener("message", hear, { signal: done.signal });
  post.call(this, asked);
};
"""


def played(players: int, rules: str, bot: str, seed: int, most_rolls: int = 10_000) -> Game:
    game, chooser = Game(players, rules, seed), bots.get(bot, seed)
    while not game.is_over and len(game.history) < most_rolls:
        game.roll()
        while game.legal_moves:
            game.play(chooser.choose(game))
    return game


def long_record() -> str:
    return played(4, "classic", "medium", 1, ROLLS).record()


def full_grade(decision: coach.Decision) -> str:
    """With every end of the hand searched in full."""
    state, switches = situation_of(decision.position)
    chances = {
        end: chances_after(state, switches, end, full_depth(switches), ())[state[TURN]]
        for end in set(ways_to_play(state, switches, ()).values())
    }
    made = read_way(state, switches, (), [decision.played.move, *decision.played.then])
    loss = max(chances.values()) - chances[tuple(after_way(state, switches, made))]
    return grade_of(loss, decision.played.reasons)


def report_grades(games: int, presets: list[str]) -> None:
    accuracies, all_agreed = defaultdict(list), []
    for preset in presets:
        agreed = []
        for number in range(games):
            bot, players = PLAYERS[number % len(PLAYERS)], 4 if preset == "teams" or number % 2 else 2
            work = Reviewing(played(players, preset, bot, seed=1000 + number))
            list(work.grading())
            accuracies[bot] += [each for each in (work.accuracies() or {}).values() if each is not None]
            agreed += [full_grade(decision) == decision.grade for decision in work.decisions]
        print(f"grades, {preset}: {statistics.mean(agreed):.1%} of {len(agreed):,} agree", flush=True)
        all_agreed += agreed
    print(f"grades, in all: {statistics.mean(all_agreed):.1%} of {len(all_agreed):,} agree")
    print(
        "median accuracy:", ", ".join(f"{bot} {statistics.median(accuracies[bot]):.0%}" for bot in accuracies)
    )


def report_hands(presets: list[str]) -> None:
    """The process time of a review of one game of four `medium` bots, and of hints from that game."""
    for preset in presets:
        game = played(4, preset, "medium", 1)
        coach.review(played(4, preset, "medium", 2, most_rolls=30))  # to load the network, or to compile
        began = time.process_time()
        work = Reviewing(game)
        list(work.grading())
        graded = time.process_time() - began
        decisions = work.result().decisions
        whole, hints = time.process_time() - began, []
        for decision in decisions[::5]:
            plain._appraisal.cache_clear()
            began = time.process_time()
            coach.hint(decision.position)
            hints.append(1000 * (time.process_time() - began))
        rolls = sum(entry.die is not None for entry in game.history)
        print(
            f"{preset}, {rolls} rolls, {len(decisions)} decisions:",
            f"grades {graded:.1f} s, review {whole:.1f} s;",
            f"hint: median {statistics.median(hints):.0f} ms, at most {max(hints):.0f} ms",
            flush=True,
        )


def report_server() -> None:
    """Each has an empty cache, and starts the compiler, which goes on for a while after it."""
    from tests.support.client import client_for, ok
    from tests.support.server import ServerProcess

    record = long_record()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        empty = {"LUDO_CACHE_DIR": f"{folder}/cache"}
        with ServerProcess(folder, environment=empty) as server, client_for(server) as client:
            began, seconds = time.perf_counter(), {}
            while "whole" not in seconds:
                answer = ok(client.post("/api/internal/review", content=record))
                reached = {
                    "first findings": answer.get("decisions"),
                    "all grades": answer.get("graded") or "done" not in answer,
                    "whole": "done" not in answer,
                }
                seconds = {name: time.perf_counter() - began for name in reached if reached[name]} | seconds
            began = time.perf_counter()
            ok(client.post("/api/internal/review", content=record))
            seconds["again"] = time.perf_counter() - began
        print(
            f"server, {ROLLS} rolls:",
            ", ".join(f"{name} {seconds[name]:.2f} s" for name in [*reached, "again"]),
        )

        # The server's compiler is still at work, and this shares it.
        Path(folder, "game.ludo").write_text(record, encoding="utf-8")
        command, began = [sys.executable, "-um", "ludo", "review", f"{folder}/game.ludo"], time.perf_counter()
        with subprocess.Popen(command, env=os.environ | empty, stdout=subprocess.PIPE) as process:
            lines = [time.perf_counter() - began for _ in process.stdout or ()]
        print(f"ludo review, {ROLLS} rolls: findings {lines[0]:.2f} s, whole {lines[-1]:.2f} s")


def report_site() -> None:
    from tests.support.file_server import FileServer
    from tests.web.browser import Visitor, chromium
    from tests.web.sites import arrive, wait_until_offline_ready
    from tests.web.viewing import upload

    def time_review(visitor: Visitor, label: str) -> None:
        stages = {
            "first findings": ".costliest .option, .summary",
            "all grades": '[data-key="learn"]:enabled',
            "whole": ".summary",
        }
        began, times = time.perf_counter(), []
        visitor.use(visitor.link("Review"))
        for name, selector in stages.items():
            visitor.page.locator(selector).first.wait_for(state="attached")
            times.append(f"{name} {time.perf_counter() - began:.1f} s")
        print(f"site, {label}: {', '.join(times)}", flush=True)

    with tempfile.TemporaryDirectory() as folder, FileServer(folder) as files, chromium() as browser:

        def visit(device: dict, url: str, settings: dict) -> Visitor:
            visitor = Visitor(browser, url, device, settings)
            visitor.context.add_init_script(STOPWATCH)
            return visitor

        seats = {"red": "human", **dict.fromkeys(("green", "yellow", "blue"), "bot:hard")}
        visitor = arrive(visit, files, {"seats": seats, "preset": "quick"}, speed="instant")
        wait_until_offline_ready(visitor)
        visitor.use(visitor.button("Play"))
        while visitor.act():
            visitor.page.wait_for_timeout(THINKING_MS)
        rolls = visitor.page.evaluate("rollTimes")
        print(
            f"site, {len(rolls)} rolls: median {statistics.median(rolls):.0f} ms, at most {max(rolls):.0f} ms"
        )
        time_review(visitor, "a game just played")
        upload(visitor, long_record())
        time_review(visitor, f"an opened record of {ROLLS} rolls")
        visitor.page.go_back()
        visitor.page.reload()
        visitor.link("Review").wait_for()
        time_review(visitor, "the same after a reload")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["grades", "hands", "site", "server"])
    parser.add_argument("--games", type=int, default=20, help="for each preset")
    parser.add_argument("--preset", action="append", choices=PRESETS, help="only this; may be repeated")
    arguments = parser.parse_args()
    reports = {
        "grades": lambda: report_grades(arguments.games, arguments.preset or list(PRESETS)),
        "hands": lambda: report_hands(arguments.preset or ["nigerian", "master"]),
        "site": report_site,
        "server": report_server,
    }
    if unknown := set(arguments.parts) - set(reports):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for part in arguments.parts:
        reports[part]()


if __name__ == "__main__":
    main()
