"""The page's routes that only a machine can answer: its network, QR codes and records on show."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field

import segno

from ludo.server.addresses import home_network_address, is_loopback
from ludo.server.settings import Settings
from ludo.server.shown_records import shown_record
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.coach import replay_of
from ludo.service.routes.routing import File, Request, Routes


@dataclass
class QrQuery:
    text: str = field(metadata={"min_length": 1, "max_length": 400})


def routes_for(settings: Settings, listen_on: Callable[[str], None]) -> Routes:
    routes, addresses = Routes(), settings.addresses

    def may_open(request: Request) -> bool:
        return settings.may_open_to_home and not request.is_visitor and is_loopback(request.client)

    @routes.add("GET", "internal/network")
    async def network(request: Request) -> object:
        url = addresses.shared_url
        can_open = url is None and may_open(request) and home_network_address() is not None
        home_only = addresses.public_url is None and not addresses.has_tunnel
        return {"url": url, "can_open": can_open, "home_only": home_only, "has_tunnel": addresses.has_tunnel}

    @routes.add("POST", "internal/network/open")
    async def open_network(request: Request) -> object:
        if not may_open(request):
            raise ServiceRefusalError("cannot_open_network")
        if addresses.home_address is None:
            if (address := home_network_address()) is None:
                raise ServiceRefusalError("no_home_network")
            listen_on(address)
            addresses.home_address = address
        return await network(request)

    @routes.add("GET", "internal/qr")
    async def qr(request: Request) -> object:
        text, image = request.read(QrQuery).text, io.BytesIO()
        request.charge_for_analysis()
        code = await request.service.workers.offload(lambda: segno.make_qr(text, error="m"))
        code.save(image, kind="svg", light="#fff", scale=8, xmldecl=False)
        return File(image.getvalue(), "image/svg+xml")

    @routes.add("GET", "internal/records/{key}", is_slow=True)
    async def read_shown(request: Request) -> object:
        if request.is_visitor or (record := shown_record(request.params["key"])) is None:
            raise ServiceRefusalError("no_such_address")
        return await replay_of(request, record)

    return routes
