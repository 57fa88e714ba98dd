"""Servers for a club to move between, and all that a club shows."""

import json
import secrets
from contextlib import contextmanager

import sqlalchemy as sa

from ludo.server.storage import schema
from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from tests.support.client import ok
from tests.support.clubs import RemoteClub, bearer
from tests.support.host import Host
from tests.support.server import wait_until

ROOMY = dict.fromkeys(("requests_per_minute", "club_changes_per_minute", "analyses_per_minute"), 10**9)


@contextmanager
def empty_host(database, **options):
    engine = open_database(database)
    with engine.begin() as db:
        for table in (schema.games, schema.people, schema.clubs, schema.deleted_clubs):
            db.execute(table.delete())
    host = Host(lambda: SqlLog(engine), None)
    host.engine = engine
    host.start(**ROOMY, **options)
    try:
        yield host
    finally:
        host.stop()


def wait_for_coach(host):
    def has_finished():
        host.client.portal.call(host.service.clubs.reviewer.wake)
        return not host.service.log.clubs.awaiting_review()

    wait_until(has_finished, "the coach")


def all_rows(host):
    with host.engine.connect() as db:
        tables = (table for table in schema.metadata.sorted_tables if table is not schema.club_tallies)
        return {table.name: set(db.execute(sa.select(table)).all()) for table in tables}


def upload(client, content, key=None, **headers):
    headers["Idempotency-Key"] = key or secrets.token_hex(16)
    return client.post("/api/internal/club-import", content=content, headers=headers)


def imported(client, content):
    made = ok(upload(client, content))
    return RemoteClub(client, made["id"], made["token"])


def export_of(club, by="organiser"):
    answer = club.request("GET", "export", by)
    assert answer.status_code == 200, answer.text
    return answer.content


def everything_shown(club):
    """To its organiser, but for devices, games in play and the numbers that only order things."""

    def get(path, **query):
        return ok(club.request("GET", path, params=query))

    def text(path):
        answer = club.client.get(f"/api/{path}", headers=bearer(club.tokens["organiser"]))
        assert answer.status_code == 200, answer.text
        return answer.text

    page, games = get(""), [get("games")]
    while games[-1]["before"]:
        games.append(get("games", before=games[-1]["before"]))
    stored = [game["id"] for each in games for game in each["games"] if game["is_stored"] and game["id"]]
    exported = get("export")["games"]
    shown = {
        "page": {**page, "you": page["you"]["person"], "in_play": None},
        "games": games,
        "members": [get(f"members/{row['member']}") for row in page["standings"]],
        "evenings": [get(f"evenings/{each['number']}") for each in page["evenings"]],
        "seasons": [get(f"seasons/{each['number']}") for each in page["seasons"]],
        "spreadsheet": text(f"clubs/{club.id}/standings.csv"),
        "exported": exported,
        "statuses": [json.loads(text(f"games/{game}"))["status"] for game in stored],
        "records": [text(f"games/{game['result']['game']}/record") for game in exported if game["record"]],
    }
    return comparable(shown)


def comparable(shown):
    if isinstance(shown, list):
        return list(map(comparable, shown))
    if not isinstance(shown, dict):
        return shown
    if shown.get("status") in ("waiting", "playing"):  # a tournament's table, which begins again
        return {"game": shown["game"], "members": [seat["member"] for seat in shown["seats"]]}
    return {
        key: comparable(each) for key, each in shown.items() if key not in ("version", "before", "has_device")
    }
