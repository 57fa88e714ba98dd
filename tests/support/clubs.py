"""A club on a server or a `Host`, driven over its routes."""

from tests.support.client import RemoteGame, ok, record_from

COLORS = ("red", "green", "yellow", "blue")


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def reason(response):
    return response.status_code, response.json().get("reason")


class RemoteClub:
    """Members are called by their names. Requests carry the organiser's token unless `by` names another."""

    def __init__(self, client, club_id, token):
        self.client, self.id = client, club_id
        self.ids, self.tokens = {}, {"organiser": token, None: None}

    @classmethod
    def create(cls, client, *names, name="Sundays"):
        created = ok(client.post("/api/clubs", json={"name": name}))
        club = cls(client, created["id"], created["token"])
        for each in names:
            club.join(each)
        return club

    def join(self, name, by="organiser"):
        """With the organiser's token they are admitted, and with none they come by the link."""
        headers = bearer(self.tokens.get(by, by))
        joined = ok(self.client.post(f"/api/clubs/{self.id}/members", json={"name": name}, headers=headers))
        self.ids[name], self.tokens[name] = joined["member"], joined["token"]

    def request(self, method, path, by="organiser", **options):
        url = f"/api/internal/clubs/{self.id}/{path}".rstrip("/")
        return self.client.request(method, url, headers=bearer(self.tokens.get(by, by)), **options)

    def post(self, path, by="organiser", /, **body):
        return self.request("POST", path, by, json=body)

    def open_link(self, link):
        """The token of a new device."""
        return ok(self.post("claim", None, link=link))["token"]

    def view(self, by=None):
        return ok(self.request("GET", "", by))

    def standings(self):
        return ok(self.client.get(f"/api/clubs/{self.id}"))["standings"]

    def scores(self):
        return {row["name"]: (row["games"], row["wins"]) for row in self.standings()}

    def ask_for_game(self, names, by="organiser", **fields):
        members = {color: self.ids.get(name, name) for color, name in zip(COLORS, names, strict=False)}
        body = {"seats": dict.fromkeys(members, "human"), "club": self.id, "members": members, **fields}
        return self.client.post("/api/games", json=body, headers=bearer(self.tokens.get(by, by)))

    def new_game(self, *names, **fields):
        return RemoteGame.created(self.client, ok(self.ask_for_game(names, **fields)), **fields)

    def nearly_won(self, *names):
        """A game, and the move with which the first of them wins it."""
        others = " ".join(f"{color}:1" for color in COLORS[1 : len(names)])
        game = self.new_game(*names, record=record_from(f"red:56 {others} turn:red die:1", "pawns=1"))
        return game, {"seq": game.state()["seq"], "move": "56-57"}

    def won_by(self, *names):
        game, last_move = self.nearly_won(*names)
        ok(game.post("move", **last_move))
        return game

    def sit(self, game_id, by, **body):
        return RemoteGame(self.client, game_id, ok(self.post(f"games/{game_id}/sit", by, **body))["token"])
