"""Changes that reach across a game and its rematches, in one write."""

from collections.abc import Callable
from contextlib import suppress

from ludo.server.storage.database import DamagedGameError
from ludo.service.hub import Hub
from ludo.service.live_game import LiveGame
from ludo.service.refusals import ServerRefusalError
from ludo.tables.apply import Step
from ludo.tables.table import Table

SeriesPlan = Callable[[list[Table]], list[Step]]


class _GrownError(Exception):
    """A rematch may have been made since the series was looked up."""


async def submit_to_series(hub: Hub, live: LiveGame, plan: SeriesPlan, *, earlier_too: bool) -> list[Table]:
    """Store what `plan` makes of a game's series, oldest first, and return them as it leaves them."""
    keys = live.table.keys
    looked_for: set[str] = set()
    games: list[LiveGame] = []

    def plan_for_whole() -> list[Step]:
        named = {game.table.rematch for game in games if game.table.rematch}
        if not named <= looked_for:
            looked_for.update(named)
            raise _GrownError
        return plan([game.table for game in games])

    while True:
        game_ids = await hub.store.read(hub.log.series, keys.series, 0 if earlier_too else keys.generation)
        looked_for.update(game_ids)
        games.clear()
        for game_id in game_ids:
            with suppress(ServerRefusalError, DamagedGameError):  # the others go on without it
                games.append(live if game_id == live.table.id else await hub.get_fresh(game_id))
        if live not in games:
            raise ServerRefusalError("no_such_game")
        with suppress(_GrownError):
            await hub.submit_plan(games, plan_for_whole)
            return [game.table for game in games]
