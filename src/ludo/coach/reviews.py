"""Where a game was won or lost: the chances along the way, each decision's cost, and the luck of the dice.

All amounts are chances of winning, so a loss of 0.05 threw away five games in a hundred.
"""

import math
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import add, sub
from typing import Any

from ludo.bots.search.lookahead import EXPERT_DEPTH, Chances
from ludo.bots.warming import expect_much_work
from ludo.coach.chances import as_chance, chances_at, is_approximate, rounded, win_chances
from ludo.coach.hints import GRADES, RankedMove, grade_of, misses_win, rank_moves
from ludo.coach.reasons import Reason
from ludo.core.color import SEAT, Color
from ludo.core.engine.moves import PASS
from ludo.core.engine.sides import are_rivals
from ludo.core.engine.state import FACES, NOBODY, TURN, WINNER, State, Switches
from ludo.core.engine.turns import apply_choice, apply_roll
from ludo.core.errors import SetupError
from ludo.core.game import (
    Game,
    around_resignations,
    record_of,
    replay,
    resigned_seats,
    state_of,
    switches_in,
    walk,
)
from ludo.core.loading import state_at
from ludo.core.move import PASS_MOVE
from ludo.core.old_pickles import opens_old_pickles
from ludo.core.position import Position, position_of
from ludo.core.records.record import Entry
from ludo.core.rules import Rules

# Each verdict on a player's luck over a game, with the luck at which it ends.
_LUCK_VERDICTS = {"very_unlucky": -0.4, "unlucky": -0.1, "even": 0.1, "lucky": 0.4, "very_lucky": math.inf}
_COSTLIEST = 5
_LEAST_WASTED = GRADES["inaccuracy"]
# Luck weighs all six rolls, so it looks one roll less far than the grading does.
_LUCK_DEPTH = EXPERT_DEPTH - 1


@dataclass(frozen=True)
class Decision:
    """A turn with a choice. For an extra roll that was declined, `best` is None if rolling was better."""

    entry: int  # its index in `game.history`
    position: Position  # as the player saw it, with the die
    played: RankedMove
    best: RankedMove | None
    loss: float

    @property
    def color(self) -> Color:
        return self.position.turn

    @property
    def grade(self) -> str:
        return grade_of(self.loss, self.played.reasons)

    def as_json(self) -> dict[str, Any]:
        return {
            "entry": self.entry,
            "color": self.color,
            "position": str(self.position),
            "played": self.played.as_json(),
            "best": self.best and self.best.as_json(),
            "loss": rounded(self.loss),
            "grade": self.grade,
        }


@opens_old_pickles
@dataclass(frozen=True)
class PlayerReview:
    luck: float  # what everyone's rolls did for this player
    own_luck: float  # the part of that which came from their own rolls
    cost: float  # the losses of all their decisions
    grades: dict[str, int]  # how many of their decisions had each
    points: dict[str, int] = field(default_factory=dict)  # the lines that add up to their result

    def as_json(self) -> dict[str, Any]:
        amounts = {"luck": self.luck, "own_luck": self.own_luck, "cost": self.cost}
        counts = {"grades": self.grades, "points": self.points}
        return {name: rounded(amount) for name, amount in amounts.items()} | counts


@dataclass(frozen=True)
class Review:
    chances: list[dict[Color, float]]  # at the start, and then after each entry of `game.history`
    luck: list[float]  # of each entry's roll, for the player who rolled it
    decisions: list[Decision]
    players: dict[Color, PlayerReview]
    approximate: bool

    @property
    def costliest(self) -> list[Decision]:
        """The few worst decisions, worst first, of those graded below `good`, and every missed win."""
        errors = [decision for decision in self.decisions if decision.grade not in ("best", "good")]
        errors.sort(key=lambda decision: -decision.loss)
        return errors[:_COSTLIEST] + [each for each in errors[_COSTLIEST:] if misses_win(each.played.reasons)]

    @property
    def wasted(self) -> list[int]:
        """The entries whose roll was lucky, and whose move then threw away most of that luck."""
        return [
            decision.entry
            for decision in self.decisions
            if min(self.luck[decision.entry], decision.loss) >= _LEAST_WASTED
            and decision.loss > self.luck[decision.entry] / 2
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "approximate": self.approximate,
            "players": {color: player.as_json() for color, player in self.players.items()},
            "costliest": [decision.as_json() for decision in self.costliest],
            "decisions": [decision.as_json() for decision in self.decisions],
            "chances": [{color: rounded(chance) for color, chance in row.items()} for row in self.chances],
            "luck": [rounded(luck) for luck in self.luck],
            "wasted": self.wasted,
        }


def review(game: Game) -> Review:
    """Review a game, finished or not. What is played after the winner is known is not judged."""
    if not isinstance(game, Game):
        raise SetupError(f"a review needs a Game, with its history, not a {type(game).__name__}")
    return review_stepwise(game, after_entry=lambda: None)


def review_stepwise(game: Game, after_entry: Callable[[], None]) -> Review:
    work = review_in_steps(game)
    try:
        while True:
            next(work)
            after_entry()
    except StopIteration as end:
        found: Review = end.value
        return found


