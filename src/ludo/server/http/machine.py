"""The page's routes that concern no one game: the catalogue, boards, rules, the network and QR codes."""

import asyncio
import io
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from ludo.core.boards import BOARDS
from ludo.core.color import seat_players
from ludo.core.rules import Rules
from ludo.page.files import CompressedResponse
from ludo.server.http.addresses import home_network_address, is_loopback
from ludo.server.http.guard import visitor
from ludo.service.attendance import REACTIONS
from ludo.service.refusals import ServerRefusalError
from ludo.service.routes.routing import charge_for_analysis, json_response, services_of
from ludo.tables.game_views import catalog_view, geometry_view, rules_view

router = APIRouter(prefix="/api/internal")


@router.get("/catalog")
async def catalog(request: Request) -> Response:
    offered = catalog_view(services_of(request).hub.policy.bots, REACTIONS)
    return CompressedResponse(json_response(offered).body, media_type="application/json")


@router.get("/boards/{name}")
async def geometry(name: str) -> Response:
    if name not in BOARDS:
        raise ServerRefusalError("no_such_address")
    return CompressedResponse(json_response(geometry_view(BOARDS[name])).body, media_type="application/json")


@router.get("/rules")
async def read_rules(rules: str = "classic", players: str = "red yellow") -> Response:
    return json_response(rules_view(Rules(rules), seat_players(players)))


@router.get("/network")
async def network(request: Request) -> Response:
    addresses = services_of(request).settings.addresses
    url = addresses.shared_url
    can_open = url is None and _may_open(request) and home_network_address() is not None
    return json_response({"url": url, "can_open": can_open, "home_only": addresses.public_url is None})


@router.post("/network/open")
async def open_network(request: Request) -> Response:
    if not _may_open(request):
        raise ServerRefusalError("cannot_open_network")
    services = services_of(request)
    if services.settings.addresses.home_address is None:
        address = home_network_address()
        if address is None:
            raise ServerRefusalError("no_home_network")
        services.listen_on(address)
        services.settings.addresses.home_address = address
    return await network(request)


@router.get("/qr")
async def qr(request: Request, text: Annotated[str, Query(min_length=1, max_length=400)]) -> Response:
    charge_for_analysis(request)
    image = io.BytesIO()
    code = await asyncio.to_thread(segno.make_qr, text, error="m")
    code.save(image, kind="svg", light="#fff", scale=8, xmldecl=False)
    return Response(image.getvalue(), media_type="image/svg+xml")


def _may_open(request: Request) -> bool:
    return services_of(request).settings.may_open_to_home and is_loopback(visitor(request.scope))
