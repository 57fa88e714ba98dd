"""Find puzzles in games between bots, confirm them by rollouts, and add them to the package's collection.

It goes on from the puzzles that the file has, so it can be stopped at any time. Delete the file to start
afresh. Afterwards run `python scripts/page_data.py puzzles` and `python benchmarks/puzzles.py`.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, count
from pathlib import Path

import ludo
from ludo import bots, coach
from ludo.bots import warming
from ludo.bots.search.lookahead import HARD_DEPTH
from ludo.bots.strong import chances_by_choice
from ludo.coach.puzzles import DATA_FILE, LEAST_LEAD, Puzzle
from ludo.coach.rollouts import MoveTrial
from ludo.core.color import SEAT
from ludo.core.game import choices_of, state_of, switches_in

# The puzzles wanted, by rules and number of players. Five and six play on six arms.
WANTED = {
    ("classic", 2): 42,
    ("classic", 3): 18,
    ("classic", 4): 30,
    ("stars", 2): 27,
    ("stars", 4): 24,
    ("quick", 2): 24,
    ("quick", 4): 24,
    ("teams", 4): 39,
    ("german", 2): 27,
    ("german", 4): 24,
    ("danish", 2): 27,
    ("danish", 4): 24,
    ("classic", 5): 12,
    ("classic", 6): 12,
    ("quick", 6): 6,
    ("teams", 6): 6,
}
# Under some rules a level is rare, so after this many games any level but `easy` will do.
GAMES_FOR_EVEN_LEVELS = 400
# A capture that is best passed up is rare, so further games of each kind are searched for that alone.
GAMES_FOR_RESTRAINT = 600
MOST_OF_RESTRAINT = 4
# The lead that the search must see. A narrower one would take too many games to confirm.
SCREENING_LEAD = 0.045
# A rollout stops at the first of these sizes that settles it.
ROLLOUT_SIZES = (160, 320, 640)
# Rollouts take their seeds from here on, which leaves the lower ones to whoever checks them.
FIRST_ROLLOUT_SEED = 10**9


def lead_at_a_glance(game: ludo.Game) -> float:
    mask = sum(1 << choice for choice in choices_of(game))
    options = chances_by_choice(state_of(game), switches_in(game), mask, HARD_DEPTH)
    first, second, *_ = sorted((chances[SEAT[game.turn]] for chances in options.values()), reverse=True)
    return first - second


def screened(game: ludo.Game) -> Puzzle | None:
    """With the search's figures. A run of sixes does not show on a board, and a win at once is no puzzle."""
    if len(game.legal_moves) < 2 or game.position.sixes > 1 or lead_at_a_glance(game) < SCREENING_LEAD:
        return None
    moves = coach.hint(game).moves
    puzzle = Puzzle(str(game.position), str(game.rules), {str(each.move): each.chance for each in moves}, 0)
    return puzzle if puzzle.lead >= SCREENING_LEAD and moves[0].chance < 0.97 else None


def candidates(rules: str, players: int, seed: int) -> Iterator[Puzzle]:
    """From one game, in which `medium` and `hard` share the moves."""
    game, draws = ludo.Game(players, rules, seed), random.Random(seed)
    warming.expect_much_work(switches_in(game).board)
    while not game.is_over:
        game.roll()
        if puzzle := screened(game):
            yield puzzle
        if game.legal_moves:
            game.play(bots.get(draws.choice(["medium", "hard"])).choose(game))


def confirmed(puzzle: Puzzle, seed: int) -> Puzzle | None:
    """With a rollout's figures, if the 95% interval of its lead over each other move lies above the least."""
    trial = MoveTrial(puzzle.game(), FIRST_ROLLOUT_SEED + seed)
    for games in ROLLOUT_SIZES:
        trial.play(games, None)
        best, *others = moves = trial.result().moves
        if str(best.move) != puzzle.best or others[0].loss < (LEAST_LEAD + SCREENING_LEAD) / 2:
            return None
        if all(other.loss_ci95[0] >= LEAST_LEAD for other in others):
            chances = {str(each.move): round(each.chance, 3) for each in moves}
            return Puzzle(puzzle.position, puzzle.rules, chances, games)
    return None


def find(rules: str, players: int, have: list[Puzzle], first_seed: int) -> Iterator[Puzzle]:
    """At most one from each game, and a third of them at each level."""
    wanted, levels = WANTED[rules, players], Counter(puzzle.level for puzzle in have)
    known = {puzzle.id for puzzle in have}

    def has_room(puzzle: Puzzle, games: int) -> bool:
        if puzzle.level == "easy":  # With two moves, it would be too easy.
            return levels["easy"] < wanted // 3 and len(puzzle.chances) > 2
        return levels[puzzle.level] < wanted // 3 or games > GAMES_FOR_EVEN_LEVELS

    for games in count():
        if levels.total() >= wanted:
            return
        seed = first_seed + games
        found = list(candidates(rules, players, seed))
        if known.isdisjoint(each.id for each in found):
            fitting = [each for each in found if has_room(each, games)]
            if fitting and (puzzle := confirmed(random.Random(seed).choice(fitting), seed)):
                levels[puzzle.level] += 1
                yield puzzle


def find_restraint(rules: str, players: int, have: list[Puzzle], first_seed: int) -> Iterator[Puzzle]:
    known = {puzzle.id for puzzle in have if "restraint" in puzzle.themes}
    for seed in range(first_seed, first_seed + GAMES_FOR_RESTRAINT):
        if len(known) >= MOST_OF_RESTRAINT:
            return
        first = next((each for each in candidates(rules, players, seed) if "restraint" in each.themes), None)
        if first and first.id not in known and (puzzle := confirmed(first, seed)):
            known.add(puzzle.id)
            yield puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DATA_FILE)
    out = parser.parse_args().out
    lines = out.read_text(encoding="utf-8").splitlines() if out.exists() else []
    found = [Puzzle(**json.loads(line)) for line in lines]
    for index, (rules, players) in enumerate(WANTED):
        have = [each for each in found if (each.rules, len(each.game().players)) == (rules, players)]
        searches = (
            find(rules, players, have, index * 10**6),
            find_restraint(rules, players, have, (2 * index + 1) * 500_000),
        )
        for puzzle in chain(*searches):
            have.append(puzzle)
            # By id, which mixes the boards and the levels from day to day.
            found = sorted([*found, puzzle], key=lambda each: each.id)
            text = "".join(json.dumps(asdict(each)) + "\n" for each in found)
            out.write_text(text, encoding="utf-8", newline="\n")
            print(len(found), rules, players, puzzle.level, f"{puzzle.lead:.1%}", puzzle.games, flush=True)


if __name__ == "__main__":
    main()
