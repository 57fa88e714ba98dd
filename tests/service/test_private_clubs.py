"""A club that only its members see, and the projector's link."""

import json

import pytest
from starlette.websockets import WebSocketDisconnect

from ludo.service.routes import clubs, coach, games, members, people
from tests.support.client import SHORT_RULES, ok
from tests.support.clubs import RemoteClub, bearer, reason

NAMES = ("Asha Rao", "Ben Okafor", "Cleo Diaz", "Dev Patel")
ROUTES = [
    route for each in (games, people, coach, clubs, members) for route in each.routes if "{id}" in route.path
]


@pytest.fixture
def club(client):
    club = RemoteClub.create(client, *NAMES)
    club.tokens["projector"] = ok(club.post("projector"))["you"]["projector"]
    ok(club.post("settings", is_private=True))
    return club


def socket_to(client, game):
    return client.websocket_connect(f"ws://localhost/api/games/{game.id}/events")


def test_no_route_gives_a_name_to_anyone_outside(club, client):
    ok(club.post("settings", is_private=False))
    game = club.won_by(*NAMES[:2])
    ok(club.post("settings", is_private=True))
    ok(club.post("evenings", members=[*club.ids.values()], rounds=1, rules=SHORT_RULES))
    club.join("Newcomer", by=None)
    club.join("Removed")
    ok(club.request("DELETE", f"members/{club.ids['Removed']}"))
    club.tokens["asking"] = ok(club.post("ask", None, name="asha rao"))["token"]
    member = club.ids[NAMES[0]]
    seats = {"seats": {"red": "human", "green": "human"}, "club": club.id}
    body = {"member": member, "members": [member], "ids": [game.id], "tokens": [], "link": "x", "seq": 1}

    def naming(by):
        found, headers = set(), bearer(club.tokens[by])
        headers["Ludo-Tokens"] = club.tokens[by] or ""
        for route in ROUTES:
            if route.method == "GET" or (by != "organiser" and route.path != "internal/clubs/{id}/ask"):
                id_ = (
                    game.id
                    if route.path.split("/")[route.path.startswith("internal")] == "games"
                    else club.id
                )
                path = route.path.format(id=id_, game=game.id, member=member, person=member, number=1)
                answer = client.request(route.method, f"/api/{path}", headers=headers, json=body)
                assert answer.status_code < 500
                found |= {route.path for name in NAMES if name in answer.text}
        for path, sent in (
            ("internal/games/summaries", {"ids": [game.id]}),
            ("games", {**seats, "members": {"red": member, "green": member}}),
        ):
            found |= {
                path for name in NAMES if name in client.post(f"/api/{path}", headers=headers, json=sent).text
            }
        return found

    assert {"clubs/{id}/standings.csv", "games/{id}/record", "internal/games/summaries"} < naming("organiser")
    assert naming("projector") == {"internal/clubs/{id}/projector", "internal/clubs/{id}/projector/boards"}
    for by in (None, "Newcomer", "Removed", "asking"):
        assert naming(by) == set(), by


def test_a_newcomer_sees_the_club_once_admitted(club):
    club.join("Sam", by=None)
    door = club.view("Sam")
    assert (door["name"], door["you"]["may_see"], [row["name"] for row in door["standings"]]) == (
        "Sundays",
        False,
        ["Sam"],
    )
    assert reason(club.client.get(f"/api/clubs/{club.id}")) == (403, "club_is_private")
    ok(club.post("admit", members=[club.ids["Sam"]]))
    assert len(club.view("Sam")["standings"]) == 5


def test_asking_to_be_let_back_in_does_not_tell_whether_a_name_is_a_members(club):
    assert reason(club.post("ask", None, member=club.ids[NAMES[0]])) == (403, "club_is_private")
    known, unknown = (ok(club.post("ask", None, name=name))["token"] for name in ("ASHA  rao", "Nobody"))
    views = [club.view(token) for token in (known, unknown)]
    for view in views:
        del view["you"]["asking"]["code"]
    assert views[0] == views[1]
    (request,) = club.view("organiser")["you"]["requests"]
    ok(club.post("answer", request=request["id"]))
    assert club.view(known)["you"]["member"] == club.ids["Asha Rao"]


def test_the_projectors_link_gives_no_way_in_and_can_be_withdrawn(club):
    drawn = ok(club.post("evenings", members=[*club.ids.values()], rounds=1))["evening"]["rounds"][0][
        "tables"
    ]
    assert ok(club.post("projector"))["you"]["projector"] == club.tokens["projector"]
    invitation = ok(club.post("invitation"))["you"]["invitation"]
    shown = [ok(club.request("GET", path, "projector")) for path in ("projector", "projector/boards")]
    assert [each for each in (drawn[0]["game"], invitation) if each in json.dumps(shown)] == []
    assert reason(club.post("join", "projector", name="Sam")) == (403, "club_link_replaced")
    assert club.view(NAMES[0])["you"]["projector"] is None
    ok(club.request("DELETE", "projector"))
    assert ok(club.post("projector"))["you"]["projector"] != club.tokens["projector"]
    assert reason(club.request("GET", "projector", "projector")) == (403, "projector_link_void")
    assert club.request("GET", "projector/boards", "projector").status_code == 403


def test_a_game_is_open_to_its_link_only_while_a_guest_is_awaited(club, client):
    game = club.new_game(*NAMES[:2], seats={"red": "human", "green": "open", "yellow": "open"})
    address = f"/api/games/{game.id}"
    ok(client.get(address))
    guest = ok(client.post(f"{address}/join", json={"name": "Gus"}))["token"]
    assert reason(client.get(address)) == (403, "game_is_private")
    for token in (guest, game.token, club.tokens[NAMES[3]]):
        ok(client.get(address, headers=bearer(token)))
    club.sit(game.id, NAMES[1])
    ok(club.request("DELETE", ""))
    assert reason(client.get(address)) == (403, "game_is_private")
    ok(client.get(address, headers=bearer(guest)))


def test_a_removed_member_can_neither_follow_their_game_by_commands_nor_ask_for_a_guests_seat(club, client):
    game = club.new_game(*NAMES[:2], seats={"red": "human", "green": "open", "yellow": "open"})
    removed = club.sit(game.id, NAMES[1])
    game.join("Gus")
    ok(game.post("start"))
    guest = game.view()["room"]["seats"]["yellow"]["person"]
    assert reason(removed.post("roll", seq=0)) == (409, "stale")
    ok(club.request("DELETE", f"members/{club.ids[NAMES[1]]}"))
    assert reason(removed.post("roll", seq=0)) == (403, "game_is_private")
    asked = client.post(f"/api/internal/games/{game.id}/ask", json={"person": guest})
    assert reason(asked) == (403, "game_is_private")


def test_a_socket_is_silent_until_it_shows_a_token_and_closes_when_that_is_withdrawn(club, client):
    game = club.new_game(*NAMES[:2])
    with socket_to(client, game) as socket:
        socket.send_json({"type": "tokens", "tokens": club.tokens["projector"]})
        socket.send_json({"type": "hello", "token": "guess"})
        assert socket.receive() == {"type": "websocket.close", "code": 1008, "reason": ""}
    with socket_to(client, game) as socket:
        socket.send_json({"type": "hello", "token": club.tokens[NAMES[2]]})
        assert socket.receive_json()["type"] == "created"
        ok(club.request("DELETE", f"members/{club.ids[NAMES[2]]}"))
        with pytest.raises(WebSocketDisconnect) as closed:
            list(iter(socket.receive_json, None))
        assert closed.value.code == 1008
