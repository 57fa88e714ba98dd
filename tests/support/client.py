"""A game on a server or a `Host`, driven over its routes as a page or a script would."""

import json
import random
from contextlib import contextmanager
from types import SimpleNamespace

import httpx2
from starlette.testclient import TestClient
from websockets.sync.client import connect

import ludo
from tests.support.server import wait_until

TWO_HUMANS = {"red": "human", "yellow": "human"}
HOST_AND_GUEST = {"red": "human", "yellow": "open"}
HUMAN_AND_BOT = {"red": "human", "yellow": "bot:easy"}
# Over in a few dozen rolls, but never in fewer than ten.
SHORT_RULES = "pawns=1,start_out=1,finish=bounce,safe_squares=stars"
_SECONDS = 60


def client_for(server, **options):
    return httpx2.Client(base_url=server.url, timeout=_SECONDS, trust_env=False, **options)


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


class RemoteGame:
    """Requests carry the host's token unless another is given; `token=""` sends none."""

    def __init__(self, client, game_id, token):
        self.client, self.id, self.token = client, game_id, token
        self.tokens = {}
        self._own_die = None

    @classmethod
    def create(cls, client, seats=TWO_HUMANS, **fields):
        return cls.created(client, ok(client.post("/api/games", json={"seats": seats, **fields})), **fields)

    @classmethod
    def created(cls, client, created, **fields):
        game = cls(client, created["id"], created["token"])
        game.dice_hash = created["dice_hash"]
        if fields.get("own_dice"):
            game._own_die = random.Random(1)
        return game

    @classmethod
    def started_room(cls, client, **fields):
        game = cls.create(client, HOST_AND_GUEST, **fields)
        game.join("Asha")
        ok(game.post("start"))
        return game

    def via(self, client):
        """The same game through another server."""
        game = RemoteGame(client, self.id, self.token)
        game.tokens = self.tokens
        return game

    def post(self, action, token=None, **body):
        return self.client.post(f"/api/games/{self.id}/{action}", json=body, headers=self.headers(token))

    def internal(self, action, token=None, /, **body):
        path = f"/api/internal/games/{self.id}/{action}"
        return self.client.post(path, json=body, headers=self.headers(token))

    def get(self, part="", token=None):
        return self.client.get(
            f"/api/internal/games/{self.id}/{part}".rstrip("/"), headers=self.headers(token)
        )

    def delete(self, token=None):
        return self.client.delete(f"/api/internal/games/{self.id}", headers=self.headers(token))

    def headers(self, token=None):
        token = self.token if token is None else token
        return {"Authorization": f"Bearer {token}"} if token else {}

    def join(self, name=None, **fields):
        joined = ok(self.post("join", "", name=name, **fields))
        self.tokens[joined["color"]] = joined["token"]
        return joined["token"]

    def open_link(self, link, token="", **fields):
        """The token of the device that opens it: a new one, unless one is given."""
        return ok(self.internal("claim", token, link=link, **fields))["token"]

    def state(self):
        return ok(self.client.get(f"/api/games/{self.id}"))

    def view(self, token=None):
        return ok(self.get(token=token))

    def holds(self, token=None):
        """Its colours, "host" if it is, and why it last lost something."""
        you = self.view(token)["you"]
        return [*you["colors"], *["host"] * you["host"], *filter(None, [you.get("loss")])]

    def record(self):
        response = self.client.get(f"/api/games/{self.id}/record")
        assert response.status_code == 200, response.text
        return response.text

    def act(self, state):
        """Send the next command for whoever's turn it is: a roll, or the last legal move."""
        token = self.tokens.get(state["turn"])
        if state["legal_moves"]:
            return self.post("move", token, seq=state["seq"], move=state["legal_moves"][-1])
        return self.post("roll", token, seq=state["seq"], die=self._own_die and self._own_die.randint(1, 6))

    def play(self, commands=1):
        state = self.state()
        for _ in range(commands):
            state = ok(self.act(state))
        return state

    def play_until(self, condition):
        """Play for the people, and wait for the bots."""
        state = self.state()
        while not condition(state):
            response = self.act(state)
            state = self.state() if response.status_code in (403, 409) else ok(response)
        return state

    def play_out(self):
        return self.play_until(lambda state: state["status"] == "over")

    def wait_until_over(self):
        wait_until(lambda: self.state()["status"] == "over", "the game to end")

    def socket_url(self, after=0):
        return f"ws://{self.client.base_url.netloc.decode()}/api/games/{self.id}/events?after={after}"

    @contextmanager
    def follow(self, after=0, token=None, **options):
        with self._socket(after, **options) as socket:
            feed = Feed(socket)
            if token:
                feed.send(type="hello", token=token)
            yield feed

    @contextmanager
    def _socket(self, after, **options):
        if isinstance(self.client, TestClient):
            with self.client.websocket_connect(self.socket_url(after)) as session:
                yield SimpleNamespace(send=session.send_text, recv=lambda _: session.receive_text())
        else:
            with connect(self.socket_url(after), proxy=None, max_queue=None, **options) as socket:
                yield socket

    def events(self, after=0):
        """Every event so far."""
        last = self.state()["seq"]
        with self.follow(after) as feed:
            return [feed.event() for _ in range(after, last)]


class Feed:
    def __init__(self, socket):
        self.socket = socket

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next(self, condition):
        while not condition(message := json.loads(self.socket.recv(_SECONDS))):
            pass
        return message

    def event(self):
        """The next message that has a seq."""
        return self.next(lambda message: "seq" in message)

    def until(self, kind, **fields):
        return self.next(lambda message: message["type"] == kind and fields.items() <= message.items())


def record_from(position, rules="classic"):
    """A record that begins at a position, to create a game that stands there."""
    return ludo.Game.from_position(position, rules=rules).record()
