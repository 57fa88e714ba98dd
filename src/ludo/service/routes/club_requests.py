"""What the handlers of a club's routes share."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ludo.clubs.club import Club
from ludo.core.text import whole_number
from ludo.service import ids
from ludo.service.clubs.pages import Page
from ludo.service.clubs.seating import sender_of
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
    """The answer to a change, which waits behind no reader."""
    page = await page_at(request, await request.service.clubs.updates.version(request.params["id"]))
    return page.seen_by(visitor(request), request.service.clock.time())


async def page_at(request: Request, version: int | None) -> Page:
    page = await request.service.clubs.pages.at(request.params["id"], version)
    page.shown.club.check_invited(visitor(request))
    return page


@asynccontextmanager
async def reading(request: Request) -> AsyncIterator[Page]:
    """The sender's turn to read the club, if they may."""
    async with request.service.clubs.readers.turn(request.params["id"]) as version:
        page = await request.service.clubs.pages.at(request.params["id"], version)
        page.shown.club.check_may_see(visitor(request))
        yield page


def number_in(request: Request) -> int:
    """Of a tournament or a season. None has the number 0."""
    return whole_number(request.params["number"]) or 0


async def as_organiser(request: Request) -> Club:
    by, club = sender_of(request.token), await stored_club(request)
    club.check_organiser(by)
    return club


def charge(request: Request, cost: int = 1) -> None:
    request.charge(request.service.meters.club_changes, cost)


async def charge_for_recount(request: Request) -> None:
    charge(request, await request.service.clubs.updates.game_count(request.params["id"]) // _GAMES_PER_CHANGE)
