"""Seats and rights pass from tokens to people, and each token becomes a device of its person.

Until now a game's events said which tokens held which seats. They are replayed here for the last time, by the
rules that they were written under. An event only gains fields, and a damaged game or club is left as it is.
"""

import base64
import hashlib
import hmac
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Json = dict[str, Any]

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
_COLORS = ("red", "green", "yellow", "blue", "orange", "purple")
_HOST = "host"  # in a token's holdings, beside colours; and the id of a host who is nobody else
_ORGANISER = "organiser"  # the id of one who does not play
_SERIES_AT_ONCE = 200
_EVENTS = r"""
    SELECT series, id, token_key, events.seq, {} AS body FROM games JOIN events ON game_id = id
    WHERE series IN :series AND body NOT LIKE '%"type"\:"roll"%' AND body NOT LIKE '%"type"\:"move"%'
    ORDER BY series, generation, id, events.seq
"""


def upgrade() -> None:
    people = op.create_table(
        "people",
        sa.Column("series", sa.String(32), primary_key=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "deleted_games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column(
            "series", sa.String(32), sa.ForeignKey("people.series", ondelete="CASCADE"), nullable=False
        ),
    )
    op.create_index("ix_deleted_games_series", "deleted_games", ["series"])
    op.create_table(
        "deleted_clubs",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.add_column("club_games", sa.Column("hinted_for", sa.Text))
    op.execute(f"UPDATE club_games SET hinted_for = '{' '.join(_COLORS)}' WHERE hinted")

    db, clubs = op.get_bind(), dict[str, Json]()
    # SQLite's driver would fail a whole query for one damaged cell that is not UTF-8.
    column = "CAST(body AS BLOB)" if db.dialect.name == "sqlite" else "body"
    of_series_wanted = sa.text(_EVENTS.format(column)).bindparams(sa.bindparam("series", expanding=True))
    for club_id, body in db.execute(sa.text(f"SELECT id, {column} FROM clubs")).all():
        with suppress(*_DAMAGE):
            clubs[club_id] = _with_devices(json.loads(body))
    restate = sa.text("UPDATE events SET body = :body WHERE game_id = :game AND seq = :seq")
    every = list(db.scalars(sa.text("SELECT DISTINCT series FROM games")))
    for start in range(0, len(every), _SERIES_AT_ONCE):
        rows = db.execute(of_series_wanted, {"series": every[start : start + _SERIES_AT_ONCE]}).all()
        added, changed = [], []
        for series, of_series in groupby(rows, lambda row: row.series):
            games = list(_replayed(of_series))
            with suppress(*_DAMAGE):
                added.append({"series": series, "revision": 1, "body": _text(_people_of(games, clubs))})
                changed += [
                    {"game": game.id, "seq": seq, "body": _text(event)}
                    for game in games
                    for seq, event in game.stamped.items()
                ]
        for statement, values in ((people.insert(), added), (restate, changed)):
            if values:
                db.execute(statement, values)
    for club_id, club in clubs.items():
        db.execute(
            sa.text("UPDATE clubs SET body = :body WHERE id = :id"), {"id": club_id, "body": _text(club)}
        )


def _text(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def _with_devices(club: Json) -> Json:
    """A club had one organiser, whose tokens all said so."""
    tokens = club.pop("tokens")
    person_of = {key: holder.get("member") or _ORGANISER for key, holder in tokens.items()}
    organisers = dict.fromkeys(person_of[key] for key in reversed(tokens) if tokens[key].get("is_organiser"))
    devices = {key: {"people": [person]} for key, person in person_of.items()}
    return {**club, "devices": devices, "organisers": list(organisers)}


@dataclass
class _Stay:
    """One person's time in one seat of one game."""

    color: str
    stamp: Any  # the event or the seat that takes the person's id
    is_from_start: bool
    id: str  # unless they came from an earlier game
    ever: set[str] = field(default_factory=set)
    holders: set[str] = field(default_factory=set)


class _Game:
    def __init__(self, game_id: str, token_key: str) -> None:
        self.id, self.token_key = game_id, token_key
        self.kinds: dict[str, str] = {}
        self.held: dict[str, set[str]] = {}  # by token
        self.ever_host: set[str] = set()
        self.unopened: set[str] = set()
        self.losses: dict[str, str] = {}
        self.stays: list[_Stay] = []
        self.seated: dict[str, _Stay] = {}
        self.joins: dict[str, tuple[_Stay, str, str]] = {}
        self.stamped: dict[int, Json] = {}
        self.club: Json | None = None

    def holders(self, thing: str) -> set[str]:
        return {token for token, held in self.held.items() if thing in held}

    def follow(self, seq: int, event: Json) -> None:
        match event["type"]:
            case "created":
                self.club, self.unopened = event.get("club"), set(event.get("unopened_links", ()))
                for token, (colors, is_host) in event["grants"].items():
                    self._give(token, {*colors, *[_HOST] * is_host})
                for color, seat in event["seats"].items():
                    self._sit(seq, event, color, seat[0], seat)
            case "joined":
                self._sit(seq, event, event["color"], "human", event)
                self._give(event["token_hash"], {event["color"]})
                if event["retry"]:
                    stay = self.seated[event["color"]]
                    self.joins[event["retry"]] = stay, event["token_hash"], event["fingerprint"]
            case "seat" if (kind := event["seat"] and event["seat"][0]) != self.kinds[event["color"]]:
                self.seated.pop(event["color"], None)
                self._take({event["color"]}, None)
                self._sit(seq, event, event["color"], kind, event["seat"])
                for token in self.holders(_HOST) if kind == "human" else ():
                    self._give(token, {event["color"]})
            case "link":
                linked = {*event["colors"], *[_HOST] * event["is_host"]}
                if event.get("shuts_out"):
                    self._take(linked, "replaced", but=event.get("kept_by"))
                if event.get("kept_by"):
                    self.unopened.add(event["token_hash"])
                self._give(event["token_hash"], linked)
            case "claimed":
                self._claim(seq, event)
            case "club":
                self.club = event["club"]

    def _claim(self, seq: int, event: Json) -> None:
        link = event["link_hash"]
        offered = set(self.held.get(link, ()))
        held = {
            each for each in self.held.get(event.get("held_hash") or "", ()) if self.kinds.get(each) != "bot"
        }
        if link in self.unopened:
            self._take(offered, "moved", but=link)
            self.unopened.discard(link)
        for color in [each for each in offered if self.kinds.get(each) == "bot"]:
            event["color"] = color
            self._sit(seq, event, color, "human", event)
        self._give(event["token_hash"], offered | held)

    def _sit(self, seq: int, event: Json, color: str, kind: str, stamp: Any) -> None:
        self.kinds[color] = kind
        if kind == "human":
            holders = self.holders(color)
            stay = self.seated[color] = _Stay(
                color, stamp, seq == 1, f"{self.id[:8]}-{seq}-{color}", {*holders}, holders
            )
            self.stays.append(stay)
            self.stamped[seq] = event

    def _give(self, token: str, things: set[str]) -> None:
        self.held.setdefault(token, set()).update(things)
        self.losses.pop(token, None)
        self.ever_host.update([token] * (_HOST in things))
        for color in things & self.seated.keys():
            self.seated[color].ever.add(token)
            self.seated[color].holders.add(token)

    def _take(self, things: set[str], loss: str | None, but: str | None = None) -> None:
        for thing in things:
            for token in self.holders(thing) - {but}:
                self.held[token].discard(thing)
                self.losses |= {token: loss} if loss else {}
                if thing in self.seated:
                    self.seated[thing].holders.discard(token)


def _replayed(rows: Iterator[Any]) -> Iterator[_Game]:
    for (game_id, token_key), events in groupby(rows, lambda row: (row.id, row.token_key)):
        game = _Game(game_id, token_key)
        with suppress(*_DAMAGE):
            for row in events:
                game.follow(row.seq, json.loads(row.body))
            yield game


def _people_of(games: list[_Game], clubs: dict[str, Json]) -> Json:
    """Someone is the same person in a rematch if a token of theirs holds the same seat there."""
    holders: dict[str, set[str]] = {_HOST: set()}  # by person
    known_by: dict[tuple[str, str], str] = {}  # by colour and token
    devices: dict[str, Json] = {}
    for game in games:
        earlier = dict(known_by)
        for stay in game.stays:
            same = (
                earlier[stay.color, token] for token in sorted(stay.ever) if (stay.color, token) in earlier
            )
            stay.id = next(same, stay.id) if stay.is_from_start else stay.id
            holders[stay.id] = (holders.get(stay.id, set()) - stay.ever) | stay.holders
            known_by |= {(stay.color, token): stay.id for token in stay.ever}
            if isinstance(stay.stamp, list):
                stay.stamp.append(stay.id)
            else:
                stay.stamp["person"] = stay.id
        holders[_HOST] = (holders[_HOST] - game.ever_host) | game.holders(_HOST)
        devices |= {token: _device(game, token) for token in game.held}

    # Rights that no one person's devices have alone stay with the devices that had them.
    hosts = holders.pop(_HOST)
    host = next((person for person, tokens in holders.items() if tokens == hosts), _HOST) if hosts else None
    for person, tokens in (holders | {host or _HOST: hosts}).items():
        for token in tokens:
            devices[token]["people"].append(person)
    joins = {key: [stay.id, *rest] for game in games for key, (stay, *rest) in game.joins.items()}
    people = {"devices": devices, "host": host, "joins": joins}
    if games and (tie := games[-1].club) and tie["id"] in clubs:
        _tie_to_club(people, games, clubs[tie["id"]])
    return people


def _device(game: _Game, token: str) -> Json:
    invited = [color for color in game.held[token] if game.kinds.get(color) == "bot"]
    if invited and len(game.held[token]) == 1:
        return {"people": [], "kind": "link", "invites_to": {"game": game.id, "color": invited[0]}}
    kind = "key" if token in game.unopened else "device"
    return {"people": [], "kind": kind, "loss": game.losses.get(token)}


def _tie_to_club(people: Json, games: list[_Game], club: Json) -> None:
    """Each token comes to stand or fall with a device of the club, whose person it then speaks for."""

    def now_known_as(member: str) -> str:
        return str(club["members"][member].get("merged_into") or member)

    member_of = {
        stay.id: now_known_as(member)
        for game in games
        for color, stay in game.seated.items()
        if (member := (game.club or {}).get("members", {}).get(color)) in club["members"]
    }
    sitters = {*member_of.values(), *club["organisers"]}
    from_sitting = {
        _seat_token(game.token_key, key): key
        for key, device in club["devices"].items()
        if sitters.intersection(device["people"]) and "kind" not in device
        for game in games
    }
    host, host_in_club = people["host"], None
    for token, device in people["devices"].items():
        members = [member_of[person] for person in device["people"] if person in member_of]
        device["via"] = token if token in club["devices"] else from_sitting.get(token)
        if members and not device["via"]:
            # Nothing says which device made this one. So it is given one that no token opens.
            member = next(
                (each for each in members if not club["members"][each].get("is_removed")), members[0]
            )
            device["via"] = f"games of {member}"
            speaks_for = [] if club["members"][member].get("is_removed") else [member]
            club["devices"][device["via"]] = {
                "people": speaks_for,
                "kind": "unknown",
                "loss": None if speaks_for else "left_club",
            }
        if host in device["people"] and device["via"]:
            host_in_club = host_in_club or next(iter(club["devices"][device["via"]]["people"]), None)
    if (games[0].club or {}).get("round"):  # the host of a tournament's table is whoever organises the club
        people["host"] = None
    elif host_in_club:
        people["host"] = host_in_club
        for device in people["devices"].values():
            device["people"] += [host_in_club] * (host in device["people"])


def _seat_token(token_key: str, club_token_hash: str) -> str:
    """The hash of the token that a club's device was given for a game."""
    derived = hmac.digest(bytes.fromhex(token_key), f"sit {club_token_hash}".encode(), "sha256")
    return hashlib.sha256(base64.urlsafe_b64encode(derived[:24])).hexdigest()
