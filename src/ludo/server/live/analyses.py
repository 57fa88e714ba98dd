"""What the analysis workers do."""

from ludo import coach
from ludo.coach import reviews
from ludo.core.game import Game
from ludo.core.records.reading import read_record
from ludo.server.live.packed import PackedJson
from ludo.tables.game_views import move_view, replay_view

Json = dict[str, object]


def replay(record: str | bytes) -> PackedJson:
    return PackedJson.of(replay_view(read_record(record)))


def review(record: bytes) -> PackedJson:
    found = reviews.review(Game.from_record(record))
    answer = found.as_json()
    for color, player in found.players.items():
        answer["players"][color]["verdict"] = reviews.luck_verdict(player.luck)
    return PackedJson.of(answer)


def hint(game: Game) -> Json:
    advice = coach.hint(game)
    moves = [{**option.as_json(), "move": move_view(game, option.move)} for option in advice.moves]
    return {**advice.as_json(), "moves": moves}


def chances(game: Game) -> Json:
    return {"approximate": coach.is_approximate(game), "chances": coach.win_chances(game)}
