"""The routes of clubs."""

from collections.abc import Callable
from dataclasses import asdict

from ludo.clubs import keeping, members, organising, rounds, views
from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.spreadsheet import standings_csv
from ludo.core.text import whole_number
from ludo.service import ids
from ludo.service.clubs import Clubs
from ludo.service.clubs.seating import sender_of
from ludo.service.routes import club_bodies as bodies
from ludo.service.routes.routing import File, Request, Routes

# Counting this many results again is about as much work as one plain change.
_GAMES_PER_CHANGE = 50
# A draw searches for up to a second, and a member's page reads every member's history.
_CHANGES_PER_DRAW = 20
_GAMES_PER_REQUEST = 200

routes = Routes()


@routes.add("POST", "clubs", body=bodies.NewClubBody)
async def create_club(request: Request) -> object:
    """Create a club. Its id is its invitation, and the token is its organiser's."""
    name, token = request.read(bodies.NewClubBody).name, ids.new_token()
    request.check_create_key()
    club = members.found(ids.new_id(), name, ids.digest(token), ids.new_key(), request.service.clock.time())
    request.charge(request.service.meters.clubs)
    await _clubs(request).updates.add(club)
    return {"id": club.id, "token": token}


@routes.add("POST", "clubs/{id}/members", body=bodies.NewMemberBody)
async def join_club(request: Request) -> object:
    """Join a club, under a name that no member has. Whoever has the club's id may."""
    return await _admit(request, held=None)


@routes.add("GET", "clubs/{id}")
async def club_standings(request: Request) -> object:
    """The club's name and its standings, best first. No token is needed."""
    shown = await _shown(request)
    rows = views.table_of_standings(shown.club, shown.tally)
    return {"id": shown.club.id, "name": shown.club.name, "standings": rows}


@routes.add("GET", "clubs/{id}/standings.csv")
async def club_spreadsheet(request: Request) -> object:
    """The standings, for a spreadsheet. A name that would be read as a formula begins with an apostrophe."""
    shown = await _shown(request)
    text = standings_csv(views.table_of_standings(shown.club, shown.tally))
    return File(text, "text/csv", 'attachment; filename="standings.csv"')


@routes.add("POST", "internal/clubs/keep/{id}")
async def keep_as_club(request: Request) -> object:
    live, by = await request.authenticate()
    request.check_create_key()
    body = request.read(bodies.KeepClubBody)
    request.charge(request.service.meters.clubs)
    kept = keeping.Keeping(live.table.id, by, body.me, body.names)
    club_id, token = await _clubs(request).seating.keep(live, body.name, kept)
    return {"id": club_id, "token": token}


@routes.add("GET", "internal/clubs/{id}")
async def club_view(request: Request) -> object:
    version = request.read(bodies.ClubQuery).version
    if version is not None and version == await _clubs(request).updates.version(request.params["id"]):
        return None
    return await _view(request)


@routes.add("DELETE", "internal/clubs/{id}")
async def delete_club(request: Request) -> object:
    club = await _as_organiser(request)
    await _clubs(request).updates.delete(club.id)
    _clubs(request).pages.forget(club.id)
    return {}


@routes.add("GET", "internal/clubs/{id}/export")
async def export_club(request: Request) -> object:
    await _as_organiser(request)
    await _charge_for_recount(request)
    pieces = _clubs(request).pages.export(await _shown(request))
    return File(pieces, "application/json", 'attachment; filename="club.json"')


@routes.add("POST", "internal/clubs/{id}/join")
async def join_as_member(request: Request) -> object:
    return await _admit(request, held=request.token)


@routes.add("POST", "internal/clubs/{id}/settings")
async def club_settings(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubSettingsBody)
    if body.counts_marked is not None:
        await _charge_for_recount(request)
    await _update(request, lambda club: organising.change_settings(club, by, **asdict(body)))
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/link")
async def club_link(request: Request) -> object:
    by, body, token = sender_of(request.token), request.read(bodies.ClubLinkBody), ids.new_token()
    link = ids.digest(token)
    await _update(request, lambda club: members.link(club, by, link, body.member, shuts_out=body.replace))
    return {"token": token}


@routes.add("POST", "internal/clubs/{id}/hand-over")
async def hand_over(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubMemberBody)
    await _update(request, lambda club: members.hand_over(club, by, body.member))
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/members")
async def add_member(request: Request) -> object:
    by, body, member = sender_of(request.token), request.read(bodies.NewMemberBody), ids.new_member_id()
    await _update(request, lambda club: members.add(club, by, member, body.name, _clubs(request).policy))
    return {"member": member}


@routes.add("GET", "internal/clubs/{id}/members/{member}")
async def member_view(request: Request) -> object:
    await _charge_for_search(request)
    return await _clubs(request).pages.member(request.params["id"], request.params["member"])


@routes.add("POST", "internal/clubs/{id}/members/{member}/name")
async def rename_member(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.NewMemberBody)
    await _update(request, lambda club: members.rename(club, by, request.params["member"], body.name))
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/members/{member}/merge")
async def merge_member(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubMergeBody)
    await _charge_for_recount(request)
    await _update(request, lambda club: members.merge(club, by, request.params["member"], body.into))
    return await _view(request)


