"""How a club's person gets to another device: by a link, or by asking to be let back in."""

from dataclasses import replace
from hashlib import sha256

from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.names import checked_name, name_key
from ludo.tables import devices
from ludo.tables.devices import Device, Request
from ludo.tables.refusals import RefusalError

_REQUEST_SECONDS = 7 * 86_400  # an organiser may look only when the club next meets


def make_link(club: Club, by: str, link: str, member: str | None, *, shuts_out: bool) -> Club:
    """For the sender, or from an organiser for any member. It takes the place of any unopened one."""
    person = club.checked_person(by) if member is None else club.checked_own(by, member)
    known = devices.shut_out(club.devices, [person], "replaced", but=by, only=None if shuts_out else "link")
    return replace(club, devices=devices.with_device(known, link, Device((person,), "link", maker=by)))


def make_recovery_link(club: Club, by: str, key: str) -> Club:
    club.check_organiser(by)
    person = club.checked_person(by)
    known = devices.shut_out(club.devices, [person], "replaced", but=by, only="key")
    return replace(club, devices=devices.with_device(known, key, Device((person,), "key")))


def issue_key(club: Club, key: str, person: str, *, shuts_out: bool) -> Club:
    """For whoever has the database, and so needs no token."""
    known = devices.shut_out(club.devices, [person], "replaced") if shuts_out else club.devices
    return replace(club, devices=devices.with_device(known, key, Device((person,), "key")))


def offered_person(club: Club, link: str) -> str:
    """A link holds only while its maker could make it again."""
    offer = club.devices.get(link, Device())
    if offer.people and (
        offer.maker is None or club.person_of(offer.maker) in (*offer.people, *club.organisers)
    ):
        return offer.people[0]
    if offer.loss == "used":
        raise ClubRefusalError("club_link_used")
    raise ClubRefusalError("club_link_void")


def claim_link(club: Club, link: str, device: str) -> Club:
    if devices.is_used_by(club.devices, link, device):
        return club
    person, known = offered_person(club, link), club.devices
    if club.person_of(device) == person:
        return club
    _check_new(club, device)
    if known[link].kind == "link":
        known = devices.used_up(known, link, device)
    return replace(club, devices=devices.with_device(known, device, Device((person,))))


def ask_back_in(club: Club, by: str | None, device: str, member: str, now: float) -> Club:
    if club.is_private:
        club.check_may_see(by)
    return _asking(club, by, device, club.checked_member(member), now)


def ask_by_name(club: Club, by: str | None, device: str, name: str, now: float) -> Club:
    """A name that no member has gets the same answer, so that asking tells a stranger nothing."""
    key = name_key(checked_name(name))
    nobody = sha256(key.encode()).hexdigest()[:16]
    member = next((each for each, known in club.roll.items() if name_key(known) == key), nobody)
    return _asking(club, by, device, member, now)


def _asking(club: Club, by: str | None, device: str, member: str, now: float) -> Club:
    asked = club.devices.get(device, Device())
    if member in asked.people or (asked.request and asked.request.person == member):
        return club  # sent again
    club.check_invited(by)
    _check_new(club, device)
    request = Request(member, now + _REQUEST_SECONDS)
    return replace(club, devices=devices.asking(club.devices, device, request, now))


def stop_asking(club: Club, by: str) -> Club:
    return replace(club, devices=devices.withdrawn(club.devices, by))


def requests(club: Club, now: float) -> dict[str, str]:
    """The member whom each device asks to be."""
    asked = {key: club.known(each.person) for key, each in devices.pending(club.devices, now).items()}
    return {key: member for key, member in asked.items() if member and club.is_member(member)}


def answer_request(club: Club, by: str, request: str, now: float, *, approves: bool) -> Club:
    club.check_organiser(by)
    if (member := requests(club, now).get(request)) is None:
        raise RefusalError("request_is_gone")
    if not approves:
        return replace(club, devices=devices.declined(club.devices, request))
    if member == club.person_of(by):  # one slip would give the club to a stranger
        raise RefusalError("own_request")
    return replace(club, devices=devices.let_in(club.devices, request, member))


def _check_new(club: Club, device: str) -> None:
    """A device that was shut out stays so, or its tokens for games would come back to life with it."""
    if device in club.devices:
        raise RefusalError("key_reused")
