"""Who is at each game, on every server: presence, each page's rights, reactions and the timers."""

import asyncio

from ludo.service.codec import to_json
from ludo.service.hub import Hub
from ludo.service.live_game import Follower, LiveGame
from ludo.service.log import Notice
from ludo.service.scheduling import BackgroundTasks, Timer
from ludo.service.talk import speaking_color
from ludo.tables import people_views, protocol, views
from ludo.tables.commands import CheckTimer
from ludo.tables.events import Event, Moved, Rolled
from ludo.tables.waiting import Presence, Shown, next_check

REACTIONS = ("thumbs_up", "laugh", "wow", "sad", "angry", "good_game")
# A crowd that arrives together is announced once, not once for each of them to each of them.
_GATHER_SECONDS = 0.05
# Several times a notice's way there and back. If the answer is late, a wait only seems longer than it is.
_ANSWER_SECONDS = 0.2
_POLICY_VIOLATION = 1008  # a WebSocket's close code


class Attendance:
    def __init__(self, hub: Hub, background: BackgroundTasks) -> None:
        self._hub, self._log, self._clock, self._background = hub, hub.log, hub.clock, background
        self._timers: dict[str, Timer] = {}

    def start(self) -> None:
        self._hub.observers.append(self._observe)
        self._hub.directory.observers.append(self._people_changed)
        self._log.listen(self._receive)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def arrive(self, live: LiveGame, follower: Follower) -> None:
        live.followers.add(follower)
        self._recount(live, ask_others=len(live.followers) == 1)

    def leave(self, live: LiveGame, follower: Follower) -> None:
        live.followers.discard(follower)
        live.touch()  # or the game could leave memory at once, and with it who left when
        self._recount(live)

    async def identify(self, live: LiveGame, follower: Follower, token_hash: str) -> None:
        if token_hash not in live.people.value.devices:  # another server may have just given it out
            await self._hub.refresh(live)
            await self._hub.directory.refresh([live])
        follower.token_hash = token_hash
        self._recount(live)

    def note_shown(self, live: LiveGame, follower: Follower, seq: int) -> None:
        """A player's page has caught up, so the turn timer need not allow for it any longer."""
        colors = live.rights(follower.token_hash).colors
        if colors and live.table.shown_seq <= seq <= live.table.seq:
            self._note(live, live.here.having_shown(colors, Shown(seq, self._clock.time())))

    async def learn_from_others(self, live: LiveGame) -> None:
        """Before a command that turns on who is away: its sender may be connected to another server."""
        if self._log.is_shared and not live.followers:
            live.forget_silent_servers()
            self._report(live, ask_others=True)
            await asyncio.sleep(_ANSWER_SECONDS)

    def react(self, live: LiveGame, follower: Follower, reaction: str) -> None:
        if reaction in REACTIONS and (color := speaking_color(live, follower.token_hash)):
            frame = to_json(protocol.Reaction(type="reaction", color=color, reaction=reaction))
            live.push(frame)
            self._log.notify(Notice(live.table.id, frame=frame))

    def heartbeat(self, live: LiveGame) -> None:
        for follower in live.followers:
            follower.ping()
        if any(device.request for device in live.people.value.devices.values()):
            self._tell_rights(live)  # the request may have lapsed
        self._report(live)
        if live.forget_silent_servers():
            self._announce(live)

    def set_timer(self, live: LiveGame) -> None:
        """The servers that players are connected to keep the time. Any may act on it: the log lets one."""
        if timer := self._timers.pop(live.table.id, None):
            timer.cancel()
        if not ((live.table.turn_seconds and live.here.since) or live.table.awaits_readiness):
            return
        if (seconds := next_check(live.table, live.context())) is not None:
            self._timers[live.table.id] = self._clock.call_later(seconds + 0.02, lambda: self._ring(live))

    def _ring(self, live: LiveGame) -> None:
        del self._timers[live.table.id]
        self._background.start(f"the timer of {live.table.id}", self._hub.submit(live, CheckTimer()))

    def _recount(self, live: LiveGame, *, ask_others: bool = False) -> None:
        rights = [live.rights(follower.token_hash) for follower in live.followers]
        self._note(live, live.here.recounted(rights, self._clock.time()), ask_others=ask_others)

    def _people_changed(self, live: LiveGame) -> None:
        for follower in live.followers if live.is_private else ():
            if not (follower.is_invited or live.is_visible_to([follower.token_hash, *follower.passes])):
                follower.close(_POLICY_VIOLATION)
        if live.followers:
            self._recount(live)

    def _tell_rights(self, live: LiveGame) -> None:
        context = live.context()
        for follower in live.followers:
            if follower.token_hash is not None:
                frame = to_json(
                    {"type": "you", "you": people_views.you(live.table, follower.token_hash, context)}
                )
                if frame != follower.told:
                    follower.told = frame
                    follower.push(frame)

    def _note(self, live: LiveGame, here: Presence, *, ask_others: bool = False) -> None:
        live.here = here
        self._report(live, ask_others=ask_others)
        self._announce(live)

    def _report(self, live: LiveGame, *, ask_others: bool = False) -> None:
        self._log.notify(Notice(live.table.id, presence=live.here, asks=ask_others))

    def _announce(self, live: LiveGame) -> None:
        self.set_timer(live)
        self._background.start(f"the presence in {live.table.id}", self._announce_soon(live))

    async def _announce_soon(self, live: LiveGame) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        self._tell_rights(live)
        live.push(to_json(views.presence(live.table, live.context())))

    def _observe(self, live: LiveGame, event: Event, is_ours: bool) -> None:
        self.set_timer(live)
        if is_ours:
            self._log.notify(Notice(live.table.id, seq=live.table.seq))
        if live.followers and not isinstance(event, Rolled | Moved):
            self._recount(live)  # someone may have gained or lost a seat
            if not is_ours:
                self._background.start(f"the people of {live.table.id}", self._hub.directory.refresh([live]))

    def _receive(self, server: str, notice: Notice) -> None:
        live = self._hub.games.get(notice.game)
        if live is None:
            return
        if notice.presence is not None:
            before = live.everywhere
            live.hear(server, notice.presence)
            if notice.asks:
                self._report(live)
            if live.everywhere != before:
                self._announce(live)
        elif notice.frame is not None:
            (live.push_to_players if notice.is_for_players else live.push)(notice.frame)
        elif live.followers:
            name = f"following {live.table.id} to {notice.seq}"
            self._background.start(name, self._hub.refresh(live, up_to=notice.seq))
