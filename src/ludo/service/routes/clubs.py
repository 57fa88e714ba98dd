"""The page's routes for a club, and the work behind the public ones."""

import time
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse

from ludo.clubs import keeping, members, organising, rounds, views
from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.spreadsheet import standings_csv
from ludo.page.files import CompressedResponse
from ludo.server.http.guard import visitor
from ludo.server.live.clubs.service import Clubs
from ludo.service import ids
from ludo.service.routes import club_bodies as bodies
from ludo.service.routes.routing import (
    authenticate,
    bearer_token,
    check_create_key,
    json_response,
    read_body,
    services_of,
)
from ludo.tables.lobby import NewGame

# Counting this many results again is about as much work as one plain change.
_GAMES_PER_CHANGE = 50
# A draw searches for up to a second, and a member's page reads every member's history.
_CHANGES_PER_DRAW = 20
_GAMES_PER_REQUEST = 200

Number = Annotated[int | None, Query(ge=0, lt=2**31)]

router = APIRouter(redirect_slashes=False)


async def found(request: Request, name: str) -> Response:
    check_create_key(request)
    token = ids.new_token()
    club = members.found(ids.new_id(), name, ids.digest(token), ids.new_key(), time.time())
    services_of(request).meters.clubs.spend(visitor(request.scope))
    await _clubs(request).office.add(club)
    return json_response({"id": club.id, "token": token})


async def admit(request: Request, club_id: str, name: str, held: str | None, retry: str | None) -> Response:
    """`held` is a token of the club, to which the new member is added."""
    office, fresh, member = _clubs(request).office, ids.new_token(), ids.new_member_id()

    def token_in(club: Club) -> str:
        if held and ids.digest(held) in club.tokens:
            return held
        return ids.retry_token(club.token_key, retry) if retry else fresh

    def decide(club: Club) -> Club:
        if token_in(club) != held:
            members.check_same_join(club, ids.digest(token_in(club)), name)
        return members.join(club, ids.digest(token_in(club)), member, name, office.policy)

    _charge(request)
    club = await office.change(club_id, decide)
    return json_response({"member": club.holder(ids.digest(token_in(club))).member, "token": token_in(club)})


async def standings(request: Request, club_id: str) -> Response:
    shown = (await _clubs(request).pages.current(club_id)).shown
    rows = views.table_of_standings(shown.club, shown.tally)
    return _compressed({"id": club_id, "name": shown.club.name, "standings": rows})


async def spreadsheet(request: Request, club_id: str) -> Response:
    shown = (await _clubs(request).pages.current(club_id)).shown
    text = standings_csv(views.table_of_standings(shown.club, shown.tally))
    return Response(text, headers=_as_file("standings.csv"), media_type="text/csv")


async def for_members(request: Request, club_id: str, wish: NewGame, seated: dict[str, str]) -> NewGame:
    return await _clubs(request).usher.for_members(club_id, _sender(request), wish, seated)


@router.post("/keep/{id}")
async def keep_as_club(request: Request) -> Response:
    live, by = await authenticate(request)
    check_create_key(request)
    body = read_body(request, bodies.KeepClubBody)
    services_of(request).meters.clubs.spend(visitor(request.scope))
    wish = keeping.Keeping(live.table.id, by, body.me, body.names)
    club_id, token = await _clubs(request).usher.keep(live, body.name, wish)
    return json_response({"id": club_id, "token": token})


@router.get("/{id}")
async def club_view(id: str, request: Request, version: Number = None) -> Response:
    if version is not None and version == await _clubs(request).office.version(id):
        return Response(status_code=204)
    return await _view(request, id)


@router.delete("/{id}")
async def delete_club(id: str, request: Request) -> Response:
    await _as_organiser(request, id)
    await _clubs(request).office.delete(id)
    _clubs(request).pages.forget(id)
    return json_response({})


@router.get("/{id}/export")
async def export_club(id: str, request: Request) -> Response:
    await _as_organiser(request, id)
    await _charge_for_all_games(request, id)
    pages = _clubs(request).pages
    pieces = pages.export((await pages.current(id)).shown)
    return StreamingResponse(pieces, headers=_as_file("club.json"), media_type="application/json")


@router.post("/{id}/join")
async def join_as_member(
    id: str, request: Request, idempotency_key: Annotated[str | None, Header(max_length=200)] = None
) -> Response:
    name = read_body(request, bodies.ClubNameBody).name
    return await admit(request, id, name, bearer_token(request), idempotency_key)


@router.post("/{id}/settings")
async def club_settings(id: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubSettingsBody)
    if body.counts_marked is not None:
        await _charge_for_all_games(request, id)
    return await _change(request, id, lambda club: organising.change_settings(club, by, **dict(body)))


@router.post("/{id}/link")
async def club_link(id: str, request: Request) -> Response:
    by, body, token = _sender(request), read_body(request, bodies.ClubLinkBody), ids.new_token()
    _charge(request)
    await _clubs(request).office.change(
        id, lambda club: members.link(club, by, ids.digest(token), body.member, shuts_out=body.replace)
    )
    return json_response({"token": token})


@router.post("/{id}/hand-over")
async def hand_over(id: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubMemberBody)
    return await _change(request, id, lambda club: members.hand_over(club, by, body.member))


@router.post("/{id}/members")
async def add_member(id: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubNameBody)
    office, member = _clubs(request).office, ids.new_member_id()
    _charge(request)
    await office.change(id, lambda club: members.add(club, by, member, body.name, office.policy))
    return json_response({"member": member})


