"""A club as one JSON file, from which another server can make it again."""

from collections.abc import Iterator

from ludo.clubs import evening_views, views
from ludo.clubs.club import Club
from ludo.clubs.evening import Evening
from ludo.clubs.results import Result
from ludo.clubs.standings import Tally
from ludo.service.clubs.store import ClubStore, StoredClub
from ludo.service.codec import to_json
from ludo.service.log import DamagedError

FORMAT = 2
# The fields of a club that are written as they are. Each is named, so that no secret goes out by default.
PLAIN_FIELDS = (
    "organisers",
    "is_open",
    "members_seat_others",
    "allows_talk",
    "is_private",
    "projected",
    "corrections",
    "seasons",
)
_GAMES_AT_ONCE = 200


def export_pieces(store: ClubStore, stored: StoredClub, tally: Tally, organiser: str) -> Iterator[bytes]:
    """In pieces, since a large club's records come to many megabytes. Each piece blocks on the store.

    `organiser` is the person whom the importer will be.
    """
    club = stored.club
    head = {
        "format": FORMAT,
        "id": club.id,
        "name": club.name,
        "created_at": club.created_at,
        "counts_marked": club.counts_marked,
        "organiser": organiser,
        **{name: getattr(club, name) for name in PLAIN_FIELDS},
        "has_replaced_link": club.invitation is not None,
        "members": [{"id": id_, "member": member} for id_, member in club.members.items()],
        "standings": views.table_of_standings(club, tally),
    }
    yield f'{to_json(head)[:-1]},"evenings":['.encode()
    for number in range(1, len(club.evening_times) + 1):
        yield f"{',' * (number > 1)}{to_json(_evening(store, stored, number))}".encode()
    yield b'],"games":['
    before, comma = stored.version + 1, ""
    while results := store.past(club.id, _GAMES_AT_ONCE, before):
        records = store.records([result.game for result in results])
        games = [_game(club, result, records.get(result.game)) for result in results]
        yield f"{comma}{to_json(games)[1:-1]}".encode()
        before, comma = results[-1].finished or 0, ","
    if store.head(club.id) is None:
        raise DamagedError("the club was deleted while it was being exported")
    yield b"]}\n"


def _evening(store: ClubStore, stored: StoredClub, number: int) -> dict[str, object]:
    club = stored.club
    is_latest = number == len(club.evening_times)
    evening = club.evening if is_latest else store.earlier_evening(club.id, number)
    if evening is None:
        raise DamagedError("a saved club is damaged, and was left untouched")
    results = store.results(club.id, evening.games)

    def was_over(result: Result) -> bool:
        """When the export began, and so among its games."""
        return result.finished is not None and result.finished <= stored.version

    return {
        **evening_views.evening(club, evening, results),
        "draw": _draw(evening),
        "unfinished": [game for game in evening.games if game in results and not was_over(results[game])],
    }


def _draw(evening: Evening) -> dict[str, object]:
    return {name: getattr(evening, name) for name in Evening.__slots__} | {"left": sorted(evening.left)}


def _game(club: Club, result: Result, record: str | None) -> dict[str, object]:
    kept = {"game": result.game, "outcome": result.outcome, "hinted": result.hinted, "review": result.review}
    return {**views.game(club, result), "record": record, "result": kept}
