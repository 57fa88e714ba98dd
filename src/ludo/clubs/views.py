"""A club as others see it. Each field is named here, so nothing private goes out by default."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ludo.clubs import evening_views, links, points, protocol, ratings, standings
from ludo.clubs.club import Club, ClubPolicy
from ludo.clubs.evening import LEAST_ENTRANTS, MOST_ENTRANTS, MOST_ROUNDS
from ludo.clubs.evening_views import entered_view, person_view
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.results import Result, SeatOutcome, counts
from ludo.clubs.standings import PROVISIONAL_GAMES, History, Tally
from ludo.tables.devices import Device, check_code

GAMES_PER_PAGE = 20
_MOST_POINTS = 200


class Shown(NamedTuple):
    """All that a club's page is made from."""

    club: Club
    version: int
    tally: Tally
    in_play: Sequence[Result]
    past: Sequence[Result]  # the newest, with one more than a page holds if there are more
    evening_results: points.Results


def _standing(club: Club, tally: Tally, member: str, corrected: dict[str, float]) -> protocol.ClubStanding:
    form = tally.form_of(member)
    return {
        "member": member,
        "name": club.name_of(member),
        "games": form.games,
        "wins": form.wins,
        "rating": round(form.skill.rating),
        "provisional": form.games < PROVISIONAL_GAMES,
        "luck": round(form.luck / form.reviewed, 4) if form.reviewed else None,
        "cost": round(form.cost / form.reviewed, 4) if form.reviewed else None,
        "reviewed": form.reviewed,
        "points": round(form.points + corrected.get(member, 0), 2),
    }


def table_of_standings(club: Club, tally: Tally) -> list[protocol.ClubStanding]:
    return season(club, tally, len(club.seasons))["standings"]


def season(club: Club, tally: Tally, number: int) -> protocol.ClubSeason:
    if not 0 < number <= len(club.seasons):
        raise ClubRefusalError("no_such_season")
    tally, corrected = tally.of_season(club, number), standings.corrected_points(club, number)
    took_part = [
        id_
        for id_, each in club.members.items()
        if (id_ in tally.forms or id_ in corrected) and (not each.is_removed or each.removed_in > number)
    ]
    ranked = standings.ranked(club, tally, took_part if number < len(club.seasons) else None)
    return {
        **_seasons(club)[number - 1],
        "counted_games": tally.games,
        "standings": [_standing(club, tally, member, corrected) for member in ranked],
    }


def _seasons(club: Club) -> list[protocol.SeasonSummary]:
    ends = [*(each.at for each in club.seasons[1:]), None]
    return [
        {"number": number, "name": each.name, "at": each.at or club.created_at, "until": until}
        for number, (each, until) in enumerate(zip(club.seasons, ends, strict=True), start=1)
    ]


def page(shown: Shown, policy: ClubPolicy) -> protocol.ClubView:
    """As anyone who may see it does, but for `own_part`."""
    club, evening = shown.club, shown.club.evening
    return {
        "id": club.id,
        "version": shown.version,
        "name": club.name,
        "is_open": club.is_open,
        "counts_marked": club.counts_marked,
        "members_seat_others": club.members_seat_others,
        "allows_talk": club.allows_talk,
        "is_private": club.is_private,
        "projected": club.projected,
        "seasons": _seasons(club),
        "organisers": [person_view(club, person) for person in club.organisers],
        "standings": _members(club, table_of_standings(club, shown.tally)),
        "counted_games": shown.tally.games,
        "in_play": [game(club, result) for result in shown.in_play],
        "past": past_games(club, shown.past),
        "evening": evening_views.evening(club, evening, shown.evening_results) if evening else None,
        "evenings": evening_views.summaries(club),
        "limits": {
            "members": policy.most_members,
            "games": policy.most_games,
            "provisional_games": PROVISIONAL_GAMES,
            "least_entrants": LEAST_ENTRANTS,
            "most_entrants": MOST_ENTRANTS,
            "most_rounds": MOST_ROUNDS,
        },
        "you": _you(None, shown, now=0),
    }


def door(shown: Shown, by: str | None, now: float, policy: ClubPolicy) -> protocol.ClubView:
    """All that a stranger or a newcomer gets of a private club: its name, and their own place in it."""
    club, own = shown.club, shown.club.member_of(by)
    bare = Club(club.id, club.name, 0, "", {}, (), is_open=club.is_open, is_private=True)
    view = page(Shown(bare, shown.version, Tally(), (), (), {}), policy)
    rows = [_standing(club, shown.tally, own, {})] if own else []
    return {**view, "standings": _members(club, rows), "you": _you(by, shown, now)}


def projection(shown: Shown, policy: ClubPolicy) -> protocol.ClubView:
    """What the projector's link shows. It has no game's id, which would be a way in to that game."""
    view = page(shown._replace(club=replace(shown.club, organisers=()), in_play=(), past=()), policy)
    for each_round in view["evening"]["rounds"] if view["evening"] else ():
        for table in each_round["tables"]:
            table["game"] = ""
    return {**view, "evenings": [], "you": {**view["you"], "may_invite": False, "may_see": True}}


def own_part(by: str | None, now: float, shown: Shown, anyones: protocol.ClubView) -> dict[str, object]:
    """The fields of the page that depend on who asks."""
    you = _you(by, shown, now)
    return {
        "in_play": [
            {**view, "id": result.game} if _is_invited(you, view) else view
            for view, result in zip(anyones["in_play"], shown.in_play, strict=True)
        ],
        "you": you,
    }


