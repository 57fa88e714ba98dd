"""Who belongs to a club, and who organises it. `by` is the hash of the token that asks."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ludo.clubs.club import Club, ClubPolicy, Member
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.names import checked_name, name_key
from ludo.tables import devices
from ludo.tables.devices import Device
from ludo.tables.refusals import RefusalError

# Those who were removed or merged stay in the club's body, which must not grow without end.
EVER_PER_PLACE = 4


def found(club_id: str, name: str, founder: str, device: str, token_key: str, now: float) -> Club:
    return Club(club_id, checked_name(name), now, token_key, {device: Device((founder,))}, (founder,))


def join(club: Club, by: str | None, device: str, member: str, name: str, policy: ClubPolicy) -> Club:
    """A new member on a new device. It can be sent again, and an organiser's admits them at once."""
    if device in club.devices:
        earlier = club.member_of(device)
        if earlier is None or name_key(club.name_of(earlier)) != name_key(name):
            raise RefusalError("key_reused")
        return club
    club.check_invited(by)
    is_admitted = club.person_of(by) in club.organisers
    if not (club.is_open or is_admitted):
        raise ClubRefusalError("club_is_closed")
    club = with_member(club, member, name, policy, is_admitted=is_admitted)
    return replace(club, devices=devices.with_device(club.devices, device, Device((member,))))


def start_playing(club: Club, by: str, spare_id: str, name: str, policy: ClubPolicy) -> Club:
    """An organiser becomes a member. One who was a member before begins again, under `spare_id`."""
    person = club.checked_person(by)
    if club.is_member(person):
        return club
    if person not in club.members:
        return with_member(club, person, name, policy)
    return _passed_on(with_member(club, spare_id, name, policy), person, spare_id)


def add(club: Club, by: str, member: str, name: str, policy: ClubPolicy) -> Club:
    club.check_organiser(by)
    return with_member(club, member, name, policy)


def add_all(club: Club, by: str, names: Mapping[str, str], policy: ClubPolicy) -> Club:
    """All or none, by their new ids. A name that is there already is passed over, so it can be sent again."""
    club.check_organiser(by)
    taken, added = set(map(name_key, club.roll.values())), dict[str, Member]()
    for member, name in zip(names, map(checked_name, names.values()), strict=True):
        if name_key(name) not in taken:
            taken.add(name_key(name))
            added[member] = Member(name)
    if len(added) > room_in(club, policy):
        raise ClubRefusalError("club_full", limit=policy.most_members)
    return replace(club, members={**club.members, **added})


def room_in(club: Club, policy: ClubPolicy) -> int:
    most = policy.most_members
    return max(0, min(most - len(club.roll), EVER_PER_PLACE * most - len(club.members)))


def with_member(club: Club, member: str, name: str, policy: ClubPolicy, *, is_admitted: bool = True) -> Club:
    name = _free_name(club, name, member)
    if not room_in(club, policy):
        raise ClubRefusalError("club_full", limit=policy.most_members)
    return replace(club, members={**club.members, member: Member(name, is_admitted=is_admitted)})


def admit(club: Club, by: str, members: Collection[str]) -> Club:
    club.check_organiser(by)
    admitted = {
        each: replace(club.members[each], is_admitted=True) for each in map(club.checked_member, members)
    }
    return replace(club, members={**club.members, **admitted})


def rename(club: Club, by: str, member: str, name: str) -> Club:
    member = club.checked_own(by, member)
    renamed = replace(club.members[member], name=_free_name(club, name, member))
    return replace(club, members={**club.members, member: renamed})


def merge(club: Club, by: str, member: str, into: str) -> Club:
    """They are one person, who has the devices and the rights of both."""
    club.check_organiser(by)
    gone, kept = club.checked_member(member), club.checked_member(into)
    if gone == kept:
        if member == into:
            raise ClubRefusalError("merge_with_self")
        return club
    if club.running_evening and gone in club.running_evening.entrants:
        raise ClubRefusalError("member_in_evening", name=club.name_of(gone))
    if club.members[gone].is_admitted:
        club = admit(club, by, [kept])
    merged = {each: replace(club.members[each], merged_into=kept) for each in club.ids_of(gone)}
    club = replace(club, members={**club.members, **merged}, recounts=club.recounts + 1)
    return _passed_on(club, gone, kept)


def _passed_on(club: Club, person: str, heir: str) -> Club:
    moved = {
        key: replace(each, people=(heir,)) for key, each in club.devices.items() if person in each.people
    }
    organisers = dict.fromkeys(heir if each == person else each for each in club.organisers)
    return replace(club, devices={**club.devices, **moved}, organisers=tuple(organisers))


def remove(club: Club, by: str, member: str) -> Club:
    """Their games still count for the others. An organiser who stops playing stays an organiser."""
    member = club.checked_own(by, member)
    if (evening := club.running_evening) and member in evening.entrants:
        club = replace(club, evening=replace(evening, left=evening.left | {member}))
    removed = replace(club.members[member], is_removed=True, removed_in=len(club.seasons))
    club = replace(club, members={**club.members, member: removed})
    if member == club.person_of(by) and member in club.organisers:
        return club
    return replace(
        club,
        devices=devices.shut_out(club.devices, [member], "left_club"),
        organisers=tuple(each for each in club.organisers if each != member),
    )


def appoint(club: Club, by: str, member: str) -> Club:
    club.check_organiser(by)
    member = club.checked_member(member)
    if member not in club.with_devices:
        raise ClubRefusalError("member_has_no_device", name=club.name_of(member))
    return replace(admit(club, by, [member]), organisers=tuple(dict.fromkeys((*club.organisers, member))))


def dismiss(club: Club, by: str, person: str) -> Club:
    """An organiser stops being one. One who does not play is then nobody in the club."""
    club.check_organiser(by)
    if person == club.person_of(by) and not club.may_step_down(person):
        raise ClubRefusalError("last_organiser")
    club = replace(club, organisers=tuple(each for each in club.organisers if each != person))
    if club.is_member(person):
        return club
    return replace(club, devices=devices.shut_out(club.devices, [person], "stepped_down"))


def hand_over(club: Club, by: str, member: str) -> Club:
    club, person = appoint(club, by, member), club.checked_person(by)
    return club if person == club.now_known_as(member) else dismiss(club, by, person)


def _free_name(club: Club, name: str, member: str) -> str:
    name = checked_name(name)
    key = name_key(name)
    for other, taken in club.roll.items():
        if other != member and name_key(taken) == key:
            raise ClubRefusalError("member_name_taken", name=taken)
    return name
