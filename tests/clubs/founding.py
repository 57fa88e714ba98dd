"""Clubs with no server. A member's id, and the hash of their token, are just their name."""

from dataclasses import replace

from ludo import Game
from ludo.clubs import members
from ludo.clubs.club import ClubPolicy
from ludo.clubs.results import Result, outcome_of
from ludo.tables.apply import table_of
from ludo.tables.events import Created, Ended, Started
from ludo.tables.table import ClubTie, Keys, Seat

POLICY = ClubPolicy(most_members=100, most_games=1000)


def club_of(*names):
    club = members.found("club", "Sundays", "organiser", "organiser", "00", now=0)
    for name in names:
        club = members.join(club, "organiser", name, name, name, POLICY)
    return club


def outcome_at(position, rules, names):
    """Of a game that is over at a position, or is stopped there. A name may be `bot:NAME`, or None."""
    game = Game.from_position(position, rules)
    seats, tied = {}, {}
    for color, name in zip(game.players, names, strict=True):
        is_bot = name is not None and name.startswith("bot:")
        seats[color] = Seat("bot", bot=name.removeprefix("bot:")) if is_bot else Seat("human", name)
        tied |= {color: name} if name and not is_bot else {}
    plain = dict.fromkeys(["is_room", "is_rematch", "own_dice", "coach"], False)
    created = Created(
        at=0,
        **plain,
        turn_seconds=None,
        rules=rules,
        seats=seats,
        record=game.record(),
        club=ClubTie("club", "Sundays", tied),
    )
    log = [created, Started(at=0, token_hash="", contribution=None, opening=())]
    table = table_of("game", Keys("00", "00", "series"), log if game.is_over else [*log, Ended(at=0)])
    return replace(outcome_of(table), is_continued=False)


def in_order(*names):
    """The first wins, and the others have come less and less far."""
    colors = ("red", "green", "yellow", "blue", "orange", "purple")
    steps = " ".join(f"{colors[index]}:{57 - 7 * index}" for index in range(len(names)))
    return outcome_at(f"{steps} turn:red", "pawns=1", names)


def results_of(*outcomes):
    return [Result(f"game {n}", outcome, n, n) for n, outcome in enumerate(outcomes, start=1)]
