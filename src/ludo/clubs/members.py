"""Who belongs to a club, and which devices speak for them. `by` is the hash of the token that asks."""

from collections.abc import Mapping
from dataclasses import replace

from ludo.clubs.club import Club, ClubPolicy, Holder, Member
from ludo.clubs.refusals import ClubRefusalError
from ludo.core.names import checked_name, name_key
from ludo.tables.refusals import RefusalError

# More devices and unopened links than anyone has. Beyond it, the oldest stops working.
TOKENS_PER_HOLDER = 20
# Those who were removed or merged stay in the club's body, which must not grow without end.
_EVER_PER_PLACE = 4


def found(club_id: str, name: str, token_hash: str, token_key: str, now: float) -> Club:
    return Club(club_id, checked_name(name), now, token_key, {token_hash: Holder(is_organiser=True)})


def join(club: Club, token_hash: str, member: str, name: str, policy: ClubPolicy) -> Club:
    """A token that is a member's already stays theirs, so that a join can be sent again."""
    holder = club.tokens.get(token_hash, Holder())
    if holder.member is not None:
        return club
    if not (club.is_open or holder.is_organiser):
        raise ClubRefusalError("club_is_closed")
    # The organiser's other devices are the same person's.
    own = [key for key, each in club.tokens.items() if each == holder] or [token_hash]
    tokens = {**club.tokens, **dict.fromkeys(own, replace(holder, member=member))}
    return replace(with_member(club, member, name, policy), tokens=tokens)


def check_same_join(club: Club, token_hash: str, name: str) -> None:
    member = club.tokens.get(token_hash, Holder()).member
    if member is not None and name_key(club.name_of(member)) != name_key(name):
        raise RefusalError("key_reused")


def add(club: Club, by: str, member: str, name: str, policy: ClubPolicy) -> Club:
    club.check_organiser(by)
    return with_member(club, member, name, policy)


def with_member(club: Club, member: str, name: str, policy: ClubPolicy) -> Club:
    name = _free_name(club, name, member)
    if len(club.roll) >= policy.most_members or len(club.members) >= _EVER_PER_PLACE * policy.most_members:
        raise ClubRefusalError("club_full", limit=policy.most_members)
    return replace(club, members={**club.members, member: Member(name)})


def rename(club: Club, by: str, member: str, name: str) -> Club:
    member = club.checked_own(by, member)
    return replace(club, members={**club.members, member: Member(_free_name(club, name, member))})


def merge(club: Club, by: str, member: str, into: str) -> Club:
    club.check_organiser(by)
    gone, kept = club.checked_member(member), club.checked_member(into)
    if gone == kept:
        if member == into:
            raise ClubRefusalError("merge_with_self")
        return club
    if club.running_evening and gone in club.running_evening.entrants:
        raise ClubRefusalError("member_in_evening", name=club.name_of(gone))
    merged = {each: replace(club.members[each], merged_into=kept) for each in club.ids_of(gone)}
    tokens = {key: replace(each, member=kept) for key, each in club.tokens.items() if each.member == gone}
    return replace(
        club, members={**club.members, **merged}, tokens={**club.tokens, **tokens}, recounts=club.recounts + 1
    )


def remove(club: Club, by: str, member: str) -> Club:
    """Their games still count for the others. An organiser who stops playing stays the organiser."""
    member = club.checked_own(by, member)
    tokens = {
        key: Holder(is_organiser=True) if holder.member == member else holder
        for key, holder in club.tokens.items()
        if holder.member != member or holder.is_organiser
    }
    if (evening := club.running_evening) and member in evening.entrants:
        club = replace(club, evening=replace(evening, left=evening.left | {member}))
    removed = replace(club.members[member], is_removed=True)
    return replace(club, members={**club.members, member: removed}, tokens=tokens)


def link(club: Club, by: str, token_hash: str, member: str | None, *, shuts_out: bool) -> Club:
    """One more token: with the sender's own rights, or with no more than a member's."""
    holder = club.holder(by) if member is None else Holder(club.checked_own(by, member))
    lesser = {Holder(holder.member), Holder(holder.member, club.holder(by).is_organiser)}
    same = [key for key, each in club.tokens.items() if each in lesser and key != by]
    return _with_token(club, token_hash, holder, same if shuts_out else same[: -(TOKENS_PER_HOLDER - 2)])


def issue_organiser(club: Club, token_hash: str, *, shuts_out: bool) -> Club:
    """For whoever has the database, and so needs no token."""
    organisers = {key: holder for key, holder in club.tokens.items() if holder.is_organiser}
    holder = next(reversed(organisers.values()))
    return _with_token(club, token_hash, holder, list(organisers) if shuts_out else [])


def hand_over(club: Club, by: str, member: str) -> Club:
    club.check_organiser(by)
    member = club.checked_member(member)
    if member not in club.with_devices:
        raise ClubRefusalError("member_has_no_device", name=club.name_of(member))
    kept: Mapping[str, Holder] = {
        key: Holder(each.member, each.member == member) for key, each in club.tokens.items() if each.member
    }
    return replace(club, tokens=kept)


def _free_name(club: Club, name: str, member: str) -> str:
    name = checked_name(name)
    key = name_key(name)
    for other, taken in club.roll.items():
        if other != member and name_key(taken) == key:
            raise ClubRefusalError("member_name_taken", name=taken)
    return name


def _with_token(club: Club, token_hash: str, holder: Holder, dropped: list[str]) -> Club:
    return replace(
        club, tokens={k: v for k, v in club.tokens.items() if k not in dropped} | {token_hash: holder}
    )
