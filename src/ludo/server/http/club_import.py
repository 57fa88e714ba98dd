"""The page's routes for importing a club."""

import time
from functools import partial

from ludo.clubs.refusals import ClubRefusalError
from ludo.server.addresses import is_loopback
from ludo.service import ids
from ludo.service.refusals import ServiceRefusalError
from ludo.service.routes.routing import Request, Routes
from ludo.service.scheduling import Lane

_STORING_SECONDS = 120
_LEAST_KEY_LENGTH = 32

routes = Routes()


@routes.add("GET", "internal/club-import")
async def import_limit(request: Request) -> object:
    """So that the page uploads no file that would be refused unread."""
    request.check_may_create()
    return {"bytes": request.service.limits.club_import_bytes}


def _admit(request: Request) -> int:
    request.check_may_create()
    request.charge(request.service.meters.clubs)
    return request.service.limits.club_import_bytes


@routes.add("POST", "internal/club-import", admit=_admit, is_slow=True)
async def import_club(request: Request) -> object:
    """The token follows from the Idempotency-Key, so that a lost answer does not leave a club with nobody."""
    from ludo.server.club_import import preparing, storing  # here, since few servers are ever asked
    from ludo.server.storage.log import SqlLog

    service, key = request.service, request.idempotency_key or ""
    if len(key) < _LEAST_KEY_LENGTH:
        problem = f"Send at least {_LEAST_KEY_LENGTH} random characters"
        raise ServiceRefusalError("bad_field", field="idempotency-key", problem=problem)
    token = ids.derived_token(ids.digest(key), f"import {ids.digest(request.body.decode('latin-1'))}")
    device, log = ids.digest(token), service.log
    assert isinstance(log, SqlLog)
    job = (preparing.prepare, request.body, device, "device", service.clubs.policy, service.clock.time())
    new = await service.workers.run(Lane.HUGE_REVIEWS, request.client, *job)
    revision, stored = await log.read(log.clubs.load, new.club.id)
    if revision == 0:
        request.charge(service.meters.games, len(new.results))
        write = partial(storing.store, log.games, new, may_revive=is_loopback(request.client))
        await log.change(write, deadline=time.monotonic() + _STORING_SECONDS)
    elif stored is None or stored.person_of(device) is None:
        raise ClubRefusalError("club_is_here")
    return {"id": new.club.id, "name": new.club.name, "token": token}
