"""A player's mistakes over many games, summed by kind. A mistake here is any hand not graded `best`."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ludo.bots.warming import expect_much_work
from ludo.coach.chances import is_approximate
from ludo.coach.hints import RankedMove
from ludo.coach.looks import Notes, turns_of
from ludo.coach.reviews import Decision, judge
from ludo.core.color import COLORS, Color
from ludo.core.game import Game, switches_in

KINDS = {
    "missed_win": "missed a move that wins",
    "needless_pass": "passed when playing on was better",
    "missed_pass": "moved when a pass was better",
    "sent_back": "had its own pawn sent back",
    "missed_capture": "missed a capture",
    "wrong_capture": "made the wrong capture",
    "needless_capture": "captured at too high a price",
    "wasted_die": "left a die with no move",
    "needless_lap": "sent a pawn round again",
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
    after_resigning: bool = False  # whether some choices came after a resignation
    unchecked_rules: bool = False  # whether some were under rules that the coach was not checked on
    _habits: dict[str, Habit] = field(default_factory=dict)

    @property
    def approximate(self) -> bool:
        return self.after_resigning or self.unchecked_rules

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        return sorted(self._habits.values(), key=lambda habit: -habit.loss)

    def add(self, game: Game, colors: Collection[Color], source: str) -> None:
        """It is judged whole before it is counted, so that an interruption leaves no game half in."""
        judged = list(_decisions(game, colors))
        self.games += len(colors)
        self.choices += len(judged)
        for decision, is_after_resigning in judged:
            self.after_resigning |= is_after_resigning
            self.unchecked_rules |= is_approximate(decision.position)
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
        "wasted_die": needless("wastes_die"),
        "needless_lap": needless("goes_round"),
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
    """Those that a review would grade, each with whether someone had resigned."""
    expect_much_work(switches_in(game).board)
    notes = Notes()
    for index, turn in enumerate(turns_of(game)):
        if turn.made and COLORS[turn.roller] in colors:
            yield judge(index, turn, notes), bool(turn.resigned)
