"""Messages between a room's players, and the nudge. Nothing of them is stored."""

import unicodedata

from ludo.core.color import Color
from ludo.core.names import name_key
from ludo.service.codec import to_json
from ludo.service.hub import Hub
from ludo.service.limits import Meters
from ludo.service.live_game import LiveGame
from ludo.service.log import Notice
from ludo.tables import protocol
from ludo.tables.refusals import RefusalError

MESSAGE_LENGTH = 140


class Talk:
    def __init__(self, hub: Hub, meters: Meters) -> None:
        self._log, self._meters = hub.log, meters

    def say(self, live: LiveGame, by: str, text: str) -> None:
        color = _speaker(live, by)
        if not live.access.allows_talk:
            raise RefusalError("talk_is_off")
        text = _one_line(text)
        if len(text) > MESSAGE_LENGTH:
            raise RefusalError("message_too_long", limit=MESSAGE_LENGTH)
        if not name_key(text):
            raise RefusalError("message_is_empty")
        self._meters.messages.spend(_sender(live, by))
        self._send(live, protocol.Message(type="message", color=color, text=text))

    def nudge(self, live: LiveGame, by: str) -> None:
        table, color = live.table, _speaker(live, by)
        awaited = [table.started_game.turn] if table.awaits_human else table.unready
        others = [each for each in awaited if each not in live.rights(by).colors]
        if not others:
            raise RefusalError("nobody_to_nudge")
        self._meters.nudges.spend(_sender(live, by))
        self._send(live, protocol.Nudge(type="nudge", color=color, to=others))

    def _send(self, live: LiveGame, message: object) -> None:
        frame = to_json(message)
        live.push_to_players(frame)
        self._log.notify(Notice(live.table.id, frame=frame, is_for_players=True))


def speaking_color(live: LiveGame, by: str | None) -> Color | None:
    """Of several people at one screen, the one whose turn it is."""
    colors, game = live.rights(by).colors, live.table.game
    return game.turn if game is not None and game.turn in colors else next(iter(colors), None)


def _speaker(live: LiveGame, by: str) -> Color:
    if not live.table.is_room:
        raise RefusalError("not_a_room")
    if (color := speaking_color(live, by)) is None:
        raise RefusalError("only_players")
    return color


def _sender(live: LiveGame, by: str) -> str:
    """A person, so that neither another device nor a rematch gives a new allowance."""
    return f"{live.table.keys.series} {live.table.seats[live.rights(by).colors[0]].person}"


def _one_line(text: str) -> str:
    shown = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(shown).split())
