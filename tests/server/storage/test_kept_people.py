"""Tokens that release 6971270 gave out, of every kind. Never regenerate them.

The JSON file beside the database has the tokens, and what that release said each held in each game.
"""

import json

import pytest

from ludo.server.storage.database import open_database
from ludo.server.storage.log import SqlLog
from tests.cases import FIXTURES
from tests.server.storage.kept import fill
from tests.support.client import RemoteGame, ok
from tests.support.clubs import RemoteClub, reason
from tests.support.host import Host

KEPT = json.loads((FIXTURES / "people-r0004.json").read_text(encoding="utf-8"))


@pytest.fixture
def host(database):
    fill(database, "people-r0004")
    host = Host(lambda: SqlLog(open_database(database)), None)
    host.start()
    yield host
    host.stop()


@pytest.fixture
def club(host):
    club = RemoteClub(host.client, KEPT["club"]["id"], None)
    club.ids, club.tokens = KEPT["club"]["members"], {**KEPT["club"]["tokens"], None: None}
    return club


def kept(host, name, label):
    return RemoteGame(host.client, KEPT["games"][name], KEPT["tokens"][name.split()[0]][label])


def rights(game):
    return [each for each in game.holds() if each not in ("replaced", "moved", "reopened", "left_club")]


def test_every_token_holds_what_it_held_but_for_a_removed_members(host):
    held = {
        name: {label: rights(kept(host, name, label)) for label in each}
        for name, each in KEPT["held"].items()
    }
    assert held == {**KEPT["held"], "room 1": {**KEPT["held"]["room 1"], "gone": []}}
    scores = {
        name: RemoteGame(host.client, game, "").view()["room"]["score"]
        for name, game in KEPT["games"].items()
    }
    assert scores == KEPT["scores"]
    assert [kept(host, "family 3", label).holds() for label in ("ben", "asha's lost phone")] == [
        ["moved"],
        ["replaced"],
    ]


def test_each_is_one_person_through_the_series_and_can_be_let_back_in(host):
    game = kept(host, "family 3", "ravi")
    host.wait(60)
    new = ok(game.internal("ask", "", person=game.view()["room"]["seats"]["red"]["person"]))["token"]
    ok(game.internal("answer", request=game.view()["you"]["requests"][0]["id"]))
    for name in ("family 1", "family 3"):
        old = kept(host, name, "ben's tablet")
        assert (old.holds(new), old.holds()) == (["red", "host"], ["returned"])


def test_old_links_and_joins_can_be_sent_again(host):
    game = kept(host, "shared 1", "invitation")
    assert game.holds(game.open_link(game.token, name="Zoe")) == ["blue"]
    game = kept(host, "family 3", "yann's unopened link")
    assert game.holds(game.open_link(game.token)) == ["blue"]
    game = kept(host, "family 1", "ravi")
    again = host.client.post(
        f"/api/games/{game.id}/join", json={"name": "Ravi"}, headers={"Idempotency-Key": "ravi's key"}
    )
    assert ok(again) == {"token": game.token, "color": "yellow"}


def test_a_clubs_members_are_admitted_and_their_tokens_for_games_go_with_their_devices(host, club):
    seen = {by: club.view(by)["you"] for by in ("organiser", "Asha", "Asha's tablet", "Gone")}
    assert [(you["member"], you["is_organiser"], you["is_admitted"]) for you in seen.values()] == [
        (None, True, True),
        *[(club.ids["Asha"], False, True)] * 2,
        (None, False, False),
    ]
    assert [row["name"] for row in club.view()["standings"] if not row["has_device"]] == ["Gran"]
    assert club.sit(KEPT["games"]["table 1"], "Ravi").token == KEPT["tokens"]["table"]["ravi"]
    ok(club.post("link", member=club.ids["Asha"], replace=True))
    assert [kept(host, *each).holds() for each in (("table 1", "asha"), ("screen 2", "starter"))] == [
        ["replaced"]
    ] * 2
    assert club.post("hand-over", member=club.ids["Ben"]).is_success
    assert reason(kept(host, "table 1", "organiser").internal("end")) == (403, "only_players")


def test_the_players_of_a_series_that_was_kept_as_a_club_are_still_its_members(host):
    club = RemoteClub(host.client, KEPT["kept club"]["id"], KEPT["kept club"]["token"])
    asha = kept(host, "kept 2", "asha")
    ok(club.request("DELETE", f"members/{club.view(asha.token)['you']['member']}"))
    assert asha.holds() == ["left_club"]
