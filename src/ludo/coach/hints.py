"""The legal moves, best first, and the one rule that grades a move in hints and reviews."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludo.bots.search.lookahead import contest_of
from ludo.coach.chances import (
    as_chance,
    best_ways,
    full_depth,
    is_approximate,
    resigned_in,
    rounded,
    situation_of,
)
from ludo.coach.drawbacks import Drawback, drawbacks_of
from ludo.coach.outcomes import Outcome
from ludo.coach.reasons import Reason, reasons_for
from ludo.coach.ways import Way, beginning_with, decides, moves_in, read_way, ways_to_play
from ludo.core.engine.state import DIE, RACING, TURN, State, Switches
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.position import Position

Moves = Move | str | Sequence[Move | str]  # one, or several of a hand in order

# Each grade, with the loss at which it begins.
GRADES = {"best": 0.0, "good": 0.001, "inaccuracy": 0.01, "mistake": 0.025, "blunder": 0.06}
# Reasons that say little beside a move's drawbacks. js/coach/reasons.js leaves out the same.
_LEFT_TO_DRAWBACKS = ("advances", "risks", "exposes", "breaks_blockade", "breaks_pair")


def why_line(reasons: Sequence[Reason], drawbacks: Sequence[Drawback], then: Sequence[Move]) -> str:
    """Each move's reasons and then the drawbacks, as one line of English that says nothing twice."""
    said = {*_LEFT_TO_DRAWBACKS, *(each.kind for each in drawbacks)} if drawbacks else ()
    clauses = []
    for index, name in enumerate(["", *(f"then {move}" for move in then)]):
        own = [each for each in reasons if each.move == index and each.kind not in said]
        words = "; ".join(str(each) for each in own if not (name and each.kind == "advances"))
        clauses.append(": ".join(filter(None, [name, words])))
    return "; but ".join(filter(None, ["; ".join(filter(None, clauses)), "; ".join(map(str, drawbacks))]))


@dataclass(frozen=True)
class RankedMove:
    move: Move
    chance: float  # the mover's, after it and `then`
    reasons: list[Reason]
    drawbacks: tuple[Drawback, ...] = ()  # against the best move
    then: tuple[Move, ...] = ()  # the rest of the hand

    @property
    def why(self) -> str:
        return why_line(self.reasons, self.drawbacks, self.then)

    def as_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "then": [*map(str, self.then)],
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
    """Rank the moves for the dice that await one, each with the best way to finish the hand."""
    return hint_beside(game, [])[0]


def hint_beside(game: Game | Position, tries: Sequence[Moves]) -> tuple[Hint, list[RankedMove]]:
    """A hint, and some other ways to play or begin the hand, each set against its best move."""
    state, switches = situation_of(game)
    if not state[RACING]:
        raise IllegalMoveError("there is no move to rank: the game is over", reason="hint_after_end")
    if not state[DIE]:
        raise IllegalMoveError(
            "there is no move to rank: the die must be rolled first (in a position, add die:4)",
            reason="hint_before_roll",
        )
    resigned = resigned_in(game)
    ways = ways_to_play(state, switches, resigned)
    firsts = list(dict.fromkeys(way[:1] for way in ways))
    begun = [*firsts, *(read_way(state, switches, resigned, moves) for moves in tries)]
    groups = [beginning_with(ways, each) for each in begun]
    found = best_ways(state, switches, groups, full_depth(switches), resigned)
    weighed = [(way, as_chance(chances[state[TURN]])) for way, chances in found]
    order = sorted(
        weighed[: len(firsts)], key=lambda each: merit(state, switches, ways[each[0]], *each), reverse=True
    )
    ranked = described(state, switches, [*order, *weighed[len(firsts) :]])
    return Hint(ranked[: len(firsts)], contest_of(state) + 1, is_approximate(game)), ranked[len(firsts) :]


def compare(game: Game | Position, move: Moves, better: Moves) -> list[Drawback]:
    """What one legal move does worse than another, the most telling first. It ranks neither.

    Either may be a list of a hand's moves. A hand that is left unfinished is finished in the best way.
    """
    state, switches = situation_of(game)
    if not state[DIE]:
        raise IllegalMoveError("there are no moves to compare: no roll awaits its move")
    resigned = resigned_in(game)
    ways = ways_to_play(state, switches, resigned)
    pair = [read_way(state, switches, resigned, each) for each in (move, better)]
    if not set(pair) <= set(ways):
        groups = [beginning_with(ways, each) for each in pair]
        pair = [way for way, _ in best_ways(state, switches, groups, full_depth(switches), resigned)]
    return drawbacks_of(*(Outcome(state, switches, way) for way in pair))


def merit(
    state: State, switches: Switches, end: Sequence[int], way: Way, chance: float
) -> tuple[bool, float, int, int]:
    """Of moves that are worth the same, one that wins at once comes first, then the pawn furthest on."""
    move = next(moves_in(state, switches, way))
    return decides(state, end), chance, move.start, move.end


def described(state: State, switches: Switches, weighed: Sequence[tuple[Way, float]]) -> list[RankedMove]:
    """Ways and their chances, the best first. Each that is graded below `best` is compared with that."""
    outcomes, ranked = [Outcome(state, switches, way) for way, _ in weighed], []
    for outcome, (_, chance) in zip(outcomes, weighed, strict=True):
        move, *then = outcome.moves
        option = RankedMove(move, chance, reasons_for(outcome, outcomes[0].decides), then=tuple(then))
        if grade_of(max(weighed[0][1] - chance, 0), option.reasons) != "best":
            option = replace(option, drawbacks=tuple(drawbacks_of(outcome, outcomes[0])))
        ranked.append(option)
    return ranked


def grade_of(loss: float, reasons: Iterable[Reason]) -> str:
    """A missed win is an inaccuracy at least, however safe the lead that it leaves."""
    if misses_win(reasons):
        loss = max(loss, GRADES["inaccuracy"])
    return [grade for grade, least in GRADES.items() if loss >= least][-1]


def misses_win(reasons: Iterable[Reason]) -> bool:
    """Under `play_on`, the next place counts as the win."""
    return any(reason.kind in ("misses_win", "misses_place") for reason in reasons)
