"""A league of twelve with two broken bots, and how often ratings' intervals hold the truth.

Run: python benchmarks/league.py [LEAGUES]
"""

import os
import statistics
import sys
from functools import partial

from ludo import arena

FIELDS = {2: ["random", "easy", "medium"], 4: ["random", "random", "easy", "medium", "medium"]}


def careful(game, caution):
    def score(move):
        risk = game.after(move).risk(game.turn, move.end)
        return 30 * len(move.captures) + 20 * (move.start == 0) + move.end / 10 - caution * move.end * risk

    return max(game.legal_moves, key=score)


def hindmost(game):
    return game.legal_moves[0]


def foremost(game):
    return game.legal_moves[-1]


def crashes(game):
    os._exit(1)


def hangs(game):
    sum(range(10**18))  # in C, where no signal or exception reaches it


def league_of_twelve() -> None:
    own = [partial(careful, caution=caution) for caution in (-4, -1, 0, 1, 4)]
    bots = ["random", "easy", "medium", crashes, hangs, hindmost, foremost, *own]
    standings = arena.league(bots, games=40, seed=1, time_limit=1)
    print(f"{standings}\nIt took {standings.seconds:.0f} s.\n")
    failed = [player.bot for player in standings.players if player.forfeits]
    assert failed == [player.bot for player in standings.players[-2:]] == ["crashes", "hangs"]


def coverage(seats: int, leagues: int) -> None:
    """The truth is one league 200 times as long as the longest of these."""
    play = partial(arena.league, FIELDS[seats], seats=seats, jobs=1)
    truth = {player.bot: player.rating for player in play(20_000, seed=10**6).players}
    for games in (4, 20, 100):
        players = [player for seed in range(leagues) for player in play(games, seed=seed).players]
        held = statistics.mean(each.ci95[0] <= truth[each.bot] <= each.ci95[1] for each in players)
        print(f"Tables of {seats}, --games {games}: {held:.1%} of {len(players):,} intervals hold the truth")


if __name__ == "__main__":
    league_of_twelve()
    for seats in FIELDS:
        coverage(seats, leagues=int(sys.argv[1]) if len(sys.argv) > 1 else 400)
