"""The routes of clubs, their games, tournaments and seasons, and the projector."""

from contextlib import suppress
from dataclasses import asdict

from ludo.clubs import keeping, members, organising, protocol, rounds, seasons, views
from ludo.clubs.club import Invitation
from ludo.clubs.refusals import ClubRefusalError
from ludo.clubs.spreadsheet import draw_csv, ranking_csv, standings_csv
from ludo.service import ids
from ludo.service.clubs.seating import sender_of
from ludo.service.codec import to_json
from ludo.service.log import DamagedError
from ludo.service.prepared import Prepared, prepared
from ludo.service.routes import club_bodies as bodies
from ludo.service.routes.club_requests import (
    as_organiser,
    charge,
    charge_for_recount,
    club_page,
    number_in,
    page_at,
    reading,
    stored_club,
    update,
    visitor,
)
from ludo.service.routes.routing import File, Request, Routes
from ludo.tables import views as table_views
from ludo.tables.refusals import RefusalError

# A draw searches for up to a second, and a member's page reads every member's history.
_CHANGES_PER_DRAW = 20
_GAMES_PER_REQUEST = 200

routes = Routes()


@routes.add("POST", "clubs", body=bodies.NewClubBody)
async def create_club(request: Request) -> object:
    """Create a club. Its id is its invitation, and the token is its organiser's."""
    name, token = request.read(bodies.NewClubBody).name, ids.new_token()
    request.check_may_create()
    now = request.service.clock.time()
    club = members.found(ids.new_id(), name, ids.new_member_id(), ids.digest(token), ids.new_key(), now)
    request.charge(request.service.meters.clubs)
    await request.service.clubs.updates.add(club)
    return {"id": club.id, "token": token}


@routes.add("GET", "clubs/{id}")
async def club_standings(request: Request) -> object:
    """The club's name and its season's standings. A private club, or a replaced link, needs a token."""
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
    return _csv_file(standings_csv(views.table_of_standings(shown.club, shown.tally)), "standings")


def _csv_file(text: str, name: str) -> Prepared:
    return prepared(text, "text/csv", f'attachment; filename="{name}.csv"')


@routes.add("POST", "internal/clubs/keep/{id}")
async def keep_as_club(request: Request) -> object:
    live, by = await request.authenticate()
    request.check_may_create()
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
    club = await as_organiser(request)
    await request.service.clubs.updates.delete(club.id)
    request.service.clubs.pages.forget(club.id)
    return {}


@routes.add("GET", "internal/clubs/{id}/export")
async def export_club(request: Request) -> object:
    club = await as_organiser(request)
    await charge_for_recount(request)
    async with reading(request):
        pieces = request.service.clubs.pages.export(club.id, club.checked_person(sender_of(request.token)))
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
    club_id, game = (await as_organiser(request)).id, request.params["game"]
    by, body = sender_of(request.token), request.read(bodies.ClubStrikeBody)
    if not (ids.is_id(game) and await request.service.clubs.updates.results(club_id, [game])):
        raise ClubRefusalError("no_such_club_game")
    await charge_for_recount(request)
    await update(request, lambda club: organising.strike(club, by, game, is_struck=body.struck))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/games/{game}/call")
async def call(request: Request) -> object:
    await request.service.clubs.seating.call(await as_organiser(request), request.params["game"])
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evenings")
async def begin_evening(request: Request) -> object:
    by, new = sender_of(request.token), rounds.NewEvening(**asdict(request.read(bodies.EveningBody)))
    _charge_for_draw(request)
    await request.service.clubs.seating.begin_evening(request.params["id"], by, new)
    return await club_page(request)


@routes.add("GET", "internal/clubs/{id}/evenings/{number}")
async def evening_view(request: Request) -> object:
    return await _evening(request)


@routes.add("GET", "internal/clubs/{id}/evenings/{number}/draw.csv")
async def draw_spreadsheet(request: Request) -> object:
    return _csv_file(draw_csv(await _evening(request)), "draw")


@routes.add("GET", "internal/clubs/{id}/evenings/{number}/ranking.csv")
async def ranking_spreadsheet(request: Request) -> object:
    return _csv_file(ranking_csv(await _evening(request)), "ranking")


async def _evening(request: Request) -> protocol.Evening:
    async with reading(request) as page:
        if (latest := page.anyones["evening"]) and latest["number"] == number_in(request):
            return latest
        return await request.service.clubs.pages.evening(page.shown.club, number_in(request))


@routes.add("POST", "internal/clubs/{id}/evening/next")
async def next_round(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.EveningNextBody)
    evening = (await stored_club(request)).evening
    if evening and evening.next_step in ("end", None) and len(evening.rounds) == body.after:
        charge(request)  # finishing creates no game
    else:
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


