"""The one rule for how good a move is. Hints, reviews and the page's second tries all go by it."""

from collections.abc import Iterable

from ludo.coach.reasons import Reason

# Each grade, with the loss at which it begins.
GRADES = {"best": 0.0, "good": 0.001, "inaccuracy": 0.01, "mistake": 0.025, "blunder": 0.06}


def grade_of(loss: float, reasons: Iterable[Reason]) -> str:
    """A missed win is an inaccuracy at least, however safe the lead that it leaves."""
    if misses_win(reasons):
        loss = max(loss, GRADES["inaccuracy"])
    return [grade for grade, least in GRADES.items() if loss >= least][-1]


def misses_win(reasons: Iterable[Reason]) -> bool:
    """Under `play_on`, the next place counts as the win."""
    return any(reason.kind in ("misses_win", "misses_place") for reason in reasons)
