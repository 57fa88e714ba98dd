"""A client of the public routes, which docs/routes.md describes. Write your own after it."""

import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from ludo import Game, LudoError, Move

State = dict[str, Any]

_WORTH_ANOTHER_TRY = (429, 502, 503, 504)
_ANSWER_SECONDS = 10
_TRIES_TO_FIND_THE_SERVER = 5

logging.getLogger("websockets").addHandler(logging.NullHandler())  # or a lost connection prints a traceback


class RefusedError(LudoError):
    def __init__(self, sentence: str, code: str) -> None:
        super().__init__(sentence)
        self.code = code


class Seat:
    """`say` is told whatever its user should know."""

    def __init__(self, server: str, game_id: str, say: Callable[[str], None]) -> None:
        self.server, self.game_id, self._say = server, game_id, say
        self._headers = {"Content-Type": "application/json", "User-Agent": "fair-ludo"}
        self._token = self.color = ""

    def join(self, name: str, key: str) -> None:
        """Take an open seat in the game now being played. The same key and name get the same seat again."""
        invited_to = self.game_id
        with suppress(RefusedError):  # the join's refusal says more
            match _json_in(self._ask("current")):
                case {"id": str(current)}:
                    self.game_id = current
        match _json_in(self._ask("join", {"name": name}, {"Idempotency-Key": key})):
            case {"token": str(token), "color": str(color)}:
                self._token, self.color = token, color
                self._headers["Authorization"] = f"Bearer {token}"
            case _:
                raise LudoError(f"{self.server} is not a Fair Ludo server")
        if self.game_id != invited_to:
            self.follow_rematch(self.game_id)

    def states(self) -> Iterator[State]:
        """The game as it stands, and again whenever it changes. The socket also shows us as present."""
        while True:
            state = self._state()
            address = f"{self._address('events').replace('http', 'ws', 1)}?after={state['seq']}"
            yield state
            with suppress(OSError, WebSocketException), connect(address, max_queue=None) as socket:
                socket.send(json.dumps({"type": "hello", "token": self._token}))
                for event in map(json.loads, socket):
                    if event.get("seq", 0) > state["seq"]:
                        state = self._state()
                        yield state
            time.sleep(1)

    def act(self, state: State, choose: Callable[[Game], Move]) -> None:
        """Roll or move. What comes of it arrives as the next state."""
        seq, moves = state["seq"], state["legal_moves"]
        if not moves:
            self._command("roll", {"seq": seq})
        elif len(moves) == 1:
            self._command("move", {"seq": seq, "move": moves[0]})
        else:
            game = self.game()
            if str(game.position) == state["position"]:  # or the turn timer has played meanwhile
                self._command("move", {"seq": seq, "move": str(choose(game))})

    def game(self) -> Game:
        return Game.from_record(self._ask("record"))

    def follow_rematch(self, game_id: str) -> None:
        """The same token holds the same seat there. The others wait to hear that it is ready."""
        self.game_id = game_id
        with suppress(RefusedError):  # it has begun already, or the next state shows what is wrong
            self._ask("start", {})

    def _state(self) -> State:
        return dict(json.loads(self._ask("seat")))

    def _command(self, route: str, body: dict[str, Any]) -> None:
        try:
            self._ask(route, body)
        except RefusedError as refusal:
            # The turn timer got there first, or this very command did and its answer was lost.
            if refusal.code not in ("stale", "not_your_turn"):
                raise

    def _ask(self, route: str, body: object = None, headers: dict[str, str] | None = None) -> bytes:
        """Sends it until it is answered. That is safe, as a join has its key and a command its seq."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(self._address(route), data, self._headers | (headers or {}))
        failures = 0
        while True:
            try:
                with urlopen(request, timeout=_ANSWER_SECONDS) as response:
                    answer: bytes = response.read()
            except HTTPError as error:
                if error.code not in _WORTH_ANOTHER_TRY:
                    raise self._refusal(error) from None
                wait = error.headers.get("Retry-After", "")
                cause, seconds = f"{error.code} {error.reason}", int(wait) if wait.isdecimal() else 1
            except (OSError, HTTPException, UnicodeError) as error:
                cause, seconds = str(getattr(error, "reason", error)), 1
                if not self._token and failures + 1 >= _TRIES_TO_FIND_THE_SERVER:
                    raise LudoError(f"cannot reach {self.server}: {cause}") from None
            else:
                if failures:
                    self._say("The server answers again.")
                return answer
            if not failures:
                self._say(f"Waiting for the server ({cause}).")
            failures += 1
            time.sleep(seconds)

    def _refusal(self, error: HTTPError) -> LudoError:
        match _json_in(error.read()):
            case {"error": str(sentence), "code": str(code)}:
                return RefusedError(sentence, code)
        return LudoError(f"{self.server} answers {error.code} {error.reason}, and not as a Fair Ludo server")

    def _address(self, route: str) -> str:
        return f"{self.server}/api/games/{self.game_id}/{route}".rstrip("/")


def _json_in(answer: bytes) -> object:
    with suppress(ValueError):
        return json.loads(answer)
    return None
