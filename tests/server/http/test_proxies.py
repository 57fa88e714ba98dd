"""Whose X-Forwarded-For is believed, on a socket that takes IPv4 and IPv6 alike."""

import socket

import httpx2
import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from ludo.server.addresses import trusted_proxies
from tests.support.client import TWO_HUMANS
from tests.support.server import ServerProcess

pytestmark = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")


def may_create(server, forwarded, via="127.0.0.1"):
    url, headers = f"http://{via}:{server.port}/api/games", {"X-Forwarded-For": forwarded}
    return httpx2.post(
        url, json={"seats": TWO_HUMANS}, headers=headers, trust_env=False, timeout=60
    ).is_success


def test_a_local_proxy_is_believed_and_an_ipv4_visitor_is_one_visitor_in_either_form(tmp_path):
    with ServerProcess(tmp_path, "--host=::", "--limit=games_per_hour=1") as server:
        assert may_create(server, "192.0.2.1")
        assert may_create(server, "::ffff:192.0.2.2")
        assert may_create(server, "::ffff:192.0.2.3", via="[::1]")
        assert may_create(server, "192.0.2.4", via="[::1]")
        assert not may_create(server, "::ffff:192.0.2.1")
        assert not may_create(server, "192.0.2.2", via="[::1]")
        assert not may_create(server, "192.0.2.3, ::ffff:127.0.0.1")  # through two local proxies


@pytest.mark.parametrize(
    ("setting", "is_believed"),
    [
        ("192.0.2.9, 127.0.0.1", True),
        ("127.0.0.0/30", True),
        ("::ffff:127.0.0.1", True),
        ("*", True),
        ("127.0.0.2/31", False),
        ("", False),
    ],
)
def test_only_the_proxies_that_the_host_names_are_believed(setting, is_believed):
    async def echo_client(scope, receive, send):
        await PlainTextResponse(scope["client"][0])(scope, receive, send)

    app = ProxyHeadersMiddleware(echo_client, trusted_proxies(setting))
    answer = TestClient(app, client=("::ffff:127.0.0.1", 1)).get(
        "/", headers={"X-Forwarded-For": "192.0.2.1"}
    )
    assert (answer.text == "192.0.2.1") == is_believed


def test_the_host_names_them_in_the_environment(tmp_path):
    options, environment = ("--host=::", "--limit=games_per_hour=1"), {"FORWARDED_ALLOW_IPS": "127.0.0.2"}
    with ServerProcess(tmp_path, *options, environment=environment) as server:
        assert may_create(server, "192.0.2.1")
        assert not may_create(server, "192.0.2.2")
