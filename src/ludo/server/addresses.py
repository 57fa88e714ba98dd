"""Where the server can be reached, and which Host and Origin headers that admits."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

from ludo.core.errors import LudoError

_HOME_NETWORKS = [
    ipaddress.IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|.*(virtual|vpn|wsl)", re.IGNORECASE
)
_EVERY_ADDRESS = ("0.0.0.0", "::")


def home_network_address() -> str | None:
    """This machine's address on the home network, read from its adapters: nothing is sent."""
    found = [
        (bool(_VIRTUAL_ADAPTER.match(adapter.nice_name)), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(ip.ip, str) and ipaddress.IPv4Address(ip.ip) in network
    ]
    return min(found)[2] if found else None


@lru_cache(maxsize=256)
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def trusted_proxies(setting: str) -> list[str]:
    """A comma-separated list of addresses and networks, plus each IPv4 one as a socket on `::` sees it."""
    named = [entry.strip() for entry in setting.split(",")]
    mapped = []
    for entry in named:
        with suppress(ValueError):
            network = ipaddress.IPv4Network(entry)
            prefix = f"/{96 + network.prefixlen}" if "/" in entry else ""
            mapped.append(f"::ffff:{network.network_address}{prefix}")
    return named + mapped


@lru_cache(maxsize=4096)
def client_of(address: str) -> str:
    """Whom an address counts against: an IPv6 household has a whole /64 to itself."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def parse_base_url(text: str) -> str:
    """A server's address, spelt as a browser spells it in an Origin header."""
    problem = LudoError(f"{text!r} is not a server's address, such as https://ludo.example.org")
    try:
        url = urlsplit(text.strip())
        port, host = url.port, (url.hostname or "").encode("idna").decode("ascii")
    except ValueError:
        raise problem from None
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in ("http", "https") or extras or not re.fullmatch(r"[\w.:-]+", host):
        raise problem
    is_default = port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{'' if is_default else f':{port}'}"


@lru_cache(maxsize=256)
def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


@dataclass
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    home_address: str | None = None  # set while listening on the home network
    has_tunnel: bool = False
    tunnel_url: str | None = None  # set while the tunnel is open

    def __post_init__(self) -> None:
        if self.host in _EVERY_ADDRESS:
            self.home_address = home_network_address()
        elif not is_loopback(self.host):
            self.home_address = self.host

    @property
    def local_url(self) -> str:
        """What a browser on this machine opens."""
        loopback = "::1" if ":" in self.host else "127.0.0.1"
        return http_url(loopback if self.host in _EVERY_ADDRESS else self.host, self.port)

    @property
    def shared_url(self) -> str | None:
        """What a phone can open, if anything."""
        if self.public_url is None and self.home_address is not None:
            return http_url(self.home_address, self.port)
        return self.public_url or self.tunnel_url

    def admits_host(self, header: str) -> bool:
        """A loopback server answers only to its own names, which defeats DNS rebinding."""
        if not is_loopback(self.host):
            return True
        name = _host_name(header)
        public_name = self.public_url and urlsplit(self.public_url).hostname
        return is_loopback(name) or (name != "" and name in (self.home_address, public_name))

    def admits_tunnel_host(self, header: str) -> bool:
        """Only the tunnel's listener answers to the tunnel's name, and it answers to no other."""
        return self.tunnel_url == f"https://{_host_name(header)}"

    def admits_origin(self, origin: str, host_header: str) -> bool:
        own = (self.public_url, f"http://{host_header.lower()}", f"https://{host_header.lower()}")
        return origin.lower() in own
