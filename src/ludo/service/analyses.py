"""Replays and the coach's answers, as the page takes them."""

from ludo import coach
from ludo.coach.reviews import Review, luck_verdict
from ludo.core.game import Game
from ludo.tables.game_views import move_view
from ludo.tables.table import Table

Json = dict[str, object]


def review_view(review: Review) -> Json:
    answer = review.as_json()
    for color, player in review.players.items():
        answer["players"][color]["verdict"] = luck_verdict(player.luck)
    return answer


def hint(game: Game) -> Json:
    advice = coach.hint(game)
    answer = advice.as_json()
    for shown, option in zip(answer["moves"], advice.moves, strict=True):
        shown["move"] = move_view(game, option.move)
    return answer


def chances(game: Game) -> Json:
    return {"approximate": coach.is_approximate(game), "chances": coach.win_chances(game)}


def game_as_shown(table: Table, position: str | None) -> Game:
    """A page that is still showing earlier moves names the position that it has reached."""
    game = table.started_game
    return game if position in (None, str(game.position)) else Game.from_position(str(position), table.rules)
