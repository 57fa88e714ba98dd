"""The legal moves, best first, and the one rule that grades a move in hints and reviews."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ludo.bots.search.lookahead import EXPERT_DEPTH, contest_of
from ludo.coach.chances import (
    as_chance,
    chances_after,
    choices_at,
    is_approximate,
    resigned_in,
    rounded,
    situation_of,
)
from ludo.coach.reasons import Reason, reasons_by_choice, wins_at_once
from ludo.core.engine.state import DIE, RACING, TURN, State, Switches
from ludo.core.errors import IllegalMoveError
from ludo.core.explain import move_of
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.position import Position

# Each grade, with the loss at which it begins.
GRADES = {"best": 0.0, "good": 0.001, "inaccuracy": 0.01, "mistake": 0.025, "blunder": 0.06}


@dataclass(frozen=True)
class RankedMove:
    move: Move
    chance: float  # the mover's, after it
    reasons: list[Reason]

    @property
    def why(self) -> str:
        """Its reasons as one line of English."""
        return "; ".join(map(str, self.reasons))

    def as_json(self) -> dict[str, Any]:
        reasons = [reason.as_json() for reason in self.reasons]
        return {"move": str(self.move), "chance": rounded(self.chance), "reasons": reasons}


@dataclass(frozen=True)
class Hint:
    moves: list[RankedMove]
    place: int  # what the chances are for: 1, the win, until `play_on` has its winner
    approximate: bool

    def grade(self, option: RankedMove) -> str:
        """The grade that a review would give one of its `moves`."""
        return grade_of(self.moves[0].chance - option.chance, option.reasons)

    def as_json(self) -> dict[str, Any]:
        moves = [option.as_json() | {"grade": self.grade(option)} for option in self.moves]
        return {"approximate": self.approximate, "place": self.place, "moves": moves}


def hint(game: Game | Position) -> Hint:
    """Rank the moves for the roll that awaits one."""
    state, switches = situation_of(game)
    if not state[RACING]:
        raise IllegalMoveError("there is no move to rank: the game is over", reason="hint_after_end")
    if not state[DIE]:
        raise IllegalMoveError(
            "there is no move to rank: the die must be rolled first (in a position, add die:4)",
            reason="hint_before_roll",
        )
    return Hint(rank_moves(state, switches, resigned_in(game)), contest_of(state) + 1, is_approximate(game))


def rank_moves(state: State, switches: Switches, resigned: Sequence[int]) -> list[RankedMove]:
    """Of moves that are worth the same, one that wins at once comes first, then the pawn furthest on."""
    options = chances_after(state, switches, choices_at(state, switches, resigned), EXPERT_DEPTH, resigned)
    reasons = reasons_by_choice(state, switches, options)
    moves = [
        RankedMove(move_of(state, switches, choice), as_chance(chances[state[TURN]]), reasons[choice])
        for choice, chances in options.items()
    ]
    return sorted(moves, key=_merit, reverse=True)


def _merit(option: RankedMove) -> tuple[bool, float, int, int]:
    return wins_at_once(option.reasons), option.chance, option.move.start, option.move.end


def grade_of(loss: float, reasons: Iterable[Reason]) -> str:
    """A missed win is an inaccuracy at least, however safe the lead that it leaves."""
    if misses_win(reasons):
        loss = max(loss, GRADES["inaccuracy"])
    return [grade for grade, least in GRADES.items() if loss >= least][-1]


def misses_win(reasons: Iterable[Reason]) -> bool:
    """Under `play_on`, the next place counts as the win."""
    return any(reason.kind in ("misses_win", "misses_place") for reason in reasons)