@routes.add("POST", "internal/clubs/{id}/results")
async def enter_result(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.NewResultBody)
    charge(request)
    sides = [(side.members, side.place) for side in body.sides]
    await request.service.clubs.entries.enter_game(request.params["id"], by, body.key, sides)
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/results/{game}")
async def correct_result(request: Request) -> object:
    by, body, path = sender_of(request.token), request.read(bodies.ResultCorrectionBody), request.params
    await _charge_for_correction(request)
    sides = [(side.members, side.place) for side in body.sides]
    await request.service.clubs.entries.correct_game(path["id"], by, path["game"], sides, body.revision)
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/results/{game}/withdraw")
async def withdraw_result(request: Request) -> object:
    by, body, path = sender_of(request.token), request.read(bodies.ResultRevisionBody), request.params
    await _charge_for_correction(request)
    await request.service.clubs.entries.withdraw(path["id"], by, path["game"], body.revision)
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evenings/{number}/results/{game}")
async def enter_table_result(request: Request) -> object:
    by, body, path = sender_of(request.token), request.read(bodies.TableResultBody), request.params
    charge(request)
    if body.revision:
        await charge_for_recount(request)
    await request.service.clubs.entries.enter_table(
        path["id"], by, number_in(request), path["game"], body.places, body.revision
    )
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/evenings/{number}/corrections")
async def correct_points(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.PointsCorrectionBody)
    charge(request)
    await request.service.clubs.entries.correct_points(
        request.params["id"], by, number_in(request), body.member, body.points, body.reason
    )
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/seasons")
async def start_season(request: Request) -> object:
    by, body, clock = sender_of(request.token), request.read(bodies.NewSeasonBody), request.service.clock
    await charge_for_recount(request)
    await update(request, lambda club: seasons.start(club, by, body.after, body.name, clock.time()))
    return await club_page(request)


@routes.add("GET", "internal/clubs/{id}/seasons/{number}")
async def season_view(request: Request) -> object:
    async with reading(request) as page:
        return views.season(page.shown.club, page.shown.tally, number_in(request))


@routes.add("GET", "internal/clubs/{id}/seasons/{number}/standings.csv")
async def season_spreadsheet(request: Request) -> object:
    async with reading(request) as page:
        season = views.season(page.shown.club, page.shown.tally, number_in(request))
        return _csv_file(standings_csv(season["standings"]), "standings")


@routes.add("POST", "internal/clubs/{id}/seasons/{number}/name")
async def rename_season(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.SeasonNameBody)
    await update(request, lambda club: seasons.rename(club, by, number_in(request), body.name))
    return await club_page(request)


@routes.add("DELETE", "internal/clubs/{id}/seasons/{number}")
async def take_back_season(request: Request) -> object:
    by = sender_of(request.token)
    await charge_for_recount(request)
    await update(request, lambda club: seasons.take_back(club, by, number_in(request)))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/projector")
async def make_projector_link(request: Request) -> object:
    by, code = sender_of(request.token), ids.new_token()
    link = Invitation(code, ids.digest(code))
    await update(request, lambda club: organising.set_projector_link(club, by, link))
    return await club_page(request)


@routes.add("DELETE", "internal/clubs/{id}/projector")
async def withdraw_projector_link(request: Request) -> object:
    by = sender_of(request.token)
    await update(request, lambda club: organising.set_projector_link(club, by, None))
    return await club_page(request)


@routes.add("GET", "internal/clubs/{id}/projector")
async def projector_view(request: Request) -> object:
    """This and the next are the only routes that know the code of the projector's link."""
    known, clubs = request.read(bodies.ClubQuery).version, request.service.clubs
    async with clubs.readers.turn(request.params["id"]) as version:
        page = await clubs.pages.at(request.params["id"], version)
        page.shown.club.check_projector(visitor(request))
        return None if known == version else page.projection


@routes.add("GET", "internal/clubs/{id}/projector/boards")
async def projector_boards(request: Request) -> object:
    """The games of the tournament's present round, by the number of their table."""
    club, by, boards = await stored_club(request), visitor(request), {}
    if club.projector is None or by != club.projector.digest:
        club.check_may_see(by)
    evening = club.running_evening
    tables = evening.current_tables if evening else ()
    request.charge(request.service.meters.requests, len(tables))
    for number, drawn in enumerate(tables, start=1):
        with suppress(RefusalError, DamagedError):  # one that is gone must not hide the others
            table = (await request.service.hub.get_fresh(drawn.game)).table
            room = {**table_views.room(table), "club": None, "rematch": None}
            boards[str(number)] = {"room": room, "board": table_views.board(table)}
    return {"round": evening and f"{evening.number} {len(evening.rounds)}", "boards": boards}


async def _charge_for_correction(request: Request) -> None:
    charge(request)
    await charge_for_recount(request)


def _charge_for_draw(request: Request) -> None:
    request.check_may_create()
    charge(request, _CHANGES_PER_DRAW)


async def _charge_for_search(request: Request) -> None:
    games = await request.service.clubs.updates.game_count(request.params["id"])
    request.charge(request.service.meters.requests, games // _GAMES_PER_REQUEST)
