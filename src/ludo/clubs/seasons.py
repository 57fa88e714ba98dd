"""A club's terms. A game belongs to the one in which it began, and each has standings of its own."""

from dataclasses import replace

from ludo.clubs.club import Club, Season
from ludo.clubs.refusals import ClubRefusalError
from ludo.tables.refusals import optional_name

MOST_SEASONS = 100


def start(club: Club, by: str, after: int, name: str | None, now: float) -> Club:
    """`after` is the season that the sender saw, so a second press starts no other."""
    club.check_organiser(by)
    if after != len(club.seasons):
        return club
    if club.running_evening:
        raise ClubRefusalError("season_in_evening")
    if after >= MOST_SEASONS:
        raise ClubRefusalError("too_many_seasons", limit=MOST_SEASONS)
    season = Season(optional_name(name), max(now, club.seasons[-1].at))
    return replace(
        club,
        seasons=(*club.seasons, season),
        recounts=club.recounts + 1,
        projected="points" if club.projected == "tournament" else club.projected,
    )


def rename(club: Club, by: str, number: int, name: str | None) -> Club:
    club.check_organiser(by)
    if not 0 < number <= len(club.seasons):
        raise ClubRefusalError("no_such_season")
    seasons = list(club.seasons)
    seasons[number - 1] = replace(seasons[number - 1], name=optional_name(name))
    return replace(club, seasons=tuple(seasons))


def take_back(club: Club, by: str, number: int) -> Club:
    """The season before the present one goes on, and gets its games."""
    club.check_organiser(by)
    if number != len(club.seasons) or number == 1:
        raise ClubRefusalError("no_such_season")
    members = {
        id_: replace(each, removed_in=min(each.removed_in, number - 1)) for id_, each in club.members.items()
    }
    return replace(club, seasons=club.seasons[:-1], members=members, recounts=club.recounts + 1)
