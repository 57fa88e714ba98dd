"""The legal moves, best first, and the one rule that grades a move in hints and reviews."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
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
from ludo.coach.drawbacks import Drawback, drawbacks_of
from ludo.coach.outcomes import Outcome
from ludo.coach.reasons import Reason, reasons_by_choice, wins_at_once
from ludo.core.engine.state import DIE, RACING, TURN, State, Switches
from ludo.core.errors import IllegalMoveError
from ludo.core.explain import move_of
from ludo.core.game import Game
from ludo.core.hands import CHOICES_IN_MASK
from ludo.core.move import Move, parse_move
from ludo.core.position import Position
from ludo.core.text import listed

# Each grade, with the loss at which it begins.
GRADES = {"best": 0.0, "good": 0.001, "inaccuracy": 0.01, "mistake": 0.025, "blunder": 0.06}
# Reasons that say little beside a move's drawbacks. js/coach/reasons.js leaves out the same.
_LEFT_TO_DRAWBACKS = ("advances", "risks", "exposes", "breaks_blockade", "breaks_pair")


def why_line(reasons: Iterable[Reason], drawbacks: Sequence[Drawback]) -> str:
    """A move's reasons and then its drawbacks, as one line of English that says nothing twice."""
    said = {*_LEFT_TO_DRAWBACKS, *(each.kind for each in drawbacks)} if drawbacks else ()
    gains = "; ".join(str(reason) for reason in reasons if reason.kind not in said)
    return "; but ".join(filter(None, [gains, "; ".join(map(str, drawbacks))]))


@dataclass(frozen=True)
class RankedMove:
    move: Move
    chance: float  # the mover's, after it
    reasons: list[Reason]
    drawbacks: tuple[Drawback, ...] = ()  # against the best move

    @property
    def why(self) -> str:
        return why_line(self.reasons, self.drawbacks)

    def as_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "chance": rounded(self.chance),
            "reasons": [reason.as_json() for reason in self.reasons],
            "drawbacks": [drawback.as_json() for drawback in self.drawbacks],
        }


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


def compare(game: Game | Position, move: Move | str, better: Move | str) -> list[Drawback]:
    """What one legal move does worse than another, the most telling first. It ranks neither."""
    state, switches = situation_of(game)
    if not state[DIE]:
        raise IllegalMoveError("there are no moves to compare: no roll awaits its move")
    choices = CHOICES_IN_MASK[choices_at(state, switches, resigned_in(game))]
    legal = {move_of(state, switches, choice): choice for choice in choices}
    pair = [each if isinstance(each, Move) else parse_move(each) for each in (move, better)]
    for each in pair:
        if each not in legal:
            raise IllegalMoveError(f"{each} is not a legal move here: choose {listed(legal)}")
    return drawbacks_of(*(Outcome(state, switches, legal[each]) for each in pair))


def rank_moves(state: State, switches: Switches, resigned: Sequence[int]) -> list[RankedMove]:
    """Of moves that are worth the same, one that wins at once comes first, then the pawn furthest on."""
    options = chances_after(state, switches, choices_at(state, switches, resigned), EXPERT_DEPTH, resigned)
    reasons = reasons_by_choice(state, switches, options)
    moves = {
        choice: RankedMove(move_of(state, switches, choice), as_chance(chances[state[TURN]]), reasons[choice])
        for choice, chances in options.items()
    }
    return with_drawbacks(state, switches, moves)


def with_drawbacks(state: State, switches: Switches, moves: Mapping[int, RankedMove]) -> list[RankedMove]:
    """Moves by choice, best first. Each that is graded below `best` is compared with the first."""
    order = sorted(moves, key=lambda choice: _merit(moves[choice]), reverse=True)
    best, ranked = Outcome(state, switches, order[0]), []
    for choice in order:
        option = moves[choice]
        if grade_of(max(moves[order[0]].chance - option.chance, 0), option.reasons) != "best":
            option = replace(option, drawbacks=tuple(drawbacks_of(Outcome(state, switches, choice), best)))
        ranked.append(option)
    return ranked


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