@router.get("/{id}/members/{member}")
async def member_view(id: str, member: str, request: Request) -> Response:
    await _charge_for_search(request, id)
    return _compressed(await _clubs(request).pages.member(id, member))


@router.post("/{id}/members/{member}/name")
async def rename_member(id: str, member: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubNameBody)
    return await _change(request, id, lambda club: members.rename(club, by, member, body.name))


@router.post("/{id}/members/{member}/merge")
async def merge_member(id: str, member: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubMergeBody)
    await _charge_for_all_games(request, id)
    return await _change(request, id, lambda club: members.merge(club, by, member, body.into))


@router.delete("/{id}/members/{member}")
async def remove_member(id: str, member: str, request: Request) -> Response:
    by, clubs = _sender(request), _clubs(request)
    _charge(request)
    club = await clubs.office.change(id, lambda club: members.remove(club, by, member))
    await clubs.usher.excuse(club, club.now_known_as(member))
    return await _view(request, id)


@router.get("/{id}/games")
async def past_games(id: str, request: Request, before: Number = None, member: str | None = None) -> Response:
    if member:
        await _charge_for_search(request, id)
    return _compressed(await _clubs(request).pages.past(id, before, member))


@router.post("/{id}/games/{game}/sit")
async def sit(id: str, game: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.ClubSitBody)
    _charge(request)
    return json_response({"token": await _clubs(request).usher.sit(id, by, game, body.members)})


@router.post("/{id}/games/{game}/strike")
async def strike(id: str, game: str, request: Request) -> Response:
    await _as_organiser(request, id)
    by, body = _sender(request), read_body(request, bodies.ClubStrikeBody)
    if not (ids.is_id(game) and await _clubs(request).office.results(id, [game])):
        raise ClubRefusalError("no_such_club_game")
    await _charge_for_all_games(request, id)
    return await _change(request, id, lambda club: organising.strike(club, by, game, is_struck=body.struck))


@router.post("/{id}/games/{game}/call")
async def call(id: str, game: str, request: Request) -> Response:
    await _clubs(request).usher.call(await _as_organiser(request, id), game)
    return await _view(request, id)


@router.post("/{id}/evenings")
async def begin_evening(id: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.EveningBody)
    _charge_for_draw(request)
    await _clubs(request).usher.begin_evening(id, by, rounds.NewEvening(**dict(body)))
    return await _view(request, id)


@router.get("/{id}/evenings/{number}")
async def evening_view(id: str, number: int, request: Request) -> Response:
    pages = _clubs(request).pages
    return _compressed(await pages.evening((await pages.current(id)).shown.club, number))


@router.post("/{id}/evening/next")
async def next_round(id: str, request: Request) -> Response:
    by, body = _sender(request), read_body(request, bodies.EveningNextBody)
    _charge_for_draw(request)
    await _clubs(request).usher.go_on(id, by, body.after, calls=body.call)
    return await _view(request, id)


@router.post("/{id}/evening/end")
async def end_evening(id: str, request: Request) -> Response:
    _charge(request)
    await _clubs(request).usher.end_evening(id, _sender(request))
    return await _view(request, id)


@router.post("/{id}/evening/presence")
async def evening_presence(id: str, request: Request) -> Response:
    by, body, clubs = _sender(request), read_body(request, bodies.EveningPresenceBody), _clubs(request)
    _charge(request)
    club = await clubs.office.change(
        id, lambda club: rounds.set_presence(club, by, body.member, is_present=body.present)
    )
    if not body.present:
        await clubs.usher.excuse(club, club.now_known_as(body.member))
    return await _view(request, id)


def _clubs(request: Request) -> Clubs:
    return services_of(request).clubs


def _sender(request: Request) -> str:
    if not (token := bearer_token(request)):
        raise ClubRefusalError("club_token_missing")
    return ids.digest(token)


async def _as_organiser(request: Request, club_id: str) -> Club:
    by = _sender(request)
    club = (await _clubs(request).office.load(club_id)).club
    club.check_organiser(by)
    return club


async def _change(request: Request, club_id: str, decide: Callable[[Club], Club]) -> Response:
    _charge(request)
    await _clubs(request).office.change(club_id, decide)
    return await _view(request, club_id)


async def _view(request: Request, club_id: str) -> Response:
    token = bearer_token(request)
    return _compressed(await _clubs(request).pages.view(club_id, token and ids.digest(token)))


def _compressed(value: object) -> Response:
    return CompressedResponse(json_response(value).body, media_type="application/json")


def _as_file(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _charge(request: Request, cost: int = 1) -> None:
    services_of(request).meters.club_changes.spend(visitor(request.scope), cost)


def _charge_for_draw(request: Request) -> None:
    check_create_key(request)
    _charge(request, _CHANGES_PER_DRAW)


async def _charge_for_all_games(request: Request, club_id: str) -> None:
    _charge(request, await _counted_games(request, club_id) // _GAMES_PER_CHANGE)


async def _charge_for_search(request: Request, club_id: str) -> None:
    cost = await _counted_games(request, club_id) // _GAMES_PER_REQUEST
    services_of(request).meters.requests.spend(visitor(request.scope), cost)


async def _counted_games(request: Request, club_id: str) -> int:
    return await _clubs(request).office.game_count(club_id) if ids.is_id(club_id) else 0
