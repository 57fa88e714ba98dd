"""The public routes of clubs. Their docstrings are the OpenAPI description.

Each imports its work when it is first called, so that a server with no clubs loads none of it.
"""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from starlette.types import Receive, Scope, Send

from ludo.server.http.bodies import ClubCreated, ClubState, MemberJoined, NewClubBody, NewMemberBody
from ludo.server.http.openapi import REFUSALS

INTERNAL_PATH = "/api/internal/clubs"

router = APIRouter(prefix="/api/clubs", responses=REFUSALS)


class CsvResponse(Response):
    media_type = "text/csv"


async def internal_routes(scope: Scope, receive: Receive, send: Send) -> None:
    from ludo.service.routes import clubs

    await clubs.router(scope, receive, send)


@router.post("", response_model=ClubCreated)
async def create_club(
    request: Request,
    body: NewClubBody,
    key: Annotated[
        str | None, Header(alias="Ludo-Create-Key", description="If the host has set one.")
    ] = None,
) -> Response:
    """Create a club. Its id is its invitation, and the token is its organiser's."""
    from ludo.service.routes import clubs

    return await clubs.found(request, body.name)


@router.post("/{id}/members", response_model=MemberJoined)
async def join_club(
    id: str,
    request: Request,
    body: NewMemberBody,
    idempotency_key: Annotated[
        str | None, Header(max_length=200, description="Random text that makes a retry safe.")
    ] = None,
) -> Response:
    """Join a club, under a name that no member has. Whoever has the club's id may."""
    from ludo.service.routes import clubs

    return await clubs.admit(request, id, body.name, None, idempotency_key)


@router.get("/{id}", response_model=ClubState)
async def club_standings(id: str, request: Request) -> Response:
    """The club's name and its standings, best first. No token is needed."""
    from ludo.service.routes import clubs

    return await clubs.standings(request, id)


@router.get("/{id}/standings.csv", response_class=CsvResponse)
async def club_spreadsheet(id: str, request: Request) -> Response:
    """The standings, for a spreadsheet. A name that would be read as a formula begins with an apostrophe."""
    from ludo.service.routes import clubs

    return await clubs.spreadsheet(request, id)
