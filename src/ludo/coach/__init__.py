"""The coach: who is likely to win, which move is best and why, and how much of a game was luck."""

from ludo.coach.chances import is_approximate, win_chances
from ludo.coach.hints import Hint, RankedMove, hint
from ludo.coach.reasons import Reason
from ludo.coach.reviews import Decision, PlayerReview, Review, review

__all__ = [
    "Decision",
    "Hint",
    "PlayerReview",
    "RankedMove",
    "Reason",
    "Review",
    "hint",
    "is_approximate",
    "review",
    "win_chances",
]
