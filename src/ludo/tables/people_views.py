"""What a device is told of itself: what it holds, why it lost anything, and who asks to be let back in."""

from ludo.tables import devices, links, protocol
from ludo.tables.people import Access
from ludo.tables.table import Table
from ludo.tables.waiting import Context


def you(table: Table, by: str | None, context: Context) -> protocol.You:
    access, rights = context.access, context.rights(table, by)
    device, members = access.device(by), access.members_at(table)
    returners = links.returners(table, access)
    may_answer = links.may_answer(table, rights, access)
    pending = devices.pending(access.people.devices, context.now) if may_answer else {}
    view: protocol.You = {
        "colors": rights.colors,
        "host": rights.is_host,
        "organiser": rights.is_organiser,
        "host_seats": access.host_colors(table),
        "members_seats": list(members),
        "own_member_seats": [color for color, member in members.items() if member == rights.in_club],
        "moves_by_club": bool(members and device.via),
        "club_is_deleted": table.club is not None and (access.club is None or access.club.is_deleted),
        "may_vote": rights.takes_part and rights.in_club in access.voters(table).values(),
        "may_talk": table.is_room and bool(rights.colors) and access.allows_talk,
        "requests": [
            {"id": key, "person": request.person, "code": devices.check_code(key)}
            for key, request in pending.items()
            if key != by and request.person in returners
        ],
    }
    if loss := access.loss_of(table, by):
        view["loss"] = loss
    if (request := device.request) and context.now < request.until:
        code = devices.check_code(by or "")
        view["asking"] = {"person": request.person, "code": code, "is_declined": request.is_declined}
    return view


def offer(table: Table, link: str, access: Access) -> protocol.Offer:
    offered = links.checked_offer(table, link, access)
    return {
        "game": table.id,
        "colors": [color for color, seat in table.seats.items() if seat.person in offered.people],
        "host": access.people.host in offered.people,
        "invited_to": offered.invites_to.color if offered.invites_to else None,
        "opens_club": offered.via == link and access.club is not None and not access.club.is_deleted,
    }
