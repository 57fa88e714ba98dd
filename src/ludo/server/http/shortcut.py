"""A short way to the two routes that nearly every request is for."""

import re

from fastapi.exceptions import RequestValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from ludo.core.errors import LudoError
from ludo.server.http.error_responses import refusal_response
from ludo.server.http.routes import public

_PATH = re.compile(r"/api/games/([^/]+)/(roll|move)")


class PlayShortcut:
    """Calls `roll` and `move` as FastAPI would, without its layers, which cost as much as the move itself.

    It changes no answer, and the server works the same without it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = _PATH.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
        if found is None:
            return await self._app(scope, receive, send)
        route = public.roll if found[2] == "roll" else public.move
        scope["app"], scope["path_params"], scope["endpoint"] = self._app, {"id": found[1]}, route
        try:
            response = await route(Request(scope, receive))
        except (LudoError, RequestValidationError) as error:
            response = refusal_response(error)
        return await response(scope, receive, send)
