"""The routes of a club's people: joining, admission, organisers, links, and being let back in.

One that may cost the sender their place in the club answers with nothing, as they may no longer see it.
"""

from ludo.clubs import class_list, links, members, organising
from ludo.clubs.club import Club, Invitation
from ludo.clubs.evening_views import person_view
from ludo.service import ids
from ludo.service.clubs.seating import sender_of
from ludo.service.routes import club_bodies as bodies
from ludo.service.routes.club_requests import (
    as_organiser,
    charge,
    charge_for_recount,
    club_page,
    stored_club,
    update,
    visitor,
)
from ludo.service.routes.routing import Request, Routes

# Reading this many characters of a pasted list is about as much work as one plain change.
_CHARACTERS_PER_CHANGE = 1000

routes = Routes()


@routes.add("POST", "clubs/{id}/members", body=bodies.NewMemberBody)
async def join_club(request: Request) -> object:
    """Join a club, under a name that no member has. Sent with an organiser's token, it admits at once."""
    name, member, by = request.read(bodies.NewMemberBody).name, ids.new_member_id(), visitor(request)
    token, policy = await _new_token(request, "join"), request.service.clubs.policy
    club = await update(request, lambda club: members.join(club, by, ids.digest(token), member, name, policy))
    return {"member": club.member_of(ids.digest(token)), "token": token}


@routes.add("POST", "internal/clubs/{id}/join")
async def join_as_member(request: Request) -> object:
    """The same, but an organiser who does not play becomes that member."""
    by, name, spare = visitor(request), request.read(bodies.NewMemberBody).name, ids.new_member_id()
    if by is None or (await stored_club(request)).person_of(by) is None:
        return await join_club(request)
    policy = request.service.clubs.policy
    club = await update(request, lambda club: members.start_playing(club, by, spare, name, policy))
    return {"member": club.member_of(by), "token": request.token}


@routes.add("POST", "internal/clubs/{id}/members")
async def add_member(request: Request) -> object:
    by, body, member = sender_of(request.token), request.read(bodies.NewMemberBody), ids.new_member_id()
    await update(request, lambda club: members.add(club, by, member, body.name, request.service.clubs.policy))
    return {"member": member}


