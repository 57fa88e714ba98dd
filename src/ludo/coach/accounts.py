"""A player's game as whole points that add up: from their chance at the start to their result."""

from collections.abc import Mapping

from ludo.bots.workspace import Chances
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import Switches


def account_of(
    seat: int, switches: Switches, start: float, luck: float, mistakes: Mapping[int, Chances], result: float
) -> dict[str, int]:
    """The lines in the order to show them, and last their sum, `result`.

    `mistakes` holds what each seat's mistakes did to every seat's chance.
    """
    amounts = {"start": start, "dice": luck, "own_mistakes": 0.0}
    if switches.teams:
        amounts["partner_mistakes"] = 0.0
    amounts["rival_mistakes"] = 0.0
    for mover, effects in mistakes.items():
        whose = "own" if mover == seat else "rival" if are_rivals(switches, seat, mover) else "partner"
        amounts[f"{whose}_mistakes"] += effects[seat]
    # The remainder takes up the rounding, so that an amount reads the same in every player's account.
    lines = {name: _points(amount) for name, amount in amounts.items()}
    return lines | {"remainder": _points(result) - sum(lines.values()), "result": _points(result)}


def _points(chance: float) -> int:
    return round(100 * chance)
