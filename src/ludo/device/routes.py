"""The routes that a game at one screen uses, answered as the server answers them."""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ludo.core.color import parse_color, seat_players
from ludo.core.errors import LudoError
from ludo.core.game import Game
from ludo.core.records.reading import read_record
from ludo.core.records.record import write_record
from ludo.core.rules import Rules
from ludo.device.browser import Browser, DeviceRefusalError
from ludo.device.games import OWNER, Games, context_now
from ludo.device.thinking import Reviewer, play_bot, prepare_bots, with_data
from ludo.service import analyses
from ludo.tables import commands, views
from ludo.tables.game_views import replay_view, rules_view
from ludo.tables.lobby import NewGame
from ludo.tables.refusals import RefusalError, refusal_view
from ludo.tables.table import Table


class Device:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._games = Games(browser)
        self._reviewer = Reviewer()

    async def answer(self, method: str, address: str, body: bytes) -> str:
        """As JSON: the route's `answer`, or its `refusal`."""
        try:
            return json.dumps({"answer": await self._route(method, address, body)})
        except LudoError as error:
            return json.dumps({"refusal": refusal_view(error)})

    async def _route(self, method: str, address: str, body: bytes) -> object:
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query))
        match method, parts.path.removeprefix("internal/").split("/"):
            case "GET", ["rules"]:
                return rules_view(Rules(query["rules"]), seat_players(query["players"]))
            case "POST", ["records"]:
                return replay_view(read_record(body))
            case "POST", ["review"]:
                return await with_data(self._browser, lambda: self._reviewer.go_on(body))
            case "POST", ["hint"]:
                game = Game.from_position(**json.loads(body))
                return await with_data(self._browser, lambda: analyses.hint(game))
            case "POST", ["games"]:
                table = await self._games.create(NewGame(OWNER, **json.loads(body)))
                return {"id": table.id, "token": OWNER, "dice_hash": table.dice_hash}
            case "POST", ["games", "summaries"]:
                return await self._summaries(json.loads(body)["ids"])
            case "GET", ["games", game_id]:
                return views.view(await self._games.table(game_id), OWNER, context_now())
            case "DELETE", ["games", game_id]:
                await self._games.delete(game_id)
                return {}
            case "GET", ["games", game_id, topic]:
                return await self._tell_of(await self._games.table(game_id), topic, query)
            case "POST", ["games", game_id, action]:
                return await self._act(game_id, action, json.loads(body))
        raise DeviceRefusalError("not_on_device")

    async def _summaries(self, game_ids: list[str]) -> object:
        found = []
        for game_id in game_ids:
            with suppress(RefusalError):  # One game that is gone or damaged must not hide the others.
                found.append(views.summary(await self._games.table(game_id), OWNER))
        return found

    async def _tell_of(self, table: Table, topic: str, query: dict[str, str]) -> object:
        if table.game is None:
            raise RefusalError("not_started")
        match topic:
            case "record":
                return write_record(table.record())
            case "replay":
                return replay_view(table.record())
            case "chances":
                game = analyses.game_as_shown(table, query.get("position"))
                return {"seq": table.seq, **await with_data(self._browser, lambda: analyses.chances(game))}
        raise DeviceRefusalError("not_on_device")

    async def _act(self, game_id: str, action: str, fields: dict[str, Any]) -> object:
        match action:
            case "rematch":
                return {"id": await self._games.rematch(game_id)}
            case "hint":
                table = await self._games.table(game_id)
                if (game := table.game) is None:
                    raise RefusalError("not_started")
                return {"seq": table.seq, **await with_data(self._browser, lambda: analyses.hint(game))}
            # These three do what the server does unasked. The page asks, so bots rest in a game that is left.
            case "follow":
                await self._games.tell_past(game_id, fields["after"])
                return {}
            case "prepare":
                await prepare_bots(self._browser, await self._games.table(game_id))
                return {}
            case "bot":
                return {"acted": await play_bot(self._browser, self._games, game_id)}
        return views.state(await self._games.submit(game_id, _command(action, fields)))


def _command(action: str, fields: dict[str, Any]) -> commands.Command:
    match action:
        case "start":
            return commands.Start(OWNER, **fields)
        case "roll":
            return commands.Roll(OWNER, **fields)
        case "move":
            return commands.Play(OWNER, **fields)
        case "undo":
            return commands.Undo(OWNER, **fields)
        case "redo":
            return commands.Redo(OWNER, **fields)
        case "name":
            return commands.Rename(OWNER, parse_color(fields["color"]), fields["name"])
        case "end":
            return commands.End(OWNER)
    raise DeviceRefusalError("not_on_device")