@routes.add("POST", "internal/clubs/{id}/list/preview", takes_record=True)
async def preview_list(request: Request) -> object:
    """The names in a pasted list. Nothing is changed."""
    club, body, service = await as_organiser(request), request.read(bodies.ClubPasteBody), request.service
    charge(request, 1 + len(body.text) // _CHARACTERS_PER_CHANGE)
    names, columns = await service.workers.offload(
        class_list.read, body.text, club.roll.values(), body.columns
    )
    return {"names": names, "columns": columns, "room": members.room_in(club, service.clubs.policy)}


@routes.add("POST", "internal/clubs/{id}/list", takes_record=True)
async def add_members(request: Request) -> object:
    by, policy = sender_of(request.token), request.service.clubs.policy
    await as_organiser(request)
    charge(request, len(request.body) // _CHARACTERS_PER_CHANGE)
    names = {ids.new_member_id(): name for name in request.read(bodies.ClubNamesBody).names}
    await update(request, lambda club: members.add_all(club, by, names, policy))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/admit")
async def admit(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubAdmitBody)
    await update(request, lambda club: members.admit(club, by, body.members))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/members/{member}/name")
async def rename_member(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.NewMemberBody)
    await update(request, lambda club: members.rename(club, by, request.params["member"], body.name))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/members/{member}/merge")
async def merge_member(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubMergeBody)
    await charge_for_recount(request)
    await update(request, lambda club: members.merge(club, by, request.params["member"], body.into))
    return await club_page(request)


@routes.add("DELETE", "internal/clubs/{id}/members/{member}")
async def remove_member(request: Request) -> object:
    by, member = sender_of(request.token), request.params["member"]
    club = await update(request, lambda club: members.remove(club, by, member))
    await request.service.clubs.seating.excuse(club, club.now_known_as(member), everywhere=True)
    return await _page_if_still_in(request, club)


@routes.add("POST", "internal/clubs/{id}/organisers")
async def appoint(request: Request) -> object:
    by, body = sender_of(request.token), request.read(bodies.ClubMemberBody)
    await update(request, lambda club: members.appoint(club, by, body.member))
    return await club_page(request)


@routes.add("DELETE", "internal/clubs/{id}/organisers/{person}")
async def dismiss(request: Request) -> object:
    by, person = sender_of(request.token), request.params["person"]
    return await _page_if_still_in(
        request, await update(request, lambda club: members.dismiss(club, by, person))
    )


@routes.add("POST", "internal/clubs/{id}/hand-over")
async def hand_over(request: Request) -> object:
    by, member = sender_of(request.token), request.read(bodies.ClubMemberBody).member
    return await _page_if_still_in(
        request, await update(request, lambda club: members.hand_over(club, by, member))
    )


@routes.add("POST", "internal/clubs/{id}/invitation")
async def replace_club_link(request: Request) -> object:
    by, code = sender_of(request.token), ids.new_token()
    await update(request, lambda club: organising.replace_link(club, by, Invitation(code, ids.digest(code))))
    return await club_page(request)


@routes.add("POST", "internal/clubs/{id}/link")
async def club_link(request: Request) -> object:
    by, body, token = sender_of(request.token), request.read(bodies.ClubLinkBody), ids.new_token()
    link = ids.digest(token)
    await update(request, lambda club: links.make_link(club, by, link, body.member, shuts_out=body.replace))
    return {"token": token}


@routes.add("POST", "internal/clubs/{id}/recovery")
async def recovery_link(request: Request) -> object:
    by, token = sender_of(request.token), ids.new_token()
    await update(request, lambda club: links.make_recovery_link(club, by, ids.digest(token)))
    return {"token": token}


@routes.add("POST", "internal/clubs/{id}/offer")
async def club_link_offer(request: Request) -> object:
    """Whom a link would make of a browser, or null for the club's own invitation. Nothing is changed."""
    club, link = await stored_club(request), ids.digest(request.read(bodies.ClubClaimBody).link)
    if club.invitation and link == club.invitation.digest:
        return {"offer": None}
    person = links.offered_person(club, link)
    return {"offer": {**person_view(club, person), "is_organiser": person in club.organisers}}


@routes.add("POST", "internal/clubs/{id}/claim")
async def claim_club_link(request: Request) -> object:
    link = request.read(bodies.ClubClaimBody).link
    token = await _new_token(request, f"claim {link}")
    await update(request, lambda club: links.claim_link(club, ids.digest(link), ids.digest(token)))
    return {"token": token}


@routes.add("POST", "internal/clubs/{id}/ask")
async def ask_back_into_club(request: Request) -> object:
    by, body, now = visitor(request), request.read(bodies.ClubAskBody), request.service.clock.time()
    token = await _new_token(request, "ask")
    ask, whom = (links.ask_back_in, body.member) if body.name is None else (links.ask_by_name, body.name)
    await update(request, lambda club: ask(club, by, ids.digest(token), whom, now))
    return {"token": token}


@routes.add("DELETE", "internal/clubs/{id}/ask")
async def stop_asking(request: Request) -> object:
    by = sender_of(request.token)
    await update(request, lambda club: links.stop_asking(club, by))
    return {}


@routes.add("POST", "internal/clubs/{id}/answer")
async def answer_club_request(request: Request) -> object:
    by, body, now = (
        sender_of(request.token),
        request.read(bodies.ClubAnswerBody),
        request.service.clock.time(),
    )
    await update(
        request, lambda club: links.answer_request(club, by, body.request, now, approves=body.approves)
    )
    return await club_page(request)


async def _new_token(request: Request, purpose: str) -> str:
    """With an Idempotency-Key it is derived, so that a request that is sent again gets it again."""
    key = request.idempotency_key
    return (
        ids.derived_token((await stored_club(request)).token_key, f"{purpose} {key}")
        if key
        else ids.new_token()
    )


async def _page_if_still_in(request: Request, club: Club) -> object:
    return await club_page(request) if club.person_of(visitor(request)) else None
