"""What players see of each other beyond the game, on every server: presence and reactions."""

import asyncio
import json

from ludo.core.color import Color
from ludo.server.live.background import BackgroundTasks
from ludo.server.live.followers import Audience, Follower
from ludo.server.live.game import LiveGame
from ludo.server.live.hub import Hub
from ludo.server.live.turn_timers import TurnTimers
from ludo.server.storage.notices import Notice, Notices
from ludo.tables import protocol, views
from ludo.tables.events import Event, Joined, SeatChanged
from ludo.tables.presence import Presence

REACTIONS = ("thumbs_up", "laugh", "wow", "sad", "angry", "good_game")
# A crowd that arrives together is announced once, not once for each of them to each of them.
_GATHER_SECONDS = 0.05


class Attendance:
    def __init__(self, hub: Hub, timers: TurnTimers, background: BackgroundTasks) -> None:
        self._hub = hub
        self._timers = timers
        self._background = background
        self.notices = Notices(hub.log, self._receive)
        hub.observers.append(self._observe)

    def arrive(self, live: LiveGame, follower: Follower) -> None:
        is_first = not live.audience.followers
        if is_first:
            live.audience = Audience()  # what was heard of other servers has gone out of date
        live.audience.followers.add(follower)
        self.recount(live, ask_others=is_first)

    def leave(self, live: LiveGame, follower: Follower) -> None:
        live.audience.followers.discard(follower)
        self.recount(live)

    def recount(self, live: LiveGame, *, ask_others: bool = False) -> None:
        seated = [live.table.colors_of(follower.token_hash) for follower in live.audience.followers]
        live.audience.count({color for colors in seated for color in colors}, seated.count(()))
        self._report(live, ask_others=ask_others)
        self._announce(live)

    def react(self, live: LiveGame, follower: Follower, reaction: str) -> None:
        colors = live.table.colors_of(follower.token_hash)
        if colors and reaction in REACTIONS:
            game = live.table.game
            color = game.turn if game is not None and game.turn in colors else colors[0]
            frame = json.dumps(protocol.Reaction(type="reaction", color=color, reaction=reaction))
            live.audience.push(frame)
            self.notices.send({"game": live.table.id, "frame": frame})

    def heartbeat(self, live: LiveGame) -> None:
        for follower in live.audience.followers:
            follower.drop_if_stalled()
            follower.push('{"type":"ping"}')
        self._report(live)
        if live.audience.forget_silent_servers():
            self._announce(live)

    def _report(self, live: LiveGame, *, ask_others: bool = False) -> None:
        presence = live.audience.here._asdict()
        self.notices.send({"game": live.table.id, "presence": presence, "asks": ask_others})

    def _announce(self, live: LiveGame) -> None:
        self._timers.set(live)
        self._background.start(f"the presence in {live.table.id}", self._announce_soon(live))

    async def _announce_soon(self, live: LiveGame) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        live.audience.push(json.dumps(views.presence(live.table, live.context())))

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        if is_ours:
            self.notices.send({"game": live.table.id, "seq": live.table.seq})
        if isinstance(event, Joined | SeatChanged) and live.audience.followers:
            self.recount(live)

    def _receive(self, server: str, notice: Notice) -> None:
        live = self._hub.games.get(notice["game"])
        if live is None or not live.audience.followers:
            return
        if "seq" in notice:
            name = f"following {live.table.id} to {notice['seq']}"
            self._background.start(name, self._hub.refresh(live, up_to=notice["seq"]))
        elif "frame" in notice:
            live.audience.push(notice["frame"])
        elif "presence" in notice:
            before, heard = live.audience.everywhere, notice["presence"]
            presence = Presence(tuple(map(Color, heard["colors"])), heard["watchers"], heard["since"])
            live.audience.hear(server, presence)
            if notice["asks"]:
                self._report(live)
            if live.audience.everywhere != before:
                self._announce(live)
