"""The share of mistakes in bot games for which the coach names no drawback, and what it names for the rest.

A mistake is any hand that loses a point or more. The last column shows how specific a kind is: how often it
also holds the other way round, of the best move against the mistake.
"""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from ludo import Game, Position, bots, coach
from ludo.bots.warming import expect_much_work
from ludo.coach.hints import GRADES, hint_beside
from ludo.core.game import switches_in
from ludo.core.rules import PRESETS

PLAYERS = ("easy", "medium", "random")
TABLES = [(preset, seats) for preset in PRESETS for seats in (2, 4) if (preset, seats) != ("teams", 2)]


def mistakes_in(game: Game, bot: bots.Bot) -> Iterator[tuple[Position, coach.RankedMove, coach.RankedMove]]:
    """Each with its position, and the best way to play the hand."""
    expect_much_work(switches_in(game).board)
    while not game.is_over:
        game.roll()
        faced, has_choice, moves = game.position, False, []
        while game.legal_moves:
            has_choice |= len(game.legal_moves) > 1
            moves.append(game.play(bot.choose(game)))
        if has_choice:
            hint, (played,) = hint_beside(faced, [moves])
            if hint.moves[0].chance - played.chance >= GRADES["inaccuracy"]:
                yield faced, played, hint.moves[0]


def main(
    games: Annotated[int, typer.Option(min=1, help="For each bot at each table.")] = 4,
    preset: Annotated[list[str] | None, typer.Option(help="Only this; may be repeated.")] = None,
    seed: int = 1000,
) -> None:
    made, lacking, first, told, reverse = (Counter[str]() for _ in range(5))
    seconds = 0.0
    for rules, seats in [*TABLES, ("classic", 6)]:
        for name in PLAYERS if rules in (preset or PRESETS) else ():
            for _ in range(games):
                seed += 1
                game = Game(seats, rules, seed)
                for position, played, best in mistakes_in(game, bots.get(name, seed)):
                    kinds = [drawback.kind for drawback in played.drawbacks]
                    groups = [f"{rules}, {seats} players", rules, name, "all"]
                    made.update(groups)
                    lacking.update([] if kinds else groups)
                    first.update(kinds[:1])
                    told.update(kinds)
                    began = time.process_time()
                    hands = ([each.move, *each.then] for each in (best, played))
                    reverse.update(drawback.kind for drawback in coach.compare(position, *hands))
                    seconds += time.process_time() - began
    print(f"{'':20}{'mistakes':>9}{'no drawback':>13}")
    for group in [*sorted(made.keys() - {*PLAYERS, "all"}), *PLAYERS, "all"]:
        print(f"{group:20}{made[group]:9,}{lacking[group] / made[group]:13.1%}")
    print(f"\n{'':20}{'first':>9}{'told':>9}{'reversed':>10}")
    for kind, count in told.most_common():
        print(f"{kind:20}" + "".join(f"{n / made['all']:9.1%}" for n in (first[kind], count, reverse[kind])))
    print(f"\nA comparison takes {1000 * seconds / made['all']:.2f} ms.")


if __name__ == "__main__":
    typer.run(main)
