"""What the handlers of a club's routes share."""

from collections.abc import Callable

from ludo.clubs.club import Club
from ludo.service import ids
from ludo.service.routes.routing import Request

# Counting this many results again is about as much work as one plain change.
_GAMES_PER_CHANGE = 50


def visitor(request: Request) -> str | None:
    """The hash of a token or of the club's invitation, where the request needs neither."""
    return ids.digest(request.token) if request.token else None


async def stored_club(request: Request) -> Club:
    return (await request.service.clubs.updates.load(request.params["id"])).club


async def update(request: Request, decide: Callable[[Club], Club]) -> Club:
    charge(request)
    return await request.service.clubs.updates.update(request.params["id"], decide)


async def club_page(request: Request) -> object:
    return await request.service.clubs.pages.view(request.params["id"], visitor(request))


def charge(request: Request, cost: int = 1) -> None:
    request.charge(request.service.meters.club_changes, cost)


async def charge_for_recount(request: Request) -> None:
    charge(request, await request.service.clubs.updates.game_count(request.params["id"]) // _GAMES_PER_CHANGE)