def review_in_steps(game: Game) -> Generator[float, None, Review]:
    """After each entry it yields the share that is done."""
    record, switches = record_of(game), switches_in(game)
    expect_much_work(switches.board)
    nothing = [0.0] * switches.board.seats
    rollers, chances, lucks, decisions = [], [], [], []
    mistakes: dict[int, Chances] = {SEAT[color]: nothing for color in game.players}
    for index, (so_far, entry) in enumerate(walk(record)):
        state, resigned = state_of(so_far), resigned_seats(so_far)
        rollers.append(state[TURN])
        chances.append(win_chances(so_far))
        is_open = state[WINNER] == NOBODY
        lucks.append(luck_of(state, switches, entry.die, resigned) if is_open and entry.die else nothing)
        if is_open and (decision := judge(index, state, switches, entry, resigned)):
            decisions.append(decision)
            if decision.loss:
                mistakes[state[TURN]] = list(
                    map(add, mistakes[state[TURN]], _effects_of(decision, game.rules, resigned))
                )
        yield (index + 1) / len(record.entries)
    chances.append(win_chances(game))
    unplayed = replay(replace(record, entries=(), resignations=()))
    start, around = win_chances(unplayed), list(around_resignations(record))
    shifts = [(win_chances(before), win_chances(after)) for before, after in around]
    players = {}
    for color in game.players:
        player = _sum_up(color, rollers, lucks, decisions)
        given = [after[color] - before[color] for before, after in shifts]
        points = account_of(
            SEAT[color], switches, start[color], player.luck, mistakes, given, chances[-1][color]
        )
        players[color] = replace(player, points=points)
    return Review(
        chances,
        [luck[seat] for seat, luck in zip(rollers, lucks, strict=True)],
        decisions,
        players,
        is_approximate(unplayed) or any(after.winner is None for _, after in around),
    )


def luck_of(state: State, switches: Switches, die: int, resigned: Sequence[int] = ()) -> Chances:
    """By seat: the chances once `die` is rolled, less their mean over all six faces."""
    outcomes = []
    for face in range(1, FACES + 1):
        rolled = list(state)
        apply_roll(rolled, switches, face)
        outcomes.append(chances_at(rolled, switches, _LUCK_DEPTH, resigned))
    return [by_face[die - 1] - sum(by_face) / FACES for by_face in zip(*outcomes, strict=True)]


def luck_verdict(luck: float) -> str:
    """A code for a player's `luck`, which the terminal and the page each put in words."""
    return next(verdict for verdict, limit in _LUCK_VERDICTS.items() if luck < limit)


def judge(
    index: int, state: State, switches: Switches, entry: Entry, resigned: Sequence[int]
) -> Decision | None:
    if state[TURN] in resigned:  # A move made for a resigner is nobody's decision.
        return None
    if entry.die is None:
        return _judge_declining(index, state, switches, resigned)
    rolled = list(state)
    if apply_roll(rolled, switches, entry.die).bit_count() < 2 or entry.move is None:
        return None
    ranked = rank_moves(rolled, switches, resigned)
    played = next(option for option in ranked if option.move == entry.move)
    loss = ranked[0].chance - played.chance
    best = ranked[0] if loss or misses_win(played.reasons) else played
    return Decision(index, position_of(rolled, switches), played, best, loss)


def _judge_declining(index: int, state: State, switches: Switches, resigned: Sequence[int]) -> Decision:
    declined = list(state)
    apply_choice(declined, switches, PASS)
    rolling, waiting = (
        as_chance(chances_at(at, switches, EXPERT_DEPTH, resigned)[state[TURN]]) for at in (state, declined)
    )
    played = RankedMove(PASS_MOVE, waiting, [Reason("waits")])
    loss = max(rolling - waiting, 0.0)
    return Decision(index, position_of(state, switches), played, None if loss else played, loss)


def _effects_of(decision: Decision, rules: Rules, resigned: Sequence[int]) -> Chances:
    """By seat: the chances after the move played, less those after the best one."""
    game = Game.from_position(decision.position, rules)
    best = game.after(decision.best.move) if decision.best else decision.position
    after_played, after_best = (
        chances_at(state_at(position), switches_in(game), EXPERT_DEPTH, resigned)
        for position in (game.after(decision.played.move), best)
    )
    return list(map(sub, after_played, after_best))


def _sum_up(
    color: Color, rollers: list[int], lucks: list[Chances], decisions: list[Decision]
) -> PlayerReview:
    seat = SEAT[color]
    own = [decision for decision in decisions if decision.color == color]
    return PlayerReview(
        float(sum(luck[seat] for luck in lucks)),
        float(sum(luck[seat] for roller, luck in zip(rollers, lucks, strict=True) if roller == seat)),
        float(sum(decision.loss for decision in own)),
        {grade: sum(decision.grade == grade for decision in own) for grade in GRADES},
    )


def account_of(
    seat: int,
    switches: Switches,
    start: float,
    luck: float,
    mistakes: Mapping[int, Chances],
    resignations: Sequence[float],
    result: float,
) -> dict[str, int]:
    """A player's game as whole points, in the order to show them: the start, each cause, and the result.

    `mistakes` holds what each seat's mistakes did to every seat's chance, and `resignations` what each of
    those did to this one's.
    """
    amounts = {"start": start, "dice": luck, "own_mistakes": 0.0}
    if switches.teams:
        amounts["partner_mistakes"] = 0.0
    amounts["rival_mistakes"] = 0.0
    for mover, effects in mistakes.items():
        whose = "own" if mover == seat else "rival" if are_rivals(switches, seat, mover) else "partner"
        amounts[f"{whose}_mistakes"] += effects[seat]
    if resignations:
        amounts["resignations"] = sum(resignations)
    # The remainder takes up the rounding, so that an amount reads the same in every player's account.
    lines = {name: _points(amount) for name, amount in amounts.items()}
    return lines | {"remainder": _points(result) - sum(lines.values()), "result": _points(result)}


def _points(chance: float) -> int:
    return round(100 * chance)
