"""The coach: who is likely to win, which move is best and why, and how much of a game was luck."""

from ludo.coach.chances import is_approximate, win_chances
from ludo.coach.drawbacks import Drawback
from ludo.coach.hints import Hint, RankedMove, compare, hint
from ludo.coach.puzzles import Puzzle, puzzles
from ludo.coach.reasons import Reason
from ludo.coach.reviews import Decision, PlayerReview, Review, review
from ludo.coach.rollouts import Estimate, Rollout, RolloutMove, rollout, rollout_chances

__all__ = [
    "Decision",
    "Drawback",
    "Estimate",
    "Hint",
    "PlayerReview",
    "Puzzle",
    "RankedMove",
    "Reason",
    "Review",
    "Rollout",
    "RolloutMove",
    "compare",
    "hint",
    "is_approximate",
    "puzzles",
    "review",
    "rollout",
    "rollout_chances",
    "win_chances",
]
