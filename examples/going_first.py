"""What is going first worth? Run: python examples/going_first.py [GAMES]"""

import sys

from ludo import arena

games = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000

print(f"Between random players, over {games:,} games each, whoever goes first wins:")
for rules in ("classic", "stars", "quick"):
    for players in (2, 3, 4):
        score = arena.run(["random"] * players, games, seed=1, rules=rules).going_first
        low, high = (100 * (rate - 1 / players) for rate in score.ci95)
        print(
            f"{rules:8} {players} players  {score.win_rate:.2%}, "
            f"which is {low:+.2f} to {high:+.2f} points on an even share"
        )
