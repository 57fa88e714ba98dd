"""What the analysis workers do. The coach is imported here alone, as it loads the compiler."""

from ludo.core.game import Game
from ludo.core.records.reading import read_record
from ludo.server.live.packed import PackedJson
from ludo.tables.game_views import move_view, replay_view

Json = dict[str, object]


def replay(record: str | bytes) -> PackedJson:
    return PackedJson.of(replay_view(read_record(record)))


def review(record: bytes) -> PackedJson:
    game = Game.from_record(record)

    from ludo.coach import reviews

    found = reviews.review(game)
    answer = found.as_json()
    for color, player in found.players.items():
        answer["players"][color]["verdict"] = reviews.luck_verdict(player.luck)
    return PackedJson.of(answer)


def hint(game: Game) -> Json:
    from ludo import coach

    advice = coach.hint(game)
    moves = [{**option.as_json(), "move": move_view(game, option.move)} for option in advice.moves]
    return {**advice.as_json(), "moves": moves}


def chances(game: Game) -> Json:
    from ludo import coach

    return {"approximate": coach.is_approximate(game), "chances": coach.win_chances(game)}


def warm_up() -> None:
    hint(Game.from_position("red:0,5,12,30 yellow:0,0,8,40 turn:red die:6"))
