"""Rollouts: chances measured by playing a position out many times, with 95% intervals."""

import math
import operator
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean
from typing import Any

from ludo.bots.strong import play_out
from ludo.coach.chances import best_ways, by_color, chances_at, full_depth, resigned_in, rounded, situation_of
from ludo.coach.drawbacks import Drawback, drawbacks_of
from ludo.coach.hints import grade_of, hint, why_line
from ludo.coach.outcomes import Outcome
from ludo.coach.reasons import Reason, wins_at_once
from ludo.coach.ways import Way, after_way, read_way, ways_to_play
from ludo.compiled.schedule import checked_count
from ludo.core.color import COLORS, Color
from ludo.core.engine.dice import checked_seed
from ludo.core.engine.hand import PASS
from ludo.core.engine.state import DIE, NOBODY, SEATED, TURN, WINNER
from ludo.core.errors import SetupError, quoted
from ludo.core.game import Game
from ludo.core.move import Move
from ludo.core.position import Position

Interval = tuple[float, float]
Progress = Callable[[int, int], object]  # takes the games played, and of how many

_BATCH = 10  # Compiled code cannot be interrupted, so it is given a few games at a time.
_TABLE_ERROR = 0.00001
_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW = (12.706, 4.303, 3.182, 2.776, 2.571)  # Student's t, from one degree of freedom


@dataclass(frozen=True)
class Estimate:
    chance: float
    ci95: Interval


@dataclass(frozen=True)
class RolloutMove:
    move: Move
    chance: float  # the mover's, after it
    ci95: Interval
    loss: float  # the first move's chance less this one's
    loss_ci95: Interval  # from the differences game by game
    reasons: list[Reason]
    drawbacks: tuple[Drawback, ...] = ()  # against the first move
    then: tuple[Move, ...] = ()  # the rest of the hand, as the hint plays it

    @property
    def why(self) -> str:
        return why_line(self.reasons, self.drawbacks, self.then)

    def as_json(self) -> dict[str, Any]:
        return {
            "move": str(self.move),
            "then": [*map(str, self.then)],
            "chance": rounded(self.chance),
            "ci95": [*map(rounded, self.ci95)],
            "loss": rounded(self.loss),
            "loss_ci95": [*map(rounded, self.loss_ci95)],
            "grade": grade_of(self.loss, self.reasons),
            "reasons": [reason.as_json() for reason in self.reasons],
            "drawbacks": [drawback.as_json() for drawback in self.drawbacks],
        }


@dataclass(frozen=True)
class Rollout:
    moves: list[RolloutMove]  # best first
    games: int  # for each move
    seed: int
    place: int  # as in a `Hint`
    approximate: bool  # A side has resigned, and how it goes on moving is a guess.

    def as_json(self) -> dict[str, Any]:
        return {
            "approximate": self.approximate,
            "place": self.place,
            "games": self.games,
            "seed": self.seed,
            "moves": [option.as_json() for option in self.moves],
        }


def rollout(
    game: Game | Position, games: int = 2000, seed: int | None = 1, *, progress: Progress | None = None
) -> Rollout:
    """Rank the moves for the roll that awaits one, by playing each out `games` times on the same dice."""
    trial = MoveTrial(game, seed)
    trial.play(games, progress)
    return trial.result()


def rollout_chances(
    game: Game | Position, games: int = 2000, seed: int | None = 1, *, progress: Progress | None = None
) -> dict[Color, Estimate]:
    """`win_chances`, by playing `games` games out. Dice that await moves get the coach's moves."""
    trial = _Trial(game, seed)
    state, switches = trial.state, trial.switches
    if state[WINNER] != NOBODY:
        _check(games, progress)
        settled = by_color(state, chances_at(state, switches, 0))
        return {color: Estimate(chance, (chance, chance)) for color, chance in settled.items()}
    way: Way = ()
    if state[DIE]:
        ways = ways_to_play(state, switches, trial.resigned)
        way, _ = best_ways(state, switches, [ways], full_depth(switches), trial.resigned)[0]
    seats = [seat for seat in range(len(COLORS)) if state[SEATED] >> seat & 1]
    trial.outcomes = {way: {seat: array("d") for seat in seats}}
    trial.play(games, progress)
    return {COLORS[seat]: estimate_from(values) for seat, values in trial.outcomes[way].items()}


