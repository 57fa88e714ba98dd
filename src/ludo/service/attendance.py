"""What players see of each other beyond the game, on every server: presence and reactions."""

import asyncio
import json
import time

from pydantic import TypeAdapter

from ludo.server.live.followers import Follower
from ludo.server.live.turn_timers import TurnTimers
from ludo.server.storage.notices import Notice, Notices
from ludo.service.hub import Hub
from ludo.service.live_game import LiveGame
from ludo.service.scheduling import BackgroundTasks
from ludo.tables import protocol, views
from ludo.tables.events import Event, Moved, Rolled
from ludo.tables.waiting import Presence, Shown

REACTIONS = ("thumbs_up", "laugh", "wow", "sad", "angry", "good_game")
# A crowd that arrives together is announced once, not once for each of them to each of them.
_GATHER_SECONDS = 0.05
# Several times a notice's way there and back. If the answer is late, a wait only seems longer than it is.
_ANSWER_SECONDS = 0.2
_PRESENCE = TypeAdapter(Presence)


class Attendance:
    def __init__(self, hub: Hub, timers: TurnTimers, background: BackgroundTasks) -> None:
        self._hub = hub
        self._timers = timers
        self._background = background
        self.notices = Notices(hub.store, self._receive)
        hub.observers.append(self._observe)

    def arrive(self, live: LiveGame, follower: Follower) -> None:
        live.audience.followers.add(follower)
        self.recount(live, ask_others=len(live.audience.followers) == 1)

    def leave(self, live: LiveGame, follower: Follower) -> None:
        live.audience.followers.discard(follower)
        live.used_at = time.monotonic()  # or the game could leave memory at once, and with it who left when
        self.recount(live)

    def recount(self, live: LiveGame, *, ask_others: bool = False) -> None:
        grants = [live.table.grant_of(follower.token_hash) for follower in live.audience.followers]
        self._note(live, live.audience.here.recounted(grants, time.time()), ask_others=ask_others)

    def note_shown(self, live: LiveGame, follower: Follower, seq: int) -> None:
        """A player's page has caught up, so the turn timer need not allow for it any longer."""
        colors = live.table.colors_of(follower.token_hash)
        if colors and live.table.shown_seq <= seq <= live.table.seq:
            self._note(live, live.audience.here.having_shown(colors, Shown(seq, time.time())))

    async def learn_from_others(self, live: LiveGame) -> None:
        """Before a command that turns on who is away: its sender may be connected to another server."""
        if self.notices.is_shared and not live.audience.followers:
            live.audience.forget_silent_servers()
            self._report(live, ask_others=True)
            await asyncio.sleep(_ANSWER_SECONDS)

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

    def _note(self, live: LiveGame, here: Presence, *, ask_others: bool = False) -> None:
        live.audience.here = here
        self._report(live, ask_others=ask_others)
        self._announce(live)

    def _report(self, live: LiveGame, *, ask_others: bool = False) -> None:
        if self.notices.is_shared:
            presence = _PRESENCE.dump_python(live.audience.here, mode="json")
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
        if live.audience.followers and not isinstance(event, Rolled | Moved):
            self.recount(live)  # a token may have gained or lost a seat

    def _receive(self, server: str, notice: Notice) -> None:
        live = self._hub.games.get(notice["game"])
        if live is None:
            return
        if "presence" in notice:
            before = live.audience.everywhere
            live.audience.hear(server, _PRESENCE.validate_python(notice["presence"]))
            if notice["asks"]:
                self._report(live)
            if live.audience.everywhere != before:
                self._announce(live)
        elif "frame" in notice:
            live.audience.push(notice["frame"])
        elif live.audience.followers:
            name = f"following {live.table.id} to {notice['seq']}"
            self._background.start(name, self._hub.refresh(live, up_to=notice["seq"]))
