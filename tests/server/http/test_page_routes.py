"""The page's files, and the data that it draws from."""

import math
from itertools import pairwise
from types import SimpleNamespace

import pytest

import ludo
from ludo.server import addresses
from tests.support.client import SHORT_RULES, RemoteGame, ok, record_from, refusal


@pytest.mark.parametrize("path", ["/", "/js/main.js", "/text/en/table.json"])
def test_the_page_is_compressed_and_revalidated(client, path):
    page = client.get(path)
    assert (page.headers["content-encoding"], page.headers["cache-control"]) == ("gzip", "no-cache")
    assert client.get(path, headers={"Accept-Encoding": "identity"}).content == page.content
    assert client.get(path, headers={"If-None-Match": page.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    "path",
    [
        "/%2e%2e/__init__.py",
        "/js/",
        "/docs",
        "/api/",
        "/%00",
        "/text/en.po",
        "/text/xx/table.json",
        "/text/en/x.json",
    ],
)
def test_nothing_but_the_pages_files_is_served(client, path):
    assert refusal(client.get(path)) == (404, "not_found")


def test_a_script_has_its_media_type(client):
    assert client.get("/js/main.js").headers["content-type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize(
    ("name", "seats", "squares", "lap_end", "goal", "finish"),
    [
        ("cross", 4, 52, 51, 57, 57),
        ("six_arms", 6, 54, 53, 57, 57),
        ("german", 4, 40, 40, 41, 44),
        ("danish", 4, 52, 51, 57, 57),
    ],
)
def test_each_boards_routes_run_from_square_to_square(client, name, seats, squares, lap_end, goal, finish):
    geometry = ok(client.get(f"/api/internal/boards/{name}"))
    assert geometry["landmarks"] == {
        "yard": 0,
        "gap": 58,
        "start": 1,
        "lap_end": lap_end,
        "goal": goal,
        "finish": finish,
    }
    assert (len(geometry["routes"]), len(geometry["track"])) == (seats, squares)
    for seat, route in enumerate(geometry["routes"].values()):
        assert len(route) == finish
        assert route[0] == geometry["track"][seat * squares // seats]
        assert all(0.99 < math.dist(*hop) < 1.42 for hop in pairwise(route))


def test_an_unknown_board_is_not_found(client):
    assert refusal(client.get("/api/internal/boards/chess")) == (404, "not_found")


def test_every_value_in_the_catalog_is_one_that_the_rules_take(client):
    catalog = ok(client.get("/api/internal/catalog"))
    for switch, values in catalog["switches"].items():
        assert values[0] == catalog["presets"]["classic"][switch]
        for value in values:
            needs = catalog["allowed_with"].get(f"{switch}={value}", {})
            is_on_cross = value in catalog["boards"]["cross"]["allowed"].get(switch, values)
            given = [f"{switch}={value}", *(f"{other}={allowed[0]}" for other, allowed in needs.items())]
            rules = ludo.Rules(",".join(["classic" if is_on_cross else "german", *given]))
            assert rules.switches[switch] == value


def test_rules_are_read_for_the_page(client):
    stars = ok(client.get("/api/internal/rules", params={"rules": " Stars "}))
    assert (stars["rules"], stars["safe_squares"]) == ("stars", [0, 8, 13, 21, 26, 34, 39, 47])
    assert "unknown switch" in client.get("/api/internal/rules", params={"rules": "x=1"}).json()["error"]


def test_both_partners_are_shown_as_winners(client):
    record = record_from("red:56 green:3 yellow:57 blue:3 turn:red die:1", "teams,pawns=1")
    game = RemoteGame.create(client, dict.fromkeys(ludo.Color, "human"), record=record)
    game.play()
    assert game.view()["board"]["winners"] == ["red", "yellow"]


def test_an_uploaded_record_replays_as_its_game_does(client):
    game = RemoteGame.create(client, rules=SHORT_RULES)
    last = game.play_out()
    replay = ok(game.get("replay"))
    assert ok(client.post("/api/internal/records", content=game.record().encode("utf-16"))) == replay
    assert replay["steps"][-1]["board"]["position"] == last["position"]
    assert sum(figures["rolls"] for figures in replay["figures"].values()) == len(replay["steps"])


def test_a_huge_upload_is_replayed_too_and_a_bad_line_in_it_is_named(client):
    record = "ludo: 1\nplayers: red yellow\n" + "red 1\nyellow 1\n" * 2500
    assert len(ok(client.post("/api/internal/records", content=record))["steps"]) == 5000
    assert "line 5003" in client.post("/api/internal/records", content=record + "red 7").json()["error"]


def test_a_qr_code_is_an_image_that_holds_none_of_its_text(client):
    image = client.get("/api/internal/qr", params={"text": "<script>"})
    assert image.headers["content-type"] == "image/svg+xml"
    assert image.text.startswith("<svg")
    assert "script" not in image.text


def test_a_loopback_host_offers_no_address_and_cannot_be_opened_from_the_page(client):
    closed = {"url": None, "can_open": False, "home_only": True, "has_tunnel": False}
    assert ok(client.get("/api/internal/network")) == closed
    assert refusal(client.post("/api/internal/network/open")) == (403, "forbidden")


def test_the_home_address_is_a_real_adapters_before_a_virtual_ones(monkeypatch):
    listed = {"lo": "127.0.0.1", "vboxnet0": "192.168.56.1", "eth0": ("fe80::1", 0, 2), "wlan0": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in listed.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.home_network_address() == "10.0.0.7"
    del adapters[1:]
    assert addresses.home_network_address() is None