@routes.add("DELETE", "internal/clubs/{id}/members/{member}")
async def remove_member(request: Request) -> object:
    by, member = sender_of(request.token), request.params["member"]
    club = await _update(request, lambda club: members.remove(club, by, member))
    await _clubs(request).seating.excuse(club, club.now_known_as(member))
    return await _view(request)


@routes.add("GET", "internal/clubs/{id}/games")
async def past_games(request: Request) -> object:
    query = request.read(bodies.ClubGamesQuery)
    if query.member:
        await _charge_for_search(request)
    return await _clubs(request).pages.past(request.params["id"], query.before, query.member)


@routes.add("POST", "internal/clubs/{id}/games/{game}/sit")
async def sit(request: Request) -> object:
    by, body, path = sender_of(request.token), request.read(bodies.ClubSitBody), request.params
    _charge(request)
    return {"token": await _clubs(request).seating.sit(path["id"], by, path["game"], body.members)}


@routes.add("POST", "internal/clubs/{id}/games/{game}/strike")
async def strike(request: Request) -> object:
    club_id, game = (await _as_organiser(request)).id, request.params["game"]
    by, body = sender_of(request.token), request.read(bodies.ClubStrikeBody)
    if not (ids.is_id(game) and await _clubs(request).updates.results(club_id, [game])):
        raise ClubRefusalError("no_such_club_game")
    await _charge_for_recount(request)
    await _update(request, lambda club: organising.strike(club, by, game, is_struck=body.struck))
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/games/{game}/call")
async def call(request: Request) -> object:
    await _clubs(request).seating.call(await _as_organiser(request), request.params["game"])
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/evenings")
async def begin_evening(request: Request) -> object:
    by, new = sender_of(request.token), rounds.NewEvening(**asdict(request.read(bodies.EveningBody)))
    _charge_for_draw(request)
    await _clubs(request).seating.begin_evening(request.params["id"], by, new)
    return await _view(request)


@routes.add("GET", "internal/clubs/{id}/evenings/{number}")
async def evening_view(request: Request) -> object:
    number = whole_number(request.params["number"]) or 0
    return await _clubs(request).pages.evening((await _shown(request)).club, number)


@routes.add("POST", "internal/clubs/{id}/evening/next")
async def next_round(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.EveningNextBody)
    _charge_for_draw(request)
    await _clubs(request).seating.go_on(request.params["id"], by, body.after, calls=body.call)
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/evening/end")
async def end_evening(request: Request) -> object:
    _charge(request)
    await _clubs(request).seating.end_evening(request.params["id"], sender_of(request.token))
    return await _view(request)


@routes.add("POST", "internal/clubs/{id}/evening/presence")
async def evening_presence(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.EveningPresenceBody)
    club = await _update(
        request, lambda club: rounds.set_presence(club, by, body.member, is_present=body.present)
    )
    if not body.present:
        await _clubs(request).seating.excuse(club, club.now_known_as(body.member))
    return await _view(request)


async def _admit(request: Request, held: str | None) -> object:
    """`held` is a token of the club, to which the new member is added."""
    name, retry = request.read(bodies.NewMemberBody).name, request.idempotency_key
    fresh, member = ids.new_token(), ids.new_member_id()

    def token_in(club: Club) -> str:
        if held and ids.digest(held) in club.tokens:
            return held
        return ids.retry_token(club.token_key, retry) if retry else fresh

    def decide(club: Club) -> Club:
        if token_in(club) != held:
            members.check_same_join(club, ids.digest(token_in(club)), name)
        return members.join(club, ids.digest(token_in(club)), member, name, _clubs(request).policy)

    club = await _update(request, decide)
    return {"member": club.holder(ids.digest(token_in(club))).member, "token": token_in(club)}


def _clubs(request: Request) -> Clubs:
    return request.service.clubs


async def _shown(request: Request) -> views.Shown:
    return (await _clubs(request).pages.current(request.params["id"])).shown


async def _as_organiser(request: Request) -> Club:
    by = sender_of(request.token)
    club = (await _clubs(request).updates.load(request.params["id"])).club
    club.check_organiser(by)
    return club


async def _update(request: Request, decide: Callable[[Club], Club]) -> Club:
    _charge(request)
    return await _clubs(request).updates.update(request.params["id"], decide)


async def _view(request: Request) -> object:
    return await _clubs(request).pages.view(request.params["id"], request.token and ids.digest(request.token))


def _charge(request: Request, cost: int = 1) -> None:
    request.charge(request.service.meters.club_changes, cost)


def _charge_for_draw(request: Request) -> None:
    request.check_create_key()
    _charge(request, _CHANGES_PER_DRAW)


async def _charge_for_recount(request: Request) -> None:
    _charge(request, await _clubs(request).updates.game_count(request.params["id"]) // _GAMES_PER_CHANGE)


async def _charge_for_search(request: Request) -> None:
    games = await _clubs(request).updates.game_count(request.params["id"])
    request.charge(request.service.meters.requests, games // _GAMES_PER_REQUEST)
