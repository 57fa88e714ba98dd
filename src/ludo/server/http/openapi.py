"""The OpenAPI description of the public routes. The models here describe answers, and check nothing."""

import inspect
import re
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema

from ludo import __version__
from ludo.core.color import Color
from ludo.server.http import sockets
from ludo.server.http.endpoints import model_of
from ludo.service.routes.routing import Route
from ludo.tables.refusals import Code


class Created(BaseModel):
    id: str
    token: str = Field(description="Plays every human seat, and is the host's.")
    dice_hash: str | None = Field(description="SHA-256 of the dice secret; null with own dice.")


class Joined(BaseModel):
    token: str
    color: Color


class Current(BaseModel):
    id: str


class State(BaseModel):
    id: str
    seq: int
    status: Literal["waiting", "playing", "over"]
    position: str | None
    turn: Color | None
    legal_moves: list[str]
    winner: Color | None
    places: list[Color]
    dice_hash: str | None


class SeatState(State):
    colors: list[Color] = Field(description="The seats that the token holds; none once it has lost them.")
    handed_to_bot: list[Color] = Field(description="Those of them that a bot is playing for now.")
    rematch: str | None = Field(description="The id of the next game, once one has been asked for.")


class ClubCreated(BaseModel):
    id: str
    token: str = Field(description="The organiser's.")


class MemberJoined(BaseModel):
    member: str
    token: str


class Standing(BaseModel):
    member: str
    name: str
    games: int
    wins: int
    rating: int = Field(description="Everyone begins at 1000.")
    provisional: bool = Field(description="Whether the rating rests on few games.")
    luck: float | None = Field(description="The chance of winning that the dice gave, in an average game.")
    cost: float | None = Field(description="The chance of winning that their choices lost, likewise.")
    reviewed: int = Field(description="The games behind `luck` and `cost`, which are null with none.")
    points: float = Field(description="The season's: 4 for a first place and 1 for a last.")


class ClubState(BaseModel):
    id: str
    name: str
    standings: list[Standing]


class Health(BaseModel):
    status: Literal["ok"]


class Refused(BaseModel):
    """A stale command's answer also has the fields of the current state."""

    error: str
    code: Code


# By the name of each route's handler: a model, or the media type of a file.
_ANSWERS: dict[str, type[BaseModel] | str] = {
    **dict.fromkeys(("roll", "move", "start", "resign", "state"), State),
    "health": Health,
    "create": Created,
    "join": Joined,
    "current": Current,
    "record": "text/plain",
    "seat": SeatState,
    "create_club": ClubCreated,
    "join_club": MemberJoined,
    "club_standings": ClubState,
    "club_spreadsheet": "text/csv",
}
_WITH_TOKEN = ("roll", "move", "start", "resign", "seat")
_CREATE_KEY = {"name": "Ludo-Create-Key", "description": "If the host has set one."}
_RETRY_KEY = {"name": "Idempotency-Key", "description": "Random text that makes a retry safe."}
_HEADERS = {"create": _CREATE_KEY, "create_club": _CREATE_KEY, "join": _RETRY_KEY, "join_club": _RETRY_KEY}
_TEXT = {"type": "string"}
_PLACE = "#/components/schemas/{model}"


@cache
def describe(routes: tuple[Route, ...]) -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    models: list[type[BaseModel]] = []
    for route in routes:
        if not route.path.startswith("internal/"):
            paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(route, models)
    _, schemas = models_json_schema([(model, "validation") for model in models], ref_template=_PLACE)
    about = (
        f"Play Ludo over HTTP, and follow a game on the WebSocket `{sockets.PATH}?after=SEQ`. "
        "Routes under /api/internal/ are the page's own, and may change."
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Fair Ludo", "description": about, "version": __version__},
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"SeatToken": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: Route, models: list[type[BaseModel]]) -> dict[str, Any]:
    """It adds the models that it refers to."""

    def content(model: type[BaseModel] | str) -> dict[str, Any]:
        if isinstance(model, str):
            return {model: {"schema": _TEXT}}
        models.append(model)
        return {"application/json": {"schema": {"$ref": _PLACE.format(model=model.__name__)}}}

    name, refused = route.handler.__name__, {"application/json": {"schema": Refused.model_json_schema()}}
    in_path = [{"name": each, "in": "path", "required": True} for each in re.findall(r"{(\w+)}", route.path)]
    in_headers = [{**_HEADERS[name], "in": "header"}] if name in _HEADERS else []
    operation: dict[str, Any] = {
        "operationId": name,
        "summary": name.replace("_", " ").title(),
        "description": inspect.getdoc(route.handler),
        "parameters": [{**each, "schema": _TEXT} for each in (*in_path, *in_headers)],
        "responses": {
            "200": {"description": "Done.", "content": content(_ANSWERS[name])},
            "4XX": {"description": "Refused; nothing changed.", "content": refused},
            "503": {"description": "The database failed; nothing changed.", "content": refused},
        },
    }
    if name in _WITH_TOKEN:
        operation["security"] = [{"SeatToken": []}]
    if route.body:
        title = route.body.__name__ if route.body.__name__.endswith("Body") else f"{name.title()}Body"
        body = model_of(route.body, frozenset({"by"}), title)
        is_required = any(field.is_required() for field in body.model_fields.values())
        operation["requestBody"] = {"content": content(body), "required": is_required}
    return operation