def _you(by: str | None, shown: Shown, now: float) -> protocol.ClubYou:
    club = shown.club
    device, person, member = club.devices.get(by or "", Device()), club.person_of(by), club.member_of(by)
    is_organiser, is_admitted = person in club.organisers, club.is_admitted(person)
    in_play = points.tables_in_play(club, club.evening, shown.evening_results) if club.evening else []
    keys = (each for each in club.devices.values() if each.kind == "key")
    requests = links.requests(club, now) if is_organiser else {}
    return {
        "person": person,
        "member": member,
        "is_organiser": is_organiser,
        "is_admitted": is_admitted,
        "may_seat_others": is_organiser or (is_admitted and club.members_seat_others),
        "may_step_down": is_organiser and club.may_step_down(person or ""),
        "has_recovery_link": is_organiser and any(person in each.people for each in keys),
        "may_invite": is_admitted or club.invitation is None,
        "invitation": club.invitation.code if club.invitation and is_admitted else None,
        "may_see": club.may_see(by),
        "projector": club.projector.code if club.projector and is_organiser else None,
        "table": next((each.game for each in in_play if member in each.members.values()), None),
        "loss": device.loss,
        "asking": _asking(club, by or "", now),
        "requests": [
            {"id": key, "member": each, "name": club.name_of(each), "code": check_code(key)}
            for key, each in requests.items()
        ],
    }


def _asking(club: Club, by: str, now: float) -> protocol.ClubAsking | None:
    request = club.devices.get(by, Device()).request
    if request is None or now >= request.until:
        return None
    member = club.known(request.person) if club.may_see(by) else None
    return {
        "member": member,
        "name": member and club.name_of(member),
        "code": check_code(by),
        "is_declined": request.is_declined or (member is not None and not club.is_member(member)),
    }


def game(club: Club, result: Result) -> protocol.ClubGame:
    outcome = result.outcome
    return {
        "id": None if outcome.has_open_seat else result.game,  # it, or its rematch, would be an invitation
        "status": outcome.status,
        "at": outcome.at,
        "rules": outcome.rules,
        "seats": [_seat(club, result, seat) for seat in outcome.seats],
        "started_by": person_view(club, outcome.started_by) if outcome.started_by else None,
        "has_started": outcome.has_started,
        "has_winner": outcome.has_winner,
        "marks": result.marks,
        "is_struck": result.game in club.struck,
        "counts": counts(club, result),
        "is_stored": result.is_stored,
        "evening": outcome.evening,
        "round": outcome.round,
        "is_final": outcome.is_final,
        "entered": entered_view(club, outcome.entered),
    }


def past_games(club: Club, results: Sequence[Result]) -> protocol.ClubGames:
    listed = results[:GAMES_PER_PAGE]
    before = listed[-1].finished if len(results) > len(listed) else None
    return {"games": [game(club, result) for result in listed], "before": before}


def member_page(
    club: Club, member: str, tally: Tally, history: History, past: Sequence[Result]
) -> protocol.ClubMemberView:
    played, shown = len(history.ratings), min(len(history.ratings), _MOST_POINTS)
    plotted = {(n := played * point // shown): history.ratings[n - 1] for point in range(1, shown + 1)}
    rivalries = (_rivalry(club, history, other) for other in club.roll)
    rivals = [each for each in rivalries if each["games"] or each["as_partners"]]
    return {
        **_members(
            club, [_standing(club, tally, member, standings.corrected_points(club, len(club.seasons)))]
        )[0],
        "first_rating": ratings.FIRST_RATING,
        "history": [{"games": games, "at": at, "rating": rating} for games, (at, rating) in plotted.items()],
        "rivals": sorted(rivals, key=lambda each: -each["games"]),
        "past": past_games(club, past),
    }


def _members(club: Club, rows: list[protocol.ClubStanding]) -> list[protocol.ClubMember]:
    return [
        {
            **row,
            "has_device": row["member"] in club.with_devices,
            "is_admitted": club.is_admitted(row["member"]),
            "is_organiser": row["member"] in club.organisers,
        }
        for row in rows
    ]


def _is_invited(you: protocol.ClubYou, view: protocol.ClubGame) -> bool:
    people = [seat["member"] for seat in view["seats"]] + [
        view["started_by"] and view["started_by"]["person"]
    ]
    return you["is_organiser"] or (you["member"] is not None and you["member"] in people)


def _seat(club: Club, result: Result, seat: SeatOutcome) -> protocol.ClubSeat:
    member = club.known(seat.member)
    verdict = (result.review or {}).get(seat.color)
    has_winner = result.outcome.has_winner
    return {
        "color": seat.color,
        "member": None if member is None or club.members[member].is_removed else member,
        "person": member,
        "name": club.name_of(member) if member else seat.name,
        "bot": seat.bot,
        "side": seat.side,
        "place": seat.place if has_winner else None,
        "won": has_winner and seat.place == 1,
        "is_absent": seat.is_absent and result.outcome.has_started,
        "has_resigned": seat.has_resigned,
        "luck": verdict.luck if verdict else None,
        "cost": verdict.cost if verdict else None,
    }


def _rivalry(club: Club, history: History, other: str) -> protocol.ClubRivalry:
    times = Counter({meeting: by_member.get(other, 0) for meeting, by_member in history.meetings.items()})
    return {
        "member": other,
        "name": club.name_of(other),
        "games": times.total() - times["partner"],
        "ahead": times["ahead"],
        "behind": times["behind"],
        "as_partners": times["partner"],
    }
