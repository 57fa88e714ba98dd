"""Reviews as the page takes them: in pieces, each with the findings so far, and kept once whole."""

import hashlib
import math
import pickle
import time
from typing import NamedTuple

from ludo.coach.reviews import Review, Reviewing, errors_of, luck_verdict
from ludo.core.game import Game
from ludo.service.analyses import Json, Pack, review_lane
from ludo.service.scheduling import Lane, Workers

# Compiled, one piece is enough for a whole game.
PIECE_SECONDS = 1.0
# The cache is measured by its games' records. What is kept of each is up to about 20 times as large.
MOST_RECORD_BYTES = 2_000_000
_LEAST_RECORD_BYTES = 1000
_MOST_ERRORS_SO_FAR = 200


def work_for(work: Reviewing, seconds: float) -> bool:
    """Whether it is finished. The time counts from the first new result, which may have to load the coach."""
    deadline, known = math.inf, work.notes.searches
    for _ in work.steps():
        if deadline == math.inf and work.notes.searches > known:
            deadline = time.monotonic() + seconds
        if time.monotonic() >= deadline:
            return False
    return True


def review_view(review: Review) -> Json:
    answer = review.as_json()
    for color, player in review.players.items():
        answer["players"][color]["verdict"] = luck_verdict(player.luck)
    return answer


def progress_view(work: Reviewing) -> Json:
    """Its decisions are the worst errors that are settled, and will not change."""
    if (accuracies := work.accuracies()) is None:
        return {"done": work.done}
    return {
        "done": work.done,
        "graded": work.is_graded,
        "approximate": work.is_approximate(),
        "players": {color: {"accuracy": accuracy} for color, accuracy in accuracies.items()},
        "decisions": [each.as_json() for each in errors_of(work.decisions)[:_MOST_ERRORS_SO_FAR]],
    }


class Piece(NamedTuple):
    answer: object
    notes: bytes | None  # to go on from; None once the review is whole


def next_piece(record: bytes, notes: bytes | None, seconds: float, pack: Pack) -> Piece:
    """A job for a worker. The notes are those of an earlier piece, and never come from a client."""
    work = Reviewing(Game.from_record(record), pickle.loads(notes) if notes else None)
    if work_for(work, seconds):
        return Piece(pack(review_view(work.result())), None)
    return Piece(pack(progress_view(work)), pickle.dumps(work.notes))


class ReviewCache:
    """The latest piece of each record's review. In memory, it never outlives the coach that made it."""

    def __init__(self) -> None:
        self._pieces: dict[bytes, tuple[Piece, int]] = {}  # with their sizes, the last used last
        self._size = 0

    async def go_on(self, workers: Workers, client: str, record: bytes) -> object:
        key, lane = hashlib.sha256(record).digest(), review_lane(record)
        piece, _ = self._pieces.get(key, (None, 0))
        if piece is None or piece.notes:
            # Reading a huge record takes longer than a piece would.
            seconds = PIECE_SECONDS if lane is Lane.REVIEWS else math.inf
            notes = piece.notes if piece else None
            piece = await workers.run(lane, client, next_piece, record, notes, seconds, workers.pack)
        return self._keep(key, piece, max(len(record), _LEAST_RECORD_BYTES)).answer

    def _keep(self, key: bytes, piece: Piece, size: int) -> Piece:
        earlier, earlier_size = self._pieces.pop(key, (piece, 0))
        kept = piece if earlier.notes else earlier  # Another viewer may have finished it meanwhile.
        self._pieces[key] = kept, size
        self._size += size - earlier_size
        while self._size > MOST_RECORD_BYTES:
            self._size -= self._pieces.pop(next(iter(self._pieces)))[1]
        return kept
