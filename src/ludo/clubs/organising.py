"""The organisers' say over the club as a whole, and over which games count."""

from dataclasses import replace
from typing import Any

from ludo.clubs.club import Club, Invitation
from ludo.core.names import checked_name


def change_settings(club: Club, by: str, name: str | None = None, **switches: bool | str | None) -> Club:
    club.check_organiser(by)
    given: dict[str, Any] = {switch: value for switch, value in switches.items() if value is not None}
    changed = replace(club, name=club.name if name is None else checked_name(name), **given)
    return replace(changed, recounts=club.recounts + (changed.counts_marked != club.counts_marked))


def replace_link(club: Club, by: str, invitation: Invitation) -> Club:
    """Members stay. Those who came by the old link, and are only asking to be let back in, do not."""
    club.check_organiser(by)
    known = {key: replace(device, request=None) for key, device in club.devices.items()}
    return replace(club, invitation=invitation, devices=known)


def set_projector_link(club: Club, by: str, link: Invitation | None) -> Club:
    """One that stands is kept, so that a second press does not void a link that has just been opened."""
    club.check_organiser(by)
    return replace(club, projector=link and (club.projector or link))


def strike(club: Club, by: str, game: str, *, is_struck: bool) -> Club:
    club.check_organiser(by)
    if (game in club.struck) == is_struck:
        return club
    return replace(club, struck=club.struck ^ {game}, recounts=club.recounts + 1)
