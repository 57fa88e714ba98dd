"""The routes of clubs, their games and their tournaments."""

from dataclasses import asdict

from ludo.clubs import keeping, members, organising, rounds, views
from ludo.clubs.club import Club
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.spreadsheet import standings_csv
from ludo.core.text import whole_number
from ludo.service import ids
from ludo.service.clubs.seating import sender_of
from ludo.service.codec import to_json
from ludo.service.prepared import Prepared, prepared
from ludo.service.routes import club_bodies as bodies
from ludo.service.routes.club_requests import (
    charge,
    charge_for_recount,
    club_page,
    page_at,
    reading,
    stored_club,
    update,
    visitor,
)
from ludo.service.routes.routing import File, Request, Routes

# A draw searches for up to a second, and a member's page reads every member's history.
_CHANGES_PER_DRAW = 20
_GAMES_PER_REQUEST = 200

routes = Routes()


@routes.add("POST", "clubs", body=bodies.NewClubBody)
async def create_club(request: Request) -> object:
    """Create a club. Its id is its invitation, and the token is its organiser's."""
    name, token = request.read(bodies.NewClubBody).name, ids.new_token()
    request.check_create_key()
    now = request.service.clock.time()
    club = members.found(ids.new_id(), name, ids.new_member_id(), ids.digest(token), ids.new_key(), now)
    request.charge(request.service.meters.clubs)
    await request.service.clubs.updates.add(club)
    return {"id": club.id, "token": token}


@routes.add("GET", "clubs/{id}")
async def club_standings(request: Request) -> object:
    """The club's name and its standings, best first. No token is needed until its link has been replaced."""
    async with reading(request) as page:
        return await request.service.clubs.pages.extract(page, _standings)


def _standings(shown: views.Shown) -> Prepared:
    rows = views.table_of_standings(shown.club, shown.tally)
    return prepared(to_json({"id": shown.club.id, "name": shown.club.name, "standings": rows}))


@routes.add("GET", "clubs/{id}/standings.csv")
async def club_spreadsheet(request: Request) -> object:
    """The standings, for a spreadsheet. A name that would be read as a formula begins with an apostrophe."""
    async with reading(request) as page:
        return await request.service.clubs.pages.extract(page, _spreadsheet)


def _spreadsheet(shown: views.Shown) -> Prepared:
    text = standings_csv(views.table_of_standings(shown.club, shown.tally))
    return prepared(text, "text/csv", 'attachment; filename="standings.csv"')


@routes.add("POST", "internal/clubs/keep/{id}")
async def keep_as_club(request: Request) -> object:
    live, by = await request.authenticate()
    request.check_create_key()
    body = request.read(bodies.KeepClubBody)
    request.charge(request.service.meters.clubs)
    kept = keeping.Keeping(live.table.id, by, body.me, body.names)
    club_id, token = await request.service.clubs.seating.keep(live, body.name, kept)
    return {"id": club_id, "token": token}


@routes.add("GET", "internal/clubs/{id}")
async def club_view(request: Request) -> object:
    known = request.read(bodies.ClubQuery).version
    async with request.service.clubs.readers.turn(request.params["id"]) as version:
        if known is not None and known == version:
            return None
        return (await page_at(request, version)).seen_by(visitor(request), request.service.clock.time())


@routes.add("DELETE", "internal/clubs/{id}")
async def delete_club(request: Request) -> object:
    club = await _as_organiser(request)
    await request.service.clubs.updates.delete(club.id)
    request.service.clubs.pages.forget(club.id)
    return {}


@routes.add("GET", "internal/clubs/{id}/export")
async def export_club(request: Request) -> object:
    await _as_organiser(request)
    await charge_for_recount(request)
    async with reading(request) as page:
        pieces = request.service.clubs.pages.export(page.shown)
    return File(pieces, "application/json", 'attachment; filename="club.json"')


@routes.add("POST", "internal/clubs/{id}/settings")
async def club_settings(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubSettingsBody)
    if body.counts_marked is not None:
        await charge_for_recount(request)
    await update(request, lambda club: organising.change_settings(club, by, **asdict(body)))
    return await club_page(request)


@routes.add("GET", "internal/clubs/{id}/members/{member}")
async def member_view(request: Request) -> object:
    async with reading(request):
        await _charge_for_search(request)
        return await request.service.clubs.pages.member(request.params["id"], request.params["member"])


@routes.add("GET", "internal/clubs/{id}/games")
async def past_games(request: Request) -> object:
    query = request.read(bodies.ClubGamesQuery)
    async with reading(request):
        if query.member:
            await _charge_for_search(request)
        return await request.service.clubs.pages.past(request.params["id"], query.before, query.member)


@routes.add("POST", "internal/clubs/{id}/games/{game}/sit")
async def sit(request: Request) -> object:
    by, body, path = sender_of(request.token), request.read(bodies.ClubSitBody), request.params
    charge(request)
    return {"token": await request.service.clubs.seating.sit(path["id"], by, path["game"], body.members)}


@routes.add("POST", "internal/clubs/{id}/games/{game}/strike")
async def strike(request: Request) -> object:
    club_id, game = (await _as_organiser(request)).id, request.params["game"]
    by, body = sender_of(request.token), request.read(bodies.ClubStrikeBody)
    if not (ids.is_id(game) and await request.service.clubs.updates.results(club_id, [game])):
        raise ClubRefusalError("no_such_club_game")
    await charge_for_recount(request)
    await update(request, lambda club: organising.strike(club, by, game, is_struck=body.struck))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/games/{game}/call")
async def call(request: Request) -> object:
    await request.service.clubs.seating.call(await _as_organiser(request), request.params["game"])
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evenings")
async def begin_evening(request: Request) -> object:
    by, new = sender_of(request.token), rounds.NewEvening(**asdict(request.read(bodies.EveningBody)))
    _charge_for_draw(request)
    await request.service.clubs.seating.begin_evening(request.params["id"], by, new)
    return await club_page(request)


@routes.add("GET", "internal/clubs/{id}/evenings/{number}")
async def evening_view(request: Request) -> object:
    number = whole_number(request.params["number"]) or 0
    async with reading(request) as page:
        if (latest := page.anyones["evening"]) and latest["number"] == number:
            return latest
        return await request.service.clubs.pages.evening(page.shown.club, number)


@routes.add("POST", "internal/clubs/{id}/evening/next")
async def next_round(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.EveningNextBody)
    _charge_for_draw(request)
    await request.service.clubs.seating.go_on(request.params["id"], by, body.after, calls=body.call)
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evening/end")
async def end_evening(request: Request) -> object:
    charge(request)
    await request.service.clubs.seating.end_evening(request.params["id"], sender_of(request.token))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evening/presence")
async def evening_presence(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.EveningPresenceBody)
    club = await update(
        request, lambda club: rounds.set_presence(club, by, body.member, is_present=body.present)
    )
    if not body.present:
        await request.service.clubs.seating.excuse(club, club.now_known_as(body.member))
    return await club_page(request)


async def _as_organiser(request: Request) -> Club:
    by, club = sender_of(request.token), await stored_club(request)
    club.check_organiser(by)
    return club


def _charge_for_draw(request: Request) -> None:
    request.check_create_key()
    charge(request, _CHANGES_PER_DRAW)


async def _charge_for_search(request: Request) -> None:
    games = await request.service.clubs.updates.game_count(request.params["id"])
    request.charge(request.service.meters.requests, games // _GAMES_PER_REQUEST)
