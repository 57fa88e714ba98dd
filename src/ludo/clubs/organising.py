"""The organiser's say over the club as a whole, and over which games count."""

from dataclasses import replace

from ludo.clubs.club import Club
from ludo.core.names import checked_name


def change_settings(
    club: Club,
    by: str,
    name: str | None = None,
    is_open: bool | None = None,
    counts_marked: bool | None = None,
) -> Club:
    club.check_organiser(by)
    if name is not None:
        club = replace(club, name=checked_name(name))
    if is_open is not None:
        club = replace(club, is_open=is_open)
    if counts_marked is not None and counts_marked != club.counts_marked:
        club = replace(club, counts_marked=counts_marked, recounts=club.recounts + 1)
    return club


def strike(club: Club, by: str, game: str, *, is_struck: bool) -> Club:
    club.check_organiser(by)
    if (game in club.struck) == is_struck:
        return club
    return replace(club, struck=club.struck ^ {game}, recounts=club.recounts + 1)
