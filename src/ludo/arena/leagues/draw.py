"""Who meets whom. In a *round* every two bots meet for one more deal, and all tables share their dice."""

import random
from collections.abc import Iterator
from itertools import combinations, count

from ludo.arena.match import Table


def rounds(bots: int, seats: int, seed: int) -> Iterator[list[Table]]:
    """Without end. Larger tables cannot hold every pair exactly once, so a surplus counts toward the next."""
    pairs = list(combinations(range(bots), 2))
    met = [[0] * bots for _ in range(bots)]
    chance = random.Random(seed)
    for wanted in count(1):
        if seats == 2:
            yield list(pairs)
            continue
        tables = []
        for one, other in chance.sample(pairs, len(pairs)):
            if met[one][other] < wanted:
                tables.append(_filled([one, other], seats, met, chance))
                for a, b in combinations(tables[-1], 2):
                    met[a][b] = met[b][a] = met[a][b] + 1
        yield tables


def _filled(table: list[int], seats: int, met: list[list[int]], chance: random.Random) -> Table:
    """With those whom it has met least, in an order by lot, since that decides who are partners."""
    while len(table) < seats:
        others = [bot for bot in chance.sample(range(len(met)), len(met)) if bot not in table]
        table.append(min(others, key=lambda bot: sum(met[bot][seated] for seated in table)))
    chance.shuffle(table)
    return tuple(table)