class _Trial:
    def __init__(self, game: Game | Position, seed: int | None) -> None:
        state, self.switches = situation_of(game)
        self.state, self.resigned, self.seed = list(state), resigned_in(game), checked_seed(seed)
        self.outcomes: dict[Way, dict[int, array[float]]] = {}  # by way, then by each seat of interest
        self.played = 0

    def play(self, games: int, progress: Progress | None) -> None:
        games = _check(games, progress)
        while self.played < games:
            numbers = range(self.played, min(self.played + _BATCH, games))
            for way, by_seat in self.outcomes.items():
                state, last = after_way(self.state, self.switches, way[:-1]), way[-1] if way else PASS
                rows = play_out(state, self.switches, last, self.resigned, self.seed, numbers)
                for seat, values in by_seat.items():
                    values.extend(row[seat] for row in rows)
            self.played = numbers.stop
            if progress:
                progress(self.played, games)


class MoveTrial(_Trial):
    """A rollout that has a result even if it is interrupted, once `played` is above zero."""

    def __init__(self, game: Game | Position, seed: int | None) -> None:
        self._hint = hint(game)
        super().__init__(game, seed)
        state, switches = self.state, self.switches
        self._ways = {
            option.move: read_way(state, switches, self.resigned, [option.move, *option.then])
            for option in self._hint.moves
        }
        # Two orders that reach one position share their games.
        ends = {move: tuple(after_way(state, switches, way)) for move, way in self._ways.items()}
        by_end = {ends[move]: way for move, way in self._ways.items()}
        self._played_as = {move: by_end[end] for move, end in ends.items()}
        self.outcomes = {way: {state[TURN]: array("d")} for way in by_end.values()}

    def result(self) -> Rollout:
        samples = {
            move: self.outcomes[way][self.state[TURN]][: self.played] for move, way in self._played_as.items()
        }
        # The sort is stable, so equal moves keep the hint's order.
        ranked = sorted(
            self._hint.moves,
            key=lambda option: (wins_at_once(option.reasons), fmean(samples[option.move])),
            reverse=True,
        )
        best = samples[ranked[0].move]
        moves: list[RolloutMove] = []
        for option in ranked:
            own = estimate_from(samples[option.move])
            differences = [*map(operator.sub, best, samples[option.move])]
            is_same = self._played_as[option.move] == self._played_as[ranked[0].move]
            loss, margin = max(fmean(differences), 0.0), 0.0 if is_same else _margin(differences)
            around_loss = max(loss - margin, -1.0), min(loss + margin, 1.0)
            is_worse = bool(moves) and grade_of(loss, option.reasons) != "best"
            drawbacks = self._drawbacks(option.move, ranked[0].move) if is_worse else ()
            moves.append(
                RolloutMove(
                    option.move,
                    own.chance,
                    own.ci95,
                    loss,
                    around_loss,
                    option.reasons,
                    drawbacks,
                    option.then,
                )
            )
        return Rollout(moves, self.played, self.seed, self._hint.place, bool(self.resigned))

    def _drawbacks(self, move: Move, best: Move) -> tuple[Drawback, ...]:
        """Not the hint's, since the games may put another move first."""
        pair = (Outcome(self.state, self.switches, self._ways[each]) for each in (move, best))
        return tuple(drawbacks_of(*pair))


def _check(games: int, progress: Progress | None) -> int:
    if progress is not None and not callable(progress):
        raise SetupError(
            f"progress is a function of the games played and their total, not {quoted(progress)}"
        )
    return checked_count("games", games)


def estimate_from(outcomes: Sequence[float]) -> Estimate:
    """With the luck taken out, one game's outcome can lie outside 0 to 1, and so can the mean of a few."""
    chance, margin = _clipped(fmean(outcomes)), _margin(outcomes)
    return Estimate(chance, (_clipped(chance - margin), _clipped(chance + margin)))


def _clipped(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def _margin(values: Sequence[float]) -> float:
    """Half of the 95% interval of their mean."""
    count, mean = len(values), fmean(values)
    if count == 1:
        return math.inf
    variance = math.fsum((value - mean) ** 2 for value in values) / (count - 1)
    if not variance and mean in (0, 1):
        return 0.0
    return max(_student_t(count - 1) * math.sqrt(variance / count), _TABLE_ERROR)


def _student_t(freedom: int) -> float:
    """Past the first few, by the Cornish-Fisher expansion."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
