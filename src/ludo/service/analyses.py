"""Replays and the coach's answers, as the page takes them. Each is a job for a worker."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ludo import coach
from ludo.coach.hints import hint_beside
from ludo.core.errors import IllegalMoveError
from ludo.core.game import Game
from ludo.core.records.reading import read_record
from ludo.core.rules import Rules
from ludo.service.scheduling import Lane
from ludo.tables.game_views import move_view, replay_view

Json = dict[str, object]
Pack = Callable[[object], object]

# Several times the record of a long game, and a few seconds' work to review.
USUAL_RECORD_BYTES = 30_000


def review_lane(record: bytes) -> Lane:
    return Lane.REVIEWS if len(record) <= USUAL_RECORD_BYTES else Lane.HUGE_REVIEWS


def replay(record: str | bytes, pack: Pack) -> object:
    return pack(replay_view(read_record(record)))


def game_at(position: str, rules: str | Rules, resigned: Iterable[str]) -> Game:
    """A position does not say who has resigned."""
    game = Game.from_position(position, rules)
    for color in resigned:
        with suppress(IllegalMoveError):  # A partner has finished, or has resigned with the other.
            game.resign(color)
    return game


def hint(game: Game, tried: Sequence[str] = ()) -> Json:
    """`tried` is a way to play the hand, to be graded beside the coach's own."""
    advice, others = hint_beside(game, [tried] if tried else [])

    def view(option: coach.RankedMove) -> Json:
        after, moves = game.copy(), []
        for move in (option.move, *option.then):
            moves.append(move_view(after, move))
            after.play(move)
        shown = {"move": moves[0], "then": moves[1:], "leaves": str(after.position)}
        return option.as_json() | shown | {"grade": advice.grade(option)}

    answer = advice.as_json() | {"moves": [*map(view, advice.moves)]}
    return answer | {"tried": view(others[0])} if others else answer


def chances(game: Game) -> Json:
    return {"approximate": coach.is_approximate(game), "chances": coach.win_chances(game)}
