"""The shipped puzzles: positions from played games in which one move is clearly the best.

`scripts/find_puzzles.py` writes `puzzles.jsonl`. Themes and levels are not stored, but worked out from
the rules.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ludo import bots
from ludo.core.boards.board import YARD
from ludo.core.explain import blockades_of
from ludo.core.game import Game, state_of, switches_in
from ludo.core.move import Move
from ludo.core.position import Position

DATA_FILE = Path(__file__).with_name("puzzles.jsonl")
LEAST_LEAD = 0.03
LEVELS = ("easy", "medium", "hard")
THEMES = ("capture", "restraint", "escape", "caution", "chase", "pair", "entry", "home", "quiet")

_WIDE_LEAD = 0.07
_ID_LENGTH = 6


@dataclass(frozen=True)
class Puzzle:
    position: str  # with the roll
    rules: str
    chances: Mapping[str, float] = field(hash=False)  # the mover's after each move, by rollouts; best first
    games: int  # played out for each move

    @property
    def id(self) -> str:
        """It depends on the position and the rules alone, so it outlasts a change to the collection."""
        return hashlib.sha256(f"{self.rules} {self.position}".encode()).hexdigest()[:_ID_LENGTH]

    @property
    def best(self) -> str:
        return next(iter(self.chances))

    @property
    def lead(self) -> float:
        """Of the best move over the next."""
        first, second, *_ = self.chances.values()
        return first - second

    @property
    def level(self) -> str:
        if str(bots.get("medium").choose(self.game())) == self.best:
            return "easy"
        return "medium" if len(self.chances) == 2 or self.lead >= _WIDE_LEAD else "hard"

    @property
    def themes(self) -> tuple[str, ...]:
        """There is at least one."""
        game = self.game()
        (best,) = (move for move in game.legal_moves if str(move) == self.best)
        facts = _facts(game, best)
        return tuple(theme for theme in THEMES if facts.get(theme)) or ("quiet",)

    def game(self) -> Game:
        """A new game that awaits the move."""
        return Game.from_position(self.position, self.rules)


def puzzles() -> list[Puzzle]:
    """The shipped puzzles, in the order in which they are the puzzle of the day."""
    return [Puzzle(**json.loads(line)) for line in DATA_FILE.read_text(encoding="utf-8").splitlines()]


def _facts(game: Game, best: Move) -> dict[str, bool]:
    color, before, after = game.turn, game.position, game.after(best)
    others = [move for move in game.legal_moves if move != best]
    is_escape = best.end != YARD and after.risk(color, best.end) < before.risk(color, best.start)

    def worst_risk(position: Position) -> float:
        return max(position.risk(color, step) for step in position.pawns[color])

    def targets(position: Position, start: int) -> bool:
        return any(
            (attacker.color, attacker.step) == (color, start)
            for rival, steps in position.pawns.items()
            for step in steps
            for attacker in position.attackers(rival, step)
        )

    return {
        "capture": bool(best.captures),
        "restraint": not best.captures and any(move.captures for move in others),
        "escape": is_escape,
        "caution": not is_escape and all(worst_risk(after) < worst_risk(game.after(move)) for move in others),
        "chase": targets(after, best.end) and not targets(before, best.start),
        "pair": any(_pairs_after(game, best) > _pairs_after(game, move) for move in others),
        "entry": any(move.start == YARD for move in game.legal_moves),
        "home": any(move.end > switches_in(game).board.lap_end for move in game.legal_moves),
    }


def _pairs_after(game: Game, move: Move) -> int:
    """The mover's blockades and shields, or on the Danish board its pairs on the track."""
    trial, switches = game.copy(), switches_in(game)
    trial.play(move)
    if not switches.board.globes:
        return sum(color == game.turn for color, _ in blockades_of(state_of(trial), switches))
    steps = [step for step in trial.position.pawns[game.turn] if YARD < step <= switches.board.lap_end]
    return sum(steps.count(step) > 1 for step in set(steps))
