"""Host, Origin, headers and the stated limits."""

import pytest
from websockets.exceptions import InvalidStatus

from ludo import LudoError
from ludo.core.records.reading import RECORD_BYTES
from ludo.server.addresses import Addresses, client_of, parse_base_url
from ludo.server.http.endpoints import STATUSES
from ludo.service.limits import Limits
from tests.support.client import TWO_HUMANS, RemoteGame, client_for, ok, refusal
from tests.support.server import ServerProcess, wait_until


def socket_status(game, **options):
    try:
        with game.follow(**options):
            return 101
    except InvalidStatus as refused:
        return refused.response.status_code


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    limits = "games_per_hour=3 requests_per_minute=40 sockets_per_address=2 sockets=3 events_per_game=5"
    flags = [f"--limit={limit}" for limit in f"{limits} body_bytes=200 analyses_per_minute=2".split()]
    with ServerProcess(tmp_path_factory.mktemp("strict"), *flags, "--public-url=https://ludo.test") as server:
        yield server


@pytest.fixture
def visitor(strict, request):
    """A client that comes through a proxy on this machine, and so has limits of its own."""
    label = f"visitor-{request.node.name}"
    with client_for(strict, headers={"X-Forwarded-For": label}) as client:
        yield client


@pytest.mark.parametrize("host", ["evil.test", "127.0.0.1.evil.test", "localhost.evil.test:80", "[", ""])
def test_a_loopback_server_refuses_other_host_names(client, host):
    assert refusal(client.get("/api/health", headers={"Host": host})) == (403, "forbidden")


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1"])
def test_a_page_from_another_origin_can_neither_command_nor_watch(client, origin):
    response = client.post("/api/games", json={"seats": TWO_HUMANS}, headers={"Origin": origin})
    assert refusal(response) == (403, "forbidden")
    assert socket_status(RemoteGame.create(client), origin=origin) == 403


def test_the_servers_own_page_is_let_in(server, client):
    assert socket_status(RemoteGame.create(client), origin=server.url) == 101
    ok(client.get("/api/health", headers={"Host": "localhost:9", "Origin": "http://localhost:9"}))


def test_the_public_url_is_let_in_and_is_the_one_shared(visitor):
    ok(visitor.get("/api/health", headers={"Host": "ludo.test", "Origin": "https://ludo.test"}))
    ok(visitor.get("/api/health", headers={"Origin": "https://ludo.test"}))
    network = ok(visitor.get("/api/internal/network"))
    assert network == {"url": "https://ludo.test", "can_open": False, "home_only": False, "has_tunnel": False}


def test_a_server_open_to_the_network_answers_to_any_name():
    assert Addresses("0.0.0.0", 80).admits_host("kitchen-laptop.local")


@pytest.mark.parametrize("path", ["/", "/api/health", "/nothing"])
def test_every_answer_carries_a_strict_content_security_policy(client, path):
    headers = client.get(path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"


def test_an_oversize_body_is_refused_even_without_a_stated_length(visitor):
    assert refusal(visitor.post("/api/games/x/join", content=iter([b" " * 150] * 2))) == (413, "too_large")


@pytest.mark.parametrize("path", ["/api/internal/records", "/api/internal/review"])
def test_an_upload_may_be_as_large_as_a_record_and_no_larger(client, path):
    assert refusal(client.post(path, content=b" " * (RECORD_BYTES + 1))) == (413, "too_large")


def test_new_games_are_limited_for_each_address(strict, visitor):
    for _ in range(3):
        RemoteGame.create(visitor)
    refused = visitor.post("/api/games", json={"seats": TWO_HUMANS})
    assert refusal(refused) == (429, "rate_limited")
    assert 0 < int(refused.headers["retry-after"]) <= 1200
    with client_for(strict) as neighbour:
        RemoteGame.create(neighbour)


def test_requests_are_limited(visitor):
    statuses = [visitor.get("/api/health").status_code for _ in range(80)]
    assert statuses[:40] == [200] * 40
    assert 429 in statuses


def test_costly_requests_have_a_tighter_limit(visitor):
    assert [visitor.get("/api/internal/qr?text=a").status_code for _ in range(3)] == [200, 200, 429]


def test_sockets_are_limited_for_each_address_and_in_all(visitor):
    game = RemoteGame.create(visitor)
    second, third = ({"additional_headers": {"X-Forwarded-For": name}} for name in ("second", "third"))
    with game.follow(), game.follow():
        assert socket_status(game) == 429
        with game.follow(**second):
            assert socket_status(game, **third) == 429
    wait_until(lambda: socket_status(game) == 101)


def test_a_game_that_reaches_its_limit_can_still_be_ended(visitor):
    game = RemoteGame.create(visitor)
    assert "limit of 5 events" in game.act(game.play(3)).json()["error"]
    assert ok(game.internal("end"))["status"] == "over"


def test_one_ipv6_household_is_one_visitor():
    assert client_of("2001:db8::1") == client_of("2001:db8::2") != client_of("2001:db8:0:1::1")
    assert client_of("::ffff:127.0.0.1") == "127.0.0.1"


@pytest.mark.parametrize("setting", ["socket=5", "sockets", "sockets=0", "sockets=-1", "sockets=many"])
def test_a_mistyped_limit_is_refused(setting):
    with pytest.raises(LudoError, match="limit"):
        Limits.parse([setting])


def test_a_public_url_is_spelt_as_browsers_spell_an_origin():
    assert parse_base_url("HTTPS://Ludo.Test:443/") == "https://ludo.test"
    assert parse_base_url("http://[::1]:81") == "http://[::1]:81"
    for text in ("ludo.test", "ftp://ludo.test", "https://ludo.test/games", "http://a b", "http://x:y"):
        with pytest.raises(LudoError, match="address"):
            parse_base_url(text)


def test_each_refusal_code_keeps_its_status():
    statuses = {
        401: ["unauthorized"],
        403: ["forbidden", "not_your_turn"],
        404: ["not_found"],
        409: ["conflict", "stale"],
        413: ["too_large"],
        422: ["bad_request", "illegal_move"],
        429: ["rate_limited"],
        503: ["storage", "unavailable"],
    }
    assert {code: status for status, codes in statuses.items() for code in codes} == STATUSES
