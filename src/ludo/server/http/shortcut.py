"""A short way to the three routes that nearly every request is for."""

import re

from fastapi.exceptions import RequestValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from ludo.core.errors import LudoError
from ludo.server.http import sockets
from ludo.server.http.error_responses import refusal_response
from ludo.service.routes import games

_COMMAND = re.compile(r"/api/games/([^/]+)/(roll|move)")
_SOCKET = re.compile(sockets.PATH.format(id="([^/]+)"))


class PlayShortcut:
    """Calls `roll`, `move` and `follow` as FastAPI would, without its layers.

    They cost as much as a move itself, and a socket would keep them in memory for as long as it is open.
    It changes no answer, and the server works the same without it.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and (found := _COMMAND.fullmatch(scope["path"])):
            route = games.roll if found[2] == "roll" else games.move
            scope.update(app=self._app, path_params={"id": found[1]}, endpoint=route)
            try:
                response = await route(Request(scope, receive))
            except (LudoError, RequestValidationError) as error:
                response = refusal_response(error)
            await response(scope, receive, send)
        elif scope["type"] == "websocket" and (found := _SOCKET.fullmatch(scope["path"])):
            scope.update(app=self._app, path_params={"id": found[1]})
            await sockets.follow(WebSocket(scope, receive, send))
        else:
            await self._app(scope, receive, send)
