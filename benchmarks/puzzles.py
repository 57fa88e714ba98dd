"""Play every puzzle out again, on dice that played no part in choosing it, and count the answers that stand.

It exits with 1 if fewer than 98% do.
"""

import argparse
import statistics
import sys
from collections import Counter

from ludo import coach
from ludo.coach.puzzles import LEAST_LEAD

LEAST_KEPT = 0.98


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=160, help="for each move")
    parser.add_argument("--seed", type=int, default=1, help="the finder's seeds begin at a billion")
    options = parser.parse_args()
    puzzles, leads = coach.puzzles(), []
    for number, puzzle in enumerate(puzzles):
        result = coach.rollout(puzzle.game(), options.games, options.seed * len(puzzles) + number)
        chances = {str(each.move): each.chance for each in result.moves}
        leads.append(chances.pop(puzzle.best) - max(chances.values()))
        if leads[-1] < LEAST_LEAD:
            print(
                f"{puzzle.id} leads by {100 * leads[-1]:.1f} points, not {100 * puzzle.lead:.1f}", flush=True
            )
    kept = sum(lead > 0 for lead in leads)
    print(f"{kept} of {len(puzzles)} keep their answer, in {options.games} games for each move")
    least, median = 100 * min(leads), 100 * statistics.median(leads)
    print(f"{sum(lead >= LEAST_LEAD for lead in leads)} lead by {100 * LEAST_LEAD:.0f} points or more")
    print(f"the least lead is {least:.1f} points, and the median {median:.1f}")
    print("levels:", dict(Counter(puzzle.level for puzzle in puzzles)))
    print("themes:", dict(Counter(theme for puzzle in puzzles for theme in puzzle.themes)))
    return int(kept < LEAST_KEPT * len(puzzles))


if __name__ == "__main__":
    sys.exit(main())
