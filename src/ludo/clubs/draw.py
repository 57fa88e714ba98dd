"""Who sits with whom, who partners whom, and in which colour.

All the rounds to come are planned together, since the best next round can spoil those after it. That is the
social golfer problem, which has no quick exact answer, so a tabu search swaps players for a fixed amount of
work, or until nobody meets more often than they must.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from random import Random

from ludo.clubs.evening import Grouping
from ludo.core.color import COLORS, Color

# Swaps weighed before the search gives up: under a second's work.
_MOST_WORK = 100_000
# The steps for which two players may not swap back.
_TABU_STEPS = (4, 12)
# Steps without progress after which it begins again.
_PATIENCE = 600
# Pairings of a table that are weighed before the search for new partners gives up.
_MOST_PAIRINGS = 10_000
# In place of a member, in a seat that is spare.
_BOT = ""

Team = frozenset[str]
Teams = frozenset[Team]


def table_sizes(count: int, most: int) -> list[int]:
    """As few tables as will do, within one of each other in size. Nobody sits out, or alone."""
    tables = min(math.ceil(count / most), count // 2)
    return [count // tables + (index < count % tables) for index in range(tables)]


def plan(
    members: Sequence[str], most: int, rounds: int, earlier: Sequence[Grouping], chance: Random
) -> tuple[Grouping, ...]:
    """The tables of the next `rounds`, given those that have been played."""
    best: _Search | None = None
    work = 0
    while best is None or (work < _MOST_WORK and best.least_cost > best.floor):
        shuffled = chance.sample(members, len(members))
        search = _Search(shuffled, table_sizes(len(members), most), rounds, earlier, chance)
        work += search.run(_MOST_WORK - work)
        if best is None or (search.least_cost, search.most_met) < (best.least_cost, best.most_met):
            best = search
    return best.best


def teams_for(
    rounds: Sequence[Grouping], seats: int, earlier: Sequence[Mapping[Color, str]], chance: Random
) -> list[Teams]:
    """The partners at each table of the first of `rounds`: as few as can be who have been partners before.

    The later rounds are paired too, since the best choice now can leave them none.
    """
    had = Counter(team for seating in earlier for team in _teams_in(seating, seats))
    filled = [[*table, *[_BOT] * (seats - len(table))] for tables in rounds for table in tables]
    choices = [list(_pairings(table)) for table in filled]
    tried: list[tuple[tuple[int, int], list[Teams]]] = []
    for _ in range(max(_MOST_PAIRINGS // sum(map(len, choices)), 1)):
        times, chosen = had.copy(), []
        for pairings in choices:
            chosen.append(min(chance.sample(pairings, len(pairings)), key=partial(_repeats, times)))
            times.update(chosen[-1])
        cost = _repeats({team: math.comb(count, 2) for team, count in times.items()}, times)
        tried.append((cost, chosen))
        if cost == (0, 0):
            break
    return min(tried, key=lambda each: each[0])[1][: len(rounds[0])]


def colors_for(
    table: Sequence[str],
    seats: int,
    earlier: Sequence[Mapping[Color, str]],
    chance: Random,
    teams: Teams | None = None,
) -> dict[Color, str]:
    """Each gets a colour that they have had least, and longest ago. Of `seats`, any spare are for bots."""
    wear: Counter[tuple[str, Color]] = Counter()
    for age, seating in enumerate(earlier, start=1):
        for color, member in seating.items():
            wear[member, color] += len(earlier) * len(COLORS) + age
    choices = list(permutations(COLORS[: 4 if seats <= 4 else 6], len(table)))
    if seats == 2:  # they sit opposite
        choices = [pair for pair in choices if abs(COLORS.index(pair[0]) - COLORS.index(pair[1])) == 2]
    if teams:
        choices = [each for each in choices if _teams_in(dict(zip(each, table, strict=True)), seats) == teams]
    chance.shuffle(choices)
    colors = min(choices, key=lambda colors: sum(wear[seat] for seat in zip(table, colors, strict=True)))
    return {color: table[colors.index(color)] for color in COLORS if color in colors}


def _teams_in(seating: Mapping[Color, str], seats: int) -> Teams:
    """Partners sit opposite."""
    players = [seating.get(color, _BOT) for color in COLORS[:seats]]
    return frozenset(map(frozenset, zip(players[: seats // 2], players[seats // 2 :], strict=True)))


def _pairings(players: Sequence[str]) -> Iterator[Teams]:
    if not players:
        yield frozenset()
    for index in range(1, len(players)):
        for rest in _pairings([*players[1:index], *players[index + 1 :]]):
            yield rest | {frozenset((players[0], players[index]))}


def _repeats(times: Mapping[Team, int], teams: Collection[Team]) -> tuple[int, int]:
    """Between members, which matters most; and of a member with a bot."""
    with_bot = sum(times[team] for team in teams if _BOT in team and len(team) == 2)
    return sum(times[team] for team in teams if _BOT not in team), with_bot


class _Search:
    """Players are numbers here. A pair that meets n times costs n(n-1)/2, so repeats are spread out."""

    def __init__(
        self,
        members: Sequence[str],
        sizes: list[int],
        rounds: int,
        earlier: Sequence[Grouping],
        chance: Random,
    ) -> None:
        self._members, self._chance, self._largest = members, chance, sizes[0]
        self._players = players = range(len(members))
        self._met = [[0] * len(members) for _ in players]
        self._small = [0] * len(members)  # how often each sits at a round's smaller tables
        number = {member: player for player, member in enumerate(members)}
        for grouping in earlier:
            for table in grouping:
                is_small = len(table) < max(map(len, grouping))
                self._count([number[member] for member in table if member in number], is_small)
        self.floor = self._floor(rounds * sum(math.comb(size, 2) for size in sizes))
        self._rounds = [self._dealt(sizes) for _ in range(rounds)]
        self._cost = sum(math.comb(self._met[a][b], 2) for a, b in combinations(players, 2))
        self._keep()

    def run(self, most_work: int) -> int:
        """Returns the work done."""
        barred_until: dict[tuple[int, int, int], int] = {}
        work = step = improved_at = 0
        while self.least_cost > self.floor and work < most_work and step - improved_at < _PATIENCE:
            step += 1
            index, table, a, looked_at = self._seat_to_change()
            work += looked_at + len(self._players)
            swaps = [
                swap
                for swap in self._swaps(index, table, a)
                if barred_until.get((index, a, swap[2]), 0) < step or self._cost + swap[0] < self.least_cost
            ]
            if swaps:
                change, _, b, other = min(swaps)
                self._swap(table, a, other, b)
                self._cost += change
                until = step + self._chance.randint(*_TABU_STEPS)
                barred_until[index, a, b] = barred_until[index, b, a] = until
                if self._cost < self.least_cost:
                    improved_at = step
                if self._cost <= self.least_cost and (
                    improved_at == step or self._most_met() < self.most_met
                ):
                    self._keep()
        return work

    def _keep(self) -> None:
        self.least_cost, self.most_met, self.best = self._cost, self._most_met(), self._named()

    def _most_met(self) -> int:
        """It settles a tie, as between one pair that meets three times and three that meet twice."""
        return max(map(max, self._met))

    def _floor(self, meetings: int) -> int:
        """The cost if each new meeting could go to a pair that has met least."""
        pairs = Counter(self._met[a][b] for a, b in combinations(self._players, 2))
        while meetings:
            least = min(pairs)
            raised = min(meetings, pairs[least])
            pairs = pairs + Counter({least + 1: raised}) - Counter({least: raised})
            meetings -= raised
        return sum(math.comb(times, 2) * count for times, count in pairs.items())

    def _dealt(self, sizes: list[int]) -> list[list[int]]:
        """Each seat goes to the first who has met its table least. That alone is perfect for 16 at fours."""
        order = sorted(self._players, key=lambda player: -self._small[player])
        at_large = sizes.count(self._largest) * self._largest
        tables = []
        for size in sizes:
            table: list[int] = []
            for _ in range(size):
                free = order[:at_large] if at_large > 0 else order
                table.append(min(free, key=lambda player: sum(self._met[player][each] for each in table)))
                order.remove(table[-1])
                at_large -= 1
            self._count(table, size < self._largest)
            tables.append(table)
        return tables

    def _seat_to_change(self) -> tuple[int, list[int], int, int]:
        """A round, a table and a player: one who meets someone again, if one is soon found."""
        pick = self._chance.choice
        for tries in range(1, 200):  # noqa: B007
            index = self._chance.randrange(len(self._rounds))
            table = pick(self._rounds[index])
            a = pick(table)
            if any(self._met[a][other] > 1 for other in table):
                break
        return index, table, a, tries

    def _swaps(self, index: int, table: list[int], a: int) -> list[tuple[int, float, int, list[int]]]:
        """For each player at another table: the change in cost, a lot, the player and their table."""
        met, small, lot = self._met, self._small, self._chance.random
        met_a, swaps = met[a].__getitem__, []
        a_leaves = sum(map(met_a, table)) - (len(table) - 1)
        for other in self._rounds[index]:
            if other is table:
                continue
            a_joins, to_small = sum(map(met_a, other)), len(table) - len(other)
            for b in other:
                if to_small and (small[a] - small[b]) * to_small >= 0:
                    continue  # the small tables would be shared out less evenly
                met_b = met[b].__getitem__
                b_changes = sum(map(met_b, table)) - sum(map(met_b, other)) + len(other) - 1
                swaps.append((a_joins - a_leaves + b_changes - 2 * met_a(b), lot(), b, other))
        return swaps

    def _swap(self, table: list[int], a: int, other: list[int], b: int) -> None:
        for each in (table, other):
            self._count(each, len(each) < self._largest, -1)
        table[table.index(a)], other[other.index(b)] = b, a
        for each in (table, other):
            self._count(each, len(each) < self._largest)

    def _count(self, table: list[int], is_small: bool, times: int = 1) -> None:
        for a, b in permutations(table, 2):
            self._met[a][b] += times
        for player in table if is_small else ():
            self._small[player] += times

    def _named(self) -> tuple[Grouping, ...]:
        name = self._members.__getitem__
        return tuple(tuple(tuple(map(name, table)) for table in tables) for tables in self._rounds)
