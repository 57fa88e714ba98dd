"""Which device speaks for whom, in a room or a club. A device is known by the hash of its token.

It is stored field for field, and must always load: a new field needs a default, and none is ever renamed.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from ludo.core.color import Color

# A `link` does nothing until it is exchanged for a device, once. A `key` is a link that is kept: it can be
# opened again and again, and works as a token too. Neither shows that anybody has a device. Nor does a club's
# `unknown`, which no token opens: it stands for whichever device made a game before anyone noted that.
Kind = Literal["device", "key", "link", "unknown"]
# Why a device last lost something. Its person: was given a new link, moved to another device, was let back in
# on another, lost their seat, left the club, or stopped organising it. Or a link was used.
Loss = Literal["replaced", "moved", "returned", "reopened", "removed", "left_club", "stepped_down", "used"]

# More than anyone has. Beyond it, the oldest of that kind stops working.
MOST_OF_A_KIND = 20
_REQUESTS_PER_PERSON = 3
# Devices that speak for nobody are kept only so that they can be told why.
_MOST_SPARE = 200


@dataclass(frozen=True, slots=True)
class Request:
    """To be let back in as a person."""

    person: str
    until: float
    is_declined: bool = False


@dataclass(frozen=True, slots=True)
class BotSeat:
    game: str
    color: Color


@dataclass(frozen=True, slots=True)
class Device:
    people: tuple[str, ...] = ()  # several, where they share a screen
    kind: Kind = "device"
    loss: Loss | None = None
    request: Request | None = None
    maker: str | None = None  # of a link, which is void once that device has been shut out
    used_by: str | None = None
    invites_to: BotSeat | None = None
    via: str | None = None  # in a club's game, the club's device, with which this one stands or falls

    @property
    def speaks_for(self) -> tuple[str, ...]:
        return () if self.kind == "link" else self.people

    def plus(self, *people: str) -> "Device":
        return replace(self, people=tuple(dict.fromkeys((*self.people, *people))), loss=None, request=None)


Devices = Mapping[str, Device]  # the oldest first


def with_device(devices: Devices, key: str, device: Device) -> Devices:
    devices = {each: known for each, known in devices.items() if each != key}
    for person in device.people:
        alike = [
            each for each, known in devices.items() if known.kind == device.kind and person in known.people
        ]
        for oldest in alike[: 1 - MOST_OF_A_KIND]:
            devices[oldest] = _without(devices[oldest], [person], "replaced")
    return trimmed({**devices, key: device}, lambda known: bool(known.people))


def trimmed(devices: Devices, matters: Callable[[Device], bool]) -> Devices:
    spare = [key for key, device in devices.items() if not matters(device)]
    dropped = set(spare[:-_MOST_SPARE])
    return {key: device for key, device in devices.items() if key not in dropped}


def shut_out(
    devices: Devices, people: Collection[str], loss: Loss, *, but: str | None = None, only: Kind | None = None
) -> Devices:
    return {
        key: _without(device, people, loss) if key != but and only in (None, device.kind) else device
        for key, device in devices.items()
    }


def _without(device: Device, people: Collection[str], loss: Loss) -> Device:
    left = tuple(person for person in device.people if person not in people)
    return device if left == device.people else replace(device, people=left, loss=loss)


def used_up(devices: Devices, link: str, by: str) -> Devices:
    return {**devices, link: Device(kind="link", loss="used", used_by=by)}


def is_used_by(devices: Devices, link: str, by: str) -> bool:
    """So that opening a link can be sent again."""
    return link in devices and devices[link].used_by == by and bool(devices.get(by, Device()).people)


def asking(devices: Devices, key: str, request: Request, now: float) -> Devices:
    rivals = [each for each, other in pending(devices, now).items() if other.person == request.person]
    for oldest in [each for each in rivals if each != key][: 1 - _REQUESTS_PER_PERSON]:
        devices = withdrawn(devices, oldest)
    return with_device(devices, key, replace(devices.get(key, Device()), request=request))


def pending(devices: Devices, now: float) -> dict[str, Request]:
    requests = {key: device.request for key, device in devices.items() if device.request}
    return {key: each for key, each in requests.items() if now < each.until and not each.is_declined}


def withdrawn(devices: Devices, key: str) -> Devices:
    return {**devices, key: replace(devices[key], request=None)} if key in devices else devices


def declined(devices: Devices, key: str) -> Devices:
    request = devices[key].request
    return {**devices, key: replace(devices[key], request=request and replace(request, is_declined=True))}


def let_in(devices: Devices, key: str, person: str) -> Devices:
    """The person's other devices are shut out, and any others that ask to be them are turned down."""
    for other, device in devices.items():
        if other != key and device.request and device.request.person == person:
            devices = declined(devices, other)
    return with_device(shut_out(devices, [person], "returned", but=key), key, devices[key].plus(person))


def check_code(key: str) -> int:
    """Three digits that both screens show, so that whoever approves can tell two who ask apart."""
    return 100 + int.from_bytes(key.encode()) % 900
