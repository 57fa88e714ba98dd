"""A player's mistakes over many games, summed by kind. A mistake here is any move not graded `best`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ludo.bots.warming import expect_much_work
from ludo.coach.chances import is_approximate
from ludo.coach.hints import RankedMove
from ludo.coach.reviews import Decision, judge
from ludo.core.color import Color
from ludo.core.engine.state import NOBODY, WINNER
from ludo.core.game import Game, record_of, resigned_seats, state_of, switches_in, walk

KINDS = {
    "missed_win": "missed a move that wins",
    "needless_pass": "passed when playing on was better",
    "missed_pass": "moved when a pass was better",
    "sent_back": "had its own pawn sent back",
    "missed_capture": "missed a capture",
    "wrong_capture": "made the wrong capture",
    "needless_capture": "captured at too high a price",
    "missed_escape": "left a pawn in danger",
    "needless_risk": "ran a needless risk",
    "broke_pair": "broke up a pair",
    "missed_entry": "left a pawn in the yard",
    "missed_finish": "did not bring a pawn home",
    "missed_jump": "missed a star jump",
    "missed_shelter": "did not take shelter",
    "missed_chase": "did not give chase",
    "early_entry": "brought a pawn out too soon",
    "wrong_pawn": "moved the wrong pawn",
}
_ESCAPES = ("escapes", "lowers_risk")
_SHELTERS = ("reaches_ramp", "reaches_safe_square", "reaches_globe", "makes_blockade", "makes_pair")


@dataclass
class Habit:
    """All the mistakes of one kind."""

    kind: str
    worst: Decision
    worst_source: str  # the game that it was made in
    count: int = 0
    loss: float = 0.0


@dataclass
class Tally:
    games: int = 0  # a game counts once for each seat that the player held
    choices: int = 0
    approximate: bool = False
    _habits: dict[str, Habit] = field(default_factory=dict)

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        return sorted(self._habits.values(), key=lambda habit: -habit.loss)

    def add(self, game: Game, colors: Collection[Color], source: str) -> None:
        """It is judged whole before it is counted, so that an interruption leaves no game half in."""
        judged = list(_decisions(game, colors))
        self.games += len(colors)
        self.choices += len(judged)
        for decision, approximate in judged:
            self.approximate |= approximate
            if decision.grade != "best":
                kind = kind_of(decision)
                habit = self._habits.setdefault(kind, Habit(kind, decision, source))
                habit.count += 1
                habit.loss += decision.loss
                if decision.loss > habit.worst.loss:
                    habit.worst, habit.worst_source = decision, source


def kind_of(decision: Decision) -> str:
    """The first of KINDS that is true of the difference between the move played and the best one."""
    played, best = decision.played, decision.best
    if best is None:
        return "needless_pass"

    def missed(*kinds: str) -> bool:
        return _has(best, kinds) and not _has(played, kinds)

    def needless(*kinds: str) -> bool:
        return _has(played, kinds) and not _has(best, kinds)

    holds = {
        "missed_win": missed("wins", "takes_place"),
        "needless_pass": needless("waits"),
        "missed_pass": missed("waits"),
        "sent_back": needless("sent_back"),
        "missed_capture": missed("captures"),
        "wrong_capture": _has(played, ["captures"]) and _has(best, ["captures"]),
        "needless_capture": needless("captures"),
        "missed_escape": _has(best, _ESCAPES),
        "needless_risk": _risk(played) > _risk(best),
        "broke_pair": needless("breaks_blockade", "breaks_pair"),
        "missed_entry": missed("enters"),
        "missed_finish": missed("finishes", "reaches_goal"),
        "missed_jump": missed("jumps"),
        "missed_shelter": missed(*_SHELTERS),
        "missed_chase": missed("chases"),
        "early_entry": needless("enters"),
    }
    return next(kind for kind in KINDS if holds.get(kind, True))


def _has(option: RankedMove, kinds: Collection[str]) -> bool:
    return any(reason.kind in kinds for reason in option.reasons)


def _risk(option: RankedMove) -> float:
    return float(sum(each.values["risk"] for each in option.reasons if each.kind in ("risks", "exposes")))


def _decisions(game: Game, colors: Collection[Color]) -> Iterator[tuple[Decision, bool]]:
    """Those that a review would grade, each with whether its figures are approximate."""
    switches = switches_in(game)
    expect_much_work(switches.board)
    for index, (so_far, entry) in enumerate(walk(record_of(game))):
        state = state_of(so_far)
        if (
            entry.color in colors
            and state[WINNER] == NOBODY
            and (decision := judge(index, state, switches, entry, resigned_seats(so_far)))
        ):
            yield decision, is_approximate(so_far)
